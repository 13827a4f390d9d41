//! Peepholes for `select`.

use hlslc_llvm::{BinaryOp, CastOp, IntPredicate, Op, TypeId, Value};

use crate::Builder;

impl Builder {
    pub(super) fn simplify_select(&mut self, condition: Value, accept: Value, reject: Value) -> Option<Value> {
        let condition = self.assumed(condition);
        if condition.is_constant() {
            return Some(if condition == Value::TRUE { accept } else { reject });
        }
        if accept == reject || self.is_undef(reject) {
            return Some(accept);
        }
        if self.is_undef(accept) {
            return Some(reject);
        }
        if let Some(opposite) = self.as_not(condition) {
            return Some(self.select(opposite, reject, accept));
        }
        let ty = self.type_of(accept);
        if ty == TypeId::I1 {
            return self.select_as_logic(condition, accept, reject);
        }
        if (self.as_int(accept), self.as_int(reject)) == (Some(1), Some(0)) {
            return Some(self.cast(CastOp::ZExt, condition, ty));
        }
        let decided = |arm, holds| match self.definition(arm)? {
            (Op::Select, &[inner, accept, reject]) => {
                Some(if self.implied(condition, holds, inner)? { accept } else { reject })
            }
            _ => None,
        };
        match (decided(accept, true), decided(reject, false), self.definition(condition)) {
            (Some(accept), ..) => Some(self.select(condition, accept, reject)),
            (_, Some(reject), _) => Some(self.select(condition, accept, reject)),
            (.., Some((Op::ICmp(predicate @ (IntPredicate::Eq | IntPredicate::Ne)), compared))) => {
                let is_idle =
                    self.drops_idle_operands && (compared == [accept, reject] || compared == [reject, accept]);
                is_idle.then_some(if predicate == IntPredicate::Eq { reject } else { accept })
            }
            _ => None,
        }
    }

    fn select_as_logic(&mut self, condition: Value, accept: Value, reject: Value) -> Option<Value> {
        Some(match (accept, reject) {
            (Value::TRUE, _) => self.or(condition, reject),
            (_, Value::FALSE) => self.and(condition, accept),
            (Value::FALSE, _) => {
                let opposite = self.not(condition);
                self.and(opposite, reject)
            }
            (_, Value::TRUE) => {
                let opposite = self.not(condition);
                self.or(opposite, accept)
            }
            _ => return None,
        })
    }

    /// The `i1` that `value` negates.
    pub(crate) fn as_not(&self, value: Value) -> Option<Value> {
        self.as_binary(value, BinaryOp::Xor).filter(|&(_, mask)| mask == Value::TRUE).map(|(operand, _)| operand)
    }

    /// The operands of a `select` between two constants.
    pub(super) fn as_constant_choice(&self, value: Value) -> Option<(Value, Value, Value)> {
        match self.definition(value)? {
            (Op::Select, &[condition, accept, reject]) if accept.is_constant() && reject.is_constant() => {
                Some((condition, accept, reject))
            }
            _ => None,
        }
    }
}
