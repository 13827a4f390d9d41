//! What the `vk::` attributes and types say. All of it is empty unless the target is SPIR-V.
//!
//! Each attribute has been checked against its subject and the others on it. Rules that need a stage, a layout or
//! several declarations are the back end's.

use hlslc_source::{Span, Symbol};
use hlslc_spec::vulkan::{BuiltIn, ImageFormat};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::{ConstantBlockId, ExprId, FunctionId, GlobalId, LocalId, Number, Program, StructId, Type, TypeId};

/// What attributes can be written on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Subject {
    Global(GlobalId),
    Block(ConstantBlockId),
    /// By its index in [`Struct::fields`](crate::Struct::fields).
    Field(StructId, u32),
    /// A parameter.
    Local(LocalId),
    /// The function, or its result.
    Function(FunctionId),
    /// An [`InlineType`], through a typedef of it.
    Type(TypeId),
    /// Has only the capabilities and extensions that declarations outside functions need.
    Module,
}

/// The `vk::` attributes of one subject. Each field is named after its attribute, less any `ext_`.
#[derive(Clone, Debug, Default)]
pub struct Attributes {
    /// Of the first attribute.
    pub span: Option<Span>,
    pub flags: Flags,
    pub binding: Option<Binding>,
    pub counter_binding: Option<u32>,
    pub input_attachment_index: Option<u32>,
    pub image_format: Option<ImageFormat>,
    /// The global is [`Storage::Uniform`](crate::Storage::Uniform), but no member of `$Globals`.
    pub constant_id: Option<SpecializationConstant>,
    pub offset: Option<u32>,
    pub location: Option<u32>,
    pub index: Option<u32>,
    pub builtin: Option<BuiltIn>,
    /// SPIR-V's number of the built-in that a static stands for.
    pub builtin_input: Option<u32>,
    pub builtin_output: Option<u32>,
    pub storage_class: Option<u32>,
    pub instruction: Option<Instruction>,
    /// The number that `vk::ext_type` takes, and the opcode.
    pub type_def: Option<(u32, u32)>,
    /// No attribute: under `-fspv-reflect`, `<float4>` or the like as written on a resource, or an empty text.
    pub type_arguments: Option<Symbol>,
    pub capabilities: Vec<u32>,
    pub extensions: Vec<Symbol>,
    pub decorations: Vec<Decoration>,
    /// `vk::spvexecutionmode`
    pub execution_modes: Vec<u32>,
}

impl Attributes {
    /// Whether a global is a variable of SPIR-V's, which code reaches only through `Intrinsic::InlineVariable`.
    pub fn is_inline_variable(&self) -> bool {
        self.builtin_input.is_some() || self.builtin_output.is_some() || self.storage_class.is_some()
    }

    /// The operands that `vk::ext_decorate` gives the decoration `number`.
    pub fn decoration(&self, number: u32) -> Option<&[u32]> {
        self.decorations.iter().find_map(|written| match &written.operands {
            DecorationOperands::Literals(words) if written.number == number => Some(&words[..]),
            _ => None,
        })
    }

    /// Adds what a later declaration of a function or a type says.
    pub fn merge(&mut self, later: Attributes) {
        self.span = later.span.or(self.span);
        self.flags |= later.flags;
        self.location = later.location.or(self.location);
        self.index = later.index.or(self.index);
        self.builtin = later.builtin.or(self.builtin);
        self.instruction = later.instruction.or(self.instruction);
        self.type_def = later.type_def.or(self.type_def);
        self.capabilities.extend(later.capabilities);
        self.extensions.extend(later.extensions);
        self.execution_modes.extend(later.execution_modes);
        if !later.decorations.is_empty() {
            self.decorations = later.decorations;
        }
    }
}

