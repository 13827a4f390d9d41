//! SPIR-V modules: building, writing, reading and listing them. Nothing here knows HLSL.
//!
//! Declaring something costs no output: [`Module::write`] keeps only what the entry points reach, and derives the
//! capabilities and extensions from that.
//!
//! Internal to hlslc: this crate has no stable interface.

mod annotations;
mod constants;
mod environment;
pub mod families;
mod instruction;
mod listing;
mod module;
mod read;
mod types;
mod write;

pub use environment::{Environment, Requirement, Version};
pub use instruction::{Id, Instruction, Instructions, Operand, op_of, string_operands};
pub use module::Module;
pub use read::{Binary, RawInstruction, ReadError, read_string};
pub use types::{Image, Type};
pub use write::WriteError;

/// The name of the usual set of extended instructions.
pub const GLSL: &str = "GLSL.std.450";
