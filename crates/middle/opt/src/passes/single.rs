//! Runs one pass by its name, so that a test can show what that pass alone does.

use hlslc_llvm::Cfg;

use super::{
    Aliases, Effort, control_flow, dead_code, decided, hoist, invariants, joins, optimize, phis, pins, promote,
    remove_unreachable, revisit,
};
use crate::Builder;

/// One step of the clean-up, or all of it.
#[derive(Clone, Copy, Debug)]
pub struct Pass {
    pub name: &'static str,
    run: fn(&mut Builder, &Cfg, &mut Aliases),
}

impl Pass {
    pub const ALL: [Pass; 11] = [
        Pass { name: "promote", run: |builder, _, _| _ = promote(builder, |_| false) },
        Pass { name: "phis", run: |builder, cfg, aliases| _ = phis::remove_trivial(builder, cfg, aliases) },
        Pass { name: "invariants", run: |builder, cfg, aliases| _ = invariants::find(builder, cfg, aliases) },
        Pass { name: "simplify", run: |builder, cfg, aliases| _ = revisit::revisit(builder, cfg, aliases) },
        Pass { name: "unused", run: |builder, cfg, _| _ = dead_code::remove(builder, cfg, true) },
        Pass { name: "hoist", run: |builder, cfg, _| _ = hoist::hoist(builder, cfg) },
        Pass { name: "branches", run: |builder, cfg, _| _ = control_flow::simplify(builder, cfg, true, true) },
        Pass { name: "decided", run: |builder, cfg, _| _ = decided::skip_branches(builder, cfg) },
        Pass { name: "pins", run: |builder, cfg, _| _ = pins::remove_idle(builder, cfg) },
        Pass { name: "joins", run: |builder, cfg, _| joins::merge(&mut builder.body, cfg) },
        Pass { name: "all", run: |builder, _, _| optimize(builder, Effort { is_optimizing: true, is_stale: true }) },
    ];

    /// Runs on the builder's function, which is verified.
    pub fn run(self, builder: &mut Builder) {
        let (cfg, mut aliases) = (remove_unreachable(&mut builder.body), Aliases::default());
        (self.run)(builder, &cfg, &mut aliases);
        aliases.apply_to_all(&mut builder.body);
        remove_unreachable(&mut builder.body);
    }
}
