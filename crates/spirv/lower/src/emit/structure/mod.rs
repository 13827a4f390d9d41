//! Turns any reducible control flow into SPIR-V's structured kind, without copying code.
//!
//! Every join becomes a merge block, so lanes meet again wherever paths do. A jump that cannot reach its target at once
//! goes to the nearest merge that it can reach, and on from there; phis carry a flag for it and the values that it
//! brings.

mod arrivals;
mod branches;
mod layout;
mod loops;
mod plan;
mod repair;
mod switches;
#[cfg(test)]
mod tests;

use hlslc_llvm::{BlockId, Body, Cfg, Dominators, Flags, InstId, Module, Op, TypeId};

use layout::Layout;
use loops::Loops;
use plan::Plan;

/// What has to be known of an instruction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Kind {
    #[default]
    Ordinary,
    /// It involves other lanes.
    Convergent,
    /// Nothing runs after it.
    Final,
    /// It is made again at each use, and no phi can carry it.
    Remade,
    /// A condition that is true, and whose other edge only keeps code in a loop.
    Pin,
}

/// What the block that starts a construct says of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Merge {
    Selection(BlockId),
    /// `back_edge` is an old branch with the loop's hints.
    Loop {
        merge: BlockId,
        next: BlockId,
        back_edge: InstId,
    },
}

pub(super) struct Structure {
    /// By block.
    pub merges: Vec<Option<Merge>>,
    pub dominators: Dominators,
    /// How deeply the constructs nest.
    pub depth: usize,
}

/// Rewrites `body`, with its blocks in the order in which they are written. `kinds` is by instruction, and stays so.
/// Gives `None` if a loop has a second way in.
pub(super) fn recover(module: &mut Module, body: &mut Body, kinds: &mut Vec<Kind>) -> Option<Structure> {
    if kinds.contains(&Kind::Final) {
        cut_after_final(body, kinds);
    }
    let mut cfg = Cfg::new(body);
    if cfg.successors(body.order[0]).is_empty() {
        body.order.truncate(1);
        return Some(Structure { merges: vec![None; body.blocks.len()], dominators: Dominators::new(&cfg), depth: 0 });
    }
    if switches::skip_empty_cases(body, &cfg) {
        cfg = Cfg::new(body);
    }
    let mut loops = Loops::find(&cfg);
    if remove_pins(body, kinds) {
        cfg = Cfg::new(body);
        loops.forget_those_that_never_repeat(&cfg);
    }
    let plan = Plan::new(body, &cfg, &loops, kinds)?;
    let (merges, depth, breaks_dominance) = Layout::run(module, body, &cfg, &plan);
    let cfg = Cfg::new(body);
    let dominators = Dominators::new(&cfg);
    kinds.resize(body.insts.len(), Kind::Ordinary);
    if breaks_dominance {
        repair::restore_dominance(module, body, &cfg, &dominators, kinds);
    }
    Some(Structure { merges, dominators, depth })
}

fn cut_after_final(body: &mut Body, kinds: &mut Vec<Kind>) {
    for position in 0..body.order.len() {
        let block = body.order[position];
        if let Some(last) = body[block].iter().position(|inst| kinds[inst.index()] == Kind::Final) {
            let end = body.create(Op::Unreachable, Flags::NONE, TypeId::VOID, &[], 0);
            body[block].truncate(last + 1);
            body.place(block, end);
            kinds.push(Kind::Ordinary);
        }
    }
}

/// Tells whether there were any.
fn remove_pins(body: &mut Body, kinds: &[Kind]) -> bool {
    let mut has_pins = false;
    for position in 0..body.order.len() {
        if let Some(branch) = body.terminator(body.order[position])
            && let (Op::CondBr, &[condition, leave, _]) = (body[branch].op, body.operands(branch))
            && condition.as_inst().is_some_and(|condition| kinds[condition.index()] == Kind::Pin)
        {
            body[branch].op = Op::Br;
            body.set_operands(branch, &[leave]);
            has_pins = true;
        }
    }
    has_pins
}

/// The reachable sources of the edges into `block` that are not back edges.
fn forward_sources(cfg: &Cfg, block: BlockId) -> impl Iterator<Item = BlockId> {
    cfg.predecessors(block)
        .iter()
        .copied()
        .filter(move |&from| cfg.is_reachable(from) && !cfg.is_back_edge(from, block))
}
