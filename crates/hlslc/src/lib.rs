//! Compiles HLSL to DXIL, taking the arguments of Microsoft's DXC.
//!
//! ```
//! let options = hlslc::Options::from_arguments(["-T", "ps_6_6", "-E", "main"])?;
//! let source = "float4 main(float4 color : COLOR) : SV_Target { return color * 0.5; }";
//! let compilation = hlslc::compile("dim.hlsl", source.into(), &options, &hlslc::FileSystem);
//! for diagnostic in &compilation.diagnostics {
//!     eprint!("{diagnostic}");
//! }
//! assert!(compilation.output.is_some_and(|output| output.object.starts_with(b"DXBC")));
//! # Ok::<(), hlslc::ArgumentError>(())
//! ```
//!
//! There is no global state, so any number of threads may compile at once.

#![warn(missing_docs)]

#[doc(hidden)]
pub mod analysis;
mod arguments;
mod compile;
mod diagnostic;
pub mod inspect;
mod options;
mod pipeline;
mod stack;
mod warnings;

pub use arguments::{Action, ArgumentError, Arguments, Paths};
pub use compile::{Compilation, Output, compile};
pub use diagnostic::{Diagnostic, Location};
pub use hlslc_preprocess::{FileProvider, FileSystem};
pub use hlslc_reflect as reflect;
pub use hlslc_source::{Severity, decode};
pub use options::{ContainerOptions, Options};
