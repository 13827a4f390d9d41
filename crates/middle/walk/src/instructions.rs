//! The instructions that operators, conversions and bit fields stand for, for every reader of the HL module.

use std::cmp::Ordering;

use hlslc_hl::{BinaryOp, BitRange, Scalar};
use hlslc_llvm::{self as llvm, CastOp, FloatPredicate, IntPredicate, Op};

/// The instruction of an operator on two operands of type `scalar`.
#[inline]
pub fn operator(op: BinaryOp, scalar: Scalar) -> Op {
    use FloatPredicate::{Oeq, Oge, Ogt, Ole, Olt, Une};
    use IntPredicate::{Eq, Ne, Sge, Sgt, Sle, Slt, Uge, Ugt, Ule, Ult};
    use llvm::BinaryOp::*;
    let (is_float, is_signed) = (scalar.is_float(), scalar.is_signed());
    let compute = |signed, unsigned, float| {
        Op::Binary(if is_float {
            float
        } else if is_signed {
            signed
        } else {
            unsigned
        })
    };
    let compare = |signed, unsigned, float| {
        if is_float { Op::FCmp(float) } else { Op::ICmp(if is_signed { signed } else { unsigned }) }
    };
    match op {
        BinaryOp::Add => compute(Add, Add, FAdd),
        BinaryOp::Subtract => compute(Sub, Sub, FSub),
        BinaryOp::Multiply => compute(Mul, Mul, FMul),
        BinaryOp::Divide => compute(SDiv, UDiv, FDiv),
        BinaryOp::Remainder => compute(SRem, URem, FRem),
        BinaryOp::ShiftLeft => Op::Binary(Shl),
        BinaryOp::ShiftRight => Op::Binary(if is_signed { AShr } else { LShr }),
        BinaryOp::And => Op::Binary(And),
        BinaryOp::Or => Op::Binary(Or),
        BinaryOp::Xor => Op::Binary(Xor),
        BinaryOp::Equal => compare(Eq, Eq, Oeq),
        BinaryOp::NotEqual => compare(Ne, Ne, Une),
        BinaryOp::Less => compare(Slt, Ult, Olt),
        BinaryOp::LessEqual => compare(Sle, Ule, Ole),
        BinaryOp::Greater => compare(Sgt, Ugt, Ogt),
        BinaryOp::GreaterEqual => compare(Sge, Uge, Oge),
    }
}

/// The bits of its right operand that a shift looks at. The instruction would be undefined for others.
#[inline]
pub fn shift_mask(op: BinaryOp, scalar: Scalar) -> Option<u64> {
    matches!(op, BinaryOp::ShiftLeft | BinaryOp::ShiftRight).then(|| u64::from(scalar.bits() - 1))
}

/// The instruction that converts to anything but `bool`, if one is needed.
pub fn conversion(from: Scalar, to: Scalar) -> Option<CastOp> {
    Some(match (from.is_float(), to.is_float(), from.bits().cmp(&to.bits())) {
        (false, true, _) if from.is_signed() => CastOp::SiToFp,
        (false, true, _) => CastOp::UiToFp,
        (true, false, _) if to.is_signed() => CastOp::FpToSi,
        (true, false, _) => CastOp::FpToUi,
        (.., Ordering::Equal) => return None,
        (true, true, Ordering::Less) => CastOp::FpExt,
        (true, true, Ordering::Greater) => CastOp::FpTrunc,
        (false, false, Ordering::Less) if from.is_signed() => CastOp::SExt,
        (false, false, Ordering::Less) => CastOp::ZExt,
        (false, false, Ordering::Greater) => CastOp::Trunc,
    })
}

/// Two operations, each with its constant right operand.
pub type Steps = [(llvm::BinaryOp, u64); 2];

/// From a unit of `unit_bits` to its field of type `scalar`, at the width of the unit.
pub fn extraction(bits: BitRange, unit_bits: u32, scalar: Scalar) -> Steps {
    use llvm::BinaryOp::{AShr, And, LShr, Shl};
    let (offset, spare) = (u64::from(bits.offset), u64::from(unit_bits) - u64::from(bits.width));
    if scalar.is_signed() { [(Shl, spare - offset), (AShr, spare)] } else { [(LShr, offset), (And, low_mask(bits))] }
}

/// From a value as wide as the unit to the bits of the field in their place; and the mask of the unit's other bits.
pub fn insertion(bits: BitRange) -> (Steps, u64) {
    use llvm::BinaryOp::{And, Shl};
    ([(And, low_mask(bits)), (Shl, bits.offset.into())], !(low_mask(bits) << bits.offset))
}

fn low_mask(bits: BitRange) -> u64 {
    u64::MAX.checked_shr(u64::BITS - u32::from(bits.width)).unwrap_or(0)
}
