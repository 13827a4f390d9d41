//! Rules for the handles of work graphs: each comes straight from an operation, and ends with `outputComplete`.

use hlslc_dxil::{DxilOp, OpCall};
use hlslc_llvm::{InstId, Op, Value};

use super::Checker;

impl Checker<'_, '_> {
    pub(super) fn check_node_handle(&mut self, handle: Value) {
        let is_chosen = handle.as_inst().is_some_and(|inst| self.body[inst].op != Op::Call);
        require!(
            self.report,
            !is_chosen,
            "ambiguous-node-object",
            "which record or output this is must not depend on the path taken, or on an index"
        );
    }

    pub(super) fn check_completed_records(&mut self) {
        if self.usage.first_use(DxilOp::OutputComplete).is_none() {
            return;
        }
        let body = self.body;
        for &block in &body.order {
            for (position, &inst) in body[block].iter().enumerate() {
                let call = OpCall::of(self.llvm, body, inst).filter(|call| call.op == DxilOp::OutputComplete);
                let records = call.and_then(|call| call.arguments.first().copied());
                if let Some(user) = records.and_then(|records| self.later_use(records, &body[block][position + 1..])) {
                    self.report.position = body[user].position;
                    refuse!(self.report, "completed-record", "records cannot be used after their `OutputComplete`");
                }
            }
        }
    }

    /// A use of `records` in `rest`, the end of a block, or after it. A loop that allocates them again starts anew.
    fn later_use(&self, records: Value, rest: &[InstId]) -> Option<InstId> {
        let body = self.body;
        let (mut pending, mut is_seen) = (vec![rest], vec![false; body.blocks.len()]);
        while let Some(run) = pending.pop() {
            let end = run.iter().position(|inst| inst.value() == records);
            let uses = |inst: &&InstId| body.operands(**inst).iter().any(|&operand| self.leads_to(operand, records));
            if let Some(&user) = run[..end.unwrap_or(run.len())].iter().find(uses) {
                return Some(user);
            }
            let exits = run.last().filter(|_| end.is_none()).map_or(&[][..], |&last| body.operands(last));
            let successors = exits.iter().filter_map(|operand| operand.as_block());
            let unseen = successors.filter(|block| !std::mem::replace(&mut is_seen[block.index()], true));
            pending.extend(unseen.map(|block| &body[block][..]));
        }
        None
    }

    /// Whether `value` is `records`, or points into one of them.
    fn leads_to(&self, value: Value, records: Value) -> bool {
        let root = hlslc_dxil::pointer_root(self.llvm, self.body, value);
        let call = root.as_inst().and_then(|inst| OpCall::of(self.llvm, self.body, inst));
        value == records
            || call.is_some_and(|call| call.op == DxilOp::GetNodeRecordPtr && call.arguments.first() == Some(&records))
    }
}
