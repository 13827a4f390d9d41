//! `switch`.

use hlslc_hl::{BranchHint, Case, ExprId, ExprKind, LocalId, StmtKind};
use hlslc_llvm::{BinaryOp, BlockId, IntPredicate, Op, TypeId, Value};
use rustc_hash::FxHashSet;

use super::join::JoinId;
use crate::{Target, Walk};

/// A switch with more labels stays a switch.
const MOST_BRANCHED_LABELS: usize = 16;

impl<'a, T: Target<'a>> Walk<'a, T> {
    pub(super) fn switch(&mut self, selector: ExprId, cases: &[Case], hint: Option<BranchHint>) {
        let span = self.span();
        let selector = self.scalar(selector);
        self.set_span(span);
        let hoisted_before = self.flow.hoisted.len();
        self.hoist_shared_locals(cases);
        let outer = self.flow.targets;
        let exit = self.open_join();
        self.flow.targets.on_break = Some(exit);
        if selector.is_constant() {
            let position = |value| cases.iter().position(|case| case.value == value);
            let first = position(self.builder.as_int(selector)).or(position(None)).unwrap_or(cases.len());
            cases[first..].iter().for_each(|case| self.statements(&self.code.stmts[case.body]));
        } else {
            self.dispatch(selector, cases, hint, exit);
        }
        self.close_join();
        self.flow.targets = outer;
        self.flow.hoisted.truncate(hoisted_before);
    }

    fn dispatch(&mut self, selector: Value, cases: &[Case], hint: Option<BranchHint>, exit: JoinId) {
        let (block, position) = (self.builder.block(), self.builder.position);
        let ty = self.builder.type_of(selector);
        let (mut labels, mut default) = (Vec::new(), None);
        let mut ruled_out = Vec::from_iter(cases.iter().filter_map(|case| case.value));
        ruled_out.retain(|&value| {
            let constant = self.builder.int(ty, value);
            self.builder.rules_out(selector, constant)
        });
        ruled_out.sort_unstable();
        self.flow.is_unreachable = true;
        // Labels with nothing between them share a block.
        for group in cases.split_inclusive(|case| !case.body.is_empty()) {
            let label = self.builder.create_block(block);
            if group.iter().any(|case| case.value.is_none()) {
                default = Some(label);
            } else {
                let values =
                    group.iter().filter_map(|case| case.value).filter(|value| ruled_out.binary_search(value).is_err());
                labels.extend(values.flat_map(|value| [self.builder.int(ty, value), label.value()]));
            }
            let fallthrough = self.open_join_with(exit);
            self.jump(fallthrough);
            self.resume_from(exit, label);
            if let [Case { value: Some(value), .. }] = *group {
                let value = self.builder.int(ty, value);
                self.builder.assume_equal(selector, value);
            }
            self.close_join();
            self.statements(&self.code.stmts[group[group.len() - 1].body]);
        }
        let default = default.unwrap_or_else(|| {
            self.jump(exit);
            let label = self.builder.create_block(block);
            self.resume_from(exit, label);
            label
        });
        self.builder.position = position;
        // Translators to SPIR-V often find no structure for a switch that goes on with the loop around it.
        let continues =
            || labels.len() <= 2 * MOST_BRANCHED_LABELS && cases.iter().any(|case| self.code.has_continue(case.body));
        let has_one_label = labels.len() == 2 && self.options.optimization_level > 0;
        if !labels.is_empty() && (has_one_label || continues()) {
            return self.dispatch_by_branches(
                block,
                selector,
                &labels,
                default,
                hint.filter(|&it| it != BranchHint::ForceCase),
            );
        }
        let operands = [&[selector, default.value()], &labels[..]].concat();
        let switch = self.builder.append(block, Op::Switch, TypeId::VOID, &operands);
        self.attach_hint(switch, hint);
    }

    /// Ends `block` with one test after another. `labels` alternate values and blocks.
    fn dispatch_by_branches(
        &mut self,
        mut block: BlockId,
        selector: Value,
        labels: &[Value],
        default: BlockId,
        hint: Option<BranchHint>,
    ) {
        let labels: Vec<_> = labels.chunks_exact(2).collect();
        let mut groups = labels.chunk_by(|first, second| first[1] == second[1]).peekable();
        while let Some(group) = groups.next() {
            let mut test = |op, operands: [Value; 2]| self.builder.append(block, op, TypeId::I1, &operands).value();
            let matches: Vec<_> =
                group.iter().map(|label| test(Op::ICmp(IntPredicate::Eq), [selector, label[0]])).collect();
            let is_chosen = matches[1..].iter().fold(matches[0], |any, &it| test(Op::Binary(BinaryOp::Or), [any, it]));
            let rest = if groups.peek().is_some() { self.builder.create_block(block) } else { default };
            let branch = self.builder.append(block, Op::CondBr, TypeId::VOID, &[is_chosen, group[0][1], rest.value()]);
            self.attach_hint(branch, hint);
            block = rest;
        }
    }

    /// A local that one case declares and a later one uses must exist before the jump to either.
    fn hoist_shared_locals(&mut self, cases: &[Case]) {
        let code = self.code;
        let mut declared = FxHashSet::default();
        for case in cases {
            if !declared.is_empty() {
                code.walk_body(case.body, &mut |id| match code[id].kind {
                    ExprKind::Local(local) if declared.remove(&local) => {
                        self.declare(local, None);
                        self.flow.hoisted.push(local);
                    }
                    _ => {}
                });
            }
            declared.extend(code.stmts[case.body].iter().filter_map(|stmt| match stmt.kind {
                StmtKind::Declare { local, .. } => Some(local),
                _ => None,
            }));
        }
    }

    /// Walks the declaration of `local` if a switch has already begun its life, and tells whether so.
    pub(super) fn initialize_hoisted(&mut self, local: LocalId, initializer: Option<ExprId>) -> bool {
        let is_hoisted = self.flow.hoisted.contains(&local);
        if let Some(initializer) = initializer.filter(|_| is_hoisted) {
            let (leaves, place) = (self.value(initializer), self.local_place(local));
            self.store(&place, &leaves);
        }
        is_hoisted
    }
}
