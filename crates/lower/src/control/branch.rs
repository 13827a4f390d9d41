//! `if`, `?:` and `switch`.

use hlslc_dxil::{FlowHint, add_flow_hints};
use hlslc_hl::{BranchHint, Case, ExprId, ExprKind, LocalId, StmtKind};
use hlslc_llvm::{BlockId, InstId, Op, TypeId, Value};
use hlslc_spec::FlowPreference;
use rustc_hash::FxHashSet;

use super::join::JoinId;
use crate::lowerer::{Leaves, Lowerer};

impl Lowerer<'_> {
    /// Calls `arm` for each value that `condition` can have, on a path of its own.
    pub fn branch(&mut self, condition: Value, hint: Option<BranchHint>, mut arm: impl FnMut(&mut Self, bool)) {
        let condition = self.builder.decide(condition);
        if condition.is_constant() {
            return arm(self, condition == Value::TRUE);
        }
        let (branch, accept, reject) = self.fork(condition);
        self.attach_hint(branch, hint);
        let outer = self.enter_branch();
        let join = self.open_join();
        self.resume(accept);
        self.builder.assume(condition, true);
        arm(self, true);
        self.jump(join);
        self.resume_from(join, reject);
        self.builder.assume(condition, false);
        arm(self, false);
        self.close_join();
        self.flow.targets = outer;
    }

    /// Ends the current block with a branch to two new ones.
    pub(super) fn fork(&mut self, condition: Value) -> (InstId, BlockId, BlockId) {
        let block = self.builder.block();
        let (accept, reject) = (self.builder.create_block(block), self.builder.create_block(block));
        let branch = self.builder.append(block, Op::CondBr, TypeId::VOID, &[condition, accept.value(), reject.value()]);
        (branch, accept, reject)
    }

    /// Gives the targets to restore afterwards.
    fn enter_branch(&mut self) -> super::Targets {
        let outer = self.flow.targets;
        if let Some(real_loop) = &mut self.flow.targets.real_loop {
            real_loop.insts_before_branch.get_or_insert(self.builder.body.insts.len());
        }
        outer
    }

    fn attach_hint(&mut self, branch: InstId, hint: Option<BranchHint>) {
        let hint = match (hint, self.options.flow_preference) {
            (Some(BranchHint::Branch), _) | (None, Some(FlowPreference::Prefer)) => FlowHint::Branch,
            (Some(BranchHint::Flatten), _) | (None, Some(FlowPreference::Avoid)) => FlowHint::Flatten,
            (Some(BranchHint::ForceCase), _) => FlowHint::ForceCase,
            (None, None) => return,
        };
        add_flow_hints(&mut self.builder.module, &mut self.builder.body, branch, &[hint]);
    }

    pub fn conditional(&mut self, condition: ExprId, accept: ExprId, reject: ExprId) -> Leaves {
        let condition = self.scalar(condition);
        if condition.is_constant() {
            return self.value(if condition == Value::TRUE { accept } else { reject });
        }
        let mut budget = Self::SPECULATION_BUDGET;
        if self.is_cheap(accept, &mut budget) && self.is_cheap(reject, &mut budget) {
            let (accept, reject) = (self.value(accept), self.value(reject));
            return accept.iter().zip(&reject).map(|(&a, &b)| self.builder.select(condition, a, b)).collect();
        }
        let ty = self.code[accept].ty;
        let undefined = self.undefined(ty);
        let result = self.temporary(ty, &undefined);
        self.branch(condition, None, |lowerer, holds| {
            let leaves = lowerer.value(if holds { accept } else { reject });
            lowerer.store(&result, &leaves);
        });
        self.load(&result)
    }

    /// How many operators are worth evaluating needlessly to save a branch.
    const SPECULATION_BUDGET: u32 = 4;

    /// Whether `id` only does arithmetic on locals, and little enough of it.
    fn is_cheap(&self, id: ExprId, budget: &mut u32) -> bool {
        let cost = match self.code[id].kind {
            ExprKind::Constant(_) => return true,
            ExprKind::Local(local) => return self.is_in_registers(local),
            ExprKind::Swizzle { .. } | ExprKind::Member { .. } | ExprKind::Convert(_) | ExprKind::Construct(_) => 0,
            ExprKind::Unary(..) | ExprKind::Binary(..) | ExprKind::Select { .. } | ExprKind::Conditional { .. } => 1,
            _ => return false,
        };
        let mut is_cheap = *budget >= cost;
        *budget = budget.saturating_sub(cost);
        self.code.for_each_operand(id, |operand| is_cheap = is_cheap && self.is_cheap(operand, budget));
        is_cheap
    }

    pub(super) fn switch(&mut self, selector: ExprId, cases: &[Case], hint: Option<BranchHint>) {
        let span = self.span();
        let selector = self.scalar(selector);
        self.set_span(span);
        let hoisted_before = self.flow.hoisted.len();
        self.hoist_shared_locals(cases);
        let outer = if selector.is_constant() { self.flow.targets } else { self.enter_branch() };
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
        self.flow.is_unreachable = true;
        // Labels with nothing between them share a block.
        for group in cases.split_inclusive(|case| !case.body.is_empty()) {
            let label = self.builder.create_block(block);
            if group.iter().any(|case| case.value.is_none()) {
                default = Some(label);
            } else {
                let values = group.iter().filter_map(|case| case.value);
                labels.extend(values.flat_map(|value| [self.builder.int(ty, value), label.value()]));
            }
            let fallthrough = self.open_join_with(exit);
            self.jump(fallthrough);
            self.resume_from(exit, label);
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
        let operands = [&[selector, default.value()], &labels[..]].concat();
        let switch = self.builder.append(block, Op::Switch, TypeId::VOID, &operands);
        self.attach_hint(switch, hint);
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
