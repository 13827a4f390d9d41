//! Expressions. Each check gives a typed high-level expression, with every conversion written out.

mod assign;
mod call;
mod candidates;
mod cast_argument;
mod conditional;
mod initializer;
mod member;
mod operator;
mod overload;
mod place;
mod primary;
mod string;

use hlslc_hl::{ExprId, ExprKind, TypeId};
use hlslc_source::{Code, List};
use hlslc_syntax::ast;
use smallvec::SmallVec;

pub(crate) use self::candidates::OverloadIndex;
use crate::names::Wanted;
use crate::{Checked, Checker};

pub(crate) type Arguments = SmallVec<[ExprId; 8]>;

impl Checker<'_> {
    pub fn check_expr(&mut self, id: ast::ExprId) -> Checked<ExprId> {
        use ast::ExprKind as Written;
        let ast::Expr { kind, span } = self.ast[id];
        match kind {
            Written::Bool(value) => Ok(self.integer(value.into(), TypeId::BOOL, span)),
            Written::Integer { value, is_unsigned, longs, is_decimal } => {
                Ok(self.integer_literal(value, (is_unsigned, longs), is_decimal, span))
            }
            Written::Float { value, suffix, is_sized } => self.float_literal(value, suffix, is_sized, span),
            Written::Character(code) => Ok(self.integer(code.into(), TypeId::UINT, span)),
            Written::String(text) => Ok(self.add(ExprKind::String(text), TypeId::STRING, span)),
            Written::Name(symbol) => {
                let resolved = self.resolve_name(ast::Name { symbol, span })?;
                self.named_value(resolved)
            }
            Written::Path(path) => {
                let resolved = self.resolve_path(path, Wanted::Anything)?;
                self.named_value(resolved)
            }
            Written::This => self.this(span),
            Written::Parenthesized(inner) => self.check_expr(inner),
            Written::Unary { op, operand } => self.check_unary(op, operand, span),
            Written::Binary { op, left, right, at } => self.check_binary(op, left, right, at, span),
            Written::Assign { op, target, value, at } => self.check_assignment(op, target, value, at, span),
            Written::Comma { left, right } => {
                let (first, second) = self.check_pair(left, right)?;
                if let Some(call) = self.overloaded_operator(",", &[first, second], span) {
                    return call;
                }
                let first = self.settle(first);
                Ok(self.add(ExprKind::Sequence(first, second), self.ty(second), span))
            }
            Written::Conditional { condition, if_true, if_false } => {
                self.check_conditional(condition, if_true, if_false, span)
            }
            Written::Member { base, name } => {
                let base = self.check_expr(base)?;
                self.select_member(base, name, span)
            }
            Written::MemberPath { base, path } => self.check_member_path(base, path, span),
            Written::Index { base, index } => self.check_subscript(base, index, span),
            Written::Call { callee, arguments } => self.check_call(callee, arguments, span),
            Written::Construct { ty, arguments } => self.check_constructor(ty, arguments, span),
            Written::Cast { ty, operand } => self.check_cast(ty, operand, span),
            Written::SizeOfType(ty) => {
                let ty = self.complete_type(ty)?.ty;
                self.size_of(ty, span)
            }
            Written::SizeOfValue(value) => self.size_of_value(value, span),
            Written::InitializerList(_) => {
                self.fail(Code::MisplacedList, span, "a list in braces can only initialise a variable")
            }
        }
    }

    /// Checks both, even if the first fails.
    fn check_pair(&mut self, left: ast::ExprId, right: ast::ExprId) -> Checked<(ExprId, ExprId)> {
        let (left, right) = (self.check_expr(left), self.check_expr(right));
        Ok((left?, right?))
    }

    /// Checks all, even if some fail.
    fn check_arguments(&mut self, written: List<ast::ExprId>) -> Checked<Arguments> {
        let mut arguments = Arguments::new();
        let mut outcome = Ok(());
        for &argument in &self.ast[written] {
            outcome = self.check_expr(argument).map(|argument| arguments.push(argument)).and(outcome);
        }
        outcome.map(|()| arguments)
    }

    pub fn without_parentheses(&self, mut id: ast::ExprId) -> ast::Expr {
        while let ast::ExprKind::Parenthesized(inner) = self.ast[id].kind {
            id = inner;
        }
        self.ast[id]
    }
}
