//! Decides which loops to unroll, and unrolls them by walking the body again for each iteration.

use hlslc_hl::{ExprId, ExprKind, Loop, LoopHint};
use hlslc_llvm::{Op, Value};
use hlslc_spec::HlslVersion;

use super::join::JoinId;
use crate::lowerer::Lowerer;
use crate::summary::Summary;
use crate::variables::{IN_MEMORY, VariableId};

/// How many iterations `[unroll]` tries when it cannot tell their number in advance.
const ATTEMPT_LIMIT: u32 = 1024;

/// How many iterations `[unroll]` may have when their number is known.
const TRIP_LIMIT: u32 = 1 << 16;

/// The [cost](crate::cost) of all iterations up to which a loop with no hint is unrolled. It is DXC's.
const SMALL_LOOP_COST: u32 = 150;

/// The same where unrolling may keep an array out of memory, or save selecting among components.
const INDEXING_LOOP_COST: u32 = 400;

/// The most iterations for which a loop with no hint is unrolled to tell its resources apart.
const RESOURCE_LOOP_TRIPS: u32 = 64;

#[derive(Clone, Copy)]
pub(super) enum Unrolling {
    /// The loop is left after this many iterations, if it has not ended by then.
    AtMost(u32),
    /// It is an error if the loop has not ended within this many iterations.
    Within(u32),
}

impl Lowerer<'_> {
    pub(super) fn plan_unrolling(&mut self, repetition: &Loop) -> Option<Unrolling> {
        let body = self.summaries.of_loop_body(repetition);
        let limit = match repetition.hint {
            Some(LoopHint::Unroll(Some(count))) => return Some(Unrolling::AtMost(count)),
            Some(LoopHint::Unroll(None)) => TRIP_LIMIT,
            // Offsets must be immediates.
            _ if body.has_variable_offset => ATTEMPT_LIMIT,
            // The elements may be different resources, among which DXIL cannot choose at run time.
            None if body.indexes_own_resources => RESOURCE_LOOP_TRIPS,
            None if self.options.optimization_level > 0 => {
                let indexes =
                    body.indexes_statics || body.indexed_locals.iter().any(|&local| self.is_dear_to_index(local));
                let budget = if indexes { INDEXING_LOOP_COST } else { SMALL_LOOP_COST };
                (budget / body.cost.saturating_add(1)).max(1)
            }
            _ => 1,
        };
        match self.trip_count(repetition, &body, limit) {
            Some(trips) => Some(Unrolling::Within(trips + 1)),
            None if repetition.hint != Some(LoopHint::Unroll(None)) => None,
            None if self.options.hlsl_version == HlslVersion::V2016 => None,
            None => Some(Unrolling::Within(ATTEMPT_LIMIT + 1)),
        }
    }

    pub(super) fn unroll(&mut self, repetition: &Loop, plan: Unrolling, exit: JoinId) {
        let (Unrolling::AtMost(count) | Unrolling::Within(count)) = plan;
        let span = self.span();
        let may_skip = count > ATTEMPT_LIMIT && self.may_skip(repetition);
        self.set_span(span);
        for _ in 0..count {
            self.iteration(repetition, exit, false);
            if self.flow.is_unreachable || !self.spend(1) {
                return;
            }
        }
        if matches!(plan, Unrolling::Within(_)) {
            self.refuse_unrolling(repetition, may_skip);
        }
    }

    /// Whether the body of a loop that is about to start may not run at all.
    fn may_skip(&mut self, repetition: &Loop) -> bool {
        let condition = repetition.condition.filter(|_| repetition.tests_first);
        condition.is_some_and(|condition| !self.summaries.is_pure(condition) || !self.scalar(condition).is_constant())
    }

    /// When DXC optimises a loop that may be skipped, its error is at the first statement that computes something.
    #[cold]
    fn refuse_unrolling(&mut self, repetition: &Loop, may_skip: bool) {
        let (repeated, earlier) = (self.span(), self.diagnostics.as_slice().len());
        let computes = |expr| {
            let mut found = false;
            self.code.walk_expr(expr, &mut |id| {
                found |= !matches!(
                    self.code[id].kind,
                    ExprKind::Constant(_) | ExprKind::Local(_) | ExprKind::Swizzle { .. }
                );
            });
            found
        };
        let first = self.code.stmts[repetition.body].iter().find(|stmt| stmt.exprs().any(computes));
        let first = first.filter(|_| may_skip && self.options.optimization_level > 0);
        self.set_span(first.map_or(repeated, |stmt| stmt.span));
        let message = "could not unroll loop: its bound is not known at compile time; give one with [unroll(n)]";
        self.give_up("cannot-unroll", message);
        self.diagnostics.label_after(earlier, repeated, "the loop is here");
    }

    /// How often the body runs at most, if the condition and step alone decide that and it is within `limit`.
    fn trip_count(&mut self, repetition: &Loop, body: &Summary, limit: u32) -> Option<u32> {
        let condition = repetition.condition.filter(|&condition| self.summaries.is_pure(condition))?;
        if repetition.step.is_some_and(|step| !self.only_writes_locals(step)) {
            return None;
        }
        let mut written = Vec::new();
        self.collect_written(body, &mut written);
        let trial = self.open_join();
        let block = self.builder.block();
        // The trial runs in a block that nothing leads to, and takes what the body writes as unknown.
        let scratch = self.builder.create_block(block);
        self.resume(scratch);
        let mut trips = 0;
        let found = loop {
            let is_tested = repetition.tests_first || trips > 0;
            match if is_tested { self.scalar(condition) } else { Value::TRUE } {
                Value::FALSE => break Some(trips),
                _ if trips == limit => break None,
                holds if !holds.is_constant() && (trips >= ATTEMPT_LIMIT || !self.is_conjunction(condition)) => {
                    break None;
                }
                _ if !self.spend(1) => break None,
                _ => {}
            }
            if trips == 0 {
                written.iter().for_each(|&(variable, leaf)| self.make_unknown(variable, leaf));
                self.builder.forget_memory();
            }
            trips += 1;
            let before = self.variables.slots.change_count();
            repetition.step.into_iter().for_each(|step| self.evaluate(step));
            if trips > 1 && before == self.variables.slots.change_count() {
                break None;
            }
        };
        self.resume_from(trial, block);
        self.close_join();
        found
    }

    fn make_unknown(&mut self, variable: VariableId, leaf: u32) {
        let slot = self.variables[variable].first_slot + leaf;
        let known = self.variables.slots.get(slot);
        if known != IN_MEMORY {
            let unknown = self.builder.append(self.builder.block(), Op::Phi, self.builder.type_of(known), &[]);
            self.variables.slots.set(slot, unknown.value());
        }
    }

    /// Whether `condition` could become false through one operand while the other stays unknown.
    fn is_conjunction(&self, condition: ExprId) -> bool {
        matches!(
            self.code[condition].kind,
            ExprKind::Conditional { .. } | ExprKind::Binary(hlslc_hl::BinaryOp::And, ..)
        )
    }

    fn only_writes_locals(&self, expr: ExprId) -> bool {
        let mut holds = true;
        self.code.walk_expr(expr, &mut |id| {
            let writes_elsewhere =
                self.program.written_root(id).is_some_and(|root| !matches!(root, ExprKind::Local(_)));
            holds &= !writes_elsewhere && !self.summaries.may_call_effects(id);
        });
        holds
    }
}
