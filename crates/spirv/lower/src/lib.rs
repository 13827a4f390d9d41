//! The HL module as SPIR-V.
//!
//! Internal to hlslc: this crate has no stable interface.

pub mod emit;
pub mod template;
pub mod types;
