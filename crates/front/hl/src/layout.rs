//! Where data lies in constant buffers and in structured and raw buffers.
//!
//! Sizes and offsets are in bytes and saturate. Objects and strings take no room, except that in a constant buffer DXC
//! leaves a gap the size of a structured buffer's element, or of the handle of a ray query, hit object or node object.

use std::sync::OnceLock;

use hlslc_spec::Orientation;
use hlslc_spec::object::{ObjectKind, ResourceKind};

use crate::{Module, Numeric, Object, Scalar, Shape, Struct, StructId, Type, TypeId, Types};

/// The size of one register of a constant buffer.
pub const ROW_BYTES: u32 = 16;

/// In a constant buffer a matrix is sized as if its elements had at least this many bytes.
const SMALLEST_MATRIX_ELEMENT: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rules {
    /// Rows of 16 bytes that no vector straddles: `cbuffer`, `tbuffer` and their views.
    Constant,
    /// As in C, with vectors and matrices aligned like their scalars: structured and byte-address buffers.
    Buffer,
}

/// The room that a value takes by C's rules, which are [`Rules::Buffer`], in any unit. It saturates.
#[derive(Clone, Copy)]
pub struct Extent {
    pub size: u64,
    pub align: u64,
}

impl Extent {
    /// A struct before its first field, in bytes.
    pub const EMPTY: Extent = Extent { size: 0, align: 1 };

    /// In bytes.
    pub fn of_numeric(Numeric { scalar, shape }: Numeric) -> Extent {
        let bytes = scalar.buffer_bytes().into();
        Extent { size: bytes, align: bytes }.repeated(shape.count().into())
    }

    /// `count` of these in a row, each padded to its alignment.
    pub fn repeated(self, count: u64) -> Extent {
        Extent { size: self.stride().saturating_mul(count), ..self }
    }

    pub fn stride(self) -> u64 {
        self.size.checked_next_multiple_of(self.align).unwrap_or(u64::MAX)
    }

    /// Adds a field to a struct, and gives its offset.
    pub fn append(&mut self, field: Extent) -> u64 {
        let offset = Extent { align: field.align, ..*self }.stride();
        *self = Extent { size: offset.saturating_add(field.size), align: self.align.max(field.align) };
        offset
    }
}

#[derive(Debug)]
struct StructLayout {
    offsets: Vec<u32>,
    size: u32,
    alignment: u32,
}

/// The layout of each struct under both [`Rules`], worked out on first use.
#[derive(Debug, Default)]
pub struct LayoutCache {
    structs: Vec<[OnceLock<StructLayout>; 2]>,
    default_orientation: Orientation,
}

impl LayoutCache {
    /// A cache for the structs that `types` has now.
    pub fn new(types: &Types, default_orientation: Orientation) -> Self {
        LayoutCache { structs: types.structs.ids().map(|_| Default::default()).collect(), default_orientation }
    }
}

/// Answers questions under one set of rules. An `orientation` is that of the declaration which has the type.
#[derive(Clone, Copy)]
pub struct Layout<'a> {
    types: &'a Types,
    cache: &'a LayoutCache,
    rules: Rules,
}

impl Module {
    pub fn layout(&self, rules: Rules) -> Layout<'_> {
        Layout::new(&self.program.types, &self.interface.layouts, rules)
    }
}

/// The number and length of the vectors that store a scalar, vector or matrix.
pub fn stored_vectors(shape: Shape, orientation: Orientation) -> (u32, u32) {
    match (shape, orientation) {
        (Shape::Matrix { rows, columns }, Orientation::RowMajor) => (rows.into(), columns.into()),
        (Shape::Matrix { rows, columns }, Orientation::ColumnMajor) => (columns.into(), rows.into()),
        _ => (1, shape.count()),
    }
}

/// Which of the [`stored_vectors`] holds `leaf`, and at which component.
pub fn stored_position(shape: Shape, orientation: Orientation, leaf: u32) -> (u32, u32) {
    let Shape::Matrix { columns, .. } = shape else { return (0, leaf) };
    let (row, column) = (leaf / u32::from(columns), leaf % u32::from(columns));
    if orientation == Orientation::RowMajor { (row, column) } else { (column, row) }
}

/// Rounds `offset` up to a multiple of `alignment`.
pub fn align_to(offset: u32, alignment: u32) -> u32 {
    offset.checked_next_multiple_of(alignment).unwrap_or(u32::MAX)
}

