//! Decides which loops to unroll, and unrolls them by walking the body again for each iteration.

use hlslc_hl::{ExprKind, Loop, LoopHint, Stmt, StmtKind};
use hlslc_source::{Code, List};
use hlslc_spec::HlslVersion;

use super::advice::Advice;
use super::join::JoinId;
use super::rehearsal::{ATTEMPT_LIMIT, Forecast};
use crate::{Target, Walk};

/// How many iterations `[unroll]` tries on a loop with neither a condition nor a step, if their number is not foreseen.
const ENDLESS_ATTEMPTS: u32 = 64;

/// How many iterations `[unroll]` may have when their number is known.
const TRIP_LIMIT: u32 = 1 << 16;

/// The [cost](crate::cost) of all iterations up to which a loop with no hint is unrolled. It is DXC's.
const SMALL_LOOP_COST: u32 = 150;

/// The same where unrolling may keep an array out of memory, or save selecting among components.
const INDEXING_LOOP_COST: u32 = 400;

/// The most iterations for which a loop with no hint is unrolled to tell its resources apart, or to make offsets
/// immediates where they need not be.
const HELPFUL_TRIPS: u32 = 64;

/// How many iterations are walked, by what happens if the loop has not ended by then.
#[derive(Clone, Copy)]
pub(super) enum Unrolling {
    /// It is left, after one more test.
    AtMost(u32),
    /// The forecast was wrong, and it stays a loop.
    Expected(u32),
    /// As in DXC, all of it stays a loop in spite of `[unroll]`.
    Attempted(u32),
    /// That is an error.
    Required(u32),
}

