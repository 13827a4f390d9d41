//! Compiles HLSL to DXIL and SPIR-V, in place of Microsoft's DXC.
//!
//! ```
//! use hlslc::{FileSystem, Options, Stage};
//!
//! let options = Options::builder(Stage::Pixel, (6, 6)).define("SCALE", 0.5).build()?;
//! let source = "float4 main(float4 color : COLOR) : SV_Target { return color * SCALE; }";
//! let output = hlslc::compile("dim.hlsl", source.into(), &options, &FileSystem).into_result()?;
//! assert!(output.object.starts_with(b"DXBC"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Choose options | [`Options::builder`], or [`Options::from_arguments`] for DXC's |
//! | Supply sources and includes | [`FileProvider`], [`FileSystem`] |
//! | Compile many shaders that share headers | [`Session`] |
//! | Read errors and warnings | [`Compilation::diagnostics`] |
//! | Learn what a shader includes | [`Compilation::includes`] |
//! | Learn its bindings and layouts | [`Output::reflect`] |
//! | Link libraries | [`link()`] |
//! | Make a container of a listing | [`assemble()`] |
//! | Compile from `build.rs` | [`build`] |
//! | Read or change a finished container | [`inspect`] |
//! | Compile again from a PDB | [`Recorded`] |
//! | Take a whole command line of DXC's, output files and all | [`Arguments`] |
//! | Ask the front end about a source, as an editor does | [`analysis`] |
//!
//! Every type is `Send` and `Sync` and there is no global state, so any number of threads may compile at once. A fault
//! in the compiler comes back as an error, not as a panic.

#![warn(missing_docs)]

pub mod analysis;
mod arguments;
mod assemble;
pub mod build;
mod builder;
mod compile;
mod diagnostic;
mod error;
mod explain;
mod float_mode;
mod front;
pub mod inspect;
mod link;
mod macro_trace;
mod options;
mod pipeline;
mod prefix_map;
mod recorded;
mod session;
mod stack;
mod warnings;

pub use arguments::{Action, ArgumentError, Arguments, Paths};
pub use assemble::assemble;
pub use builder::{HlslVersion, OptionsBuilder, Stage, Vulkan};
pub use compile::{Compilation, Output, compile, compile_file};
pub use diagnostic::Diagnostic;
pub use error::Error;
pub use explain::{closest_code, codes, explain};
pub use hlslc_container::ContainerOptions;
pub use hlslc_preprocess::{COMMAND_LINE, FileProvider, FileSystem};
pub use hlslc_reflect as reflect;
pub use hlslc_source::{Position as Location, Severity, decode};
pub use link::link;
pub use options::Options;
pub use recorded::Recorded;
pub use session::Session;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/rust-api.md")]
struct Manual;
