//! Intrinsic calls as SPIR-V. Those on resources and on the stage are in the modules of these.

mod barriers;
mod built_ins;
mod math;
mod packing;
mod pixel;
mod primitives;
mod rays;
mod waves;

use hlslc_hl::{Expr, ExprId, ExprKind};
use hlslc_spec::intrinsic::Intrinsic;
use hlslc_spec::intrinsic::recipe::Recipe;
use hlslc_walk::{Call, Leaves};

use crate::lowerer::Lowerer;
pub use primitives::expand_math;

impl Lowerer<'_> {
    pub fn intrinsic(&mut self, intrinsic: Intrinsic, arguments: &[ExprId], expr: &Expr) -> Leaves {
        if let (Intrinsic::Legacy, &[name]) = (intrinsic, arguments)
            && let ExprKind::String(name) = self.code[name].kind
        {
            return self.refuse(&format!("'{}'", self.program.text(name)), expr.ty);
        }
        if let Some(result) = self
            .stage_intrinsic(intrinsic, arguments, expr)
            .or_else(|| self.inline_intrinsic(intrinsic, arguments, expr))
        {
            return result;
        }
        let call = self.evaluate_arguments(intrinsic, arguments, expr.ty);
        self.set_span(expr.span);
        (self.resource_method(&call))
            .or_else(|| self.extended_math(&call))
            .or_else(|| self.compute(&call))
            .or_else(|| self.follow_recipe(&call))
            .unwrap_or_else(|| self.refuse(&format!("'{}'", intrinsic.name()), expr.ty))
    }

    fn follow_recipe(&mut self, call: &Call) -> Option<Leaves> {
        match call.intrinsic.recipe() {
            Recipe::Derivative => return Some(self.derivatives(call)),
            Recipe::Pack(mode) => return Some(self.pack(mode, call)),
            Recipe::Unpack { signed } => return Some(self.unpack(signed, call)),
            Recipe::Bits => return self.bit_arithmetic(call),
            Recipe::Special if call.intrinsic == Intrinsic::IsHelperLane => return Some(self.is_helper_lane()),
            Recipe::Reinterpret => self.split_doubles(call),
            Recipe::Barrier(flags) => self.barrier(flags),
            Recipe::ScopedBarrier => self.scoped_barrier(call),
            Recipe::TessFactors(domain, reduction) => {
                let hull = self.module.interface.entries.iter().find(|entry| entry.patch_constant.is_some());
                self.tess_factors(domain, reduction, hull.map(|hull| hull.properties.tessellation.partitioning), call);
            }
            _ => return self.across_lanes(call).or_else(|| self.ray_intrinsic(call)),
        }
        Some(Leaves::new())
    }
}
