//! LLVM 3.7 bitcode, written and read.

mod codes;
mod read;
mod write;

pub use read::{ReadError, read};
pub use write::{WriteOptions, write};
