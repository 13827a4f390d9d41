//! The type of an expression of integer literals as an argument that alone decides an intrinsic's overload.
//!
//! As in DXC, that depends on how the expression is written and not on its value, so `~0x80000000` is a `uint`. A
//! literal is unsigned, and 64 bits wide only if it must be. A minus sign makes its operand signed, and operands meet as
//! they do in arithmetic.

use hlslc_hl::{ExprId, ExprKind, Number, Scalar, UnaryOp};
use hlslc_source::Span;

use crate::Checker;
use crate::convert::arithmetic::common_scalar;

/// The type of `value`, written as one literal with at most a sign.
fn plain_scalar(value: i64) -> Scalar {
    let unsigned = if u32::try_from(value.unsigned_abs()).is_ok() { Scalar::Uint32 } else { Scalar::Uint64 };
    if value < 0 { signed(unsigned) } else { unsigned }
}

fn signed(scalar: Scalar) -> Scalar {
    if scalar.bits() > u32::BITS { Scalar::Int64 } else { Scalar::Int32 }
}

impl Checker<'_> {
    pub fn spelled_scalar(&self, value: ExprId) -> Scalar {
        match self.kind(value) {
            ExprKind::Constant(bits) => {
                self.declared.literals.spellings.get(&value).copied().unwrap_or_else(|| plain_scalar(bits as i64))
            }
            ExprKind::Unary(op, operand) => self.spelled_unary(op, operand),
            _ => {
                let mut common = Scalar::Int32;
                self.program.code.for_each_operand(value, |operand| {
                    if self.literal_type(operand).is_some() {
                        common = common_scalar(common, self.spelled_scalar(operand));
                    }
                });
                common
            }
        }
    }

    fn spelled_unary(&self, op: UnaryOp, operand: ExprId) -> Scalar {
        if op == UnaryOp::Negate { signed(self.spelled_scalar(operand)) } else { self.spelled_scalar(operand) }
    }

    /// The constant that `operation`, an operator on constants, was folded to.
    pub fn folded_operation(&mut self, operation: ExprKind, result: Number, span: Span) -> ExprId {
        let constant = self.constant(result, span);
        let spelled = match operation {
            _ if result.scalar != Scalar::LiteralInt => return constant,
            ExprKind::Unary(op, operand) => self.spelled_unary(op, operand),
            ExprKind::Binary(_, left, right) => common_scalar(self.spelled_scalar(left), self.spelled_scalar(right)),
            _ => return constant,
        };
        self.note_spelling(constant, result.to_i64(), spelled);
        constant
    }

    /// A literal without a suffix. One whose top bit is set is negative.
    pub fn plain_literal(&mut self, value: u64, span: Span) -> ExprId {
        let constant = self.constant(Number::literal(value as i64), span);
        if i64::try_from(value).is_err() {
            self.note_spelling(constant, value as i64, Scalar::Int64);
        }
        constant
    }

    fn note_spelling(&mut self, constant: ExprId, value: i64, spelled: Scalar) {
        if spelled != plain_scalar(value) {
            self.declared.literals.spellings.insert(constant, spelled);
        }
    }
}
