//! Unary, binary and selection operators: instructions for scalars and vectors, and calls for matrices.

use hlslc_hl::{BinaryOp, Numeric, Scalar, Shape, UnaryOp};
use hlslc_llvm::{self as llvm, Flags, FloatPredicate, IntPredicate, Op, Value};

use super::Emitter;
use super::convert::is_unsigned;
use crate::operation::Operation;

/// How one operator is written for each class of operand.
struct Forms {
    signed: Op,
    unsigned: Op,
    float: Op,
    symbol: &'static str,
    matrix_opcode: u32,
    unsigned_matrix_opcode: u32,
}

fn forms(op: BinaryOp) -> Forms {
    use FloatPredicate::{Oeq, Oge, Ogt, Ole, Olt, Une};
    use IntPredicate::{Eq, Ne, Sge, Sgt, Sle, Slt, Uge, Ugt, Ule, Ult};
    use llvm::BinaryOp::*;
    let compute = |signed, unsigned, float| [signed, unsigned, float].map(Op::Binary);
    let compare = |signed, unsigned, float| [Op::ICmp(signed), Op::ICmp(unsigned), Op::FCmp(float)];
    let ([signed, unsigned, float], symbol, matrix_opcode, unsigned_matrix_opcode) = match op {
        BinaryOp::Multiply => (compute(Mul, Mul, FMul), "*", 1, 1),
        BinaryOp::Divide => (compute(SDiv, UDiv, FDiv), "/", 2, 19),
        BinaryOp::Remainder => (compute(SRem, URem, FRem), "%", 3, 20),
        BinaryOp::Add => (compute(Add, Add, FAdd), "+", 4, 4),
        BinaryOp::Subtract => (compute(Sub, Sub, FSub), "-", 5, 5),
        BinaryOp::ShiftLeft => (compute(Shl, Shl, Shl), "<<", 6, 6),
        BinaryOp::ShiftRight => (compute(AShr, LShr, AShr), ">>", 7, 21),
        BinaryOp::Less => (compare(Slt, Ult, Olt), "<", 8, 22),
        BinaryOp::Greater => (compare(Sgt, Ugt, Ogt), ">", 9, 23),
        BinaryOp::LessEqual => (compare(Sle, Ule, Ole), "<=", 10, 24),
        BinaryOp::GreaterEqual => (compare(Sge, Uge, Oge), ">=", 11, 25),
        BinaryOp::Equal => (compare(Eq, Eq, Oeq), "==", 12, 12),
        BinaryOp::NotEqual => (compare(Ne, Ne, Une), "!=", 13, 13),
        BinaryOp::And => (compute(And, And, And), "&", 14, 14),
        BinaryOp::Xor => (compute(Xor, Xor, Xor), "^", 15, 15),
        BinaryOp::Or => (compute(Or, Or, Or), "|", 16, 16),
    };
    Forms { signed, unsigned, float, symbol, matrix_opcode, unsigned_matrix_opcode }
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
        let (forms, scalar) = (forms(op), numeric.scalar);
        if matches!(op, BinaryOp::ShiftLeft | BinaryOp::ShiftRight) {
            right = self.shift_amount(right, numeric);
        }
        let result = Numeric { scalar: if op.is_comparison() { Scalar::Bool } else { scalar }, ..numeric };
        let result = self.exporter.numeric_type(result);
        if let Shape::Matrix { .. } = numeric.shape {
            let opcode = if is_unsigned(scalar) { forms.unsigned_matrix_opcode } else { forms.matrix_opcode };
            return self.perform(Operation::matrix_binary(forms.symbol, opcode), result, &[left, right]);
        }
        let integer_form = if scalar.is_signed() { forms.signed } else { forms.unsigned };
        let form = if scalar.is_float() { forms.float } else { integer_form };
        self.builder().emit(form, Flags::NONE, result, &[left, right]).value()
    }

    /// LLVM leaves a shift by the width or more undefined, where HLSL ignores the high bits of the amount.
    fn shift_amount(&mut self, amount: Value, numeric: Numeric) -> Value {
        let mask = u64::from(numeric.scalar.bits() - 1);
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
