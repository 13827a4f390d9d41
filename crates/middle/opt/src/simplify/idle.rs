//! Finds an operand that cancels out of a few sums or logical operations: the `a` of `(a + b) - a` or `(a | b) & b`.

use hlslc_llvm::{BinaryOp, Op, TypeId, Value};
use smallvec::SmallVec;

use crate::Builder;

/// The values of each of six inputs, over all the rows of a truth table.
const COLUMNS: [u64; 6] = [
    0xAAAA_AAAA_AAAA_AAAA,
    0xCCCC_CCCC_CCCC_CCCC,
    0xF0F0_F0F0_F0F0_F0F0,
    0xFF00_FF00_FF00_FF00,
    0xFFFF_0000_FFFF_0000,
    0xFFFF_FFFF_0000_0000,
];

type Operation = (BinaryOp, Value, Value);

/// Which operations are looked through, and how many levels of them.
#[derive(Clone, Copy)]
struct Tree {
    is_logic: bool,
    depth: u32,
}

impl Builder {
    /// Simpler operands that give `left op right` the same value, if there are any.
    pub(super) fn without_idle_operand(&mut self, op: BinaryOp, left: Value, right: Value) -> Option<(Value, Value)> {
        use BinaryOp::*;
        let tree = Tree { is_logic: matches!(op, And | Or | Xor), depth: if op.is_float() { 1 } else { 2 } };
        let subtracts = |value| matches!(self.definition(value), Some((Op::Binary(Sub | FSub), _)));
        let is_flat = || self.open(left, tree).is_none() && self.open(right, tree).is_none();
        let (idle, bits) = match op {
            _ if !self.drops_idle_operands => return None,
            Add | FAdd if !subtracts(left) && !subtracts(right) => return None,
            _ if is_flat() && self.type_of(left) != TypeId::I1 => return None,
            And | Or | Xor => self.idle_input((op, left, right), tree)?,
            Add | Sub => (self.idle_term((op, left, right), tree)?, 0),
            // Looking further would round `(x + a) - (x + b)` and `(x + big) - big - x` otherwise than the source.
            FAdd | FSub => (self.idle_term((op, left, right), tree).filter(|idle| [left, right].contains(idle))?, 0),
            _ => return None,
        };
        let constant = self.from_bits(self.type_of(idle), bits);
        Some((self.replace(left, tree, (idle, constant)), self.replace(right, tree, (idle, constant))))
    }

    /// The operation that gave `value`, unless that is a leaf of `tree`, and the tree of its operands.
    fn open(&self, value: Value, tree: Tree) -> Option<(Operation, Tree)> {
        use BinaryOp::*;
        let (Op::Binary(op), &[left, right]) = self.definition(value)? else { return None };
        let belongs = match op {
            _ if tree.is_logic => matches!(op, And | Or | Xor),
            FAdd | FSub => self.as_fast_binary(value, op).is_some(),
            Mul => self.as_int(right).is_some(),
            Shl => self.as_int(right).is_some_and(|distance| distance < self.bits(self.type_of(value)).into()),
            _ => matches!(op, Add | Sub),
        };
        belongs.then_some(((op, left, right), Tree { depth: tree.depth.checked_sub(1)?, ..tree }))
    }

    fn replace(&mut self, value: Value, tree: Tree, change @ (old, new): (Value, Value)) -> Value {
        let Some(((op, left, right), inner)) = self.open(value, tree) else {
            return if value == old { new } else { value };
        };
        let operands = (self.replace(left, inner, change), self.replace(right, inner, change));
        if operands == (left, right) { value } else { self.binary(op, operands.0, operands.1) }
    }

    /// A term whose factors add up to zero.
    fn idle_term(&self, sum: Operation, tree: Tree) -> Option<Value> {
        let mut terms = SmallVec::new();
        self.add_terms(sum, 1, tree, &mut terms);
        terms.into_iter().find(|&(term, factor)| factor == 0 && !term.is_constant()).map(|(term, _)| term)
    }

    fn add_terms(
        &self,
        (op, left, right): Operation,
        factor: u64,
        tree: Tree,
        terms: &mut SmallVec<[(Value, u64); 8]>,
    ) {
        let parts = match (op, self.as_int(right)) {
            (BinaryOp::Mul, Some(number)) => [Some((left, factor.wrapping_mul(number))), None],
            (BinaryOp::Shl, Some(distance)) => [Some((left, factor << distance)), None],
            (BinaryOp::Sub | BinaryOp::FSub, _) => [Some((left, factor)), Some((right, factor.wrapping_neg()))],
            _ => [Some((left, factor)), Some((right, factor))],
        };
        for (part, factor) in parts.into_iter().flatten() {
            match (self.open(part, tree), terms.iter_mut().find(|term| term.0 == part)) {
                (Some((operation, inner)), _) => self.add_terms(operation, factor, inner, terms),
                (None, Some(term)) => term.1 = term.1.wrapping_add(factor),
                (None, None) => terms.push((part, factor)),
            }
        }
    }

    /// An input, and bits that do as well in its place.
    fn idle_input(&self, logic: Operation, tree: Tree) -> Option<(Value, u64)> {
        let mut inputs = SmallVec::new();
        let table = self.truth_table(logic, tree, &mut inputs)?;
        let columns = || inputs.iter().copied().zip(COLUMNS);
        let rows = |column: u64, holds: bool| if holds { column } else { !column };
        let mut possible = u64::MAX;
        for (first, column) in columns().take_while(|_| self.type_of(logic.1) == TypeId::I1) {
            for (second, other) in columns().filter(|&(second, _)| second != first) {
                for holds in [false, true] {
                    if let Some(outcome) = self.implied(first, holds, second) {
                        possible &= !(rows(column, holds) & rows(other, !outcome));
                    }
                }
            }
        }
        columns().enumerate().filter(|(_, (input, _))| !input.is_constant()).find_map(|(position, (input, column))| {
            let (clear, set, distance) = (table & !column, table & column, 1 << position);
            let fixed = [(0, clear | clear << distance), (u64::MAX, set | set >> distance)];
            fixed.into_iter().find(|(_, fixed)| (fixed ^ table) & possible == 0).map(|(bits, _)| (input, bits))
        })
    }

    /// `None` if there are too many inputs.
    fn truth_table(&self, (op, left, right): Operation, tree: Tree, inputs: &mut SmallVec<[Value; 8]>) -> Option<u64> {
        let mut table_of = |value| match self.open(value, tree) {
            Some((operation, inner)) => self.truth_table(operation, inner, inputs),
            None if self.as_signed(value) == Some(-1) => Some(u64::MAX),
            None => {
                inputs.extend(Some(value).filter(|value| !inputs.contains(value)));
                COLUMNS.get(inputs.iter().position(|&input| input == value)?).copied()
            }
        };
        let (left, right) = (table_of(left)?, table_of(right)?);
        Some(match op {
            BinaryOp::And => left & right,
            BinaryOp::Or => left | right,
            _ => left ^ right,
        })
    }
}
