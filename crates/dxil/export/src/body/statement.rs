//! Statements and control flow, with their hints.

use hlslc_d3d12::declare;
use hlslc_hl::effects::{Actions, Pinning};
use hlslc_hl::{BranchHint, Case, ExprId, Loop, Stmt, StmtKind, TypeId};
use hlslc_llvm::{self as llvm, BlockId, InstId};
use hlslc_source::List;
use hlslc_spec::intrinsic::Intrinsic;

use super::Emitter;
use crate::operation::Operation;

/// A loop or a switch.
#[derive(Clone, Copy)]
pub(super) struct Breakable {
    end: BlockId,
    /// With where `continue` goes; `None` in a switch.
    repetition: Option<(Pinning, BlockId)>,
}

impl Emitter<'_, '_> {
    /// Writes statements up to the first that cannot be reached.
    pub(super) fn statements(&mut self, list: List<Stmt>) {
        for stmt in &self.program.code.stmts[list] {
            if self.is_terminated() {
                break;
            }
            self.span = stmt.span;
            self.statement(stmt.kind);
        }
    }

    fn statement(&mut self, kind: StmtKind) {
        match kind {
            StmtKind::Expr(expr) => self.evaluate(expr),
            StmtKind::Declare { local, .. } if self.program.code.locals[local].ty == TypeId::STRING => {}
            StmtKind::Declare { local, initializer } => {
                let address = self.local(local);
                self.trace_local(local, address);
                match initializer {
                    Some(initializer) => self.initialize(address, initializer),
                    None => self.construct_objects(address),
                }
            }
            StmtKind::If { condition, accept, reject, hint } => {
                let condition = self.value(condition);
                let branch = self.branch(condition, [accept, reject], Self::statements);
                self.hint_branch(branch, hint);
            }
            StmtKind::Loop(repeat) => self.repeat(repeat),
            StmtKind::Switch { selector, cases, hint } => {
                let switch = self.switch(selector, &self.program.code.cases[cases]);
                self.hint_branch(switch, hint);
            }
            StmtKind::Break => {
                let innermost = self.breakables.len().checked_sub(1).expect("`break` is inside a loop or switch");
                self.leave(innermost, self.breakables[innermost].end);
            }
            StmtKind::Continue => {
                let innermost = self.breakables.iter().rev().find_map(|breakable| breakable.repetition);
                self.jump(innermost.expect("`continue` is inside a loop").1);
            }
            StmtKind::Return(value) => {
                match (value, self.result) {
                    (Some(value), Some(result)) => self.initialize(result, value),
                    (Some(value), None) => self.evaluate(value),
                    (None, _) => {}
                }
                self.leave(0, self.exit);
            }
            StmtKind::Discard => {
                let negative = self.llvm().constants.f32(-1.0);
                self.perform(Operation::plain(Intrinsic::Clip), llvm::TypeId::VOID, &[negative]);
            }
        }
    }

    /// A loop has one back edge, which carries its hint.
    fn repeat(&mut self, repeat: Loop) {
        let [header, latch, end] = std::array::from_fn(|_| self.body.create_block());
        self.enter(header);
        if let Some(condition) = repeat.condition.filter(|_| repeat.tests_first) {
            let (condition, body) = (self.value(condition), self.body.create_block());
            self.builder().cond_br(condition, body, end);
            self.enter(body);
        }
        let (code, effects) = (&self.program.code, &self.exporter.effects);
        let control = effects.of_exprs(repeat.condition.into_iter().chain(repeat.step));
        let actions = control.actions | effects.of_stmts(&code.stmts[repeat.body]).actions;
        let pinning = Pinning::new(code, &repeat, actions.contains(Actions::CROSSES_LANES));
        self.breakables.push(Breakable { end, repetition: Some((pinning, latch)) });
        self.statements(repeat.body);
        self.breakables.pop();

        self.enter(latch);
        repeat.step.into_iter().for_each(|step| self.evaluate(step));
        let back_edge = match repeat.condition.filter(|_| !repeat.tests_first).map(|condition| self.value(condition)) {
            Some(condition) => self.builder().cond_br(condition, header, end),
            None => self.builder().br(header),
        };
        if let Some(hint) = repeat.hint {
            declare::hint_loop(&mut self.exporter.module.llvm, &mut self.body, back_edge, hint);
        }
        self.enter(end);
    }

    fn switch(&mut self, selector: ExprId, cases: &[Case]) -> InstId {
        let (scalar, selector) = (self.numeric(self.type_of(selector)).scalar, self.value(selector));
        let blocks: Vec<BlockId> = cases.iter().map(|_| self.body.create_block()).collect();
        let end = self.body.create_block();
        let (mut default, mut labelled) = (end, Vec::with_capacity(cases.len()));
        for (case, &block) in cases.iter().zip(&blocks) {
            match case.value {
                Some(bits) => labelled.push((self.exporter.scalar_constant(scalar, bits), block)),
                None => default = block,
            }
        }
        let switch = self.builder().switch(selector, default, &labelled);

        self.breakables.push(Breakable { end, repetition: None });
        for (case, block) in cases.iter().zip(blocks) {
            self.enter(block);
            self.statements(case.body);
        }
        self.breakables.pop();
        self.enter(end);
        switch
    }

    /// Jumps to `target`, out of the breakables from `outermost` on.
    fn leave(&mut self, outermost: usize, target: BlockId) {
        let latches = Pinning::pinned(self.breakables[outermost..].iter().rev().filter_map(|left| left.repetition));
        let Some((&last, inner)) = latches.split_last() else { return self.jump(target) };
        for &latch in inner {
            let onward = self.body.create_block();
            self.pin(onward, latch);
            self.enter(onward);
        }
        self.pin(target, last);
    }

    /// Ends the block with a jump to `target`, and an edge to `latch` that is never taken.
    fn pin(&mut self, target: BlockId, latch: BlockId) {
        let ty = self.llvm().types.function(llvm::TypeId::I1, &[]);
        let function = self.exporter.operations.named(&mut self.exporter.module.llvm, "dx.break".to_owned(), ty);
        let always = self.builder().call(function, &[]);
        let branch = self.builder().cond_br(always, target, latch);
        let metadata = &mut self.exporter.module.llvm.metadata;
        self.body.attach(branch, metadata.kind("dx.break.br"), metadata.node(&[]));
    }

    fn hint_branch(&mut self, branch: InstId, written: Option<BranchHint>) {
        if let Some(hint) = written.or(self.exporter.options.flow_preference.map(BranchHint::from)) {
            declare::hint_branch(&mut self.exporter.module.llvm, &mut self.body, branch, hint);
        }
    }
}
