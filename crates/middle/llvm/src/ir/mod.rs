//! The in-memory form of a module.

mod attributes;
mod body;
mod builder;
mod constants;
mod debug;
mod import;
mod instruction;
mod layout;
mod metadata;
mod module;
mod pool;
mod types;
mod value;

pub use attributes::*;
pub use body::*;
pub use builder::*;
pub use constants::*;
pub use debug::*;
pub use import::*;
pub use instruction::*;
pub use layout::*;
pub use metadata::*;
pub use module::*;
pub use types::*;
pub use value::*;
