//! Peepholes for packing: runs of bits that are cut from integers, moved and joined with `or`.

use hlslc_llvm::{BinaryOp, Op, Value};

use super::all_ones;
use crate::Builder;

/// A shift to the right, a mask and a shift to the left.
const USUAL_STEPS: usize = 3;

/// The bits `mask` of `source` once it is shifted, with zeros coming in.
#[derive(Clone, Copy)]
struct BitField {
    source: Value,
    /// To the left if positive.
    distance: i32,
    mask: u64,
    /// How many instructions make it.
    steps: usize,
}

impl BitField {
    /// Where the shift puts these bits of the source.
    fn moved(&self, bits: u64) -> u64 {
        if self.distance < 0 { bits >> -self.distance } else { bits << self.distance }
    }
}

impl Builder {
    /// Fields that move alike need one shift and one mask between them, and no field needs two shifts.
    pub(super) fn join_bit_fields(&mut self, left: Value, right: Value) -> Option<Value> {
        let added = Some(self.as_bit_field(right)).filter(|field| field.steps > 0)?;
        let (rest, last) = self.as_binary(left, BinaryOp::Or).map_or((None, left), |(rest, last)| (Some(rest), last));
        let last = self.as_bit_field(last);
        let (rest, mask) = match added {
            _ if (last.source, last.distance) == (added.source, added.distance) => (rest, last.mask | added.mask),
            BitField { steps: USUAL_STEPS, mask, .. } => (Some(left), mask),
            _ => return None,
        };
        let ty = self.type_of(right);
        let (amount, mask) = (self.int(ty, added.distance.unsigned_abs().into()), self.int(ty, mask));
        let shifted =
            self.binary(if added.distance < 0 { BinaryOp::LShr } else { BinaryOp::Shl }, added.source, amount);
        let field = self.and(shifted, mask);
        Some(rest.map_or(field, |rest| self.binary(BinaryOp::Or, rest, field)))
    }

    /// It looks one step further than usual, so that a longer chain is left alone rather than rewritten over and over.
    fn as_bit_field(&self, value: Value) -> BitField {
        let width = self.bits(self.type_of(value));
        let mut field = BitField { source: value, distance: 0, mask: all_ones(width), steps: 0 };
        while let Some(inner) = self.look_through_source(field, width).filter(|_| field.steps <= USUAL_STEPS) {
            field = inner;
        }
        field
    }

    /// The same field, as a part of what its source is made from. It is never empty, so its distance is less than `width`.
    fn look_through_source(&self, field: BitField, width: u32) -> Option<BitField> {
        let (Op::Binary(op), &[source, number]) = self.definition(field.source)? else { return None };
        let (number, ones) = (self.as_int(number)?, all_ones(width));
        let (kept, distance) = match op {
            BinaryOp::And => (number, 0),
            _ if number >= width.into() => return None,
            BinaryOp::Shl => (ones << number & ones, number as i32),
            BinaryOp::LShr => (ones >> number, -(number as i32)),
            BinaryOp::AShr if field.mask & !field.moved(ones >> number) == 0 => (ones >> number, -(number as i32)),
            _ => return None,
        };
        let (mask, distance) = (field.mask & field.moved(kept), field.distance + distance);
        (mask != 0).then_some(BitField { source, distance, mask, steps: field.steps + 1 })
    }
}
