//! Removes the pins that hold nothing in their loop.
//!
//! A *pin* is a branch on [`Pseudo::Pin`](hlslc_llvm::Pseudo::Pin). It is needed if without it some
//! instruction would lie on no path to the next iteration.

use hlslc_llvm::{BlockId, Cfg, InstId, Op};

use super::{control_flow, phis};
use crate::Builder;

impl Builder {
    /// Whether `block` holds a pin and nothing else that runs.
    fn is_bare_pin(&self, block: BlockId) -> bool {
        let Some(branch) = self.body.terminator(block).filter(|&branch| self.body[branch].op == Op::CondBr) else {
            return false;
        };
        let condition = self.body.operands(branch)[0];
        let is_own = |&inst: &InstId| self.body[inst].op == Op::Phi || inst == branch || inst.value() == condition;
        self.is_pin(condition) && self.body[block].iter().all(is_own)
    }
}

/// Tells whether there were any, which leaves `cfg` out of date.
pub(super) fn remove_idle(builder: &mut Builder, cfg: &Cfg) -> bool {
    let bare: Vec<_> = cfg.reverse_postorder().iter().copied().filter(|&block| builder.is_bare_pin(block)).collect();
    if bare.is_empty() {
        return false;
    }
    let mut is_idle = vec![false; cfg.block_count()];
    bare.iter().for_each(|block| is_idle[block.index()] = true);
    let mut loops = vec![None; cfg.block_count()];
    for &header in cfg.reverse_postorder().iter().rev().filter(|&&block| cfg.is_loop_header(block)) {
        keep_needed(builder, cfg, header, &mut loops, &mut is_idle);
    }
    let body = &mut builder.body;
    for &block in bare.iter().filter(|block| is_idle[block.index()]) {
        let Some(branch) = body.terminator(block) else { continue };
        let (leave, stay) = (body.operands(branch)[1], body.operands(branch)[2]);
        if let Some(stay) = stay.as_block().filter(|_| stay != leave) {
            phis::retain_incoming(body, stay, |from| from != block);
        }
        control_flow::make_jump(body, branch, leave);
    }
    is_idle.contains(&true)
}

/// Gathers the loop of `header` backwards from its latches, through no idle pin until the code before one would be left
/// out. `loops` has, for each block, the header of the latest loop that it was found in.
fn keep_needed(builder: &Builder, cfg: &Cfg, header: BlockId, loops: &mut [Option<BlockId>], is_idle: &mut [bool]) {
    let mut edges: Vec<_> = cfg.latches(header).map(|from| (from, header)).collect();
    let mut passed = Vec::new();
    loops[header.index()] = Some(header);
    loop {
        while let Some((block, next)) = edges.pop() {
            if is_idle[block.index()] && builder.body.successors(block).next() != Some(next) {
                passed.push((block, next));
            } else if loops[block.index()].replace(header) != Some(header) {
                edges.extend(cfg.predecessors(block).iter().map(|&from| (from, block)));
            }
        }
        let Some((pin, next)) = passed.pop() else { return };
        if pin == header || cfg.predecessors(pin).iter().any(|from| loops[from.index()] != Some(header)) {
            is_idle[pin.index()] = false;
            edges.push((pin, next));
        }
    }
}
