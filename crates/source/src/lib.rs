//! Files, spans, symbols and diagnostics. Knows nothing of HLSL.
//!
//! Internal to hlslc: this crate has no stable interface.

mod arena;
mod diagnostic;
mod span;
mod symbol;

pub use arena::{Arena, Id, List, Pool};
pub use diagnostic::{Diagnostic, Diagnostics, Label, Reported, Severity};
pub use span::Span;
pub use symbol::{Interner, Symbol};
