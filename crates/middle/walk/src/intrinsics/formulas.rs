//! Functions that work on each component alone, and that are no single [`Math`] function.

use std::f32::consts::{FRAC_PI_2, LN_2, LOG2_E, LOG10_2, PI};

use hlslc_hl::{BinaryOp, Scalar, ScalarClass};
use hlslc_llvm::{self as llvm, CastOp, FloatPredicate, IntPredicate, TypeId, Value};
use hlslc_spec::HlslVersion;
use hlslc_spec::Math;
use hlslc_spec::intrinsic::Intrinsic;

use super::{Call, by_class};
use crate::{Leaves, Target, Walk};

const FLOAT_EXPONENT_MASK: u64 = 0x7f80_0000;
const FLOAT_MANTISSA_BITS: u64 = 23;
const HALF_EXPONENT_MASK: u64 = 0x7c00;
const HALF_MAGNITUDE_MASK: u64 = 0x7fff;

impl<'a, T: Target<'a>> Walk<'a, T> {
    pub(super) fn formula(&mut self, call: &Call) -> Leaves {
        if !call.outputs.is_empty() {
            return self.formula_with_outputs(call);
        }
        if call.intrinsic == Intrinsic::Pow
            && let Some(power) = self.small_integer_power(&call.inputs[1])
        {
            return call.inputs[0].iter().map(|&base| self.multiply_out(base, power)).collect();
        }
        let scalar = self.argument_type(call, 0).scalar;
        let positions = 0..call.inputs[0].len();
        positions.map(|position| self.component(call.intrinsic, scalar, &call.components(position))).collect()
    }

    fn formula_with_outputs(&mut self, call: &Call) -> Leaves {
        let pairs = call.inputs[0].iter().map(|&x| match call.intrinsic {
            Intrinsic::SinCos => (self.builder.math(Math::Sin, &[x]), self.builder.math(Math::Cos, &[x])),
            Intrinsic::Frexp => self.mantissa_and_exponent(x),
            _ => {
                let whole = self.builder.math(Math::Trunc, &[x]);
                (self.builder.fsub(x, whole), whole)
            }
        });
        let (first, second): (Leaves, Leaves) = pairs.unzip();
        if call.outputs.len() == 1 {
            self.output(call, 0, &second);
            return first;
        }
        self.output(call, 0, &first);
        self.output(call, 1, &second);
        Leaves::new()
    }

    fn component(&mut self, intrinsic: Intrinsic, scalar: Scalar, operands: &[Value]) -> Value {
        match (intrinsic, operands) {
            (Intrinsic::Abs, &[x]) => self.absolute(x, scalar.class()),
            (Intrinsic::And, &[a, b]) => self.builder.and(a, b),
            (Intrinsic::Atan2, &[y, x]) => self.atan2(y, x),
            (Intrinsic::Clamp, &[x, low, high]) => self.clamp(x, low, high, scalar.class()),
            (Intrinsic::Degrees, &[x]) => self.scale(x, 1f32.to_degrees()),
            (Intrinsic::Exp, &[x]) => {
                let exponent = self.scale(x, LOG2_E);
                self.builder.math(Math::Exp2, &[exponent])
            }
            (Intrinsic::FirstBitHigh, &[x]) => self.highest_bit(x, scalar),
            (Intrinsic::Fmod, &[x, y]) => self.fmod(x, y),
            (Intrinsic::IsFinite, &[x]) => self.classify(Math::IsFinite, x, scalar),
            (Intrinsic::IsInf, &[x]) => self.classify(Math::IsInfinite, x, scalar),
            (Intrinsic::IsNan, &[x]) => self.classify(Math::IsNan, x, scalar),
            (Intrinsic::IsNormal, &[x]) => self.classify(Math::IsNormal, x, scalar),
            (Intrinsic::Ldexp, &[x, exponent]) => {
                let factor = self.builder.math(Math::Exp2, &[exponent]);
                self.builder.fmul(factor, x)
            }
            (Intrinsic::Lerp, &[from, to, amount]) => {
                let difference = self.builder.fsub(to, from);
                let step = self.builder.fmul(amount, difference);
                self.builder.fadd(from, step)
            }
            (Intrinsic::Log | Intrinsic::Log10, &[x]) => {
                let binary = self.builder.math(Math::Log2, &[x]);
                self.scale(binary, if intrinsic == Intrinsic::Log { LN_2 } else { LOG10_2 })
            }
            (Intrinsic::Or, &[a, b]) => self.builder.or(a, b),
            (Intrinsic::Pow, &[base, exponent]) => self.power(base, exponent),
            (Intrinsic::Radians, &[x]) => self.scale(x, PI / 180.0),
            (Intrinsic::Rcp, &[x]) => self.reciprocal(x),
            (Intrinsic::Round, &[x]) => self.builder.math(Math::Round, &[x]),
            (Intrinsic::Select, &[condition, accept, reject]) => self.builder.select(condition, accept, reject),
            (Intrinsic::Sign, &[x]) => self.sign(x, scalar),
            (Intrinsic::SmoothStep, &[low, high, x]) => self.smooth_step(low, high, x),
            (Intrinsic::Step, &[edge, x]) => {
                let is_below = self.builder.fcmp(FloatPredicate::Olt, x, edge);
                let (zero, one) = (self.like(x, 0.0), self.like(x, 1.0));
                self.builder.select(is_below, zero, one)
            }
            _ => unreachable!("{} has no formula", intrinsic.name()),
        }
    }

    /// The float `number`, in the type of `model`.
    pub(super) fn like(&mut self, model: Value, number: f32) -> Value {
        self.builder.float(self.builder.type_of(model), number.into())
    }

    pub(super) fn scale(&mut self, x: Value, factor: f32) -> Value {
        let factor = self.like(x, factor);
        self.builder.fmul(x, factor)
    }

    pub(super) fn compare_with(&mut self, predicate: FloatPredicate, x: Value, number: f32) -> Value {
        let number = self.like(x, number);
        self.builder.fcmp(predicate, x, number)
    }

    pub fn clamp(&mut self, x: Value, low: Value, high: Value, class: ScalarClass) -> Value {
        let raised = self.builder.math(by_class(class, [Math::FMax, Math::IMax, Math::UMax]), &[x, low]);
        self.builder.math(by_class(class, [Math::FMin, Math::IMin, Math::UMin]), &[raised, high])
    }

    pub(super) fn power(&mut self, base: Value, exponent: Value) -> Value {
        // Also for a base that is a constant without a logarithm.
        let common = self.builder.common_element(exponent);
        if self.builder.as_float(common) == Some(0.0) {
            return self.like(base, 1.0);
        }
        let logarithm = self.builder.math(Math::Log2, &[base]);
        let scaled = self.builder.fmul(logarithm, exponent);
        self.builder.math(Math::Exp2, &[scaled])
    }

    /// The one exponent of `pow`, if multiplying stands in for the logarithm. That shows when the base is negative.
    pub fn small_integer_power(&mut self, exponents: &[Value]) -> Option<i32> {
        let first = self.builder.common_element(exponents[0]);
        let exponent = self.builder.as_float(first)?;
        let power = exponent as i32;
        if f64::from(power) != exponent || exponents.iter().any(|&other| other != exponents[0]) {
            return None;
        }
        let magnitude = power.unsigned_abs();
        let multiplications = magnitude.checked_ilog2().map_or(0, |squarings| squarings + magnitude.count_ones() - 1);
        // The older compiler's estimate of what the logarithms and exponentials would cost.
        let is_cheap = multiplications as usize <= exponents.len() * if power < 0 { 1 } else { 2 } + 1;
        (power == 2 || (is_cheap && self.options.hlsl_version <= HlslVersion::V2016)).then_some(power)
    }

    fn multiply_out(&mut self, base: Value, power: i32) -> Value {
        let (mut product, mut square) = (None, base);
        let magnitude = power.unsigned_abs();
        for bit in 0..u32::BITS - magnitude.leading_zeros() {
            if bit > 0 {
                square = self.builder.fmul(square, square);
            }
            if magnitude >> bit & 1 == 1 {
                product = Some(product.map_or(square, |product| self.builder.fmul(product, square)));
            }
        }
        let product = product.unwrap_or_else(|| self.like(base, 1.0));
        if power < 0 { self.reciprocal(product) } else { product }
    }

    fn reciprocal(&mut self, x: Value) -> Value {
        let one = self.like(x, 1.0);
        self.builder.fdiv(one, x)
    }

    fn absolute(&mut self, x: Value, class: ScalarClass) -> Value {
        match class {
            ScalarClass::Float => self.builder.math(Math::Abs, &[x]),
            ScalarClass::Signed => {
                let negated = self.builder.negate(x);
                self.builder.math(Math::IMax, &[x, negated])
            }
            ScalarClass::Unsigned | ScalarClass::Bool => x,
        }
    }

    fn sign(&mut self, x: Value, scalar: Scalar) -> Value {
        if scalar.class() == ScalarClass::Unsigned {
            let is_positive = self.builder.is_nonzero(x);
            return self.widen_bool(is_positive);
        }
        let zero = self.builder.zero(self.builder.type_of(x));
        let [positive, negative] = [BinaryOp::Greater, BinaryOp::Less].map(|comparison| {
            let holds = self.binary(comparison, scalar, x, zero);
            self.widen_bool(holds)
        });
        self.builder.sub(positive, negative)
    }

    fn atan2(&mut self, y: Value, x: Value) -> Value {
        let slope = self.builder.fdiv(y, x);
        let angle = self.builder.math(Math::Atan, &[slope]);
        let is_left = self.compare_with(FloatPredicate::Olt, x, 0.0);
        let is_vertical = self.compare_with(FloatPredicate::Oeq, x, 0.0);
        let mut result = angle;
        for (side, direction) in [(FloatPredicate::Oge, 1.0), (FloatPredicate::Olt, -1.0)] {
            let is_on_side = self.compare_with(side, y, 0.0);
            let (half_turn, quarter_turn) = (self.like(x, direction * PI), self.like(x, direction * FRAC_PI_2));
            for (applies, value) in [(is_left, self.builder.fadd(angle, half_turn)), (is_vertical, quarter_turn)] {
                let condition = self.builder.and(applies, is_on_side);
                result = self.builder.select(condition, value, result);
            }
        }
        result
    }

    fn fmod(&mut self, x: Value, y: Value) -> Value {
        let quotient = self.builder.fdiv(x, y);
        let opposite = self.builder.negate(quotient);
        let is_positive = self.builder.fcmp(FloatPredicate::Oge, quotient, opposite);
        let magnitude = self.builder.math(Math::Abs, &[quotient]);
        let fraction = self.builder.math(Math::Frac, &[magnitude]);
        let negated = self.builder.negate(fraction);
        let signed = self.builder.select(is_positive, fraction, negated);
        self.builder.fmul(signed, y)
    }

    fn smooth_step(&mut self, low: Value, high: Value, x: Value) -> Value {
        let (range, distance) = (self.builder.fsub(high, low), self.builder.fsub(x, low));
        let ratio = self.builder.fdiv(distance, range);
        let t = self.builder.math(Math::Saturate, &[ratio]);
        let (three, twice) = (self.like(t, 3.0), self.scale(t, 2.0));
        let (square, rest) = (self.builder.fmul(t, t), self.builder.fsub(three, twice));
        self.builder.fmul(square, rest)
    }

    /// The results of `frexp`. As in DXC, the mantissa has no sign.
    fn mantissa_and_exponent(&mut self, x: Value) -> (Value, Value) {
        let one_half = u64::from(0.5f32.to_bits());
        let bits = self.builder.cast(CastOp::BitCast, x, TypeId::I32);
        let biased = self.apply_constant(llvm::BinaryOp::And, bits, FLOAT_EXPONENT_MASK);
        let shifted = self.apply_constant(llvm::BinaryOp::Sub, biased, one_half);
        let exponent = self.apply_constant(llvm::BinaryOp::AShr, shifted, FLOAT_MANTISSA_BITS);
        let exponent = self.builder.cast(CastOp::SiToFp, exponent, TypeId::FLOAT);
        let fraction = self.apply_constant(llvm::BinaryOp::And, bits, (1 << FLOAT_MANTISSA_BITS) - 1);
        let mantissa = self.apply_constant(llvm::BinaryOp::Or, fraction, one_half);
        let mantissa = self.builder.cast(CastOp::BitCast, mantissa, TypeId::FLOAT);
        let (is_nonzero, zero) = (self.builder.is_nonzero(x), self.like(x, 0.0));
        (self.builder.select(is_nonzero, mantissa, zero), self.builder.select(is_nonzero, exponent, zero))
    }

    /// The least power of two that is no less than `x`, a normal and positive `float`.
    pub(super) fn next_power_of_two(&mut self, x: Value) -> Value {
        let bits = self.builder.cast(CastOp::BitCast, x, TypeId::I32);
        let carried = self.apply_constant(llvm::BinaryOp::Add, bits, (1 << FLOAT_MANTISSA_BITS) - 1);
        let exponent = self.apply_constant(llvm::BinaryOp::And, carried, FLOAT_EXPONENT_MASK);
        self.builder.cast(CastOp::BitCast, exponent, TypeId::FLOAT)
    }

    /// [`Math`] counts from the top bit, HLSL from the bottom.
    fn highest_bit(&mut self, x: Value, scalar: Scalar) -> Value {
        let op = if scalar.is_signed() { Math::HighestSignedBit } else { Math::HighestBit };
        let from_top = self.builder.math(op, &[x]);
        let [top, none] =
            [scalar.bits() - 1, u32::MAX].map(|n| self.builder.int(self.builder.type_of(from_top), n.into()));
        let from_bottom = self.builder.sub(top, from_top);
        let is_none = self.builder.icmp(IntPredicate::Eq, from_top, none);
        self.builder.select(is_none, none, from_bottom)
    }

    fn classify(&mut self, test: Math, x: Value, scalar: Scalar) -> Value {
        if scalar != Scalar::Float16 || self.conventions.classifies_halves {
            let x = if scalar.is_min_precision() { self.builder.resize_float(x, TypeId::FLOAT) } else { x };
            return self.builder.math(test, &[x]);
        }
        let bits = self.builder.cast(CastOp::BitCast, x, TypeId::I16);
        let (mask, predicate) = match test {
            Math::IsNan => (HALF_MAGNITUDE_MASK, IntPredicate::Ugt),
            Math::IsInfinite => (HALF_MAGNITUDE_MASK, IntPredicate::Eq),
            _ => (HALF_EXPONENT_MASK, IntPredicate::Ne),
        };
        let masked = self.apply_constant(llvm::BinaryOp::And, bits, mask);
        let infinity = self.builder.int(TypeId::I16, HALF_EXPONENT_MASK);
        let holds = self.builder.icmp(predicate, masked, infinity);
        if test != Math::IsNormal {
            return holds;
        }
        let has_exponent = self.builder.is_nonzero(masked);
        self.builder.and(holds, has_exponent)
    }
}
