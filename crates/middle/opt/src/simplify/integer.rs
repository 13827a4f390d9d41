//! Peepholes for integer arithmetic.

use hlslc_llvm::{BinaryOp, CastOp, Op, TypeId, Value};

use super::all_ones;
use crate::Builder;
use crate::facts::KnownBits;

impl Builder {
    pub(super) fn simplify_int(&mut self, op: BinaryOp, left: Value, right: Value) -> Option<Value> {
        use BinaryOp::*;
        if let Some(number) = self.as_int(right) {
            if left.is_constant() {
                return self.fold_binary(op, left, right);
            }
            return self
                .simplify_with_constant(op, left, right, number)
                .or_else(|| self.merge_constants(op, left, right))
                .or_else(|| self.drop_unneeded_bits(op, left, right, number));
        }
        if let Some((left, right)) = self.without_idle_operand(op, left, right) {
            return Some(self.binary(op, left, right));
        }
        match op {
            And | Or if left == right => Some(left),
            Sub | Xor | URem | SRem if left == right => Some(self.zero(self.type_of(left))),
            UDiv | SDiv if left == right => Some(self.int(self.type_of(left), 1)),
            Shl | LShr | AShr | UDiv | SDiv | URem | SRem if self.as_int(left) == Some(0) => Some(left),
            Sub => self.as_remainder(left, right),
            Add => [(left, right), (right, left)].into_iter().find_map(|(first, second)| {
                let (minuend, subtrahend) = self.as_binary(second, Sub)?;
                (self.as_int(minuend) == Some(0)).then(|| self.sub(first, subtrahend))
            }),
            Or => self.narrow_logic(op, left, right).or_else(|| self.join_bit_fields(left, right)),
            And | Xor => self.narrow_logic(op, left, right),
            _ => None,
        }
    }

    /// `x - x / y * y`, which is `x` and no remainder if `y` is 0.
    fn as_remainder(&mut self, dividend: Value, product: Value) -> Option<Value> {
        use BinaryOp::*;
        let (first, second) = self.as_binary(product, Mul)?;
        [(first, second), (second, first)].into_iter().find_map(|(quotient, divisor)| {
            self.as_int(divisor).filter(|&divisor| divisor != 0)?;
            let is_made_by = |&(op, _): &(_, _)| self.as_binary(quotient, op) == Some((dividend, divisor));
            [(UDiv, URem), (SDiv, SRem)].into_iter().find(is_made_by).map(|(_, op)| self.binary(op, dividend, divisor))
        })
    }

    /// Logic on two extended `bool`s is done before extending.
    fn narrow_logic(&mut self, op: BinaryOp, left: Value, right: Value) -> Option<Value> {
        let (first, second) = (self.as_extended_bool(left)?, self.as_extended_bool(right)?);
        let narrow = self.binary(op, first, second);
        Some(self.cast(CastOp::ZExt, narrow, self.type_of(left)))
    }

    pub(super) fn as_extended_bool(&self, value: Value) -> Option<Value> {
        self.as_cast(value)
            .filter(|&(op, source)| op == CastOp::ZExt && self.type_of(source) == TypeId::I1)
            .map(|cast| cast.1)
    }

    fn simplify_with_constant(&mut self, op: BinaryOp, left: Value, right: Value, number: u64) -> Option<Value> {
        use BinaryOp::*;
        let ty = self.type_of(left);
        let ones = all_ones(self.bits(ty));
        let (op, number) = match op {
            Add | Sub | Or | Xor | Shl | LShr | AShr if number == 0 => return Some(left),
            Mul | UDiv | SDiv if number == 1 => return Some(left),
            Mul if number == 0 => return Some(right),
            Or if number == ones => return Some(right),
            UDiv | SDiv | URem | SRem if number == 0 => return Some(self.int(ty, ones)),
            SRem if number == 1 || number == ones => return Some(self.zero(ty)),
            SDiv | SRem | AShr if (self.known_bits(left).possible | number) <= ones >> 1 => match op {
                SDiv => (UDiv, number),
                SRem => (URem, number),
                _ => (LShr, number),
            },
            UDiv if self.known_bits(left).possible < number => return Some(self.zero(ty)),
            And => {
                let KnownBits { possible, certain } = self.known_bits(left);
                let is_decided = (possible ^ certain) & number == 0;
                return is_decided
                    .then(|| self.int(ty, certain & number))
                    .or((possible & !number == 0).then_some(left));
            }
            LShr if self.known_bits(left).possible.checked_shr(number as u32) == Some(0) => return Some(self.zero(ty)),
            Xor if ty == TypeId::I1 => return self.invert_comparison(left),
            Sub => (Add, number.wrapping_neg()),
            Mul if number.is_power_of_two() => (Shl, number.trailing_zeros().into()),
            UDiv if number.is_power_of_two() => (LShr, number.trailing_zeros().into()),
            URem if number.is_power_of_two() => (And, number - 1),
            _ => return None,
        };
        let right = self.int(ty, number);
        Some(self.binary(op, left, right))
    }

    /// `(x op a) op b` needs only one operation.
    fn merge_constants(&mut self, op: BinaryOp, left: Value, right: Value) -> Option<Value> {
        use BinaryOp::*;
        let (Op::Binary(inner), &[value, first]) = self.definition(left)? else { return None };
        let (a, b) = (self.as_int(first)?, self.as_int(right)?);
        let ty = self.type_of(left);
        let bits = u64::from(self.bits(ty));
        let (op, number) = match (inner, op) {
            (Add, Add) => (Add, a.wrapping_add(b)),
            (Mul, Mul) => (Mul, a.wrapping_mul(b)),
            (And, And) => (And, a & b),
            (Or, Or) => (Or, a | b),
            (Xor, Xor) => (Xor, a ^ b),
            (Mul, Shl) if b < bits => (Mul, a << b),
            (Shl, Mul) if a < bits => (Mul, b << a),
            (Shl, Shl) | (LShr, LShr) | (AShr, AShr) if a.saturating_add(b) < bits => (op, a + b),
            (Shl, Shl) if a.max(b) < bits => (And, 0),
            _ => return None,
        };
        let merged = self.int(ty, number);
        Some(self.binary(op, value, merged))
    }
}
