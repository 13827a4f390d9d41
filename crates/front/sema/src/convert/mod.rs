//! Conversions: which exist, what they cost, and the expressions that perform them.

mod arithmetic;
mod cast;
mod classify;
mod flatten;
mod literal;
mod rank;
mod warning;

use hlslc_hl::{ExprId, Scalar};
use hlslc_source::Span;
use rustc_hash::FxHashMap;

pub(crate) use arithmetic::{c_arm_scalar, common_scalar, common_shape, promoted, unsigned};
pub(crate) use flatten::{Elements, Padding};

/// What the values of constants do not tell of how they were written.
#[derive(Clone, Default)]
pub(crate) struct Literals {
    /// The types of folded integers.
    spellings: FxHashMap<ExprId, Scalar>,
    last_float: Span,
}

impl Literals {
    pub fn note_float(&mut self, span: Span) {
        self.last_float = span;
    }
}
