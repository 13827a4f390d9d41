//! The types of the values in a job's resources.

use super::Result;
use crate::Scalar;
use hlslc_toml_reader::{Item, Number};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Format {
    Signed(u8),
    Unsigned(u8),
    Float(Scalar),
    /// 32-bit values, each an integer or a float as it is written: the contents of a struct.
    Mixed,
}

/// A value with the type that it is compared and shown as.
#[derive(Clone, Copy, Debug)]
pub(super) struct Typed {
    pub bits: u64,
    pub format: Format,
}

impl Format {
    pub const NAMES: &[(&str, Format)] = &[
        ("float", Format::Float(Scalar::Float)),
        ("int", Format::Signed(32)),
        ("uint", Format::Unsigned(32)),
        ("mixed", Format::Mixed),
        ("half", Format::Float(Scalar::Half)),
        ("double", Format::Float(Scalar::Double)),
        ("int16_t", Format::Signed(16)),
        ("uint16_t", Format::Unsigned(16)),
        ("int64_t", Format::Signed(64)),
        ("uint64_t", Format::Unsigned(64)),
    ];

    pub fn scalar(self) -> Scalar {
        match self {
            Format::Signed(bits) | Format::Unsigned(bits) => Scalar::Int(bits),
            Format::Float(scalar) => scalar,
            Format::Mixed => Scalar::I32,
        }
    }

    pub fn read(self, item: Item<'_>) -> Result<Typed> {
        let format = match (self, item.number()?) {
            (Format::Mixed, Number::Float(_)) => Format::Float(Scalar::Float),
            (Format::Mixed, Number::Integer(..0)) => Format::Signed(32),
            (Format::Mixed, Number::Integer(_)) => Format::Unsigned(32),
            (format, _) => format,
        };
        let largest = format.scalar().wrap(u64::MAX);
        let bits = match format {
            Format::Float(scalar) => {
                let bits = scalar.encode(item.float()?);
                if scalar.number(bits).is_infinite() && !item.spelling().ends_with("inf") {
                    return Err(item.must_be(format!("within the range of a {}-bit float", scalar.bits())));
                }
                bits
            }
            Format::Signed(_) => item.integer(!(largest >> 1) as i64..=(largest >> 1) as i64)? as u64 & largest,
            Format::Unsigned(_) | Format::Mixed => item.integer(0..=largest)?,
        };
        Ok(Typed { bits, format })
    }

    /// The values that `bytes` hold.
    pub fn split(self, bytes: &[u8]) -> impl Iterator<Item = Typed> {
        bytes.chunks_exact(self.scalar().bytes()).map(move |chunk| Typed { bits: from_bytes(chunk), format: self })
    }
}

pub(super) fn from_bytes(bytes: &[u8]) -> u64 {
    bytes.iter().rev().fold(0, |bits, &byte| bits << u8::BITS | u64::from(byte))
}

impl Typed {
    pub fn bytes(self) -> impl Iterator<Item = u8> + Clone {
        self.bits.to_le_bytes().into_iter().take(self.format.scalar().bytes())
    }

    pub fn number(self) -> f64 {
        if let Format::Unsigned(_) = self.format { self.bits as f64 } else { self.format.scalar().number(self.bits) }
    }

    /// `tolerance` is absolute for floats up to 1 and relative above. Any NaN matches any other.
    pub fn matches(self, bits: u64, tolerance: f64) -> bool {
        let Format::Float(scalar) = self.format else { return self.bits == bits };
        let (expected, actual) = (scalar.number(self.bits), scalar.number(bits));
        let is_near = expected.is_finite() && (expected - actual).abs() <= tolerance * expected.abs().max(1.0);
        expected == actual || is_near || expected.is_nan() && actual.is_nan()
    }
}

impl std::fmt::Display for Typed {
    /// Spells the value as a job file would.
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.format {
            Format::Signed(_) => write!(out, "{}", self.format.scalar().signed(self.bits)),
            Format::Unsigned(_) => write!(out, "{}", self.bits),
            Format::Mixed => write!(out, "{:#010x}", self.bits),
            Format::Float(scalar) if scalar.number(self.bits).is_nan() => out.write_str("nan"),
            Format::Float(Scalar::Double) => write!(out, "{:?}", f64::from_bits(self.bits)),
            Format::Float(scalar) => write!(out, "{:?}", scalar.number(self.bits) as f32),
        }
    }
}
