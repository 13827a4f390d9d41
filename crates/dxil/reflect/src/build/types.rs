//! Rebuilds HLSL types from LLVM types and their annotations.

use hlslc_dxil::{ComponentType, FieldAnnotation, MatrixAnnotation, MatrixOrientation, Module};
use hlslc_llvm::{self as llvm, TypeId};

use crate::resources::extent;
use crate::{BaseType, Member, REGISTER_SIZE, Type, TypeClass};

pub(crate) const MAX_DEPTH: u32 = 256;
/// Structs that share members can unfold exponentially, so the number of types is bounded by that of annotations.
const BASE_ALLOWANCE: usize = 1 << 16;
const ALLOWANCE_PER_FIELD: usize = 64;
/// What the compiler puts before a struct's name, outermost first.
const NAME_PREFIXES: [&str; 3] = ["dx.alignment.legacy.", "hostlayout.", "struct."];

pub(crate) struct TooLarge;

pub(crate) fn round_to_register(size: u32) -> u32 {
    size.checked_next_multiple_of(REGISTER_SIZE).unwrap_or(u32::MAX)
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Layout {
    /// As in a constant buffer.
    Registers,
    /// As in a structured buffer.
    Natural,
}

pub(super) struct TypeBuilder<'a> {
    module: &'a Module,
    /// How many more types may be built.
    pub allowance: usize,
}

impl<'a> TypeBuilder<'a> {
    pub fn new(module: &'a Module) -> Self {
        let fields: usize = module.annotations.structs.values().map(|annotation| annotation.fields.len()).sum();
        TypeBuilder { module, allowance: BASE_ALLOWANCE + ALLOWANCE_PER_FIELD * fields }
    }

    pub fn build(&mut self, ty: TypeId, field: &FieldAnnotation, layout: Layout, depth: u32) -> Result<Type, TooLarge> {
        self.allowance =
            self.allowance.checked_sub(1 + field.bit_fields.len()).filter(|_| depth < MAX_DEPTH).ok_or(TooLarge)?;
        let module = self.module;
        let (element, elements) = split_arrays(&module.llvm.types, ty, field.matrix);
        let mut built = match module.llvm.types.struct_name(element).filter(|_| field.matrix.is_none()) {
            Some(name) => match object_type(name) {
                Some(base) => Type { class: TypeClass::Object, rows: 0, columns: 0, ..blank(String::new(), base) },
                None => self.structure(element, name, layout, depth)?,
            },
            None => numeric(module, element, field),
        };
        built.elements = elements;
        if layout == Layout::Natural {
            built.element_size = module.size_of(element);
        }
        built.element_stride =
            if layout == Layout::Natural { built.element_size } else { round_to_register(built.element_size) };
        Ok(built)
    }

    fn structure(&mut self, ty: TypeId, full_name: &str, layout: Layout, depth: u32) -> Result<Type, TooLarge> {
        let (module, types) = (self.module, &self.module.llvm.types);
        let natural_offsets = if layout == Layout::Natural { module.field_offsets(ty) } else { Vec::new() };
        let annotations = module.annotations.structs.get(&ty).map_or(&[][..], |annotation| &annotation.fields);
        let mut members = Vec::with_capacity(annotations.len());
        for (index, (&field_type, field)) in types.fields(ty).iter().zip(annotations).enumerate() {
            if types.struct_name(field_type).and_then(object_type).is_none() {
                let offset = natural_offsets.get(index).copied().or(field.offset).unwrap_or(0);
                members.push(Member {
                    name: field.name.clone(),
                    ty: Type { offset, ..self.build(field_type, field, layout, depth + 1)? },
                });
            }
        }
        // DXC takes each prefix for a set of characters to trim, which also eats the first letters of some names.
        let trimmed =
            NAME_PREFIXES.iter().fold(full_name, |name, prefix| name.trim_start_matches(|c| prefix.contains(c)));
        let declared = NAME_PREFIXES
            .iter()
            .chain(&["class."])
            .fold(full_name, |name, prefix| name.strip_prefix(prefix).unwrap_or(name));
        let size = members.last().map_or(0, |last| last.ty.offset.saturating_add(last.ty.size()));
        Ok(Type { name: trimmed.to_owned(), ..of_members(declared.to_owned(), members, size) })
    }
}

/// A scalar that takes no room.
fn blank(name: String, base: BaseType) -> Type {
    Type { declared_name: name.clone(), name, base, rows: 1, columns: 1, ..Type::default() }
}

