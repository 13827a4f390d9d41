//! Arithmetic on constants: the one evaluator behind the language's constant expressions and the optimiser's folding.
//!
//! Results are Direct3D's, and the same on every host. Integers wrap, floats round to the nearest, a float saturates
//! when it becomes an integer, and denormals are kept. Knows neither a language nor an IR: each caller brings its own
//! [`NumberType`].
//!
//! Internal to hlslc: this crate has no stable interface.

mod format;
mod function;
mod operator;

use std::cmp::Ordering;

pub use format::{Format, NumberType, ScalarClass};
pub use function::{apply, apply_intrinsic};
pub use operator::{BinaryOp, UnaryOp};

/// One constant scalar.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Number<T = Format> {
    pub scalar: T,
    /// At the scalar's width, zero-extended.
    pub bits: u64,
}

impl<T: NumberType> Number<T> {
    /// The low bits of `bits`.
    pub fn wrapping(scalar: T, bits: u64) -> Self {
        Number { scalar, bits: bits & (u64::MAX >> scalar.format().spare_bits()) }
    }

    /// An integer that has no particular type yet.
    pub fn literal(value: i64) -> Self {
        Number { scalar: T::LITERAL, bits: value as u64 }
    }

    pub fn boolean(value: bool) -> Self {
        Number { scalar: T::BOOL, bits: value.into() }
    }

    /// The value of a float type that is nearest to `value`.
    pub fn float(scalar: T, value: f64) -> Self {
        Number { scalar, bits: scalar.format().encode(value) }
    }

    /// As [`Self::float`], for the result of an operation: hosts disagree on the sign of a NaN that they make.
    fn computed(scalar: T, value: f64) -> Self {
        Number::float(scalar, if value.is_nan() { f64::NAN } else { value })
    }

    fn is_float(self) -> bool {
        self.scalar.format().class == ScalarClass::Float
    }

    /// The exact value of an integer or `bool`.
    pub fn to_i128(self) -> i128 {
        let format = self.scalar.format();
        match format.class {
            ScalarClass::Signed => ((self.bits << format.spare_bits()) as i64 >> format.spare_bits()).into(),
            _ => self.bits.into(),
        }
    }

    pub fn to_i64(self) -> i64 {
        self.to_i128() as i64
    }

    pub fn to_f64(self) -> f64 {
        if self.is_float() { self.scalar.format().decode(self.bits) } else { self.to_i128() as f64 }
    }

    /// NaN is true.
    pub fn is_true(self) -> bool {
        if self.is_float() { self.to_f64() != 0.0 } else { self.bits != 0 }
    }

    /// `None` if either is NaN.
    pub fn compare(self, other: Self) -> Option<Ordering> {
        match self.is_float() {
            true => self.to_f64().partial_cmp(&other.to_f64()),
            false => Some(self.to_i128().cmp(&other.to_i128())),
        }
    }

    pub fn convert(self, to: T) -> Self {
        let format = to.format();
        match format.class {
            _ if format == self.scalar.format() => Number { scalar: to, bits: self.bits },
            ScalarClass::Bool => Number { scalar: to, bits: self.is_true().into() },
            // Going through a double would round a 64-bit integer twice.
            ScalarClass::Float if !self.is_float() && format.bits == u32::BITS => {
                Number { scalar: to, bits: (self.to_i128() as f32).to_bits().into() }
            }
            ScalarClass::Float => Number::float(to, self.to_f64()),
            _ if self.is_float() => {
                let (lowest, highest) = format.range().into_inner();
                Number::wrapping(to, (self.to_f64() as i128).clamp(lowest, highest) as u64)
            }
            _ => Number::wrapping(to, self.to_i128() as u64),
        }
    }
}

#[cfg(test)]
mod tests;
