//! Files, spans, symbols and diagnostics. Knows nothing of HLSL.
//!
//! Internal to hlslc: this crate has no stable interface.

mod arena;
mod code;
mod diagnostic;
mod encoding;
mod layered;
mod map;
mod recency;
pub mod render;
pub mod search;
mod span;
mod suggest;
mod symbol;

pub use arena::{Arena, Id, List, Pool};
pub use code::Code;
pub use diagnostic::{Diagnostic, Diagnostics, Label, Reported, Severity};
pub use encoding::decode;
pub use layered::{Freeze, LayeredArena, LayeredMap, LayeredPool, table_bytes};
pub use map::{FileId, Position, Positions, SourceFile, SourceMap, Text};
pub use recency::newest_within;
pub use span::Span;
pub use suggest::{closest, did_you_mean};
pub use symbol::{Interner, Name, Symbol};
