//! Conversions: which exist, what they cost, and the expressions that perform them.

mod arithmetic;
mod cast;
mod classify;
mod flatten;
mod literal;
mod rank;
mod warning;

pub(crate) use arithmetic::{c_arm_scalar, common_scalar, common_shape, promoted, unsigned};
pub(crate) use literal::Spellings;
