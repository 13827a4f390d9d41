//! Sends every instruction through the builder again, now that more is known of its operands.

use hlslc_llvm::{BlockId, Cfg, Dominators, Flags, InstId, Op, Value};
use smallvec::SmallVec;

use super::{Aliases, phis};
use crate::builder::Candidate;
use crate::{Builder, FloatMode};

#[derive(Default)]
pub(super) struct Changes {
    pub has_changed_edges: bool,
    /// Another round may find more: a branch was decided, or a value around a loop changed.
    pub has_progress: bool,
}

pub(super) fn revisit(builder: &mut Builder, cfg: &Cfg, aliases: &mut Aliases) -> Changes {
    let dominators = Dominators::new(cfg);
    let mode = builder.float_mode;
    let (mut changes, mut insts) = (Changes::default(), Vec::new());
    builder.restart(cfg.reverse_postorder()[0]);
    let mut is_reached = vec![false; cfg.block_count()];
    is_reached[builder.block().index()] = true;
    for &block in cfg.reverse_postorder() {
        // In code that a decided branch has cut off, a value can come to depend on itself.
        if !is_reached[block.index()] {
            continue;
        }
        builder.enter(block, dominators.parent(block));
        if cfg.predecessors(block).iter().any(|&predecessor| cfg.rank(predecessor) >= cfg.rank(block)) {
            builder.forget_memory();
        }
        insts.append(&mut builder.body[block]);
        for inst in insts.drain(..) {
            if !aliases.is_replaced(inst) {
                aliases.apply(&mut builder.body, inst);
                changes.has_progress |= decide_branch(builder, block, inst);
                revisit_instruction(builder, inst, aliases, mode);
            }
        }
        changes.has_changed_edges |= !builder.body.successors(block).eq(cfg.successors(block).iter().copied());
        builder.body.successors(block).for_each(|successor| is_reached[successor.index()] = true);
    }
    builder.float_mode = mode;
    for &block in cfg.reverse_postorder().iter().filter(|block| is_reached[block.index()]) {
        for index in 0..builder.body.phis(block).count() {
            let phi = builder.body[block][index];
            aliases.apply(&mut builder.body, phi);
            changes.has_progress |= matches!(phis::only_value(builder, phi, aliases), Some((_, false)));
        }
    }
    changes
}

fn revisit_instruction(builder: &mut Builder, inst: InstId, aliases: &mut Aliases, mode: FloatMode) {
    let found = builder.body[inst];
    if found.op == Op::Phi
        && let Some((only, false)) = phis::only_value(builder, inst, aliases)
    {
        return aliases.set(inst, only);
    }
    let operands = SmallVec::<[Value; 20]>::from_slice(builder.body.operands(inst));
    let candidate = Candidate { op: found.op, flags: found.flags, ty: found.ty, operands: &operands };
    builder.position = found.position;
    builder.float_mode = if found.flags.contains(Flags::PRECISE) { FloatMode::Precise } else { mode };
    let value = builder.simplify(candidate).unwrap_or_else(|| builder.number(candidate, Some(inst)));
    if value != inst.value() {
        aliases.set(inst, value);
    }
}

/// Turns `inst` into a jump if it is a branch on a constant, and tells whether it did.
fn decide_branch(builder: &mut Builder, block: BlockId, inst: InstId) -> bool {
    let taken = match (builder.body[inst].op, builder.body.operands(inst)) {
        (Op::CondBr, &[Value::TRUE, accept, _]) => accept,
        (Op::CondBr, &[condition, _, reject]) if condition.is_constant() => reject,
        (Op::CondBr, &[condition, accept, reject]) => {
            if let Some(opposite) = builder.as_not(condition) {
                builder.body.set_operands(inst, &[opposite, reject, accept]);
            }
            return false;
        }
        (Op::Switch, [selector, default, cases @ ..]) if selector.is_constant() => {
            cases.chunks_exact(2).find(|case| case[0] == *selector).map_or(*default, |case| case[1])
        }
        _ => return false,
    };
    let body = &mut builder.body;
    let skipped: Vec<_> =
        body.operands(inst).iter().filter(|&&target| target != taken).filter_map(|target| target.as_block()).collect();
    for target in skipped {
        phis::retain_incoming(body, target, |predecessor| predecessor != block);
    }
    super::control_flow::make_jump(body, inst, taken);
    true
}
