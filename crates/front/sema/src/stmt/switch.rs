//! `switch` and its labels.

use hlslc_hl::{BranchHint, Case, ExprId, Number, Scalar, Stmt, StmtKind, TypeId, Variable};
use hlslc_source::{Code, Diagnostic, List, Span};
use hlslc_syntax::ast;
use rustc_hash::FxHashMap;

use crate::convert::promoted;
use crate::names::{Entity, Wanted};
use crate::{Checked, Checker};

pub(super) struct Label {
    /// `None` for `default`.
    pub value: Option<Number>,
    /// Where its statements start on the stack of open ones.
    pub start: usize,
    pub span: Span,
}

impl Checker<'_> {
    pub(super) fn check_switch(
        &mut self,
        selector: ast::Condition,
        body: ast::StmtId,
        hint: Option<BranchHint>,
        span: Span,
    ) -> Checked<()> {
        let mut selector = self.check_condition(selector).and_then(|selector| self.as_selector(selector));
        let (start, outer_nested) = (self.open_stmts.0.len(), self.frame.nested_labels.len());
        let outer = (self.frame.labels.replace(Vec::new()), std::mem::replace(&mut self.frame.in_switch, true));
        let mut shared = self.in_block(|checker| {
            checker.check_contents(body);
            checker.lift_declarations(start)
        });
        let mut labels = std::mem::replace(&mut self.frame.labels, outer.0).unwrap_or_default();
        self.frame.in_switch = outer.1;
        let nested = self.frame.nested_labels.split_off(outer_nested);
        if let (Ok(selector), false) = (&mut selector, nested.is_empty()) {
            selector.0 = self.open_nested_labels(start, *selector, (&mut labels, &nested), &mut shared);
        }
        // What comes before the first label never runs, but its variables live on.
        let skipped = &self.open_stmts.0[start..labels.first().map_or(start, |first| first.start)];
        shared.extend(skipped.iter().filter_map(|stmt| match stmt.kind {
            StmtKind::Declare { local, .. } => {
                Some(Stmt { kind: StmtKind::Declare { local, initializer: None }, ..*stmt })
            }
            _ => None,
        }));

        let cases = selector.and_then(|(_, scalar)| self.gather_cases(&labels, scalar));
        self.open_stmts.0.truncate(start);
        self.open_stmts.0.extend(shared);
        let (selector, cases) = (selector?.0, cases?);
        self.lint_switch(selector, cases);
        self.emit(StmtKind::Switch { selector, cases, hint }, span);
        Ok(())
    }

    fn as_selector(&mut self, value: ExprId) -> Checked<(ExprId, Scalar)> {
        let value = self.short_circuited(value);
        let value = self.settle_exactly(value, TypeId::INT);
        let scalar = match self.numeric(self.ty(value)) {
            Some(numeric) if numeric.shape.count() == 1 && numeric.scalar.is_float() => Scalar::Int32,
            Some(numeric) if numeric.shape.count() == 1 => self.widened_scalar(promoted(numeric.scalar)),
            _ => {
                let message = format!("a switch needs a scalar, not '{}'", self.type_name(self.ty(value)));
                return self.fail(Code::ConditionType, self.span(value), message);
            }
        };
        Ok((self.cast(value, TypeId::scalar(scalar)), scalar))
    }

    pub(super) fn check_label(&mut self, value: Option<ast::ExprId>, span: Span) -> Checked<()> {
        let value = value.map(|value| self.integer_value(value, "a case label")).transpose()?.map(Number::literal);
        match &mut self.frame.labels {
            Some(labels) => labels.push(Label { value, start: self.open_stmts.0.len(), span }),
            None if self.frame.in_switch => self.note_nested_label(value, span),
            None => return self.fail(Code::MisplacedJump, span, "this label is not in a switch"),
        }
        Ok(())
    }

    /// Turns the declarations of the current scope, from the open statement `start` on, into assignments, and gives
    /// them without initialisers. They are for variables that are still used after a jump, as by a later case.
    pub(super) fn lift_declarations(&mut self, start: usize) -> Vec<Stmt> {
        let mut lifted = Vec::new();
        for index in start..self.open_stmts.0.len() {
            let Stmt { kind: StmtKind::Declare { local, initializer }, span } = self.open_stmts.0[index] else {
                continue;
            };
            let Variable { name, ty, .. } = self.program.code.locals[local];
            let is_own =
                self.declared.scopes.declared(self.scope(), name, Wanted::Anything) == Some(Entity::Local(local));
            if !is_own || self.program.types.is_open_array(ty) {
                continue;
            }
            lifted.push(Stmt { kind: StmtKind::Declare { local, initializer: None }, span });
            if let Some(value) = initializer {
                let target = self.local(local, span);
                self.open_stmts.0[index].kind = StmtKind::Expr(self.assignment(target, value, span));
            }
        }
        lifted
    }

    fn gather_cases(&mut self, labels: &[Label], selector: Scalar) -> Checked<List<Case>> {
        let ends = labels.iter().skip(1).map(|label| label.start).chain([self.open_stmts.0.len()]);
        let mut seen = FxHashMap::default();
        let mut cases = Vec::with_capacity(labels.len());
        for (label, end) in labels.iter().zip(ends) {
            let value = label.value.map(|value| value.convert(selector).bits);
            if let Some(earlier) = seen.insert(value, label.span) {
                let error =
                    Diagnostic::error(Code::DuplicateCase, label.span, "this switch already has the same label");
                return self.fail_with(error.with_label(earlier, "the earlier label is here"));
            }
            let body = self.program.code.stmts.add(self.open_stmts.0[label.start..end].iter().copied());
            cases.push(Case { value, body });
        }
        Ok(self.program.code.cases.add(cases))
    }
}
