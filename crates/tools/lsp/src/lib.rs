//! The language server behind `hlslc --lsp`. `docs/editors.md` says what it offers.
//!
//! It keeps the text of the open documents and no analysis: the compiler's front end runs afresh for each check and
//! each question, so no answer is stale. What needs no preprocessing comes from tree-sitter.
//!
//! Internal to hlslc: this crate has no stable interface.

mod client;
mod completion;
mod cursor;
mod diagnostics;
mod hover;
mod inactive;
mod index;
mod lookup;
mod macros;
mod paths;
mod project;
mod references;
mod server;
mod signature;
mod structure;
mod symbols;
mod text;
mod tokens;
mod transport;
mod workspace;

pub use server::serve;
