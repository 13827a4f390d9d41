//! Mathematical functions and queries of bits. Transcendentals come from `libm`, so that every host computes alike.

use std::f64::consts::PI;

use hlslc_spec::Math;
use hlslc_spec::intrinsic::Intrinsic;
use hlslc_spec::intrinsic::recipe::Recipe;

use crate::{BinaryOp, Number, NumberType, ScalarClass, UnaryOp};

/// The operands have one type, whose class counts whichever `math` is named for. The result has it too, except that a
/// test gives a `bool` and a count a [literal](Number::literal). `None` if the function takes other operands.
pub fn apply<T: NumberType>(math: Math, operands: &[Number<T>]) -> Option<Number<T>> {
    let first = *operands.first()?;
    let format = first.scalar.format();
    let is_less = |left: Number<T>, right| left.compare(right).is_some_and(|order| order.is_lt());
    let min = |left: Number<T>, right| if is_less(right, left) || left.to_f64().is_nan() { right } else { left };
    let max = |left: Number<T>, right| if is_less(left, right) || left.to_f64().is_nan() { right } else { left };
    Some(match (math, operands) {
        (Math::FMin | Math::IMin | Math::UMin, &[left, right]) => min(left, right),
        (Math::FMax | Math::IMax | Math::UMax, &[left, right]) => max(left, right),
        (Math::Abs, &[value]) => match format.class {
            ScalarClass::Float => Number { bits: value.bits & !format.sign_bit(), ..value },
            ScalarClass::Signed => max(value, value.unary(UnaryOp::Negate)),
            ScalarClass::Unsigned | ScalarClass::Bool => value,
        },
        _ if !first.is_float() => return of_integers(math, operands),
        (Math::IsNan, _) => Number::boolean(first.to_f64().is_nan()),
        (Math::IsInfinite, _) => Number::boolean(first.to_f64().is_infinite()),
        (Math::IsFinite, _) => Number::boolean(first.to_f64().is_finite()),
        (Math::Dot2 | Math::Dot3 | Math::Dot4, _) => {
            let (left, right) = operands.split_at(operands.len() / 2);
            let products = left.iter().zip(right).map(|(left, right)| left.to_f64() * right.to_f64());
            Number::computed(first.scalar, products.sum())
        }
        // A float is rounded only at the end, except that the product of doubles is too.
        (Math::FMad, &[x, y, z]) => Number::computed(first.scalar, x.to_f64() * y.to_f64() + z.to_f64()),
        (Math::Fma, &[x, y, z]) => Number::computed(first.scalar, libm::fma(x.to_f64(), y.to_f64(), z.to_f64())),
        (_, &[x]) => Number::computed(first.scalar, of_float(math, x.to_f64())?),
        _ => return None,
    })
}

/// As [`apply`], for one component of an intrinsic. What a target computes in several steps is rounded only once.
pub fn apply_intrinsic<T: NumberType>(
    intrinsic: Intrinsic,
    rounds_ties_away: bool,
    operands: &[Number<T>],
) -> Option<Number<T>> {
    if let Recipe::Each(math) | Recipe::EachByClass(math, ..) = intrinsic.recipe() {
        return apply(math, operands);
    }
    let first = *operands.first()?;
    let x = first.to_f64();
    let result = match (intrinsic, operands) {
        (Intrinsic::Abs, _) => return apply(Math::Abs, operands),
        (Intrinsic::Clamp, &[_, low, high]) => return apply(Math::FMin, &[apply(Math::FMax, &[first, low])?, high]),
        _ if !first.is_float() => return None,
        // HLSL 2016 rounds a constant as C does.
        (Intrinsic::Round, _) if rounds_ties_away => libm::round(x),
        (Intrinsic::Round, _) => return apply(Math::Round, operands),
        (Intrinsic::Rcp, _) => x.recip(),
        (Intrinsic::Exp, _) => libm::exp(x),
        (Intrinsic::Log, _) => libm::log(x),
        (Intrinsic::Log10, _) => libm::log10(x),
        (Intrinsic::Degrees, _) => x * (180.0 / PI),
        (Intrinsic::Radians, _) => x * (PI / 180.0),
        (Intrinsic::Pow, [_, y]) => libm::pow(x, y.to_f64()),
        (Intrinsic::Atan2, [_, y]) => libm::atan2(x, y.to_f64()),
        _ => return None,
    };
    Some(Number::computed(first.scalar, result))
}

fn of_integers<T: NumberType>(math: Math, operands: &[Number<T>]) -> Option<Number<T>> {
    let spare_bits = operands[0].scalar.format().spare_bits();
    let position = |bits: u64, count: fn(u64) -> u32| Number::literal(if bits == 0 { -1 } else { count(bits).into() });
    Some(match (math, operands) {
        (Math::FMad | Math::IMad | Math::UMad, &[x, y, z]) => {
            x.binary(BinaryOp::Multiply, y)?.binary(BinaryOp::Add, z)?
        }
        (Math::ReverseBits, &[x]) => Number { bits: x.bits.reverse_bits() >> spare_bits, ..x },
        (Math::CountBits, &[x]) => Number::literal(x.bits.count_ones().into()),
        (Math::LowestBit, &[x]) => position(x.bits, u64::trailing_zeros),
        (Math::HighestBit | Math::HighestSignedBit, &[x]) => {
            position(if x.to_i128() < 0 { !x.bits } else { x.bits } << spare_bits, u64::leading_zeros)
        }
        _ => return None,
    })
}

fn of_float(math: Math, x: f64) -> Option<f64> {
    Some(match math {
        Math::Saturate if x > 0.0 => x.min(1.0),
        Math::Saturate => 0.0,
        Math::Floor => libm::floor(x),
        Math::Ceil => libm::ceil(x),
        Math::Trunc => libm::trunc(x),
        Math::Round => libm::rint(x),
        Math::Frac => x - libm::floor(x),
        Math::Sqrt => libm::sqrt(x),
        Math::Rsqrt => libm::sqrt(x).recip(),
        Math::Exp2 => libm::exp2(x),
        Math::Log2 => libm::log2(x),
        Math::Sin => libm::sin(x),
        Math::Cos => libm::cos(x),
        Math::Tan => libm::tan(x),
        Math::Asin => libm::asin(x),
        Math::Acos => libm::acos(x),
        Math::Atan => libm::atan(x),
        Math::Sinh => libm::sinh(x),
        Math::Cosh => libm::cosh(x),
        Math::Tanh => libm::tanh(x),
        _ => return None,
    })
}
