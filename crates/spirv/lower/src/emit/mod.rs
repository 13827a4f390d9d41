//! The optimised IR of an entry point as one SPIR-V function.
//!
//! IR integers have no sign. Results are unsigned unless they come from something declared otherwise, and a value is
//! cast only where an instruction needs the other sign. Pointers, descriptors and vectors of leaves are made where they
//! are used.

mod arithmetic;
mod blocks;
mod calls;
mod descriptors;
mod locations;
mod memory;
mod precision;
mod structure;
mod survey;
mod values;

use hlslc_llvm::{BlockId, InstId, Value};
use hlslc_opt::Builder;
use hlslc_spec::vulkan::Environment;
use hlslc_spirv_module::{Id, Instruction, Instructions, Module, Operand, Requirement};
use rustc_hash::{FxBuildHasher, FxHashMap};
use spirv::{FunctionControl, Op};

use crate::template::{Code, Templates};
use blocks::Phis;
pub use locations::{Line, Location, Locations, Scope};
use structure::{Kind, Structure};
use survey::Uses;

/// A universal limit of SPIR-V.
const DEEPEST_NESTING: usize = 1023;

/// Knows what handles and inline types stand for.
pub trait Host {
    /// The descriptor of `handle`, or else that of its counter. The error says why there is none.
    fn locate(&mut self, ir: &Builder, spirv: &mut Module, handle: Value, is_counter: bool) -> Result<Located, String>;

    /// The program's inline type with this number.
    fn inline_type(&mut self, spirv: &mut Module, number: usize) -> Id;
}

#[derive(Clone, Copy, Debug)]
pub struct Located {
    pub variable: Id,
    /// Which element it is, if the variable is an array.
    pub index: Option<Value>,
    pub is_non_uniform: bool,
}

/// Code that SPIR-V cannot express.
#[derive(Clone, Debug)]
pub struct Error {
    /// A source offset, or 0.
    pub position: u32,
    pub message: String,
}

/// What the functions of one module share.
#[derive(Default)]
pub struct Emitter {
    /// By IR type, the SPIR-V one without signs.
    types: Vec<Option<Id>>,
    variables: FxHashMap<hlslc_llvm::GlobalId, Id>,
    glsl: Option<Id>,
    has_relaxed_precision: bool,
    limits_atomic_formats: bool,
}

/// A SPIR-V value.
#[derive(Clone, Copy)]
struct Typed {
    id: Id,
    ty: Id,
    /// Whether it is or points into a descriptor that may differ between lanes.
    is_non_uniform: bool,
}

/// What has been made of an IR value.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Form {
    Plain,
    As(Id),
    Descriptor,
}

/// One function being emitted.
struct Function<'a> {
    id: Id,
    ir: &'a Builder,
    spirv: &'a mut Module,
    templates: &'a Templates,
    host: &'a mut dyn Host,
    shared: &'a mut Emitter,
    structure: &'a Structure,
    /// These three are by instruction.
    kinds: &'a [Kind],
    uses: &'a [Uses],
    results: Vec<Option<Typed>>,
    /// What was made at a use, and in which block.
    made: FxHashMap<(Value, Form), (Typed, BlockId)>,
    /// By block.
    labels: Vec<Option<Id>>,
    phis: Phis,
    requirements: Vec<Requirement>,
    code: Instructions,
    block: BlockId,
    locations: Option<&'a Locations>,
    /// What holds so far in the block.
    location: Location,
    /// The first one. Emission goes on with placeholders.
    error: Option<Error>,
}

impl Emitter {
    pub fn new(source: &hlslc_hl::Module, environment: Environment) -> Self {
        Emitter {
            has_relaxed_precision: !source.program.vulkan.relaxed.is_empty(),
            limits_atomic_formats: source.options.validates && environment != Environment::Universal1_5,
            ..Emitter::default()
        }
    }

