//! A builder that folds and numbers values as it emits them, and the passes that clean up after it.
//!
//! Nothing here moves, merges or copies an operation that involves other lanes across control flow.
//!
//! Internal to hlslc: this crate has no stable interface.

mod builder;
mod facts;
mod passes;
mod simplify;

pub use builder::{Builder, FloatMode};
pub use passes::{
    Effort, NonUniform, Pass, PreciseUses, flag_non_uniform_handles, make_precise, optimize, promote, remove_marks,
    remove_unreachable,
};
