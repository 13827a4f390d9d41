//! Types as they lie in memory in high-level DXIL.

use hlslc_dxil as dxil;
use hlslc_llvm as llvm;
use hlslc_source::Symbol;
use hlslc_spec::object::{ObjectKind, ResourceKind, TemplateParameters};
use hlslc_walk::{memory_scalar_type, scalar_type};
use smallvec::{SmallVec, smallvec};

use super::Declarer;
use hlslc_hl::names::{is_class, object_arguments, scalar_name};
use hlslc_hl::{Field, Module, Numeric, Object, Shape, StructId, Type, TypeId, Types};

/// Whether `field` is a base without data, which an LLVM struct leaves out.
pub(super) fn is_empty_base(types: &Types, field: &Field) -> bool {
    let has_only_empty_bases = |base: &hlslc_hl::Struct| base.fields.iter().all(|field| is_empty_base(types, field));
    field.is_base && types.as_struct(field.variable.ty).is_some_and(has_only_empty_bases)
}

/// The struct called `name` if it has these fields, or else a new one.
pub(super) fn shared_struct(types: &mut llvm::Types, name: &str, fields: &[llvm::TypeId]) -> llvm::TypeId {
    types.find_struct(name).filter(|&ty| types.fields(ty) == fields).unwrap_or_else(|| types.new_struct(name, fields))
}

impl Declarer<'_> {
    /// The type of a variable. A `bool` is `i32`, except in a matrix; a patch is an array.
    pub fn memory_type(&mut self, target: &mut dxil::Module, ty: TypeId) -> llvm::TypeId {
        let types = &self.module.program.types;
        let llvm_types = &mut target.llvm.types;
        match types.get(ty) {
            Type::Void => llvm::TypeId::VOID,
            Type::String => llvm_types.pointer(llvm::TypeId::I8, 0),
            Type::Enum(id) => memory_scalar_type(types.enums[id].underlying),
            Type::Numeric(numeric) => numeric_type(llvm_types, numeric, memory_scalar_type(numeric.scalar)),
            Type::Array { element, length } => self.array_type(target, element, length.unwrap_or(0)),
            Type::Object(Object { kind: ObjectKind::HeapResource | ObjectKind::HeapSampler, .. }) => {
                dxil::handle_type(llvm_types)
            }
            Type::Object(Object { kind: ObjectKind::HitObject, .. }) => dxil::hit_object_type(llvm_types),
            Type::Object(object) if object.kind.is_patch() => self.array_type(target, object.element, object.count),
            Type::Object(object) => self.remembered(ty, |this| this.object_type(target, object)),
            Type::Struct(id) => self.remembered(ty, |this| this.struct_type(target, id)),
        }
    }

    /// As [`Self::memory_type`], but a `bool` scalar or vector is of `i1`.
    pub fn value_type(&mut self, target: &mut dxil::Module, ty: TypeId) -> llvm::TypeId {
        match self.module.program.types.numeric(ty) {
            Some(numeric) => numeric_type(&mut target.llvm.types, numeric, scalar_type(numeric.scalar)),
            None => self.memory_type(target, ty),
        }
    }

    /// The position of `field` in the LLVM struct of `id`. An empty base has none.
    pub fn field_index(&self, id: StructId, field: u32) -> Option<u32> {
        let types = &self.module.program.types;
        let fields = &types[id].fields[..=field as usize];
        let bases = fields.iter().take_while(|field| field.is_base);
        let left_out = bases.filter(|base| is_empty_base(types, base)).count() as u32;
        (!is_empty_base(types, &fields[field as usize])).then(|| field - left_out)
    }

    /// `struct.S` or `class.S`.
    pub(super) fn struct_name(&self, id: StructId) -> String {
        let program = &self.module.program;
        let mut name = String::from(if program.types[id].is_class { "class." } else { "struct." });
        program.spell_struct(&mut name, id);
        if program.types[id].name == Symbol::EMPTY {
            // LLVM tells anonymous structs apart by a suffix that counts from the second.
            let all = self.anonymous_structs.get_or_init(|| anonymous_structs(self.module));
            let earlier = all.partition_point(|other| other.index() < id.index());
            name.extend(earlier.checked_sub(1).map(|number| format!(".{number}")));
        }
        name
    }

    pub(super) fn object_name(&self, object: Object) -> String {
        let mut name = String::with_capacity(48);
        name.push_str(if is_class(object.kind) { "class." } else { "struct." });
        self.module.program.spell_instance(&mut name, object.kind.name(), &object_arguments(object));
        name
    }

    fn remembered(&mut self, ty: TypeId, declare: impl FnOnce(&mut Self) -> llvm::TypeId) -> llvm::TypeId {
        if let Some(&known) = self.memory_types.get(&ty) {
            return known;
        }
        let declared = declare(self);
        self.memory_types.insert(ty, declared);
        declared
    }

    fn array_type(&mut self, target: &mut dxil::Module, element: TypeId, length: u32) -> llvm::TypeId {
        let element = self.memory_type(target, element);
        target.llvm.types.array(element, length.into())
    }

    fn struct_type(&mut self, target: &mut dxil::Module, id: StructId) -> llvm::TypeId {
        let types = &self.module.program.types;
        let kept = || (0..).zip(&types[id].fields).filter(|(_, field)| !is_empty_base(types, field));
        let fields: SmallVec<[_; 16]> = kept().map(|(_, field)| self.memory_type(target, field.variable.ty)).collect();
        let name = self.struct_name(id);
        // The lowering may have declared the same struct for a payload.
        let types_so_far = &mut target.llvm.types;
        let payload = types_so_far
            .find_struct(&name)
            .filter(|&ty| types_so_far.fields(ty) == &fields[..] && !target.annotations.structs.contains_key(&ty));
        let declared = payload.unwrap_or_else(|| types_so_far.new_struct(&name, &fields));
        self.annotate_struct(target, declared, id, kept().map(|(index, _)| index));
        declared
    }

    fn object_type(&mut self, target: &mut dxil::Module, object: Object) -> llvm::TypeId {
        let kind = object.kind;
        let name = self.object_name(object);
        let mut fields: SmallVec<[_; 2]> = smallvec![match holds_element(kind) {
            true => self.memory_type(target, object.element),
            false => llvm::TypeId::I32,
        }];
        let types = &mut target.llvm.types;
        fields.extend(
            level_member(kind).map(|member| types.named_struct(&(name.clone() + member), &[llvm::TypeId::I32])),
        );
        let declared = shared_struct(types, &name, &fields);
        if kind.resource_kind() == Some(ResourceKind::StructuredBuffer) || kind.is_node() {
            self.annotate_object(target, declared, object);
        }
        declared
    }
}

