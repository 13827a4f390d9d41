//! The bits of an integer that are known to be clear or set.

use hlslc_llvm::{BinaryOp, CastOp, Op, Value};

use super::Budget;
use crate::Builder;
use crate::simplify::all_ones;

#[derive(Clone, Copy)]
pub(crate) struct KnownBits {
    /// The bits that may be set.
    pub possible: u64,
    /// Those of them that are.
    pub certain: u64,
}

impl KnownBits {
    const UNKNOWN: KnownBits = KnownBits::within(u64::MAX);

    const fn within(possible: u64) -> KnownBits {
        KnownBits { possible, certain: 0 }
    }

    pub fn admit(self, number: u64) -> bool {
        number & !self.possible == 0 && !number & self.certain == 0
    }

    fn either(self, other: KnownBits) -> KnownBits {
        KnownBits { possible: self.possible | other.possible, certain: self.certain & other.certain }
    }

    fn map(self, change: impl Fn(u64) -> u64) -> KnownBits {
        KnownBits { possible: change(self.possible), certain: change(self.certain) }
    }
}

/// The bits that a number may have if it is at most `greatest`, and a multiple of two to the power `zeros`.
fn bits_up_to(greatest: Option<u64>, zeros: u32) -> KnownBits {
    let low = u64::MAX.checked_shr(greatest.unwrap_or(u64::MAX).leading_zeros()).unwrap_or(0);
    KnownBits::within(low & u64::MAX.checked_shl(zeros).unwrap_or(0))
}

impl Builder {
    /// They hold wherever `value` exists, whatever the path.
    pub(crate) fn known_bits(&self, value: Value) -> KnownBits {
        self.bits_within(value, &mut if self.infers { Budget::new() } else { Budget(0) })
    }

    pub(super) fn bits_within(&self, value: Value, budget: &mut Budget) -> KnownBits {
        if let Some(number) = self.as_int(value) {
            return KnownBits { possible: number, certain: number };
        }
        let width = self.bits(self.type_of(value));
        let known = match self.definition(value) {
            _ if !budget.spend() => None,
            Some((Op::Binary(op), &[left, right])) => self.bits_of_binary(op, [left, right], width, budget),
            Some((Op::Cast(CastOp::ZExt | CastOp::Trunc), &[source])) => Some(self.bits_within(source, budget)),
            _ => self
                .choices(value)
                .and_then(|choices| choices.map(|choice| self.bits_within(choice, budget)).reduce(KnownBits::either)),
        };
        known.unwrap_or(KnownBits::UNKNOWN).map(|bits| bits & all_ones(width))
    }

    fn bits_of_binary(
        &self,
        op: BinaryOp,
        [left, right]: [Value; 2],
        width: u32,
        budget: &mut Budget,
    ) -> Option<KnownBits> {
        use BinaryOp::*;
        if matches!(op, Sub | SDiv | SRem | AShr) {
            return None;
        }
        let (a, b) = (self.bits_within(left, budget), self.bits_within(right, budget));
        let distance = self.as_int(right).filter(|&distance| distance < width.into());
        let zeros = [a, b].map(|known| known.possible.trailing_zeros());
        Some(match op {
            And => KnownBits { possible: a.possible & b.possible, certain: a.certain & b.certain },
            Or => KnownBits { possible: a.possible | b.possible, certain: a.certain | b.certain },
            Xor => KnownBits {
                possible: (a.possible | b.possible) & !(a.certain & b.certain),
                certain: a.certain & !b.possible | b.certain & !a.possible,
            },
            Shl => distance.map(|distance| a.map(|bits| bits << distance))?,
            LShr => distance.map_or(bits_up_to(Some(a.possible), 0), |distance| a.map(|bits| bits >> distance)),
            Add => bits_up_to(a.possible.checked_add(b.possible), zeros[0].min(zeros[1])),
            Mul => bits_up_to(a.possible.checked_mul(b.possible), zeros[0] + zeros[1]),
            // Hardware gives all ones for a division by zero.
            UDiv if b.certain != 0 => bits_up_to(Some(a.possible / b.certain), 0),
            URem if b.certain != 0 => bits_up_to(Some(a.possible.min(b.possible - 1)), 0),
            _ => return None,
        })
    }
}
