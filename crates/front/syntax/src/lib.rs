//! The syntax tree and the parser that builds it. Knows which names are types or templates, and no more of types.
//!
//! Internal to hlslc: this crate has no stable interface.

pub mod ast;
mod parser;
mod scopes;
mod words;

pub use ast::Ast;
pub use parser::{Standard, Syntax, parse_leniently};
