//! The part of a variable that a place expression may denote.

use smallvec::SmallVec;

use crate::{Code, ExprId, ExprKind, GlobalId, LocalId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Owner {
    Local(LocalId),
    Global(GlobalId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Selector {
    Field(u32),
    Element(u32),
    AnyElement,
    /// Leaves of a scalar, vector or matrix, one bit for each. It ends a path.
    Leaves(u16),
}

/// Covers all that the place could be, whatever its indices are.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Access {
    pub owner: Owner,
    pub path: SmallVec<[Selector; 3]>,
}

impl Access {
    pub fn whole(owner: Owner) -> Access {
        Access { owner, path: SmallVec::new() }
    }

    /// None if `place` is not in a variable.
    pub fn of(code: &Code, place: ExprId) -> Option<Access> {
        let (base, selector) = match code[place].kind {
            ExprKind::Local(local) => return Some(Access::whole(Owner::Local(local))),
            ExprKind::Global(global) => return Some(Access::whole(Owner::Global(global))),
            ExprKind::Member { base, field } => (base, Selector::Field(field)),
            ExprKind::Index { base, index } => match code[index].kind {
                ExprKind::Constant(position) => (base, Selector::Element(position as u32)),
                _ => (base, Selector::AnyElement),
            },
            ExprKind::Swizzle { base, components } => {
                (base, Selector::Leaves(components.components().iter().fold(0, |mask, leaf| mask | 1 << leaf)))
            }
            _ => return Access::of(code, code.selection_base(place)?),
        };
        Access::of(code, base).map(|access| access.narrowed(&[selector]))
    }

    /// The part that `path` selects, or one that contains it.
    pub fn narrowed(mut self, path: &[Selector]) -> Access {
        if !matches!(self.path.last(), Some(Selector::Leaves(_))) {
            self.path.extend_from_slice(path);
        }
        self
    }

    /// Whether the two may share a leaf, if each owner is a variable of its own.
    pub fn overlaps(&self, other: &Access) -> bool {
        let are_apart = |selectors: (&Selector, &Selector)| match selectors {
            (Selector::Field(first), Selector::Field(second))
            | (Selector::Element(first), Selector::Element(second)) => Some(first != second),
            (Selector::Leaves(first), Selector::Leaves(second)) => Some(first & second == 0),
            // From here on the paths count differently.
            (Selector::Leaves(_), _) | (_, Selector::Leaves(_)) => None,
            _ => Some(false),
        };
        self.owner == other.owner && !self.path.iter().zip(&other.path).map_while(are_apart).any(|apart| apart)
    }
}
