//! Loops that stay loops.

use hlslc_hl::effects::Owner;
use hlslc_hl::{ExprId, Loop, LoopHint, Storage};
use hlslc_llvm::{BlockId, InstId, Op, TypeId, Value};

use super::RealLoop;
use super::join::JoinId;
use crate::lowerer::Lowerer;
use crate::summary::Summary;
use crate::variables::{IN_MEMORY, VariableId};

/// A leaf whose value goes around the loop.
struct Carried {
    variable: VariableId,
    leaf: u32,
    phi: InstId,
}

impl Lowerer<'_> {
    pub(super) fn repeat(&mut self, repetition: &Loop) {
        let span = self.span();
        let outer = self.flow.targets;
        let plan = self.plan_unrolling(repetition);
        self.set_span(span);
        let exit = self.open_join();
        self.flow.targets.on_break = Some(exit);
        let left_in_memory = match plan {
            Some(plan) => {
                self.unroll(repetition, plan, exit);
                Vec::new()
            }
            None => self.real_loop(repetition, exit),
        };
        self.close_join();
        self.flow.targets = outer;
        // Reading these from memory when they are needed beats loading them in every iteration.
        for slot in left_in_memory {
            self.variables.slots.set(slot, IN_MEMORY);
        }
    }

    /// Gives the slots that an iteration leaves in memory.
    fn real_loop(&mut self, repetition: &Loop, exit: JoinId) -> Vec<u32> {
        let span = self.span();
        let tests_first = repetition.tests_first && !self.is_surely_entered(repetition);
        self.set_span(span);
        let before = self.builder.block();
        let written = self.written_leaves(repetition);
        let header = self.builder.create_block(before);
        self.builder.append(before, Op::Br, TypeId::VOID, &[header.value()]);
        self.builder.move_to(header);
        self.builder.forget_memory();
        let carried: Vec<_> =
            written.into_iter().filter_map(|(variable, leaf)| self.carry(variable, leaf, before)).collect();
        self.iteration(&Loop { tests_first, ..*repetition }, exit, true);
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
        if repetition.hint == Some(LoopHint::Loop) {
            self.forbid_unrolling(back_edge);
        }
        self.flow.is_unreachable = true;
        left_in_memory
    }

    /// Walks the test, body and step once.
    pub(super) fn iteration(&mut self, repetition: &Loop, exit: JoinId, is_real: bool) {
        let span = self.span();
        if repetition.tests_first {
            self.exit_unless(repetition.condition, exit);
        }
        let next = self.open_join();
        self.flow.targets.on_continue = Some(next);
        if is_real {
            let has_wave_ops = self.summaries.has_wave_ops(repetition);
            self.flow.targets.real_loop = Some(RealLoop { exit, next, has_wave_ops, insts_before_branch: None });
        }
        self.statements(&self.code.stmts[repetition.body]);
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
        match condition.map_or(Value::TRUE, |condition| self.scalar(condition)) {
            Value::TRUE => {}
            constant if constant.is_constant() => self.jump(exit),
            condition => {
                let (_, stay, leave) = self.fork(condition);
                self.resume(leave);
                self.jump(exit);
                self.resume(stay);
            }
        }
    }

    /// Jumps to `join` for a `break` or `return`.
    ///
    /// A block that can only leave a loop is not part of it, so a driver may run it once, after the loop, with the lanes
    /// of every iteration. That changes what its wave operations see, and makes what was uniform in an iteration vary.
    /// A condition that always holds, but looks as if it might not, keeps the block inside.
    pub(super) fn leave(&mut self, join: JoinId) {
        let is_sensitive = |real_loop: &RealLoop| {
            join <= real_loop.exit
                && real_loop.has_wave_ops
                && real_loop.insts_before_branch.is_some_and(|before| before != self.builder.body.insts.len())
        };
        let Some(RealLoop { next, .. }) = self.flow.targets.real_loop.filter(is_sensitive) else {
            return self.jump(join);
        };
        let condition = self.break_condition();
        let (_, leave, stay) = self.fork(condition);
        for (block, target) in [(leave, join), (stay, next)] {
            self.resume(block);
            self.jump(target);
        }
    }

    fn break_condition(&mut self) -> Value {
        let global = self.flow.break_condition.unwrap_or_else(|| self.add_zero_word("dx.break.cond"));
        self.flow.break_condition = Some(global);
        let address = self.builder.member_pointer(global.value(), &[Value::I32_ZERO]);
        let zero = self.builder.load(address);
        self.builder.equals(zero, 0)
    }

    /// Call it after the last function: until then, reads of a constant would be folded.
    pub fn seal_break_condition(&mut self) {
        if let Some(global) = self.flow.break_condition {
            self.builder.module[global].is_constant = true;
        }
    }

    /// Whether the first test is known to pass, so that the loop needs only one branch, at its end.
    fn is_surely_entered(&mut self, repetition: &Loop) -> bool {
        let condition = repetition.condition.filter(|_| repetition.tests_first && self.options.optimization_level > 0);
        condition.is_some_and(|condition| self.summaries.is_pure(condition) && self.scalar(condition) == Value::TRUE)
    }

    fn forbid_unrolling(&mut self, back_edge: InstId) {
        let metadata = &mut self.builder.module.metadata;
        let name = metadata.string("llvm.loop.unroll.disable");
        let property = metadata.node(&[Some(name)]);
        let node = metadata.self_referential_node(&[Some(property)]);
        self.builder.body.attach(back_edge, metadata.kind("llvm.loop"), node);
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
    fn written_leaves(&mut self, repetition: &Loop) -> Vec<(VariableId, u32)> {
        let body = self.summaries.of_loop_body(repetition);
        let control = self.summaries.of_exprs(repetition.condition.into_iter().chain(repetition.step));
        let mut leaves = Vec::new();
        self.collect_written(&body, &mut leaves);
        self.collect_written(&control, &mut leaves);
        leaves.sort_unstable();
        leaves.dedup();
        leaves
    }

    pub(super) fn collect_written(&mut self, summary: &Summary, leaves: &mut Vec<(VariableId, u32)>) {
        for write in &summary.effects.writes {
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
