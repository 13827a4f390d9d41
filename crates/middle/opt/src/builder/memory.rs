//! Which earlier reads and stores of memory still hold. What is not known to write elsewhere may write anything.

use hlslc_llvm::{BlockId, InstId, Op, Value};
use rustc_hash::FxHashMap;

use super::Builder;
use crate::Access;

/// A part of memory that writes to other parts leave alone.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Region {
    /// One allocation of the function. Other code reaches it only by being given its address.
    Local(Value),
    /// Globals, resources, what parameters point to, and the state behind operations.
    Outside,
    Any,
}

/// When each region was last written, in the order in which the code is built or revisited.
#[derive(Default)]
pub(crate) struct Writes {
    now: u32,
    of_any: u32,
    of_outside: u32,
    of_locals: FxHashMap<Value, u32>,
    /// For an address in a local, the latest value stored, with its block and time.
    stored: FxHashMap<Value, (Value, BlockId, u32)>,
}

impl Writes {
    pub fn clear(&mut self) {
        self.of_locals.clear();
        self.stored.clear();
    }

    pub fn now(&self) -> u32 {
        self.now
    }

    pub fn note(&mut self, region: Region) {
        self.now += 1;
        match region {
            Region::Local(allocation) => _ = self.of_locals.insert(allocation, self.now),
            Region::Outside => self.of_outside = self.now,
            Region::Any => self.of_any = self.now,
        }
    }

    /// The time from which reads of `region` hold.
    pub fn latest(&self, region: Region) -> u32 {
        self.of_any.max(match region {
            Region::Local(allocation) => self.of_locals.get(&allocation).copied().unwrap_or(0),
            Region::Outside => self.of_outside,
            Region::Any => self.now,
        })
    }
}

impl Builder {
    /// Call it at the header of each loop.
    pub fn enter_loop(&mut self) {
        self.has_met_loop = true;
        self.forget_memory();
    }

    /// Stops earlier reads of writable memory from standing in for later ones.
    pub fn forget_memory(&mut self) {
        self.writes.note(Region::Any);
    }

    /// The variable that `pointer` points into.
    pub fn pointer_base(&self, pointer: Value) -> Value {
        match (self.definition(pointer), pointer.as_constant()) {
            (Some((Op::GetElementPtr | Op::Cast(_), operands)), _) => self.pointer_base(operands[0]),
            (_, Some(constant)) => {
                self.module.constants.operands(constant).first().map_or(pointer, |&base| self.pointer_base(base))
            }
            _ => pointer,
        }
    }

    pub(super) fn points_to_constant(&self, pointer: Value) -> bool {
        self.constant_global(self.pointer_base(pointer)).is_some()
    }

    pub(crate) fn constant_global(&self, base: Value) -> Option<&hlslc_llvm::Global> {
        Some(&self.module[base.as_global().filter(|&id| Some(id) != self.opaque_global)?])
            .filter(|global| global.is_constant)
    }

    pub(crate) fn region_of(&self, pointer: Value) -> Region {
        let base = self.pointer_base(pointer);
        match self.definition(base) {
            _ if !self.infers => Region::Any,
            Some((Op::Alloca { .. }, _)) => Region::Local(base),
            Some(_) => Region::Any,
            None => Region::Outside,
        }
    }

    /// What `inst` may read, or show to other threads.
    pub(crate) fn region_read_by(&self, inst: InstId) -> Option<Region> {
        let operands = self.body.operands(inst);
        match self.body[inst].op {
            Op::Load { .. } => Some(self.region_of(operands[0])),
            Op::Call => match self.operation(operands) {
                Some(operation) => (operation.access != Access::None).then(|| self.region_of_arguments(&operands[2..])),
                None => Some(Region::Any),
            },
            Op::AtomicRmw(..) | Op::CmpXchg { .. } | Op::Fence(_) => Some(Region::Any),
            _ => None,
        }
    }

    /// What an operation with these `arguments` can reach.
    pub(super) fn region_of_arguments(&self, arguments: &[Value]) -> Region {
        let is_pointer = |&argument: &Value| self.module.types.pointee(self.type_of(argument)).is_some();
        if arguments.iter().any(is_pointer) { Region::Any } else { Region::Outside }
    }

    /// Call it after the store has been noted as a write.
    pub(super) fn remember_store(&mut self, pointer: Value, value: Value) {
        self.writes.stored.insert(pointer, (value, self.block, self.writes.now));
    }

    /// The address that `value` was loaded from, if nothing may have written there since.
    pub fn current_source(&self, value: Value) -> Option<Value> {
        let (op @ Op::Load { .. }, &[pointer]) = self.definition(value)? else { return None };
        let since = self.writes.latest(self.region_of(pointer));
        self.numbering.time_of(value.as_inst()?, op, &[pointer]).is_some_and(|time| time >= since).then_some(pointer)
    }

    /// What a load from `pointer`, which is in `region`, is sure to give.
    pub(super) fn stored_at(&self, pointer: Value, region: Region) -> Option<Value> {
        let &(value, block, time) = self.writes.stored.get(&pointer)?;
        (time >= self.writes.latest(region) && self.dominators.dominates_current(block)).then_some(value)
    }
}
