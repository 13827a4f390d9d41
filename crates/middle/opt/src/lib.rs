//! A builder that folds and numbers values as it emits them, and the passes that clean up after it.
//!
//! Nothing here moves, merges or copies an operation that involves other lanes across control flow. All that is
//! known of the target is its [`Dialect`].
//!
//! Internal to hlslc: this crate has no stable interface.

mod builder;
mod dialect;
mod facts;
mod passes;
mod simplify;

pub use builder::{Builder, FloatMode};
pub use dialect::{Access, Dialect, HandleKind, Lanes, Operation, Primitive, Role};
pub use passes::{
    Effort, NonUniform, Pass, PreciseUses, Strictness, expand, flag_non_uniform_handles, make_precise, optimize,
    promote, remove_marks, remove_unreachable, resolve_choices,
};

/// The address space of the memory that a thread group shares.
pub const GROUPSHARED_SPACE: u32 = 3;
