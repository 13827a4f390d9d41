//! Scopes, and finding what a name means.

mod associated;
mod bindings;
mod dependence;
mod entity;
mod lookup;
mod overloads;
mod scopes;
mod search;
mod suggest;

pub(crate) use dependence::Dependence;
pub(crate) use entity::{Callable, Entity, FieldRef, Wanted};
pub(crate) use lookup::Resolved;
pub(crate) use overloads::{OverloadSetId, Overloads};
pub(crate) use scopes::{ScopeId, Scopes, Vantage};
