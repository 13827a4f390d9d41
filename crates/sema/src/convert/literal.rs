//! Giving real types to expressions of literal type.
//!
//! Arithmetic on literal constants is folded in 64 bits as it is checked. What is left, such as `(b ? 1 : 2) * 3`, is
//! rebuilt here in the type that its use asks for, so no 64-bit operation appears that the source did not write.

use hlslc_hl::{Expr, ExprId, ExprKind, Numeric, Scalar, TypeId};
use smallvec::SmallVec;

use crate::Checker;

impl Checker<'_> {
    /// Gives a literal-typed expression the type `int` or `float`.
    pub fn settle(&mut self, value: ExprId) -> ExprId {
        match self.literal_type(value) {
            Some(literal) => self.settle_as(value, working_scalar(literal.scalar, Scalar::Bool)),
            None => value,
        }
    }

    /// The type that [`Self::settle`] gives an expression of type `ty`.
    pub fn settled_type(&mut self, ty: TypeId) -> TypeId {
        match self.numeric(ty) {
            Some(Numeric { scalar, shape }) if scalar.is_literal() => {
                self.numeric_type(working_scalar(scalar, Scalar::Bool), shape)
            }
            _ => ty,
        }
    }

    pub fn literal_type(&self, value: ExprId) -> Option<Numeric> {
        self.numeric(self.ty(value)).filter(|numeric| numeric.scalar.is_literal())
    }

    /// Gives a literal-typed expression the scalar `target`, keeping its shape.
    pub(super) fn settle_as(&mut self, value: ExprId, target: Scalar) -> ExprId {
        let Some(literal) = self.literal_type(value) else { return value };
        let Expr { kind, span, .. } = self.program.code[value];
        let ty = self.numeric_type(target, literal.shape);
        let mut settle = |operand| self.settle_as(operand, target);
        // Nodes that only move values pass the target type on, so each constant is converted straight to it.
        let kind = match kind {
            ExprKind::Constant(_) => return self.cast(value, ty),
            ExprKind::Select { condition, accept, reject } => {
                ExprKind::Select { condition, accept: settle(accept), reject: settle(reject) }
            }
            ExprKind::Conditional { condition, accept, reject } => {
                ExprKind::Conditional { condition, accept: settle(accept), reject: settle(reject) }
            }
            ExprKind::Sequence(first, second) => ExprKind::Sequence(first, settle(second)),
            ExprKind::Swizzle { base, components } => ExprKind::Swizzle { base: settle(base), components },
            ExprKind::Index { base, index } => ExprKind::Index { base: settle(base), index },
            ExprKind::Convert(operand) => ExprKind::Convert(settle(operand)),
            ExprKind::Construct(operands) => ExprKind::Construct(self.settle_each(operands, |_| target)),
            _ => {
                let computed = self.settle_computation(value, literal, target);
                return self.cast(computed, ty);
            }
        };
        self.add(kind, ty, span)
    }

    fn settle_computation(&mut self, value: ExprId, literal: Numeric, target: Scalar) -> ExprId {
        let Expr { kind, span, .. } = self.program.code[value];
        let working = working_scalar(literal.scalar, target);
        let mut settle = |operand| self.settle_as(operand, working);
        let kind = match kind {
            ExprKind::Unary(op, operand) => ExprKind::Unary(op, settle(operand)),
            ExprKind::Binary(op, left, right) => ExprKind::Binary(op, settle(left), settle(right)),
            ExprKind::Intrinsic { intrinsic, arguments } => {
                // Few intrinsics take doubles.
                let target = if target == Scalar::Float64 { Scalar::Float32 } else { target };
                let arguments = self.settle_each(arguments, |scalar| working_scalar(scalar, target));
                let ty = self.numeric_type(working_scalar(literal.scalar, target), literal.shape);
                return self.add(ExprKind::Intrinsic { intrinsic, arguments }, ty, span);
            }
            other => other,
        };
        let ty = self.numeric_type(working, literal.shape);
        self.add(kind, ty, span)
    }

    fn settle_each(
        &mut self,
        operands: hlslc_source::List<ExprId>,
        scalar_for: impl Fn(Scalar) -> Scalar,
    ) -> hlslc_source::List<ExprId> {
        let mut operands: SmallVec<[ExprId; 4]> = SmallVec::from_slice(&self.program.code.operands[operands]);
        for operand in &mut operands {
            if let Some(literal) = self.literal_type(*operand) {
                *operand = self.settle_as(*operand, scalar_for(literal.scalar));
            }
        }
        self.list(&operands)
    }
}

/// The scalar in which to compute a literal-typed value that is about to become a `target`.
fn working_scalar(literal: Scalar, target: Scalar) -> Scalar {
    match (literal, target) {
        (Scalar::LiteralFloat, _) if target.is_float() => target,
        (Scalar::LiteralFloat, _) => Scalar::Float32,
        (_, Scalar::Int64 | Scalar::Uint64) => Scalar::Int64,
        _ => Scalar::Int32,
    }
}
