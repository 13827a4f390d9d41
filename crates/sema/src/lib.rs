//! Semantic analysis: names, types, overloads, templates and constants.
//!
//! Internal to hlslc: this crate has no stable interface.

use hlslc_hl::Program;
use hlslc_source::{Diagnostics, Interner, Reported, Span};
use hlslc_spec::Options;
use hlslc_syntax::ast::Ast;

/// Checks a translation unit.
pub fn check(_: &Ast, _: Interner, _: &Options, diagnostics: &mut Diagnostics) -> Result<Program, Reported> {
    Err(diagnostics.error("unsupported", Span::NONE, "semantic analysis is not supported yet"))
}
