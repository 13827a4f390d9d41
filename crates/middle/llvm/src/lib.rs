//! Internal to hlslc, with no stable interface: LLVM 3.7 IR, its text and its bitcode.
//!
//! A [`Module`] is a set of tables that can be borrowed apart. To build or rewrite a function, take its [`Body`] out
//! of the module, work on it (through a [`Builder`] or directly), and put it back. Nothing is ever freed: whatever is
//! unplaced, removed or unreachable is not written. This crate knows nothing of DXIL.

mod analysis;
pub mod bitcode;
mod ir;
mod limits;
mod parse;
pub mod text;
mod verify;

pub use analysis::*;
pub use ir::*;
pub use parse::{ParseError, parse};
pub use verify::{VerifyError, verify, verify_body, verify_flow, verify_structure};
