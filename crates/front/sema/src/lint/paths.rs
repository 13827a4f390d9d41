//! The paths through a function, with where on them some of its variables are read and assigned.

use hlslc_hl::{ExprId, ExprKind, LocalId, Loop, Stmt, StmtKind};
use hlslc_source::{List, Span};
use smallvec::SmallVec;

use crate::Checker;

/// A set of the followed variables, by their positions.
pub(super) type Variables = u64;

#[derive(Clone, Copy)]
pub(super) enum Event {
    Declare(Variables),
    Assign(Variables),
    Read(Variables, Span),
    /// The function ends, which reads its `out` parameters.
    Return(Span),
}

#[derive(Default)]
pub(super) struct Stretch {
    pub events: SmallVec<[Event; 2]>,
    /// Each with the condition or the label that leads there, if a warning may name it.
    pub next: SmallVec<[(usize, Option<Span>); 2]>,
    is_reached: bool,
}

pub(super) const ENTRY: usize = 0;
const EXIT: usize = 1;

pub(crate) struct Surveyor<'c, 'a> {
    checker: &'c mut Checker<'a>,
    /// Sorted.
    followed: &'c [LocalId],
    stretches: Vec<Stretch>,
    current: usize,
    on_break: usize,
    on_continue: usize,
}

impl<'c, 'a> Surveyor<'c, 'a> {
    fn through(checker: &'c mut Checker<'a>, followed: &'c [LocalId], body: List<Stmt>) -> Self {
        let stretches = vec![Stretch { is_reached: true, ..Stretch::default() }, Stretch::default()];
        let mut surveyor = Surveyor { checker, followed, stretches, current: ENTRY, on_break: EXIT, on_continue: EXIT };
        surveyor.enter_new();
        surveyor.stmts(body);
        surveyor
    }

    /// `end` is the closing brace.
    pub(super) fn survey(
        checker: &'c mut Checker<'a>,
        followed: &'c [LocalId],
        body: List<Stmt>,
        end: Span,
    ) -> Vec<Stretch> {
        let mut surveyor = Self::through(checker, followed, body);
        surveyor.enter(EXIT);
        surveyor.note(Event::Return(end));
        surveyor.stretches
    }

    /// Whether some path comes to the closing brace. The expressions on all paths are [reached](Checker::reach).
    pub fn reaches_end(checker: &'c mut Checker<'a>, body: List<Stmt>) -> bool {
        let surveyor = Self::through(checker, &[], body);
        surveyor.stretches[surveyor.current].is_reached
    }

    fn link(&mut self, from: usize, to: usize, cause: Option<Span>) {
        self.stretches[from].next.push((to, cause));
        self.stretches[to].is_reached |= self.stretches[from].is_reached;
    }

    fn create(&mut self) -> usize {
        self.stretches.push(Stretch::default());
        self.stretches.len() - 1
    }

    fn note(&mut self, event: Event) {
        self.stretches[self.current].events.push(event);
    }

    fn enter(&mut self, next: usize) {
        self.link(self.current, next, None);
        self.current = next;
    }

    fn enter_new(&mut self) -> usize {
        let next = self.create();
        self.enter(next);
        next
    }

    /// What follows is on no path.
    fn jump(&mut self, target: usize) {
        self.enter(target);
        self.current = self.create();
    }

    /// Ends the current stretch with a test of `condition`, which leads to `targets` if true and if false.
    fn fork(&mut self, condition: ExprId, targets: [usize; 2]) {
        self.expr(condition);
        let (known, span) = (self.checker.known_truth(condition), self.checker.span(condition));
        let possible = targets.into_iter().zip([true, false]).filter(|&(_, holds)| known != Some(!holds));
        possible.for_each(|(target, _)| self.link(self.current, target, Some(span)));
    }

    fn choice(&mut self, condition: ExprId, mut arm: impl FnMut(&mut Self, bool)) {
        let [accept, reject, end] = [(); 3].map(|()| self.create());
        self.fork(condition, [accept, reject]);
        for (start, holds) in [(accept, true), (reject, false)] {
            self.current = start;
            arm(self, holds);
            self.enter(end);
        }
    }

    fn stmts(&mut self, list: List<Stmt>) {
        (0..list.len()).for_each(|index| self.stmt(self.checker.program.code.stmts[list][index]));
    }

