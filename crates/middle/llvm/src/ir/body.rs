//! The code of one function.
//!
//! Instructions and blocks live in arenas and keep their ids for good. An instruction counts only while some block of
//! [`Body::order`] lists it. There are no use lists.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::pool::List;
use crate::{Attributes, BlockId, Flags, FunctionId, Inst, InstId, MdId, MdKind, Op, TypeId, Value};

/// The metadata on one instruction, in the order of its kinds.
pub type Attachments = SmallVec<[(MdKind, MdId); 2]>;

/// A place in the code: just before the instruction at `index` in `block`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Point {
    pub block: BlockId,
    pub index: usize,
}

/// What passes have done to a body, in order, for whoever holds ids from before them.
#[derive(Clone, Debug, Default)]
pub struct Rewrites {
    /// Instructions, each with the value that took its place.
    pub values: Vec<(InstId, Value)>,
    /// Blocks, each with the only predecessor, to which its instructions were appended.
    pub blocks: Vec<(BlockId, BlockId)>,
    /// Empty blocks that are now skipped, each with the header of the loop that it was the way into.
    pub loop_entries: Vec<(BlockId, BlockId)>,
    /// Blocks that some paths now go around, each with the block where those arrive.
    pub bypassed: Vec<(BlockId, BlockId)>,
}

#[derive(Clone, Debug, Default)]
pub struct Body {
    pub params: Vec<TypeId>,
    /// Indexed by [`InstId`].
    pub insts: Vec<Inst>,
    /// The instructions of each block, indexed by [`BlockId`]: phis first, and a terminator last.
    pub blocks: Vec<Vec<InstId>>,
    /// The blocks that are written, entry first. A declaration has none.
    pub order: Vec<BlockId>,
    /// Names of instructions, arguments and blocks. They need not be unique: writing makes them so.
    pub names: FxHashMap<Value, String>,
    pub attachments: FxHashMap<InstId, Attachments>,
    pub call_attributes: FxHashMap<InstId, Attributes>,
    /// Kept only for debugging.
    pub rewrites: Option<Box<Rewrites>>,
    /// From bitcode that kept the order of uses: where text lists each edge into a block, from the last edge back.
    pub(crate) predecessor_ranks: FxHashMap<BlockId, Vec<u64>>,
    pool: Vec<Value>,
}

impl Body {
    pub fn new(params: &[TypeId]) -> Body {
        Body { params: params.to_vec(), ..Body::default() }
    }

    /// Makes room for `count` more instructions of typical size.
    pub fn reserve(&mut self, count: usize) {
        const TYPICAL_OPERANDS: usize = 3;
        self.insts.reserve(count);
        self.pool.reserve(count * TYPICAL_OPERANDS);
    }

    /// A new empty block, not yet in [`Body::order`].
    pub fn create_block(&mut self) -> BlockId {
        const TYPICAL_INSTRUCTIONS: usize = 16;
        self.blocks.push(Vec::with_capacity(TYPICAL_INSTRUCTIONS));
        BlockId(self.blocks.len() as u32 - 1)
    }

    /// A new empty block at the end of [`Body::order`].
    pub fn append_block(&mut self) -> BlockId {
        let block = self.create_block();
        self.order.push(block);
        block
    }

    /// A new instruction, not yet in any block.
    #[inline]
    pub fn create(&mut self, op: Op, flags: Flags, ty: TypeId, operands: &[Value], position: u32) -> InstId {
        let operands = List::append(&mut self.pool, operands);
        self.insts.push(Inst { op, flags, ty, position, operands });
        InstId(self.insts.len() as u32 - 1)
    }

    /// Puts `inst` at the end of `block`.
    #[inline]
    pub fn place(&mut self, block: BlockId, inst: InstId) {
        self.blocks[block.index()].push(inst);
    }

    /// Puts each instruction at its point. The points are sorted, and are those from before any insertion.
    pub fn insert(&mut self, insertions: &[(Point, InstId)]) {
        for insertions in insertions.chunk_by(|first, second| first.0.block == second.0.block) {
            let block = &mut self[insertions[0].0.block];
            let (old, mut copied) = (std::mem::take(block), 0);
            for &(Point { index, .. }, inst) in insertions {
                block.extend(&old[std::mem::replace(&mut copied, index)..index]);
                block.push(inst);
            }
            block.extend(&old[copied..]);
        }
    }

    #[inline]
    pub fn operands(&self, inst: InstId) -> &[Value] {
        &self.pool[self[inst].operands.range()]
    }

    #[inline]
    pub fn operands_mut(&mut self, inst: InstId) -> &mut [Value] {
        &mut self.pool[self.insts[inst.index()].operands.range()]
    }

