//! Following control flow: to the end of a function that must return a value, and to errors that count only if reached.

use std::ops::Range;

use hlslc_hl::{Case, ExprId, ExprKind, FunctionId, Loop, Stmt, StmtKind, Type, TypeId};
use hlslc_source::{Code, Diagnostic, List, Severity, Span};

use crate::Checker;
use crate::expr::Arguments;

bitflags::bitflags! {
    /// The ways in which control may leave a statement, other than by returning.
    #[derive(Clone, Copy)]
    struct Exits: u8 {
        const END = 1 << 0;
        const BREAK = 1 << 1;
        const CONTINUE = 1 << 2;
    }
}

impl Exits {
    fn end_if(may_end: bool) -> Exits {
        if may_end { Exits::END } else { Exits::empty() }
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
        if may_fall_off && exits.contains(Exits::END) {
            let closing_brace = Span { start: span.end - 1, ..span };
            let message =
                format!("control may reach the end of '{}' without returning a value", self.text(result.name));
            self.warning(Code::ReturnType, closing_brace, message);
        }
    }

    /// Reports `diagnostic` unless constant conditions keep control from reaching `expr`.
    pub fn report_if_reached(&mut self, expr: ExprId, diagnostic: Diagnostic) {
        self.frame.if_reached.push((expr, diagnostic));
    }

    /// DXC does not check the index of an element whose member is taken, so there it is only an extra warning.
    #[inline]
    pub fn excuse_bounds(&mut self, element: ExprId) {
        let mut selected = Some(element);
        for (expr, diagnostic) in self.frame.if_reached.iter_mut().rev() {
            while let Some(outer) = selected.filter(|outer| outer > expr) {
                selected = self.program.code.selection_base(outer);
            }
            if selected != Some(*expr) {
                return;
            }
            (diagnostic.severity, diagnostic.code) = (Severity::Warning, Code::ElementBounds);
        }
    }

    fn list_exits(&mut self, list: List<Stmt>) -> Exits {
        let mut exits = Exits::END;
        for index in 0..list.len() {
            if exits.contains(Exits::END) {
                let stmt = self.program.code.stmts[list][index];
                stmt.exprs().for_each(|expr| self.reach(expr));
                exits = (exits - Exits::END) | self.exits(stmt.kind);
            }
        }
        exits
    }

    fn exits(&mut self, stmt: StmtKind) -> Exits {
        match stmt {
            StmtKind::Expr(_) | StmtKind::Declare { .. } | StmtKind::Discard => Exits::END,
            StmtKind::Return(_) => Exits::empty(),
            StmtKind::Break => Exits::BREAK,
            StmtKind::Continue => Exits::CONTINUE,
            StmtKind::If { condition, accept, reject, .. } => match self.known_truth(condition) {
                Some(truth) => self.list_exits(if truth { accept } else { reject }),
                None => self.list_exits(accept) | self.list_exits(reject),
            },
            StmtKind::Loop(Loop { condition, body, tests_first, .. }) => {
                let may_fail = condition.is_some_and(|condition| self.known_truth(condition) != Some(true));
                let is_skipped =
                    tests_first && condition.is_some_and(|condition| self.known_truth(condition) == Some(false));
                let body = if is_skipped { Exits::empty() } else { self.list_exits(body) };
                let is_tested = tests_first || body.intersects(Exits::END | Exits::CONTINUE);
                Exits::end_if(body.contains(Exits::BREAK) || may_fail && is_tested)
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
        let mut exits = Exits::empty();
        for (index, case) in cases.iter().enumerate() {
            if exits.contains(Exits::END) || entries.contains(&index) {
                exits = (exits - Exits::END) | self.list_exits(case.body);
            }
        }
        Exits::end_if(may_skip || exits.intersects(Exits::END | Exits::BREAK)) | (exits & Exits::CONTINUE)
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
