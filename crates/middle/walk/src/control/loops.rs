//! Loops that stay loops.

use hlslc_hl::effects::{Effects, Owner, Pinning};
use hlslc_hl::{ExprId, LocalId, Loop, Storage};
use hlslc_llvm::{BlockId, InstId, Op, TypeId, Value};

use super::advice::Advice;
use super::exits::RealLoop;
use super::join::JoinId;
use crate::summary::MOST_UNSET_LEAVES;
use crate::variables::{Binding, IN_MEMORY, VariableId};
use crate::{Target, Walk};

/// A leaf whose value goes around the loop.
struct Carried {
    variable: VariableId,
    leaf: u32,
    phi: InstId,
}

impl<'a, T: Target<'a>> Walk<'a, T> {
    pub(super) fn repeat(&mut self, repetition: &Loop) {
        let span = self.span();
        let outer = self.flow.targets;
        let plan = self.plan_unrolling(repetition);
        self.set_span(span);
        let begun = self.begin_unset_locals(repetition);
        let exit = self.open_join();
        self.flow.targets.on_break = Some(exit);
        let is_done = plan.is_some_and(|plan| self.unroll(repetition, plan, exit));
        let left_in_memory = if is_done { Vec::new() } else { self.real_loop(repetition, exit) };
        self.close_join();
        self.flow.targets = outer;
        begun.iter().for_each(|local| _ = self.flow.outliving.remove(local));
        // Reading these from memory when they are needed beats loading them in every iteration.
        for slot in left_in_memory {
            self.variables.slots.set(slot, IN_MEMORY);
        }
    }

    /// Gives each local that the body declares without a value one life for all iterations, unless an outer loop has.
    fn begin_unset_locals(&mut self, repetition: &Loop) -> Vec<LocalId> {
        if !self.conventions.carries_unset_locals {
            return Vec::new();
        }
        let mut locals = self.summaries.of_loop_body(repetition).unset_locals.clone();
        locals.retain(|local| !self.flow.outliving.contains_key(local));
        for &local in &locals {
            if let Binding::Variable(variable) = self.initialize(local, None) {
                self.flow.outliving.insert(local, variable);
                let (first, count) =
                    (self.variables[variable].first_slot, self.types.leaf_count(self.variables[variable].ty));
                if count > MOST_UNSET_LEAVES {
                    (first..first + count).for_each(|slot| _ = self.variables.slots.set(slot, IN_MEMORY));
                }
            }
        }
        locals
    }

    /// Gives the slots that an iteration leaves in memory.
    fn real_loop(&mut self, repetition: &Loop, exit: JoinId) -> Vec<u32> {
        let span = self.span();
        let tests_first = repetition.tests_first && !self.is_surely_entered(repetition);
        self.set_span(span);
        let before = self.builder.block();
        let body = self.summaries.of_loop_body(repetition);
        let control = self.effects.of_exprs(repetition.condition.into_iter().chain(repetition.step));
        let written = self.written_leaves(repetition, [&body.effects, &control]);
        let header = self.builder.create_block(before);
        self.builder.append(before, Op::Br, TypeId::VOID, &[header.value()]);
        self.builder.move_to(header);
        self.builder.enter_loop();
        let (start, marks_undefined) = (self.moment(), self.builder.marks_undefined);
        let carried: Vec<_> =
            written.into_iter().filter_map(|(variable, leaf)| self.carry(variable, leaf, before)).collect();
        let logged = self.flow.log.open(repetition, start, Some(self.moment()));
        let needs_pins = self.conventions.pinned_by.intersects(body.effects.actions | control.actions);
        let pinning = Pinning::new(self.code, repetition, needs_pins);
        self.iteration(&Loop { tests_first, ..*repetition }, exit, Some(pinning));
        self.flow.log.close(logged, self.moment());
        self.builder.marks_undefined = marks_undefined;
        if self.flow.is_unreachable {
            return Vec::new();
        }
        let slots = carried.iter().map(|carried| self.variables[carried.variable].first_slot + carried.leaf);
        let left_in_memory = slots.filter(|&slot| self.variables.slots.get(slot) == IN_MEMORY).collect();
        let latch = self.builder.block();
        for Carried { variable, leaf, phi } in carried {
            let value = self.read_leaf(variable, leaf, &[]);
            self.builder.body.push_operands(phi, &[value, latch.value()]);
        }
        let back_edge = self.builder.append(latch, Op::Br, TypeId::VOID, &[header.value()]);
        repetition.hint.into_iter().for_each(|hint| T::hint_loop(&mut self.builder, back_edge, hint));
        self.flow.is_unreachable = true;
        left_in_memory
    }

    /// Walks the test, body and step once. A loop that stays has a `pinning`.
    pub(super) fn iteration(&mut self, repetition: &Loop, exit: JoinId, pinning: Option<Pinning>) {
        let span = self.span();
        if repetition.tests_first {
            self.exit_unless(repetition.condition, exit);
        }
        let next = self.open_join();
        self.flow.targets.on_continue = Some(next);
        let depth = self.flow.real_loops.len();
        self.flow.real_loops.extend(pinning.map(|pinning| RealLoop { exit, next, pinning }));
        self.statements(&self.code.stmts[repetition.body]);
        self.flow.real_loops.truncate(depth);
        self.close_join();
        if !self.flow.is_unreachable {
            repetition.step.into_iter().for_each(|step| self.evaluate(step));
            if !repetition.tests_first {
                self.exit_unless(repetition.condition, exit);
            }
        }
        self.set_span(span);
    }

    fn exit_unless(&mut self, condition: Option<ExprId>, exit: JoinId) {
        let Some(test) = condition else { return };
        let (hazards, condition) = (self.hazards.count(), self.scalar(test));
        match self.builder.decide(condition) {
            Value::TRUE => {}
            constant if constant.is_constant() => {
                // Before HLSL 2021, `i < 4 && a[i]` reads past the end for nothing.
                if self.hazards.count() > hazards && self.summaries.is_pure(test) {
                    self.hazards.excuse_indices(hazards);
                }
                self.jump(exit);
            }
            condition => {
                let (_, stay, leave) = self.fork(condition);
                self.resume(leave);
                self.builder.assume(condition, false);
                self.jump(exit);
                self.resume(stay);
                self.builder.assume(condition, true);
            }
        }
    }

    /// Whether the first test is known to pass, so that the loop needs only one branch, at its end.
    fn is_surely_entered(&mut self, repetition: &Loop) -> bool {
        let condition = repetition.condition.filter(|_| repetition.tests_first && self.is_optimizing_loops());
        condition.is_some_and(|condition| self.summaries.is_pure(condition) && self.scalar(condition) == Value::TRUE)
    }

    fn carry(&mut self, variable: VariableId, leaf: u32, before: BlockId) -> Option<Carried> {
        let slot = self.variables[variable].first_slot + leaf;
        let initial = Some(self.variables.slots.get(slot)).filter(|&value| value != IN_MEMORY)?;
        let phi = self.builder.append(
            self.builder.block(),
            Op::Phi,
            self.builder.type_of(initial),
            &[initial, before.value()],
        );
        self.merge_slot(slot, phi.value());
        Some(Carried { variable, leaf, phi })
    }

    /// Every leaf that exists before the loop and that the loop may write, sorted.
    fn written_leaves(&mut self, repetition: &Loop, parts: [&Effects; 2]) -> Vec<(VariableId, u32)> {
        let mut leaves = Vec::new();
        parts.into_iter().for_each(|effects| self.collect_written(effects, &mut leaves));
        let body = self.summaries.of_loop_body(repetition);
        for &variable in body.unset_locals.iter().filter_map(|local| self.flow.outliving.get(local)) {
            leaves.extend((0..self.types.leaf_count(self.variables[variable].ty)).map(|leaf| (variable, leaf)));
        }
        leaves.sort_unstable();
        leaves.dedup();
        let settles =
            [Advice::Settle, Advice::Unroll].iter().any(|&advice| self.flow.lessons.advise(repetition, advice));
        if settles { self.changing_leaves(repetition, leaves) } else { leaves }
    }

    pub(super) fn collect_written(&mut self, effects: &Effects, leaves: &mut Vec<(VariableId, u32)>) {
        for write in &effects.writes {
            let mut place = match write.owner {
                Owner::Local(local) if self.effects.is_declared(local) => self.local_place(local),
                Owner::Global(global) if self.program.globals[global].storage == Storage::Static => {
                    self.static_place(global)
                }
                _ => continue,
            };
            place.select_path(self.types, &mut self.builder, &write.path);
            let Some((variable, reached)) = self.reachable_leaves(&place) else { continue };
            if self.spend(reached.len() as u32) {
                leaves.extend(reached.into_iter().map(|leaf| (variable, leaf)));
            }
        }
    }
}
