//! Spreads `precise` back from values to everything that they are computed from.

use hlslc_llvm::{BlockId, Flags, InstId, Op, Value};
use rustc_hash::FxHashMap;

use super::control_dependence::ControlDependence;
use crate::Builder;

/// The values that something `precise` was given, and the blocks in which it was.
#[derive(Default)]
pub struct PreciseUses {
    values: Vec<Value>,
    blocks: Vec<BlockId>,
}

impl PreciseUses {
    pub fn add(&mut self, block: BlockId, values: impl IntoIterator<Item = Value>) {
        self.values.extend(values);
        if self.blocks.last() != Some(&block) {
            self.blocks.push(block);
        }
    }
}

/// Marks `uses` and their sources as precise, with every condition that decides whether one of them is reached.
pub fn make_precise(builder: &mut Builder, uses: PreciseUses) {
    if uses.blocks.is_empty() {
        return;
    }
    let cfg = super::remove_unreachable(&mut builder.body);
    let (mut dependence, mut sources) = (ControlDependence::new(&builder.body, &cfg, false), Sources::new(builder));
    let is_placed = placed(builder);
    let ends = uses.blocks.iter().filter(|&&block| cfg.is_reachable(block));
    for end in ends.filter_map(|&block| builder.body.terminator(block)) {
        sources.pending.extend(dependence.take_deciders(end).map(InstId::value));
    }
    sources.pending.extend(uses.values);
    while let Some(inst) = sources.next() {
        sources.follow(builder, inst);
        if !is_placed[inst.index()] {
            continue;
        }
        sources.pending.extend(dependence.take_deciders(inst).map(InstId::value));
        if builder.body[inst].op == Op::Phi {
            let arrivals = builder.body.incoming(inst).filter_map(|(_, block)| builder.body.terminator(block));
            sources.pending.extend(arrivals.map(InstId::value));
        } else if has_float_mode(builder, inst) {
            builder.body[inst].flags = Flags::PRECISE;
        }
    }
}

fn placed(builder: &Builder) -> Vec<bool> {
    let mut is_placed = vec![false; builder.body.insts.len()];
    builder.body.placed().for_each(|inst| is_placed[inst.index()] = true);
    is_placed
}

fn has_float_mode(builder: &Builder, inst: InstId) -> bool {
    let found = builder.body[inst];
    let first_member = builder.module.types.fields(found.ty).first().copied();
    found.flags.contains(Flags::FAST)
        || (found.op == Op::Call && builder.element_type(first_member.unwrap_or(found.ty)).is_float())
}

/// A search backwards from values, which meets each instruction once.
struct Sources {
    /// The writes to each variable that no load has led to yet.
    writes: FxHashMap<Value, Vec<Value>>,
    is_seen: Vec<bool>,
    pending: Vec<Value>,
}

impl Sources {
    fn new(builder: &Builder) -> Self {
        let body = &builder.body;
        let mut writes = FxHashMap::<Value, Vec<Value>>::default();
        for inst in body.placed() {
            if matches!(body[inst].op, Op::Store { .. } | Op::AtomicRmw(..) | Op::CmpXchg { .. }) {
                writes.entry(builder.pointer_base(body.operands(inst)[0])).or_default().push(inst.value());
            }
        }
        Sources { writes, is_seen: vec![false; body.insts.len()], pending: Vec::new() }
    }

    fn next(&mut self) -> Option<InstId> {
        let insts = std::iter::from_fn(|| self.pending.pop()).filter_map(Value::as_inst);
        insts.into_iter().find(|inst| !std::mem::replace(&mut self.is_seen[inst.index()], true))
    }

    /// Goes on to the operands of `inst`, and from a load to all that writes its variable.
    fn follow(&mut self, builder: &Builder, inst: InstId) {
        let operands = builder.body.operands(inst);
        self.pending.extend_from_slice(operands);
        if let Op::Load { .. } = builder.body[inst].op {
            self.pending.extend(self.writes.remove(&builder.pointer_base(operands[0])).into_iter().flatten());
        }
    }
}
