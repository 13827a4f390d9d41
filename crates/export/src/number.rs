//! Arithmetic on one constant scalar.

use hlslc_hl::{Scalar, ScalarClass};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Number {
    pub scalar: Scalar,
    /// At the scalar's width, zero-extended.
    pub bits: u64,
}

impl Number {
    /// The low bits of `bits`.
    pub fn wrapping(scalar: Scalar, bits: u64) -> Self {
        Number { scalar, bits: bits & (u64::MAX >> (u64::BITS - scalar.bits())) }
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
}
