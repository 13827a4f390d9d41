//! The lexer and the C preprocessor: files in, one flat list of tokens out. Knows no grammar.
//!
//! Internal to hlslc: this crate has no stable interface.

mod condition;
mod directive;
mod expand;
mod fingerprint;
mod include;
mod lexer;
pub mod literal;
mod macros;
mod pragma;
mod predefined;
mod preprocessor;
mod print;
mod reuse;
mod stray;
mod token;
mod tokens;
mod window;

pub use fingerprint::{COMMAND_LINE, fingerprint};
pub use include::{FileProvider, FileSystem, caseless, normalize};
pub use pragma::{WarningAction, WarningPragmas};
pub use preprocessor::{Preprocessed, Request, Settings, preprocess};
pub use print::print;
pub use reuse::{Passage, Texts};
pub use stray::describe_stray;
pub use token::{Token, TokenKind};
pub use tokens::{Placed, Tokens};
