//! Keeps arithmetic in the width that its result needs, so that a shader does not require 64-bit or 16-bit numbers
//! merely for passing through them.

use hlslc_llvm::{BinaryOp, CastOp, IntPredicate, Op, TypeId, Value};

use super::all_ones;
use crate::Builder;

impl Builder {
    pub(super) const NARROWING_DEPTH: u32 = 3;

    /// Whether the low bits of `value` can be computed in `ty` from values that already have that type.
    pub(super) fn can_narrow(&self, value: Value, ty: TypeId, depth: u32) -> bool {
        use BinaryOp::*;
        let both =
            |left, right| depth > 0 && self.can_narrow(left, ty, depth - 1) && self.can_narrow(right, ty, depth - 1);
        let is_extended =
            |value| self.as_cast(value).is_some_and(|(op, source)| op == CastOp::ZExt && self.type_of(source) == ty);
        match self.definition(value) {
            None => self.as_int(value).is_some(),
            Some((Op::Cast(CastOp::ZExt | CastOp::SExt), &[source])) => self.type_of(source) == ty,
            Some((Op::Binary(Add | Sub | Mul | And | Or | Xor), &[left, right]) | (Op::Select, &[_, left, right])) => {
                both(left, right)
            }
            Some((Op::Binary(UDiv | URem), &[left, right])) => is_extended(left) && is_extended(right),
            Some((Op::Binary(LShr), &[left, right])) => {
                is_extended(left) && self.as_int(right).is_some_and(|distance| distance < self.bits(ty).into())
            }
            Some(_) => false,
        }
    }

    /// `value` truncated to `ty`, where [`Self::can_narrow`] holds.
    pub(super) fn narrow(&mut self, value: Value, ty: TypeId) -> Value {
        match self.definition(value) {
            Some((Op::Binary(op), &[left, right])) => {
                let (left, right) = (self.narrow(left, ty), self.narrow(right, ty));
                self.binary(op, left, right)
            }
            Some((Op::Select, &[condition, accept, reject])) => {
                let (accept, reject) = (self.narrow(accept, ty), self.narrow(reject, ty));
                self.select(condition, accept, reject)
            }
            _ => self.cast(CastOp::Trunc, value, ty),
        }
    }

    /// Two operands of 64 bits in 32, if they lose nothing by it. Integers count as unsigned.
    pub(super) fn unextended(&mut self, left: Value, right: Value) -> Option<(Value, Value)> {
        let (ty, shortening, extension) = match self.type_of(left) {
            TypeId::I64 => (TypeId::I32, CastOp::Trunc, CastOp::ZExt),
            TypeId::DOUBLE => (TypeId::FLOAT, CastOp::FpTrunc, CastOp::FpExt),
            _ => return None,
        };
        let mut narrow = |value: Value| match self.as_cast(value) {
            Some((op, source)) => (op == extension && self.type_of(source) == ty).then_some(source),
            None if value.is_constant() => {
                let short = self.cast(shortening, value, ty);
                (self.cast(extension, short, self.type_of(value)) == value).then_some(short)
            }
            None => None,
        };
        Some((narrow(left)?, narrow(right)?))
    }

    /// `value`, a double, as a float. One operation on floats rounds to the same in either width.
    pub(super) fn narrow_float(&mut self, value: Value) -> Option<Value> {
        use BinaryOp::*;
        let as_operation = |op| Some((op, self.as_fast_binary(value, op)?));
        let (op, (left, right)) = [FAdd, FSub, FMul, FDiv].into_iter().find_map(as_operation)?;
        let (left, right) = self.unextended(left, right)?;
        Some(self.binary(op, left, right))
    }

    /// Tests bits of a truncated value in the value itself.
    pub(super) fn widen_bit_test(&mut self, predicate: IntPredicate, masked: Value, number: u64) -> Option<Value> {
        let (narrow, mask) = self.as_binary(masked, BinaryOp::And)?;
        let (CastOp::Trunc, wide) = self.as_cast(narrow)? else { return None };
        let ty = Some(self.type_of(wide)).filter(|&ty| ty == TypeId::I32)?;
        let (mask, number) = (self.int(ty, self.as_int(mask)?), self.int(ty, number));
        let masked = self.and(wide, mask);
        Some(self.icmp(predicate, masked, number))
    }

    /// The low `bits` of `value`, extended to its own width.
    pub(super) fn extend_in_place(&mut self, value: Value, bits: u32, is_signed: bool) -> Value {
        let ty = self.type_of(value);
        if !is_signed {
            let mask = self.int(ty, all_ones(bits));
            return self.and(value, mask);
        }
        let spare = self.int(ty, (self.bits(ty) - bits).into());
        let at_top = self.binary(BinaryOp::Shl, value, spare);
        self.binary(BinaryOp::AShr, at_top, spare)
    }
}
