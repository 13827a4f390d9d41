//! The value of an expression, if it has one at compile time.

use hlslc_hl::{BinaryOp, BitRange, Expr, ExprId, ExprKind, TypeId};
use smallvec::smallvec;

use super::{Known, Number, Value, VariableId};
use crate::Checker;

/// A cast to a larger aggregate is not treated as a constant, so that no value is much larger than its source text.
const MAX_CAST_LEAVES: u32 = 1 << 12;
/// Bounds the values that are made by joining other constants.
const MAX_LEAVES: u32 = 1 << 20;

impl Checker<'_> {
    pub fn evaluate(&mut self, id: ExprId) -> Option<Value> {
        let Expr { kind, ty, .. } = self.program.code[id];
        match kind {
            ExprKind::Constant(_) => Some(smallvec![self.as_number(id)?]),
            ExprKind::Local(_) | ExprKind::Global(_) | ExprKind::Member { .. } | ExprKind::Index { .. } => {
                self.evaluate_part(id, 0, self.program.types.leaf_count(ty) as usize)
            }
            ExprKind::BitField { unit, bits } => {
                let unit = self.constant_number(unit)?;
                self.converted(&[extract_bits(unit, bits, self.numeric(ty)?.scalar.is_signed())], ty)
            }
            ExprKind::Swizzle { base, components } => {
                let base = self.evaluate(base)?;
                Some(components.components().iter().map(|&component| base[usize::from(component)]).collect())
            }
            ExprKind::Convert(operand) => {
                let source = self.evaluate(operand)?;
                let reshape = self.program.types.reshape(self.ty(operand), ty);
                let count = Some(self.program.types.leaf_count(ty)).filter(|&count| count <= MAX_CAST_LEAVES)?;
                let picked: Value = (0..count as usize).map(|leaf| source[reshape.source(leaf)]).collect();
                self.converted(&picked, ty)
            }
            ExprKind::Construct(operands) if self.program.types.leaf_count(ty) <= MAX_LEAVES => {
                let mut joined = Value::new();
                for index in 0..operands.len() {
                    joined.extend(self.evaluate(self.program.code.operands[operands][index])?);
                }
                self.converted(&joined, ty)
            }
            ExprKind::Unary(op, operand) => {
                self.evaluate(operand)?.iter().map(|&leaf| self.fold_unary(op, leaf)).collect()
            }
            ExprKind::Binary(op @ (BinaryOp::And | BinaryOp::Or), left, _)
                if self.declared.constants.skips_decided_operands
                    && ty == TypeId::BOOL
                    && self.is_known_early(left)
                    && self.constant_number(left)?.is_true() == (op == BinaryOp::Or) =>
            {
                self.evaluate(left)
            }
            ExprKind::Binary(op, left, right) => {
                let (right, left) = (self.evaluate(right)?, self.evaluate(left)?);
                left.iter().zip(right).map(|(&left, right)| self.fold_binary(op, left, right)).collect()
            }
            ExprKind::Select { condition, accept, reject } => {
                let condition = self.evaluate(condition)?;
                // The other arm need not have a value: `n ? 8 / n : 0`.
                if let [test] = condition[..] {
                    let (chosen, other) = if test.is_true() { (accept, reject) } else { (reject, accept) };
                    return self.evaluate(chosen).filter(|_| !self.has_effects(other));
                }
                let (accept, reject) = (self.evaluate(accept)?, self.evaluate(reject)?);
                let arms = accept.into_iter().zip(reject).zip(condition);
                Some(arms.map(|((accept, reject), test)| if test.is_true() { accept } else { reject }).collect())
            }
            ExprKind::Conditional { condition, accept, reject } => {
                let chosen = if self.constant_number(condition)?.is_true() { accept } else { reject };
                self.evaluate(chosen)
            }
            ExprKind::Sequence(first, second) => self.evaluate(first).and_then(|_| self.evaluate(second)),
            ExprKind::Intrinsic { intrinsic, arguments } => self.evaluate_intrinsic(intrinsic, arguments, ty),
            _ => None,
        }
    }

    /// `count` leaves of `whole` from `first` on. One element of a table costs no copy of the rest.
    fn evaluate_part(&mut self, whole: ExprId, first: usize, count: usize) -> Option<Value> {
        let part = |value: &Value| value.get(first..first + count).map(Value::from_slice);
        let types = &self.program.types;
        let (base, offset) = match self.kind(whole) {
            ExprKind::Local(local) => return part(self.variable_value(VariableId::Local(local))?),
            ExprKind::Global(global) => return part(self.variable_value(VariableId::Global(global))?),
            ExprKind::Member { base, field } => (base, types.as_struct(self.ty(base))?.leaf_offset(field)),
            ExprKind::Index { base, index } => {
                let (stride, (_, length)) = (types.leaf_count(self.ty(whole)), types.element(self.ty(base))?);
                let index = u32::try_from(self.constant_integer(index)?).ok().filter(|&index| index < length)?;
                (base, index.checked_mul(stride)?)
            }
            _ => return part(&self.evaluate(whole)?),
        };
        self.evaluate_part(base, first + offset as usize, count)
    }

    fn variable_value(&mut self, variable: VariableId) -> Option<&Value> {
        if let Known::Initializer(initializer) = *self.declared.constants.variables.get(&variable)? {
            // The variable stays unknown if its initialiser is not constant, or refers to the variable itself.
            self.declared.constants.variables.insert(variable, Known::Nothing);
            let value = self.evaluate(initializer)?;
            self.declared.constants.variables.insert(variable, Known::Value(value));
        }
        match self.declared.constants.variables.get(&variable)? {
            Known::Value(value) => Some(value),
            Known::Initializer(_) | Known::Nothing => None,
        }
    }

    /// Converts each of `leaves` to the type of the same leaf of `ty`.
    pub(super) fn converted(&self, leaves: &[Number], ty: TypeId) -> Option<Value> {
        if let Some(numeric) = self.numeric(self.program.types.innermost(ty)) {
            return Some(leaves.iter().map(|leaf| leaf.convert(numeric.scalar)).collect());
        }
        let mut result = Value::with_capacity(leaves.len());
        self.program.types.for_each_leaf(ty, &mut |leaf| {
            if let (Some(numeric), Some(number)) = (self.numeric(leaf), leaves.get(result.len())) {
                result.push(number.convert(numeric.scalar));
            }
        });
        (result.len() == leaves.len() && !self.program.types.has_object(ty)).then_some(result)
    }
}

fn extract_bits(unit: Number, BitRange { offset, width }: BitRange, is_signed: bool) -> Number {
    let at_top = unit.bits << (u64::BITS - u32::from(offset + width));
    let unused = u64::BITS - u32::from(width);
    Number::literal(if is_signed { at_top as i64 >> unused } else { (at_top >> unused) as i64 })
}
