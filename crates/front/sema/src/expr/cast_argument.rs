//! Casts of variables, and choices between them, as what a call writes to: `fill((float[4])longer)`,
//! `((Counter)word).bump()`, `clear(near ? a : b)`. The call gets copies, which are stored back after it.

use hlslc_hl::{Direction, ExprId, ExprKind, FunctionId, Timing};

use super::Arguments;
use crate::{Checked, Checker};

impl Checker<'_> {
    /// Whether `object` is in a cast of a local that a method can reach in no other way.
    pub(super) fn is_cast_of_own_local(&self, object: ExprId) -> bool {
        self.cast_under(object).is_some_and(|whole| {
            matches!(self.kind(self.program.code.root(whole)), ExprKind::Local(_)) && self.is_private_place(whole)
        })
    }

    /// Whether the call itself cannot store to this `out` argument.
    pub(super) fn needs_copy(&self, argument: ExprId) -> bool {
        self.needs_copy_of_cast(argument) || self.is_chosen_variable(argument)
    }

    /// Puts copies in the place of all `arguments`, so that each is still evaluated in `steps`, and stored back in
    /// `stores`, in its turn.
    pub(super) fn copy_arguments(
        &mut self,
        function: FunctionId,
        arguments: &mut [ExprId],
        steps: &mut Arguments,
        stores: &mut Arguments,
    ) -> Checked<()> {
        let has_effects = arguments.iter().any(|&argument| self.has_effects(argument));
        let mut own_stores = vec![Arguments::new(); arguments.len()];
        let pairs = arguments.iter().zip(self.explicit_parameters(function));
        let timings: Vec<_> = pairs.map(|(&argument, &it)| self.program.timing(argument, Some(it))).collect();
        let mut last_steps = Arguments::new();
        for index in self.program.argument_order(arguments.len(), |index| timings[index]) {
            let is_by_address = timings[index] == Timing::ByAddress;
            let (argument, parameter) = (arguments[index], self.explicit_parameters(function)[index]);
            let (types, ty) = (&self.program.types, self.program.code.locals[parameter.local].ty);
            let is_shared = self.program.is_groupshared(parameter.local);
            let is_data = !types.has_object(ty) && !types.is_open_array(self.ty(argument));
            arguments[index] = match parameter.direction {
                _ if is_shared => self.fixed_place(argument, steps),
                Direction::In if is_by_address => self.fixed_place(argument, steps),
                Direction::In if has_effects && is_data => {
                    let value = self.convert(argument, ty)?;
                    self.saved(value, steps)
                }
                Direction::In => argument,
                _ if self.needs_copy_of_cast(argument) || self.partly_cast_place(argument).is_some() => {
                    self.copy_of_cast(argument, steps, &mut own_stores[index])?
                }
                _ if is_data && (self.is_variable(argument) || self.is_chosen_variable(argument)) => {
                    let place = self.fixed_place(argument, steps);
                    let (copying, copy) = self.save(place);
                    if is_by_address { &mut last_steps } else { &mut *steps }.push(copying);
                    own_stores[index].push(self.store_to(place, copy)?);
                    copy
                }
                _ => argument,
            };
        }
        steps.extend(last_steps);
        stores.extend(own_stores.into_iter().flatten());
        Ok(())
    }

    /// Whether `argument` is a `?:` that can be assigned to, and whose arms do nothing but name variables.
    pub(super) fn is_chosen_variable(&self, argument: ExprId) -> bool {
        let is_plain = |arm| self.is_chosen_variable(arm) || self.is_variable(arm);
        self.chosen_places(argument)
            .is_some_and(|(_, arms)| arms.iter().all(|&arm| !self.has_effects(arm) && is_plain(arm)))
    }

    /// Whether an `out` argument is in a cast of a variable, and covers only a part of that.
    fn needs_copy_of_cast(&self, argument: ExprId) -> bool {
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
        let Some(whole) = self.cast_under(place) else { return Ok(place) };
        self.require_writable(whole)?;
        // The call may change what the subscripts read.
        let place = self.fixed_place(place, steps);
        let (cast, span) = (self.program.code.root(place), self.span(place));
        let whole = self.cast_under(place).unwrap_or(whole);
        let (copying, copy) = self.save(cast);
        steps.push(copying);
        stores.push(self.assign_leading(whole, copy, span));
        Ok(self.with_root(place, copy))
    }

    /// Whether `argument` is a cast of a variable, or a choice between two, so that writing to a copy would lose the write.
    pub(super) fn hides_variable(&self, argument: ExprId) -> bool {
        let root = self.program.code.root(argument);
        match self.kind(root) {
            _ if self.is_unevaluated() => false,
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
