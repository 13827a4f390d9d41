//! SPIR-V instructions in the IR. Each is a call `@spirv.N(i32 template, values...)`.
//!
//! Scalars and vectors have their IR types, which have no sign. All else has one opaque type.

mod code;
mod instruction;

use hlslc_llvm::{FunctionId, TypeId, Value};
use hlslc_spirv_module::{Id, Requirement};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

pub use code::Code;
pub use instruction::Instruction;

const CALLEE_PREFIX: &str = "spirv.";
/// The low bits of a call's first argument hold its [`Effect`], and the others the index of its [`Template`].
const EFFECT_BITS: u32 = 3;

/// What the optimiser may do with an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Effect {
    /// It may be shared, dropped, or run where the source would not have run it.
    Pure,
    /// It may be shared or dropped, but not moved: a read of memory that never changes, a sample or a derivative.
    Stable,
    /// As `Stable`, but shared only until something writes.
    Reads,
    /// It depends on which lanes are active, or on time. It may only be dropped.
    Convergent,
    Writes,
}

impl Effect {
    /// The effect of the call with these `operands`, if it is that of a template.
    pub fn of_call(module: &hlslc_llvm::Module, operands: &[Value]) -> Option<Effect> {
        Self::of_key(key_of_call(module, operands)?)
    }

    /// As [`Self::of_call`], given the callee and the first argument.
    pub fn of_callee(module: &hlslc_llvm::Module, callee: FunctionId, key: u32) -> Option<Effect> {
        Self::of_key(key as usize).filter(|_| module[callee].name.starts_with(CALLEE_PREFIX))
    }

    fn of_key(key: usize) -> Option<Effect> {
        use Effect::{Convergent, Pure, Reads, Stable, Writes};
        [Pure, Stable, Reads, Convergent, Writes].get(key & ((1 << EFFECT_BITS) - 1)).copied()
    }
}

fn key_of_call(module: &hlslc_llvm::Module, operands: &[Value]) -> Option<usize> {
    let &[callee, key, ..] = operands else { return None };
    let is_template = module[callee.as_function()?].name.starts_with(CALLEE_PREFIX);
    module.constants.as_int(key).filter(|_| is_template).map(|key| key as usize)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Opcode {
    Core(u16),
    /// An instruction of `GLSL.std.450`.
    Glsl(u32),
    /// No instruction: the result is the only operand.
    Same,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operand {
    /// The next value of the call, cast to this type if there is one.
    Value(Option<Id>),
    /// The next value is a handle, and this is the pointer to its descriptor.
    DescriptorPointer,
    /// The next value is the handle of a buffer, and this is the pointer to the block of its counter.
    CounterPointer,
    /// The next value is a handle, and this is its descriptor, loaded.
    Descriptor,
    Id(Id),
    /// The id of a 32-bit unsigned constant.
    Constant(u32),
    Literal(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ResultType {
    None,
    Given(Id),
    /// See [`Instruction::inferred`].
    Inferred,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Template {
    pub opcode: Opcode,
    pub operands: SmallVec<[Operand; 6]>,
    pub result: ResultType,
    pub requirements: Vec<Requirement>,
    /// Of the result: each is a decoration followed by its literals.
    pub decorations: Vec<Vec<u32>>,
}

/// The templates that the calls of one IR module refer to.
#[derive(Default)]
pub struct Templates {
    interned: IndexSet<Template, FxBuildHasher>,
    /// By the index of the result type.
    callees: Vec<Option<FunctionId>>,
    opaque: Option<TypeId>,
}

impl Templates {
    /// The template of the call with these `operands`, and its values.
    pub fn of_call<'a>(&self, module: &hlslc_llvm::Module, operands: &'a [Value]) -> Option<(&Template, &'a [Value])> {
        let key = key_of_call(module, operands)?;
        Some((&self.interned[key >> EFFECT_BITS], &operands[2..]))
    }

    pub fn is_opaque(&self, ty: TypeId) -> bool {
        self.opaque == Some(ty)
    }

    pub fn opaque_type(&mut self, module: &mut hlslc_llvm::Module) -> TypeId {
        *self.opaque.get_or_insert_with(|| module.types.named_struct("spirv.opaque", &[TypeId::I32]))
    }

    /// The constant or the variable that `value` names, if [`Code::reference`] has made it.
    pub fn referenced(&self, ir: &hlslc_opt::Builder, value: Value) -> Option<Id> {
        let template = self.of_call(&ir.module, ir.definition(value)?.1)?.0;
        if let (Opcode::Same, &[Operand::Id(id)]) = (template.opcode, &template.operands[..]) { Some(id) } else { None }
    }

    /// The first two operands of a call.
    fn callee(
        &mut self,
        module: &mut hlslc_llvm::Module,
        template: Template,
        effect: Effect,
        ty: TypeId,
    ) -> [Value; 2] {
        if self.callees.len() <= ty.index() {
            self.callees.resize(ty.index() + 1, None);
        }
        let callee = *self.callees[ty.index()].get_or_insert_with(|| {
            let signature = module.types.function_with(ty, &[TypeId::I32], true);
            module.add_function(format!("{CALLEE_PREFIX}{}", ty.index()), signature, Default::default())
        });
        let index = self.interned.insert_full(template).0 as u32;
        [callee.value(), module.constants.i32(index << EFFECT_BITS | effect as u32)]
    }
}
