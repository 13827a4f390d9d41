//! Internal to hlslc, with no stable interface: a DXIL interpreter.
//!
//! A [`Program`] is a module decoded into scalar steps. A [`Machine`] runs it a wave at a time, and asks a [`Host`]
//! for everything outside the shader: resources, stage inputs and outputs. The interpreter judges the optimiser, so
//! it shares no arithmetic with it.

mod arithmetic;
mod finding;
mod host;
pub mod job;
mod machine;
mod math;
mod program;
mod value;

pub use arithmetic::Rounding;
pub use finding::{Finding, Problem};
pub use host::{Call, Descriptor, Host, Place, Refusal, Slot, Texel};
pub use machine::{Machine, Settings};
pub use program::{Program, Site};
pub use value::{Scalar, Word};
