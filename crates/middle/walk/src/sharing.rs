//! Skips the copies that [`hlslc_hl::effects`] shows cannot be seen, given where the walk keeps each variable.

use hlslc_hl::effects::{Access, Actions, CallSite, Owner};
use hlslc_hl::{ExprId, ExprKind, GlobalId, LocalId, Storage};
use hlslc_spec::object::ObjectKind;

use crate::place::Root;
use crate::qualifiers::is_qualified;
use crate::{Target, Walk};

/// Memory that other threads may be using.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Shared {
    Group(GlobalId),
    Record,
    /// A structured buffer, or what a pointer leads to.
    Buffer,
}

impl<'a, T: Target<'a>> Walk<'a, T> {
    /// Whether the `out` or `inout` argument for `parameter` can be the caller's own place.
    pub fn passes_in_place(&self, parameter: LocalId, site: CallSite<'_>, index: usize) -> bool {
        // No value goes in to an `out` parameter, and its alias qualifies those that are stored.
        let is_output = matches!(self.code[site.arguments[index]].kind, ExprKind::Out(_));
        let is_fit = |owner| self.is_own(owner) && (!self.is_mesh_output(owner) || self.only_sets(parameter, site));
        (self.may_skip_copy(parameter) || (is_output && self.options.takes_shortcuts))
            && (self.effects.can_pass_in_place(site, index, &is_fit)
                || self.conventions.lends_shared_memory && self.shared_output(site.arguments[index]).is_some())
    }

    /// Whether the parts of a copied argument that come back unchanged are not stored, so that they cannot undo what
    /// other threads have written. The call must have no other way to write them. DXC stores those of a buffer.
    pub fn stores_only_changes(&self, site: CallSite<'_>, index: usize) -> bool {
        let memory = self.shared_output(site.arguments[index]).filter(|&memory| memory != Shared::Buffer);
        let Some((memory, callee)) = memory.zip(site.function).filter(|_| !self.conventions.lends_shared_memory) else {
            return false;
        };
        let callee = self.effects.of_function(callee);
        let is_written = callee.actions.contains(Actions::WRITES)
            && callee.groupshared.iter().any(|&global| memory == Shared::Group(global));
        let interferes = |&other: &ExprId| {
            let effects = self.effects.of_exprs([other]);
            self.shared_memory(other) == Some(memory)
                || effects.actions.contains(Actions::WRITES)
                || effects.writes.iter().any(|write| !self.is_own(write.owner))
                || memory == Shared::Record && self.types.has_object(self.code[other].ty)
        };
        let mut others = site.arguments[..index].iter().chain(&site.arguments[index + 1..]);
        !is_written && !callee.actions.contains(Actions::CALLS_UNKNOWN) && !others.any(interferes)
    }

    fn shared_output(&self, argument: ExprId) -> Option<Shared> {
        self.shared_memory(argument).filter(|_| self.program.is_passed_as_it_is(argument))
    }

    /// That of an argument which is passed as a place.
    fn shared_memory(&self, argument: ExprId) -> Option<Shared> {
        let (ExprKind::Out(place) | ExprKind::InOut(place) | ExprKind::Reference(place)) = self.code[argument].kind
        else {
            return None;
        };
        let kind = match self.code[self.code.root(place)].kind {
            ExprKind::Global(global) if self.program.globals[global].storage == Storage::Groupshared => {
                return Some(Shared::Group(global));
            }
            ExprKind::ResourceElement { resource, .. } => self.object(resource).kind,
            ExprKind::Local(local) => match self.root_of(local)? {
                Root::Groupshared(global) => return Some(Shared::Group(global)),
                Root::Element(element) => self.elements[element].object.kind,
                _ => return None,
            },
            _ => return None,
        };
        let is_buffer = kind == ObjectKind::RWStructuredBuffer || kind.is_pointer();
        if is_buffer { Some(Shared::Buffer) } else { kind.class().is_none().then_some(Shared::Record) }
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
