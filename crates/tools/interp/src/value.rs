//! Scalar types and values. Aggregates exist only as runs of these.

use half::f16;
use hlslc_llvm::{TypeId, Types};

use crate::Site;

/// The type of one value. Pointers and handles count as 64-bit integers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scalar {
    /// An integer of this many bits, 1 to 64.
    Int(u8),
    Half,
    Float,
    Double,
}

impl Scalar {
    pub const I32: Scalar = Scalar::Int(32);

    pub(crate) fn of(types: &Types, ty: TypeId) -> Scalar {
        match ty {
            TypeId::HALF => Scalar::Half,
            TypeId::FLOAT => Scalar::Float,
            TypeId::DOUBLE => Scalar::Double,
            _ => Scalar::Int(types.int_bits(ty).unwrap_or(u64::BITS).clamp(1, u64::BITS) as u8),
        }
    }

    pub fn bits(self) -> u32 {
        match self {
            Scalar::Int(bits) => bits.into(),
            Scalar::Half => 16,
            Scalar::Float => 32,
            Scalar::Double => 64,
        }
    }

    pub fn bytes(self) -> usize {
        self.bits().div_ceil(8) as usize
    }

    pub fn is_float(self) -> bool {
        !matches!(self, Scalar::Int(_))
    }

    /// Cuts `bits` to this width.
    pub fn wrap(self, bits: u64) -> u64 {
        bits & u64::MAX >> (u64::BITS - self.bits())
    }

    /// Reads `bits` as a two's complement integer of this width.
    pub fn signed(self, bits: u64) -> i64 {
        let unused = u64::BITS - self.bits();
        ((bits << unused) as i64) >> unused
    }

    /// The number that `bits` stand for. Integers count as signed.
    pub fn number(self, bits: u64) -> f64 {
        match self {
            Scalar::Int(_) => self.signed(bits) as f64,
            Scalar::Half => f16::from_bits(bits as u16).to_f64(),
            Scalar::Float => f32::from_bits(bits as u32).into(),
            Scalar::Double => f64::from_bits(bits),
        }
    }

    /// The bits of the nearest float to `number`, or of its integer part.
    pub fn encode(self, number: f64) -> u64 {
        match self {
            Scalar::Int(_) => self.wrap(number as i64 as u64),
            Scalar::Half => nearest_half(number).to_bits().into(),
            Scalar::Float => (number as f32).to_bits().into(),
            Scalar::Double => number.to_bits(),
        }
    }
}

/// `f16::from_f64` drops low bits before it rounds, and so takes a number just past a tie for the tie.
fn nearest_half(number: f64) -> f16 {
    const LARGEST_POWER: f64 = 32768.0;
    const EXPONENT: u64 = f64::INFINITY.to_bits();
    let power = f64::from_bits(number.to_bits() & EXPONENT).clamp(f16::MIN_POSITIVE.to_f64(), LARGEST_POWER);
    let unit = power * f16::EPSILON.to_f64();
    f16::from_f64((number / unit).round_ties_even() * unit)
}

/// One value, which remembers whether it depends on something that was never given a value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Word {
    /// Zero-extended from the width of its type.
    pub bits: u64,
    /// Where the undefined part came from.
    pub undefined: Option<Site>,
    /// Whether its host gave it as a small integer, so that computing with its bits as a float is a mistake.
    pub is_integer: bool,
}

impl Word {
    /// `undef` as an operand, and memory that nothing has written.
    pub const UNDEFINED: Word = Word { undefined: Some(Site::NOWHERE), ..Word::new(0) };

    pub const fn new(bits: u64) -> Word {
        Word { bits, undefined: None, is_integer: false }
    }

    /// A value computed from `sources`.
    pub fn derived(bits: u64, sources: &[Word]) -> Word {
        Word { undefined: sources.iter().find_map(|source| source.undefined), ..Word::new(bits) }
    }

    /// Names `site` as the origin of an undefined value that has none yet.
    pub(crate) fn read_at(self, site: Site) -> Word {
        if self.undefined == Some(Site::NOWHERE) { Word { undefined: Some(site), ..self } } else { self }
    }
}

#[cfg(test)]
mod tests {
    use super::Scalar;

    #[test]
    fn a_number_becomes_the_nearest_half_and_a_tie_the_even_one() {
        for below in 0..0x7bff {
            let tie = (Scalar::Half.number(below) + Scalar::Half.number(below + 1)) / 2.0;
            let halves =
                [tie.next_down(), tie, tie.next_up(), -tie.next_up()].map(|number| Scalar::Half.encode(number));
            assert_eq!(halves, [below, below + below % 2, below + 1, 0x8000 + below + 1]);
        }
        let large = [65519.9, 65520.0, 1e300, f64::INFINITY].map(|number| Scalar::Half.encode(number));
        assert_eq!(large, [0x7bff, 0x7c00, 0x7c00, 0x7c00]);
    }
}
