//! What is known of a value that is not a constant: its bits, its range, and what the branches on the way say of it.
//!
//! Each question looks at a bounded number of instructions.

mod assumptions;
mod bits;
mod ranges;

use std::cmp::Ordering;

use hlslc_llvm::{IntPredicate, Op, Value};

use crate::Builder;
pub(crate) use assumptions::Assumptions;
pub(crate) use bits::KnownBits;
use ranges::Range;

/// How many more instructions one question may look at.
struct Budget(u32);

impl Budget {
    fn new() -> Self {
        Budget(12)
    }

    fn spend(&mut self) -> bool {
        self.0 = self.0.saturating_sub(1);
        self.0 > 0
    }
}

/// A set of the outcomes of comparing two integers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Orders(u8);

impl Orders {
    const LESS: u8 = 1;
    const EQUAL: u8 = 2;
    const GREATER: u8 = 4;
    const ANY: Orders = Orders(7);

    /// Those in which `predicate` holds.
    pub fn of(predicate: IntPredicate) -> Orders {
        use IntPredicate::*;
        Orders(match predicate {
            Eq => Self::EQUAL,
            Ne => Self::LESS | Self::GREATER,
            Ult | Slt => Self::LESS,
            Ule | Sle => Self::LESS | Self::EQUAL,
            Ugt | Sgt => Self::GREATER,
            Uge | Sge => Self::GREATER | Self::EQUAL,
        })
    }

    /// The one that holds in just these, which are neither none nor all, and reads numbers as `model` does.
    pub fn predicate(self, model: IntPredicate) -> IntPredicate {
        use IntPredicate::*;
        let alike = if is_signed(model) { [Slt, Eq, Sle, Sgt, Ne, Sge] } else { [Ult, Eq, Ule, Ugt, Ne, Uge] };
        alike[usize::from(self.0) - 1]
    }

    pub fn has(self, order: Ordering) -> bool {
        self.0 & 1 << (order as i8 + 1) != 0
    }

    pub fn complement(self) -> Orders {
        Orders(!self.0 & Self::ANY.0)
    }

    /// With the operands the other way round.
    pub fn swapped(self) -> Orders {
        Orders(self.0 & Self::EQUAL | (self.0 & Self::LESS) << 2 | (self.0 & Self::GREATER) >> 2)
    }

    /// What they say whether or not the operands are signed.
    fn without_direction(self) -> Orders {
        let unequal = Self::LESS | Self::GREATER;
        if self.0 & unequal == 0 { self } else { Orders(self.0 | unequal) }
    }

    /// Whether `predicate` holds, if these are all the outcomes that are possible.
    fn decide(self, predicate: IntPredicate) -> Option<bool> {
        match self.0 & Orders::of(predicate).0 {
            0 => Some(false),
            common => (common == self.0).then_some(true),
        }
    }
}

pub(crate) fn is_signed(predicate: IntPredicate) -> bool {
    matches!(predicate, IntPredicate::Slt | IntPredicate::Sle | IntPredicate::Sgt | IntPredicate::Sge)
}

impl Builder {
    /// Whether a comparison of two scalars holds at the cursor, if that is known.
    pub(crate) fn known_comparison(&self, predicate: IntPredicate, left: Value, right: Value) -> Option<bool> {
        if !self.infers {
            return None;
        }
        let is_signed = is_signed(predicate);
        let mut orders = self.assumed_orders(left, right, is_signed);
        if let Some((number, exact)) = self.as_int(right).zip(self.exactly(right, is_signed)) {
            orders.0 &= self.range(left, is_signed).orders_against(exact).0;
            if matches!(predicate, IntPredicate::Eq | IntPredicate::Ne) && !self.may_equal(left, number, right) {
                orders.0 &= !Orders::EQUAL;
            }
        }
        orders.decide(predicate)
    }

    /// The constant that the integer `value` is at the cursor, or else itself.
    pub fn settled(&mut self, value: Value) -> Value {
        self.settled_within(value, &mut Budget::new()).unwrap_or(value)
    }

    fn settled_within(&mut self, value: Value, budget: &mut Budget) -> Option<Value> {
        let (ty, range) = (self.type_of(value), self.range(value, false));
        match self.definition(value) {
            _ if range.least == range.greatest => Some(self.int(ty, range.least as u64)),
            Some((Op::Binary(op), &[left, right])) if budget.spend() => {
                let (left, right) = (self.settled_within(left, budget)?, self.settled_within(right, budget)?);
                Some(self.binary(op, left, right))
            }
            _ => None,
        }
    }

    /// Whether the `case` for `constant` is known not to be taken at the cursor.
    pub fn rules_out(&self, selector: Value, constant: Value) -> bool {
        self.drops_idle_operands && self.known_comparison(IntPredicate::Eq, selector, constant) == Some(false)
    }

    /// What the condition `other` is wherever `known` has the value `holds`, if that follows.
    #[inline]
    pub(crate) fn implied(&self, known: Value, holds: bool, other: Value) -> Option<bool> {
        self.implied_within(known, holds, other, &mut Budget::new())
    }

    fn implied_within(&self, known: Value, holds: bool, other: Value, budget: &mut Budget) -> Option<bool> {
        let (given, value, bound) = match self.definition(known) {
            _ if known == other => return Some(holds),
            Some((Op::ICmp(given), &[value, bound])) => (given, value, bound),
            Some((Op::Phi, _)) if budget.spend() => {
                let mut parts = self.assumptions.parts(known, holds);
                return parts.find_map(|(part, holds)| self.implied_within(part, holds, other, budget));
            }
            _ => return None,
        };
        let (Op::ICmp(asked), &[left, right]) = self.definition(other)? else { return None };
        let orders = if holds { Orders::of(given) } else { Orders::of(given).complement() };
        let signed = is_signed(if matches!(given, IntPredicate::Eq | IntPredicate::Ne) { asked } else { given });
        let orders = match (left, right) {
            _ if !self.infers || !self.drops_idle_operands => return None,
            same if same == (value, bound) => orders,
            swapped if swapped == (bound, value) => orders.swapped(),
            _ if left == value => {
                let range = Range::whole(self.bits(self.type_of(value)), signed);
                range.narrowed(orders, self.exactly(bound, signed)?).orders_against(self.exactly(right, signed)?)
            }
            _ => return None,
        };
        if signed == is_signed(asked) { orders } else { orders.without_direction() }.decide(asked)
    }

    /// `constant` has the bits `number`.
    fn may_equal(&self, value: Value, number: u64, constant: Value) -> bool {
        let is_other = |choice: Value| self.as_int(choice).is_some_and(|other| other != number);
        let signed = self.range(constant, true).least;
        self.known_bits(value).admit(number)
            && self.range(value, true).orders_against(signed).0 & Orders::EQUAL != 0
            && !self.choices(value).is_some_and(|mut choices| choices.all(is_other))
    }

    /// The values among which `value` chooses, if it is a select or a phi of a few.
    ///
    /// The phi of a loop that is being built has only its first value, and so does not count.
    fn choices(&self, value: Value) -> Option<impl Iterator<Item = Value>> {
        const MOST_OPERANDS: usize = 16;
        let (operands, step) = match self.definition(value)? {
            (Op::Select, operands) => (&operands[1..], 1),
            (Op::Phi, operands) if (4..=MOST_OPERANDS).contains(&operands.len()) => (operands, 2),
            _ => return None,
        };
        Some(operands.iter().copied().step_by(step))
    }
}
