//! Labels that lie inside an `if` or a loop of their `switch`, rewritten as structured code.
//!
//! They are numbered from 1 in the order of the source. A variable, the *goal*, holds the number of the one that the
//! selector chose until control reaches it, and is otherwise 0. The switch jumps to the outermost statement around
//! that label. From there conditions steer towards the goal unevaluated, and the statements on the way are skipped.

use hlslc_hl::{BinaryOp, ExprId, ExprKind, LocalId, Number, Scalar, Stmt, StmtKind, TypeId, Variable};
use hlslc_source::{List, Span, Symbol};

use super::switch::Label;
use crate::Checker;

/// A label, and the expression of the statement that stands in its place.
pub(super) struct NestedLabel {
    marker: ExprId,
    value: Option<Number>,
    span: Span,
}

struct Rewriter<'c, 'a> {
    checker: &'c mut Checker<'a>,
    labels: &'c [NestedLabel],
    /// How many of the labels have been met.
    met: usize,
    goal: LocalId,
    /// What must be declared before the switch, because a jump can pass its declaration.
    declarations: Vec<Stmt>,
    span: Span,
}

impl Checker<'_> {
    pub(super) fn note_nested_label(&mut self, value: Option<Number>, span: Span) {
        let marker = self.add(ExprKind::Constant(0), TypeId::UINT, span);
        self.frame.nested_labels.push(NestedLabel { marker, value, span });
        self.emit(StmtKind::Expr(marker), span);
    }

    /// Rewrites the open statements from `start` on, and adds a label to `labels` for each of `nested`. Gives the
    /// selector to use, and adds to `prelude` what must come before the switch.
    pub(super) fn open_nested_labels(
        &mut self,
        start: usize,
        (selector, scalar): (ExprId, Scalar),
        (labels, nested): (&mut Vec<Label>, &[NestedLabel]),
        prelude: &mut Vec<Stmt>,
    ) -> ExprId {
        let span = self.span(selector);
        let [chosen, goal] = [self.ty(selector), TypeId::UINT]
            .map(|ty| self.program.code.locals.push(Variable::new(Symbol::EMPTY, ty, span)));
        let declare = |local, value| Stmt { kind: StmtKind::Declare { local, initializer: Some(value) }, span };
        let mut rewriter = Rewriter { checker: self, labels: nested, met: 0, goal, declarations: Vec::new(), span };
        let first_goal = rewriter.first_goal(chosen, scalar, labels);
        for position in start..rewriter.checker.open_stmts.0.len() {
            let earlier = rewriter.met;
            let rewritten = rewriter.statement(rewriter.checker.open_stmts.0[position]);
            rewriter.checker.open_stmts.0[position] = rewriter.without_declaration(rewritten).unwrap_or(rewritten);
            let inside = &nested[earlier..rewriter.met];
            labels.extend(inside.iter().map(|label| Label { value: label.value, start: position, span: label.span }));
        }
        labels.sort_by_key(|label| label.start);
        prelude.extend([declare(chosen, selector), declare(goal, first_goal)].into_iter().chain(rewriter.declarations));
        self.local(chosen, span)
    }
}

impl Rewriter<'_, '_> {
    fn number(&mut self, value: usize) -> ExprId {
        self.checker.add(ExprKind::Constant(value as u64), TypeId::UINT, self.span)
    }

    fn compare(&mut self, op: BinaryOp, local: LocalId, constant: ExprId) -> ExprId {
        let left = self.checker.local(local, self.span);
        self.checker.add(ExprKind::Binary(op, left, constant), TypeId::BOOL, self.span)
    }

    fn goal_is_at_most(&mut self, last: usize) -> ExprId {
        let last = self.number(last);
        self.compare(BinaryOp::LessEqual, self.goal, last)
    }

