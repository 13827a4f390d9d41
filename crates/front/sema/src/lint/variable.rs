//! Initialisers, and resources that lose or gain coherence.

use hlslc_hl::{ExprId, ExprKind, LocalId, Modifiers, TypeId};
use hlslc_source::Code;
use hlslc_syntax::ast;

use crate::Checker;

impl Checker<'_> {
    /// `float2 v = (1, 2)` is `2` twice.
    #[inline]
    pub fn lint_initializer(&mut self, written: ast::ExprId, value: ExprId) {
        if let ast::ExprKind::Parenthesized(inner) = self.ast[written].kind
            && let ast::ExprKind::Comma { .. } = self.ast[inner].kind
            && !self.has_effects(value)
        {
            let message = "a comma in parentheses keeps only the last value; is a type missing before them?";
            self.warning(Code::CommaInInit, self.ast[written].span, message);
        }
    }

    /// `value` initialises `local`, and mentions it. As in C++, `int x = x;` is let pass.
    #[cold]
    pub fn lint_self_initialization(&mut self, local: LocalId, value: ExprId) {
        if self.program.types.is_scalar(self.ty(value))
            && matches!(self.kind(value), ExprKind::Binary(..))
            && !self.has_effects(value)
        {
            let message =
                format!("'{}' is read in its own initialiser", self.text(self.program.code.locals[local].name));
            self.warning(Code::Uninitialized, self.span(value), message);
        }
    }

    /// Whether any expression from `first_expr` on is `local`.
    pub fn mentions(&self, first_expr: usize, local: LocalId) -> bool {
        let mut exprs = (first_expr..self.program.code.exprs.len()).map(ExprId::new);
        exprs.any(|expr| matches!(self.kind(expr), ExprKind::Local(found) if found == local))
    }

    /// Warns if `value`, a resource that a variable holds, becomes a `ty` with the modifiers `target` and another coherence.
    #[inline]
    pub fn lint_coherence(&mut self, value: ExprId, ty: TypeId, target: Modifiers) {
        if self.program.types.object(ty).is_some_and(|object| object.kind.is_uav()) {
            self.compare_coherence(value, target);
        }
    }

    fn compare_coherence(&mut self, value: ExprId, target: Modifiers) {
        let source = match self.kind(value) {
            ExprKind::Local(local) => self.program.code.locals[local].modifiers,
            ExprKind::Global(global) => self.program.globals[global].variable.modifiers,
            _ => return,
        };
        if source.coherence() != target.coherence() {
            let change = if source.coherence() > target.coherence() { "loses" } else { "gains" };
            self.warning(
                Code::Conversion,
                self.span(value),
                format!("this resource {change} coherence in the conversion"),
            );
        }
    }
}
