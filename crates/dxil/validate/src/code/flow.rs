//! Rules for the control flow of a function.

use hlslc_dxil::op::Memory;
use hlslc_llvm::{BlockId, Cfg, Dominators, InstId, Op};
use hlslc_source::Code;

use super::Checker;

impl Checker<'_, '_> {
    pub(super) fn check_flow(&mut self) {
        if self.body.order.len() == 1 {
            return;
        }
        let cfg = Cfg::new(self.body);
        let edges =
            cfg.reverse_postorder().iter().flat_map(|&from| cfg.successors(from).iter().map(move |&to| (from, to)));
        let back_edges: Vec<_> = edges.filter(|&(from, to)| cfg.is_back_edge(from, to)).collect();
        if back_edges.is_empty() {
            return;
        }
        let (dominators, can_return) = (Dominators::new(&cfg), blocks_that_can_return(&cfg));
        for (from, header) in back_edges {
            self.report.position = self.body.terminator(from).map_or(0, |branch| self.body[branch].position);
            require!(
                self.report,
                dominators.dominates(header, from),
                Code::IrreducibleFlow,
                "a loop has more than one entry"
            );
            require!(self.report, can_return[from.index()], Code::EndlessLoop, "a loop has no way out");
        }
    }

    /// Only an operation that ends a ray-tracing shader may leave `block` with no way on.
    pub(super) fn check_unreachable(&mut self, block: &[InstId]) {
        if let Some((_, earlier)) = block.split_last().filter(|(last, _)| self.body[**last].op == Op::Unreachable) {
            let call = earlier.last().and_then(|inst| self.op_call(inst.value()));
            self.require_allowed(Op::Unreachable, call.is_some_and(|call| call.op.memory() == Memory::NoReturn));
        }
    }
}

fn blocks_that_can_return(cfg: &Cfg) -> Vec<bool> {
    let mut can_return = vec![false; cfg.block_count()];
    let mut pending: Vec<BlockId> =
        cfg.reverse_postorder().iter().copied().filter(|&block| cfg.successors(block).is_empty()).collect();
    while let Some(block) = pending.pop() {
        if !std::mem::replace(&mut can_return[block.index()], true) {
            pending.extend(cfg.predecessors(block));
        }
    }
    can_return
}
