//! LLVM's arithmetic on scalar bits, with Direct3D's results where LLVM defines none.
//!
//! Floats are computed as `f64` and rounded once, which is exact for the basic operations on narrower types.

use std::cmp::Ordering;
use std::hash::BuildHasher;

use hlslc_llvm::{AtomicOp, BinaryOp, CastOp, FloatPredicate, IntPredicate};
use rustc_hash::FxBuildHasher;

use crate::Scalar;

/// How a result that its type cannot hold becomes one that it can.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Rounding {
    #[default]
    Nearest,
    /// Adds an error of a few units in the last place, decided by the value and this seed. Results that move much
    /// between seeds are ill-conditioned, and will also differ between compilers and between GPUs.
    Perturbed(u64),
}

impl Rounding {
    pub(crate) fn round(self, ty: Scalar, exact: f64) -> u64 {
        const MAX_UNITS: u64 = 2;
        // Which operand's payload a NaN keeps is not defined, so none does.
        let nearest = ty.encode(if exact.is_nan() { f64::NAN } else { exact });
        let Rounding::Perturbed(seed) = self else { return nearest };
        let rounded = ty.number(nearest);
        let is_exact = if ty == Scalar::Double { f64::from(exact as f32) == exact } else { rounded == exact };
        let units = (FxBuildHasher.hash_one((seed, nearest)) >> u32::BITS) % (2 * MAX_UNITS + 1);
        let moved = ty.wrap(nearest.wrapping_add(units).wrapping_sub(MAX_UNITS));
        if is_exact || !rounded.is_normal() || !ty.number(moved).is_normal() { nearest } else { moved }
    }
}

pub(crate) fn binary(op: BinaryOp, ty: Scalar, left: u64, right: u64, rounding: Rounding) -> u64 {
    let float = |apply: fn(f64, f64) -> f64| rounding.round(ty, apply(ty.number(left), ty.number(right)));
    let shift = || right % u64::from(ty.bits());
    ty.wrap(match op {
        BinaryOp::Add => left.wrapping_add(right),
        BinaryOp::Sub => left.wrapping_sub(right),
        BinaryOp::Mul => left.wrapping_mul(right),
        BinaryOp::UDiv | BinaryOp::SDiv | BinaryOp::URem | BinaryOp::SRem if right == 0 => u64::MAX,
        BinaryOp::UDiv => left / right,
        BinaryOp::URem => left % right,
        BinaryOp::SDiv => ty.signed(left).wrapping_div(ty.signed(right)) as u64,
        BinaryOp::SRem => ty.signed(left).wrapping_rem(ty.signed(right)) as u64,
        BinaryOp::Shl => left << shift(),
        BinaryOp::LShr => left >> shift(),
        BinaryOp::AShr => (ty.signed(left) >> shift()) as u64,
        BinaryOp::And => left & right,
        BinaryOp::Or => left | right,
        BinaryOp::Xor => left ^ right,
        BinaryOp::FAdd => float(|left, right| left + right),
        BinaryOp::FSub => float(|left, right| left - right),
        BinaryOp::FMul => float(|left, right| left * right),
        BinaryOp::FDiv => float(|left, right| left / right),
        BinaryOp::FRem => float(|left, right| left % right),
    })
}

/// Whether an operand of these bits decides the result alone, so that the other may be undefined.
pub(crate) fn absorbs(op: BinaryOp, ty: Scalar, bits: u64) -> bool {
    match op {
        BinaryOp::And | BinaryOp::Mul => bits == 0,
        BinaryOp::Or => bits == ty.wrap(u64::MAX),
        _ => false,
    }
}

pub(crate) fn cast(op: CastOp, from: Scalar, to: Scalar, bits: u64) -> u64 {
    let largest = to.wrap(u64::MAX);
    let largest_signed = (largest >> 1) as i64;
    to.wrap(match op {
        CastOp::SExt => from.signed(bits) as u64,
        CastOp::FpToUi => (from.number(bits) as u64).min(largest),
        CastOp::FpToSi => (from.number(bits) as i64).clamp(!largest_signed, largest_signed) as u64,
        // Going through `f64` would round a 64-bit integer twice.
        CastOp::UiToFp if to == Scalar::Float => (bits as f32).to_bits().into(),
        CastOp::SiToFp if to == Scalar::Float => (from.signed(bits) as f32).to_bits().into(),
        CastOp::UiToFp => to.encode(bits as f64),
        CastOp::SiToFp | CastOp::FpTrunc | CastOp::FpExt => to.encode(from.number(bits)),
        CastOp::Trunc | CastOp::ZExt | CastOp::PtrToInt | CastOp::IntToPtr => bits,
        CastOp::BitCast | CastOp::AddrSpaceCast => bits,
    })
}

pub(crate) fn compare_integers(predicate: IntPredicate, ty: Scalar, left: u64, right: u64) -> bool {
    let (unsigned, signed) = (left.cmp(&right), ty.signed(left).cmp(&ty.signed(right)));
    match predicate {
        IntPredicate::Eq => unsigned.is_eq(),
        IntPredicate::Ne => unsigned.is_ne(),
        IntPredicate::Ugt => unsigned.is_gt(),
        IntPredicate::Uge => unsigned.is_ge(),
        IntPredicate::Ult => unsigned.is_lt(),
        IntPredicate::Ule => unsigned.is_le(),
        IntPredicate::Sgt => signed.is_gt(),
        IntPredicate::Sge => signed.is_ge(),
        IntPredicate::Slt => signed.is_lt(),
        IntPredicate::Sle => signed.is_le(),
    }
}

pub(crate) fn compare_floats(predicate: FloatPredicate, ty: Scalar, left: u64, right: u64) -> bool {
    let outcome = match ty.number(left).partial_cmp(&ty.number(right)) {
        Some(Ordering::Equal) => FloatPredicate::Oeq,
        Some(Ordering::Greater) => FloatPredicate::Ogt,
        Some(Ordering::Less) => FloatPredicate::Olt,
        None => FloatPredicate::Uno,
    };
    predicate as u8 & outcome as u8 != 0
}

/// What an atomic operation leaves in memory that held `old`.
pub(crate) fn atomic(op: AtomicOp, ty: Scalar, old: u64, operand: u64) -> u64 {
    ty.wrap(match op {
        AtomicOp::Xchg => operand,
        AtomicOp::Add => old.wrapping_add(operand),
        AtomicOp::Sub => old.wrapping_sub(operand),
        AtomicOp::And => old & operand,
        AtomicOp::Nand => !(old & operand),
        AtomicOp::Or => old | operand,
        AtomicOp::Xor => old ^ operand,
        AtomicOp::Max => ty.signed(old).max(ty.signed(operand)) as u64,
        AtomicOp::Min => ty.signed(old).min(ty.signed(operand)) as u64,
        AtomicOp::UMax => old.max(operand),
        AtomicOp::UMin => old.min(operand),
    })
}
