//! A tree-sitter grammar for HLSL, which extends tree-sitter-hlsl, and its queries.
//!
//! ```
//! let mut parser = tree_sitter::Parser::new();
//! parser.set_language(&hlslc_tree_sitter::LANGUAGE.into()).expect("the parser fits the runtime");
//! let tree = parser.parse("cbuffer Frame : register(b0) { float time; }", None);
//! assert!(tree.is_some_and(|tree| !tree.root_node().has_error()));
//! ```

#![warn(missing_docs)]

use tree_sitter_language::LanguageFn;

/// The language, for a `tree_sitter::Parser`.
#[expect(unsafe_code, reason = "the generated parser is C")]
pub const LANGUAGE: LanguageFn = {
    unsafe extern "C" {
        fn tree_sitter_hlsl() -> *const ();
    }
    // SAFETY: tree-sitter generated this function, which is all that `from_raw` asks.
    unsafe { LanguageFn::from_raw(tree_sitter_hlsl) }
};

/// Captures for syntax highlighting, under Neovim's names. Of several for one node, the last holds.
pub const HIGHLIGHTS_QUERY: &str = include_str!("../../queries/highlights.scm");

/// Captures what can be folded as `@fold`.
pub const FOLDS_QUERY: &str = include_str!("../../queries/folds.scm");

/// Captures each declaration as `@definition.KIND`, with its `@name`.
pub const OUTLINE_QUERY: &str = include_str!("../../queries/outline.scm");
