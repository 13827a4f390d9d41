//! Interned types.
//!
//! Equal types have equal ids. Matrix orientation and `snorm`/`unorm` change only how a value is stored, so they
//! belong to declarations ([`Storing`]), not to types.
//!
//! The *leaves* of a type are its scalars and objects in order: bases and fields as declared, arrays by element,
//! matrices row by row whatever their orientation.

use std::ops::{Index, IndexMut, Range};

use hlslc_source::{Arena, Freeze, LayeredArena, Span, Symbol, define_id};
use hlslc_spec::Shape;
use hlslc_spec::object::ObjectKind;
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::{Scalar, Scope, Storing, TemplateArgument, Variable};

/// A [`Type`]. Scalars, short vectors and matrices have fixed ids that need no table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct TypeId(u32);

define_id!(pub StructId);
define_id!(pub EnumId);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    Void,
    /// Has no leaves.
    String,
    Numeric(Numeric),
    /// Behaves as its underlying scalar.
    Enum(EnumId),
    /// A length of `None` is unbounded, and only for arrays of resources.
    Array {
        element: TypeId,
        length: Option<u32>,
    },
    Struct(StructId),
    Object(Object),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Numeric {
    pub scalar: Scalar,
    pub shape: Shape,
}

/// A built-in object: a resource, sampler, patch, stream, ray query or hit object.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Object {
    pub kind: ObjectKind,
    /// The type argument, or void.
    pub element: TypeId,
    pub storing: Storing,
    /// The integer argument, or 0: sample count, control points, ray flags or feedback type.
    pub count: u32,
    /// The second argument of a `RayQuery`.
    pub query_flags: u8,
    /// Whether `element` was written with minimum precision and has been widened. An image's format stays narrow.
    pub is_widened: bool,
}

