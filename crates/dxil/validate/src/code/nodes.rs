//! Rules for the handles of work graphs: each comes straight from an operation, and ends with `outputComplete`.

use hlslc_dxil::{DxilOp, OpCall};
use hlslc_llvm::{Cfg, Dominators, InstId, Op, Value};
use hlslc_source::Code;

use super::Checker;

impl Checker<'_, '_> {
    pub(super) fn check_node_handle(&mut self, handle: Value) {
        let is_chosen = handle.as_inst().is_some_and(|inst| self.body[inst].op != Op::Call);
        require!(
            self.report,
            !is_chosen,
            Code::AmbiguousNodeObject,
            "which record or output this is must not depend on the path taken, or on an index"
        );
    }

    pub(super) fn check_completed_records(&mut self) {
        if self.usage.first_use(DxilOp::OutputComplete).is_none() {
            return;
        }
        let (body, blocks) = (self.body, self.body.homes());
        let dominators = Dominators::new(&Cfg::new(body));
        for inst in body.placed() {
            let Some(OpCall { op: DxilOp::OutputComplete, arguments: &[records] }) = self.op_call(inst.value()) else {
                continue;
            };
            // A use that only some paths reach after it may be on the others.
            let block = blocks[inst.index()];
            let rest = body[block].iter().skip_while(|&&other| other != inst).skip(1);
            let later = body.order.iter().filter(|&&other| other != block && dominators.dominates(block, other));
            let uses = |user: &&InstId| body.operands(**user).iter().any(|&operand| self.leads_to(operand, records));
            if let Some(&user) = rest.chain(later.flat_map(|&other| &body[other])).find(uses) {
                self.report.position = body[user].position;
                refuse!(self.report, Code::CompletedRecord, "records cannot be used after their `OutputComplete`");
            }
        }
    }

    /// Whether `value` is `records`, or points into one of them.
    fn leads_to(&self, value: Value, records: Value) -> bool {
        let root = hlslc_llvm::pointer_root(self.llvm, self.body, value);
        let call = root.as_inst().and_then(|inst| OpCall::of(self.llvm, self.body, inst));
        value == records
            || call.is_some_and(|call| call.op == DxilOp::GetNodeRecordPtr && call.arguments.first() == Some(&records))
    }
}
