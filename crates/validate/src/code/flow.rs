//! Rules for the control flow of a function, and the hints on its branches.

use hlslc_dxil::{FlowHint, flow_hints};
use hlslc_llvm::{BlockId, Cfg, Dominators, Op};

use super::Checker;

impl Checker<'_, '_> {
    pub(super) fn check_flow(&mut self) {
        if self.body.order.len() == 1 {
            return;
        }
        if !self.body.attachments.is_empty() {
            self.body.order.iter().for_each(|&block| self.check_hints(block));
        }
        let cfg = Cfg::new(self.body);
        let edges =
            cfg.reverse_postorder().iter().flat_map(|&from| cfg.successors(from).iter().map(move |&to| (from, to)));
        let back_edges: Vec<_> = edges.filter(|&(from, to)| cfg.rank(to) <= cfg.rank(from)).collect();
        if back_edges.is_empty() {
            return;
        }
        let (dominators, can_return) = (Dominators::new(&cfg), blocks_that_can_return(&cfg));
        for (from, header) in back_edges {
            self.report.position = self.body.terminator(from).map_or(0, |branch| self.body[branch].position);
            require!(
                self.report,
                dominators.dominates(header, from),
                "irreducible-flow",
                "a loop has more than one entry"
            );
            require!(self.report, can_return[from.index()], "endless-loop", "a loop has no way out");
        }
    }

    fn check_hints(&mut self, block: BlockId) {
        let Some(branch) = self.body.terminator(block).filter(|&inst| !self.body.attachments_of(inst).is_empty())
        else {
            return;
        };
        self.report.position = self.body[branch].position;
        let hints = flow_hints(self.llvm, self.body, branch);
        let conflicts = hints.contains(&FlowHint::Branch) && hints.contains(&FlowHint::Flatten);
        require!(self.report, !conflicts, "flow-hint", "a statement cannot have both `[branch]` and `[flatten]`");
        let is_misplaced = hints.contains(&FlowHint::ForceCase) && self.body[branch].op != Op::Switch;
        require!(self.report, !is_misplaced, "flow-hint", "`[forcecase]` applies only to a switch");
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
