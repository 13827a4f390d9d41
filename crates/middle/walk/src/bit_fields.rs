//! Bit fields. None is ever a [`Place`], so nothing that selects from, aliases or points to a place can take one for the
//! integer that stores it. Only a [`Destination`] names one, and that can only be read or written whole.

use hlslc_hl::{BitRange, ExprId, ExprKind, Scalar};
use hlslc_llvm::{BinaryOp, Value};

use crate::instructions::{Steps, extraction, insertion};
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

    /// That of the place, which for an array always has its length.
    pub fn ty(&self) -> hlslc_hl::TypeId {
        self.place.ty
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

    /// Gives what the target then holds: a bit field keeps only its own bits, and a resource takes its coherence.
    pub fn store_destination(&mut self, target: &Destination, mut leaves: Leaves) -> Leaves {
        let Some((bits, scalar)) = target.bit_field else {
            return self.store(&target.place, &leaves).map_or(leaves, Leaves::from_vec);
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
        let field = self.apply_steps(unit, extraction(bits, self.builder.bits(self.builder.type_of(unit)), scalar));
        self.builder.resize_int(field, scalar_type(scalar), scalar.is_signed())
    }

    fn insert_bits(&mut self, unit: Value, bits: BitRange, field: Value) -> Value {
        let (field, (steps, others)) =
            (self.builder.resize_int(field, self.builder.type_of(unit), false), insertion(bits));
        let (field, others) = (self.apply_steps(field, steps), self.apply_constant(BinaryOp::And, unit, others));
        self.builder.or(others, field)
    }

    fn apply_steps(&mut self, value: Value, steps: Steps) -> Value {
        steps.into_iter().fold(value, |value, (op, constant)| self.apply_constant(op, value, constant))
    }
}
