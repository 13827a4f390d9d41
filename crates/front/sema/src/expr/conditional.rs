//! The conditional operator.

use hlslc_hl::{ExprId, ExprKind, Numeric, Scalar, Shape, Type, TypeId, UnaryOp};
use hlslc_source::{Code, Span};
use hlslc_spec::HlslVersion;
use hlslc_syntax::ast;

use crate::convert::{c_arm_scalar, common_scalar, common_shape};
use crate::{Checked, Checker};

impl Checker<'_> {
    pub(super) fn check_conditional(
        &mut self,
        condition: ast::ExprId,
        if_true: ast::ExprId,
        if_false: ast::ExprId,
        span: Span,
    ) -> Checked<ExprId> {
        let condition = self.check_expr(condition);
        let (accept, reject) = self.check_pair(if_true, if_false)?;
        let condition = condition?;
        let test = self.operand_type(condition, "?:", self.span(condition))?.shape;
        let test = if self.chooses_as_c(accept, reject) { Shape::Scalar } else { test };
        let short_circuits = self.since(HlslVersion::V2021);
        if short_circuits && test != Shape::Scalar {
            let message = "'?:' short-circuits, so its condition must be a scalar; use 'select()'";
            return self.fail(Code::VectorCondition, self.span(condition), message);
        }
        let ty = self.conditional_type(test, accept, reject, span)?;
        let (accept, reject) = (self.convert(accept, ty)?, self.convert(reject, ty)?);
        let shape = self.numeric(ty).filter(|_| test.count() > 1).map_or(Shape::Scalar, |numeric| numeric.shape);
        let test = self.numeric_type(Scalar::Bool, shape);
        let condition = self.convert(condition, test)?;
        let condition = if self.program.types.is_scalar(ty) { self.short_circuited(condition) } else { condition };
        if let [Some(test), Some(_), Some(_)] = [condition, accept, reject].map(|operand| self.as_number(operand)) {
            return Ok(if test.is_true() { accept } else { reject });
        }
        let kind = match short_circuits || ty == TypeId::VOID || self.skips_dead_arm(condition, [accept, reject]) {
            true => ExprKind::Conditional { condition, accept, reject },
            false => ExprKind::Select { condition, accept, reject },
        };
        Ok(self.add(kind, ty, span))
    }

    /// Even before HLSL 2021, DXC evaluates only the chosen one of two scalars if the condition is constant.
    fn skips_dead_arm(&mut self, condition: ExprId, arms: [ExprId; 2]) -> bool {
        self.program.types.is_scalar(self.ty(arms[0]))
            && self.constant_number(condition).is_some()
            && arms.iter().any(|&arm| self.has_effects(arm))
    }

    /// The condition of an `if`. There too DXC evaluates only the chosen arm of a `?:` on `bool`s, in every version.
    pub fn as_branch_test(&mut self, written: ast::ExprId, test: ExprId) -> ExprId {
        // Only the syntax shows a cast to `bool`, which ends this.
        let kind = match (self.without_parentheses(written).kind, self.kind(test)) {
            _ if self.since(HlslVersion::V2021) => return test,
            (ast::ExprKind::Unary { operand: written, .. }, ExprKind::Unary(UnaryOp::Not, operand)) => {
                ExprKind::Unary(UnaryOp::Not, self.as_branch_test(written, operand))
            }
            (
                ast::ExprKind::Conditional { condition: written, if_true, if_false },
                ExprKind::Select { condition, accept, reject },
            ) if self.has_effects(test) => {
                let parts = [(written, condition), (if_true, accept), (if_false, reject)];
                let [condition, accept, reject] = parts.map(|(written, part)| self.as_branch_test(written, part));
                ExprKind::Conditional { condition, accept, reject }
            }
            _ => return test,
        };
        self.add(kind, self.ty(test), self.span(test))
    }

    /// Whether `?:` on these arms follows C, and so also truncates its condition.
    fn chooses_as_c(&self, accept: ExprId, reject: ExprId) -> bool {
        let is_scalar = |ty| matches!(self.program.types.get(ty), Type::Numeric(Numeric { shape: Shape::Scalar, .. }));
        self.since(HlslVersion::V202x) && is_scalar(self.ty(accept)) && is_scalar(self.ty(reject))
    }

    fn conditional_type(&mut self, test: Shape, accept: ExprId, reject: ExprId, span: Span) -> Checked<TypeId> {
        let (first, second) = (self.ty(accept), self.ty(reject));
        let is_whole = test.count() == 1;
        let meet = if self.chooses_as_c(accept, reject) { c_arm_scalar } else { common_scalar };
        match (self.numeric(first), self.numeric(second)) {
            _ if first == second && is_whole && self.is_enum(first) => Ok(first),
            (Some(mut first), Some(mut second)) => {
                (first.scalar, second.scalar) = (
                    self.scalar_beside(accept, first.scalar, second.scalar),
                    self.scalar_beside(reject, second.scalar, first.scalar),
                );
                let (arms, test) = (common_shape(first.shape, second.shape).map(simplest), simplest(test));
                match arms.and_then(|arms| match arms {
                    _ if is_whole => Some(arms),
                    _ if arms.count() == 1 => Some(test),
                    _ => Some(arms).filter(|_| arms == test),
                }) {
                    Some(shape) => Ok(self.numeric_type(meet(first.scalar, second.scalar), shape)),
                    None => self.mismatch("?:", accept, reject, span),
                }
            }
            _ if is_whole
                && first == second
                && (self.since(HlslVersion::V2021) || self.program.types.object(first).is_some()) =>
            {
                Ok(first)
            }
            _ => self.mismatch("?:", accept, reject, span),
        }
    }
}

/// As in DXC, a choice makes a scalar of one component and a vector of one row. Intrinsics tell those apart.
fn simplest(shape: Shape) -> Shape {
    match shape {
        _ if shape.count() == 1 => Shape::Scalar,
        Shape::Matrix { rows: 1, columns } => Shape::Vector(columns.into()),
        _ => shape,
    }
}
