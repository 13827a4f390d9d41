//! Casts of variables as what a call writes to: `fill((float[4])longer)`, `((Counter)word).bump()`.

use hlslc_hl::{ExprId, ExprKind};

use super::Arguments;
use crate::{Checked, Checker};

impl Checker<'_> {
    /// Whether `object` is in a cast of a local that a method can reach in no other way.
    pub(super) fn is_cast_of_own_local(&self, object: ExprId) -> bool {
        self.cast_under(object).is_some_and(|whole| {
            matches!(self.kind(self.program.code.root(whole)), ExprKind::Local(_)) && self.is_private_place(whole)
        })
    }

    /// Whether an `out` argument is in a cast of a variable, and covers only a part of that.
    pub(super) fn needs_copy_of_cast(&self, argument: ExprId) -> bool {
        let leaves = |expr| self.program.types.leaf_count(self.ty(expr));
        self.cast_under(argument).is_some_and(|whole| match self.program.code.root(argument) == argument {
            true => leaves(argument) < leaves(whole),
            false => self.is_private_place(whole),
        })
    }

    /// `place`, in a copy of the cast that it is in. `steps` gets what makes the copy, and `stores` what stores it back.
    pub(super) fn copy_of_cast(
        &mut self,
        place: ExprId,
        steps: &mut Arguments,
        stores: &mut Arguments,
    ) -> Checked<ExprId> {
        let (cast, span) = (self.program.code.root(place), self.span(place));
        let Some(whole) = self.cast_under(place) else { return Ok(place) };
        self.require_writable(whole)?;
        // The call may change what the subscripts read.
        let (first, later) = self.pin(whole);
        let cast = self.add(ExprKind::Convert(first), self.ty(cast), span);
        let (copying, copy) = self.save(cast);
        steps.push(copying);
        stores.push(self.assign_leading(later, copy, span));
        Ok(self.with_root(place, copy))
    }

    /// Whether `argument` is a cast of a variable, or a choice between two, so that writing to a copy would lose the write.
    pub(super) fn hides_variable(&self, argument: ExprId) -> bool {
        let root = self.program.code.root(argument);
        match self.kind(root) {
            _ if self.frame.is_unevaluated => false,
            ExprKind::Convert(operand) => self.ty(operand) != self.ty(root) && self.is_variable(operand),
            ExprKind::Conditional { accept, reject, .. } | ExprKind::Select { accept, reject, .. } => {
                self.is_variable(accept) && self.is_variable(reject)
            }
            _ => false,
        }
    }

    /// The variable whose leaves `place` selects through a cast.
    fn cast_under(&self, place: ExprId) -> Option<ExprId> {
        self.partly_cast_place(self.program.code.root(place)).filter(|&whole| self.is_variable(whole))
    }

    fn is_variable(&self, place: ExprId) -> bool {
        let is_writable = match self.kind(self.program.code.root(place)) {
            ExprKind::ResourceElement { resource, .. } => {
                self.program.types.object(self.ty(resource)).is_some_and(|it| it.kind.has_writable_elements())
            }
            kind => matches!(kind, ExprKind::Local(_) | ExprKind::Global(_)),
        };
        let mut parts = std::iter::successors(Some(place), |&part| self.program.code.selection_base(part)).skip(1);
        let is_in_patch = parts.any(|part| self.program.types.object(self.ty(part)).is_some());
        is_writable && !is_in_patch && self.is_lvalue(place) && !self.is_const_place(place)
    }
}
