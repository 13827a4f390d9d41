//! Following control flow: to the end of a function that must return a value, and to errors that count only if reached.

use std::ops::Range;

use hlslc_hl::{Case, ExprId, ExprKind, FunctionId, Stmt, StmtKind, Type, TypeId};
use hlslc_source::{Code, Diagnostic, List, Severity, Span};

use crate::Checker;
use crate::expr::Arguments;
use crate::lint::Surveyor;

impl Checker<'_> {
    pub(super) fn check_flow(&mut self, function: FunctionId, body: List<Stmt>, closing_brace: Span) {
        let result = self.program.functions[function].result;
        let ends_in_return =
            matches!(self.program.code.stmts[body].last(), Some(Stmt { kind: StmtKind::Return(_), .. }));
        let may_fall_off = result.ty != TypeId::VOID && !ends_in_return;
        if !may_fall_off && self.frame.if_reached.is_empty() {
            return;
        }
        if Surveyor::reaches_end(self, body) && may_fall_off {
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

    /// Reports what waits for `expr`, or for an operand of it that is evaluated.
    pub fn reach(&mut self, expr: ExprId) {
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

    pub fn covers_enum(&self, selector: ExprId, cases: &[Case]) -> bool {
        let ExprKind::Convert(value) = self.kind(selector) else { return false };
        let Type::Enum(id) = self.program.types.get(self.ty(value)) else { return false };
        self.program.types.enums[id]
            .enumerators
            .iter()
            .all(|&(_, value)| cases.iter().any(|case| case.value == Some(value)))
    }
}
