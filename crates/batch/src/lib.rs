//! Builds the shaders of a manifest. `docs/batches.md` defines the format and what is promised.
//!
//! Internal to hlslc: this crate has no stable interface.

pub mod manifest;