impl<'a> Layout<'a> {
    pub fn new(types: &'a Types, cache: &'a LayoutCache, rules: Rules) -> Self {
        Layout { types, cache, rules }
    }

    /// Under [`Rules::Constant`], without the padding after the last element or field.
    pub fn size(self, ty: TypeId, orientation: Orientation) -> u32 {
        if let Some(numeric) = self.types.numeric(ty) {
            return self.numeric_size(numeric, orientation);
        }
        match self.types.get(ty) {
            Type::Array { element, length: Some(length @ 1..) } => {
                let size = self.size(element, orientation);
                self.stride_for(size).saturating_mul(length - 1).saturating_add(size)
            }
            Type::Struct(id) => self.of_struct(id).size,
            Type::Object(object) if self.rules == Rules::Constant => self.object_size(object),
            _ => 0,
        }
    }

    /// The size of the widest scalar in `ty`.
    pub fn alignment(self, ty: TypeId) -> u32 {
        let ty = self.types.innermost(ty);
        match self.types.get(ty) {
            Type::Struct(id) => self.of_struct(id).alignment,
            _ => self.types.numeric(ty).map_or(1, |numeric| numeric.scalar.buffer_bytes()),
        }
    }

    pub fn struct_size(self, id: StructId) -> u32 {
        self.of_struct(id).size
    }

    pub fn field_offset(self, id: StructId, field: u32) -> u32 {
        self.of_struct(id).offsets[field as usize]
    }

    /// The distance between the elements of an array of `element`.
    pub fn array_stride(self, element: TypeId, orientation: Orientation) -> u32 {
        self.stride_for(self.size(element, orientation))
    }

    /// The distances from one row of a matrix to the next, and from one column to the next. A vector is one row.
    pub fn matrix_strides(self, numeric: Numeric, orientation: Orientation) -> (u32, u32) {
        let scalar = numeric.scalar.buffer_bytes();
        let vector = self.stride_for(stored_vectors(numeric.shape, orientation).1 * scalar);
        let is_transposed = matches!(numeric.shape, Shape::Matrix { .. }) && orientation == Orientation::ColumnMajor;
        if is_transposed { (scalar, vector) } else { (vector, scalar) }
    }

    /// The offset of one leaf of a scalar, vector or matrix.
    pub fn component_offset(self, numeric: Numeric, orientation: Orientation, leaf: u32) -> u32 {
        let scalar = numeric.scalar.buffer_bytes();
        let (vector, component) = stored_position(numeric.shape, orientation, leaf);
        vector * self.stride_for(stored_vectors(numeric.shape, orientation).1 * scalar) + component * scalar
    }

    /// Calls `visit` with the type and offset of each leaf of a `ty` that lies at `base`, in the order of leaves.
    pub fn for_each_leaf(self, ty: TypeId, orientation: Orientation, base: u32, visit: &mut impl FnMut(TypeId, u32)) {
        if let Some(numeric) = self.types.numeric(ty) {
            for leaf in 0..numeric.shape.count() {
                let offset = self.component_offset(numeric, orientation, leaf);
                visit(TypeId::scalar(numeric.scalar), base.saturating_add(offset));
            }
            return;
        }
        match self.types.get(ty) {
            _ if self.types.leaf_count(ty) == 0 => {}
            Type::Array { element, length } => {
                let stride = self.array_stride(element, orientation);
                for index in 0..length.unwrap_or(0) {
                    self.for_each_leaf(element, orientation, base.saturating_add(index.saturating_mul(stride)), visit);
                }
            }
            Type::Struct(id) => {
                for (field, &offset) in self.types[id].fields.iter().zip(&self.of_struct(id).offsets) {
                    let variable = &field.variable;
                    self.for_each_leaf(variable.ty, variable.storing.orientation, base.saturating_add(offset), visit);
                }
            }
            Type::Object(_) => visit(ty, base),
            _ => {}
        }
    }

    /// The first offset at or after `offset` where a `ty` may start.
    pub fn place(self, offset: u32, ty: TypeId, orientation: Orientation) -> u32 {
        if self.rules == Rules::Buffer {
            return align_to(offset, self.alignment(ty));
        }
        let Some(numeric) = self.types.numeric(ty) else {
            let is_aggregate = matches!(self.types.get(ty), Type::Array { .. } | Type::Struct(_));
            return if is_aggregate { align_to(offset, ROW_BYTES) } else { offset };
        };
        let fits_row = offset % ROW_BYTES + self.numeric_size(numeric, orientation) <= ROW_BYTES;
        align_to(offset, if fits_row { numeric.scalar.buffer_bytes() } else { ROW_BYTES })
    }

