//! When a copy that the language asks for cannot be told from the original, and so need not be made.

use super::{Access, Actions, Analysis, Effects, Owner};
use crate::{ExprId, ExprKind, FunctionId, LocalId, Timing, Type};

/// Smaller copies cost less than searching their scope.
const SMALLEST_ALIAS: u32 = 32;

#[derive(Clone, Copy)]
pub struct CallSite<'c> {
    /// None for an intrinsic.
    pub function: Option<FunctionId>,
    pub arguments: &'c [ExprId],
}

impl<'c> CallSite<'c> {
    pub fn of_intrinsic(arguments: &'c [ExprId]) -> Self {
        CallSite { function: None, arguments }
    }
}

/// Tells whether a variable changes only through code of this invocation that names it. That depends on where the
/// caller keeps it: `this` may be a static, or lie in shared memory.
pub type Privacy<'p> = &'p dyn Fn(Owner) -> bool;

/// A private place that is to stand in for its copy.
struct Original<'p> {
    access: Access,
    is_private: Privacy<'p>,
}

impl Original<'_> {
    fn overlaps(&self, other: &Access) -> bool {
        match (self.access.owner, other.owner) {
            (Owner::Global(_), Owner::Local(_)) => !(self.is_private)(other.owner),
            _ => self.access.overlaps(other),
        }
    }

    fn is_changed_by(&self, effects: &Effects) -> bool {
        effects.writes.iter().any(|write| self.overlaps(write)) || self.is_open_to_unknown(effects)
    }

    /// Only a static can be named by two functions.
    fn is_changed_inside(&self, callee: &Effects) -> bool {
        let changes = |write: &Access| matches!(write.owner, Owner::Global(_)) && self.access.overlaps(write);
        callee.writes.iter().any(changes) || self.is_open_to_unknown(callee)
    }

    fn is_named_inside(&self, callee: &Effects) -> bool {
        matches!(self.access.owner, Owner::Global(global) if callee.statics.binary_search(&global).is_ok())
            || self.is_open_to_unknown(callee)
    }

    fn is_open_to_unknown(&self, effects: &Effects) -> bool {
        matches!(self.access.owner, Owner::Global(_)) && effects.actions.contains(Actions::CALLS_UNKNOWN)
    }
}

impl Analysis<'_> {
    /// Whether `site.arguments[index]`, an [`ExprKind::Out`] or [`ExprKind::InOut`], can be the caller's own place.
    pub fn can_pass_in_place(&self, site: CallSite<'_>, index: usize, is_private: Privacy<'_>) -> bool {
        let (code, argument) = (&self.program.code, site.arguments[index]);
        let (ExprKind::Out(place) | ExprKind::InOut(place)) = code[argument].kind else { return false };
        let Some(original) = self.original(place, is_private) else { return false };
        let is_passed_again = |other: usize| match code[site.arguments[other]].kind {
            ExprKind::Out(place) | ExprKind::InOut(place) | ExprKind::Reference(place) => {
                Access::of(code, place).is_some_and(|access| original.overlaps(&access))
            }
            _ => false,
        };
        self.program.is_passed_as_it_is(argument)
            && !(0..site.arguments.len()).any(|other| other != index && is_passed_again(other))
            && !site.function.is_some_and(|callee| original.is_named_inside(&self.of_function(callee)))
            // No value goes in to an `out` parameter.
            && (matches!(code[argument].kind, ExprKind::Out(_))
                || !self.is_changed_by_later_argument(site, index, &original))
    }

    /// Whether `site.arguments[index]`, an `in` aggregate, can be the caller's own: neither changes until the call ends.
    pub fn can_share(&self, site: CallSite<'_>, index: usize, is_private: Privacy<'_>) -> bool {
        let Some(callee) = site.function else { return false };
        let (effects, parameter) = (self.of_function(callee), self.program.functions[callee].parameters[index].local);
        if !self.is_unchanging_aggregate(parameter) {
            return false;
        }
        let Some(original) = self.original(site.arguments[index], is_private) else { return false };
        let mut is_changed = original.is_changed_inside(&effects);
        for other in 0..site.arguments.len() {
            self.for_each_written_part(site, other, |part| is_changed |= part.is_some_and(|it| original.overlaps(&it)));
        }
        !is_changed && !self.is_changed_by_later_argument(site, index, &original)
    }

    /// Whether `local` can stand for `initializer`, because neither changes for as long as `local` lives.
    pub fn can_alias(&self, local: LocalId, initializer: ExprId, is_private: Privacy<'_>) -> bool {
        if !self.is_worth_aliasing(initializer) || !self.is_unchanging_aggregate(local) {
            return false;
        }
        let scope = self.scopes.borrow().get(&local).copied();
        let original = self.original(initializer, is_private).filter(|it| it.access.owner != Owner::Local(local));
        scope.zip(original).is_some_and(|(scope, original)| !original.is_changed_by(&self.of_stmts(scope)))
    }

    pub(super) fn is_worth_aliasing(&self, initializer: ExprId) -> bool {
        let code = &self.program.code;
        self.program.types.leaf_count(code[initializer].ty) >= SMALLEST_ALIAS
            && matches!(code[code.root(initializer)].kind, ExprKind::Local(_))
    }

    fn is_unchanging_aggregate(&self, local: LocalId) -> bool {
        let ty = self.program.types.get(self.program.code.locals[local].ty);
        matches!(ty, Type::Array { .. } | Type::Struct(_) | Type::Object(_)) && !self.is_written(local)
    }

    fn original<'p>(&self, place: ExprId, is_private: Privacy<'p>) -> Option<Original<'p>> {
        let access = Access::of(&self.program.code, place).filter(|access| is_private(access.owner))?;
        Some(Original { access, is_private })
    }

    /// Whether the original may change between the moment of its copy and the call. The object of a built-in method
    /// counts as an argument that may come later.
    fn is_changed_by_later_argument(&self, site: CallSite<'_>, index: usize, original: &Original<'_>) -> bool {
        if site.arguments.len() == 1 || self.program.timing_at(site, index) == Timing::ByAddress {
            return false;
        }
        let has_object = site.function.is_some_and(|callee| self.program.functions[callee].is_method);
        let later = self.program.call_order(site, has_object).into_iter().skip_while(|&other| other != index).skip(1);
        original.is_changed_by(&self.of_exprs(later.map(|other| site.arguments[other])))
    }
}
