//! Statements and structured control flow. Code that a constant condition skips is never walked.

mod advice;
mod branch;
mod exits;
mod join;
mod loops;
mod rehearsal;
mod script;
mod stepping;
mod switch;
mod unroll;

use std::collections::BTreeMap;

use hlslc_hl::{ExprId, ExprKind, LocalId, Stmt, StmtKind, TypeId};
use hlslc_llvm::{self as llvm, Value};

use crate::variables::{Binding, VariableId};
use crate::{Leaves, Target, Walk};
pub use advice::Lessons;
use advice::LoopLog;
use exits::RealLoop;
use join::{Join, JoinId};
use stepping::Stop;

/// Where the statements that jump go.
#[derive(Clone, Copy, Default)]
pub struct Targets {
    /// With the variable for the result.
    on_return: Option<(JoinId, Option<VariableId>)>,
    on_break: Option<JoinId>,
    on_continue: Option<JoinId>,
}

#[derive(Default)]
pub struct Flow {
    pub targets: Targets,
    /// The open joins, innermost last.
    joins: Vec<Join>,
    /// Whether the last thing walked was a jump.
    is_unreachable: bool,
    /// Outermost first, through all the calls being walked.
    real_loops: Vec<RealLoop>,
    /// Whether the code being walked will be thrown away.
    pub is_rehearsing: bool,
    pub log: LoopLog,
    pub lessons: Lessons,
    /// The locals whose lives the enclosing switches have begun.
    hoisted: Vec<LocalId>,
    /// The variables that the enclosing loops have made for their [unset locals](crate::summary::Summary::unset_locals).
    pub outliving: BTreeMap<LocalId, VariableId>,
    /// Those of the function being built, in order.
    stops: Vec<Stop>,
}

impl Flow {
    pub fn is_in_real_loop(&self) -> bool {
        !self.real_loops.is_empty()
    }
}

impl<'a, T: Target<'a>> Walk<'a, T> {
    pub fn statements(&mut self, stmts: &[Stmt]) {
        for stmt in stmts {
            self.set_span(stmt.span);
            if self.flow.is_unreachable || !self.spend(1) {
                return;
            }
            if self.is_stepping() {
                self.add_stop(stmt);
                self.statement(stmt);
                self.widen_assigned_bools(stmt);
            } else {
                self.statement(stmt);
            }
        }
    }

    fn statement(&mut self, stmt: &Stmt) {
        let targets = self.flow.targets;
        match &stmt.kind {
            &StmtKind::Expr(expr) => self.evaluate(expr),
            &StmtKind::Declare { local, initializer } => self.declaration(local, initializer),
            &StmtKind::If { condition, accept, reject, hint } => {
                let is_literal = matches!(self.code[condition].kind, ExprKind::Constant(_));
                let (condition, stmts) = (self.scalar(condition), &self.code.stmts);
                if condition.is_constant() && !is_literal {
                    self.hazards.skipped_arms.push(if condition == Value::TRUE { reject } else { accept });
                }
                self.set_span(stmt.span);
                self.branch(condition, hint, |walk, holds| {
                    walk.statements(&stmts[if holds { accept } else { reject }])
                });
            }
            StmtKind::Loop(repetition) => self.repeat(repetition),
            &StmtKind::Switch { selector, cases, hint } => self.switch(selector, &self.code.cases[cases], hint),
            StmtKind::Break => self.leave(targets.on_break.expect("a break is inside a loop or switch")),
            StmtKind::Continue => self.jump(targets.on_continue.expect("a continue is inside a loop")),
            &StmtKind::Return(value) => {
                let (join, result) = targets.on_return.expect("a function that returns early has a join");
                let leaves = value.map(|value| self.value(value));
                if let Some((result, leaves)) = result.zip(leaves) {
                    self.store(&self.bound_place(Binding::Variable(result)), &leaves);
                }
                self.leave(join);
            }
            StmtKind::Discard => T::discard(self, Value::TRUE),
        }
    }

    fn declaration(&mut self, local: LocalId, initializer: Option<ExprId>) {
        if self.initialize_hoisted(local, initializer) {
            return;
        }
        self.forget(local);
        if initializer.is_none() {
            self.hazards.unset_locals.push(local);
            // In a loop, DXC does not refuse to read such a variable.
            self.builder.marks_undefined &= !self.flow.is_in_real_loop() || !self.effects.is_written(local);
        }
        let binding = match initializer {
            Some(source) if self.can_alias(local, source) => {
                let place = self.place(source);
                self.alias(local, place)
            }
            None if self.flow.outliving.contains_key(&local) => Binding::Variable(self.flow.outliving[&local]),
            _ => {
                let initial = initializer.map(|initializer| self.operand(initializer));
                self.initialize(local, initial)
            }
        };
        self.bind(local, binding);
    }

    /// Walks a function body that may return from anywhere, and gives its result.
    pub fn body_with_returns(&mut self, body: &[Stmt], ty: TypeId) -> Leaves {
        let undefined = self.undefined(ty);
        let result = self.temporary(ty, &undefined);
        let join = self.open_join();
        self.flow.targets.on_return = Some((join, result.variable()));
        self.statements(body);
        self.close_join();
        self.ensure_reachable();
        self.load(&result)
    }

    /// Ends the block after an operation that does not return.
    pub fn end_path(&mut self) {
        self.builder.append(self.builder.block(), llvm::Op::Unreachable, llvm::TypeId::VOID, &[]);
        self.flow.is_unreachable = true;
        self.ensure_reachable();
    }

    /// After code that never finishes, moves to a block that nothing leads to, so that the walk can go on.
    pub fn ensure_reachable(&mut self) {
        if std::mem::take(&mut self.flow.is_unreachable) {
            let block = self.builder.create_block(self.builder.body.order[0]);
            self.builder.move_to(block);
        }
    }
}
