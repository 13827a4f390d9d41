//! Runs one pass by its name, so that a test can show what that pass alone does.

use hlslc_llvm::Cfg;

use super::{
    Aliases, Effort, control_flow, dead_code, hoist, invariants, joins, optimize, phis, pins, promote,
    remove_unreachable, revisit,
};
use crate::{Builder, FloatMode};

/// One step of the clean-up, or all of it.
#[derive(Clone, Copy, Debug)]
pub struct Pass {
    pub name: &'static str,
    run: fn(&mut Builder, &Cfg, &mut Aliases),
}

impl Pass {
    pub const ALL: [Pass; 10] = [
        Pass { name: "promote", run: |builder, _, _| _ = promote(builder, |_| false) },
        Pass { name: "phis", run: |builder, cfg, aliases| _ = phis::remove_trivial(builder, cfg, aliases) },
        Pass { name: "invariants", run: |builder, cfg, aliases| _ = invariants::find(builder, cfg, aliases) },
        Pass { name: "simplify", run: |builder, cfg, aliases| _ = revisit::revisit(builder, cfg, aliases) },
        Pass { name: "unused", run: |builder, cfg, _| _ = dead_code::remove(builder, cfg, true) },
        Pass { name: "hoist", run: |builder, cfg, _| _ = hoist::hoist(builder, cfg) },
        Pass { name: "branches", run: |builder, cfg, _| _ = control_flow::simplify(builder, cfg, true, true) },
        Pass { name: "pins", run: |builder, cfg, _| _ = pins::remove_idle(builder, cfg) },
        Pass { name: "joins", run: |builder, cfg, _| joins::merge(&mut builder.body, cfg) },
        Pass { name: "all", run: |builder, _, _| optimize(builder, Effort { is_optimizing: true, is_stale: true }) },
    ];

    /// Runs on each function of a verified module. What is marked `dx.precise` or lacks `fast` is not told apart, so
    /// floats are folded only exactly.
    pub fn run(self, module: &mut hlslc_dxil::Module) {
        let mut builder =
            Builder::new(std::mem::take(&mut module.llvm), module.options.native_16bit, FloatMode::Precise);
        for index in 0..builder.module.functions.len() {
            if !builder.module.functions[index].is_declaration() {
                builder.body = std::mem::take(&mut builder.module.functions[index].body);
                let (cfg, mut aliases) = (remove_unreachable(&mut builder.body), Aliases::default());
                (self.run)(&mut builder, &cfg, &mut aliases);
                aliases.apply_to_all(&mut builder.body);
                remove_unreachable(&mut builder.body);
                builder.module.functions[index].body = std::mem::take(&mut builder.body);
            }
        }
        module.llvm = builder.module;
    }
}
