//! From the high-level module to optimised SSA, in one walk that partially evaluates a function.
//!
//! A value is a list of scalars, and a place is a root and a path, so aggregates, vectors and matrices never reach the
//! low IR. Calls are walked inline, variables become SSA values as control flow joins, and the builder folds as it goes.
//! Knows nothing of syntax, and of its target only what [`Target`] tells.
//!
//! Internal to hlslc: this crate has no stable interface.

mod arithmetic;
mod bit_fields;
mod call;
mod control;
mod cost;
mod expression;
mod function;
mod groupshared;
mod handles;
mod hazards;
pub mod instructions;
mod intrinsics;
mod lowerer;
mod open_arrays;
mod place;
mod ports;
mod qualifiers;
mod relaxation;
mod scalars;
mod sharing;
mod summary;
mod target;
pub mod trace;
mod variables;
mod vectors;
mod walk;

pub use expression::Operand;
pub use hazards::Hazard;
pub use intrinsics::{Call, Detail, Sampling, shape_of};
pub use place::{Element, ElementId, Place, Root, Step, Stride, pick};
pub use scalars::{memory_scalar_type, memory_type, scalar_type};
pub use target::{Conventions, Setup, Target};
pub use variables::{Binding, Start};
pub use walk::{Leaves, Walk};
