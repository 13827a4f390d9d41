//! Statements and function bodies.
//!
//! Checked statements are pushed on one stack, and move to the program when the list that holds them closes. A block
//! opens a scope but no list.

mod flow;
mod hint;
mod loops;
mod nested_labels;
mod switch;

use hlslc_hl::{ExprId, ExprKind, FunctionId, LocalId, Stmt, StmtKind, TypeId};
use hlslc_source::{Code, Diagnostic, List, Span};
use hlslc_syntax::ast;

use crate::types::Evaluation;
use crate::{Checked, Checker};

/// The statements of every list that is still open, innermost last.
#[derive(Default)]
pub(crate) struct OpenStmts(Vec<Stmt>);

/// What is known of the function being checked. The default is for code outside any function.
#[derive(Default)]
pub(crate) struct Frame {
    function: Option<FunctionId>,
    this: Option<LocalId>,
    /// Locals from here on are this function's, as are its parameters.
    first_local: usize,

    /// What [waits](Checker::report_if_reached) for certain expressions to be reached.
    if_reached: Vec<(ExprId, Diagnostic)>,
    /// Some statement or declaration was left out because of an error.
    has_failed: bool,
    pub evaluation: Evaluation,
    in_loop: bool,
    in_switch: bool,
    /// The labels met so far, if the innermost open list is the body of a switch.
    labels: Option<Vec<switch::Label>>,
    /// Those of the open switches that lie inside a branch or a loop.
    nested_labels: Vec<nested_labels::NestedLabel>,
}

impl Frame {
    pub fn function(&self) -> Option<FunctionId> {
        self.function
    }

    pub fn this(&self) -> Option<LocalId> {
        self.this
    }

    pub fn note_outcome<T>(&mut self, outcome: &Checked<T>) {
        self.has_failed |= outcome.is_err();
    }
}

