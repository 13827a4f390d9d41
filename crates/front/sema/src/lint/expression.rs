//! Operators whose precedence surprises, and values that nothing uses.

use hlslc_hl::{ExprId, ExprKind, TypeId};
use hlslc_source::{Code, Span};
use hlslc_spec::intrinsic::Effect;
use hlslc_syntax::ast::{self, BinaryOp};

use crate::Checker;

fn is_bitwise(op: BinaryOp) -> bool {
    matches!(op, BinaryOp::BitAnd | BinaryOp::BitOr | BinaryOp::BitXor)
}

impl Checker<'_> {
    /// Looks at the operands of `outer`, as written and as checked, for operators without parentheses.
    #[inline]
    pub fn lint_precedence(&mut self, outer: BinaryOp, written: [ast::ExprId; 2], checked: [ExprId; 2]) {
        if is_bitwise(outer) || matches!(outer, BinaryOp::LogicalOr | BinaryOp::ShiftLeft | BinaryOp::ShiftRight) {
            self.lint_operands(outer, written, checked);
        }
    }

    fn lint_operands(&mut self, outer: BinaryOp, written: [ast::ExprId; 2], checked: [ExprId; 2]) {
        use BinaryOp::*;
        let inner = written.map(|operand| match self.ast[operand].kind {
            ast::ExprKind::Binary { op, at, .. } => Some((op, at)),
            _ => None,
        });
        let are_both_tests =
            inner.iter().all(|inner| inner.is_some_and(|(op, _)| op.operation().is_comparison() || is_bitwise(op)));
        // Evaluating each link of a long chain would take quadratic time.
        let is_chain = |side: usize| inner[side].is_some_and(|(op, _)| op == LogicalOr);
        for (op, at) in inner.into_iter().flatten() {
            let code = match (outer, op) {
                (BitOr, BitAnd) => Code::BitwiseOpParentheses,
                (LogicalOr, LogicalAnd)
                    if !(0..2).any(|side| !is_chain(side) && self.has_constant_test(checked[side])) =>
                {
                    Code::LogicalOpParentheses
                }
                (ShiftLeft | ShiftRight, Add | Subtract) if self.program.types.is_scalar(self.ty(checked[0])) => {
                    Code::ShiftOpParentheses
                }
                _ if is_bitwise(outer) && op.operation().is_comparison() && !are_both_tests => Code::Parentheses,
                _ => continue,
            };
            let (op, outer) = (op.spelling(), outer.spelling());
            self.warning(code, Span::at(at), format!("'{op}' is applied before '{outer}'; add parentheses to say so"));
        }
    }

    /// Whether `test`, or an operand of it, is known.
    fn has_constant_test(&mut self, test: ExprId) -> bool {
        let operands = match self.kind(test) {
            ExprKind::Conditional { condition, accept, .. } => [condition, accept],
            ExprKind::Binary(hlslc_hl::BinaryOp::And, left, right) => [left, right],
            _ => [test; 2],
        };
        operands.into_iter().any(|operand| self.evaluate(operand).is_some())
    }

    /// Warns of an expression statement that does nothing.
    #[inline]
    pub fn lint_discarded(&mut self, written: ast::ExprId, value: ExprId) {
        if !matches!(self.kind(value), ExprKind::Assign { .. } | ExprKind::Update { .. } | ExprKind::Call { .. }) {
            self.lint_unused(self.without_parentheses(written), value);
        }
    }

    fn lint_unused(&mut self, ast::Expr { kind, span }: ast::Expr, value: ExprId) {
        let code = &self.program.code;
        let is_idle = match self.kind(value) {
            _ if self.ty(value) == TypeId::VOID => false,
            ExprKind::Intrinsic { intrinsic, arguments } => {
                let is_written = |&argument: &ExprId| matches!(code[argument].kind, ExprKind::Out(_));
                matches!(intrinsic.effect(), Effect::Pure | Effect::Reads)
                    && !code.operands[arguments].iter().any(is_written)
            }
            ExprKind::ResourceElement { .. } => false,
            _ => !self.has_effects(value),
        };
        match kind {
            _ if !is_idle => {}
            ast::ExprKind::Binary { op, at, .. } if op.operation().is_comparison() => {
                let hint = if op == BinaryOp::Equal { "; did you mean '='?" } else { "" };
                self.warning(
                    Code::UnusedComparison,
                    Span::at(at),
                    format!("the result of this comparison is unused{hint}"),
                );
            }
            _ => self.warning(Code::UnusedValue, span, "this has no effect, and its result is unused"),
        }
    }
}
