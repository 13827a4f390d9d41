//! HL types as SPIR-V types, under a layout [`Rule`] and with DXC's names. Each is made on first use.

mod composites;
mod inline;
mod layout;
mod pointer;

use std::rc::Rc;

use hlslc_hl::vulkan::Subject;
use hlslc_hl::{Numeric, Program, Scalar, StructId, Type, TypeId, Variable};
use hlslc_source::{Code, Diagnostic, Symbol};
use hlslc_spec::Orientation;
use hlslc_spec::object::ObjectKind;
use hlslc_spec::vulkan::{BufferLayout, VulkanOptions};
use hlslc_spirv_module::{Id, Module};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use spirv::{Decoration, StorageClass};

use crate::inline::Annotations;
pub use composites::pointer_at;
pub use layout::{Extent, Form, Member, Rule, StructLayout, matrix_stride};
pub use pointer::{Memory, Pointer};

pub type Leaves = SmallVec<[hlslc_llvm::Value; 8]>;

pub struct Types<'a> {
    program: &'a Program,
    structs: FxHashMap<(StructId, Rule), Id>,
    layouts: FxHashMap<(StructId, Rule), Rc<StructLayout>>,
    /// By pointee. One whose pointee is still being made has no type until that refers back to it.
    buffer_pointers: FxHashMap<TypeId, Option<Id>>,
    /// The rule of constant buffers.
    pub uniform_rule: Rule,
    /// The rule of structured buffers, push constants, shader records and what addresses point to.
    pub storage_rule: Rule,
    /// Whether a layout that Vulkan's validator refuses is an error.
    validates: bool,
    /// What is wrong with the types made so far.
    pub errors: Vec<Diagnostic>,
    pub annotations: Annotations,
    inline_types: FxHashMap<TypeId, Id>,
    options: &'a VulkanOptions,
}

/// The type of a register that holds `scalar`.
pub fn scalar_type(spirv: &mut Module, scalar: Scalar) -> Id {
    if scalar == Scalar::Bool { spirv.bool() } else { stored_scalar_type(spirv, scalar) }
}

/// As [`scalar_type`], with `uint` for `bool`.
pub fn stored_scalar_type(spirv: &mut Module, scalar: Scalar) -> Id {
    let bits = scalar.buffer_bytes() * u8::BITS;
    if scalar.is_float() { spirv.float(bits) } else { spirv.int(bits, scalar.is_signed()) }
}

/// The scalars of `ty` in a variable. As in DXC, an enum is an `int`.
pub fn declared_numeric(types: &hlslc_hl::Types, ty: TypeId) -> Option<Numeric> {
    let numeric = types.numeric(ty)?;
    let is_int = numeric.scalar == Scalar::Uint32 && matches!(types.get(ty), Type::Enum(_));
    Some(if is_int { Numeric { scalar: Scalar::Int32, ..numeric } } else { numeric })
}

/// A vector of `length` components, or one scalar.
pub fn vector_type(spirv: &mut Module, scalar: Scalar, length: u32, rule: Rule) -> Id {
    let element = if rule == Rule::Plain { scalar_type(spirv, scalar) } else { stored_scalar_type(spirv, scalar) };
    spirv.vector(element, length)
}

pub fn numeric_type(spirv: &mut Module, numeric: Numeric, orientation: Orientation, rule: Rule) -> Id {
    let (count, length) = match Form::of(numeric, orientation, rule) {
        Form::Vector(length) => return vector_type(spirv, numeric.scalar, length, rule),
        Form::Matrix { rows, columns } => {
            let row = vector_type(spirv, numeric.scalar, columns, rule);
            return spirv.matrix(row, rows);
        }
        Form::Spread(count) => (count, 1),
        Form::RowArray { rows, columns } => (rows, columns),
        Form::ColumnArray { rows, columns } => (columns, rows),
    };
    let vector = vector_type(spirv, numeric.scalar, length, rule);
    spirv.array(vector, count, rule.has_offsets().then(|| matrix_stride(numeric, orientation, rule)))
}