    fn object_size(self, object: Object) -> u32 {
        match object.kind.resource_kind() {
            Some(ResourceKind::StructuredBuffer) => self.size(object.element, object.storing.orientation),
            _ if matches!(object.kind, ObjectKind::RayQuery | ObjectKind::HitObject) || object.kind.is_node() => {
                Scalar::Uint32.buffer_bytes()
            }
            _ => 0,
        }
    }

    fn stride_for(self, size: u32) -> u32 {
        if self.rules == Rules::Constant { align_to(size, ROW_BYTES) } else { size }
    }

    fn numeric_size(self, Numeric { scalar, shape }: Numeric, orientation: Orientation) -> u32 {
        let (count, length) = stored_vectors(shape, orientation);
        let vector = length * self.counted_bytes(scalar, shape);
        self.stride_for(vector) * (count - 1) + vector
    }

    fn counted_bytes(self, scalar: Scalar, shape: Shape) -> u32 {
        let is_padded = self.rules == Rules::Constant && matches!(shape, Shape::Matrix { .. });
        if is_padded { scalar.buffer_bytes().max(SMALLEST_MATRIX_ELEMENT) } else { scalar.buffer_bytes() }
    }

    fn of_struct(self, id: StructId) -> &'a StructLayout {
        self.cache.structs[id.index()][self.rules as usize].get_or_init(|| match self.rules {
            Rules::Constant => self.lay_out_in_rows(id),
            Rules::Buffer => self.lay_out_as_c(id),
        })
    }

    fn lay_out_as_c(self, id: StructId) -> StructLayout {
        let (mut whole, narrow) = (Extent::EMPTY, |bytes: u64| u32::try_from(bytes).unwrap_or(u32::MAX));
        let extent =
            |ty| Extent { size: self.size(ty, Orientation::RowMajor).into(), align: self.alignment(ty).into() };
        let offsets =
            self.types[id].fields.iter().map(|field| narrow(whole.append(extent(field.variable.ty)))).collect();
        StructLayout { offsets, size: narrow(whole.stride()), alignment: narrow(whole.align) }
    }

    /// Puts a `ty` at `offset` under [`Rules::Constant`], after what ended at `end`, and gives the new end.
    pub fn end_after(self, end: u32, offset: u32, ty: TypeId, orientation: Orientation) -> u32 {
        match self.size(ty, orientation) {
            0 => end.max(offset.saturating_sub(self.shortfall(ty, orientation))),
            size => offset.saturating_add(size),
        }
    }

    /// Whether a constant of this type is given no place of its own.
    pub fn is_sizeless(self, ty: TypeId, orientation: Orientation) -> bool {
        self.size(ty, orientation) == 0 && self.shortfall(ty, orientation) == 0
    }

    /// How far before its start an empty `ty` ends. DXC takes the padding of a last element off an array that has none.
    fn shortfall(self, ty: TypeId, orientation: Orientation) -> u32 {
        match self.types.get(ty) {
            Type::Array { element, .. } => match self.size(element, orientation) {
                0 => self.shortfall(element, orientation),
                size => self.stride_for(size) - size,
            },
            Type::Struct(id) => (self.types[id].fields.last())
                .map_or(0, |last| self.shortfall(last.variable.ty, last.variable.storing.orientation)),
            _ => 0,
        }
    }

    fn lay_out_in_rows(self, id: StructId) -> StructLayout {
        let Struct { fields, narrowed_fields, .. } = &self.types[id];
        let mut layout = StructLayout { offsets: Vec::with_capacity(fields.len()), size: 0, alignment: 1 };
        for (index, field) in (0..).zip(fields) {
            // DXC still aligns such a field, or a narrow enum, as it would without 16-bit types.
            let first = field.bit_fields.first().map_or(field.variable.ty, |first| first.ty);
            if narrowed_fields.binary_search(&index).is_ok() || matches!(self.types.get(first), Type::Enum(_)) {
                layout.size = align_to(layout.size, Scalar::Min16Float.buffer_bytes());
            }
            let (ty, orientation) = (field.variable.ty, field.variable.storing.orientation);
            // DXC decides whether a matrix field starts a row as if it had the default orientation.
            let offset = self.place(layout.size, ty, self.cache.default_orientation);
            layout.offsets.push(offset);
            layout.size = self.end_after(layout.size, offset, ty, orientation);
            layout.alignment = layout.alignment.max(self.alignment(ty));
        }
        layout
    }
}
