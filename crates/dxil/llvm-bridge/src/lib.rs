//! Hands high-level or final DXIL to LLVM 14 as an [`inkwell::module::Module`].
//!
//! The crate is empty without its `llvm` feature, which needs LLVM 14's development files (Debian's `llvm-14-dev`).
//!
//! LLVM 14 is the last release whose pointers are typed by default, as DXIL's are, and it still reads the bitcode of
//! 3.7. The way is one-way: no validator or driver accepts what a modern LLVM writes.

#![cfg(feature = "llvm")]
#![warn(missing_docs)]

use std::fmt;

use hlslc_llvm::bitcode::{self, WriteOptions};
pub use inkwell;
use inkwell::context::Context;
use inkwell::memory_buffer::MemoryBuffer;
use inkwell::module::Module;

/// Why a module could not be handed over.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(String);

impl Error {
    fn new(cause: impl ToString) -> Error {
        Error(cause.to_string())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.0.trim_end())
    }
}

impl std::error::Error for Error {}

/// Copies `module` into `context`, and has LLVM's verifier check the copy.
pub fn convert<'context>(context: &'context Context, module: &hlslc_llvm::Module) -> Result<Module<'context>, Error> {
    let bitcode = bitcode::write(module, &WriteOptions::default());
    let buffer = MemoryBuffer::create_from_memory_range(&bitcode, "dxil");
    let converted = Module::parse_bitcode_from_buffer(&buffer, context).map_err(Error::new)?;
    converted.verify().map_err(Error::new)?;
    Ok(converted)
}

/// `module` as the bitcode of LLVM 14, which that and later releases of its tools read.
pub fn modern_bitcode(module: &hlslc_llvm::Module) -> Result<Vec<u8>, Error> {
    let buffer = convert(&Context::create(), module)?.write_bitcode_to_memory();
    Ok(buffer.as_slice().to_vec())
}
