//! Operators.

use std::cmp::Ordering;

use crate::{Number, NumberType};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOp {
    Negate,
    /// `~` on integers, `!` on `bool`.
    Not,
}

/// A shift uses only the low bits of its amount.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BinaryOp {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    ShiftLeft,
    ShiftRight,
    /// On `bool`, also `&&` where it does not short-circuit.
    And,
    Or,
    Xor,
    Equal,
    NotEqual,
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
}

impl BinaryOp {
    pub fn is_comparison(self) -> bool {
        use BinaryOp::*;
        matches!(self, Equal | NotEqual | Less | LessEqual | Greater | GreaterEqual)
    }
}

impl<T: NumberType> Number<T> {
    pub fn unary(self, op: UnaryOp) -> Self {
        let bits = match op {
            UnaryOp::Negate if self.is_float() => self.bits ^ self.scalar.format().sign_bit(),
            UnaryOp::Negate => self.bits.wrapping_neg(),
            UnaryOp::Not => !self.bits,
        };
        Number::wrapping(self.scalar, bits)
    }

    /// Both have one type. `None` for an integer division by zero, and for the bits of floats.
    pub fn binary(self, op: BinaryOp, other: Self) -> Option<Self> {
        let holds = |test: fn(Ordering) -> bool| self.compare(other).is_some_and(test);
        Some(Number::boolean(match op {
            BinaryOp::Equal => holds(Ordering::is_eq),
            BinaryOp::NotEqual => !holds(Ordering::is_eq),
            BinaryOp::Less => holds(Ordering::is_lt),
            BinaryOp::LessEqual => holds(Ordering::is_le),
            BinaryOp::Greater => holds(Ordering::is_gt),
            BinaryOp::GreaterEqual => holds(Ordering::is_ge),
            _ if self.is_float() => return self.float_arithmetic(op, other),
            _ => return self.integer_arithmetic(op, other),
        }))
    }

    /// Working in `f64` and rounding again is exact for these operators on narrower floats.
    fn float_arithmetic(self, op: BinaryOp, other: Self) -> Option<Self> {
        let (left, right) = (self.to_f64(), other.to_f64());
        let result = match op {
            BinaryOp::Add => left + right,
            BinaryOp::Subtract => left - right,
            BinaryOp::Multiply => left * right,
            BinaryOp::Divide => left / right,
            BinaryOp::Remainder => libm::fmod(left, right),
            _ => return None,
        };
        Some(Number::computed(self.scalar, result))
    }

    fn integer_arithmetic(self, op: BinaryOp, other: Self) -> Option<Self> {
        let (left, right) = (self.to_i128(), other.to_i128());
        let shift = other.bits as u32 % self.scalar.format().bits;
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
