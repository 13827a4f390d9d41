//! The built-in unary and binary operators.

use hlslc_hl::{BinaryOp, ExprId, ExprKind, Numeric, Scalar, Shape, TypeId, UnaryOp};
use hlslc_source::{Code, Span};
use hlslc_spec::HlslVersion;
use hlslc_syntax::ast;

use crate::convert::{common_scalar, common_shape, promoted};
use crate::{Checked, Checker};

impl Checker<'_> {
    pub(super) fn check_unary(&mut self, op: ast::UnaryOp, operand: ast::ExprId, span: Span) -> Checked<ExprId> {
        use ast::UnaryOp::*;
        let operand = self.check_expr(operand)?;
        if let PreIncrement | PreDecrement | PostIncrement | PostDecrement = op {
            return self.check_increment(op, operand, span);
        }
        if let Some(call) = self.overloaded_operator(op.spelling(), &[operand], span) {
            return call;
        }
        let Numeric { scalar, shape } = self.operand_type(operand, op.spelling(), span)?;
        if op == BitNot && scalar.is_float() {
            return self.needs_integers("~", span);
        }
        let ty = self.numeric_type(if op == LogicalNot { Scalar::Bool } else { promoted(scalar) }, shape);
        let result = if op != LogicalNot && self.is_enum(self.ty(operand)) { self.ty(operand) } else { ty };
        let operand = self.cast(operand, ty);
        let op = match op {
            Plus => {
                let value = self.cast(operand, result);
                return Ok(self.as_value(value));
            }
            Negate => UnaryOp::Negate,
            _ => UnaryOp::Not,
        };
        let operation = ExprKind::Unary(op, operand);
        let value = match self.as_number(operand).and_then(|number| self.fold_unary(op, number)) {
            Some(result) => self.folded_operation(operation, result, span),
            None => self.add(operation, ty, span),
        };
        Ok(self.cast(value, result))
    }

    pub(super) fn operand_type(&mut self, operand: ExprId, operator: &str, at: Span) -> Checked<Numeric> {
        let ty = self.ty(operand);
        match self.numeric(ty) {
            Some(numeric) if !self.is_scoped_enum(ty) => Ok(numeric),
            _ => {
                self.fail(Code::OperandType, at, format!("'{operator}' cannot be applied to '{}'", self.type_name(ty)))
            }
        }
    }

    fn needs_integers<T>(&mut self, operator: &str, at: Span) -> Checked<T> {
        self.fail(Code::OperandType, at, format!("'{operator}' needs integer operands"))
    }

    pub(super) fn check_binary(
        &mut self,
        written: ast::BinaryOp,
        left: ast::ExprId,
        right: ast::ExprId,
        at: u32,
        span: Span,
    ) -> Checked<ExprId> {
        let operands = [left, right];
        let (mut left, mut right) = self.check_pair(left, right)?;
        self.lint_precedence(written, operands, [left, right]);
        let (op, at) = (written.operation(), Span::at(at));
        if let Some(call) = self.overloaded_operator(written.spelling(), &[left, right], at) {
            return call;
        }
        let shared_enum = self.shared_enum(left, right);
        if shared_enum.is_some_and(|ty| op.is_comparison() || !self.is_scoped_enum(ty)) {
            [left, right] = [left, right].map(|operand| self.as_underlying(operand));
        }
        let result = self.builtin_binary(written, left, right, at, span)?;
        // Unlike in C++, arithmetic within one enum stays in it.
        Ok(match shared_enum {
            Some(ty) if self.ty(result) != TypeId::BOOL => self.cast(result, ty),
            _ => result,
        })
    }

    /// The type of both operands, if that is one enum.
    pub(super) fn shared_enum(&self, left: ExprId, right: ExprId) -> Option<TypeId> {
        Some(self.ty(left)).filter(|&ty| ty == self.ty(right) && self.is_enum(ty))
    }

    fn builtin_binary(
        &mut self,
        written: ast::BinaryOp,
        left: ExprId,
        right: ExprId,
        at: Span,
        span: Span,
    ) -> Checked<ExprId> {
        let op = written.operation();
        let Numeric { scalar, shape } = self.operation_type(written, left, right, at)?;
        let ty = self.numeric_type(scalar, shape);
        // The amount of a shift may be of any width.
        let right = if matches!(op, BinaryOp::ShiftLeft | BinaryOp::ShiftRight) {
            self.with_scalar(right, scalar)
        } else {
            right
        };
        let (left, right) = (self.convert_operand(left, ty, at)?, self.convert_operand(right, ty, at)?);
        let operation = ExprKind::Binary(op, left, right);
        if let (Some(left), Some(right)) = (self.as_number(left), self.as_number(right))
            && let Some(result) = self.fold_binary(op, left, right)
        {
            return Ok(self.folded_operation(operation, result, span));
        }
        if matches!(written, ast::BinaryOp::LogicalAnd | ast::BinaryOp::LogicalOr) && self.since(HlslVersion::V2021) {
            return self.short_circuit(op, left, right, span);
        }
        let result = if op.is_comparison() { self.numeric_type(Scalar::Bool, shape) } else { ty };
        if op.is_comparison() && scalar.is_literal() {
            return Ok(self.compare_literals(op, [left, right], result, span));
        }
        Ok(self.add(operation, result, span))
    }

    pub(super) fn with_scalar(&mut self, value: ExprId, scalar: Scalar) -> ExprId {
        let Some(numeric) = self.numeric(self.ty(value)) else { return value };
        let ty = self.numeric_type(scalar, numeric.shape);
        self.cast(value, ty)
    }

    fn as_underlying(&mut self, value: ExprId) -> ExprId {
        match self.numeric(self.ty(value)) {
            Some(Numeric { scalar, shape: Shape::Scalar }) => self.cast(value, TypeId::scalar(scalar)),
            _ => value,
        }
    }

    /// The type to which a binary operator converts both its operands.
    pub(super) fn operation_type(
        &mut self,
        op: ast::BinaryOp,
        left: ExprId,
        right: ExprId,
        at: Span,
    ) -> Checked<Numeric> {
        use ast::BinaryOp::*;
        let spelling = op.spelling();
        let (mut first, mut second) = (self.operand_type(left, spelling, at)?, self.operand_type(right, spelling, at)?);
        let shifted = first.scalar;
        (first.scalar, second.scalar) = (
            self.scalar_beside(left, first.scalar, second.scalar),
            self.scalar_beside(right, second.scalar, first.scalar),
        );
        let Some(shape) = common_shape(first.shape, second.shape) else {
            return self.mismatch(spelling, left, right, at);
        };
        let common = common_scalar(first.scalar, second.scalar);
        let scalar = match op {
            LogicalAnd | LogicalOr => Scalar::Bool,
            Equal | NotEqual => common,
            ShiftLeft | ShiftRight | BitAnd | BitOr | BitXor if common.is_float() => {
                return self.needs_integers(spelling, at);
            }
            ShiftLeft | ShiftRight if first.scalar.is_literal() && !second.scalar.is_literal() => {
                let message =
                    "ambiguous type for bit shift; use a type suffix on literal values, like 'L' or 'U', or a cast";
                self.warning(Code::AmbigLitShift, at, message);
                if second.scalar == Scalar::Uint32 { Scalar::Uint32 } else { Scalar::Int32 }
            }
            ShiftLeft | ShiftRight => promoted(shifted),
            Divide | Remainder if matches!(common, Scalar::Min12Int | Scalar::Min16Int) => {
                return self.fail(
                    Code::OperandType,
                    at,
                    "signed minimum-precision integers cannot be divided; cast to int first",
                );
            }
            Remainder if common == Scalar::Float64 => {
                return self.fail(Code::OperandType, at, "'%' cannot be applied to doubles; cast to float first");
            }
            _ => promoted(common),
        };
        Ok(Numeric { scalar, shape })
    }

    /// The scalar that an operand counts as next to another. An enum yields to a narrower integer or a `half`.
    pub fn scalar_beside(&self, operand: ExprId, own: Scalar, other: Scalar) -> Scalar {
        match other {
            _ if !self.acts_as_int(self.ty(operand)) => own,
            narrow if narrow.is_integer() && narrow.bits() < Scalar::Int32.bits() => narrow,
            Scalar::Half => Scalar::Half,
            _ => Scalar::Int32,
        }
    }

    pub(super) fn mismatch<T>(&mut self, operator: &str, left: ExprId, right: ExprId, at: Span) -> Checked<T> {
        let [left, right] = [left, right].map(|operand| self.type_name(self.ty(operand)));
        self.fail(Code::OperandType, at, format!("'{operator}' cannot combine '{left}' and '{right}'"))
    }

    /// Converts an operand, without warning if it is a constant.
    pub(super) fn convert_operand(&mut self, operand: ExprId, ty: TypeId, at: Span) -> Checked<ExprId> {
        if self.ty(operand) == ty {
            return Ok(operand);
        }
        match self.as_number(operand) {
            Some(_) => Ok(self.cast(operand, ty)),
            None => self.convert_at(operand, ty, at),
        }
    }

    fn short_circuit(&mut self, op: BinaryOp, left: ExprId, right: ExprId, span: Span) -> Checked<ExprId> {
        let (operator, function) = if op == BinaryOp::And { ("&&", "and") } else { ("||", "or") };
        if self.ty(left) != TypeId::BOOL {
            let message = format!("'{operator}' short-circuits, so its operands must be scalars; use '{function}()'");
            return self.fail(Code::VectorCondition, span, message);
        }
        let decided = self.integer((op == BinaryOp::Or).into(), TypeId::BOOL, span);
        let (accept, reject) = if op == BinaryOp::And { (right, decided) } else { (decided, right) };
        Ok(self.add(ExprKind::Conditional { condition: left, accept, reject }, TypeId::BOOL, span))
    }
}
