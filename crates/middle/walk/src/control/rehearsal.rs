//! Finds out how a loop behaves by walking it in a block that nothing leads to.

use hlslc_hl::effects::Effects;
use hlslc_hl::{BinaryOp, ExprId, ExprKind, Loop, Stmt, StmtKind};
use hlslc_llvm::{Op, TypeId, Value};
use smallvec::SmallVec;

use super::Targets;
use super::join::JoinId;
use super::script::{Cue, Editor, Part, Script};
use crate::variables::{IN_MEMORY, VariableId};
use crate::{Target, Walk};

/// How many iterations are tried while it is unknown whether the loop goes on.
pub(super) const ATTEMPT_LIMIT: u32 = 1024;

/// The [cost](crate::cost) of the calls that one statement may make to be rehearsed, and the same if much depends on it.
const DEAREST_CALLS: [u32; 2] = [48, 1024];

/// How often a loop is walked to find the variables that it changes.
const MOST_SETTLING_ROUNDS: usize = 8;

/// It may be wrong, as parts of the loop are left out.
pub(super) enum Forecast {
    /// In this iteration, counting from one, at the latest.
    EndsIn(u32),
    TooLong,
    /// With the tests of the first iteration that were not known.
    Unknown(SmallVec<[Value; 2]>),
}

/// What the tests of one iteration gave.
#[derive(Default)]
struct Tests {
    /// Whether one was known, and so may come out the other way later.
    has_known: bool,
    unknown: SmallVec<[Value; 2]>,
}

