//! Lists what a shader does with one payload variable, in the order of the source, following it into functions.

use hlslc_hl::{ExprId, ExprKind, FunctionId, LocalId, Program, Stmt, StmtKind, StructId};
use hlslc_source::{List, Span};
use hlslc_spec::intrinsic::Intrinsic;

/// A field of a `[raypayload]` struct.
pub(super) type FieldId = (StructId, u32);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Action {
    Read,
    Write,
    /// It is declared with an initialiser.
    Initialize,
    Trace,
    /// It goes to a function of another library.
    Leave,
}

#[derive(Clone, Copy)]
pub(super) struct Use {
    pub action: Action,
    /// `None` for the whole payload.
    pub field: Option<FieldId>,
    pub span: Span,
    /// The position of the first later use that can be reached without passing this one.
    pub reach: usize,
}

impl Use {
    /// Whether this may do `action`, a read or a write, to `field`.
    pub fn may(&self, action: Action, field: FieldId) -> bool {
        let own = if self.action == Action::Initialize { Action::Write } else { self.action };
        own == Action::Leave || (own == action && self.field.is_none_or(|own| own == field))
    }
}

pub(super) fn list(program: &Program, function: FunctionId, payload: LocalId) -> Vec<Use> {
    let mut lister = Lister { program, payload, uses: Vec::new(), entered: Vec::new() };
    lister.statements(program.functions[function].body.unwrap_or_default());
    lister.uses
}

/// The payload that `expr` gives to other shaders, if it is a call that traces or shades a ray.
pub(super) fn traced_payload(program: &Program, expr: ExprId) -> Option<ExprId> {
    let ExprKind::Intrinsic { intrinsic, arguments } = program.code[expr].kind else { return None };
    if !matches!(intrinsic, Intrinsic::TraceRay | Intrinsic::TraceHit | Intrinsic::InvokeHit) {
        return None;
    }
    match program.code[*program.code.operands[arguments].last()?].kind {
        ExprKind::Reference(place) | ExprKind::InOut(place) => Some(place),
        _ => None,
    }
}

struct Lister<'a> {
    program: &'a Program,
    /// What names the payload in the function being read.
    payload: LocalId,
    uses: Vec<Use>,
    /// Each function is read once, which bounds the work.
    entered: Vec<FunctionId>,
}

impl Lister<'_> {
    fn add(&mut self, action: Action, field: Option<FieldId>, span: Span) {
        self.uses.push(Use { action, field, span, reach: usize::MAX });
    }

    fn statements(&mut self, body: List<Stmt>) {
        let code = &self.program.code;
        for stmt in &code.stmts[body] {
            stmt.exprs().for_each(|expr| self.expression(expr));
            if matches!(stmt.kind, StmtKind::Declare { local, initializer: Some(_) } if local == self.payload) {
                self.add(Action::Initialize, None, stmt.span);
            }
            code.for_each_body(stmt, |inner| self.optional(inner));
        }
    }

    /// Statements that may not run.
    fn optional(&mut self, body: List<Stmt>) {
        let start = self.uses.len();
        self.statements(body);
        let end = self.uses.len();
        self.uses[start..].iter_mut().for_each(|inner| inner.reach = inner.reach.min(end));
    }

    fn is_payload(&self, expr: ExprId) -> bool {
        matches!(self.program.code[expr].kind, ExprKind::Local(local) if local == self.payload)
    }

    fn expression(&mut self, id: ExprId) {
        let code = &self.program.code;
        match code[id].kind {
            _ if self.is_payload(code.root(id)) => self.place(id, &[Action::Read]),
            ExprKind::Assign { target, value } => {
                self.expression(value);
                self.place(target, &[Action::Write]);
            }
            ExprKind::Update { target, value, .. } => {
                self.expression(value);
                self.place(target, &[Action::Read, Action::Write]);
            }
            ExprKind::Out(target) => self.place(target, &[Action::Write]),
            ExprKind::InOut(target) | ExprKind::Reference(target) => self.place(target, &[Action::Read, Action::Write]),
            ExprKind::Call { function, arguments } => self.call(function, &code.operands[arguments], code[id].span),
            ExprKind::Intrinsic { intrinsic: Intrinsic::TraceRay, arguments }
                if traced_payload(self.program, id).is_some_and(|traced| self.is_payload(traced)) =>
            {
                let (&payload, others) = code.operands[arguments].split_last().expect("it has a payload");
                others.iter().for_each(|&argument| self.expression(argument));
                self.add(Action::Trace, None, code[payload].span);
            }
            _ => code.for_each_operand(id, |operand| self.expression(operand)),
        }
    }

    /// Does `actions` to the innermost field of a payload struct that `place` is in.
    fn place(&mut self, place: ExprId, actions: &[Action]) {
        let Program { code, types, .. } = self.program;
        if !self.is_payload(code.root(place)) {
            return self.expression(place);
        }
        let mut found = None;
        for step in std::iter::successors(Some(place), |&inner| code.selection_base(inner)) {
            match code[step].kind {
                ExprKind::Index { index, .. } => self.expression(index),
                ExprKind::Member { base, field } if super::payload_struct(types, code[step].ty).is_none() => {
                    found = found.or(super::payload_struct(types, code[base].ty).map(|id| ((id, field), step)));
                }
                _ => {}
            }
        }
        let span = code[found.map_or(place, |(_, member)| member)].span;
        actions.iter().for_each(|&action| self.add(action, found.map(|(field, _)| field), span));
    }

    fn call(&mut self, id: FunctionId, arguments: &[ExprId], span: Span) {
        let callee = &self.program.functions[id];
        for (parameter, &argument) in callee.parameters.iter().zip(arguments) {
            let is_passed = match self.program.code[argument].kind {
                ExprKind::Out(place) | ExprKind::InOut(place) => self.is_payload(place),
                _ => false,
            };
            match callee.body {
                None if is_passed => self.add(Action::Leave, None, span),
                Some(body) if is_passed && !self.entered.contains(&id) => {
                    self.entered.push(id);
                    let outer = std::mem::replace(&mut self.payload, parameter.local);
                    self.statements(body);
                    self.payload = outer;
                }
                _ => self.expression(argument),
            }
        }
    }
}