impl Checker<'_> {
    /// Checks the statements of a function whose parameters are in the current scope.
    pub fn check_body(&mut self, id: FunctionId, block: ast::StmtId) {
        let function = &self.program.functions[id];

        self.frame = Frame {
            function: Some(id),
            this: function.is_method.then(|| function.parameters[0].local),
            first_local: self.program.code.locals.len(),

            ..Frame::default()
        };

        let first_expr = self.program.code.exprs.len();
        let body = self.in_list(|checker| checker.check_contents(block));
        self.program.functions[id].body = Some(body).filter(|_| !self.has_withheld_error());
        // A statement with an error is missing from the body, and it may have been a return.
        if !self.frame.has_failed {
            let closing_brace = Span { start: self.ast[block].span.end - 1, ..self.ast[block].span };
            self.check_flow(id, body, closing_brace);
            self.lint_unassigned(id, body, closing_brace);
            if self.diagnostics.wants_extra_warnings {
                self.lint_locals(body, first_expr);
            }
        }
    }

    /// False for a variable of the function around a local struct's method.
    pub fn owns_local(&self, local: LocalId) -> bool {
        let is_parameter_of = |function: FunctionId| {
            self.program.functions[function].parameters.iter().any(|parameter| parameter.local == local)
        };
        local.index() >= self.frame.first_local || self.frame.function.is_some_and(is_parameter_of)
    }

    pub fn emit(&mut self, kind: StmtKind, span: Span) {
        self.open_stmts.0.push(Stmt { kind, span });
    }

    /// Gathers the statements that `step` emits.
    pub fn in_list(&mut self, step: impl FnOnce(&mut Self)) -> List<Stmt> {
        let (start, labels) = (self.open_stmts.0.len(), self.frame.labels.take());
        step(self);
        self.frame.labels = labels;
        self.program.code.stmts.add(self.open_stmts.0.drain(start..))
    }

    /// Checks a statement, without the scope that it would open if it is a block.
    fn check_contents(&mut self, id: ast::StmtId) {
        match self.ast[id].kind {
            ast::StmtKind::Block(stmts) => self.ast[stmts].iter().for_each(|&stmt| self.check_stmt(stmt)),
            _ => self.check_stmt(id),
        }
    }

    /// Checks a branch or the body of a loop.
    fn check_nested(&mut self, id: ast::StmtId) -> List<Stmt> {
        self.in_list(|checker| match checker.ast[id].kind {
            // A long chain of `else if` must not make a long chain of scopes.
            ast::StmtKind::If { .. } => checker.check_stmt(id),
            _ => checker.in_block(|checker| checker.check_contents(id)),
        })
    }

    fn check_stmt(&mut self, id: ast::StmtId) {
        let stmt = &self.ast[id];
        let outcome = self.try_stmt(id, stmt);
        self.recover(outcome, stmt.span);
    }

    fn try_stmt(&mut self, id: ast::StmtId, stmt: &ast::Stmt) -> Checked<()> {
        use ast::StmtKind as Written;
        let span = stmt.span;
        let hints = self.check_hints(stmt);
        match stmt.kind {
            Written::Empty => {}
            Written::Expr(expr) => {
                self.mark_vulkan_statement(stmt.attributes);
                let expr = self.check_discarded(expr)?;
                self.emit(StmtKind::Expr(expr), span);
            }
            Written::Declarations(decls) => self.declare_all(decls),
            Written::Block(_) => self.in_block(|checker| checker.check_contents(id)),
            Written::If { condition, then_branch, else_branch } => self.in_condition_scope(condition, |checker| {
                if else_branch.is_none() {
                    checker.lint_branch(condition, then_branch);
                }
                let condition = checker.check_test(condition).map(|test| match condition {
                    ast::Condition::Expr(written) => checker.as_branch_test(written, test),
                    ast::Condition::Variable(_) => test,
                });
                let accept = checker.check_nested(then_branch);
                let reject = else_branch.map(|branch| checker.check_nested(branch)).unwrap_or_default();
                checker.emit(StmtKind::If { condition: condition?, accept, reject, hint: hints.branch }, span);
                Ok(())
            })?,
            Written::While { condition, body } => self.check_loop(Some(condition), None, body, hints.looping, span)?,
            Written::DoWhile { body, condition } => self.check_do_while(body, condition, hints.looping, span)?,
            Written::For { initializer, condition, step, body } => self.check_for_scope(initializer, |checker| {
                checker.check_loop(condition, step, body, hints.looping, span)
            })?,
            Written::Switch { selector, body } => {
                self.in_condition_scope(selector, |checker| checker.check_switch(selector, body, hints.branch, span))?;
            }
            Written::Case(value) => self.check_label(Some(value), span)?,
            Written::Default => self.check_label(None, span)?,
            Written::Break if self.frame.in_loop || self.frame.in_switch => self.emit(StmtKind::Break, span),
            Written::Break => return self.fail(Code::MisplacedJump, span, "'break' is not in a loop or switch"),
            Written::Continue if self.frame.in_loop => self.emit(StmtKind::Continue, span),
            Written::Continue => return self.fail(Code::MisplacedJump, span, "'continue' is not in a loop"),
            Written::Discard => self.emit(StmtKind::Discard, span),
            Written::Return(value) => self.check_return(value, span)?,
        }
        Ok(())
    }

    /// Checks an expression whose value is not used.
    fn check_discarded(&mut self, expr: ast::ExprId) -> Checked<ExprId> {
        let checked = self.check_expr(expr)?;
        self.lint_discarded(expr, checked);
        self.warn_of_unused_result(expr, checked);
        Ok(self.settle(checked))
    }

    /// A call of a `[[nodiscard]]` function, or of one that returns a `[[nodiscard]]` struct, unless it is cast to `void`.
    fn warn_of_unused_result(&mut self, written: ast::ExprId, value: ExprId) {
        match (self.without_parentheses(written).kind, self.kind(value)) {
            (ast::ExprKind::Comma { left, right }, ExprKind::Sequence(first, second)) => {
                self.warn_of_unused_result(left, first);
                self.warn_of_unused_result(right, second);
            }
            (ast::ExprKind::Call { .. }, ExprKind::Sequence(_, call)) => self.warn_of_unused_result(written, call),
            (_, ExprKind::Call { function, .. }) if self.must_be_used(function, self.ty(value)) => {
                let message = format!("the result of '{}' must not be discarded", self.function_name(function));
                self.warning(Code::UnusedResult, self.span(value), message);
            }
            _ => {}
        }
    }

    fn in_condition_scope<T>(&mut self, condition: ast::Condition, step: impl FnOnce(&mut Self) -> T) -> T {
        match condition {
            ast::Condition::Expr(_) => step(self),
            ast::Condition::Variable(_) => self.in_block(step),
        }
    }

    /// The value that a condition tests. If it declares a variable, the declaration is emitted.
    fn check_condition(&mut self, condition: ast::Condition) -> Checked<ExprId> {
        match condition {
            ast::Condition::Expr(expr) => self.check_expr(expr),
            ast::Condition::Variable(decl) => {
                self.check_decl(decl);
                let resolved = self.resolve_name(self.ast[decl].name)?;
                self.named_value(resolved)
            }
        }
    }

    fn check_test(&mut self, condition: ast::Condition) -> Checked<ExprId> {
        let value = self.check_condition(condition)?;
        let ty = self.ty(value);
        if self.numeric(ty).is_none_or(|numeric| numeric.shape.count() > 1) {
            let message = format!("a condition must be a scalar, not '{}'", self.type_name(ty));
            return self.fail(Code::ConditionType, self.span(value), message);
        }
        if let ast::Condition::Expr(written) = condition {
            self.lint_condition(written, value);
        }
        self.convert(value, TypeId::BOOL)
    }

    fn check_return(&mut self, value: Option<ast::ExprId>, span: Span) -> Checked<()> {
        let result = self.frame.function.map_or(TypeId::VOID, |function| self.program.functions[function].result.ty);
        let value = match value.map(|value| self.check_expr(value)).transpose()? {
            None if result == TypeId::VOID => None,
            None => {
                return self.fail(
                    Code::ReturnType,
                    span,
                    format!("this function must return '{}'", self.type_name(result)),
                );
            }
            Some(value) if result != TypeId::VOID => Some(self.convert(value, result)?),
            Some(value) if self.ty(value) == TypeId::VOID => {
                self.emit(StmtKind::Expr(value), span);
                None
            }
            Some(_) => return self.fail(Code::ReturnType, span, "a void function cannot return a value"),
        };
        self.emit(StmtKind::Return(value), span);
        Ok(())
    }
}