bitflags::bitflags! {
    /// The attributes that have no arguments.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Flags: u32 {
        /// On a global that is a struct or a `ConstantBuffer`. It is no member of `$Globals`.
        const PUSH_CONSTANT = 1 << 0;
        /// On a block, or likewise on a global.
        const SHADER_RECORD_NV = 1 << 1;
        const SHADER_RECORD_EXT = 1 << 2;
        const COMBINED_IMAGE_SAMPLER = 1 << 3;
        const POST_DEPTH_COVERAGE = 1 << 4;
        const EARLY_AND_LATE_TESTS = 1 << 5;
        const DEPTH_UNCHANGED = 1 << 6;
        const STENCIL_REF_UNCHANGED_FRONT = 1 << 7;
        const STENCIL_REF_GREATER_EQUAL_FRONT = 1 << 8;
        const STENCIL_REF_LESS_EQUAL_FRONT = 1 << 9;
        const STENCIL_REF_UNCHANGED_BACK = 1 << 10;
        const STENCIL_REF_GREATER_EQUAL_BACK = 1 << 11;
        const STENCIL_REF_LESS_EQUAL_BACK = 1 << 12;
        const ALIASED_POINTER = 1 << 13;
        /// On a parameter of an instruction, whose argument is a constant.
        const LITERAL = 1 << 14;
        /// On a parameter of an instruction, which takes a pointer to the argument; and on a global that is one.
        const REFERENCE = 1 << 15;
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Binding {
    pub binding: u32,
    /// `None` if it is left out.
    pub set: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SpecializationConstant {
    pub id: u32,
    /// The bits of the initialiser, in the global's scalar type.
    pub default: u64,
}

/// What a call of a function without a body stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Instruction {
    pub opcode: u32,
    /// The extended instruction set that `opcode` belongs to.
    pub set: Option<Symbol>,
}

/// `vk::ext_decorate` or one of its variants.
#[derive(Clone, Debug)]
pub struct Decoration {
    pub number: u32,
    pub operands: DecorationOperands,
}

#[derive(Clone, Debug)]
pub enum DecorationOperands {
    Literals(Vec<u32>),
    /// Constants, or loads of specialisation constants.
    Ids(Vec<ExprId>),
    Strings(Vec<Symbol>),
}

/// A `vk::BufferPointer`. To all that does not ask, it is a struct whose one field is the address, a `uint64_t`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BufferPointer {
    /// It may hold the pointer itself.
    pub pointee: TypeId,
    /// 0 if it is left out.
    pub alignment: u32,
}

/// A `vk::SpirvType`, `vk::SpirvOpaqueType` or `vk::ext_type`.
#[derive(Clone, Debug)]
pub struct InlineType {
    pub ty: TypeId,
    /// `None` for a `vk::ext_type` that nothing defines.
    pub opcode: Option<u32>,
    pub operands: Vec<TypeOperand>,
    /// The size and the alignment, in bytes, unless the type is opaque.
    pub extent: Option<(u32, u32)>,
    /// Where it is first spelled.
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub enum TypeOperand {
    Type(TypeId),
    /// The id of a constant.
    Constant(Number),
    Literal(Number),
}

#[derive(Clone, Debug, Default)]
pub struct Vulkan {
    /// In the order of their declarations.
    attributes: IndexMap<Subject, Attributes, FxBuildHasher>,
    none: Attributes,
    pub buffer_pointers: IndexMap<StructId, BufferPointer, FxBuildHasher>,
    /// By the [`count`](crate::Object::count) of their objects.
    pub inline_types: Vec<InlineType>,
    /// The expressions that were written with minimum-precision floats, and now have 32 bits.
    pub relaxed: FxHashSet<ExprId>,
}

impl Vulkan {
    #[inline]
    pub fn of(&self, subject: Subject) -> &Attributes {
        if self.attributes.is_empty() { &self.none } else { self.attributes.get(&subject).unwrap_or(&self.none) }
    }

    pub fn of_mut(&mut self, subject: Subject) -> &mut Attributes {
        self.attributes.entry(subject).or_default()
    }

    /// Every subject that has attributes.
    pub fn subjects(&self) -> impl Iterator<Item = (Subject, &Attributes)> {
        self.attributes.iter().map(|(subject, attributes)| (*subject, attributes))
    }

    /// Whether a uniform that is no resource is supplied in another way than through `$Globals`.
    pub fn is_outside_globals(&self, global: GlobalId) -> bool {
        let attributes = self.of(Subject::Global(global));
        let blocks = Flags::PUSH_CONSTANT | Flags::SHADER_RECORD_NV | Flags::SHADER_RECORD_EXT;
        attributes.flags.intersects(blocks) || attributes.constant_id.is_some()
    }
}

impl Program {
    pub fn buffer_pointer(&self, ty: TypeId) -> Option<BufferPointer> {
        let Type::Struct(id) = self.types.get(ty) else { return None };
        self.vulkan.buffer_pointers.get(&id).copied()
    }

    pub fn inline_type(&self, ty: TypeId) -> Option<&InlineType> {
        let object = self.types.object(ty).filter(|object| object.kind.is_inline())?;
        self.vulkan.inline_types.get(object.count as usize)
    }
}