/// A scalar, vector or matrix that takes no room, named as in the source.
pub(crate) fn of_numbers(class: TypeClass, base: BaseType, [rows, columns]: [u32; 2], scalar: &str) -> Type {
    let name = match class {
        TypeClass::Scalar => scalar.to_owned(),
        TypeClass::Vector => format!("{scalar}{columns}"),
        _ => format!("{scalar}{rows}x{columns}"),
    };
    Type { class, rows, columns, ..blank(name, base) }
}

/// A struct of `element_size` bytes.
pub(crate) fn of_members(name: String, members: Vec<Member>, element_size: u32) -> Type {
    let scalars = |ty: &Type| ty.columns.wrapping_mul(ty.rows).wrapping_mul(ty.elements.max(1));
    let columns = members.iter().map(|member| scalars(&member.ty)).fold(0, u32::wrapping_add);
    Type { class: TypeClass::Struct, columns, element_size, members, ..blank(name, BaseType::Void) }
}

/// The element of an array and the product of its dimensions, or `ty` and 0.
fn split_arrays(types: &llvm::Types, mut ty: TypeId, matrix: Option<MatrixAnnotation>) -> (TypeId, u32) {
    // A matrix of several rows or columns is itself an array of vectors.
    let is_array_of_vectors = matrix.is_some_and(|matrix| matrix.vector_count() > 1);
    let mut count = None;
    while let llvm::Type::Array { element, len } = types.get(ty) {
        if is_array_of_vectors && !matches!(types.get(element), llvm::Type::Array { .. } | llvm::Type::Struct { .. }) {
            break;
        }
        (ty, count) = (element, Some(count.unwrap_or(1u32).wrapping_mul(len as u32)));
    }
    (ty, count.unwrap_or(0))
}

/// A scalar, vector or matrix, sized as in a constant buffer.
fn numeric(module: &Module, ty: TypeId, field: &FieldAnnotation) -> Type {
    let base = base_type(field.component, module.options.native_16bit);
    let scalar = if base == BaseType::Void { "" } else { base.label() };
    let (class, shape) = match (field.matrix, module.llvm.types.vector_len(ty)) {
        (Some(MatrixAnnotation { rows, columns, orientation }), _) => match orientation {
            MatrixOrientation::RowMajor => (TypeClass::RowMajorMatrix, [rows, columns]),
            _ => (TypeClass::ColumnMajorMatrix, [rows, columns]),
        },
        (None, Some(columns)) => (TypeClass::Vector, [1, columns]),
        (None, None) => (TypeClass::Scalar, [1, 1]),
    };
    let mut built = of_numbers(class, base, shape, scalar);
    if (class, base) == (TypeClass::Scalar, BaseType::Uint) {
        built.name = "dword".to_owned();
    }
    if let Some(vectors) = built.vectors() {
        built.element_size = extent(vectors.count, round_to_register(vectors.size), vectors.size);
    }
    let bit_field = |bits: &FieldAnnotation| {
        let (columns, offset) = (bits.bit_width, bits.offset.unwrap_or(0));
        Member {
            name: bits.name.clone(),
            ty: Type { class: TypeClass::BitField, columns, offset, ..numeric(module, ty, bits) },
        }
    };
    built.members = field.bit_fields.iter().map(bit_field).collect();
    built
}

fn base_type(component: ComponentType, native_16bit: bool) -> BaseType {
    let narrow = |native, minimum| if native_16bit { native } else { minimum };
    match component.without_norm() {
        ComponentType::I1 => BaseType::Bool,
        ComponentType::I16 => narrow(BaseType::Int16, BaseType::Min16Int),
        ComponentType::U16 => narrow(BaseType::Uint16, BaseType::Min16Uint),
        ComponentType::F16 => narrow(BaseType::Float16, BaseType::Min16Float),
        ComponentType::I32 => BaseType::Int,
        ComponentType::U32 => BaseType::Uint,
        ComponentType::F32 => BaseType::Float,
        ComponentType::I64 => BaseType::Int64,
        ComponentType::U64 => BaseType::Uint64,
        ComponentType::F64 => BaseType::Double,
        _ => BaseType::Void,
    }
}

/// The built-in object that a struct's name stands for.
fn object_type(name: &str) -> Option<BaseType> {
    const LAST_OBJECT: u32 = BaseType::ConsumeStructuredBuffer as u32;
    let name = name.strip_prefix("class.").or_else(|| name.strip_prefix("struct."))?;
    let name = name.split('<').next()?.replace("RasterizerOrdered", "RW").replace("Comparison", "");
    let objects = (BaseType::Texture1D as u32..=LAST_OBJECT).filter_map(|number| BaseType::try_from(number).ok());
    objects.filter(|base| !matches!(base, BaseType::Uint | BaseType::Double)).find(|base| base.label() == name)
}
