//! An operation on a choice among literals is a choice among its results, and those are exact: `(b ? 0.1 : 0.2) * 3`
//! needs no arithmetic at run time.

use hlslc_hl::{ExprId, ExprKind, Shape, TypeId};
use smallvec::SmallVec;

use crate::Checker;

impl Checker<'_> {
    /// `value`, an expression of literals, as constants or as nested choices among constant scalars.
    pub(super) fn as_constant_choice(&mut self, value: ExprId) -> Option<ExprId> {
        self.folded(value).or_else(|| self.tabulate(value))
    }

    fn tabulate(&mut self, value: ExprId) -> Option<ExprId> {
        let ty = self.ty(value);
        self.numeric(ty).filter(|numeric| numeric.shape == Shape::Scalar)?;
        match self.kind(value) {
            ExprKind::Constant(_) => Some(value),
            ExprKind::Select { .. } | ExprKind::Conditional { .. } => self.map_arms(value, ty, &mut Self::tabulate),
            ExprKind::Convert(_) | ExprKind::Unary(..) | ExprKind::Binary(..) | ExprKind::Intrinsic { .. } => {
                let mut unknown = SmallVec::<[ExprId; 3]>::new();
                self.program.code.for_each_operand(value, |operand| {
                    unknown.extend(Some(operand).filter(|&operand| self.as_number(operand).is_none()));
                });
                let [only] = unknown[..] else { return self.folded(value) };
                self.literal_type(only)?;
                let choice = self.tabulate(only)?;
                self.map_arms(choice, ty, &mut |checker, arm| {
                    let mut choose = |_: &mut Self, operand| if operand == only { arm } else { operand };
                    let operation = checker.with_operands(value, ty, &mut choose);
                    checker.folded(operation)
                })
            }
            _ => None,
        }
    }

    /// The nested choices `value` as a `ty`, with each innermost arm replaced.
    fn map_arms(
        &mut self,
        value: ExprId,
        ty: TypeId,
        replace: &mut dyn FnMut(&mut Self, ExprId) -> Option<ExprId>,
    ) -> Option<ExprId> {
        let mut kind = self.kind(value);
        let (ExprKind::Select { accept, reject, .. } | ExprKind::Conditional { accept, reject, .. }) = &mut kind else {
            return replace(self, value);
        };
        (*accept, *reject) = (self.map_arms(*accept, ty, replace)?, self.map_arms(*reject, ty, replace)?);
        Some(self.add(kind, ty, self.span(value)))
    }
}
