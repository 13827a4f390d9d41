//! The syntax tree and the parser that builds it. Knows which names are types or templates, and no more of types.
//!
//! Internal to hlslc: this crate has no stable interface.

pub mod ast;

pub use ast::Ast;
