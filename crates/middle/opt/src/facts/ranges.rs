//! The least and the greatest number that an integer may be.

use hlslc_llvm::{BinaryOp, CastOp, Op, Value};

use super::{Budget, Orders};
use crate::Builder;

/// Both ends are included. Whether the integer is read as signed is said beside it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Range {
    pub least: i128,
    pub greatest: i128,
}

impl Range {
    pub fn whole(width: u32, is_signed: bool) -> Range {
        let least = if is_signed { -(1 << (width - 1)) } else { 0 };
        Range { least, greatest: least + (1 << width) - 1 }
    }

    /// Where the bits mean the same number whether or not they are signed.
    pub fn neutral(width: u32) -> Range {
        Range::whole(width - 1, false)
    }

    pub fn is_within(self, outer: Range) -> bool {
        outer.least <= self.least && self.greatest <= outer.greatest
    }

    fn either(self, other: Range) -> Range {
        Range { least: self.least.min(other.least), greatest: self.greatest.max(other.greatest) }
    }

    pub fn both(self, other: Range) -> Range {
        Range { least: self.least.max(other.least), greatest: self.greatest.min(other.greatest) }
    }

    pub fn orders_against(self, number: i128) -> Orders {
        let order = |is_possible: bool, order: u8| if is_possible { order } else { 0 };
        Orders(
            order(self.least < number, Orders::LESS)
                | order((self.least..=self.greatest).contains(&number), Orders::EQUAL)
                | order(self.greatest > number, Orders::GREATER),
        )
    }

    /// What is left if a comparison with `number` has one of the outcomes `orders`.
    pub fn narrowed(mut self, orders: Orders, number: i128) -> Range {
        let gap = if orders.0 & Orders::EQUAL == 0 { 1 } else { 0 };
        if orders.0 & Orders::LESS == 0 || self.least == number {
            self.least = self.least.max(number + gap);
        }
        if orders.0 & Orders::GREATER == 0 || self.greatest == number {
            self.greatest = self.greatest.min(number - gap);
        }
        self
    }
}

impl Builder {
    /// The number that `value` is, if it is a constant.
    pub(super) fn exactly(&self, value: Value, is_signed: bool) -> Option<i128> {
        if is_signed { self.as_signed(value).map(i128::from) } else { self.as_int(value).map(i128::from) }
    }

    /// The range of `value` at the cursor.
    pub(super) fn range(&self, value: Value, is_signed: bool) -> Range {
        let by_bits = self.range_by_bits(value, is_signed, &mut Budget::new());
        let range = self.range_by_operands(value, is_signed, &mut Budget::new()).map_or(by_bits, |it| it.both(by_bits));
        self.narrow_by_assumptions(value, is_signed, range)
    }

    /// It holds whatever the path: a phi may give the value of an earlier iteration, of which no branch here speaks.
    fn range_within(&self, value: Value, is_signed: bool, budget: &mut Budget) -> Range {
        self.range_by_operands(value, is_signed, budget).unwrap_or_else(|| self.range_by_bits(value, is_signed, budget))
    }

    fn range_by_bits(&self, value: Value, is_signed: bool, budget: &mut Budget) -> Range {
        let (bits, whole) = (self.bits_within(value, budget), Range::whole(self.bits(self.type_of(value)), is_signed));
        let range = Range { least: bits.certain.into(), greatest: bits.possible.into() };
        if range.is_within(whole) { range } else { whole }
    }

    fn range_by_operands(&self, value: Value, is_signed: bool, budget: &mut Budget) -> Option<Range> {
        if let Some(number) = self.exactly(value, is_signed) {
            return Some(Range { least: number, greatest: number });
        }
        let found = match self.definition(value) {
            _ if !budget.spend() => None,
            Some((Op::Cast(CastOp::ZExt), &[source])) => Some(self.range_within(source, false, budget)),
            Some((Op::Cast(CastOp::SExt), &[source])) => Some(self.range_within(source, true, budget)),
            Some((Op::Binary(op @ (BinaryOp::Add | BinaryOp::URem | BinaryOp::SRem)), &[left, right])) => {
                self.as_signed(right).map(i128::from).and_then(|number| match op {
                    BinaryOp::Add => {
                        let Range { least, greatest } = self.range_within(left, is_signed, budget);
                        Some(Range { least: least + number, greatest: greatest + number })
                    }
                    _ if number <= 0 => None,
                    BinaryOp::URem => Some(Range { least: 0, greatest: number - 1 }),
                    _ => Some(Range { least: 1 - number, greatest: number - 1 }),
                })
            }
            _ => self.choices(value).and_then(|choices| {
                choices.map(|choice| self.range_within(choice, is_signed, budget)).reduce(Range::either)
            }),
        };
        // Anything else has wrapped around.
        found.filter(|found| found.is_within(Range::whole(self.bits(self.type_of(value)), is_signed)))
    }
}
