//! Attributes on statements.

use hlslc_hl::{self as hl, BranchHint, ExprId, ExprKind, LoopHint};
use hlslc_source::{Code, Diagnostic, Span, Symbol};
use hlslc_syntax::ast::{self, StmtKind};

use crate::Checker;

#[derive(Clone, Copy, Default)]
pub(super) struct Hints {
    pub branch: Option<BranchHint>,
    pub looping: Option<LoopHint>,
    /// `[loop]` or `[fastopt]` was written.
    forbids_unrolling: bool,
}

impl Checker<'_> {
    pub(super) fn check_hints(&mut self, stmt: &ast::Stmt) -> Hints {
        let mut hints = Hints::default();
        for attribute in self.ast[stmt.attributes].iter().filter(|attribute| attribute.namespace == Symbol::EMPTY) {
            self.check_hint(attribute, stmt.kind, &mut hints);
        }
        hints
    }

    fn check_hint(&mut self, attribute: &ast::Attribute, stmt: StmtKind, hints: &mut Hints) {
        let is_loop = matches!(stmt, StmtKind::While { .. } | StmtKind::DoWhile { .. } | StmtKind::For { .. });
        let is_switch = matches!(stmt, StmtKind::Switch { .. });
        let is_choice = is_switch || matches!(stmt, StmtKind::If { .. });
        let (name, span) = (self.text(attribute.name.symbol).to_ascii_lowercase(), attribute.name.span);
        let mut added = Hints::default();
        match name.as_str() {
            "branch" if is_choice => added.branch = Some(BranchHint::Branch),
            "flatten" if is_choice => added.branch = Some(BranchHint::Flatten),
            "forcecase" if is_switch => added.branch = Some(BranchHint::ForceCase),
            "loop" if is_loop => (added.looping, added.forbids_unrolling) = (Some(LoopHint::Loop), true),
            "fastopt" if is_loop => added.forbids_unrolling = true,
            "unroll" if is_loop => added.looping = Some(LoopHint::Unroll(self.unroll_count(attribute, stmt))),
            "call" if is_switch => {}
            "allow_uav_condition" if is_loop => {}
            _ => self.misplaced_attribute(attribute, true),
        }
        let branches = [hints.branch, added.branch];
        let branches_conflict =
            branches.contains(&Some(BranchHint::Branch)) && branches.contains(&Some(BranchHint::Flatten));
        let forbids_unrolling = hints.forbids_unrolling || added.forbids_unrolling;
        let loops_conflict = forbids_unrolling
            && [hints.looping, added.looping].iter().any(|hint| matches!(hint, Some(LoopHint::Unroll(_))));
        if branches_conflict || loops_conflict {
            self.error(Code::ConflictingAttributes, span, format!("attribute '{name}' contradicts an earlier one"));
        }
        *hints = Hints {
            branch: hints.branch.or(added.branch),
            looping: hints.looping.or(added.looping),
            forbids_unrolling,
        };
    }

    fn unroll_count(&mut self, attribute: &ast::Attribute, stmt: StmtKind) -> Option<u32> {
        let span = attribute.name.span;
        let count = match self.ast[attribute.arguments] {
            [] => return None,
            [count] => {
                let value = self.check_expr(count).ok()?;
                let is_name = matches!(self.ast[count].kind, ast::ExprKind::Name(_));
                self.initializer_of(value).filter(|_| is_name).unwrap_or(value)
            }
            _ => {
                return self.fail(Code::AttributeArguments, span, "attribute 'unroll' takes at most one argument").ok();
            }
        };
        if self.numeric(self.ty(count)).is_none() {
            return self.fail(Code::AttributeArguments, span, "attribute 'unroll' needs an integer constant").ok();
        }
        let count = self.constant_number(count)?;
        if count.scalar.is_float() {
            self.warning(Code::AttributeType, span, "attribute 'unroll' must have a uint literal argument");
            return None;
        }
        if count.to_i64() < 0 {
            let message = "this cannot be unrolled a negative number of times";
            let error = Diagnostic::error(Code::CannotUnroll, self.body_start(stmt).unwrap_or(span), message);
            self.report_if_called(error.with_label(span, "the count is given here"));
        }
        u32::try_from(count.to_i64()).ok().filter(|&count| count > 0)
    }

    /// As in DXC, a variable stands for its initialiser in `[unroll(n)]`, whether or not it is constant.
    fn initializer_of(&self, variable: ExprId) -> Option<ExprId> {
        match self.kind(variable) {
            ExprKind::Global(id) => self.written_initializer(id),
            ExprKind::Local(id) => self.open_stmts.0.iter().rev().find_map(|stmt| match stmt.kind {
                hl::StmtKind::Declare { local, initializer } if local == id => initializer,
                _ => None,
            }),
            _ => None,
        }
    }

    /// The first statement that a loop repeats.
    fn body_start(&self, stmt: StmtKind) -> Option<Span> {
        let (StmtKind::While { body, .. } | StmtKind::DoWhile { body, .. } | StmtKind::For { body, .. }) = stmt else {
            return None;
        };
        let StmtKind::Block(stmts) = self.ast[body].kind else { return Some(self.ast[body].span) };
        Some(self.ast[*self.ast[stmts].first()?].span)
    }
}
