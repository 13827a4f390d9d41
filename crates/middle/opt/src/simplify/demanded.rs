//! Leaves out operands that can only affect bits which a mask, a shift or a truncation throws away.

use hlslc_llvm::{BinaryOp, Op, Value};

use super::all_ones;
use crate::Builder;

const DEPTH: u32 = 5;

impl Builder {
    /// `left op number` with a simpler left operand, if there is one.
    pub(super) fn drop_unneeded_bits(&mut self, op: BinaryOp, left: Value, right: Value, number: u64) -> Option<Value> {
        let ones = all_ones(self.bits(self.type_of(left)));
        let simpler = self.for_bits(left, demanded_of_left(op, number, ones, ones)?)?;
        Some(self.binary(op, simpler, right))
    }

    /// A simpler value that equals `value` in the bits `demanded`, if there is one.
    pub(super) fn for_bits(&mut self, value: Value, demanded: u64) -> Option<Value> {
        if self.infers && self.drops_idle_operands { self.for_bits_within(value, demanded, DEPTH) } else { None }
    }

    fn for_bits_within(&mut self, value: Value, demanded: u64, depth: u32) -> Option<Value> {
        use BinaryOp::*;
        let (Op::Binary(op @ (Or | Xor | Add | And | Shl | LShr)), &[left, right]) = self.definition(value)? else {
            return None;
        };
        let depth = depth.checked_sub(1)?;
        if matches!(op, Or | Xor | Add) {
            // A carry goes up from any lower bit.
            let demanded = if op == Add { u64::MAX.checked_shr(demanded.leading_zeros())? } else { demanded };
            let is_idle = |operand| self.known_bits(operand).possible & demanded == 0;
            let (kept, _) = [(left, right), (right, left)].into_iter().find(|&(_, other)| is_idle(other))?;
            return self.for_bits_within(kept, demanded, depth).or(Some(kept));
        }
        let (number, ones) = (self.as_int(right)?, all_ones(self.bits(self.type_of(value))));
        let simpler = self.for_bits_within(left, demanded_of_left(op, number, demanded, ones)?, depth)?;
        Some(self.binary(op, simpler, right))
    }
}

/// The bits of `x` that decide the bits `demanded` of `x op number`. `ones` are all the bits of the type.
fn demanded_of_left(op: BinaryOp, number: u64, demanded: u64, ones: u64) -> Option<u64> {
    match op {
        BinaryOp::And => Some(demanded & number),
        _ if number >= ones.count_ones().into() => None,
        BinaryOp::Shl => Some(demanded >> number),
        BinaryOp::LShr => Some(demanded << number & ones),
        BinaryOp::AShr if demanded == ones => Some(ones << number & ones),
        _ => None,
    }
}
