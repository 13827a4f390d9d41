//! Sizes and alignments of types in memory.

use rustc_hash::FxHashMap;

use crate::{Type, TypeId, Types};

/// The part of a `target datalayout` string that decides sizes. Everything is in bytes.
#[derive(Clone, Copy, Debug)]
pub struct DataLayout {
    pointer: u64,
    /// The alignment of each type of [`SCALARS`].
    scalars: [u64; SCALARS.len()],
}

/// The scalar types, with their names in a layout string and their alignments where it is silent.
const SCALARS: [(TypeId, &str, u64); 8] = [
    (TypeId::I1, "i1", 1),
    (TypeId::I8, "i8", 1),
    (TypeId::I16, "i16", 2),
    (TypeId::I32, "i32", 4),
    (TypeId::I64, "i64", 4),
    (TypeId::HALF, "f16", 2),
    (TypeId::FLOAT, "f32", 4),
    (TypeId::DOUBLE, "f64", 8),
];

impl DataLayout {
    /// Reads a layout string, passing over what it does not understand.
    pub fn parse(text: &str) -> DataLayout {
        let mut layout = DataLayout { pointer: 8, scalars: SCALARS.map(|(_, _, align)| align) };
        for specification in text.as_bytes().split(|&byte| byte == b'-') {
            let mut parts = specification.split(|&byte| byte == b':');
            let (Some(name), Some(digits @ [_, ..])) = (parts.next(), parts.next()) else { continue };
            let append =
                |bits: u16, &digit: &u8| bits.checked_mul(10)?.checked_add(char::from(digit).to_digit(10)? as u16);
            let Some(bits) = digits.iter().try_fold(0, append) else { continue };
            let bytes = u64::from(bits / 8).max(1);
            if name == b"p" {
                layout.pointer = bytes;
            } else if let Some(index) = SCALARS.iter().position(|scalar| scalar.1.as_bytes() == name) {
                layout.scalars[index] = bytes;
            }
        }
        layout
    }

    /// The distance between the elements of an array of `ty`. It saturates.
    pub fn alloc_size(&self, types: &Types, ty: TypeId) -> u64 {
        self.measure(types, ty, &mut FxHashMap::default()).0
    }

    pub fn align(&self, types: &Types, ty: TypeId) -> u64 {
        self.measure(types, ty, &mut FxHashMap::default()).1
    }

    /// The size and alignment. `known` holds those of structs, which could otherwise be met exponentially often.
    fn measure(&self, types: &Types, ty: TypeId, known: &mut FxHashMap<TypeId, (u64, u64)>) -> (u64, u64) {
        if let Some(&measures) = known.get(&ty) {
            return measures;
        }
        let (size, align) = match types.get(ty) {
            Type::Pointer { .. } => (self.pointer, self.pointer),
            // DXC lays a vector out as an array.
            Type::Array { element, .. } | Type::Vector { element, .. } => {
                let (size, align) = self.measure(types, element, known);
                (size.saturating_mul(types.member_count(ty).unwrap_or(0)), align)
            }
            Type::Struct { fields, packed, .. } => fields.iter().fold((0, 1), |(end, widest), &field| {
                let (size, align) = self.measure(types, field, known);
                let align = if packed { 1 } else { align };
                (round_up(end, align).saturating_add(size), align.max(widest))
            }),
            _ => {
                let size = u64::from(types.scalar_bits(ty).unwrap_or(0).div_ceil(8));
                let index = SCALARS.iter().position(|scalar| scalar.0 == ty);
                (size, index.map_or(size.next_power_of_two(), |index| self.scalars[index]))
            }
        };
        let measures = (round_up(size, align), align);
        if types.fields(ty).len() > 1 {
            known.insert(ty, measures);
        }
        measures
    }
}

fn round_up(size: u64, align: u64) -> u64 {
    size.checked_next_multiple_of(align).unwrap_or(u64::MAX)
}
