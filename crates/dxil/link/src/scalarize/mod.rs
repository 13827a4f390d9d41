//! Rebuilds a function so that each value is a scalar, and each variable a scalar or a flat array.
//!
//! A value becomes a list of leaves, and a pointer a variable and a count of leaves into it, so the casts between a
//! matrix, a vector and an array vanish. Values are put together again only for calls and for the function's own
//! parameters and result. From shader model 6.9, vector arithmetic stays as it is, and its results are taken apart only
//! where they must be. All goes through the folding builder.

mod addresses;
mod bits;
mod buffers;
mod calls;
mod memory;
mod tracing;
mod variables;
mod vectors;

use hlslc_dxil::{Profile, is_leaf_type};
use hlslc_llvm::{BlockId, Body, Cfg, Dominators, Flags, InstId, Op, TypeId, Types, Value, ValueKind};
use hlslc_opt::{Builder, FloatMode};
use smallvec::{SmallVec, smallvec};

use crate::shapes::{LeafCounts, MOST_LEAVES, constant_leaves, leaf_types};
use crate::trace::{Record, Trace};
use addresses::Address;
use bits::Bits;
pub use variables::Variables;

type Leaves = SmallVec<[Value; 4]>;

/// The error says what the function does, as in "casts a pointer to a number".
type Result<T> = std::result::Result<T, &'static str>;

const NATIVE_VECTOR_MODEL: u8 = 9;
const TOO_LARGE: &str = "has a value that is too large";

/// What an instruction has become.
#[derive(Clone)]
enum Part {
    Leaves(Leaves),
    Address(Box<Address>),
    Bits(Box<Bits>),
}

struct Scalarizer<'a> {
    builder: &'a mut Builder,
    old: &'a Body,
    profile: Profile,
    variables: &'a mut Variables,
    counts: &'a mut LeafCounts,
    /// By old instruction.
    parts: Vec<Part>,
    arguments: Vec<Leaves>,
    /// By old block.
    blocks: Vec<BlockId>,
    /// Each old phi with the new ones, whose operands are added last.
    phis: Vec<(InstId, Leaves)>,
    trace: Option<&'a Trace>,
    records: Vec<Record>,
}

/// Leaves the new form of `old`, whose blocks must all be reachable, in the builder. Gives the places of the
/// notes that `trace` has for it.
pub fn scalarize(
    builder: &mut Builder,
    old: &Body,
    profile: Profile,
    variables: &mut Variables,
    counts: &mut LeafCounts,
    trace: Option<&Trace>,
) -> Result<Vec<Record>> {
    let cfg = Cfg::new(old);
    let dominators = Dominators::new(&cfg);
    builder.begin_body();
    builder.body.params.clone_from(&old.params);
    let mut blocks = vec![builder.block(); old.blocks.len()];
    for &block in cfg.reverse_postorder() {
        if let Some(parent) = dominators.parent(block) {
            blocks[block.index()] = builder.create_block(blocks[parent.index()]);
        }
    }
    variables.enter(&builder.module, old);
    let (parts, arguments, phis) = (vec![Part::Leaves(Leaves::new()); old.insts.len()], Vec::new(), Vec::new());
    Scalarizer { builder, old, profile, variables, counts, parts, arguments, blocks, phis, trace, records: Vec::new() }
        .run(&cfg)
}

