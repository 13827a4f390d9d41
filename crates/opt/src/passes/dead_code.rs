//! Keeps only what an effect depends on, through data or through control. Loops are assumed to end.

use hlslc_dxil::{DxilOp, OpCall};
use hlslc_llvm::{BlockId, Cfg, Dominators, InstId, Op, Value};
use rustc_hash::FxHashMap;

use super::{control_flow, phis};
use crate::Builder;

struct Liveness {
    is_live: Vec<bool>,
    pending: Vec<InstId>,
}

impl Liveness {
    #[inline]
    fn mark(&mut self, inst: InstId) {
        if !std::mem::replace(&mut self.is_live[inst.index()], true) {
            self.pending.push(inst);
        }
    }
}

/// For a function with branches, which of them decide whether each block runs.
struct Control {
    post: Dominators,
    homes: Vec<BlockId>,
    /// Emptied once they are marked.
    deciders: Vec<Vec<InstId>>,
}

/// Tells whether a branch was removed.
pub(super) fn remove(builder: &mut Builder, cfg: &Cfg) -> bool {
    let body = &builder.body;
    let mut live = Liveness { is_live: vec![false; body.insts.len()], pending: Vec::new() };
    // A store to a local array matters only if the array is read.
    let mut local_stores = FxHashMap::<Value, Vec<InstId>>::default();
    // A wave operation stays even if its result is unused, as DXC's do, but does not keep a dead branch or loop.
    let mut wave_ops = Vec::new();
    for inst in body.placed() {
        match written_local(builder, inst) {
            Some(local) => local_stores.entry(local).or_default().push(inst),
            None if is_wave_op(builder, inst) => wave_ops.push(inst),
            None if has_effect(builder, inst) => live.mark(inst),
            None => {}
        }
    }
    let mut control = (body.order.len() > 1).then(|| Control::new(builder, cfg, &mut live));
    loop {
        if live.pending.is_empty() {
            let runs =
                |inst: &mut InstId| control.as_ref().is_none_or(|control| control.is_decided_by_live(*inst, &live));
            wave_ops.extract_if(.., runs).collect::<Vec<_>>().into_iter().for_each(|inst| live.mark(inst));
        }
        let Some(inst) = live.pending.pop() else { break };
        body.operands(inst).iter().filter_map(|operand| operand.as_inst()).for_each(|operand| live.mark(operand));
        if matches!(body[inst].op, Op::Alloca { .. }) {
            local_stores.remove(&inst.value()).into_iter().flatten().for_each(|store| live.mark(store));
        }
        if let Some(control) = &mut control {
            control.deciders[control.homes[inst.index()].index()].drain(..).for_each(|branch| live.mark(branch));
            if body[inst].op == Op::Phi {
                body.incoming(inst)
                    .filter_map(|(_, block)| body.terminator(block))
                    .for_each(|branch| live.mark(branch));
            }
        }
    }
    sweep(builder, &live, control.as_ref())
}

fn sweep(builder: &mut Builder, live: &Liveness, control: Option<&Control>) -> bool {
    let body = &mut builder.body;
    let mut has_removed_branch = false;
    for position in 0..body.order.len() {
        let block = body.order[position];
        let Some(last) = body[block].pop() else { continue };
        body[block].retain(|inst| live.is_live[inst.index()]);
        body[block].push(last);
        let after = control.and_then(|control| control.post.parent(block));
        if let Some(after) = after.filter(|_| !live.is_live[last.index()] && body[last].op != Op::Br) {
            control_flow::make_jump(body, last, after.value());
            has_removed_branch = true;
        }
    }
    has_removed_branch
}

impl Control {
    /// Also marks the branches that decide whether the function ends at all.
    fn new(builder: &Builder, cfg: &Cfg, live: &mut Liveness) -> Control {
        let body = &builder.body;
        let post = Dominators::post(cfg);
        let mut deciders = vec![Vec::new(); cfg.block_count()];
        let never_ends = |block| post.parent(block).is_none() && !cfg.successors(block).is_empty();
        for &block in body.order.iter().filter(|&&block| cfg.successors(block).len() > 1) {
            let Some(branch) = body.terminator(block) else { continue };
            let after = post.parent(block);
            if after.is_none() || cfg.successors(block).iter().any(|&successor| never_ends(successor)) {
                live.mark(branch);
            }
            for &successor in cfg.successors(block) {
                let decided = std::iter::successors(Some(successor), |&inner| post.parent(inner));
                decided
                    .take_while(|&inner| Some(inner) != after)
                    .for_each(|inner| deciders[inner.index()].push(branch));
            }
        }
        Control { post, homes: phis::homes(body), deciders }
    }

    /// Whether the block of `inst` stays: all the branches that lead to it do.
    fn is_decided_by_live(&self, inst: InstId, live: &Liveness) -> bool {
        self.deciders[self.homes[inst.index()].index()].iter().all(|branch| live.is_live[branch.index()])
    }
}

fn written_local(builder: &Builder, inst: InstId) -> Option<Value> {
    let Op::Store { .. } = builder.body[inst].op else { return None };
    let base = builder.pointer_base(builder.body.operands(inst)[0]);
    matches!(builder.definition(base), Some((Op::Alloca { .. }, _))).then_some(base)
}

fn is_wave_op(builder: &Builder, inst: InstId) -> bool {
    OpCall::of(&builder.module, &builder.body, inst).is_some_and(|call| call.op.is_wave() && call.op.has_side_effects())
}

fn has_effect(builder: &Builder, inst: InstId) -> bool {
    match builder.body[inst].op {
        Op::Call => OpCall::of(&builder.module, &builder.body, inst).is_none_or(|call| {
            call.op.has_side_effects() && (call.op, call.arguments) != (DxilOp::Discard, &[Value::FALSE])
        }),
        Op::Store { .. } | Op::AtomicRmw(..) | Op::CmpXchg { .. } | Op::Fence(_) | Op::Ret | Op::Unreachable => true,
        _ => false,
    }
}