impl<'a> Types<'a> {
    pub fn new(program: &'a Program, options: &'a VulkanOptions, validates: bool) -> Self {
        let is_relaxed = options.layout == BufferLayout::Relaxed;
        let (uniform_rule, storage_rule) = match options.layout {
            BufferLayout::Relaxed | BufferLayout::Gl => (Rule::Std140 { is_relaxed }, Rule::Std430 { is_relaxed }),
            BufferLayout::Dx => (Rule::Rows, Rule::Scalar),
            BufferLayout::Scalar => (Rule::Scalar, Rule::Scalar),
        };
        let (structs, layouts, buffer_pointers, errors, annotations, inline_types) = Default::default();
        Types {
            program,
            structs,
            layouts,
            buffer_pointers,
            uniform_rule,
            storage_rule,
            validates,
            errors,
            annotations,
            inline_types,
            options,
        }
    }

    /// The type of a value, or of a variable that only shaders see.
    pub fn plain(&mut self, spirv: &mut Module, ty: TypeId) -> Id {
        self.of(spirv, ty, Orientation::default(), Rule::Plain)
    }

    /// `orientation` is that of the declaration which has the type. A resource in a struct is an empty struct.
    pub fn of(&mut self, spirv: &mut Module, ty: TypeId, orientation: Orientation, rule: Rule) -> Id {
        let types = &self.program.types;
        if let Some(numeric) = declared_numeric(types, ty) {
            return numeric_type(spirv, numeric, orientation, rule);
        }
        match types.get(ty) {
            Type::Array { element, length } => {
                let stride = rule.has_offsets().then(|| self.array_stride(element, orientation, rule));
                let element = self.of(spirv, element, orientation, rule);
                match length {
                    Some(length) => spirv.array(element, length.max(1), stride),
                    None => spirv.runtime_array(element, stride),
                }
            }
            Type::Struct(id) => self.struct_type(spirv, id, rule),
            Type::Void => spirv.void(),
            Type::Object(object) if object.kind == ObjectKind::RayQuery => spirv.ray_query(),
            Type::Object(object) if object.kind.is_inline() => self.inline_type(spirv, ty),
            _ => spirv.tuple(&[]),
        }
    }

    fn struct_type(&mut self, spirv: &mut Module, id: StructId, rule: Rule) -> Id {
        if let Some(&known) = self.structs.get(&(id, rule)) {
            return known;
        }
        if let Some(pointer) = self.program.vulkan.buffer_pointers.get(&id) {
            return self.buffer_pointer(spirv, pointer.pointee);
        }
        let ty = self.new_struct(spirv, id, rule, self.struct_name(id));
        self.structs.insert((id, rule), ty);
        ty
    }

    /// The type of a `vk::BufferPointer`.
    pub fn buffer_pointer(&mut self, spirv: &mut Module, pointee: TypeId) -> Id {
        const CLASS: StorageClass = StorageClass::PhysicalStorageBuffer;
        if let Some(known) = self.buffer_pointers.get_mut(&pointee) {
            return *known.get_or_insert_with(|| spirv.forward_pointer(CLASS));
        }
        self.buffer_pointers.insert(pointee, None);
        let ty = self.of(spirv, pointee, Orientation::default(), self.storage_rule);
        let known = self.buffer_pointers.entry(pointee).or_default();
        known.inspect(|&forward| spirv.complete_pointer(forward, CLASS, ty));
        *known.get_or_insert_with(|| spirv.pointer(CLASS, ty))
    }

    fn is_buffer_pointer(&self, ty: TypeId) -> bool {
        let pointers = &self.program.vulkan.buffer_pointers;
        !pointers.is_empty() && matches!(self.program.types.get(ty), Type::Struct(id) if pointers.contains_key(&id))
    }

