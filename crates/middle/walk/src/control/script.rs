//! The part of a loop that decides when it ends.

use hlslc_hl::effects::{Access, Effects, Owner};
use hlslc_hl::{ExprId, ExprKind, Loop, Stmt, StmtKind};
use hlslc_source::List;

use crate::{Target, Walk};

/// Each reading may find that earlier statements matter. One that is missed only spoils the forecast.
const MOST_READINGS: usize = 8;

/// How many variables, or parts of them, are followed.
const MOST_NEEDED: usize = 64;

/// Code that matters.
pub(super) enum Part<T> {
    Run(T),
    /// It is too dear to run, so what it writes becomes unknown.
    Skip(T, Effects),
}

pub(super) enum Cue<'a> {
    Statement(Part<&'a Stmt>),
    /// With the arms for false and for true.
    Choice(Part<ExprId>, [Vec<Cue<'a>>; 2]),
    /// A switch that may `continue`, with what it writes.
    Switch(Effects),
    Leave,
    Continue,
}

pub(super) struct Script<'a> {
    pub condition: Option<Part<ExprId>>,
    pub body: Vec<Cue<'a>>,
    pub step: Option<Part<ExprId>>,
    /// Whether the last cue is the last of several statements, so that an iteration which it ends has done its work.
    pub ends_with_cue: bool,
}

/// Picks the statements, from the last to the first.
pub(super) struct Editor<'l, 'a, T> {
    walk: &'l mut Walk<'a, T>,
    /// Whether `break` and `return` matter, or only the loop's own condition.
    follows_exits: bool,
    /// The most that the functions which one part calls may [cost](crate::cost).
    dearest_calls: u32,
    /// What the chosen parts read.
    needed: Vec<Access>,
    /// Whether anything after the current statement was chosen, which a `continue` would skip.
    has_later_cue: bool,
}

impl<'l, 'a, T: Target<'a>> Editor<'l, 'a, T> {
    pub fn new(walk: &'l mut Walk<'a, T>, follows_exits: bool, dearest_calls: u32) -> Self {
        Editor { walk, follows_exits, dearest_calls, needed: Vec::new(), has_later_cue: false }
    }

    pub fn script(mut self, repetition: &Loop) -> Script<'a> {
        let code = self.walk.code;
        let condition = repetition.condition.filter(|_| !repetition.is_endless(code)).map(|test| self.expression(test));
        let mut script = Script { condition, body: Vec::new(), step: None, ends_with_cue: false };
        script.step = repetition.step.map(|step| self.expression(step));
        let body = self.walk.summaries.of_loop_body(repetition);
        if !self.follows_exits && !self.is_needed(&body.effects) {
            return script;
        }
        for _ in 0..MOST_READINGS {
            let known = self.needed.len();
            self.has_later_cue = false;
            let stmts = &code.stmts[repetition.body];
            let mut cues = stmts.iter().rev().map(|stmt| self.cue(stmt)).peekable();
            script.ends_with_cue = stmts.len() > 1 && cues.peek().is_some_and(Option::is_some);
            script.body = cues.flatten().collect();
            script.body.reverse();
            if self.needed.len() == known {
                break;
            }
        }
        script
    }

    fn cues(&mut self, list: List<Stmt>) -> Vec<Cue<'a>> {
        let code = self.walk.code;
        let mut cues: Vec<_> = code.stmts[list].iter().rev().filter_map(|stmt| self.cue(stmt)).collect();
        cues.reverse();
        cues
    }

    fn cue(&mut self, stmt: &'a Stmt) -> Option<Cue<'a>> {
        let code = self.walk.code;
        let cue = match stmt.kind {
            StmtKind::Break | StmtKind::Return(_) => self.follows_exits.then_some(Cue::Leave),
            StmtKind::Continue => self.has_later_cue.then_some(Cue::Continue),
            StmtKind::Discard => None,
            StmtKind::If { condition, accept, reject, .. } => {
                let arms = [self.cues(reject), self.cues(accept)];
                let matters =
                    arms.iter().any(|arm| !arm.is_empty()) || self.is_needed(&self.walk.effects.of_exprs([condition]));
                matters.then(|| Cue::Choice(self.expression(condition), arms))
            }
            StmtKind::Switch { cases, .. }
                if self.has_later_cue && code.cases[cases].iter().any(|case| code.has_continue(case.body)) =>
            {
                Some(Cue::Switch(self.walk.effects.of_stmts(std::slice::from_ref(stmt))))
            }
            StmtKind::Expr(_) | StmtKind::Declare { .. } | StmtKind::Loop(_) | StmtKind::Switch { .. } => {
                self.statement(stmt).map(Cue::Statement)
            }
        };
        self.has_later_cue |= cue.is_some();
        cue
    }

    fn statement(&mut self, stmt: &'a Stmt) -> Option<Part<&'a Stmt>> {
        if self.needed.is_empty() {
            return None;
        }
        let mut effects = self.walk.effects.of_stmts(std::slice::from_ref(stmt));
        if let StmtKind::Declare { local, .. } = stmt.kind {
            effects.writes.push(Access::whole(Owner::Local(local)));
        }
        if !self.is_needed(&effects) {
            return None;
        }
        let is_simple = matches!(stmt.kind, StmtKind::Expr(_) | StmtKind::Declare { .. });
        if !is_simple || !stmt.exprs().all(|expr| self.is_affordable(expr)) {
            return Some(Part::Skip(stmt, effects));
        }
        stmt.exprs().for_each(|expr| self.need(expr, false));
        Some(Part::Run(stmt))
    }

    fn expression(&mut self, expr: ExprId) -> Part<ExprId> {
        if !self.is_affordable(expr) {
            return Part::Skip(expr, self.walk.effects.of_exprs([expr]));
        }
        self.need(expr, false);
        Part::Run(expr)
    }

    fn is_needed(&self, effects: &Effects) -> bool {
        effects.writes.iter().any(|write| self.needed.iter().any(|read| read.overlaps(write)))
    }

    fn is_affordable(&mut self, expr: ExprId) -> bool {
        let (code, mut cost) = (self.walk.code, 0u32);
        code.walk_expr(expr, &mut |id| {
            if let ExprKind::Call { function, .. } = code[id].kind {
                cost = cost.saturating_add(self.walk.summaries.of(function).cost);
            }
        });
        cost <= self.dearest_calls && self.needed.len() < MOST_NEEDED
    }

    /// Notes what `expr` reads. If it `is_narrowed`, only a part of it is read, which has been noted.
    fn need(&mut self, expr: ExprId, is_narrowed: bool) {
        let code = self.walk.code;
        if let ExprKind::Call { function, .. } = code[expr].kind {
            for &global in &self.walk.effects.of_function(function).statics {
                self.need_access(Access::whole(Owner::Global(global)));
            }
        } else if !is_narrowed && let Some(access) = Access::of(code, expr) {
            self.need_access(access);
        }
        code.for_each_operand(expr, |operand| self.need(operand, code.selection_base(expr) == Some(operand)));
    }

    fn need_access(&mut self, access: Access) {
        if !self.needed.contains(&access) {
            self.needed.push(access);
        }
    }
}

impl Cue<'_> {
    pub fn has_exit(&self) -> bool {
        match self {
            Cue::Leave => true,
            Cue::Choice(_, arms) => arms.iter().flatten().any(Cue::has_exit),
            Cue::Statement(_) | Cue::Switch(_) | Cue::Continue => false,
        }
    }
}
