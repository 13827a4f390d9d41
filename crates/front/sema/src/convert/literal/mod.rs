//! Giving real types to expressions of literal type.
//!
//! Literals compute in 64 bits. Arithmetic on constants is folded as it is checked. What is left, such as
//! `(a ? 1 : 2) * (b ? 3 : 4)`, is rebuilt here once its use is known, in 32 bits wherever that gives the same integer.
//! Floats are computed as `float` unless they end in a `double`, so that no shader needs doubles without naming one.

mod choices;
mod range;
mod spelling;

use hlslc_hl::{BinaryOp, ExprId, ExprKind, Numeric, Scalar, TypeId};
use hlslc_source::Span;
use hlslc_spec::intrinsic::pattern::{Element, Scalars};
use hlslc_spec::intrinsic::{Effect, Intrinsic};
use smallvec::SmallVec;

use crate::Checker;

impl Checker<'_> {
    /// Gives a literal-typed expression the type `int` or `float`.
    pub fn settle(&mut self, value: ExprId) -> ExprId {
        match self.literal_type(value) {
            Some(literal) => self.settle_as(value, default_scalar(literal.scalar)),
            None => value,
        }
    }

    /// The type that [`Self::settle`] gives an expression of type `ty`.
    pub fn settled_type(&mut self, ty: TypeId) -> TypeId {
        match self.numeric(ty) {
            Some(Numeric { scalar, shape }) if scalar.is_literal() => self.numeric_type(default_scalar(scalar), shape),
            _ => ty,
        }
    }

    /// As [`Self::settle`], but in 64 bits if 32 would lose something of a value that is about to fill `destination`.
    pub fn settle_exactly(&mut self, value: ExprId, destination: TypeId) -> ExprId {
        let scalar = match self.literal_type(value) {
            None => return value,
            Some(Numeric { scalar: Scalar::LiteralInt, .. }) => self.signed_scalar_for([value]),
            Some(_) => {
                let needs_doubles = match self.as_number(value) {
                    Some(number) => number.convert(Scalar::Float32).convert(number.scalar) != number,
                    None => self.is_closed(value) || self.has_doubles(destination),
                };
                if needs_doubles { Scalar::Float64 } else { Scalar::Float32 }
            }
        };
        self.settle_as(value, scalar)
    }

    /// `int`, or `int64_t` if any of the literal integers among `values` may need that.
    pub fn signed_scalar_for(&self, values: impl IntoIterator<Item = ExprId>) -> Scalar {
        let mut ranges = values.into_iter().filter_map(|value| self.literal_range(value));
        if ranges.all(|range| range.fits(Scalar::Int32)) { Scalar::Int32 } else { Scalar::Int64 }
    }

    fn has_doubles(&self, ty: TypeId) -> bool {
        let leaves = self.leaf_types(self.program.types.innermost(ty));
        leaves.is_some_and(|leaves| leaves.contains(&TypeId::scalar(Scalar::Float64)))
    }

    pub fn literal_type(&self, value: ExprId) -> Option<Numeric> {
        self.numeric(self.ty(value)).filter(|numeric| numeric.scalar.is_literal())
    }

    /// Gives a literal-typed expression the scalar `target`, keeping its shape.
    pub(super) fn settle_as(&mut self, value: ExprId, target: Scalar) -> ExprId {
        let Some(literal) = self.literal_type(value) else { return value };
        let ty = self.numeric_type(target, literal.shape);
        // Nodes that only move values pass the target type on, so each constant is converted straight to it.
        match self.kind(value) {
            ExprKind::Constant(_) => self.cast(value, ty),
            ExprKind::Select { .. }
            | ExprKind::Conditional { .. }
            | ExprKind::Sequence(..)
            | ExprKind::Swizzle { .. }
            | ExprKind::Index { .. }
            | ExprKind::Convert(_)
            | ExprKind::Construct(_)
            | ExprKind::Intrinsic { intrinsic: Intrinsic::Select, .. } => self.compute_in(value, target, ty),
            _ => {
                let computed = self.as_constant_choice(value).unwrap_or_else(|| {
                    let working = self.working_scalar(value, literal.scalar, target);
                    let ty = self.numeric_type(working, literal.shape);
                    self.compute_in(value, working, ty)
                });
                self.cast(computed, ty)
            }
        }
    }

    /// Compares two expressions of one literal type, giving a `result`.
    pub fn compare_literals(&mut self, op: BinaryOp, operands: [ExprId; 2], result: TypeId, span: Span) -> ExprId {
        let [left, right] = operands;
        let comparison = self.add(ExprKind::Binary(op, left, right), result, span);
        self.as_constant_choice(comparison).unwrap_or_else(|| {
            let literal = self.literal_type(left).map_or(Scalar::LiteralInt, |literal| literal.scalar);
            let working = self.working_scalar(comparison, literal, Scalar::Bool);
            self.compute_in(comparison, working, result)
        })
    }

    /// The operation `value` on operands of the scalar `working`, as a `ty`.
    fn compute_in(&mut self, value: ExprId, working: Scalar, ty: TypeId) -> ExprId {
        let mut settle = |checker: &mut Self, operand| checker.settle_as(operand, working);
        self.with_operands(value, ty, &mut settle)
    }

    /// `value` as a `ty`, with each operand replaced that its own type comes from.
    fn with_operands(
        &mut self,
        value: ExprId,
        ty: TypeId,
        replace: &mut dyn FnMut(&mut Self, ExprId) -> ExprId,
    ) -> ExprId {
        use ExprKind::*;
        let mut kind = self.kind(value);
        match &mut kind {
            Convert(only) | Unary(_, only) | Sequence(_, only) => *only = replace(self, *only),
            Swizzle { base, .. } | Index { base, .. } => *base = replace(self, *base),
            Binary(_, first, second)
            | Select { accept: first, reject: second, .. }
            | Conditional { accept: first, reject: second, .. } => {
                (*first, *second) = (replace(self, *first), replace(self, *second))
            }
            Construct(list) | Intrinsic { arguments: list, .. } => {
                let mut operands: SmallVec<[ExprId; 4]> = SmallVec::from_slice(&self.program.code.operands[*list]);
                operands.iter_mut().for_each(|operand| *operand = replace(self, *operand));
                *list = self.list(&operands);
            }
            _ => {}
        }
        self.add(kind, ty, self.span(value))
    }

    /// The scalar in which to do `operation`, on operands of type `literal`, when its result becomes a `target`.
    fn working_scalar(&self, operation: ExprId, literal: Scalar, target: Scalar) -> Scalar {
        let lacks_doubles = matches!(self.kind(operation), ExprKind::Intrinsic { intrinsic, .. }
            if intrinsic.signatures()[0].result.element == Element::Shared(Scalars::ShortFloats));
        match literal {
            Scalar::LiteralInt => self.working_integer(operation, target),
            _ if (target == Scalar::Float64 && !lacks_doubles) || self.is_closed(operation) => Scalar::Float64,
            _ => Scalar::Float32,
        }
    }

    /// Whether `value` is made of constants alone, so that the lowering folds it away whatever its type.
    fn is_closed(&self, value: ExprId) -> bool {
        !self.program.code.any_expr(value, &|part| match self.kind(part) {
            ExprKind::Constant(_) => false,
            ExprKind::Intrinsic { intrinsic, .. } if intrinsic.effect() != Effect::Pure => true,
            _ => self.literal_type(part).is_none() && !self.is_literal_comparison(part),
        })
    }

    fn is_literal_comparison(&self, value: ExprId) -> bool {
        matches!(self.kind(value), ExprKind::Binary(_, left, _) if self.literal_type(left).is_some())
    }
}

fn default_scalar(literal: Scalar) -> Scalar {
    if literal.is_float() { Scalar::Float32 } else { Scalar::Int32 }
}
