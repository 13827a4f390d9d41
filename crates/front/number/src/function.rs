//! Mathematical functions and queries of bits. Transcendentals come from `libm`, so that every host computes alike.

use std::f64::consts::PI;

use crate::{BinaryOp, Number, NumberType, ScalarClass, UnaryOp};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Function {
    Abs,
    /// Of a number and NaN, the number. Likewise for `Max` and `Clamp`.
    Min,
    Max,
    Clamp,
    /// `a * b + c`. A float is rounded only at the end, except that the product of doubles is too.
    MultiplyAdd,
    FusedMultiplyAdd,
    /// The first half of the operands with the second.
    Dot,

    Saturate,
    Floor,
    Ceil,
    Trunc,
    RoundTiesToEven,
    RoundTiesAway,
    Frac,
    Reciprocal,
    Sqrt,
    ReciprocalSqrt,
    Exp,
    Exp2,
    Log,
    Log2,
    Log10,
    Pow,
    Degrees,
    Radians,
    Sin,
    Cos,
    Tan,
    Asin,
    Acos,
    Atan,
    Atan2,
    Sinh,
    Cosh,
    Tanh,

    IsNan,
    IsInfinite,
    IsFinite,

    ReverseBits,
    CountBits,
    /// How many bits lie below the lowest that is set, or -1.
    LowestBit,
    /// How many bits lie above the highest that is set, or for a negative number clear; or -1.
    HighestBitFromTop,
}

impl Function {
    /// The operands have one type, and so has the result, except that a test gives a `bool` and a count a
    /// [literal](Number::literal). `None` if the function takes other operands.
    pub fn apply<T: NumberType>(self, operands: &[Number<T>]) -> Option<Number<T>> {
        let first = *operands.first()?;
        let format = first.scalar.format();
        let is_less = |left: Number<T>, right| left.compare(right).is_some_and(|order| order.is_lt());
        let min = |left: Number<T>, right| if is_less(right, left) || left.to_f64().is_nan() { right } else { left };
        let max = |left: Number<T>, right| if is_less(left, right) || left.to_f64().is_nan() { right } else { left };
        Some(match (self, operands) {
            (Function::Min, &[left, right]) => min(left, right),
            (Function::Max, &[left, right]) => max(left, right),
            (Function::Clamp, &[value, low, high]) => min(max(value, low), high),
            (Function::Abs, &[value]) => match format.class {
                ScalarClass::Float => Number { bits: value.bits & !format.sign_bit(), ..value },
                ScalarClass::Signed => max(value, value.unary(UnaryOp::Negate)),
                ScalarClass::Unsigned | ScalarClass::Bool => value,
            },
            _ if !first.is_float() => return self.of_integers(operands),
            (Function::IsNan, _) => Number::boolean(first.to_f64().is_nan()),
            (Function::IsInfinite, _) => Number::boolean(first.to_f64().is_infinite()),
            (Function::IsFinite, _) => Number::boolean(first.to_f64().is_finite()),
            (Function::Dot, _) => {
                let (left, right) = operands.split_at(operands.len() / 2);
                let products = left.iter().zip(right).map(|(left, right)| left.to_f64() * right.to_f64());
                Number::computed(first.scalar, products.sum())
            }
            (_, &[x]) => Number::computed(first.scalar, self.of_one(x.to_f64())?),
            (_, &[x, y]) => Number::computed(first.scalar, self.of_two(x.to_f64(), y.to_f64())?),
            (_, &[x, y, z]) => Number::computed(first.scalar, self.of_three(x.to_f64(), y.to_f64(), z.to_f64())?),
            _ => return None,
        })
    }

    fn of_integers<T: NumberType>(self, operands: &[Number<T>]) -> Option<Number<T>> {
        let spare_bits = operands[0].scalar.format().spare_bits();
        let position =
            |bits: u64, count: fn(u64) -> u32| Number::literal(if bits == 0 { -1 } else { count(bits).into() });
        Some(match (self, operands) {
            (Function::MultiplyAdd, &[x, y, z]) => x.binary(BinaryOp::Multiply, y)?.binary(BinaryOp::Add, z)?,
            (Function::ReverseBits, &[x]) => Number { bits: x.bits.reverse_bits() >> spare_bits, ..x },
            (Function::CountBits, &[x]) => Number::literal(x.bits.count_ones().into()),
            (Function::LowestBit, &[x]) => position(x.bits, u64::trailing_zeros),
            (Function::HighestBitFromTop, &[x]) => {
                position(if x.to_i128() < 0 { !x.bits } else { x.bits } << spare_bits, u64::leading_zeros)
            }
            _ => return None,
        })
    }

    fn of_one(self, x: f64) -> Option<f64> {
        Some(match self {
            Function::Saturate if x > 0.0 => x.min(1.0),
            Function::Saturate => 0.0,
            Function::Floor => libm::floor(x),
            Function::Ceil => libm::ceil(x),
            Function::Trunc => libm::trunc(x),
            Function::RoundTiesToEven => libm::rint(x),
            Function::RoundTiesAway => libm::round(x),
            Function::Frac => x - libm::floor(x),
            Function::Reciprocal => x.recip(),
            Function::Sqrt => libm::sqrt(x),
            Function::ReciprocalSqrt => libm::sqrt(x).recip(),
            Function::Exp => libm::exp(x),
            Function::Exp2 => libm::exp2(x),
            Function::Log => libm::log(x),
            Function::Log2 => libm::log2(x),
            Function::Log10 => libm::log10(x),
            Function::Degrees => x * (180.0 / PI),
            Function::Radians => x * (PI / 180.0),
            Function::Sin => libm::sin(x),
            Function::Cos => libm::cos(x),
            Function::Tan => libm::tan(x),
            Function::Asin => libm::asin(x),
            Function::Acos => libm::acos(x),
            Function::Atan => libm::atan(x),
            Function::Sinh => libm::sinh(x),
            Function::Cosh => libm::cosh(x),
            Function::Tanh => libm::tanh(x),
            _ => return None,
        })
    }

    fn of_two(self, x: f64, y: f64) -> Option<f64> {
        match self {
            Function::Pow => Some(libm::pow(x, y)),
            Function::Atan2 => Some(libm::atan2(x, y)),
            _ => None,
        }
    }

    fn of_three(self, x: f64, y: f64, z: f64) -> Option<f64> {
        match self {
            Function::MultiplyAdd => Some(x * y + z),
            Function::FusedMultiplyAdd => Some(libm::fma(x, y, z)),
            _ => None,
        }
    }
}
