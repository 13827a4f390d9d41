//! The warnings of `-Wextra`, which are looked for only if one of them is on.

use hlslc_hl::{BinaryOp, ExprId, ExprKind, LocalId, Scalar, Stmt, StmtKind, Variable};
use hlslc_source::{Code, Diagnostic, List, Span};
use hlslc_syntax::ast;
use rustc_hash::FxHashSet;

use crate::Checker;
use crate::names::{Entity, Wanted};

impl Checker<'_> {
    /// Before a local variable is declared.
    #[cold]
    pub fn lint_shadowing(&mut self, name: ast::Name) {
        if let Some(Entity::Local(outer)) = self.declared.scopes.visible(self.scope(), name.symbol, Wanted::Anything)
            && self.declared.scopes.declared(self.scope(), name.symbol, Wanted::Anything).is_none()
        {
            let warning = Diagnostic::warning(
                Code::Shadow,
                name.span,
                format!("this hides another '{}'", self.text(name.symbol)),
            );
            self.diagnostics.report(warning.with_label(self.program.code.locals[outer].span, "which is declared here"));
        }
    }

    /// `value` is not constant, and is converted implicitly.
    #[cold]
    pub fn lint_conversion(&mut self, value: ExprId, from: Scalar, to: Scalar, span: Span) {
        let (code, message) = match self.kind(value) {
            _ if from.is_literal() => return,
            _ if from.is_float() && to.is_integer() => {
                (Code::FloatConversion, "this drops the fraction without a cast")
            }
            _ if from.is_float() && to == Scalar::Float64 && from != to => {
                (Code::DoublePromotion, "this becomes a double without a cast, and many GPUs are slow with those")
            }
            ExprKind::Binary(BinaryOp::Divide, ..) if from.is_integer() && to.is_float() => {
                (Code::IntegerDivision, "this quotient has lost its fraction before it becomes a float")
            }
            _ => return,
        };
        self.warning(code, span, message);
    }

    /// Warns of the variables of `body` that no expression from `first_expr` on names, or that are only read.
    #[cold]
    pub fn lint_locals(&mut self, body: List<Stmt>, first_expr: usize) {
        let (code, mut named, mut written) = (&self.program.code, FxHashSet::default(), FxHashSet::default());
        let local_of = |kind| if let ExprKind::Local(local) = kind { Some(local) } else { None };
        for expr in (first_expr..code.exprs.len()).map(ExprId::new) {
            named.extend(local_of(code[expr].kind));
            written.extend(self.program.written_root(expr).and_then(local_of));
        }
        let mut found: Vec<(_, &str, LocalId)> = Vec::new();
        code.walk_stmts(body, &mut |stmt| match stmt.kind {
            StmtKind::Declare { local, .. } if !named.contains(&local) => {
                found.push((Code::UnusedVariable, "is never used", local));
            }
            StmtKind::Declare { local, initializer: None }
                if !written.contains(&local) && self.numeric(code.locals[local].ty).is_some() =>
            {
                found.push((Code::UnassignedVariable, "is read but never assigned", local));
            }
            _ => {}
        });
        for (code, problem, local) in found {
            let Variable { name, span, .. } = self.program.code.locals[local];
            self.warning(code, span, format!("'{}' {problem}", self.text(name)));
        }
    }
}
