//! Skips the copies that [`hlslc_hl::effects`] shows cannot be seen, given where the walk keeps each variable.

use hlslc_hl::effects::{Access, CallSite, Owner};
use hlslc_hl::{ExprId, ExprKind, LocalId, Storage};

use crate::place::Root;
use crate::qualifiers::is_qualified;
use crate::{Target, Walk};

impl<'a, T: Target<'a>> Walk<'a, T> {
    /// Whether the `out` or `inout` argument for `parameter` can be the caller's own place.
    pub fn passes_in_place(&self, parameter: LocalId, site: CallSite<'_>, index: usize) -> bool {
        // No value goes in to an `out` parameter, and its alias qualifies those that are stored.
        let is_output = matches!(self.code[site.arguments[index]].kind, ExprKind::Out(_));
        let is_fit = |owner| self.is_own(owner) && (!self.is_mesh_output(owner) || self.only_sets(parameter, site));
        (self.may_skip_copy(parameter) || (is_output && self.options.takes_shortcuts))
            && self.effects.can_pass_in_place(site, index, &is_fit)
    }

    fn is_mesh_output(&self, owner: Owner) -> bool {
        matches!(owner, Owner::Local(local) if matches!(self.root_of(local), Some(Root::Stage { is_writable: true, .. })))
    }

    /// Whether the callee uses `parameter` as a mesh output can be used: it never reads it, and sets a vector whole.
    fn only_sets(&self, parameter: LocalId, site: CallSite<'_>) -> bool {
        let Some(callee) = site.function.map(|callee| self.effects.of_function(callee)) else { return false };
        let ty = self.code.locals[parameter].ty;
        let is_partial = |write: &Access| write.owner == Owner::Local(parameter) && !write.path.is_empty();
        let is_set_in_parts = self.types.numeric(ty).is_some() && callee.writes.iter().any(is_partial);
        self.types.is_array(ty) || !(self.effects.is_read(parameter) || is_set_in_parts)
    }

    /// Whether the `in` argument for `parameter` can be the caller's own place.
    pub fn can_share(&self, parameter: LocalId, site: CallSite<'_>, index: usize) -> bool {
        self.may_skip_copy(parameter) && self.effects.can_share(site, index, &|owner| self.is_own(owner))
    }

    /// Whether `local` can stand for `initializer`.
    pub fn can_alias(&self, local: LocalId, initializer: ExprId) -> bool {
        self.may_skip_copy(local) && self.effects.can_alias(local, initializer, &|owner| self.is_own(owner))
    }

    /// A qualifier applies to a value as it enters its variable, so that variable must exist.
    fn may_skip_copy(&self, local: LocalId) -> bool {
        self.options.takes_shortcuts && !is_qualified(self.code.locals[local].modifiers)
    }

    fn is_own(&self, owner: Owner) -> bool {
        match owner {
            Owner::Local(local) => self.is_private(local),
            Owner::Global(global) => self.program.globals[global].storage == Storage::Static,
        }
    }
}
