//! Instructions whose operands are all constant. This only names each in the terms of [`hlslc_number`], which computes.

use std::cmp::Ordering;

use hlslc_llvm::{BinaryOp, CastOp, FloatPredicate, IntPredicate, TypeId, Value};
use hlslc_number::ScalarClass::{self, Float, Signed, Unsigned};
use hlslc_number::{self as number, Number};
use hlslc_spec::Math;
use smallvec::SmallVec;

use crate::Builder;
use crate::facts::{Orders, is_signed};

impl Builder {
    pub(crate) fn fold_binary(&mut self, op: BinaryOp, left: Value, right: Value) -> Option<Value> {
        let (op, class) = operator(op);
        let result = self.as_number(left, class)?.binary(op, self.as_number(right, class)?);
        // A division by zero sets every bit.
        Some(self.from_bits(self.type_of(left), result.map_or(u64::MAX, |result| result.bits)))
    }

    pub(crate) fn fold_icmp(&self, predicate: IntPredicate, left: Value, right: Value) -> Option<Value> {
        let class = if is_signed(predicate) { Signed } else { Unsigned };
        let order = self.as_number(left, class)?.compare(self.as_number(right, class)?)?;
        Some(Value::bool(Orders::of(predicate).has(order)))
    }

    pub(crate) fn fold_fcmp(&self, predicate: FloatPredicate, left: Value, right: Value) -> Option<Value> {
        let outcome = match self.as_number(left, Float)?.compare(self.as_number(right, Float)?) {
            Some(Ordering::Equal) => FloatPredicate::Oeq,
            Some(Ordering::Greater) => FloatPredicate::Ogt,
            Some(Ordering::Less) => FloatPredicate::Olt,
            None => FloatPredicate::Uno,
        };
        Some(Value::bool(predicate as u8 & outcome as u8 != 0))
    }

    pub(crate) fn fold_cast(&mut self, op: CastOp, value: Value, ty: TypeId) -> Option<Value> {
        let (from, to) = match op {
            CastOp::Trunc | CastOp::ZExt => (Unsigned, Unsigned),
            CastOp::SExt => (Signed, Signed),
            CastOp::FpToUi => (Float, Unsigned),
            CastOp::FpToSi => (Float, Signed),
            CastOp::UiToFp => (Unsigned, Float),
            CastOp::SiToFp => (Signed, Float),
            CastOp::FpTrunc | CastOp::FpExt => (Float, Float),
            CastOp::BitCast => {
                let bits = self.as_int(value).or(self.module.constants.as_float_bits(value))?;
                return Some(self.from_bits(ty, bits));
            }
            CastOp::PtrToInt | CastOp::IntToPtr | CastOp::AddrSpaceCast => return None,
        };
        Some(self.from_bits(ty, self.as_number(value, from)?.convert(self.format(ty, to)).bits))
    }

    /// `arguments` are all constant, and there is at least one.
    pub(crate) fn fold_op(&mut self, op: Math, ty: TypeId, arguments: &[Value]) -> Option<Value> {
        let half = self.format(TypeId::HALF, Float);
        let result = match op {
            Math::HalfToFloat => Number::wrapping(half, self.as_int(arguments[0])?).convert(self.format(ty, Float)),
            Math::FloatToHalf => {
                // Hardware rounds toward zero here, and not all of it agrees; only an exact result is safe.
                let wide = self.as_number(arguments[0], Float)?;
                Some(wide.convert(half)).filter(|narrow| narrow.to_f64() == wide.to_f64())?
            }
            _ => {
                let operands = arguments.iter().map(|&argument| self.as_number(argument, operand_class(op)));
                number::apply(op, &operands.collect::<Option<SmallVec<[Number; 8]>>>()?)?
            }
        };
        Some(self.from_bits(ty, result.bits))
    }
}

fn operator(op: BinaryOp) -> (number::BinaryOp, ScalarClass) {
    use number::BinaryOp::*;
    match op {
        BinaryOp::Add => (Add, Unsigned),
        BinaryOp::Sub => (Subtract, Unsigned),
        BinaryOp::Mul => (Multiply, Unsigned),
        BinaryOp::UDiv => (Divide, Unsigned),
        BinaryOp::SDiv => (Divide, Signed),
        BinaryOp::URem => (Remainder, Unsigned),
        BinaryOp::SRem => (Remainder, Signed),
        BinaryOp::Shl => (ShiftLeft, Unsigned),
        BinaryOp::LShr => (ShiftRight, Unsigned),
        BinaryOp::AShr => (ShiftRight, Signed),
        BinaryOp::And => (And, Unsigned),
        BinaryOp::Or => (Or, Unsigned),
        BinaryOp::Xor => (Xor, Unsigned),
        BinaryOp::FAdd => (Add, Float),
        BinaryOp::FSub => (Subtract, Float),
        BinaryOp::FMul => (Multiply, Float),
        BinaryOp::FDiv => (Divide, Float),
        BinaryOp::FRem => (Remainder, Float),
    }
}

fn operand_class(op: Math) -> ScalarClass {
    match op {
        Math::IMax | Math::IMin | Math::HighestSignedBit => Signed,
        Math::UMax | Math::UMin | Math::IMad | Math::UMad => Unsigned,
        Math::ReverseBits | Math::CountBits | Math::LowestBit | Math::HighestBit => Unsigned,
        _ => Float,
    }
}