impl Object {
    /// Without arguments.
    pub fn of(kind: ObjectKind) -> Object {
        Object { kind, element: TypeId::VOID, storing: Storing::default(), count: 0, query_flags: 0, is_widened: false }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Struct {
    /// Empty if anonymous.
    pub name: Symbol,
    /// Whether it is anonymous, and has the name of its `typedef`.
    pub is_named_by_typedef: bool,
    pub scope: Scope,
    pub span: Span,
    /// Declared with `class` or `interface`.
    pub is_class: bool,
    pub template_arguments: Vec<TemplateArgument>,
    /// For a `[raypayload]`: the qualifiers of each field that has any.
    pub payload_access: Option<Vec<Option<crate::PayloadAccess>>>,
    /// Declared with `[NodeTrackRWInputSharing]`.
    pub tracks_sharing: bool,
    /// Set through [`Types::complete_struct`].
    pub fields: Vec<Field>,
    /// The fields that were written with minimum precision and are compiled as 16-bit types, in order.
    pub narrowed_fields: Vec<u32>,
    /// Where each field's leaves start, then their total.
    leaf_offsets: Vec<u32>,
    has_object: bool,
}

impl Struct {
    /// A struct that has no fields yet.
    pub fn new(name: Symbol, scope: Scope, span: Span) -> Self {
        Struct { name, scope, span, ..Struct::default() }
    }

    /// The index of the first leaf of `field`.
    pub fn leaf_offset(&self, field: u32) -> u32 {
        self.leaf_offsets[field as usize]
    }

    /// Each field, with the positions of its leaves.
    pub fn field_leaves(&self) -> impl Iterator<Item = (&Variable, Range<usize>)> {
        let ranges = self.leaf_offsets.windows(2).map(|ends| ends[0] as usize..ends[1] as usize);
        self.fields.iter().map(|field| &field.variable).zip(ranges)
    }

    /// The field that holds `leaf`.
    pub fn field_of_leaf(&self, leaf: u32) -> u32 {
        self.leaf_offsets.partition_point(|&offset| offset <= leaf) as u32 - 1
    }
}

/// A base, a data member, or the integer that stores a run of bit fields.
#[derive(Clone, Debug)]
pub struct Field {
    pub variable: Variable,
    /// Bases come first, and have no name.
    pub is_base: bool,
    pub bit_fields: Vec<BitField>,
}

impl Field {
    /// One that is no base, and has no bit fields yet.
    pub fn new(variable: Variable) -> Self {
        Field { variable, is_base: false, bit_fields: Vec::new() }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct BitField {
    pub name: Symbol,
    pub ty: TypeId,
    pub bits: BitRange,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BitRange {
    pub offset: u8,
    pub width: u8,
}

#[derive(Clone, Debug)]
pub struct Enum {
    pub name: Symbol,
    pub scope: Scope,
    pub span: Span,
    pub underlying: Scalar,
    /// Each name, with its bits as in a constant.
    pub enumerators: Vec<(Symbol, u64)>,
}

/// A scalar, four vectors and sixteen matrices.
const FIXED_SHAPES: u32 = 21;
const FIXED_NUMERICS: u32 = FIXED_SHAPES * Scalar::COUNT as u32;
const FIRST_INTERNED: u32 = FIXED_NUMERICS + 2;

/// What each fixed id stands for.
static FIXED: [Numeric; FIXED_NUMERICS as usize] = {
    let mut table = [TypeId::BOOL.fixed_numeric(); FIXED_NUMERICS as usize];
    let mut index = 0;
    while index < table.len() {
        table[index] = TypeId(index as u32).fixed_numeric();
        index += 1;
    }
    table
};

static FIXED_LEAF_COUNTS: [u8; FIXED_NUMERICS as usize] = {
    let mut table = [0; FIXED_NUMERICS as usize];
    let mut index = 0;
    while index < table.len() {
        table[index] = TypeId(index as u32).fixed_numeric().shape.count() as u8;
        index += 1;
    }
    table
};

impl TypeId {
    pub const VOID: TypeId = TypeId(FIXED_NUMERICS);
    pub const STRING: TypeId = TypeId(FIXED_NUMERICS + 1);
    pub const BOOL: TypeId = TypeId::scalar(Scalar::Bool);
    pub const INT: TypeId = TypeId::scalar(Scalar::Int32);
    pub const UINT: TypeId = TypeId::scalar(Scalar::Uint32);
    pub const FLOAT: TypeId = TypeId::scalar(Scalar::Float32);

    pub const fn scalar(scalar: Scalar) -> TypeId {
        TypeId(scalar as u32 * FIXED_SHAPES)
    }

    /// A vector of one to four components. [`Types::numeric_type`] makes any length.
    pub const fn vector(scalar: Scalar, length: u32) -> TypeId {
        debug_assert!(length >= 1 && length <= 4);
        TypeId(TypeId::scalar(scalar).0 + length)
    }

    pub const fn matrix(scalar: Scalar, rows: u8, columns: u8) -> TypeId {
        debug_assert!(rows >= 1 && rows <= 4 && columns >= 1 && columns <= 4);
        TypeId(TypeId::scalar(scalar).0 + 4 * rows as u32 + columns as u32)
    }

    /// A dense number, for side tables.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    const fn fixed_numeric(self) -> Numeric {
        let shape = match self.0 % FIXED_SHAPES {
            0 => Shape::Scalar,
            length @ 1..=4 => Shape::Vector(length as u16),
            code => Shape::Matrix { rows: ((code - 1) / 4) as u8, columns: ((code - 1) % 4 + 1) as u8 },
        };
        Numeric { scalar: Scalar::ALL[(self.0 / FIXED_SHAPES) as usize], shape }
    }
}

/// Which leaves of its operand an [`ExprKind::Convert`](crate::ExprKind::Convert) keeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reshape {
    /// The only leaf, for every leaf of the result.
    Splat,
    /// The upper left corner of a matrix.
    Submatrix { source_columns: u8, columns: u8 },
    /// As many leading leaves as the result has.
    Leading,
}

impl Reshape {
    /// The operand's leaf that becomes leaf `index` of the result.
    pub fn source(self, index: usize) -> usize {
        match self {
            Reshape::Splat => 0,
            Reshape::Submatrix { source_columns, columns } => {
                index / usize::from(columns) * usize::from(source_columns) + index % usize::from(columns)
            }
            Reshape::Leading => index,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Types {
    interned: IndexSet<Type, FxBuildHasher>,
    pub structs: LayeredArena<StructId, Struct>,
    pub enums: Arena<EnumId, Enum>,
    has_long_vectors: bool,
}

impl Freeze for Types {
    fn freeze(&mut self) -> usize {
        let fields: usize = self.structs.added().iter().map(|added| added.fields.capacity()).sum();
        let enumerators: usize = self.enums.iter().map(|(_, known)| size_of_val(known.enumerators.as_slice())).sum();
        self.structs.freeze()
            + fields * size_of::<Field>()
            + enumerators
            + self.interned.capacity() * 2 * size_of::<Type>()
    }
}

impl Types {
    pub fn intern(&mut self, ty: Type) -> TypeId {
        match ty {
            Type::Void => TypeId::VOID,
            Type::String => TypeId::STRING,
            Type::Numeric(Numeric { scalar, shape }) => self.numeric_type(scalar, shape),
            _ => self.insert(ty),
        }
    }

    #[inline]
    pub fn numeric_type(&mut self, scalar: Scalar, shape: Shape) -> TypeId {
        match shape {
            Shape::Scalar => TypeId::scalar(scalar),
            Shape::Vector(length @ 1..=4) => TypeId::vector(scalar, length.into()),
            Shape::Matrix { rows, columns } => TypeId::matrix(scalar, rows, columns),
            Shape::Vector(_) => {
                self.has_long_vectors = true;
                self.insert(Type::Numeric(Numeric { scalar, shape }))
            }
        }
    }

    fn insert(&mut self, ty: Type) -> TypeId {
        TypeId(FIRST_INTERNED + self.interned.insert_full(ty).0 as u32)
    }

    #[inline]
    pub fn get(&self, id: TypeId) -> Type {
        match id {
            TypeId(..FIXED_NUMERICS) => Type::Numeric(FIXED[id.index()]),
            TypeId::VOID => Type::Void,
            TypeId::STRING => Type::String,
            TypeId(number) => self.interned[(number - FIRST_INTERNED) as usize],
        }
    }

    /// The scalar and shape of a scalar, vector, matrix or enum.
    #[inline]
    pub fn numeric(&self, id: TypeId) -> Option<Numeric> {
        FIXED.get(id.index()).copied().or_else(|| self.interned_numeric(id))
    }

    #[inline(never)]
    fn interned_numeric(&self, id: TypeId) -> Option<Numeric> {
        match self.get(id) {
            Type::Numeric(numeric) => Some(numeric),
            Type::Enum(id) => Some(Numeric { scalar: self.enums[id].underlying, shape: Shape::Scalar }),
            _ => None,
        }
    }

    /// Whether any type so far is a long vector.
    #[inline]
    pub fn has_long_vectors(&self) -> bool {
        self.has_long_vectors
    }

    #[inline]
    pub fn is_long_vector(&self, id: TypeId) -> bool {
        self.has_long_vectors && self.numeric(id).is_some_and(|numeric| numeric.shape.is_long_vector())
    }

    pub fn object(&self, id: TypeId) -> Option<Object> {
        if let Type::Object(object) = self.get(id) { Some(object) } else { None }
    }

    pub fn as_struct(&self, id: TypeId) -> Option<&Struct> {
        if let Type::Struct(id) = self.get(id) { Some(&self.structs[id]) } else { None }
    }

    pub fn is_array(&self, id: TypeId) -> bool {
        matches!(self.get(id), Type::Array { .. })
    }

    /// Whether `id` is a scalar or an enum.
    #[inline]
    pub fn is_scalar(&self, id: TypeId) -> bool {
        self.numeric(id).is_some_and(|numeric| numeric.shape == Shape::Scalar)
    }

    #[inline]
    pub fn is_matrix(&self, id: TypeId) -> bool {
        self.numeric(id).is_some_and(|numeric| matches!(numeric.shape, Shape::Matrix { .. }))
    }

    /// Whether `id` is an array without a length.
    #[inline]
    pub fn is_open_array(&self, id: TypeId) -> bool {
        matches!(self.get(id), Type::Array { length: None, .. })
    }

    /// The type under all array dimensions.
    pub fn innermost(&self, mut id: TypeId) -> TypeId {
        while let Type::Array { element, .. } = self.get(id) {
            id = element;
        }
        id
    }

    /// The product of all array dimensions: 1 if there are none, `None` if one is unbounded.
    pub fn flat_length(&self, mut id: TypeId) -> Option<u32> {
        let mut product = 1u32;
        while let Type::Array { element, length } = self.get(id) {
            (id, product) = (element, product.saturating_mul(length?));
        }
        Some(product)
    }

    /// What [`ExprKind::Index`](crate::ExprKind::Index) selects from `id`, and how many there are (0 if unbounded).
    pub fn element(&self, id: TypeId) -> Option<(TypeId, u32)> {
        match self.get(id) {
            Type::Array { element, length } => Some((element, length.unwrap_or(0))),
            Type::Numeric(Numeric { scalar, shape: Shape::Vector(length) }) => {
                Some((TypeId::scalar(scalar), length.into()))
            }
            Type::Numeric(Numeric { scalar, shape: Shape::Matrix { rows, columns } }) => {
                Some((TypeId::vector(scalar, columns.into()), rows.into()))
            }
            Type::Object(Object { kind: ObjectKind::InputPatch | ObjectKind::OutputPatch, element, count, .. }) => {
                Some((element, count))
            }
            _ => None,
        }
    }

    /// Gives a struct its fields, whose own types must be complete.
    pub fn complete_struct(&mut self, id: StructId, fields: Vec<Field>) {
        let mut leaf_offsets = Vec::with_capacity(fields.len() + 1);
        let mut total = 0u32;
        for field in &fields {
            leaf_offsets.push(total);
            total = total.saturating_add(self.leaf_count(field.variable.ty));
        }
        leaf_offsets.push(total);
        let has_object = fields.iter().any(|field| self.has_object(field.variable.ty));
        let record = &mut self.structs[id];
        (record.fields, record.leaf_offsets, record.has_object) = (fields, leaf_offsets, has_object);
    }

    /// Saturates. An unbounded array has none.
    #[inline]
    pub fn leaf_count(&self, id: TypeId) -> u32 {
        FIXED_LEAF_COUNTS.get(id.index()).map_or_else(|| self.other_leaf_count(id), |&count| count.into())
    }

    #[inline(never)]
    fn other_leaf_count(&self, id: TypeId) -> u32 {
        match self.get(id) {
            Type::Void | Type::String => 0,
            Type::Numeric(numeric) => numeric.shape.count(),
            Type::Enum(_) | Type::Object(_) => 1,
            Type::Array { element, length } => self.leaf_count(element).saturating_mul(length.unwrap_or(0)),
            Type::Struct(id) => self.structs[id].leaf_offsets.last().copied().unwrap_or(0),
        }
    }

    /// Whether `id` is or contains an object.
    pub fn has_object(&self, id: TypeId) -> bool {
        match self.get(self.innermost(id)) {
            Type::Object(_) => true,
            Type::Struct(id) => self.structs[id].has_object,
            _ => false,
        }
    }

    /// Whether `id` or something inside it is wanted. What a resource holds is not inside it.
    pub fn has_part(&self, id: TypeId, is_wanted: impl Fn(TypeId) -> bool) -> bool {
        let (mut pending, mut seen) = (vec![id], FxHashSet::default());
        while let Some(part) = pending.pop() {
            match self.get(part) {
                _ if is_wanted(part) => return true,
                _ if !seen.insert(part) => {}
                Type::Array { element, .. } => pending.push(element),
                Type::Struct(id) => pending.extend(self[id].fields.iter().map(|field| field.variable.ty)),
                Type::Object(object) if object.kind.class().is_none() => pending.push(object.element),
                _ => {}
            }
        }
        false
    }

    /// Whether `id` is or contains an object of one of these `kinds`.
    pub fn has_object_of(&self, id: TypeId, kinds: &[ObjectKind]) -> bool {
        self.has_object(id) && self.has_part(id, |part| self.object(part).is_some_and(|it| kinds.contains(&it.kind)))
    }

    /// Calls `visit` with the type of each leaf: a scalar (for an enum, its underlying one) or an object.
    pub fn for_each_leaf(&self, id: TypeId, visit: &mut impl FnMut(TypeId)) {
        match self.get(id) {
            Type::Array { .. } | Type::Struct(_) if self.leaf_count(id) == 0 => {}
            Type::Void | Type::String => {}
            Type::Numeric(numeric) => (0..numeric.shape.count()).for_each(|_| visit(TypeId::scalar(numeric.scalar))),
            Type::Enum(id) => visit(TypeId::scalar(self.enums[id].underlying)),
            Type::Object(_) => visit(id),
            Type::Array { element, length } => {
                (0..length.unwrap_or(0)).for_each(|_| self.for_each_leaf(element, visit))
            }
            Type::Struct(id) => {
                self.structs[id].fields.iter().for_each(|field| self.for_each_leaf(field.variable.ty, visit));
            }
        }
    }

    /// How a value of type `from` converts to `to`, leaving aside the conversion of each scalar.
    pub fn reshape(&self, from: TypeId, to: TypeId) -> Reshape {
        let shape = |id| self.numeric(id).map(|numeric| numeric.shape);
        match (shape(from), shape(to)) {
            _ if self.leaf_count(from) == 1 => Reshape::Splat,
            (
                Some(Shape::Matrix { rows: source_rows, columns: source_columns }),
                Some(Shape::Matrix { rows, columns }),
            ) if columns < source_columns && rows <= source_rows => Reshape::Submatrix { source_columns, columns },
            _ => Reshape::Leading,
        }
    }
}

impl Index<StructId> for Types {
    type Output = Struct;

    fn index(&self, id: StructId) -> &Struct {
        &self.structs[id]
    }
}

impl IndexMut<StructId> for Types {
    fn index_mut(&mut self, id: StructId) -> &mut Struct {
        &mut self.structs[id]
    }
}
