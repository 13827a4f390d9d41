//! Semantic analysis: names, types, overloads, templates and constants.
//!
//! One pass over the syntax tree builds the high-level program directly. A template is instantiated by checking its
//! syntax again with its parameters bound. Knows no DXIL.
//!
//! Internal to hlslc: this crate has no stable interface.

mod builtins;
mod call_graph;
mod checker;
mod constant;
mod convert;
mod decl;
mod declarations;
mod expr;
pub mod inquiry;
mod lint;
mod names;
mod stmt;
mod template;
mod types;
mod vulkan;

use hlslc_hl::Program;
use hlslc_source::{Diagnostics, Interner, Reported};
use hlslc_spec::Options;
use hlslc_syntax::ast::Ast;

use crate::checker::{Checked, Checker};
use crate::declarations::Declarations;
use crate::template::TemplateValue;
use crate::types::Qualified;

/// Checks a translation unit, reporting as many independent errors as it can.
pub fn check(
    ast: &Ast,
    names: Interner,
    options: &Options,
    diagnostics: &mut Diagnostics,
) -> Result<Program, Reported> {
    let mut checker = Checker::new(Declarations::new(ast, names), ast, options, diagnostics);
    checker.declare_all(ast.root);
    checker.check_requested_bodies();
    checker.complete_pointees();
    checker.check_call_graph();
    checker.check_availability();
    checker.check_placement();
    checker.diagnostics.check()?;
    checker.copy_written_uniforms();
    checker.replace_minimum_precision();
    Ok(checker.program)
}
