//! SPIR-V instructions in the IR. Each is a call `@spirv(i32 key, values...)`.
//!
//! Scalars and vectors have their IR types, which have no sign. Each inline type has an opaque type of its
//! own, and all else shares one.

mod code;
mod instruction;

use hlslc_hl::Object;
use hlslc_llvm::{FunctionId, TypeId, Value};
use hlslc_opt::Builder;
use hlslc_spirv_module::{Id, Requirement, op_of};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;
use spirv::Op;

pub use code::Code;
pub use instruction::Instruction;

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
        if let Key::Template(_, effect) = Key::of_call(module, operands)? { Some(effect) } else { None }
    }
}

/// The first argument of every call. Each kind has an index into its own table.
#[derive(Clone, Copy)]
pub enum Key {
    Template(usize, Effect),
    /// One of the optimiser's own operations.
    Primitive(usize),
}

impl Key {
    const EFFECTS: [Effect; 5] = [Effect::Pure, Effect::Stable, Effect::Reads, Effect::Convergent, Effect::Writes];
    /// The low bits of the number tell the effect, or that there is no template.
    const KIND_BITS: u32 = 3;

    pub fn number(self) -> u32 {
        let (index, kind) = match self {
            Key::Template(index, effect) => (index, effect as usize),
            Key::Primitive(index) => (index, Self::EFFECTS.len()),
        };
        (index << Self::KIND_BITS | kind) as u32
    }

    #[inline]
    pub fn from_number(number: u32) -> Key {
        let (index, kind) = ((number >> Self::KIND_BITS) as usize, number as usize % (1 << Self::KIND_BITS));
        Self::EFFECTS.get(kind).map_or(Key::Primitive(index), |&effect| Key::Template(index, effect))
    }

    #[inline]
    fn of_call(module: &hlslc_llvm::Module, operands: &[Value]) -> Option<Key> {
        let &[callee, number, ..] = operands else { return None };
        callee.as_function()?;
        Some(Self::from_number(module.constants.as_int(number)? as u32))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Opcode {
    Core(u16),
    /// An instruction of `GLSL.std.450`.
    Glsl(u32),
    /// No instruction: the result is the only operand.
    Same,
    /// The pointer to the ray query with a number, until [it has a variable](crate::queries).
    Query,
}

impl Opcode {
    /// The core instruction, if the grammar knows it.
    pub fn op(self) -> Option<Op> {
        if let Opcode::Core(opcode) = self { op_of(opcode) } else { None }
    }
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
}

/// The templates that the calls of one IR module refer to.
pub struct Templates {
    interned: IndexSet<Template, FxBuildHasher>,
    /// By the index of the result type.
    callees: Vec<Option<FunctionId>>,
    opaque: TypeId,
    /// Sorted, and in the order of the program's inline types.
    inline_types: Vec<TypeId>,
}

impl Templates {
    pub fn new(module: &mut hlslc_llvm::Module, inline_type_count: usize) -> Self {
        const TYPICAL_TEMPLATES: usize = 48;
        let interned = IndexSet::with_capacity_and_hasher(TYPICAL_TEMPLATES, FxBuildHasher);
        let mut opaque_type = |name: &str| module.types.named_struct(name, &[TypeId::I32]);
        let opaque = opaque_type("spirv.opaque");
        let inline_types = (0..inline_type_count).map(|number| opaque_type(&format!("spirv.type.{number}"))).collect();
        Templates { interned, callees: Vec::new(), opaque, inline_types }
    }

    /// The template of the call that gives `value`, and the values that it takes.
    #[inline]
    pub fn of_value<'a>(&self, ir: &'a Builder, value: Value) -> Option<(&Template, &'a [Value])> {
        let (_, operands) = ir.definition(value)?;
        let Key::Template(index, _) = Key::of_call(&ir.module, operands)? else { return None };
        Some((&self.interned[index], &operands[2..]))
    }

    /// Every template that has been called, which is quicker to search than the code.
    pub fn iter(&self) -> impl Iterator<Item = &Template> {
        self.interned.iter()
    }

    pub fn is_opaque(&self, ty: TypeId) -> bool {
        ty == self.opaque || self.inline_number(ty).is_some()
    }

    /// Which of the program's inline types `ty` stands for.
    pub fn inline_number(&self, ty: TypeId) -> Option<usize> {
        self.inline_types.binary_search(&ty).ok()
    }

    pub fn type_of_object(&self, object: Object) -> TypeId {
        if object.kind.is_inline() { self.inline_types[object.count as usize] } else { self.opaque }
    }

    /// The constant or the variable that `value` names, if [`Code::reference`] has made it.
    pub fn referenced(&self, ir: &Builder, value: Value) -> Option<Id> {
        let template = self.of_value(ir, value)?.0;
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
            module.add_function("spirv", signature, Default::default())
        });
        let index = self.interned.insert_full(template).0;
        [callee.value(), module.constants.i32(Key::Template(index, effect).number())]
    }
}