impl Scalarizer<'_> {
    fn run(mut self, cfg: &Cfg) -> Result<Vec<Record>> {
        let mode = self.builder.float_mode;
        self.builder.position = 0;
        for position in 0..self.old.params.len() {
            let leaves = self.split(Value::argument(position))?;
            self.arguments.push(leaves);
        }
        for &block in cfg.reverse_postorder() {
            self.builder.move_to(self.blocks[block.index()]);
            if cfg.is_loop_header(block) {
                self.builder.enter_loop();
            }
            for &inst in &self.old[block] {
                let is_precise = self.old[inst].flags.contains(Flags::PRECISE);
                self.builder.float_mode = if is_precise { FloatMode::Precise } else { mode };
                self.trace(inst);
                self.parts[inst.index()] = self.instruction(inst)?;
            }
        }
        (self.builder.float_mode, self.builder.position) = (mode, 0);
        self.complete_phis().map(|()| self.records)
    }

    fn instruction(&mut self, inst: InstId) -> Result<Part> {
        let (found, operands) = (self.old[inst], self.old.operands(inst));
        if let Some(part) = self.move_bits(inst)? {
            return Ok(part);
        }
        self.check_width(found.ty)?;
        let is_pointer = self.types().pointee(found.ty).is_some();
        let leaves = match found.op {
            Op::Alloca { align } => return self.allocate(inst, align).map(Part::Address),
            Op::GetElementPtr | Op::Cast(_) if is_pointer => {
                return self.derive(found.op, found.ty, operands).map(Part::Address);
            }
            Op::Phi => self.phi(inst)?,
            Op::Binary(_) | Op::Cast(_) | Op::ICmp(_) | Op::FCmp(_) | Op::Select | Op::ShuffleVector
                if self.is_native(found.ty) =>
            {
                self.copy(inst)?
            }
            Op::Select => self.select(operands)?,
            Op::Call => self.call(inst)?,
            Op::Load { .. } => self.load(found.op, operands[0], found.ty)?,
            Op::Store { .. } => self.store(found.op, operands[0], operands[1])?,
            Op::AtomicRmw(..) | Op::CmpXchg { .. } | Op::Fence(_) => self.copy(inst)?,
            op if op.is_terminator() => self.terminator(inst)?,
            op => self.compute(op, found.flags, found.ty, operands)?,
        };
        Ok(if is_pointer { Part::Address(self.address_from(found.ty, leaves)) } else { Part::Leaves(leaves) })
    }

    fn types(&self) -> &Types {
        &self.builder.module.types
    }

    fn has_native_vectors(&self) -> bool {
        self.profile.has_model(NATIVE_VECTOR_MODEL)
    }

    fn is_native(&self, ty: TypeId) -> bool {
        self.has_native_vectors() && self.types().vector_len(ty).is_some()
    }

    /// The new form of an old value, if it is a vector that was kept whole.
    fn native(&self, value: Value) -> Option<Value> {
        let Part::Leaves(leaves) = &self.parts[value.as_inst()?.index()] else { return None };
        leaves.first().copied().filter(|&first| self.is_native(self.builder.type_of(first)))
    }

    fn old_type(&self, value: Value) -> TypeId {
        self.builder.module.type_of(self.old, value)
    }

    fn count(&mut self, ty: TypeId) -> u64 {
        self.counts.of(&self.builder.module.types, ty)
    }

    fn leaf_types(&mut self, ty: TypeId) -> Result<Vec<TypeId>> {
        if self.count(ty) <= MOST_LEAVES { Ok(leaf_types(self.types(), ty)) } else { Err(TOO_LARGE) }
    }

    /// The leaves of a value of the old body. Those of a pointer are what a choice among pointers takes.
    fn leaves(&mut self, value: Value) -> Result<Leaves> {
        let ty = self.old_type(value);
        self.check_width(ty)?;
        if self.types().pointee(ty).is_some() {
            return self.pointers_to_choose(value);
        }
        if let Some(vector) = self.native(value) {
            return self.split(vector);
        }
        match value.kind() {
            ValueKind::Inst(inst) => match &self.parts[inst.index()] {
                Part::Leaves(leaves) => Ok(leaves.clone()),
                Part::Bits(bits) => self.regroup(&bits.clone(), ty),
                Part::Address(_) => Err("uses a pointer as a number"),
            },
            ValueKind::Argument(argument) => Ok(self.arguments[argument.index()].clone()),
            ValueKind::Block(block) => Ok(smallvec![self.blocks[block.index()].value()]),
            _ if is_leaf_type(self.types(), ty) => Ok(smallvec![value]),
            _ => {
                let mut leaves = Leaves::new();
                self.leaf_types(ty)?;
                constant_leaves(&mut self.builder.module, value, &[], &mut leaves).ok_or("computes with an address")?;
                Ok(leaves)
            }
        }
    }

    fn phi(&mut self, inst: InstId) -> Result<Leaves> {
        let (ty, block) = (self.old[inst].ty, self.builder.block());
        let types = match self.types().pointee(ty) {
            Some(_) => self.types_to_choose(ty)?,
            None if self.is_native(ty) => vec![ty],
            None => self.leaf_types(ty)?,
        };
        let phis: Leaves = types.into_iter().map(|ty| self.builder.append(block, Op::Phi, ty, &[]).value()).collect();
        self.phis.push((inst, phis.clone()));
        Ok(phis)
    }

    fn complete_phis(&mut self) -> Result<()> {
        for (old, phis) in std::mem::take(&mut self.phis) {
            let mut operands = vec![Vec::new(); phis.len()];
            for (value, from) in self.old.incoming(old) {
                // The address of a leaf may need instructions, which go before the jump.
                let from = self.blocks[from.index()];
                self.builder.move_to(from);
                let jump = self.builder.body[from].pop();
                let leaves =
                    if self.is_native(self.old[old].ty) { smallvec![self.whole(value)?] } else { self.leaves(value)? };
                self.builder.body[from].extend(jump);
                operands.iter_mut().zip(leaves).for_each(|(operands, leaf)| operands.extend([leaf, from.value()]));
            }
            for (phi, operands) in phis.iter().filter_map(|phi| phi.as_inst()).zip(operands) {
                self.builder.body.set_operands(phi, &operands);
            }
        }
        Ok(())
    }

    fn terminator(&mut self, inst: InstId) -> Result<Leaves> {
        let operands = self.wholes(self.old.operands(inst))?;
        let copy = self.builder.append(self.builder.block(), self.old[inst].op, TypeId::VOID, &operands);
        self.old.attachments_of(inst).iter().for_each(|&(kind, node)| self.builder.body.attach(copy, kind, node));
        Ok(Leaves::new())
    }
}
