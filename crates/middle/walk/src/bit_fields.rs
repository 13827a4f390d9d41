//! Bit fields. None is ever a [`Place`], so nothing that selects from, aliases or points to a place can take one for the
//! integer that stores it. Only a [`Destination`] names one, and that can only be read or written whole.

use hlslc_hl::{BitRange, ExprId, ExprKind, Scalar};
use hlslc_llvm::{BinaryOp, Value};

use crate::place::{Place, Root};
use crate::{Leaves, Target, Walk, scalar_type};

/// What an assignment or an `out` argument writes: a place, or a bit field of one.
#[derive(Clone)]
pub struct Destination {
    place: Place,
    bit_field: Option<(BitRange, Scalar)>,
}

impl Destination {
    pub fn root(&self) -> Root {
        self.place.root
    }
}

impl<'a, T: Target<'a>> Walk<'a, T> {
    #[inline]
    pub fn destination(&mut self, id: ExprId) -> Destination {
        match self.code[id].kind {
            ExprKind::BitField { unit, bits } => {
                Destination { place: self.place(unit), bit_field: Some((bits, self.numeric(self.code[id].ty).scalar)) }
            }
            _ => Destination { place: self.place(id), bit_field: None },
        }
    }

    pub fn load_destination(&mut self, target: &Destination) -> Leaves {
        let mut leaves = self.load(&target.place);
        if let Some((bits, scalar)) = target.bit_field {
            leaves[0] = self.extract_bits(leaves[0], bits, scalar);
        }
        leaves
    }

    /// Gives what the target then holds: a bit field keeps only its own bits.
    pub fn store_destination(&mut self, target: &Destination, mut leaves: Leaves) -> Leaves {
        let Some((bits, scalar)) = target.bit_field else {
            self.store(&target.place, &leaves);
            return leaves;
        };
        let old = self.load(&target.place)[0];
        let new = self.insert_bits(old, bits, leaves[0]);
        self.store(&target.place, &[new]);
        if scalar != Scalar::Bool {
            leaves[0] = self.extract_bits(leaves[0], BitRange { offset: 0, ..bits }, scalar);
        }
        leaves
    }

    fn extract_bits(&mut self, unit: Value, bits: BitRange, scalar: Scalar) -> Value {
        let ty = self.builder.type_of(unit);
        let spare = u64::from(self.builder.bits(ty)) - u64::from(bits.width);
        let field = if scalar.is_signed() {
            let at_top = self.apply_constant(BinaryOp::Shl, unit, spare - u64::from(bits.offset));
            self.apply_constant(BinaryOp::AShr, at_top, spare)
        } else {
            let at_bottom = self.apply_constant(BinaryOp::LShr, unit, bits.offset.into());
            self.apply_constant(BinaryOp::And, at_bottom, low_mask(bits.width))
        };
        self.builder.resize_int(field, scalar_type(scalar), scalar.is_signed())
    }

    fn insert_bits(&mut self, unit: Value, bits: BitRange, field: Value) -> Value {
        let field = self.builder.resize_int(field, self.builder.type_of(unit), false);
        let field = self.apply_constant(BinaryOp::And, field, low_mask(bits.width));
        let field = self.apply_constant(BinaryOp::Shl, field, bits.offset.into());
        let others = self.apply_constant(BinaryOp::And, unit, !(low_mask(bits.width) << bits.offset));
        self.builder.or(others, field)
    }
}

fn low_mask(width: u8) -> u64 {
    u64::MAX.checked_shr(64 - u32::from(width)).unwrap_or(0)
}
