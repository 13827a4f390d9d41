//! Casts between vectors and integers of any width. DXC's optimiser leaves them in a `lib_6_x`, where it takes an
//! element from a vector by casting the whole to an integer, shifting that and truncating it.

use hlslc_llvm::{BinaryOp, CastOp, InstId, Op, TypeId, Value};

use super::{Leaves, Part, Result, Scalarizer};

const ODD_WIDTH: &str = "computes with an integer of a width that DXIL lacks";

/// An integer, as the bits of some scalars from the lowest up. It is computed only if something reads it.
#[derive(Clone)]
pub(super) struct Bits {
    scalars: Leaves,
    /// The bits of `scalars` that the integer has. Its higher bits are zero.
    start: u64,
    end: u64,
}

impl Scalarizer<'_> {
    /// What `inst` becomes, if it makes or takes such an integer.
    pub(super) fn move_bits(&mut self, inst: InstId) -> Result<Option<Part>> {
        let (found, operands) = (self.old[inst], self.old.operands(inst));
        let Some(&source) = operands.first() else { return Ok(None) };
        let known = match source.as_inst().map(|source| &self.parts[source.index()]) {
            Some(Part::Bits(bits)) => Some((**bits).clone()),
            _ => None,
        };
        let width = u64::from(self.builder.bits(found.ty));
        let bits = match (found.op, known) {
            (Op::Cast(CastOp::BitCast), Some(bits)) => bits,
            (Op::Cast(CastOp::BitCast), None) if self.changes_length(self.old_type(source), found.ty) => {
                Bits { scalars: self.leaves(source)?, start: 0, end: u64::MAX }
            }
            (Op::Cast(CastOp::Trunc), Some(bits)) => {
                Bits { end: bits.end.min(bits.start.saturating_add(width)), ..bits }
            }
            (Op::Binary(BinaryOp::LShr), Some(bits)) => match self.builder.as_int(operands[1]) {
                Some(distance) => Bits { start: bits.start.saturating_add(distance), ..bits },
                None => return Ok(None),
            },
            _ => return Ok(None),
        };
        Ok(Some(match self.types().int_bits(found.ty) {
            Some(_) => Part::Bits(Box::new(bits)),
            None => Part::Leaves(self.regroup(&bits, found.ty)?),
        }))
    }

    fn changes_length(&self, from: TypeId, to: TypeId) -> bool {
        self.types().vector_len(from) != self.types().vector_len(to)
    }

    /// The leaves of a `ty` that has these bits.
    pub(super) fn regroup(&mut self, bits: &Bits, ty: TypeId) -> Result<Leaves> {
        let mut start = bits.start;
        let leaves = self.leaf_types(ty)?.into_iter().map(|leaf| {
            let end = start.saturating_add(self.builder.bits(leaf).into());
            self.gather(&bits.scalars, std::mem::replace(&mut start, end), end.min(bits.end), leaf)
        });
        leaves.collect()
    }

    /// The bits of `scalars` from `start` to `end`, as a `ty`.
    fn gather(&mut self, scalars: &[Value], start: u64, end: u64, ty: TypeId) -> Result<Value> {
        let integer = self.integer_like(ty)?;
        let (mut sum, mut first) = (self.builder.zero(integer), 0u64);
        for &scalar in scalars {
            let own = self.builder.type_of(scalar);
            let last = first + u64::from(self.builder.bits(own));
            if (first, last, own) == (start, end, ty) {
                return Ok(scalar);
            }
            if first < end && start < last {
                let own = self.integer_like(own)?;
                let piece = self.builder.cast(CastOp::BitCast, scalar, own);
                let piece = self.shift(BinaryOp::LShr, piece, start.saturating_sub(first));
                let piece = self.builder.resize_int(piece, integer, false);
                let piece = self.shift(BinaryOp::Shl, piece, first.saturating_sub(start));
                sum = self.builder.or(sum, piece);
            }
            first = last;
        }
        let count = end.saturating_sub(start).min(u64::BITS.into()) as u32;
        let mask = self.builder.int(integer, u64::MAX.checked_shr(u64::BITS - count).unwrap_or(0));
        let masked = self.builder.and(sum, mask);
        Ok(self.builder.cast(CastOp::BitCast, masked, ty))
    }

    fn shift(&mut self, op: BinaryOp, value: Value, distance: u64) -> Value {
        let distance = self.builder.int(self.builder.type_of(value), distance);
        self.builder.binary(op, value, distance)
    }

    fn integer_like(&self, ty: TypeId) -> Result<TypeId> {
        let integers = [TypeId::I1, TypeId::I8, TypeId::I16, TypeId::I32, TypeId::I64];
        integers.into_iter().find(|&integer| self.builder.bits(integer) == self.builder.bits(ty)).ok_or(ODD_WIDTH)
    }

    /// Refuses a type with an integer that DXIL lacks, which the builder could not fold.
    pub(super) fn check_width(&self, ty: TypeId) -> Result<()> {
        let scalar = self.types().scalar(ty);
        self.types().int_bits(scalar).map_or(Ok(()), |_| self.integer_like(scalar).map(drop))
    }
}
