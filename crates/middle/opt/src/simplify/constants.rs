//! Instructions whose operands are all constant. This only names each in the terms of [`hlslc_number`], which computes.

use std::cmp::Ordering;

use hlslc_dxil::DxilOp;
use hlslc_llvm::{BinaryOp, CastOp, FloatPredicate, IntPredicate, TypeId, Value};
use hlslc_number::ScalarClass::{self, Float, Signed, Unsigned};
use hlslc_number::{self as number, Function, Number};
use smallvec::SmallVec;

use crate::Builder;

impl Builder {
    pub(crate) fn fold_binary(&mut self, op: BinaryOp, left: Value, right: Value) -> Option<Value> {
        let (op, class) = operator(op);
        let result = self.as_number(left, class)?.binary(op, self.as_number(right, class)?);
        // A division by zero sets every bit.
        Some(self.from_bits(self.type_of(left), result.map_or(u64::MAX, |result| result.bits)))
    }

    pub(crate) fn fold_icmp(&self, predicate: IntPredicate, left: Value, right: Value) -> Option<Value> {
        use IntPredicate::*;
        let class = if matches!(predicate, Sgt | Sge | Slt | Sle) { Signed } else { Unsigned };
        let order = self.as_number(left, class)?.compare(self.as_number(right, class)?)?;
        Some(Value::bool(match predicate {
            Eq => order.is_eq(),
            Ne => order.is_ne(),
            Ugt | Sgt => order.is_gt(),
            Uge | Sge => order.is_ge(),
            Ult | Slt => order.is_lt(),
            Ule | Sle => order.is_le(),
        }))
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
    pub(crate) fn fold_op(&mut self, op: DxilOp, ty: TypeId, arguments: &[Value]) -> Option<Value> {
        let half = self.format(TypeId::HALF, Float);
        let result = match op {
            DxilOp::LegacyF16ToF32 => {
                Number::wrapping(half, self.as_int(arguments[0])?).convert(self.format(ty, Float))
            }
            DxilOp::LegacyF32ToF16 => {
                // Hardware rounds toward zero here, and not all of it agrees; only an exact result is safe.
                let wide = self.as_number(arguments[0], Float)?;
                Some(wide.convert(half)).filter(|narrow| narrow.to_f64() == wide.to_f64())?
            }
            _ => {
                let (function, class) = function(op)?;
                let operands = arguments.iter().map(|&argument| self.as_number(argument, class));
                function.apply(&operands.collect::<Option<SmallVec<[Number; 8]>>>()?)?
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

fn function(op: DxilOp) -> Option<(Function, ScalarClass)> {
    use Function::*;
    Some(match op {
        DxilOp::FAbs => (Abs, Float),
        DxilOp::Saturate => (Saturate, Float),
        DxilOp::IsNaN => (IsNan, Float),
        DxilOp::IsInf => (IsInfinite, Float),
        DxilOp::IsFinite => (IsFinite, Float),
        DxilOp::Cos => (Cos, Float),
        DxilOp::Sin => (Sin, Float),
        DxilOp::Tan => (Tan, Float),
        DxilOp::Acos => (Acos, Float),
        DxilOp::Asin => (Asin, Float),
        DxilOp::Atan => (Atan, Float),
        DxilOp::Hcos => (Cosh, Float),
        DxilOp::Hsin => (Sinh, Float),
        DxilOp::Htan => (Tanh, Float),
        DxilOp::Exp => (Exp2, Float),
        DxilOp::Log => (Log2, Float),
        DxilOp::Frc => (Frac, Float),
        DxilOp::Sqrt => (Sqrt, Float),
        DxilOp::Rsqrt => (ReciprocalSqrt, Float),
        DxilOp::RoundNe => (RoundTiesToEven, Float),
        DxilOp::RoundNi => (Floor, Float),
        DxilOp::RoundPi => (Ceil, Float),
        DxilOp::RoundZ => (Trunc, Float),
        DxilOp::FMax => (Max, Float),
        DxilOp::FMin => (Min, Float),
        DxilOp::FMad => (MultiplyAdd, Float),
        DxilOp::Fma => (FusedMultiplyAdd, Float),
        DxilOp::Dot2 | DxilOp::Dot3 | DxilOp::Dot4 => (Dot, Float),
        DxilOp::Bfrev => (ReverseBits, Unsigned),
        DxilOp::Countbits => (CountBits, Unsigned),
        DxilOp::FirstbitLo => (LowestBit, Unsigned),
        DxilOp::FirstbitHi => (HighestBitFromTop, Unsigned),
        DxilOp::FirstbitSHi => (HighestBitFromTop, Signed),
        DxilOp::IMax => (Max, Signed),
        DxilOp::IMin => (Min, Signed),
        DxilOp::UMax => (Max, Unsigned),
        DxilOp::UMin => (Min, Unsigned),
        DxilOp::IMad | DxilOp::UMad => (MultiplyAdd, Unsigned),
        _ => return None,
    })
}