    fn stmt(&mut self, stmt: Stmt) {
        let targets = (self.on_break, self.on_continue);
        if self.stretches[self.current].is_reached {
            stmt.exprs().for_each(|expr| self.checker.reach(expr));
        }
        match stmt.kind {
            StmtKind::Expr(expr) => self.discarded(expr),
            StmtKind::Declare { initializer: Some(value), .. } => self.expr(value),
            StmtKind::Declare { local, .. } => self.note(Event::Declare(self.variable(local))),
            StmtKind::If { condition, accept, reject, .. } => {
                self.choice(condition, |surveyor, holds| surveyor.stmts(if holds { accept } else { reject }));
            }
            StmtKind::Loop(repetition) => self.repetition(repetition),
            StmtKind::Switch { selector, cases, .. } => self.switch(selector, cases),
            StmtKind::Break => self.jump(self.on_break),
            StmtKind::Continue => self.jump(self.on_continue),
            StmtKind::Return(value) => {
                value.into_iter().for_each(|value| self.expr(value));
                self.note(Event::Return(stmt.span));
                self.jump(EXIT);
            }
            StmtKind::Discard => {}
        }
        (self.on_break, self.on_continue) = targets;
    }

    fn repetition(&mut self, Loop { condition, body, step, tests_first, .. }: Loop) {
        let (header, [start, next, end]) = (self.enter_new(), [(); 3].map(|()| self.create()));
        (self.on_break, self.on_continue) = (end, next);
        match condition.filter(|_| tests_first) {
            Some(condition) => self.fork(condition, [start, end]),
            None => self.enter(start),
        }
        self.current = start;
        self.stmts(body);
        self.enter(next);
        step.into_iter().for_each(|step| self.discarded(step));
        match condition.filter(|_| !tests_first) {
            Some(condition) => self.fork(condition, [header, end]),
            None => self.enter(header),
        }
        self.current = end;
    }

    fn switch(&mut self, selector: ExprId, cases: List<hlslc_hl::Case>) {
        self.expr(selector);
        let cases = self.checker.program.code.cases[cases].to_vec();
        let (entries, may_skip) = self.checker.switch_entries(selector, &cases);
        let (dispatch, end, span) = (self.current, self.create(), self.checker.span(selector));
        (self.on_break, self.current) = (end, self.create());
        for (index, case) in cases.iter().enumerate() {
            let label = self.enter_new();
            if entries.contains(&index) {
                self.link(dispatch, label, Some(span));
            }
            self.stmts(case.body);
        }
        // That no label matches may be impossible.
        if may_skip {
            self.link(dispatch, end, None);
        }
        self.enter(end);
    }

    fn variable(&self, local: LocalId) -> Variables {
        self.followed.binary_search(&local).map_or(0, |position| 1 << position)
    }

    /// The variable that `expr` is, if it is followed.
    fn named(&self, expr: ExprId) -> Option<Variables> {
        let ExprKind::Local(local) = self.checker.kind(expr) else { return None };
        Some(self.variable(local)).filter(|&variable| variable != 0)
    }

    fn discarded(&mut self, expr: ExprId) {
        if self.named(expr).is_none() {
            self.expr(expr);
        }
    }

    /// As in DXC, a mention that is not plainly a read counts as an assignment.
    fn mention(&mut self, place: ExprId) {
        match self.named(place) {
            Some(variable) => self.note(Event::Assign(variable)),
            None => self.expr(place),
        }
    }

    fn expr(&mut self, id: ExprId) {
        match self.checker.kind(id) {
            _ if self.followed.is_empty() => {}
            ExprKind::Local(_) => {
                self.named(id).into_iter().for_each(|it| self.note(Event::Read(it, self.checker.span(id))))
            }
            ExprKind::Conditional { condition, accept, reject } => {
                self.choice(condition, |surveyor, holds| surveyor.expr(if holds { accept } else { reject }));
            }
            ExprKind::Assign { target, value } => {
                self.expr(value);
                self.mention(target);
            }
            ExprKind::Sequence(first, second) => {
                self.discarded(first);
                self.expr(second);
            }
            ExprKind::Index { base, index } => {
                self.expr(index);
                self.mention(base);
            }
            ExprKind::Out(place) | ExprKind::Reference(place) | ExprKind::Swizzle { base: place, .. } => {
                self.mention(place)
            }
            _ => {
                let mut operands = SmallVec::<[ExprId; 8]>::new();
                self.checker.program.code.for_each_operand(id, |operand| operands.push(operand));
                operands.into_iter().for_each(|operand| self.expr(operand));
            }
        }
    }
}
