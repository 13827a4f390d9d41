//! `if` and `?:`.

use hlslc_hl::{BinaryOp, BranchHint, ExprId, ExprKind};
use hlslc_llvm::{BlockId, InstId, Op, TypeId, Value};

use crate::{Leaves, Target, Walk};

impl<'a, T: Target<'a>> Walk<'a, T> {
    /// Calls `arm` for each value that `condition` can have, on a path of its own.
    pub fn branch(&mut self, condition: Value, hint: Option<BranchHint>, mut arm: impl FnMut(&mut Self, bool)) {
        let condition = self.builder.decide(condition);
        if condition.is_constant() {
            return arm(self, condition == Value::TRUE);
        }
        let (branch, accept, reject) = self.fork(condition);
        self.attach_hint(branch, hint);
        let join = self.open_join();
        self.resume(accept);
        self.builder.assume(condition, true);
        arm(self, true);
        self.jump(join);
        self.resume_from(join, reject);
        self.builder.assume(condition, false);
        arm(self, false);
        self.close_join();
    }

    /// Ends the current block with a branch to two new ones.
    pub(super) fn fork(&mut self, condition: Value) -> (InstId, BlockId, BlockId) {
        let block = self.builder.block();
        let (accept, reject) = (self.builder.create_block(block), self.builder.create_block(block));
        let branch = self.builder.append(block, Op::CondBr, TypeId::VOID, &[condition, accept.value(), reject.value()]);
        (branch, accept, reject)
    }

    pub(super) fn attach_hint(&mut self, branch: InstId, hint: Option<BranchHint>) {
        let preferred = self.options.flow_preference.map(BranchHint::from);
        hint.or(preferred).into_iter().for_each(|hint| T::hint_branch(&mut self.builder, branch, hint));
    }

    pub fn conditional(&mut self, condition: ExprId, accept: ExprId, reject: ExprId) -> Leaves {
        let condition = self.scalar(condition);
        let condition = self.builder.decide(condition);
        if condition.is_constant() {
            return self.value(if condition == Value::TRUE { accept } else { reject });
        }
        let mut budget = Self::SPECULATION_BUDGET;
        if self.options.takes_shortcuts && self.is_cheap(accept, &mut budget) && self.is_cheap(reject, &mut budget) {
            let (accept, reject) = (self.value(accept), self.value(reject));
            return accept.iter().zip(&reject).map(|(&a, &b)| self.builder.select(condition, a, b)).collect();
        }
        let ty = self.code[accept].ty;
        let undefined = self.undefined(ty);
        let result = self.temporary(ty, &undefined);
        let mut arms = [condition; 2];
        self.branch(condition, None, |walk, holds| {
            let leaves = walk.value(if holds { accept } else { reject });
            walk.store(&result, &leaves);
            leaves.first().inspect(|&&first| arms[usize::from(!holds)] = first);
        });
        let leaves = self.load(&result);
        if let [only] = leaves[..]
            && !arms.contains(&only)
        {
            self.builder.note_choice(only, condition, arms);
        }
        leaves
    }

    /// How many operators are worth evaluating needlessly to save a branch.
    const SPECULATION_BUDGET: u32 = 4;

    /// Whether `id` only does arithmetic on locals that is defined for all their values, and little enough of it.
    fn is_cheap(&self, id: ExprId, budget: &mut u32) -> bool {
        let cost = match self.code[id].kind {
            ExprKind::Constant(_) => return true,
            ExprKind::Local(local) => return self.is_in_registers(local),
            ExprKind::Binary(BinaryOp::Divide | BinaryOp::Remainder, _, divisor) if !self.is_safe_divisor(divisor) => {
                return false;
            }
            ExprKind::Swizzle { .. } | ExprKind::Member { .. } | ExprKind::Convert(_) | ExprKind::Construct(_) => 0,
            ExprKind::Unary(..) | ExprKind::Binary(..) | ExprKind::Select { .. } | ExprKind::Conditional { .. } => 1,
            _ => return false,
        };
        let mut is_cheap = *budget >= cost;
        *budget = budget.saturating_sub(cost);
        self.code.for_each_operand(id, |operand| is_cheap = is_cheap && self.is_cheap(operand, budget));
        is_cheap
    }

    /// An integer divisor must be neither 0 nor -1.
    fn is_safe_divisor(&self, divisor: ExprId) -> bool {
        let scalar = self.numeric(self.code[divisor].ty).scalar;
        scalar.is_float()
            || matches!(self.code[divisor].kind, ExprKind::Constant(bits) if bits != 0 && bits >> (scalar.bits() - 1) == 0)
    }
}
