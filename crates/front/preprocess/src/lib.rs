//! The lexer and the C preprocessor: files in, one flat list of tokens out. Knows no grammar.
//!
//! Internal to hlslc: this crate has no stable interface.

mod condition;
mod directive;
mod expand;
mod fingerprint;
mod include;
mod lexed;
mod lexer;
pub mod literal;
mod macros;
mod pragma;
mod predefined;
mod preprocessor;
mod print;
mod stray;
mod token;
mod window;

pub use fingerprint::{COMMAND_LINE, fingerprint};
pub use include::{FileProvider, FileSystem, caseless, normalize};
pub use lexed::Lexed;
pub use pragma::{WarningAction, WarningPragmas};
pub use preprocessor::{Preprocessed, Request, Settings, preprocess};
pub use print::print;
pub use stray::describe_stray;
pub use token::{Token, TokenKind};
