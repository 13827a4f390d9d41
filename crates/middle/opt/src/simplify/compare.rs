//! Peepholes for comparisons.

use std::cmp::Ordering;

use hlslc_llvm::{BinaryOp, CastOp, Flags, FloatPredicate, IntPredicate, Op, TypeId, Value};

use crate::Builder;
use crate::facts::{Orders, is_signed};

impl Builder {
    pub(super) fn simplify_icmp(&mut self, predicate: IntPredicate, left: Value, right: Value) -> Option<Value> {
        use IntPredicate::*;
        // As in DXC, an undefined integer is taken to equal the other operand. The branch that this picks decides bindings.
        if left == right || self.is_undef(left) || self.is_undef(right) {
            return Some(Value::bool(Orders::of(predicate).has(Ordering::Equal)));
        }
        match (left.is_constant(), right.is_constant()) {
            (true, true) => return self.fold_icmp(predicate, left, right),
            (true, false) => return Some(self.icmp(Orders::of(predicate).swapped().predicate(predicate), right, left)),
            (false, false) => {
                let mut differences =
                    [BinaryOp::Sub, BinaryOp::Xor].into_iter().filter(|_| matches!(predicate, Eq | Ne));
                return match differences.find_map(|op| self.without_idle_operand(op, left, right)) {
                    Some((left, right)) => Some(self.icmp(predicate, left, right)),
                    None => self.known_comparison(predicate, left, right).map(Value::bool),
                };
            }
            (false, true) => {}
        }
        if let Some((condition, accept, reject)) = self.as_two_values(left) {
            let (accept, reject) = (self.icmp(predicate, accept, right), self.icmp(predicate, reject, right));
            return Some(self.select(condition, accept, reject));
        }
        let number = self.as_int(right)?;
        let known = self.known_comparison(predicate, left, right).map(Value::bool);
        let test = |builder: &mut Self, element| builder.icmp(predicate, element, right);
        if let Some(simpler) = known.or_else(|| self.test_index(left, test)) {
            return Some(simpler);
        }
        if !is_signed(predicate)
            && let Some((left, right)) = self.unextended(left, right)
        {
            return Some(self.icmp(predicate, left, right));
        }
        match predicate {
            Eq | Ne => self.widen_bit_test(predicate, left, number),
            Ugt if number == 0 => Some(self.icmp(Ne, left, right)),
            _ => None,
        }
    }

    pub(super) fn simplify_fcmp(&mut self, predicate: FloatPredicate, left: Value, right: Value) -> Option<Value> {
        // As in DXC, an undefined float is taken to be NaN.
        if self.is_undef(left) || self.is_undef(right) {
            return Some(Value::bool(predicate as u8 & FloatPredicate::Uno as u8 != 0));
        }
        if left == right {
            // The others stay, as tests for NaN.
            use FloatPredicate::*;
            match predicate {
                Olt | Ogt | One => return Some(Value::FALSE),
                Ule | Uge | Ueq => return Some(Value::TRUE),
                _ => {}
            }
        }
        if left.is_constant() && right.is_constant() {
            return self.fold_fcmp(predicate, left, right);
        }
        if let Some((left, right)) = self.unextended(left, right) {
            return Some(self.fcmp(predicate, left, right));
        }
        if !right.is_constant() {
            return None;
        }
        let Some((condition, accept, reject)) = self.as_two_values(left) else {
            return self.test_index(left, |builder, element| builder.fcmp(predicate, element, right));
        };
        let (accept, reject) = (self.fcmp(predicate, accept, right), self.fcmp(predicate, reject, right));
        Some(self.select(condition, accept, reject))
    }

    /// A condition and the two constants between which it chooses `value`.
    fn as_two_values(&mut self, value: Value) -> Option<(Value, Value, Value)> {
        let ty = self.type_of(value);
        match self.as_cast(value) {
            _ if ty == TypeId::I1 => Some((value, Value::TRUE, Value::FALSE)),
            Some((op @ (CastOp::ZExt | CastOp::SExt | CastOp::UiToFp), source))
                if self.type_of(source) == TypeId::I1 =>
            {
                Some((source, self.cast(op, Value::TRUE, ty), self.zero(ty)))
            }
            _ => self.as_constant_choice(value),
        }
    }

    /// The negation of `value`, if it is a comparison.
    pub(super) fn invert_comparison(&mut self, value: Value) -> Option<Value> {
        let (op, &[left, right]) = self.definition(value)? else { return None };
        match op {
            Op::ICmp(predicate) => {
                Some(self.icmp(Orders::of(predicate).complement().predicate(predicate), left, right))
            }
            Op::FCmp(predicate) if self.body[value.as_inst()?].flags == Flags::FAST => {
                let opposite = FloatPredicate::from_code(predicate as u64 ^ FloatPredicate::True as u64)?;
                Some(self.fcmp(opposite, left, right))
            }
            _ => None,
        }
    }
}
