//! Scopes, and finding what a name means.

mod bindings;
mod lookup;
mod scopes;
mod suggest;

pub(crate) use lookup::Resolved;
pub(crate) use scopes::{Callable, Entity, FieldRef, Horizon, OverloadsId, ScopeId, Scopes, Wanted};
