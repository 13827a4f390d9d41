//! Clean-up of a whole function, for what the builder could not see as it went.

mod aliases;
mod choices;
mod control_dependence;
mod control_flow;
mod dead_code;
mod decided;
mod expand;
mod hoist;
mod inspection;
mod invariants;
mod joins;
mod non_uniform;
mod paths;
mod phis;
mod pins;
mod precise;
mod promote;
mod revisit;
mod single;

use hlslc_llvm::{Body, Cfg, TypeId};

use crate::{Builder, FloatMode};
use aliases::Aliases;
pub use choices::{Strictness, resolve_choices};
pub use expand::expand;
pub use non_uniform::{NonUniform, flag_non_uniform_handles};
pub use precise::{PreciseUses, make_precise};
pub use promote::promote;
pub use single::Pass;

/// Each round is linear, and later ones find little.
const MOST_ROUNDS: usize = 6;

#[derive(Clone, Copy)]
pub struct Effort {
    pub is_optimizing: bool,
    /// Whether there are instructions that the builder has not had a chance to simplify.
    pub is_stale: bool,
}

/// Cleans the builder's function. What is dead or constant decides which resources a shader binds and which operands are
/// immediates, so most of this is done even if `is_optimizing` is false. Then branches, empty blocks and harmless
/// unused values stay.
pub fn optimize(builder: &mut Builder, Effort { is_optimizing, mut is_stale }: Effort) {
    // What is precise is known by now, so algebra can be applied to the rest.
    if builder.float_mode == FloatMode::Undecided {
        (builder.float_mode, is_stale) = (FloatMode::Fast, true);
    }
    is_stale |= builder.body.order.len() > 1 && paths::has_choice_of_objects(builder);
    let mut cfg = simplify(builder, Effort { is_optimizing, is_stale });
    if pins::remove_idle(builder, &cfg) {
        cfg = simplify(builder, Effort { is_optimizing, is_stale: false });
    }
    if is_optimizing {
        joins::merge(&mut builder.body, &cfg);
    }
}

fn simplify(builder: &mut Builder, Effort { is_optimizing, mut is_stale }: Effort) -> Cfg {
    let mut cfg = remove_unreachable(&mut builder.body);
    for round in 1..=MOST_ROUNDS {
        let mut aliases = Aliases::default();
        builder.take_non_uniform_marks().for_each(|(mark, value)| aliases.set(mark, value));
        is_stale |= phis::remove_trivial(builder, &cfg, &mut aliases);
        is_stale |= round == 1 && builder.infers && invariants::find(builder, &cfg, &mut aliases);
        let mut may_find_more = false;
        if is_stale {
            let revisit::Changes { has_changed_edges, has_progress } = revisit::revisit(builder, &cfg, &mut aliases);
            may_find_more = has_progress;
            if has_changed_edges {
                cfg = remove_unreachable(&mut builder.body);
            }
        }
        aliases.log(&mut builder.body);
        if dead_code::remove(builder, &cfg, is_optimizing) {
            cfg = remove_unreachable(&mut builder.body);
        }
        let has_hoisted = is_optimizing && builder.infers && round == 1 && hoist::hoist(builder, &cfg);
        let block_count = builder.body.order.len();
        is_stale = control_flow::simplify(builder, &cfg, is_optimizing, round < MOST_ROUNDS);
        if is_stale || builder.body.order.len() < block_count {
            cfg = remove_unreachable(&mut builder.body);
        }
        if is_optimizing && round < MOST_ROUNDS && decided::skip_branches(builder, &cfg) {
            (cfg, is_stale) = (remove_unreachable(&mut builder.body), true);
        }
        is_stale |= has_hoisted;
        if !is_stale && !may_find_more {
            break;
        }
    }
    cfg
}

/// Takes the [marks](Builder::mark_value) out. What they hid is left for [`optimize`] to fold.
pub fn remove_marks(builder: &mut Builder) {
    let mut aliases = Aliases::default();
    for position in 0..builder.body.order.len() {
        let block = builder.body.order[position];
        let (marks, others): (Vec<_>, _) = builder.body[block].iter().partition(|&&inst| builder.is_mark(inst));
        builder.body[block] = others;
        for mark in marks.into_iter().filter(|&mark| builder.body[mark].ty != TypeId::VOID) {
            aliases.set(mark, builder.body.operands(mark)[0]);
        }
    }
    aliases.commit(&mut builder.body);
}

/// Also puts the blocks in reverse postorder.
pub fn remove_unreachable(body: &mut Body) -> Cfg {
    let cfg = Cfg::new(body);
    let is_complete = cfg.reverse_postorder().len() == body.order.len();
    body.order.clear();
    body.order.extend_from_slice(cfg.reverse_postorder());
    if is_complete {
        return cfg;
    }
    for &block in cfg.reverse_postorder() {
        if cfg.predecessors(block).iter().any(|&predecessor| !cfg.is_reachable(predecessor)) {
            phis::retain_incoming(body, block, |predecessor| cfg.is_reachable(predecessor));
        }
    }
    Cfg::new(body)
}