    /// As in DXC, a `typedef` gives a struct no name.
    pub fn struct_name(&self, id: StructId) -> &'a str {
        let structure = &self.program.types[id];
        if structure.is_named_by_typedef { "" } else { self.program.text(structure.name) }
    }

    /// A type of its own for a struct, such as a block needs.
    pub fn new_struct(&mut self, spirv: &mut Module, id: StructId, rule: Rule, name: &str) -> Id {
        let layout = rule.has_offsets().then(|| self.struct_layout(id, rule));
        let ty = self.struct_of(spirv, name, &self.fields(id), layout.as_ref().map(|layout| &layout.offsets[..]), rule);
        for index in 0..self.program.types[id].fields.len() as u32 {
            self.annotations.add(ty, Some(index), self.program.vulkan.of(Subject::Field(id, index)));
        }
        ty
    }

    pub fn struct_of(
        &mut self,
        spirv: &mut Module,
        name: &str,
        members: &[Member],
        offsets: Option<&[u32]>,
        rule: Rule,
    ) -> Id {
        let variables = members.iter().map(|member| &member.variable);
        let types: SmallVec<[Id; 16]> =
            variables.clone().map(|variable| self.of(spirv, variable.ty, variable.storing.orientation, rule)).collect();
        let structure = spirv.new_struct(&types);
        if !name.is_empty() {
            spirv.name(structure, name);
        }
        for (index, variable) in (0..).zip(variables) {
            if variable.name != Symbol::EMPTY {
                spirv.name_member(structure, index, self.program.text(variable.name));
            }
            if let Some(offsets) = offsets {
                spirv.decorate_member(structure, index, Decoration::Offset, &[offsets[index as usize]]);
                self.refuse_empty_array(variable);
            }
            if variable.modifiers.contains(hlslc_hl::Modifiers::RELAXED) {
                spirv.decorate_member(structure, index, Decoration::RelaxedPrecision, &[]);
            }
            self.decorate_matrices(spirv, structure, index, variable, rule);
        }
        structure
    }

    /// Its type has one element, which would overlap what follows.
    fn refuse_empty_array(&mut self, member: &Variable) {
        let types = &self.program.types;
        if types.is_array(member.ty) && types.flat_length(member.ty) == Some(0) {
            let message = "in SPIR-V an array in a buffer needs at least one element";
            self.errors.push(Diagnostic::error(Code::Unsupported, member.span, message));
        }
    }

    /// Gives a member of a struct what its matrices call for.
    fn decorate_matrices(&self, spirv: &mut Module, structure: Id, index: u32, variable: &Variable, rule: Rule) {
        let (types, orientation) = (&self.program.types, variable.storing.orientation);
        let Some(numeric) = types.numeric(types.innermost(variable.ty)) else { return };
        if rule.has_offsets() && matches!(Form::of(numeric, orientation, rule), Form::Matrix { .. }) {
            let order = if orientation == Orientation::RowMajor { Decoration::ColMajor } else { Decoration::RowMajor };
            let stride = matrix_stride(numeric, orientation, rule);
            spirv.decorate_member(structure, index, Decoration::MatrixStride, &[stride]);
            spirv.decorate_member(structure, index, order, &[]);
        }
    }

    /// A block whose only member is a runtime array of `element`, which is given as an unnamed variable.
    pub fn array_block(&mut self, spirv: &mut Module, name: &str, element: &Variable, rule: Rule) -> Id {
        let stride = self.array_stride(element.ty, element.storing.orientation, rule);
        let ty = self.of(spirv, element.ty, element.storing.orientation, rule);
        let array = spirv.runtime_array(ty, Some(stride));
        let block = spirv.new_struct(&[array]);
        spirv.name(block, name);
        spirv.decorate_member(block, 0, Decoration::Offset, &[0]);
        self.decorate_matrices(spirv, block, 0, element, rule);
        block
    }

    /// A run of bit fields has the name of the first.
    pub fn fields(&self, id: StructId) -> SmallVec<[Member; 8]> {
        let members = (0..).zip(&self.program.types[id].fields).map(|(index, field)| {
            let name = field.bit_fields.first().map_or(field.variable.name, |first| first.name);
            let attributes = self.program.vulkan.of(Subject::Field(id, index));
            let offset =
                attributes.offset.or_else(|| attributes.decoration(Decoration::Offset as u32)?.first().copied());
            Member { variable: Variable { name, ..field.variable }, offset }
        });
        members.collect()
    }
}
