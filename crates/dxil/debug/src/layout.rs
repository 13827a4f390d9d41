//! Where the parts of a variable lie as a debugger sees it, in bits.
//!
//! The rules are C's, with vectors and matrices aligned like their scalars and matrices always row by row. A
//! minimum-precision scalar is 16 bits aligned to 32, and an object is opaque.

use hlslc_d3d12::declare::{holds_element, level_member};
use hlslc_hl::layout::Extent;
use hlslc_hl::{Object, Scalar, Shape, StructId, Type, TypeId, Types};
use hlslc_source::Symbol;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

const BYTE_BITS: u64 = 8;
const WORD: Extent = Extent { size: 32, align: 32 };

pub(crate) fn scalar_extent(scalar: Scalar) -> Extent {
    let size = if scalar == Scalar::Bool { WORD.size } else { scalar.bits().into() };
    Extent { size, align: u64::from(scalar.buffer_bytes()) * BYTE_BITS }
}

/// One scalar, long vector or object of a variable.
pub(crate) struct Leaf {
    pub offset: u64,
    pub extent: Extent,
    /// The scalar, vector, matrix or object that it is part of.
    pub owner: TypeId,
    /// Its counterpart in the first element of every array around it.
    pub column: u32,
    /// The stride and length of each of those arrays, outermost first.
    pub arrays: SmallVec<[(u64, u32); 2]>,
    /// The fields that lead to it.
    pub fields: SmallVec<[Symbol; 4]>,
}

pub(crate) struct Layouts<'a> {
    types: &'a Types,
    /// With the offset of each field.
    structs: FxHashMap<StructId, (Extent, Vec<u64>)>,
}

impl<'a> Layouts<'a> {
    pub fn new(types: &'a Types) -> Self {
        Layouts { types, structs: FxHashMap::default() }
    }

    pub fn extent(&mut self, ty: TypeId) -> Extent {
        match (self.types.numeric(ty), self.types.get(ty)) {
            (Some(numeric), _) if numeric.shape == Shape::Scalar => scalar_extent(numeric.scalar),
            (Some(numeric), _) => scalar_extent(numeric.scalar).repeated(numeric.shape.count().into()),
            (_, Type::Array { element, length }) => self.extent(element).repeated(length.unwrap_or(0).into()),
            (_, Type::Struct(id)) => self.struct_extent(id),
            (_, Type::Object(object)) => self.object_extent(object),
            _ => Extent { size: 0, align: BYTE_BITS },
        }
    }

    /// That of its type in high-level DXIL, by which DXC's passes reckon when they split a variable.
    fn object_extent(&mut self, Object { kind, element, .. }: Object) -> Extent {
        let mut whole = if holds_element(kind) { self.extent(element).repeated(1) } else { WORD };
        if level_member(kind).is_some() {
            whole.append(WORD);
        }
        whole.repeated(1)
    }

    pub fn struct_extent(&mut self, id: StructId) -> Extent {
        self.of_struct(id).0
    }

    pub fn field_offset(&mut self, id: StructId, field: u32) -> u64 {
        self.of_struct(id).1[field as usize]
    }

    fn of_struct(&mut self, id: StructId) -> &(Extent, Vec<u64>) {
        if !self.structs.contains_key(&id) {
            let (mut whole, mut offsets) = (Extent { size: 0, align: BYTE_BITS }, Vec::new());
            for field in &self.types[id].fields {
                offsets.push(whole.append(self.extent(field.variable.ty)));
            }
            self.structs.insert(id, (whole.repeated(1), offsets));
        }
        &self.structs[&id]
    }

    /// `None` if a `ty` has no such leaf.
    pub fn leaf(&mut self, ty: TypeId, mut index: u32) -> Option<Leaf> {
        let types = self.types;
        let mut leaf =
            Leaf { offset: 0, extent: WORD, owner: ty, column: 0, arrays: SmallVec::new(), fields: SmallVec::new() };
        while index < types.leaf_count(leaf.owner) {
            match types.get(leaf.owner) {
                Type::Array { element, length } => {
                    let (stride, count) = (self.extent(element).stride(), types.leaf_count(element));
                    leaf.arrays.push((stride, length.unwrap_or(0)));
                    leaf.offset += stride * u64::from(index / count);
                    (leaf.owner, index) = (element, index % count);
                }
                Type::Struct(id) => {
                    let field = types[id].field_of_leaf(index);
                    let (first, variable) = (types[id].leaf_offset(field), &types[id].fields[field as usize].variable);
                    leaf.fields.push(variable.name);
                    leaf.offset += self.field_offset(id, field);
                    (leaf.owner, leaf.column, index) = (variable.ty, leaf.column + first, index - first);
                }
                // Its first leaf holds all of it.
                _ if types.is_long_vector(leaf.owner) => {
                    return (index == 0).then(|| Leaf { extent: self.extent(leaf.owner), ..leaf });
                }
                _ => {
                    let extent = types.numeric(leaf.owner).map_or(WORD, |numeric| scalar_extent(numeric.scalar));
                    let offset = leaf.offset + extent.stride() * u64::from(index);
                    return Some(Leaf { offset, extent, column: leaf.column + index, ..leaf });
                }
            }
        }
        None
    }
}
