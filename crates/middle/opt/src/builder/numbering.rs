//! Value numbering: finds an equal instruction that dominates the cursor.

use std::hash::{Hash, Hasher};
use std::ops::RangeInclusive;

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use hlslc_llvm::{BlockId, Body, InstId, Op, Value};
use rustc_hash::FxHasher;

use super::Candidate;
use super::dominance::DominatorPath;

struct Numbered {
    hash: u32,
    inst: InstId,
    block: BlockId,
    /// How many writes came before it.
    time: u32,
}

#[derive(Default)]
pub(crate) struct Numbering {
    table: HashTable<Numbered>,
}

/// Leaves out the operation's immediates, but for the index of a member: few instructions differ only in those.
#[inline]
fn hash_of(op: Op, operands: &[Value]) -> u32 {
    let mut hasher = FxHasher::default();
    std::mem::discriminant(&op).hash(&mut hasher);
    hasher.write_u32(if let Op::ExtractValue(index) = op { index } else { 0 });
    operands.iter().for_each(|operand| operand.hash(&mut hasher));
    hasher.finish() as u32
}

/// The table takes its tags from the high bits and its buckets from the low ones.
fn widen(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

impl Numbering {
    pub fn clear(&mut self) {
        const TYPICAL_VALUES: usize = 400;
        self.table.clear();
        self.table.reserve(TYPICAL_VALUES, |_| 0);
    }

    /// How many writes came before `inst`, unless an equal one has taken its place.
    pub fn time_of(&self, inst: InstId, op: Op, operands: &[Value]) -> Option<u32> {
        self.table.find(widen(hash_of(op, operands)), |known| known.inst == inst).map(|known| known.time)
    }

    /// `times` run from the earliest at which an equal instruction will do to the present. Without `dominators`, it
    /// must be in `block`.
    pub fn find_or_append(
        &mut self,
        body: &mut Body,
        candidate: Candidate<'_>,
        times: RangeInclusive<u32>,
        (block, dominators): (BlockId, Option<&DominatorPath>),
        append: impl FnOnce(&mut Body) -> InstId,
    ) -> InstId {
        let Candidate { op, flags, ty, operands } = candidate;
        let hash = hash_of(op, operands);
        let is_equal = |known: &Numbered| {
            let inst = &body[known.inst];
            known.hash == hash
                && (inst.op, inst.flags, inst.ty) == (op, flags, ty)
                && body.operands(known.inst).iter().eq(operands)
        };
        let entry = self.table.entry(widen(hash), is_equal, |known| widen(known.hash));
        if let Entry::Occupied(occupied) = &entry {
            let known = occupied.get();
            let is_at_hand = dominators.map_or(known.block == block, |path| path.dominates_current(known.block));
            if is_at_hand && known.time >= *times.start() {
                return known.inst;
            }
        }
        let inst = append(body);
        entry.insert(Numbered { hash, inst, block, time: *times.end() });
        inst
    }
}