    /// Replaces the operands by a list of any length.
    pub fn set_operands(&mut self, inst: InstId, operands: &[Value]) {
        let list = &mut self.insts[inst.index()].operands;
        if operands.len() <= list.len as usize {
            list.len = operands.len() as u32;
            self.pool[list.range()].copy_from_slice(operands);
        } else {
            *list = List::append(&mut self.pool, operands);
        }
    }

    /// Adds operands at the end. Unless the list is the newest, this copies it.
    pub fn push_operands(&mut self, inst: InstId, more: &[Value]) {
        let list = &mut self.insts[inst.index()].operands;
        let old = list.range();
        if old.end != self.pool.len() {
            list.start = self.pool.len() as u32;
            self.pool.extend_from_within(old);
        }
        self.pool.extend_from_slice(more);
        list.len += more.len() as u32;
    }

    /// The instructions that are written, in order.
    pub fn placed(&self) -> impl DoubleEndedIterator<Item = InstId> + Clone + '_ {
        self.order.iter().flat_map(|&block| self[block].iter().copied())
    }

    /// The block of each placed instruction, indexed by [`InstId`].
    pub fn homes(&self) -> Vec<BlockId> {
        let mut homes = vec![BlockId(0); self.insts.len()];
        for &block in &self.order {
            self[block].iter().for_each(|inst| homes[inst.index()] = block);
        }
        homes
    }

    /// The function of each direct call that is placed.
    pub fn callees(&self) -> impl Iterator<Item = FunctionId> + Clone + '_ {
        self.placed().filter_map(|inst| Some(self.as_call(inst)?.0))
    }

    /// Whatever can have a name, in the order of text: the arguments, then each block and the results in it.
    pub fn local_values(&self) -> impl Iterator<Item = Value> + '_ {
        let in_blocks = self.order.iter().flat_map(|&block| {
            let results = self[block].iter().filter(|&&inst| self[inst].ty != TypeId::VOID);
            [block.value()].into_iter().chain(results.map(|inst| inst.value()))
        });
        (0..self.params.len()).map(Value::argument).chain(in_blocks)
    }

    /// The last instruction of `block`, if it is a terminator.
    #[inline]
    pub fn terminator(&self, block: BlockId) -> Option<InstId> {
        self[block].last().copied().filter(|&inst| self[inst].op.is_terminator())
    }

    /// The target of each edge out of `block`, so a block may come twice.
    pub fn successors(&self, block: BlockId) -> impl DoubleEndedIterator<Item = BlockId> + '_ {
        let operands = self.terminator(block).map_or(&[][..], |inst| self.operands(inst));
        operands.iter().filter_map(|operand| operand.as_block())
    }

    pub fn phis(&self, block: BlockId) -> impl Iterator<Item = InstId> + '_ {
        self[block].iter().copied().take_while(|&inst| self[inst].op == Op::Phi)
    }

    pub fn incoming(&self, phi: InstId) -> impl Iterator<Item = (Value, BlockId)> + '_ {
        self.operands(phi).chunks_exact(2).filter_map(|pair| Some((pair[0], pair[1].as_block()?)))
    }

    /// Tells the phis of `block` that what came from `old` now comes from `new`.
    pub fn rename_incoming(&mut self, block: BlockId, old: BlockId, new: BlockId) {
        for index in 0..self.phis(block).count() {
            let operands = self.operands_mut(self[block][index]);
            operands.iter_mut().filter(|operand| **operand == old.value()).for_each(|operand| *operand = new.value());
        }
    }

    /// The function and arguments of a direct call.
    #[inline]
    pub fn as_call(&self, inst: InstId) -> Option<(FunctionId, &[Value])> {
        if self[inst].op != Op::Call {
            return None;
        }
        let (callee, arguments) = self.operands(inst).split_first()?;
        Some((callee.as_function()?, arguments))
    }

    pub fn set_name(&mut self, value: impl Into<Value>, name: impl Into<String>) {
        self.names.insert(value.into(), name.into());
    }

    /// Attaches `node` to `inst`, in place of any node of that kind.
    pub fn attach(&mut self, inst: InstId, kind: MdKind, node: MdId) {
        let attachments = self.attachments.entry(inst).or_default();
        match attachments.binary_search_by_key(&kind, |&(kind, _)| kind) {
            Ok(index) => attachments[index].1 = node,
            Err(index) => attachments.insert(index, (kind, node)),
        }
    }

    #[inline]
    pub fn attachments_of(&self, inst: InstId) -> &[(MdKind, MdId)] {
        self.attachments.get(&inst).map_or(&[], |attachments| attachments)
    }

    pub fn attachment(&self, inst: InstId, kind: MdKind) -> Option<MdId> {
        self.attachments_of(inst).iter().find(|attachment| attachment.0 == kind).map(|attachment| attachment.1)
    }
}

super::index_by_id!(Body { InstId => insts: Inst, BlockId => blocks: Vec<InstId>, });
