//! Peepholes for float arithmetic. Beyond folding constants they are algebra, and so need [`FloatMode::Fast`].

use hlslc_llvm::{BinaryOp, Flags, TypeId, Value};
use hlslc_number::ScalarClass;
use hlslc_spec::Math;
use smallvec::SmallVec;

use crate::{Builder, FloatMode, Role};

impl Builder {
    pub(super) fn simplify_float(&mut self, op: BinaryOp, left: Value, right: Value) -> Option<Value> {
        use BinaryOp::*;
        if left.is_constant() && right.is_constant() {
            return self.fold_binary(op, left, right);
        }
        if self.float_mode != FloatMode::Fast {
            return None;
        }
        if let Some(number) = self.as_float(right) {
            return self.simplify_float_with_constant(op, left, right, number);
        }
        if let Some((left, right)) = self.without_idle_operand(op, left, right) {
            return Some(self.binary(op, left, right));
        }
        let left_is_zero = self.as_float(left) == Some(0.0);
        match (op, self.as_negation(left), self.as_negation(right)) {
            (FSub, ..) if left == right => Some(self.zero(self.type_of(left))),
            (FDiv, ..) if left == right => Some(self.float(self.type_of(left), 1.0)),
            (FSub, _, Some(right)) => Some(self.fadd(left, right)),
            (FAdd, _, Some(right)) => Some(self.fsub(left, right)),
            (FAdd, Some(left), _) => Some(self.fsub(right, left)),
            (FMul | FDiv, Some(left), Some(right)) => Some(self.binary(op, left, right)),
            (FDiv, ..) if left_is_zero => Some(left),
            _ => None,
        }
    }

    fn simplify_float_with_constant(&mut self, op: BinaryOp, left: Value, right: Value, number: f64) -> Option<Value> {
        use BinaryOp::*;
        let ty = self.type_of(left);
        let (op, value, number) = match op {
            _ if number.is_nan() => return Some(right),
            FAdd | FSub if number == 0.0 => return Some(left),
            FMul | FDiv if number == 1.0 => return Some(left),
            FMul if number == 0.0 => return Some(self.zero(ty)),
            FMul if number == -1.0 => return Some(self.negate(left)),
            FSub => (FAdd, left, -number),
            // One rounding keeps `x * 360 / 60` exact.
            FDiv => match self.as_fast_binary(left, FMul).and_then(|(value, it)| Some((value, self.as_float(it)?))) {
                Some((value, first)) => (FMul, value, first / number),
                None => (FMul, left, 1.0 / number),
            },
            FMul if self.as_negation(left).is_some() => (FMul, self.as_negation(left)?, -number),
            FMul => {
                let (value, first) = self.as_fast_binary(left, FMul)?;
                (FMul, value, self.as_float(first)? * self.as_float(right)?)
            }
            // Merging the constants of two sums is left out: `(x + big) - big` is how shaders round.
            _ => return None,
        };
        let constant = self.float(ty, number);
        self.is_ordinary(constant).then(|| self.binary(op, value, constant))
    }

    /// Whether a constant that algebra has made is finite, and not so small that hardware flushes it.
    fn is_ordinary(&self, constant: Value) -> bool {
        let smallest = self.format(self.type_of(constant), ScalarClass::Float).smallest_normal();
        self.as_float(constant).is_some_and(|number| number.is_finite() && number.abs() >= smallest)
    }

    /// What `pow` became before its exponent was known to be 2. A negative base has a square, but no logarithm.
    pub(super) fn simplify_square(&mut self, exponent: Value) -> Option<Value> {
        let (logarithm, factor) = self.as_fast_binary(exponent, BinaryOp::FMul)?;
        let (Role::Math(Math::Log2), &[base]) = self.role_of(logarithm)? else { return None };
        (self.float_mode == FloatMode::Fast && self.as_float(factor)? == 2.0).then(|| self.fmul(base, base))
    }

    pub(super) fn simplify_float_mad(&mut self, left: Value, right: Value, addend: Value) -> Option<Value> {
        let is_trivial = |factor| matches!(self.as_float(factor), Some(0.0 | 1.0));
        let needs_one_operation = is_trivial(left) || is_trivial(right) || self.as_float(addend) == Some(0.0);
        (self.float_mode == FloatMode::Fast && needs_one_operation).then(|| {
            let product = self.fmul(left, right);
            self.fadd(product, addend)
        })
    }

    /// Multiplies `values` by `factor` in place if each is a product with one factor that all share, and tells whether it
    /// did. The two factors are multiplied first, which saves work only if nothing else needs the old values.
    pub fn rescale(&mut self, values: &mut [Value], factor: Value) -> bool {
        // A product of two halves overflows too easily.
        if self.float_mode != FloatMode::Fast || values.len() < 2 || self.type_of(factor) != TypeId::FLOAT {
            return false;
        }
        let Some((left, right)) = self.as_fast_binary(values[0], BinaryOp::FMul) else { return false };
        let cofactor = |value, shared| match self.as_fast_binary(value, BinaryOp::FMul)? {
            (found, other) | (other, found) if found == shared => Some(other),
            _ => None,
        };
        let split =
            |shared| Some((shared, values.iter().map(|&value| cofactor(value, shared)).collect::<Option<_>>()?));
        let Some((shared, others)): Option<(_, SmallVec<[Value; 4]>)> = split(right).or_else(|| split(left)) else {
            return false;
        };
        let product = self.fmul(shared, factor);
        if product.is_constant() && !self.is_ordinary(product) {
            return false;
        }
        values.iter_mut().zip(others).for_each(|(value, other)| *value = self.fmul(other, product));
        true
    }

    pub(super) fn as_fast_binary(&self, value: Value, op: BinaryOp) -> Option<(Value, Value)> {
        self.as_binary(value, op).filter(|_| value.as_inst().is_some_and(|inst| self.body[inst].flags == Flags::FAST))
    }

    fn as_negation(&self, value: Value) -> Option<Value> {
        let (zero, negated) = self.as_fast_binary(value, BinaryOp::FSub)?;
        (self.as_float(zero)? == 0.0).then_some(negated)
    }
}
