//! The in-memory form of a module.

pub mod attributes;
pub mod body;
pub mod builder;
pub mod constants;
pub mod debug;
pub mod import;
pub mod instruction;
pub mod layout;
pub mod metadata;
pub mod module;
mod pool;
pub mod types;
pub mod value;
