//! Conditions, branches and switches that look like slips.

use hlslc_hl::{Case, ExprId, ExprKind, Modifiers, Type, TypeId};
use hlslc_source::{Code, List, Span};
use hlslc_syntax::ast::{self, Condition, StmtKind};

use crate::Checker;

impl Checker<'_> {
    pub fn lint_condition(&mut self, written: ast::ExprId, value: ExprId) {
        match self.ast[written].kind {
            ast::ExprKind::Assign { op: None, at, .. } => {
                let message = "this condition assigns; write '==' to compare, or add parentheses if it is meant";
                self.warning(Code::Parentheses, Span::at(at), message);
            }
            ast::ExprKind::Parenthesized(inner) => {
                if let ast::ExprKind::Binary { op: ast::BinaryOp::Equal, at, .. } = self.ast[inner].kind
                    && let ExprKind::Binary(_, left, _) = self.kind(value)
                    && let ExprKind::Local(local) = self.kind(left)
                    && !self.program.code.locals[local].modifiers.contains(Modifiers::CONST)
                {
                    let message = "this comparison has the extra parentheses that mark an assignment";
                    self.warning(Code::ParenthesesEquality, Span::at(at), message);
                }
            }
            _ => {}
        }
    }

    /// For an `if` with no `else`.
    pub fn lint_branch(&mut self, condition: Condition, branch: ast::StmtId) {
        let ast::Stmt { kind, span, attributes } = self.ast[branch];
        match (kind, condition) {
            // With anything between the parenthesis and the semicolon, a macro may have expanded to nothing.
            (StmtKind::Empty, Condition::Expr(test)) if self.ast[test].span.end + 1 == span.start => {
                self.warning(Code::EmptyBody, span, "this semicolon is all that the 'if' controls");
            }
            (StmtKind::If { else_branch: Some(last), .. }, _) if attributes.is_empty() => {
                let message = "this 'else' belongs to the inner 'if'; add braces to say so";
                self.warning(Code::DanglingElse, self.ast[last].span, message);
            }
            _ => {}
        }
    }

    /// `selector` has been converted to an integer.
    pub fn lint_switch(&mut self, selector: ExprId, cases: List<Case>) {
        let ExprKind::Convert(value) = self.kind(selector) else { return };
        let (ty, span) = (self.ty(value), self.span(value));
        if ty == TypeId::BOOL {
            return self.warning(Code::SwitchBool, span, "this switch tests a bool");
        }
        let cases = &self.program.code.cases[cases];
        if matches!(self.program.types.get(ty), Type::Enum(_))
            && cases.iter().all(|case| case.value.is_some())
            && !self.covers_enum(selector, cases)
            && self.evaluate(value).is_none()
        {
            let message =
                format!("this switch has no default, and not every value of '{}' has a case", self.type_name(ty));
            self.warning(Code::Switch, span, message);
        }
    }
}
