//! Unary, binary and selection operators: instructions for scalars and vectors, and calls for matrices.

use hlslc_hl::{BinaryOp, Numeric, Scalar, Shape, UnaryOp};
use hlslc_llvm::{Flags, Value};
use hlslc_walk::instructions::{operator, shift_mask};

use super::Emitter;
use super::convert::is_unsigned;
use crate::operation::Operation;

/// The symbol of an operator on matrices, its opcode, and its opcode for unsigned ones.
fn matrix_form(op: BinaryOp) -> (&'static str, u32, u32) {
    match op {
        BinaryOp::Multiply => ("*", 1, 1),
        BinaryOp::Divide => ("/", 2, 19),
        BinaryOp::Remainder => ("%", 3, 20),
        BinaryOp::Add => ("+", 4, 4),
        BinaryOp::Subtract => ("-", 5, 5),
        BinaryOp::ShiftLeft => ("<<", 6, 6),
        BinaryOp::ShiftRight => (">>", 7, 21),
        BinaryOp::Less => ("<", 8, 22),
        BinaryOp::Greater => (">", 9, 23),
        BinaryOp::LessEqual => ("<=", 10, 24),
        BinaryOp::GreaterEqual => (">=", 11, 25),
        BinaryOp::Equal => ("==", 12, 12),
        BinaryOp::NotEqual => ("!=", 13, 13),
        BinaryOp::And => ("&", 14, 14),
        BinaryOp::Xor => ("^", 15, 15),
        BinaryOp::Or => ("|", 16, 16),
    }
}

impl Emitter<'_, '_> {
    pub(super) fn unary(&mut self, op: UnaryOp, operand: Value, numeric: Numeric) -> Value {
        let scalar = numeric.scalar;
        if let Shape::Matrix { .. } = numeric.shape {
            let operation = match op {
                UnaryOp::Negate => Operation::MATRIX_NEGATE,
                UnaryOp::Not if scalar == Scalar::Bool => Operation::MATRIX_LOGICAL_NOT,
                UnaryOp::Not => Operation::MATRIX_COMPLEMENT,
            };
            return self.perform(operation, self.llvm_type_of(operand), &[operand]);
        }
        let (op, bits) = match op {
            UnaryOp::Negate if scalar.is_float() => (BinaryOp::Subtract, hlslc_hl::Number::float(scalar, -0.0).bits),
            UnaryOp::Negate => (BinaryOp::Subtract, 0),
            UnaryOp::Not => (BinaryOp::Xor, u64::MAX),
        };
        let constant = self.uniform(numeric, bits);
        self.binary(op, constant, operand, numeric)
    }

    /// `numeric` is the type of the operands.
    pub(super) fn binary(&mut self, op: BinaryOp, left: Value, mut right: Value, numeric: Numeric) -> Value {
        let scalar = numeric.scalar;
        if let Some(mask) = shift_mask(op, scalar) {
            right = self.masked(right, mask, numeric);
        }
        let result = Numeric { scalar: if op.is_comparison() { Scalar::Bool } else { scalar }, ..numeric };
        let result = self.exporter.numeric_type(result);
        if let Shape::Matrix { .. } = numeric.shape {
            let (symbol, signed, unsigned) = matrix_form(op);
            let operation = Operation::matrix_binary(symbol, if is_unsigned(scalar) { unsigned } else { signed });
            return self.perform(operation, result, &[left, right]);
        }
        self.builder().emit(operator(op, scalar), Flags::NONE, result, &[left, right]).value()
    }

    fn masked(&mut self, amount: Value, mask: u64, numeric: Numeric) -> Value {
        if let Some(amount) = self.llvm().constants.as_int(amount) {
            return self.uniform(numeric, amount & mask);
        }
        let mask = self.uniform(numeric, mask);
        self.binary(BinaryOp::And, amount, mask, numeric)
    }

    pub(super) fn select(&mut self, condition: Value, accept: Value, reject: Value, numeric: Numeric) -> Value {
        match numeric.shape {
            Shape::Matrix { .. } => {
                self.perform(Operation::MATRIX_SELECT, self.llvm_type_of(accept), &[condition, accept, reject])
            }
            _ => self.builder().select(condition, accept, reject),
        }
    }

    /// The value that has `bits` in every leaf.
    fn uniform(&mut self, numeric: Numeric, bits: u64) -> Value {
        let scalar = self.exporter.scalar_constant(numeric.scalar, bits);
        self.splat(numeric, scalar)
    }
}
