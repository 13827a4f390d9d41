//! What the branches on the way to the cursor say about conditions, and about the integers that they compare.
//!
//! Each fact names the block in which, and below which, it holds.

use hlslc_llvm::{BinaryOp, BlockId, IntPredicate, Op, Value};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::ranges::Range;
use super::{Orders, is_signed};
use crate::Builder;

/// How deep a condition is taken apart.
const DEEPEST_LOGIC: u32 = 3;

/// How many bounds on one integer are kept. A later one includes those before it, but for their signedness.
const MOST_BOUNDS: usize = 4;

#[derive(Clone, Copy)]
struct Fact<T> {
    block: BlockId,
    is_signed: bool,
    content: T,
}

#[derive(Default)]
pub(crate) struct Assumptions {
    truths: FxHashMap<(Value, bool), BlockId>,
    /// By the operands of a comparison, the lesser id first.
    orders: FxHashMap<(Value, Value), Fact<Orders>>,
    bounds: FxHashMap<Value, SmallVec<[Fact<Range>; 1]>>,
    /// See [`Self::parts`].
    conjunctions: FxHashMap<(Value, bool), [(Value, bool); 2]>,
}

impl Assumptions {
    pub fn clear(&mut self) {
        self.truths.clear();
        self.orders.clear();
        self.bounds.clear();
        self.conjunctions.clear();
    }

    /// The conditions, each with its value, without which `phi` could not have the value `holds`.
    pub fn parts(&self, phi: Value, holds: bool) -> impl Iterator<Item = (Value, bool)> + use<> {
        self.conjunctions.get(&(phi, holds)).copied().into_iter().flatten()
    }
}

impl Builder {
    /// Records that the current block is reached only when `condition` has the value `holds`.
    pub fn assume(&mut self, condition: Value, holds: bool) {
        if self.infers && !self.is_pin(condition) {
            self.assume_parts(condition, holds, DEEPEST_LOGIC);
        }
    }

    /// Records that the current block is reached only when `value` is `constant`.
    pub fn assume_equal(&mut self, value: Value, constant: Value) {
        match constant {
            Value::TRUE | Value::FALSE => self.assume(value, constant == Value::TRUE),
            _ if self.infers => self.assume_orders(value, constant, Orders::of(IntPredicate::Eq), false),
            _ => {}
        }
    }

    /// Records that a branch has made `result` the value of `condition ? accept : reject`.
    pub fn note_choice(&mut self, result: Value, condition: Value, [accept, reject]: [Value; 2]) {
        let (holds, operand, is_accepted) = match (accept, reject) {
            (_, Value::TRUE | Value::FALSE) => (reject == Value::FALSE, accept, true),
            (Value::TRUE | Value::FALSE, _) => (accept == Value::FALSE, reject, false),
            _ => return,
        };
        if self.drops_idle_operands {
            self.assumptions.conjunctions.insert((result, holds), [(condition, is_accepted), (operand, holds)]);
        }
    }

    fn assume_parts(&mut self, condition: Value, holds: bool, depth: u32) {
        self.assumptions.truths.insert((condition, holds), self.block());
        let implying = if holds { BinaryOp::And } else { BinaryOp::Or };
        match self.definition(condition) {
            Some((Op::ICmp(predicate), &[left, right])) => {
                let orders = if holds { Orders::of(predicate) } else { Orders::of(predicate).complement() };
                self.assume_orders(left, right, orders, is_signed(predicate));
            }
            _ if depth == 0 => {}
            Some((Op::Binary(BinaryOp::Xor), &[opposite, Value::TRUE])) => {
                self.assume_parts(opposite, !holds, depth - 1)
            }
            Some((Op::Phi, _)) => {
                self.assumptions
                    .parts(condition, holds)
                    .for_each(|(part, holds)| self.assume_parts(part, holds, depth - 1));
            }
            Some((Op::Binary(op), &[left, right])) if op == implying => {
                [left, right].into_iter().for_each(|operand| self.assume_parts(operand, holds, depth - 1));
            }
            _ => {}
        }
    }

    fn assume_orders(&mut self, left: Value, right: Value, orders: Orders, is_signed: bool) {
        let (block, orders) = (self.block(), Orders(orders.0 & self.assumed_orders(left, right, is_signed).0));
        let (key, content) = if left < right { ((left, right), orders) } else { ((right, left), orders.swapped()) };
        self.assumptions.orders.insert(key, Fact { block, is_signed, content });
        let Some(number) = self.exactly(right, is_signed) else { return };
        let known = self.narrow_by_assumptions(left, is_signed, Range::whole(self.bits(self.type_of(left)), is_signed));
        let content = known.narrowed(orders, number);
        if content != known {
            let mut bounds = self.assumptions.bounds.remove(&left).unwrap_or_default();
            bounds.retain(|bound| self.dominates_cursor(bound.block));
            if bounds.len() == MOST_BOUNDS {
                bounds.remove(0);
            }
            bounds.push(Fact { block, is_signed, content });
            self.assumptions.bounds.insert(left, bounds);
        }
    }

    pub(super) fn assumed_orders(&self, left: Value, right: Value, is_signed: bool) -> Orders {
        let fact = self.assumptions.orders.get(&(left.min(right), left.max(right)));
        let Some(fact) = fact.filter(|fact| self.dominates_cursor(fact.block)) else { return Orders::ANY };
        let orders = if left < right { fact.content } else { fact.content.swapped() };
        if fact.is_signed == is_signed { orders } else { orders.without_direction() }
    }

    pub(super) fn narrow_by_assumptions(&self, value: Value, is_signed: bool, range: Range) -> Range {
        let Some(bounds) = self.assumptions.bounds.get(&value) else { return range };
        let neutral = Range::neutral(self.bits(self.type_of(value)));
        let applies = |bound: &&Fact<Range>| {
            self.dominates_cursor(bound.block) && (bound.is_signed == is_signed || bound.content.is_within(neutral))
        };
        bounds.iter().filter(applies).fold(range, |range, bound| range.both(bound.content))
    }

    /// The constant that a branch on the way has shown this very `condition` to be, or else itself.
    pub(crate) fn assumed(&self, condition: Value) -> Value {
        let is_assumed = |&holds: &bool| {
            self.assumptions.truths.get(&(condition, holds)).is_some_and(|&block| self.dominates_cursor(block))
        };
        [false, true].into_iter().find(is_assumed).map_or(condition, Value::bool)
    }

    /// The constant that `condition` is known to be here, or else itself. It may have been computed where less was known.
    pub fn decide(&self, condition: Value) -> Value {
        match self.definition(self.assumed(condition)) {
            Some((Op::ICmp(predicate), &[left, right])) => {
                self.known_comparison(predicate, left, right).map_or(condition, Value::bool)
            }
            _ => self.assumed(condition),
        }
    }
}