impl<'a, T: Target<'a>> Walk<'a, T> {
    /// Whether the body runs at most `limit` times. If `insists`, iterations that may not run count too: a bound need only
    /// be below some constant.
    pub(super) fn forecast(&mut self, repetition: &Loop, limit: u32, insists: bool) -> Forecast {
        let attempt = |walk: &mut Self, follows_exits| {
            let script =
                Editor::new(walk, follows_exits, DEAREST_CALLS[if insists { 1 } else { 0 }]).script(repetition);
            if !script.body.is_empty() {
                walk.forget_locals_of(repetition);
            }
            walk.offstage(|walk, _| walk.count_iterations(repetition, &script, limit, insists))
        };
        let is_endless = repetition.is_endless(self.code);
        let by_condition = if is_endless { Forecast::Unknown(SmallVec::new()) } else { attempt(self, false) };
        match by_condition {
            Forecast::EndsIn(_) => by_condition,
            Forecast::TooLong if !insists => by_condition,
            _ if self.has_exit(&self.code.stmts[repetition.body]) => attempt(self, true),
            _ => by_condition,
        }
    }

    /// A script may write a local whose declaration it leaves out. That must not be the variable of an earlier walk.
    fn forget_locals_of(&mut self, repetition: &Loop) {
        self.code.walk_stmts(repetition.body, &mut |stmt| {
            if let StmtKind::Declare { local, .. } = stmt.kind {
                self.forget(local);
            }
        });
    }

    /// Whether one of `stmts`, or of the `if`s among them, leaves the loop around them.
    fn has_exit(&self, stmts: &[Stmt]) -> bool {
        stmts.iter().any(|stmt| match stmt.kind {
            StmtKind::Break | StmtKind::Return(_) => true,
            StmtKind::If { accept, reject, .. } => {
                [accept, reject].iter().any(|&arm| self.has_exit(&self.code.stmts[arm]))
            }
            _ => false,
        })
    }

    /// Does `play` and takes its changes back. It gets a join to jump out to.
    fn offstage<R>(&mut self, play: impl FnOnce(&mut Self, JoinId) -> R) -> R {
        let (block, span, targets) = (self.builder.block(), self.span(), self.flow.targets);
        let was_rehearsing = std::mem::replace(&mut self.flow.is_rehearsing, true);
        let (out, scratch) = (self.open_join(), self.builder.create_block(block));
        self.resume(scratch);
        let result = play(self, out);
        self.abandon_join(block);
        (self.flow.is_rehearsing, self.flow.targets) = (was_rehearsing, targets);
        self.set_span(span);
        result
    }

    fn count_iterations(&mut self, repetition: &Loop, script: &Script<'a>, limit: u32, insists: bool) -> Forecast {
        let (mut first_unknown, has_exits) = (None, script.body.iter().any(Cue::has_exit));
        for count in 1..=limit + 1 {
            let (mut tests, start) = (Tests::default(), self.variables.slots.mark());
            if repetition.tests_first && !self.goes_on(script, &mut tests) {
                return Forecast::EndsIn(count);
            }
            if repetition.tests_first && !has_exits && !tests.has_known && !insists {
                return Forecast::Unknown(tests.unknown);
            }
            let has_done_its_work = self.play_body(script, &mut tests);
            let has_left = self.flow.is_unreachable;
            if !has_left && let Some(step) = &script.step {
                self.play_expression(step, Self::evaluate);
            }
            if has_left || (!repetition.tests_first && !self.goes_on(script, &mut tests)) {
                let is_too_long = count > limit && (has_done_its_work || !has_left);
                return if is_too_long { Forecast::TooLong } else { Forecast::EndsIn(count) };
            }
            let is_certain = tests.unknown.is_empty();
            let may_end = (tests.has_known || insists) && (count <= ATTEMPT_LIMIT || is_certain);
            let first_unknown = first_unknown.get_or_insert(tests.unknown);
            let counts = self.variables.slots.changed_since(start).any(Value::is_constant);
            if !may_end || !counts || !self.spend(1) {
                return Forecast::Unknown(std::mem::take(first_unknown));
            }
        }
        first_unknown.filter(|tests| insists && !tests.is_empty()).map_or(Forecast::TooLong, Forecast::Unknown)
    }

    fn goes_on(&mut self, script: &Script<'a>, tests: &mut Tests) -> bool {
        script.condition.as_ref().is_none_or(|condition| self.play_test(condition, tests) != Value::FALSE)
    }

    /// Tells whether the last statement of the body was reached.
    fn play_body(&mut self, script: &Script<'a>, tests: &mut Tests) -> bool {
        let next = self.open_join();
        let (early, last) = script.body.split_at(script.body.len() - if script.ends_with_cue { 1 } else { 0 });
        self.play(early, next, tests);
        let has_reached_last = script.ends_with_cue && !self.flow.is_unreachable;
        self.play(last, next, tests);
        self.close_join();
        has_reached_last
    }

    fn play(&mut self, cues: &[Cue<'a>], next: JoinId, tests: &mut Tests) {
        for cue in cues {
            match cue {
                _ if self.flow.is_unreachable || !self.spend(1) => return,
                Cue::Statement(Part::Run(stmt)) => self.statement(stmt),
                Cue::Statement(Part::Skip(stmt, effects)) => {
                    if let StmtKind::Declare { local, .. } = stmt.kind {
                        self.declare(local, None);
                    }
                    self.make_written_unknown(effects);
                }
                Cue::Choice(condition, arms) => {
                    let condition = self.play_test(condition, tests);
                    self.branch(condition, None, |walk, holds| {
                        walk.play(if holds { &arms[1] } else { &arms[0] }, next, tests);
                    });
                }
                Cue::Switch(effects) => {
                    self.make_written_unknown(effects);
                    let continues = self.unknown(TypeId::I1);
                    self.branch(continues, None, |walk, holds| {
                        if holds {
                            walk.jump(next);
                        }
                    });
                }
                Cue::Leave => self.flow.is_unreachable = true,
                Cue::Continue => self.jump(next),
            }
        }
    }

    fn play_test(&mut self, condition: &Part<ExprId>, tests: &mut Tests) -> Value {
        let (Part::Run(expr) | Part::Skip(expr, _)) = *condition;
        let holds = self.play_expression(condition, Self::scalar).unwrap_or_else(|| self.unknown(TypeId::I1));
        // One operand may become known while the other does not.
        let is_logic = matches!(
            self.code[expr].kind,
            ExprKind::Conditional { .. } | ExprKind::Binary(BinaryOp::And | BinaryOp::Or, ..)
        );
        let holds = self.builder.decide(holds);
        tests.has_known |= holds.is_constant() || is_logic;
        tests.unknown.extend((!holds.is_constant()).then_some(holds));
        holds
    }

    fn play_expression<R>(&mut self, part: &Part<ExprId>, run: fn(&mut Self, ExprId) -> R) -> Option<R> {
        match part {
            Part::Run(expr) => Some(run(self, *expr)),
            Part::Skip(_, effects) => {
                self.make_written_unknown(effects);
                None
            }
        }
    }

    fn make_written_unknown(&mut self, effects: &Effects) {
        let mut leaves = Vec::new();
        self.collect_written(effects, &mut leaves);
        self.make_unknown(&leaves);
    }

    fn make_unknown(&mut self, leaves: &[(VariableId, u32)]) {
        self.builder.forget_memory();
        for &(variable, leaf) in leaves {
            let slot = self.variables[variable].first_slot + leaf;
            let known = self.variables.slots.get(slot);
            if known != IN_MEMORY {
                let unknown = self.unknown(self.builder.type_of(known));
                self.variables.slots.set(slot, unknown);
            }
        }
    }

    fn unknown(&mut self, ty: TypeId) -> Value {
        self.builder.append(self.builder.block(), Op::Phi, ty, &[]).value()
    }

    /// Those of the leaves that a loop may write which it can really change, sorted. Unlike a forecast, this is exact
    /// enough to rely on: with only these unknown, a whole iteration leaves the others as they are.
    #[cold]
    pub(super) fn changing_leaves(
        &mut self,
        repetition: &Loop,
        written: Vec<(VariableId, u32)>,
    ) -> Vec<(VariableId, u32)> {
        let mut changing = Vec::new();
        for _ in 0..MOST_SETTLING_ROUNDS {
            let changed = self.offstage(|walk, out| {
                let value = |walk: &Self, (variable, leaf): (VariableId, u32)| {
                    walk.variables.slots.get(walk.variables[variable].first_slot + leaf)
                };
                walk.make_unknown(&changing);
                let steady = written.iter().filter(|leaf| changing.binary_search(*leaf).is_err());
                let steady: Vec<_> = steady.map(|&leaf| (leaf, value(walk, leaf))).collect();
                walk.flow.targets = Targets { on_return: Some((out, None)), on_break: Some(out), on_continue: None };
                walk.iteration(repetition, out, None);
                let has_changed = |&(leaf, old): &(_, Value)| !walk.flow.is_unreachable && value(walk, leaf) != old;
                steady.into_iter().filter(has_changed).map(|(leaf, _)| leaf).collect::<Vec<_>>()
            });
            if changed.is_empty() {
                return changing;
            }
            changing.extend(changed);
            changing.sort_unstable();
        }
        written
    }
}
