//! Test tooling: finds miscompiles by running two compilations of one shader on the same inputs.
//!
//! `docs/testing.md` describes the method.

mod compare;
mod fuzz;
mod generate;
mod inputs;
mod recorder;
mod template;

pub use compare::{Verdict, compare, load};
pub use fuzz::{Compiler, Fault, Fuzzer};
pub use generate::generate;
