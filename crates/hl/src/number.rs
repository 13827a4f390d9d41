//! Arithmetic on one constant scalar.

use std::cmp::Ordering;

use crate::{BinaryOp, Scalar, ScalarClass, UnaryOp};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Number {
    pub scalar: Scalar,
    /// At the scalar's width, zero-extended.
    pub bits: u64,
}

impl Number {
    /// The low bits of `bits`.
    pub fn wrapping(scalar: Scalar, bits: u64) -> Self {
        Number { scalar, bits: bits & (u64::MAX >> (u64::BITS - scalar.bits())) }
    }

    pub fn literal(value: i64) -> Self {
        Number { scalar: Scalar::LiteralInt, bits: value as u64 }
    }

    pub fn boolean(value: bool) -> Self {
        Number { scalar: Scalar::Bool, bits: value.into() }
    }

    pub fn float(scalar: Scalar, value: f64) -> Self {
        Number { scalar, bits: scalar.encode_float(value) }
    }

    /// The exact value of an integer or `bool`.
    pub fn to_i128(self) -> i128 {
        let unused = u64::BITS - self.scalar.bits();
        if self.scalar.is_signed() { ((self.bits << unused) as i64 >> unused).into() } else { self.bits.into() }
    }

    pub fn to_i64(self) -> i64 {
        self.to_i128() as i64
    }

    pub fn to_f64(self) -> f64 {
        if self.scalar.is_float() { self.scalar.decode_float(self.bits) } else { self.to_i128() as f64 }
    }

    pub fn is_true(self) -> bool {
        if self.scalar.is_float() { self.to_f64() != 0.0 } else { self.bits != 0 }
    }

    pub fn convert(self, to: Scalar) -> Self {
        match to.class() {
            _ if to == self.scalar => self,
            ScalarClass::Bool => Number::boolean(self.is_true()),
            // Going through a double would round a 64-bit integer twice.
            ScalarClass::Float if !self.scalar.is_float() && to.bits() == 32 => {
                Number { scalar: to, bits: (self.to_i128() as f32).to_bits().into() }
            }
            ScalarClass::Float => Number::float(to, self.to_f64()),
            _ if self.scalar.is_float() => {
                let range = 1i128 << to.bits();
                let (lowest, highest) = if to.is_signed() { (-range / 2, range / 2 - 1) } else { (0, range - 1) };
                Number::wrapping(to, (self.to_f64() as i128).clamp(lowest, highest) as u64)
            }
            _ => Number::wrapping(to, self.to_i128() as u64),
        }
    }

    pub fn unary(self, op: UnaryOp) -> Self {
        match op {
            UnaryOp::Negate if self.scalar.is_float() => Number::float(self.scalar, -self.to_f64()),
            UnaryOp::Negate => Number::wrapping(self.scalar, self.bits.wrapping_neg()),
            UnaryOp::Not => Number::wrapping(self.scalar, !self.bits),
        }
    }

    pub fn compare(self, other: Self) -> Option<Ordering> {
        match self.scalar.is_float() {
            true => self.to_f64().partial_cmp(&other.to_f64()),
            false => Some(self.to_i128().cmp(&other.to_i128())),
        }
    }

    /// `None` for an integer division by zero.
    pub fn binary(self, op: BinaryOp, other: Self) -> Option<Self> {
        let holds = |test: fn(Ordering) -> bool| self.compare(other).is_some_and(test);
        Some(Number::boolean(match op {
            BinaryOp::Equal => holds(Ordering::is_eq),
            BinaryOp::NotEqual => !holds(Ordering::is_eq),
            BinaryOp::Less => holds(Ordering::is_lt),
            BinaryOp::LessEqual => holds(Ordering::is_le),
            BinaryOp::Greater => holds(Ordering::is_gt),
            BinaryOp::GreaterEqual => holds(Ordering::is_ge),
            _ if self.scalar.is_float() => return self.float_arithmetic(op, other),
            _ => return self.integer_arithmetic(op, other),
        }))
    }

    fn float_arithmetic(self, op: BinaryOp, other: Self) -> Option<Self> {
        let (left, right) = (self.to_f64(), other.to_f64());
        let result = match op {
            BinaryOp::Add => left + right,
            BinaryOp::Subtract => left - right,
            BinaryOp::Multiply => left * right,
            BinaryOp::Divide => left / right,
            BinaryOp::Remainder => left % right,
            _ => return None,
        };
        // The sign of a NaN that hardware makes depends on the host.
        Some(Number::float(self.scalar, if result.is_nan() { f64::NAN } else { result }))
    }

    fn integer_arithmetic(self, op: BinaryOp, other: Self) -> Option<Self> {
        let (left, right) = (self.to_i128(), other.to_i128());
        let shift = other.bits as u32 & (self.scalar.bits() - 1);
        let result = match op {
            BinaryOp::Add => left + right,
            BinaryOp::Subtract => left - right,
            BinaryOp::Multiply => left.wrapping_mul(right),
            BinaryOp::Divide => left.checked_div(right)?,
            BinaryOp::Remainder => left.checked_rem(right)?,
            BinaryOp::ShiftLeft => left << shift,
            BinaryOp::ShiftRight => left >> shift,
            BinaryOp::And => left & right,
            BinaryOp::Or => left | right,
            BinaryOp::Xor => left ^ right,
            _ => return None,
        };
        Some(Number::wrapping(self.scalar, result as u64))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn integer(scalar: Scalar, value: i64) -> Number {
        Number::literal(value).convert(scalar)
    }

    #[test]
    fn integers_wrap_at_their_width() {
        let apply =
            |scalar, left, op, right| integer(scalar, left).binary(op, integer(scalar, right)).map(Number::to_i64);
        assert_eq!(apply(Scalar::Int16, 32767, BinaryOp::Add, 1), Some(-32768));
        assert_eq!(apply(Scalar::Int32, i32::MIN.into(), BinaryOp::Divide, -1), Some(i32::MIN.into()));
        assert_eq!(apply(Scalar::Uint32, -8, BinaryOp::ShiftRight, 33), Some(0x7fff_fffc));
        assert_eq!(apply(Scalar::Uint64, -1, BinaryOp::Multiply, -1), Some(1));
        assert_eq!(apply(Scalar::Int32, 1, BinaryOp::Remainder, 0), None);
    }

    #[test]
    fn floats_saturate_when_they_become_integers() {
        let convert = |value, scalar| Number::float(Scalar::Float64, value).convert(scalar).to_i64();
        assert_eq!(convert(-1.9, Scalar::Int32), -1);
        assert_eq!(convert(3e9, Scalar::Int32), i32::MAX.into());
        assert_eq!(convert(-1.0, Scalar::Uint32), 0);
        assert_eq!(convert(f64::NAN, Scalar::Bool), 1);
    }
}