    /// Adds the builder's body, which this uses up, as the function `id` without parameters or result.
    pub fn function(
        &mut self,
        code: &mut Code<'_>,
        id: Id,
        host: &mut dyn Host,
        locations: Option<&Locations>,
    ) -> Result<(), Error> {
        let Code { ir, spirv, templates } = code;
        let fail = |message: &str| Error { position: 0, message: message.to_owned() };
        let mut kinds = survey::kinds(ir, templates);
        let structure = structure::recover(&mut ir.module, &mut ir.body, &mut kinds);
        let structure = &structure.ok_or_else(|| fail("a jump into a loop cannot be expressed in SPIR-V"))?;
        if structure.depth > DEEPEST_NESTING {
            return Err(fail("control flow is nested too deeply for SPIR-V"));
        }
        if self.has_relaxed_precision {
            precision::spread(ir);
        }
        let uses = &survey::uses(ir);
        let mut function = Function {
            id,
            ir,
            spirv,
            templates,
            host,
            shared: self,
            structure,
            kinds: &kinds,
            uses,
            results: vec![None; ir.body.insts.len()],
            made: FxHashMap::with_capacity_and_hasher(ir.body.insts.len() / 8, FxBuildHasher),
            labels: vec![None; ir.body.blocks.len()],
            phis: Phis::new(&ir.body, uses),
            requirements: Vec::new(),
            code: Instructions::with_capacity(ir.body.insts.len()),
            block: ir.body.order[0],
            locations,
            location: Location::default(),
            error: None,
        };
        function.emit();
        let Function { code, error, .. } = function;
        spirv.add_function(code);
        error.map_or(Ok(()), Err)
    }
}

impl Function<'_> {
    fn emit(&mut self) {
        let void = self.spirv.void();
        let operands = &[FunctionControl::NONE.bits().into(), self.spirv.function_type(void, &[]).into()];
        self.code.push(Instruction { opcode: Op::Function as u16, ty: Some(void), result: Some(self.id), operands });
        self.ir.body.order.iter().for_each(|&block| self.block(block));
        self.complete_phis();
        self.statement(Op::FunctionEnd, &[]);
    }

    fn instruction(&mut self, inst: InstId) {
        use hlslc_llvm::Op as Ir;
        let (op, operands) = (self.ir.body[inst].op, self.ir.body.operands(inst));
        let first_new = self.spirv.id_bound();
        let result = match op {
            Ir::Binary(op) => Some(self.binary(inst, op, operands[0], operands[1])),
            Ir::Cast(op) => Some(self.cast(inst, op, operands[0])),
            Ir::ICmp(predicate) => Some(self.compare_ints(inst, predicate, operands[0], operands[1])),
            Ir::FCmp(predicate) => Some(self.compare_floats(inst, predicate, operands[0], operands[1])),
            Ir::Select => Some(self.select(operands[0], operands[1], operands[2])),
            Ir::ExtractElement => Some(self.extract_element(operands[0], operands[1])),
            Ir::InsertElement => Some(self.insert_element(operands[0], operands[1], operands[2])),
            Ir::ShuffleVector => Some(self.shuffle(inst, operands[0], operands[1], operands[2])),
            Ir::ExtractValue(index) => Some(self.extract_value(inst, operands[0], index)),
            Ir::Load { .. } | Ir::Store { .. } | Ir::AtomicRmw(..) | Ir::CmpXchg { .. } => self.access(inst),
            Ir::Pseudo(hlslc_llvm::Pseudo::Pin) => Some(self.value(Value::TRUE)),
            Ir::Pseudo(_) => operands.first().map(|&value| self.value(value)),
            Ir::Call => self.call(inst),
            _ => Some(self.fail(format!("'{}' cannot be expressed in SPIR-V", op.keyword()))),
        };
        self.results[inst.index()] = result;
        if let Some(result) = result.filter(|result| result.id.index() >= first_new) {
            self.keep_relaxed(inst, result.id);
        }
    }

    /// Adds an instruction that has no result.
    fn statement(&mut self, op: Op, operands: &[Operand]) {
        self.code.push(Instruction::new(op, operands));
    }

    fn compute(&mut self, op: Op, ty: Id, operands: &[Operand]) -> Typed {
        self.compute_any(op as u16, ty, operands)
    }

    fn compute_any(&mut self, opcode: u16, ty: Id, operands: &[Operand]) -> Typed {
        let id = self.spirv.new_id();
        self.code.push(Instruction { opcode, ty: Some(ty), result: Some(id), operands });
        Typed::new(id, ty)
    }

    fn require(&mut self, requirement: &Requirement) {
        if !self.requirements.contains(requirement) {
            self.requirements.push(requirement.clone());
            self.spirv.require_for(self.id, requirement.clone());
        }
    }

    /// Notes an error, and gives a placeholder.
    #[cold]
    fn fail(&mut self, message: impl Into<String>) -> Typed {
        self.error.get_or_insert(Error { position: self.location.offset, message: message.into() });
        let ty = self.spirv.bool();
        Typed::new(self.spirv.undef(ty), ty)
    }
}

impl Typed {
    fn new(id: Id, ty: Id) -> Typed {
        Typed { id, ty, is_non_uniform: false }
    }
}

impl From<Typed> for Operand {
    fn from(value: Typed) -> Operand {
        Operand::Id(value.id)
    }
}
