//! The usual arithmetic conversions.

use hlslc_hl::{Scalar, ScalarClass, Shape};

use super::classify::shape_converts;

/// The scalar in which two operands meet.
pub(crate) fn common_scalar(left: Scalar, right: Scalar) -> Scalar {
    let (low, high) = if left.precedence() <= right.precedence() { (left, right) } else { (right, left) };
    match (low, high) {
        _ if low == high => high,
        (Scalar::Bool, Scalar::LiteralInt) => Scalar::Int32,
        (Scalar::LiteralInt, Scalar::LiteralFloat) => high,
        (_, Scalar::LiteralFloat) => Scalar::Float32,
        (_, Scalar::Half) if low != Scalar::Bool && !low.is_literal() => Scalar::Float32,
        // Unlike in C, an unsigned operand makes the result unsigned even if it is the narrower one.
        _ if low.class() == ScalarClass::Unsigned || high.class() == ScalarClass::Unsigned => unsigned(high),
        _ => high,
    }
}

/// Where the arms of `?:` meet in C. HLSL 202x follows that for two scalars, unless both have minimum precision.
pub(crate) fn c_arm_scalar(left: Scalar, right: Scalar) -> Scalar {
    let (low, high) = if left.precedence() <= right.precedence() { (left, right) } else { (right, left) };
    match high {
        _ if low == high || (low.is_min_precision() && high.is_min_precision()) => common_scalar(low, high),
        _ if high.precedence() < Scalar::Int32.precedence() => Scalar::Int32,
        _ if low.precedence() < high.precedence() => high,
        _ => unsigned(high),
    }
}

/// The unsigned integer as wide as `scalar`. Other scalars are unchanged.
pub(crate) fn unsigned(scalar: Scalar) -> Scalar {
    match scalar {
        Scalar::Min12Int | Scalar::Min16Int => Scalar::Min16Uint,
        Scalar::Int16 => Scalar::Uint16,
        Scalar::Int32 | Scalar::Int8Packed | Scalar::Uint8Packed => Scalar::Uint32,
        Scalar::Int64 => Scalar::Uint64,
        _ => scalar,
    }
}

/// The scalar in which arithmetic on `scalar` is done.
pub(crate) fn promoted(scalar: Scalar) -> Scalar {
    if scalar == Scalar::Bool { Scalar::Int32 } else { scalar }
}

/// The shape in which two operands meet: a single component is repeated, and otherwise the larger is truncated.
pub(crate) fn common_shape(left: Shape, right: Shape) -> Option<Shape> {
    match (left.count(), right.count()) {
        (_, 1) => Some(left),
        (1, _) => Some(right),
        _ if shape_converts(right, left) => Some(left),
        _ => shape_converts(left, right).then_some(right),
    }
}