    /// The goal for the selector in `chosen`, when the switch also has the labels `own`.
    fn first_goal(&mut self, chosen: LocalId, scalar: Scalar, own: &[Label]) -> ExprId {
        let default = self.labels.iter().position(|label| label.value.is_none()).map(|position| position + 1);
        let nested = (1..).zip(self.labels).map(|(number, label)| (label.value, number));
        let own = own.iter().filter(|_| default.is_some()).map(|label| (label.value, 0));
        let mut goals = Vec::new();
        for (value, number) in nested.chain(own).filter_map(|(value, number)| Some((value?, number))) {
            let value = self.checker.constant(value.convert(scalar), self.span);
            goals.push((self.compare(BinaryOp::Equal, chosen, value), self.number(number)));
        }
        // Statements rather than one deep expression, however many labels there are.
        for (condition, number) in goals {
            let assignment = self.assign(self.goal, number);
            let guarded = self.guard(condition, &[assignment]);
            self.declarations.push(guarded);
        }
        self.number(default.unwrap_or(0))
    }

    fn assign(&mut self, local: LocalId, value: ExprId) -> Stmt {
        let target = self.checker.local(local, self.span);
        Stmt { kind: StmtKind::Expr(self.checker.assignment(target, value, self.span)), span: self.span }
    }

    fn guard(&mut self, condition: ExprId, stmts: &[Stmt]) -> Stmt {
        let accept = self.checker.program.code.stmts.add(stmts.iter().copied());
        Stmt { kind: StmtKind::If { condition, accept, reject: List::default(), hint: None }, span: self.span }
    }

    fn statement(&mut self, stmt: Stmt) -> Stmt {
        let earlier = self.met;
        let kind = match stmt.kind {
            StmtKind::Expr(expr) if self.labels.get(earlier).is_some_and(|next| next.marker == expr) => {
                self.met += 1;
                let reached = self.number(0);
                return self.assign(self.goal, reached);
            }
            StmtKind::If { condition, accept, reject, hint } => {
                let (accept, last_accepted, reject) = (self.list(accept), self.met, self.list(reject));
                let towards_goal = self.goal_is_at_most(last_accepted);
                let condition = self.unless_jumping(condition, towards_goal, earlier);
                StmtKind::If { condition, accept, reject, hint }
            }
            StmtKind::Loop(mut repetition) => {
                repetition.body = self.list(repetition.body);
                let enters = self.checker.add(ExprKind::Constant(1), TypeId::BOOL, self.span);
                repetition.condition = repetition.condition.map(|test| self.unless_jumping(test, enters, earlier));
                StmtKind::Loop(repetition)
            }
            kind => kind,
        };
        Stmt { kind, ..stmt }
    }

    /// `condition`, or `jumping` on the way to a label, if any has been met beyond the `earlier` ones.
    fn unless_jumping(&mut self, condition: ExprId, jumping: ExprId, earlier: usize) -> ExprId {
        if self.met == earlier {
            return condition;
        }
        let is_running = self.goal_is_at_most(0);
        let choice = ExprKind::Conditional { condition: is_running, accept: condition, reject: jumping };
        self.checker.add(choice, self.checker.ty(condition), self.span)
    }

    fn list(&mut self, list: List<Stmt>) -> List<Stmt> {
        let earlier = self.met;
        let stmts = self.checker.program.code.stmts[list].to_vec();
        let rewritten: Vec<_> = stmts.into_iter().map(|stmt| (self.statement(stmt), self.met)).collect();
        if self.met == earlier {
            return list;
        }
        let mut guarded = Vec::new();
        for (stmt, met) in rewritten {
            let Some(stmt) = self.without_declaration(stmt) else { continue };
            let is_not_passed = self.goal_is_at_most(met);
            guarded.push(if met == self.met { stmt } else { self.guard(is_not_passed, &[stmt]) });
        }
        self.checker.program.code.stmts.add(guarded)
    }

    /// What is left of `stmt` when any variable that it declares begins its life before the switch.
    fn without_declaration(&mut self, stmt: Stmt) -> Option<Stmt> {
        let StmtKind::Declare { local, initializer } = stmt.kind else { return Some(stmt) };
        self.declarations.push(Stmt { kind: StmtKind::Declare { local, initializer: None }, ..stmt });
        initializer.map(|value| self.assign(local, value))
    }
}
