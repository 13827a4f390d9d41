//! Test tooling: finds miscompiles by running two compilations of one shader on the same inputs.
//!
//! `docs/contributing/testing.md` describes the method.

mod compilers;
mod device;
mod fuzz;
mod generate;
mod template;
mod vulkan;

pub use compilers::{CommandCompiler, Compiled, Compiler, ServedCompiler};
pub use device::Device;
pub use fuzz::{Agreement, Fault, Form, Fuzzer};
pub use generate::{Feature, Shader, generate};
pub use template::Spelling;
pub use vulkan::Validator;
