//! Following control flow: to the end of a function that must return a value, and to errors that count only if reached.

use std::ops::Range;

use hlslc_hl::{Case, ExprId, ExprKind, FunctionId, Loop, Stmt, StmtKind, Type, TypeId};
use hlslc_source::{Code, List, Span};

use crate::Checker;
use crate::expr::Arguments;

/// The ways in which control may leave a statement, other than by returning.
#[derive(Clone, Copy, Default)]
struct Exits {
    end: bool,
    breaks: bool,
    continues: bool,
}

impl Exits {
    const END: Exits = Exits { end: true, breaks: false, continues: false };

    fn or(self, other: Exits) -> Exits {
        Exits {
            end: self.end | other.end,
            breaks: self.breaks | other.breaks,
            continues: self.continues | other.continues,
        }
    }
}

impl Checker<'_> {
    pub(super) fn check_flow(&mut self, function: FunctionId, body: List<Stmt>, span: Span) {
        let result = self.program.functions[function].result;
        let ends_in_return =
            matches!(self.program.code.stmts[body].last(), Some(Stmt { kind: StmtKind::Return(_), .. }));
        let may_fall_off = result.ty != TypeId::VOID && !ends_in_return;
        if !may_fall_off && self.frame.if_reached.is_empty() {
            return;
        }
        let exits = self.list_exits(body);
        if may_fall_off && exits.end {
            let closing_brace = Span { start: span.end - 1, ..span };
            let message =
                format!("control may reach the end of '{}' without returning a value", self.text(result.name));
            self.warning(Code::ReturnType, closing_brace, message);
        }
    }

    fn list_exits(&mut self, list: List<Stmt>) -> Exits {
        let mut exits = Exits::END;
        for index in 0..list.len() {
            if exits.end {
                let stmt = self.program.code.stmts[list][index];
                stmt.exprs().for_each(|expr| self.reach(expr));
                exits = Exits { end: false, ..exits }.or(self.exits(stmt.kind));
            }
        }
        exits
    }

    fn exits(&mut self, stmt: StmtKind) -> Exits {
        match stmt {
            StmtKind::Expr(_) | StmtKind::Declare { .. } | StmtKind::Discard => Exits::END,
            StmtKind::Return(_) => Exits::default(),
            StmtKind::Break => Exits { breaks: true, ..Exits::default() },
            StmtKind::Continue => Exits { continues: true, ..Exits::default() },
            StmtKind::If { condition, accept, reject, .. } => match self.known_truth(condition) {
                Some(truth) => self.list_exits(if truth { accept } else { reject }),
                None => self.list_exits(accept).or(self.list_exits(reject)),
            },
            StmtKind::Loop(Loop { condition, body, tests_first, .. }) => {
                let may_fail = condition.is_some_and(|condition| self.known_truth(condition) != Some(true));
                let is_skipped =
                    tests_first && condition.is_some_and(|condition| self.known_truth(condition) == Some(false));
                let body = if is_skipped { Exits::default() } else { self.list_exits(body) };
                Exits {
                    end: body.breaks || may_fail && (tests_first || body.end || body.continues),
                    ..Exits::default()
                }
            }
            StmtKind::Switch { selector, cases, .. } => self.switch_exits(selector, cases),
        }
    }

    fn reach(&mut self, expr: ExprId) {
        let waiting = &mut self.frame.if_reached;
        if waiting.is_empty() {
            return;
        }
        if let Ok(index) = waiting.binary_search_by_key(&expr, |&(expr, _)| expr) {
            self.diagnostics.report(waiting.remove(index).1);
        }
        let mut operands = Arguments::new();
        match self.kind(expr) {
            ExprKind::Conditional { condition, accept, reject } | ExprKind::Select { condition, accept, reject } => {
                match self.known_truth(condition) {
                    Some(truth) => operands.push(if truth { accept } else { reject }),
                    None => operands.extend([condition, accept, reject]),
                }
            }
            _ => self.program.code.for_each_operand(expr, |operand| operands.push(operand)),
        }
        operands.into_iter().for_each(|operand| self.reach(operand));
    }

    pub fn known_truth(&mut self, condition: ExprId) -> Option<bool> {
        self.constant_number(condition).map(|number| number.is_true())
    }

    /// The positions of the cases that a switch may jump to, and whether it may match none.
    pub fn switch_entries(&mut self, selector: ExprId, cases: &[Case]) -> (Range<usize>, bool) {
        let position = |value| cases.iter().position(|case| case.value == value);
        match self.constant_number(selector).map(|number| position(Some(number.bits)).or(position(None))) {
            Some(Some(entry)) => (entry..entry + 1, false),
            Some(None) => (0..0, true),
            None => (0..cases.len(), position(None).is_none() && !self.covers_enum(selector, cases)),
        }
    }

    fn switch_exits(&mut self, selector: ExprId, cases: List<Case>) -> Exits {
        let cases = self.program.code.cases[cases].to_vec();
        let (entries, may_skip) = self.switch_entries(selector, &cases);
        let mut exits = Exits::default();
        for (index, case) in cases.iter().enumerate() {
            if exits.end || entries.contains(&index) {
                exits = Exits { end: false, ..exits }.or(self.list_exits(case.body));
            }
        }
        Exits { end: may_skip || exits.end || exits.breaks, breaks: false, continues: exits.continues }
    }

    pub fn covers_enum(&self, selector: ExprId, cases: &[Case]) -> bool {
        let ExprKind::Convert(value) = self.kind(selector) else { return false };
        let Type::Enum(id) = self.program.types.get(self.ty(value)) else { return false };
        self.program.types.enums[id]
            .enumerators
            .iter()
            .all(|&(_, value)| cases.iter().any(|case| case.value == Some(value)))
    }
}
