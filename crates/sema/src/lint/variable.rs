//! Initialisers, `out` parameters and resources that lose or gain coherence.

use hlslc_hl::{Direction, ExprId, ExprKind, FunctionId, LocalId, Modifiers, TypeId, Variable};
use hlslc_syntax::ast;
use smallvec::SmallVec;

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
            self.warning("comma-in-init", self.ast[written].span, message);
        }
    }

    /// `value` initialises `local`, and mentions it. As in C++, `int x = x;` is let pass.
    #[cold]
    pub fn lint_self_initialization(&mut self, local: LocalId, value: ExprId) {
        if self.is_scalar(self.ty(value))
            && matches!(self.kind(value), ExprKind::Binary(..))
            && !self.has_effects(value)
        {
            let message =
                format!("'{}' is read in its own initialiser", self.text(self.program.code.locals[local].name));
            self.warning("uninitialized", self.span(value), message);
        }
    }

    /// Warns of a scalar `out` parameter that no expression from `first_expr` on names.
    pub fn lint_outputs(&mut self, function: FunctionId, first_expr: usize) {
        let code = &self.program.code;
        let outputs = self.program.functions[function]
            .parameters
            .iter()
            .filter(|parameter| parameter.direction == Direction::Out);
        let mut unset: SmallVec<[(LocalId, bool); 8]> = outputs
            .filter(|output| self.is_scalar(code.locals[output.local].ty))
            .map(|output| (output.local, true))
            .collect();
        let end = if unset.is_empty() { first_expr } else { code.exprs.len() };
        for expr in (first_expr..end).map(ExprId::new) {
            if let ExprKind::Local(local) = code[expr].kind
                && let Ok(index) = unset.binary_search_by_key(&local, |output| output.0)
            {
                unset[index].1 = false;
            }
        }
        for (local, _) in unset.into_iter().filter(|output| output.1) {
            let Variable { name, span, .. } = self.program.code.locals[local];
            self.warning("parameter-usage", span, format!("the 'out' parameter '{}' is never set", self.text(name)));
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
            self.warning("conversion", self.span(value), format!("this resource {change} coherence in the conversion"));
        }
    }
}
