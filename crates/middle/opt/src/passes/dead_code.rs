//! Keeps only what an effect depends on, through data or through control. Loops are assumed to end.

use hlslc_llvm::{Attribute, Cfg, InstId, Op, TypeId, Value};
use rustc_hash::FxHashMap;

use super::control_dependence::ControlDependence;
use super::{control_flow, inspection};
use crate::builder::Writes;
use crate::{Access, Builder, Lanes, Role};

#[derive(Default)]
struct Liveness {
    is_live: Vec<bool>,
    /// Live, but their operands are not yet marked.
    pending: Vec<InstId>,
    /// By instruction; empty if there are none.
    is_convergent: Vec<bool>,
    /// By allocation. They matter only if it is read.
    local_stores: FxHashMap<InstId, Vec<InstId>>,
    /// Likewise, by the variables of [`Builder::unshared_globals`].
    global_stores: FxHashMap<usize, Vec<InstId>>,
    /// These stay even if their results are unused, as DXC's do, but do not keep a dead branch or loop.
    wave_ops: Vec<InstId>,
    drops_overwritten: bool,
    /// For each address that the rest of the block stores to, the time of the nearest store. Time runs backwards.
    later: FxHashMap<Value, u32>,
    reads: Writes,
}

/// Tells whether a branch was removed.
pub(super) fn remove(builder: &mut Builder, cfg: &Cfg, is_optimizing: bool) -> bool {
    let mut live = Liveness { is_live: vec![false; builder.body.insts.len()], ..Liveness::default() };
    live.drops_overwritten = is_optimizing && builder.drops_idle_operands;
    for &block in &builder.body.order {
        live.later.clear();
        builder.body[block].iter().rev().for_each(|&inst| live.classify(builder, inst));
    }
    let has_branches = builder.body.order.len() > 1;
    let mut control = has_branches.then(|| ControlDependence::new(&builder.body, cfg, !live.is_convergent.is_empty()));
    control.iter().flat_map(|control| &control.essential).for_each(|&branch| live.mark(branch));
    while !live.pending.is_empty() {
        live.spread(builder, control.as_mut());
        for inst in std::mem::take(&mut live.wave_ops) {
            let deciders = control.as_ref().map_or(&[][..], |control| control.deciders(inst));
            let is_block_kept = deciders.iter().all(|branch| live.is_live[branch.index()]);
            if is_block_kept { live.mark(inst) } else { live.wave_ops.push(inst) }
        }
    }
    if !is_optimizing {
        inspection::keep_values(builder, control.as_ref(), &mut live.is_live);
    }
    sweep(builder, &live.is_live, control.as_ref())
}

impl Liveness {
    #[inline]
    fn mark(&mut self, inst: InstId) {
        if !self.is_live[inst.index()] {
            self.is_live[inst.index()] = true;
            self.pending.push(inst);
        }
    }

    #[inline]
    fn classify(&mut self, builder: &Builder, inst: InstId) {
        if !self.later.is_empty() {
            builder.region_read_by(inst).into_iter().for_each(|region| self.reads.note(region));
        }
        match builder.body[inst].op {
            Op::Pseudo(_) if builder.body[inst].ty == TypeId::VOID => self.mark(inst),
            Op::Call => self.classify_call(builder, inst),
            Op::Store { .. } => self.classify_store(builder, inst),
            Op::AtomicRmw(..) | Op::CmpXchg { .. } | Op::Fence(_) | Op::Ret | Op::Unreachable => self.mark(inst),
            _ => {}
        }
    }

    fn classify_store(&mut self, builder: &Builder, inst: InstId) {
        let pointer = builder.body.operands(inst)[0];
        let next = self.drops_overwritten.then(|| self.later.insert(pointer, self.reads.now())).flatten();
        if next.is_some_and(|time| time >= self.reads.latest(builder.region_of(pointer))) {
            return;
        }
        let base = builder.pointer_base(pointer);
        match (base.as_inst(), unshared_variable(builder, base)) {
            (Some(base), _) if matches!(builder.body[base].op, Op::Alloca { .. }) => {
                self.local_stores.entry(base).or_default().push(inst);
            }
            (_, Some(variable)) => self.global_stores.entry(variable).or_default().push(inst),
            _ => self.mark(inst),
        }
    }

    fn mark_global_stores(&mut self, builder: &Builder, user: InstId) {
        for variable in builder.body.operands(user).iter().filter_map(|&it| unshared_variable(builder, it)) {
            self.global_stores.remove(&variable).into_iter().flatten().for_each(|store| self.mark(store));
        }
    }

    fn classify_call(&mut self, builder: &Builder, inst: InstId) {
        let operands = builder.body.operands(inst);
        if builder.involves_lanes(operands) {
            self.is_convergent.resize(self.is_live.len(), false);
            self.is_convergent[inst.index()] = true;
        }
        let Some(operation) = builder.operation(operands) else {
            let attributes = operands[0].as_function().map(|callee| &builder.module[callee].attributes.function);
            if !attributes.is_some_and(|attributes| attributes.has(Attribute::ReadOnly)) {
                self.mark(inst);
            }
            return;
        };
        match operation.role {
            _ if operation.access != Access::Writes => {}
            Role::Discard if operands.last() == Some(&Value::FALSE) => {}
            _ if operation.lanes == Lanes::Active => self.wave_ops.push(inst),
            _ => self.mark(inst),
        }
    }

    fn spread(&mut self, builder: &Builder, mut control: Option<&mut ControlDependence>) {
        let body = &builder.body;
        while let Some(inst) = self.pending.pop() {
            body.operands(inst).iter().filter_map(|operand| operand.as_inst()).for_each(|operand| self.mark(operand));
            if !self.global_stores.is_empty() {
                self.mark_global_stores(builder, inst);
            }
            match body[inst].op {
                Op::Alloca { .. } => {
                    self.local_stores.remove(&inst).into_iter().flatten().for_each(|store| self.mark(store))
                }
                Op::Phi => {
                    body.incoming(inst).filter_map(|(_, block)| body.terminator(block)).for_each(|jump| self.mark(jump))
                }
                _ => {}
            }
            if let Some(control) = &mut control {
                control.take_deciders(inst).for_each(|branch| self.mark(branch));
                if self.is_convergent.get(inst.index()) == Some(&true) {
                    control.take_repeaters(inst).for_each(|branch| self.mark(branch));
                }
            }
        }
    }
}

fn unshared_variable(builder: &Builder, pointer: Value) -> Option<usize> {
    builder.unshared_globals.get(&builder.pointer_base(pointer).as_global()?).copied()
}

fn sweep(builder: &mut Builder, is_live: &[bool], control: Option<&ControlDependence>) -> bool {
    let body = &mut builder.body;
    let mut has_removed_branch = false;
    for position in 0..body.order.len() {
        let block = body.order[position];
        let Some(last) = body[block].pop() else { continue };
        body[block].retain(|inst| is_live[inst.index()]);
        body[block].push(last);
        let after = control.and_then(|control| control.post.parent(block));
        if let Some(after) = after.filter(|_| !is_live[last.index()] && body[last].op != Op::Br) {
            control_flow::make_jump(body, last, after.value());
            has_removed_branch = true;
        }
    }
    has_removed_branch
}
