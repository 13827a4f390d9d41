//! Blocks, their phis and their terminators.

use hlslc_llvm::{BlockId, Body, InstId, Op as Ir, Value};
use hlslc_spirv_module::{Id, Instruction, Operand, Type};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use spirv::{LoopControl, Op, SelectionControl};

use super::structure::{Kind, Merge};
use super::survey::Uses;
use super::{Function, Typed};

struct Incoming {
    from: BlockId,
    phi: InstId,
    /// Which of the phi's pairs it is.
    pair: usize,
    value: Value,
    /// None for a constant, which can take any type.
    id: Option<Id>,
}

/// A phi takes its type from the first value to reach it, and its operands when all blocks are done.
pub(super) struct Phis {
    /// Sorted by source.
    incoming: Vec<Incoming>,
    types: FxHashMap<InstId, Id>,
    positions: FxHashMap<InstId, usize>,
}

/// Once for each source, however many edges it has.
fn incoming_of(body: &Body, phi: InstId) -> impl Iterator<Item = (Value, BlockId)> {
    let mut last = None;
    body.incoming(phi).filter(move |&(_, from)| last.replace(from) != Some(from))
}

impl Phis {
    pub fn new(body: &Body, uses: &[Uses]) -> Phis {
        let mut incoming = Vec::new();
        for phi in body.order.iter().flat_map(|&block| body.phis(block)).filter(|phi| uses[phi.index()].is_live()) {
            let pairs = incoming_of(body, phi).enumerate();
            incoming.extend(pairs.map(|(pair, (value, from))| Incoming { from, phi, pair, value, id: None }));
        }
        incoming.sort_by_key(|incoming| incoming.from);
        Phis { incoming, types: FxHashMap::default(), positions: FxHashMap::default() }
    }
}

impl Function<'_> {
    fn label(&mut self, block: BlockId) -> Operand {
        Operand::Id(*self.labels[block.index()].get_or_insert_with(|| self.spirv.new_id()))
    }

    pub(super) fn block(&mut self, block: BlockId) {
        let body = &self.ir.body;
        self.block = block;
        (self.location.line, self.location.scope) = (None, None);
        let result = self.label(block).as_id();
        self.code.push(Instruction { result, ..Instruction::new(Op::Label, &[]) });
        for &inst in body[block].iter().filter(|inst| self.uses[inst.index()].is_live()) {
            match (body[inst].op, self.kinds[inst.index()]) {
                (_, Kind::Remade) => {}
                (Ir::Phi, _) => self.phi(inst),
                (op, kind) => {
                    self.move_to(body[inst].position);
                    if op.is_terminator() {
                        self.terminator(inst)
                    } else {
                        self.instruction(inst)
                    }
                    if kind == Kind::Final {
                        return;
                    }
                }
            }
        }
    }

    fn phi(&mut self, phi: InstId) {
        let (ir, known) = (self.ir, self.phis.types.get(&phi).copied());
        let ty = known.unwrap_or_else(|| self.unsigned(ir.body[phi].ty));
        let operands: SmallVec<[_; 8]> = incoming_of(&ir.body, phi).flat_map(|it| [self.label(it.1); 2]).collect();
        self.phis.types.insert(phi, ty);
        self.phis.positions.insert(phi, self.code.len());
        let result = self.compute(Op::Phi, ty, &operands);
        self.results[phi.index()] = Some(result);
        self.keep_relaxed(phi, result.id);
    }

    /// Makes the values that the current block gives to phis.
    fn feed_phis(&mut self) {
        let mut index = self.phis.incoming.partition_point(|incoming| incoming.from < self.block);
        while let Some(&Incoming { phi, value, .. }) = self.phis.incoming.get(index).filter(|it| it.from == self.block)
        {
            if !value.is_constant() {
                let fed = match self.phis.types.get(&phi) {
                    Some(&ty) => self.value_as(value, ty),
                    None => self.value(value),
                };
                self.check_choice(fed);
                self.phis.types.entry(phi).or_insert(fed.ty);
                self.phis.incoming[index].id = Some(fed.id);
            }
            index += 1;
        }
    }

    /// Logical addressing has no phi, select or local array of pointers or descriptors.
    pub(super) fn check_choice(&mut self, value: Typed) {
        match self.spirv.get(value.ty) {
            Type::Pointer { class: spirv::StorageClass::PhysicalStorageBuffer, .. } => {}
            Type::Pointer { .. } | Type::Image(_) | Type::Sampler | Type::SampledImage { .. } => {
                self.fail("a choice between objects at run time cannot be expressed in SPIR-V");
            }
            _ => {}
        }
    }

    pub(super) fn complete_phis(&mut self) {
        for Incoming { phi, pair, value, id, .. } in std::mem::take(&mut self.phis.incoming) {
            let id = id.unwrap_or_else(|| self.value_as(value, self.phis.types[&phi]).id);
            self.code.operands_mut(self.phis.positions[&phi])[2 * pair] = id.into();
        }
    }

    fn terminator(&mut self, branch: InstId) {
        self.feed_phis();
        let (op, values) = (self.ir.body[branch].op, self.ir.body.operands(branch));
        let mut operands = SmallVec::<[Operand; 4]>::new();
        let mut selector_type = None;
        for &value in values {
            match (value.as_block(), selector_type) {
                (Some(block), _) => operands.push(self.label(block)),
                (None, Some(ty)) => operands.extend(self.spirv.literal(ty, self.ir.as_int(value).unwrap_or(0))),
                (None, None) => {
                    let selector = if op == Ir::Switch { self.integer(value) } else { self.value(value) };
                    selector_type = Some(selector.ty);
                    operands.push(selector.into());
                }
            }
        }
        self.merge(branch);
        let op = match op {
            Ir::Br => Op::Branch,
            Ir::CondBr => Op::BranchConditional,
            Ir::Switch => Op::Switch,
            Ir::Ret if values.is_empty() => Op::Return,
            Ir::Ret => Op::ReturnValue,
            _ => Op::Unreachable,
        };
        self.statement(op, &operands);
    }

    fn merge(&mut self, branch: InstId) {
        let ir = self.ir;
        match self.structure.merges[self.block.index()] {
            None => {}
            Some(Merge::Selection(merge)) => {
                let control = match ir.dialect.flattens(&ir.module, &ir.body, branch) {
                    Some(true) => SelectionControl::FLATTEN,
                    Some(false) => SelectionControl::DONT_FLATTEN,
                    None => SelectionControl::NONE,
                };
                let operands = [self.label(merge), control.bits().into()];
                self.statement(Op::SelectionMerge, &operands);
            }
            Some(Merge::Loop { merge, next, back_edge }) => {
                let hint = ir.dialect.flattens(&ir.module, &ir.body, back_edge);
                let control = match hint.filter(|_| ir.body[back_edge].op == Ir::Br) {
                    Some(true) => LoopControl::UNROLL,
                    Some(false) => LoopControl::DONT_UNROLL,
                    None => LoopControl::NONE,
                };
                let operands = [self.label(merge), self.label(next), control.bits().into()];
                self.statement(Op::LoopMerge, &operands);
            }
        }
    }
}
