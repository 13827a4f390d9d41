//! The values that an integer expression of literals may have, which tell whether 32 bits can compute it.

use hlslc_hl::{BinaryOp, ExprId, ExprKind, Scalar, UnaryOp};
use hlslc_number::NumberType;
use hlslc_spec::intrinsic::Intrinsic;

use crate::Checker;

/// The most lanes whose values a wave operation adds.
const MOST_LANES: i128 = 128;

/// Both ends are included, and fit an `i64`.
#[derive(Clone, Copy)]
pub(super) struct Range {
    low: i128,
    high: i128,
}

impl Range {
    const ANY: Range = Range { low: i64::MIN as i128, high: i64::MAX as i128 };

    /// The least range that holds `values`, or after an overflow any.
    fn of<const N: usize>(values: [i128; N]) -> Range {
        let range = values.map(|value| Range { low: value, high: value }).into_iter().reduce(Range::join);
        range.filter(|range| range.fits(Scalar::Int64)).unwrap_or(Range::ANY)
    }

    fn join(self, other: Range) -> Range {
        Range { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    pub fn fits(self, scalar: Scalar) -> bool {
        let values = scalar.format().range();
        values.contains(&self.low) && values.contains(&self.high)
    }

    fn is_shift_within(self, bits: u32) -> bool {
        self.low >= 0 && self.high < bits.into()
    }

    fn negated(self) -> Range {
        Range::of([-self.low, -self.high])
    }

    fn apply(self, op: BinaryOp, right: Range) -> Range {
        let corners = |f: fn(i128, i128) -> i128| {
            Range::of([
                f(self.low, right.low),
                f(self.low, right.high),
                f(self.high, right.low),
                f(self.high, right.high),
            ])
        };
        let toward_zero = Range::of([self.low, 0, self.high]);
        match op {
            BinaryOp::Add => corners(|left, right| left + right),
            BinaryOp::Subtract => corners(|left, right| left - right),
            BinaryOp::Multiply => corners(|left, right| left * right),
            BinaryOp::ShiftLeft if right.is_shift_within(i64::BITS) => corners(|left, right| left << right),
            BinaryOp::Divide if right.low < 0 => toward_zero.join(self.negated()),
            BinaryOp::Divide | BinaryOp::Remainder | BinaryOp::ShiftRight => toward_zero,
            BinaryOp::And | BinaryOp::Or | BinaryOp::Xor => {
                let Range { low, high } = self.join(right);
                let power = (high.max(!low) as u128 + 1).next_power_of_two() as i128;
                Range::of([if low < 0 { -power } else { 0 }, power - 1])
            }
            _ => Range::ANY,
        }
    }
}

impl Checker<'_> {
    /// `None` unless `value` has the type of an integer literal.
    pub(super) fn literal_range(&self, value: ExprId) -> Option<Range> {
        use Intrinsic::*;
        self.literal_type(value).filter(|literal| literal.scalar == Scalar::LiteralInt)?;
        let range = |operand| self.literal_range(operand).unwrap_or(Range::ANY);
        Some(match self.kind(value) {
            ExprKind::Constant(bits) => Range::of([(bits as i64).into()]),
            ExprKind::Unary(UnaryOp::Negate, operand) => range(operand).negated(),
            ExprKind::Unary(UnaryOp::Not, operand) => Range::of([-1]).apply(BinaryOp::Subtract, range(operand)),
            ExprKind::Binary(op, left, right) => range(left).apply(op, range(right)),
            ExprKind::Intrinsic { intrinsic, arguments } => match (intrinsic, &self.program.code.operands[arguments]) {
                (Min | Max | Clamp | Select | WaveActiveMin | WaveActiveMax, _) => self.operand_range(value),
                (WaveActiveBitAnd | WaveActiveBitOr | WaveActiveBitXor, &[only]) => {
                    range(only).apply(BinaryOp::Or, range(only))
                }
                (Abs, &[only]) => {
                    let only = range(only);
                    Range::of([0, only.low.abs(), only.high.abs()])
                }
                (Mad, &[left, right, addend]) => {
                    range(left).apply(BinaryOp::Multiply, range(right)).apply(BinaryOp::Add, range(addend))
                }
                (WaveActiveSum | WavePrefixSum | WaveMultiPrefixSum, &[term, ..]) => {
                    range(term).apply(BinaryOp::Multiply, Range::of([0, MOST_LANES]))
                }
                _ => Range::ANY,
            },
            // The other nodes only move values.
            _ => self.operand_range(value),
        })
    }

    /// Covers all the operands of `value` that are literal integers.
    fn operand_range(&self, value: ExprId) -> Range {
        let mut joined = None;
        self.program.code.for_each_operand(value, |operand| {
            joined = self.literal_range(operand).into_iter().chain(joined).reduce(Range::join);
        });
        joined.unwrap_or(Range::ANY)
    }

    /// The narrowest scalar in which `operation` gives a `target` what it would in 64 bits.
    pub(super) fn working_integer(&self, operation: ExprId, target: Scalar) -> Scalar {
        let shifts_far = matches!(self.kind(operation), ExprKind::Binary(BinaryOp::ShiftLeft | BinaryOp::ShiftRight, _, amount)
            if !self.literal_range(amount).is_some_and(|amount| amount.is_shift_within(u32::BITS)));
        if shifts_far || matches!(target, Scalar::Int64 | Scalar::Uint64) {
            return Scalar::Int64;
        }
        if target.is_integer() && needs_only_low_bits(self.kind(operation)) {
            return Scalar::Int32;
        }
        let range = self.literal_range(operation).into_iter().fold(self.operand_range(operation), Range::join);
        [Scalar::Int32, Scalar::Uint32].into_iter().find(|&scalar| range.fits(scalar)).unwrap_or(Scalar::Int64)
    }
}

/// Whether the low 32 bits of the result come from those of the operands. DXC reverses 64 bits and so leaves 0 in a
/// `uint`, where this reverses 32.
fn needs_only_low_bits(operation: ExprKind) -> bool {
    use BinaryOp::{Add, And, Multiply, Or, ShiftLeft, Subtract, Xor};
    use Intrinsic::{Dot, Mad, Mul, ReverseBits, WaveActiveMax, WaveActiveMin};
    match operation {
        ExprKind::Unary(..) | ExprKind::Binary(Add | Subtract | Multiply | ShiftLeft | And | Or | Xor, ..) => true,
        ExprKind::Intrinsic { intrinsic: WaveActiveMin | WaveActiveMax, .. } => false,
        ExprKind::Intrinsic { intrinsic, .. } => {
            matches!(intrinsic, Dot | Mad | Mul | ReverseBits) || intrinsic.crosses_lanes()
        }
        _ => false,
    }
}
