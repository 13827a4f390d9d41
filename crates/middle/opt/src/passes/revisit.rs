//! Sends every instruction through the builder again, now that more is known of its operands.

use hlslc_llvm::{BlockId, Body, Cfg, Flags, InstId, Op, Value};
use smallvec::SmallVec;

use super::paths::Paths;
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
    let mut paths = Paths::new(builder, cfg);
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
        paths.enter(builder, block);
        if cfg.is_loop_header(block) {
            builder.enter_loop();
        }
        insts.append(&mut builder.body[block]);
        for inst in insts.drain(..) {
            if !aliases.is_replaced(inst) {
                aliases.apply(&mut builder.body, inst);
                paths.narrow_handles(builder, inst, aliases);
                changes.has_progress |= decide_branch(builder, block, inst);
                revisit_instruction(builder, inst, aliases, mode);
            }
        }
        paths.leave(builder, block);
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

/// Where `branch` goes if its condition or selector is `constant`.
pub(super) fn target_for(body: &Body, branch: InstId, constant: Value) -> Value {
    match (body[branch].op, body.operands(branch)) {
        (Op::CondBr, operands) => operands[if constant == Value::TRUE { 1 } else { 2 }],
        (_, operands) => {
            operands[2..].chunks_exact(2).find(|case| case[0] == constant).map_or(operands[1], |case| case[1])
        }
    }
}

/// Turns `inst` into a jump if it is a branch whose outcome is known, and tells whether it did.
fn decide_branch(builder: &mut Builder, block: BlockId, inst: InstId) -> bool {
    let selector = match (builder.body[inst].op, builder.body.operands(inst)) {
        (Op::CondBr, &[condition, accept, reject]) => {
            if let Some(opposite) = builder.as_not(condition) {
                builder.body.set_operands(inst, &[opposite, reject, accept]);
            }
            builder.decide(builder.body.operands(inst)[0])
        }
        (Op::Switch, &[selector, ..]) => selector,
        _ => return false,
    };
    if !selector.is_constant() {
        return false;
    }
    let taken = target_for(&builder.body, inst, selector);
    let body = &mut builder.body;
    let skipped: Vec<_> =
        body.operands(inst).iter().filter(|&&target| target != taken).filter_map(|target| target.as_block()).collect();
    for target in skipped {
        phis::retain_incoming(body, target, |predecessor| predecessor != block);
    }
    // Of the labels that led to `taken`, one edge is left.
    taken.as_block().into_iter().for_each(|target| phis::merge_incoming(body, target, block));
    super::control_flow::make_jump(body, inst, taken);
    true
}
