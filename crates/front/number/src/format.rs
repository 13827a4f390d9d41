//! What the bits of a number mean.

use std::ops::RangeInclusive;

use half::f16;

/// How arithmetic treats a scalar.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ScalarClass {
    Bool,
    Signed,
    Unsigned,
    Float,
}

/// An integer of 1 to 64 bits, or an IEEE float of 16, 32 or 64.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Format {
    pub class: ScalarClass,
    pub bits: u32,
}

/// A caller's own name for a [`Format`]. Results keep it.
pub trait NumberType: Copy {
    const BOOL: Self;
    /// A signed integer of 64 bits.
    const LITERAL: Self;

    fn format(self) -> Format;
}

impl NumberType for Format {
    const BOOL: Self = Format { class: ScalarClass::Bool, bits: 1 };
    const LITERAL: Self = Format { class: ScalarClass::Signed, bits: i64::BITS };

    fn format(self) -> Format {
        self
    }
}

impl Format {
    /// The values of an integer or `bool`.
    pub fn range(self) -> RangeInclusive<i128> {
        let count = 1i128 << self.bits;
        if self.class == ScalarClass::Signed { -count / 2..=count / 2 - 1 } else { 0..=count - 1 }
    }

    /// The least positive float that is not a denormal.
    pub fn smallest_normal(self) -> f64 {
        match self.bits {
            16 => f16::MIN_POSITIVE.to_f64(),
            32 => f32::MIN_POSITIVE.into(),
            _ => f64::MIN_POSITIVE,
        }
    }

    pub(crate) fn spare_bits(self) -> u32 {
        u64::BITS - self.bits
    }

    pub(crate) fn sign_bit(self) -> u64 {
        1 << (self.bits - 1)
    }

    pub(crate) fn encode(self, value: f64) -> u64 {
        match self.bits {
            16 => f16::from_f32(round_to_odd(value)).to_bits().into(),
            32 => (value as f32).to_bits().into(),
            _ => value.to_bits(),
        }
    }

    pub(crate) fn decode(self, bits: u64) -> f64 {
        match self.bits {
            16 => f16::from_bits(bits as u16).to_f64(),
            32 => f32::from_bits(bits as u32).into(),
            _ => f64::from_bits(bits),
        }
    }
}

/// Of the two floats around `value`, the one whose last bit is set. That is never a tie between halves, so rounding it
/// again gives the half nearest to `value`, which `f16::from_f64` does not.
fn round_to_odd(value: f64) -> f32 {
    let nearest = value as f32;
    match f64::from(nearest).abs().partial_cmp(&value.abs()) {
        Some(std::cmp::Ordering::Less) => f32::from_bits(nearest.to_bits() | 1),
        Some(std::cmp::Ordering::Greater) => f32::from_bits((nearest.to_bits() - 1) | 1),
        _ => nearest,
    }
}
