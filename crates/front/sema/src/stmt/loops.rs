//! `for`, `while` and `do`.

use hlslc_hl::{Loop, LoopHint, Stmt, StmtKind};
use hlslc_source::{Code, List, Span};
use hlslc_spec::HlslVersion;
use hlslc_syntax::ast;

use crate::names::Wanted;
use crate::{Checked, Checker};

impl Checker<'_> {
    /// Checks the first clause of a `for`, and then the rest of the loop in its scope.
    pub(super) fn check_for_scope(
        &mut self,
        initializer: Option<ast::StmtId>,
        rest: impl FnOnce(&mut Self) -> Checked<()>,
    ) -> Checked<()> {
        let Some(initializer) = initializer else { return rest(self) };
        let inner = self.declared.scopes.add_block(self.scope());
        self.in_scope(inner, |checker| checker.check_stmt(initializer));
        let outcome = self.in_scope(inner, rest);
        // Before HLSL 2021 the variables outlive the loop, and hide any of the same name.
        if let (false, ast::StmtKind::Declarations(decls)) =
            (self.since(HlslVersion::V2021), self.ast[initializer].kind)
        {
            for &decl in &self.ast[decls] {
                let name = self.ast[decl].name.symbol;
                if let Some(entity) = self.declared.scopes.declared(inner, name, Wanted::Anything) {
                    if self.declared.scopes.declared(self.scope(), name, Wanted::Anything).is_some() {
                        let message = format!(
                            "redefinition of '{}' shadows an earlier declaration, even after the loop",
                            self.text(name)
                        );
                        self.warning(Code::ForRedefinition, self.ast[decl].name.span, message);
                    }
                    self.declared.scopes.bind(self.scope(), name, entity);
                }
            }
        }
        outcome
    }

    pub(super) fn check_loop(
        &mut self,
        written: Option<ast::Condition>,
        step: Option<ast::ExprId>,
        body: ast::StmtId,
        hint: Option<LoopHint>,
        span: Span,
    ) -> Checked<()> {
        let (mut condition, mut checked_step) = (Ok(None), Ok(None));
        let (start, mut lifted) = (self.open_stmts.0.len(), Vec::new());
        let body = self.in_loop_body(|checker| {
            condition = written.map(|written| checker.check_test(written)).transpose();
            // A variable in the condition is declared again on each turn, so the test moves into the body.
            if let (Some(ast::Condition::Variable(_)), Ok(Some(test))) = (written, condition) {
                // The step sees it too, and lies outside the body.
                if step.is_some() {
                    lifted = checker.lift_declarations(start);
                }
                let reject = checker.in_list(|checker| checker.emit(StmtKind::Break, span));
                checker.emit(StmtKind::If { condition: test, accept: List::EMPTY, reject, hint: None }, span);
                condition = Ok(None);
            }
            checked_step = step.map(|step| checker.check_discarded(step)).transpose();
            checker.check_contents(body);
        });
        self.open_stmts.0.extend(lifted);
        self.emit(
            StmtKind::Loop(Loop { condition: condition?, body, step: checked_step?, tests_first: true, hint }),
            span,
        );
        Ok(())
    }

    pub(super) fn check_do_while(
        &mut self,
        body: ast::StmtId,
        condition: ast::ExprId,
        hint: Option<LoopHint>,
        span: Span,
    ) -> Checked<()> {
        let body = self.in_loop_body(|checker| checker.check_contents(body));
        let condition = Some(self.check_test(ast::Condition::Expr(condition))?);
        self.emit(StmtKind::Loop(Loop { condition, body, step: None, tests_first: false, hint }), span);
        Ok(())
    }

    fn in_loop_body(&mut self, step: impl FnOnce(&mut Self)) -> List<Stmt> {
        let was_in_loop = std::mem::replace(&mut self.frame.in_loop, true);
        let body = self.in_list(|checker| checker.in_block(step));
        self.frame.in_loop = was_in_loop;
        body
    }
}
