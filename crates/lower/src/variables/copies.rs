//! Remembers where an aggregate was copied from, so that a variable index into an unchanged copy reads the source.

use hlslc_hl::ExprId;
use hlslc_llvm::Value;

use super::VariableId;
use crate::expression::Operand;
use crate::lowerer::{Leaves, Lowerer};
use crate::place::{Place, Root};

/// The latest copy of an immutable place into part of a variable.
pub struct Copy {
    target: Place,
    source: Place,
    first_leaf: u32,
    leaves: Leaves,
}

impl Lowerer<'_> {
    /// The value of an expression, and the immutable aggregate that it was read from, if any.
    pub fn value_and_source(&mut self, id: ExprId) -> (Leaves, Option<Place>) {
        match self.operand(id) {
            Operand::Leaves(leaves) => (leaves, None),
            Operand::Immutable(source) => (self.load(&source), Some(source)),
        }
    }

    /// Stores what [`Self::value_and_source`] gave.
    pub fn store_copy(&mut self, target: &Place, leaves: &[Value], source: Option<Place>) {
        self.store(target, leaves);
        if let Some(source) = source {
            self.note_copy(target, source, leaves);
        }
    }

    /// Notes that `target` has just been given `leaves`, the contents of the immutable `source`.
    pub(super) fn note_copy(&mut self, target: &Place, source: Place, leaves: &[Value]) {
        let Some(id) = target.variable().filter(|&id| self.variables[id].has_array) else { return };
        // A table of constants serves as well as its source.
        if matches!(source.root, Root::Variable(_)) || source.ty != target.ty {
            return;
        }
        if let Some(first_leaf) = self.fixed_first_leaf(target) {
            let copies = self.variables.copies.entry(id).or_default();
            copies.retain(|copy| copy.target.path != target.path);
            if copies.len() < Self::MOST_COPIES {
                copies.push(Copy { target: target.clone(), source, first_leaf, leaves: leaves.into() });
            }
        }
    }

    /// Per variable, which bounds the search.
    const MOST_COPIES: usize = 8;

    /// The place that `place` was copied from, if all that it can reach is still as it was copied.
    pub(super) fn copied_from(&self, id: VariableId, place: &Place) -> Option<Place> {
        let copy =
            self.variables.copies.get(&id)?.iter().rev().find(|copy| place.path.starts_with(&copy.target.path))?;
        let first_slot = self.variables[id].first_slot;
        let is_unchanged =
            |&leaf: &u32| self.variables.slots.get(first_slot + leaf) == copy.leaves[(leaf - copy.first_leaf) as usize];
        self.reachable_leaves(place)?
            .1
            .iter()
            .all(is_unchanged)
            .then(|| copy.source.followed_by(self.types, place, copy.target.path.len()))
    }
}
