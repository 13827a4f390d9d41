//! The code that DXC translates before it optimises: all but the arms that a constant condition rules out.
//!
//! What that code mentions shapes the interface, whether or not it can run.

use hlslc_hl::{
    BinaryOp, ExprId, ExprKind, FunctionId, LocalId, Loop, Modifiers, Number, Program, Scalar, Stmt, StmtKind,
};
use hlslc_source::List;
use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Clone, Copy)]
pub enum Mention {
    /// An expression, before its operands.
    Expr(ExprId),
    /// The value of an initialiser or of a `return`.
    Copied(ExprId),
}

/// Visits the initialisers of statics, and then `roots` and what they call, each function after those that name it first.
pub fn visit(program: &Program, roots: impl IntoIterator<Item = FunctionId>, visitor: &mut dyn FnMut(Mention)) {
    let (queue, queued, constants) = Default::default();
    let mut scan = Scan { program, visitor, queue, queued, constants };
    program.globals.iter().filter_map(|(_, global)| global.initializer).for_each(|value| scan.copied(value));
    let called = std::mem::take(&mut scan.queue);
    scan.queued.clear();
    roots.into_iter().chain(called).for_each(|function| scan.enqueue(function));
    let mut next = 0;
    while let Some(&function) = scan.queue.get(next) {
        scan.body(program.functions[function].body.unwrap_or_default());
        next += 1;
    }
}

struct Scan<'a> {
    program: &'a Program,
    visitor: &'a mut dyn FnMut(Mention),
    queue: Vec<FunctionId>,
    queued: FxHashSet<FunctionId>,
    /// The `const` locals that have been met.
    constants: FxHashMap<LocalId, Number>,
}

impl Scan<'_> {
    fn enqueue(&mut self, function: FunctionId) {
        self.queue.extend(self.queued.insert(function).then_some(function));
    }

    fn body(&mut self, body: List<Stmt>) {
        let code = &self.program.code;
        for stmt in &code.stmts[body] {
            match stmt.kind {
                StmtKind::Declare { local, initializer: Some(value) } => {
                    let is_const = code.locals[local].modifiers.contains(Modifiers::CONST);
                    let number = if is_const { self.number(value) } else { None };
                    self.constants.extend(number.map(|number| (local, number)));
                    self.copied(value);
                }
                StmtKind::Return(Some(value)) => self.copied(value),
                StmtKind::If { condition, accept, reject, .. } if self.truth(condition).is_some() => {
                    self.body(if self.truth(condition) == Some(true) { accept } else { reject });
                }
                StmtKind::Loop(Loop { condition, body, step, tests_first, .. }) => {
                    let (before, after) = if tests_first { (condition, None) } else { (None, condition) };
                    before.into_iter().for_each(|test| self.expr(test));
                    self.body(body);
                    step.into_iter().chain(after).for_each(|expr| self.expr(expr));
                }
                _ => {
                    stmt.exprs().for_each(|expr| self.expr(expr));
                    code.for_each_body(stmt, |inner| self.body(inner));
                }
            }
        }
    }

    fn copied(&mut self, value: ExprId) {
        (self.visitor)(Mention::Copied(value));
        self.expr(value);
    }

    fn expr(&mut self, id: ExprId) {
        (self.visitor)(Mention::Expr(id));
        let code = &self.program.code;
        match code[id].kind {
            ExprKind::Conditional { condition, accept, reject } => {
                if let Some(holds) = self.truth(condition) {
                    return self.expr(if holds { accept } else { reject });
                }
            }
            ExprKind::Call { function, .. } => self.enqueue(function),
            _ => {}
        }
        code.for_each_operand(id, |operand| self.expr(operand));
    }

    fn truth(&self, condition: ExprId) -> Option<bool> {
        self.number(condition).map(Number::is_true)
    }

    /// The value of a scalar that operators make of constants. Such an expression calls nothing.
    fn number(&self, id: ExprId) -> Option<Number> {
        let (program, code) = (self.program, &self.program.code);
        let scalar = program.types.numeric(code[id].ty).filter(|numeric| numeric.shape.count() == 1)?.scalar;
        match code[id].kind {
            ExprKind::Constant(bits) => Some(Number { scalar, bits }),
            ExprKind::Local(local) => self.constants.get(&local).copied(),
            ExprKind::Global(global) => {
                let global = &program.globals[global];
                let is_folded = |&value: &ExprId| matches!(code[value].kind, ExprKind::Constant(_));
                let is_const = global.variable.modifiers.contains(Modifiers::CONST);
                self.number(global.initializer.filter(|value| is_const && is_folded(value))?)
            }
            ExprKind::Convert(operand) => Some(self.number(operand)?.convert(scalar)),
            ExprKind::Unary(op, operand) => Some(self.number(operand)?.unary(op)),
            ExprKind::Binary(op, left, right) => {
                let left = self.number(left)?;
                let decides = scalar == Scalar::Bool
                    && op == if left.is_true() { BinaryOp::Or } else { BinaryOp::And }
                    && !code.any_expr(right, &|id| is_call(code[id].kind));
                if decides { Some(left) } else { left.binary(op, self.number(right)?) }
            }
            ExprKind::Conditional { condition, accept, reject } => {
                self.number(if self.truth(condition)? { accept } else { reject })
            }
            _ => None,
        }
    }
}

fn is_call(kind: ExprKind) -> bool {
    matches!(kind, ExprKind::Call { .. } | ExprKind::Intrinsic { .. })
}