/// Whether the first member of an object's struct is its type argument, and not a word.
pub fn holds_element(kind: ObjectKind) -> bool {
    let has_element = !matches!(kind.parameters(), TemplateParameters::None | TemplateParameters::Value);
    has_element && !kind.is_buffer_view() && !kind.is_node()
}

/// How the name of its second member ends, if it has one. That is a struct of one word.
pub fn level_member(kind: ObjectKind) -> Option<&'static str> {
    match kind.resource_kind() {
        Some(shape) if shape.is_multisampled() => Some("::sample_type"),
        Some(shape) if kind.has_mips() && !shape.is_cube() => Some("::mips_type"),
        _ => None,
    }
}

/// `component` is the type of a scalar or of a vector's elements.
pub fn numeric_type(
    types: &mut llvm::Types,
    Numeric { scalar, shape }: Numeric,
    component: llvm::TypeId,
) -> llvm::TypeId {
    match shape {
        Shape::Scalar => component,
        Shape::Vector(length) => types.vector(component, length.into()),
        Shape::Matrix { rows, columns } => {
            let row = types.vector(scalar_type(scalar), columns.into());
            let contents = types.array(row, rows.into());
            types.named_struct(&format!("class.matrix.{}.{rows}.{columns}", scalar_name(scalar)), &[contents])
        }
    }
}

/// Those in the globals and in the code that can run, sorted.
fn anonymous_structs(module: &Module) -> Vec<StructId> {
    let program = &module.program;
    let mut pending = Vec::from_iter(program.globals.iter().map(|(_, global)| global.variable.ty));
    for function in module.interface.reachable.iter().map(|&id| &program.functions[id]) {
        pending.push(function.result.ty);
        program.for_each_local(function, |local| pending.push(program.code.locals[local].ty));
    }
    let mut is_used = vec![false; program.types.structs.len()];
    while let Some(ty) = pending.pop() {
        match program.types.get(program.types.innermost(ty)) {
            Type::Object(object) => pending.push(object.element),
            Type::Struct(id) if !std::mem::replace(&mut is_used[id.index()], true) => {
                pending.extend(program.types[id].fields.iter().map(|field| field.variable.ty));
            }
            _ => {}
        }
    }
    program.types.structs.ids().filter(|&id| is_used[id.index()] && program.types[id].name == Symbol::EMPTY).collect()
}
