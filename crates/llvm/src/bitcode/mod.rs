//! LLVM 3.7 bitcode, written and read.

mod codes;
mod write;

pub use write::{WriteOptions, write};