impl<'a, T: Target<'a>> Walk<'a, T> {
    pub(super) fn is_optimizing_loops(&self) -> bool {
        self.options.optimization_level > 0 && self.options.takes_shortcuts
    }

    pub(super) fn plan_unrolling(&mut self, repetition: &Loop) -> Option<Unrolling> {
        let is_kept = self.flow.lessons.advise(repetition, Advice::Keep);
        let body = self.summaries.of_loop_body(repetition);
        let (limit, insists) = match repetition.hint {
            Some(LoopHint::Unroll(Some(count))) if self.conventions.obeys_unroll => {
                return Some(Unrolling::AtMost(count));
            }
            // As in DXC, whether a loop that is no straight line is worth unrolling is left to the driver.
            Some(LoopHint::Unroll(_))
                if !self.conventions.obeys_unroll
                    && !body.indexes_own_resources
                    && !self.flow.lessons.advise(repetition, Advice::Unroll)
                    && (body.has_plain_loop || self.has_jump(repetition.body, false)) =>
            {
                return None;
            }
            Some(LoopHint::Unroll(_)) => return self.inferring(|walk| walk.plan_told(repetition, is_kept)),
            _ if self.flow.lessons.advise(repetition, Advice::Unroll) => {
                (if self.conventions.needs_immediate_offsets { ATTEMPT_LIMIT } else { HELPFUL_TRIPS }, true)
            }
            // The elements may be different resources, among which no target can choose at run time.
            None if (body.indexes_own_resources && !is_kept)
                || self.flow.lessons.advise(repetition, Advice::Separate) =>
            {
                (HELPFUL_TRIPS, false)
            }
            _ if is_kept || !self.options.takes_shortcuts => return None,
            None if self.is_optimizing_loops() => {
                let indexes =
                    body.indexes_statics || body.indexed_locals.iter().any(|&local| self.is_dear_to_index(local));
                let budget = if indexes { INDEXING_LOOP_COST } else { SMALL_LOOP_COST };
                ((budget / body.cost.saturating_add(1)).max(1), false)
            }
            _ => (1, false),
        };
        let Forecast::EndsIn(count) = self.forecast(repetition, limit, insists) else { return None };
        Some(Unrolling::Expected(count))
    }

    /// Whether `body` may cut an iteration of any loop short.
    fn has_jump(&self, body: List<Stmt>, is_in_switch: bool) -> bool {
        self.code.stmts[body].iter().any(|stmt| match stmt.kind {
            StmtKind::Break => !is_in_switch,
            StmtKind::Continue | StmtKind::Return(_) => true,
            StmtKind::If { accept, reject, .. } => [accept, reject].iter().any(|&arm| self.has_jump(arm, is_in_switch)),
            StmtKind::Switch { cases, .. } => self.code.cases[cases].iter().any(|case| self.has_jump(case.body, true)),
            StmtKind::Loop(inner) => self.has_jump(inner.body, false),
            _ => false,
        })
    }

    /// The plan for `[unroll]`.
    fn plan_told(&mut self, repetition: &Loop, is_kept: bool) -> Option<Unrolling> {
        match self.forecast(repetition, TRIP_LIMIT, true) {
            Forecast::EndsIn(count) if self.flow.is_rehearsing || !self.conventions.obeys_unroll => {
                Some(Unrolling::Expected(count))
            }
            Forecast::EndsIn(count) => Some(Unrolling::Required(count.max(ATTEMPT_LIMIT + 1))),
            _ if self.flow.is_rehearsing => None,
            Forecast::Unknown(tests) if self.want_decided(&tests) => None,
            _ if is_kept || !self.conventions.obeys_unroll || self.options.hlsl_version == HlslVersion::V2016 => None,
            _ if repetition.is_endless(self.code) && repetition.step.is_none() => {
                Some(Unrolling::Attempted(ENDLESS_ATTEMPTS))
            }
            _ => Some(Unrolling::Required(ATTEMPT_LIMIT + 1)),
        }
    }

    /// Whether `[unroll]` compiles depends on what is inferred of its bound, so that is no mere shortcut.
    fn inferring<R>(&mut self, work: impl FnOnce(&mut Self) -> R) -> R {
        let inferred = std::mem::replace(&mut self.builder.infers, true);
        let result = work(self);
        self.builder.infers = inferred;
        result
    }

    /// Tells whether the loop is done with.
    pub(super) fn unroll(&mut self, repetition: &Loop, plan: Unrolling, exit: JoinId) -> bool {
        match plan {
            Unrolling::AtMost(count) if self.has_ended_within(count, repetition, exit) => {}
            Unrolling::AtMost(_) => self.test_once_more(repetition),
            Unrolling::Expected(count) => {
                let logged = self.flow.log.open(repetition, self.moment(), None);
                let has_ended = self.has_ended_within(count, repetition, exit);
                self.flow.log.close(logged, self.moment());
                if !has_ended && !self.flow.is_rehearsing {
                    self.flow.lessons.learn(repetition, Advice::Keep);
                }
                return has_ended;
            }
            Unrolling::Attempted(count) if self.has_ended_within(count, repetition, exit) => {}
            Unrolling::Attempted(_) => {
                self.flow.lessons.learn(repetition, Advice::Keep);
                return false;
            }
            Unrolling::Required(count) => {
                let span = self.span();
                let may_skip = self.may_skip(repetition);
                self.set_span(span);
                if !self.inferring(|walk| walk.has_ended_within(count, repetition, exit)) {
                    self.refuse_unrolling(repetition, may_skip);
                }
            }
        }
        true
    }

    /// After the last iteration that `[unroll(n)]` allows, makes the test that the next would begin with. In a loop with
    /// no condition that is the first `if`, unless it ends the body.
    fn test_once_more(&mut self, repetition: &Loop) {
        let code = self.code;
        if !repetition.is_endless(code) {
            return repetition
                .condition
                .filter(|_| repetition.tests_first)
                .into_iter()
                .for_each(|it| self.evaluate(it));
        }
        let body = &code.stmts[repetition.body];
        let is_simple = |stmt: &&Stmt| matches!(stmt.kind, StmtKind::Expr(_) | StmtKind::Declare { .. });
        let (before, rest) = body.split_at(body.iter().take_while(is_simple).count());
        let [Stmt { kind: StmtKind::If { condition, accept, reject, hint }, .. }, after @ ..] = rest else { return };
        let arms = [*reject, *accept].map(|arm| &code.stmts[arm]);
        let leaves =
            |arm: &[Stmt]| arm.last().is_some_and(|last| matches!(last.kind, StmtKind::Break | StmtKind::Return(_)));
        let has_more_work = !after.is_empty() || arms.iter().any(|arm| !arm.is_empty() && !leaves(arm));
        if arms.into_iter().any(leaves) && has_more_work {
            self.statements(before);
            let (condition, next) = (self.scalar(*condition), self.open_join());
            self.flow.targets.on_continue = Some(next);
            self.branch(condition, *hint, |walk, holds| {
                let arm = if holds { arms[1] } else { arms[0] };
                walk.statements(if leaves(arm) { arm } else { &[] });
            });
            self.close_join();
        }
    }

    /// Walks up to `count` iterations.
    fn has_ended_within(&mut self, count: u32, repetition: &Loop, exit: JoinId) -> bool {
        (0..count).any(|_| {
            self.iteration(repetition, exit, None);
            self.flow.is_unreachable || !self.spend(1)
        })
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
        let is_plain = |kind| matches!(kind, ExprKind::Constant(_) | ExprKind::Local(_) | ExprKind::Swizzle { .. });
        let computes = |expr| self.code.any_expr(expr, &|id| !is_plain(self.code[id].kind));
        let first = self.code.stmts[repetition.body].iter().find(|stmt| stmt.exprs().any(computes));
        let first = first.filter(|_| may_skip && self.options.optimization_level > 0);
        self.set_span(first.map_or(repeated, |stmt| stmt.span));
        let message = "could not unroll loop: its bound is not known at compile time; give one with [unroll(n)]";
        self.give_up(Code::CannotUnroll, message);
        self.diagnostics.label_after(earlier, repeated, "the loop is here");
    }
}
