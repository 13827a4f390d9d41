//! The intrinsics that a constant expression may call.

use std::f64::consts::PI;

use hlslc_hl::{BinaryOp, ExprId, TypeId, UnaryOp};
use hlslc_source::List;
use hlslc_spec::intrinsic::Intrinsic;

use super::{Number, Value};
use crate::Checker;

impl Checker<'_> {
    pub(super) fn evaluate_intrinsic(
        &mut self,
        intrinsic: Intrinsic,
        arguments: List<ExprId>,
        ty: TypeId,
    ) -> Option<Value> {
        let result = self.numeric(ty)?;
        let arguments = (0..arguments.len()).map(|index| self.evaluate(self.program.code.operands[arguments][index]));
        let arguments: Vec<Value> = arguments.collect::<Option<_>>()?;
        let component = |index: usize| {
            let operands: Value =
                arguments.iter().map(|argument| argument.get(index).copied()).collect::<Option<_>>()?;
            match (intrinsic, &operands[..]) {
                (Intrinsic::AsInt | Intrinsic::AsUint | Intrinsic::AsFloat, [only]) if only.scalar.bits() == 32 => {
                    Some(Number { scalar: result.scalar, bits: only.bits })
                }
                _ => Some(by_component(intrinsic, &operands)?.convert(result.scalar)),
            }
        };
        (0..result.shape.count() as usize).map(component).collect()
    }
}

fn by_component(intrinsic: Intrinsic, operands: &[Number]) -> Option<Number> {
    let is_less = |left: Number, right| left.compare(right).is_some_and(|order| order.is_lt());
    let min = |left: Number, right| if is_less(right, left) || left.to_f64().is_nan() { right } else { left };
    let max = |left: Number, right| if is_less(left, right) || left.to_f64().is_nan() { right } else { left };
    Some(match (intrinsic, operands) {
        (Intrinsic::Min, &[left, right]) => min(left, right),
        (Intrinsic::Max, &[left, right]) => max(left, right),
        (Intrinsic::Clamp, &[value, low, high]) => min(max(value, low), high),
        (Intrinsic::Abs, &[value]) if !value.scalar.is_float() => max(value, value.unary(UnaryOp::Negate)),
        (Intrinsic::Select, &[condition, accept, reject]) => {
            if condition.is_true() {
                accept
            } else {
                reject
            }
        }
        (Intrinsic::And, &[left, right]) => left.binary(BinaryOp::And, right)?,
        (Intrinsic::Or, &[left, right]) => left.binary(BinaryOp::Or, right)?,
        (_, &[value]) if value.scalar.is_float() => finite(value, unary_function(intrinsic)?(value.to_f64()))?,
        (Intrinsic::Pow, &[base, power]) => finite(base, libm::pow(base.to_f64(), power.to_f64()))?,
        (Intrinsic::Atan2, &[y, x]) => finite(y, libm::atan2(y.to_f64(), x.to_f64()))?,
        _ => return None,
    })
}

/// `result` in the type of `like`. The lowering decides what a call outside its domain gives.
fn finite(like: Number, result: f64) -> Option<Number> {
    result.is_finite().then(|| Number::float(like.scalar, result))
}

fn unary_function(intrinsic: Intrinsic) -> Option<fn(f64) -> f64> {
    Some(match intrinsic {
        Intrinsic::Abs => f64::abs,
        Intrinsic::Acos => libm::acos,
        Intrinsic::Asin => libm::asin,
        Intrinsic::Atan => libm::atan,
        Intrinsic::Ceil => f64::ceil,
        Intrinsic::Cos => libm::cos,
        Intrinsic::Cosh => libm::cosh,
        Intrinsic::Degrees => |value| value * (180.0 / PI),
        Intrinsic::Exp => libm::exp,
        Intrinsic::Exp2 => libm::exp2,
        Intrinsic::Floor => f64::floor,
        Intrinsic::Frac => |value| value - value.floor(),
        Intrinsic::Log => libm::log,
        Intrinsic::Log10 => libm::log10,
        Intrinsic::Log2 => libm::log2,
        Intrinsic::Radians => |value| value * (PI / 180.0),
        Intrinsic::Rcp => f64::recip,
        Intrinsic::Rsqrt => |value| value.sqrt().recip(),
        Intrinsic::Saturate => |value| value.clamp(0.0, 1.0),
        Intrinsic::Sin => libm::sin,
        Intrinsic::Sinh => libm::sinh,
        Intrinsic::Sqrt => f64::sqrt,
        Intrinsic::Tan => libm::tan,
        Intrinsic::Tanh => libm::tanh,
        Intrinsic::Trunc => f64::trunc,
        _ => return None,
    })
}
