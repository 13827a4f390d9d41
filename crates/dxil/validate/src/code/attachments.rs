//! Rules for the metadata on instructions.

use hlslc_dxil::{CONTROL_FLOW_HINTS, FlowHint, Mark, flow_hints};
use hlslc_llvm::{InstId, MdId, MdKind, Op};
use hlslc_source::Code;

use super::Checker;

impl Checker<'_, '_> {
    pub(super) fn check_attachments(&mut self, inst: InstId) {
        for &(kind, node) in self.body.attachments_of(inst) {
            let name = self.llvm.metadata.kind_name(kind);
            let is_well_formed = match (kind, name) {
                (MdKind::DBG | MdKind::RANGE | MdKind::ALIAS_SCOPE | MdKind::NOALIAS, _) => true,
                (MdKind::TBAA, _) => (1..=3).contains(&self.llvm.metadata.operands(node).len()),
                (_, "llvm.loop") => self.is_loop_hint(node),
                (_, CONTROL_FLOW_HINTS) => {
                    self.check_hints(inst);
                    true
                }
                _ if name == Mark::Precise.name() => {
                    let is_exact = !self.module.reads_minimum_precision(self.body, inst);
                    require!(
                        self.report,
                        is_exact,
                        Code::PreciseMinimumPrecision,
                        "a precise operation cannot take minimum precision"
                    );
                    matches!(self.only_number(node), Some(0 | 1))
                }
                _ if name == Mark::NonUniform.name() => {
                    self.module.is_library()
                        && self.body[inst].op == Op::GetElementPtr
                        && self.only_number(node) == Some(1)
                }
                _ => false,
            };
            require!(self.report, is_well_formed, Code::UnknownMetadata, "an instruction cannot have this `!{name}`");
        }
    }

    fn only_number(&self, node: MdId) -> Option<u64> {
        let &[number] = self.llvm.metadata.operands(node) else { return None };
        self.llvm.md_as_int(number?)
    }

    /// A loop's node names itself, and at most one hint on unrolling or the node of another loop.
    fn is_loop_hint(&self, node: MdId) -> bool {
        let metadata = &self.llvm.metadata;
        let is_hint = |hint: MdId| match *metadata.operands(hint) {
            [Some(first)] | [Some(first), _] if first == hint => true,
            [Some(name)] => matches!(metadata.as_str(name), Some("llvm.loop.unroll.full" | "llvm.loop.unroll.disable")),
            [Some(name), Some(count)] => {
                metadata.as_str(name) == Some("llvm.loop.unroll.count") && self.llvm.md_as_int(count).is_some()
            }
            _ => false,
        };
        match *metadata.operands(node) {
            [own] => own == Some(node),
            [own, hint] => own == Some(node) && hint.is_some_and(is_hint),
            _ => false,
        }
    }

    fn check_hints(&mut self, inst: InstId) {
        let (hints, op) = (flow_hints(self.llvm, self.body, inst), self.body[inst].op);
        require!(self.report, op.is_terminator(), Code::FlowHint, "only a branch or a switch can have a hint");
        let are_known =
            hints.iter().all(|hint| matches!(hint, FlowHint::Branch | FlowHint::Flatten | FlowHint::ForceCase));
        require!(self.report, are_known, Code::FlowHint, "a hint must be `[branch]`, `[flatten]` or `[forcecase]`");
        let conflicts = hints.contains(&FlowHint::Branch) && hints.contains(&FlowHint::Flatten);
        require!(self.report, !conflicts, Code::FlowHint, "a statement cannot have both `[branch]` and `[flatten]`");
        let is_misplaced = hints.contains(&FlowHint::ForceCase) && op != Op::Switch;
        require!(self.report, !is_misplaced, Code::FlowHint, "`[forcecase]` applies only to a switch");
    }
}
