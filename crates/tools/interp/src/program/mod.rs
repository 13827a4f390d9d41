//! A module, decoded into steps on scalar registers.
//!
//! Every value is a run of scalars, and memory is addressed in scalars too. DXIL has no recursion, so each register
//! and each `alloca` has one fixed home for the whole program.

mod decode;
mod order;
mod values;
mod vectors;

use std::num::NonZeroU32;

use hlslc_dxil::{Binding, DxilOp, Module, ResourceClass, ResourceProperties};
use hlslc_llvm::{AtomicOp, BinaryOp, CastOp, FloatPredicate, FunctionId, InstId, IntPredicate};
use smallvec::SmallVec;

use crate::{Scalar, Word, math};

/// An instruction of a [`Program`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Site(NonZeroU32);

impl Site {
    pub(crate) const NOWHERE: Site = Site(NonZeroU32::MAX);
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Operand {
    Register(u32),
    Constant(Word),
}

/// A way out of a block.
#[derive(Clone, Debug)]
pub(crate) struct Edge {
    /// The selector that takes it; none for the default, which comes last.
    pub case: Option<u64>,
    /// The first step of the block that it leads to.
    pub target: usize,
    /// See [`order::BlockOrder::turn`].
    pub turn: (u32, u32),
    /// The registers of the target's phis, with their values.
    pub moves: Vec<(u32, Operand)>,
}

/// What a step does. Each variant lists its operands.
#[derive(Clone, Debug)]
pub(crate) enum Action {
    /// One for each result.
    Copy,
    Binary(BinaryOp),
    Cast(CastOp),
    CompareIntegers(IntPredicate),
    CompareFloats(FloatPredicate),
    Select,
    /// `[pointer, indices...]`, with the scalars that each index steps over.
    Offset(SmallVec<[i64; 2]>),
    /// `[pointer]`
    Load,
    /// `[pointer, values...]`
    Store,
    /// `[pointer, operand]`
    Atomic(AtomicOp),
    /// `[pointer, expected, replacement]`
    CompareExchange,
    Math(math::Function),
    /// `[index]`
    BoundHandle(ResourceClass, Binding, Option<ResourceProperties>),
    /// `[handle]`
    Annotate(ResourceProperties),
    /// Any other DXIL operation, whose first `handles` operands are its handles.
    Operation {
        op: DxilOp,
        handles: usize,
    },
    /// `[]`: the arguments are already in the callee's registers.
    Call(FunctionId),
    /// `[]` or `[selector]`
    Branch(Vec<Edge>),
    /// `[]`: the value is already in the function's registers.
    Return,
    Unreachable,
    Unsupported,
}

#[derive(Clone, Debug)]
pub(crate) struct Step {
    pub action: Action,
    pub operands: Vec<Operand>,
    pub operand_types: Vec<Scalar>,
    /// The first of the registers that it sets.
    pub result: u32,
    pub result_types: Vec<Scalar>,
    pub site: Site,
    /// Whether 32-bit denormals count as zero, as they do in Direct3D's arithmetic unless a shader asks otherwise.
    pub flushes: bool,
}

impl Step {
    pub fn flush(&self, word: Word, ty: Scalar) -> Word {
        let is_denormal = self.flushes && ty == Scalar::Float && f32::from_bits(word.bits as u32).is_subnormal();
        if is_denormal { Word { bits: word.bits & ty.encode(-0.0), ..word } } else { word }
    }
}

/// A global variable or an `alloca`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Object {
    pub storage: Storage,
    /// Where it starts in the memory of its storage.
    pub start: usize,
    pub length: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Storage {
    Thread,
    /// Groupshared variables, and constant tables, which need no copy for each thread.
    Group,
}

/// An object and an offset in it, as the bits of a word.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pointer {
    pub object: u32,
    pub offset: i32,
}

impl Pointer {
    pub fn from_bits(bits: u64) -> Pointer {
        Pointer { object: (bits >> u32::BITS) as u32, offset: bits as i32 }
    }

    pub fn to_bits(self) -> u64 {
        u64::from(self.object) << u32::BITS | u64::from(self.offset as u32)
    }

    /// Saturates, so that a huge index does not wrap back into the object.
    pub fn moved(self, scalars: i64) -> Pointer {
        let offset = scalars.saturating_add(self.offset.into()).clamp(i32::MIN.into(), i32::MAX.into());
        Pointer { offset: offset as i32, ..self }
    }
}

/// The code of a module, ready to run. What cannot be run is an error only when a thread reaches it.
pub struct Program<'a> {
    module: &'a Module,
    pub(crate) steps: Vec<Step>,
    /// By function id: its first step, if it has code.
    pub(crate) starts: Vec<Option<usize>>,
    pub(crate) register_count: u32,
    /// By register: whether any step has it as an operand.
    pub(crate) is_read: Vec<bool>,
    pub(crate) objects: Vec<Object>,
    /// The initial memory of each [`Storage`].
    pub(crate) memory: [Vec<Word>; 2],
    sites: Vec<(FunctionId, InstId)>,
}

impl<'a> Program<'a> {
    /// Decodes a final module whose code is well formed, as `hlslc_llvm::verify` checks.
    pub fn new(module: &'a Module) -> Program<'a> {
        decode::decode(module)
    }

    pub fn module(&self) -> &'a Module {
        self.module
    }

    /// Whether some thread can see the values of another through its wave or quad.
    pub fn crosses_lanes(&self) -> bool {
        let crosses = |op: DxilOp| op.is_wave() || op.is_gradient();
        self.steps.iter().any(|step| matches!(step.action, Action::Operation { op, .. } if crosses(op)))
    }

    /// The position in the source, as the compiler left it in the instruction.
    pub fn position(&self, site: Site) -> Option<u32> {
        let (function, inst) = self.instruction(site)?;
        Some(self.module.llvm[function].body[inst].position).filter(|&position| position != 0)
    }

    /// The instruction as a listing shows it.
    pub fn text(&self, site: Site) -> String {
        let mut text = String::new();
        if let Some((function, inst)) = self.instruction(site) {
            hlslc_llvm::text::print_instruction(&self.module.llvm, &self.module.llvm[function].body, inst, &mut text);
        }
        text.trim().to_owned()
    }

    fn instruction(&self, site: Site) -> Option<(FunctionId, InstId)> {
        self.sites.get(site.0.get() as usize - 1).copied()
    }

    fn find_read_registers(&mut self) {
        self.is_read = vec![false; self.register_count as usize];
        for step in &self.steps {
            let edges = if let Action::Branch(edges) = &step.action { &edges[..] } else { &[] };
            for operand in step.operands.iter().chain(edges.iter().flat_map(|edge| &edge.moves).map(|it| &it.1)) {
                if let Operand::Register(register) = *operand {
                    self.is_read[register as usize] = true;
                }
            }
        }
    }

    fn add_site(&mut self, function: FunctionId, inst: InstId) -> Site {
        self.sites.push((function, inst));
        NonZeroU32::new(self.sites.len() as u32).map_or(Site::NOWHERE, Site)
    }

    fn add_registers(&mut self, count: usize) -> u32 {
        self.register_count += count as u32;
        self.register_count - count as u32
    }

    fn add_object(&mut self, storage: Storage, contents: &[Word]) -> Word {
        let memory = &mut self.memory[storage as usize];
        self.objects.push(Object { storage, start: memory.len(), length: contents.len() });
        memory.extend(contents);
        Word::new(Pointer { object: self.objects.len() as u32 - 1, offset: 0 }.to_bits())
    }
}
