//! Builds the shaders of a manifest. `docs/batches.md` defines the format and what is promised.
//!
//! A job gets its outputs in the first of three ways that works: the ledger shows that they are still right, the store
//! has the result of the same preprocessed input, or it is compiled. The first two only save time: whatever is missing
//! or damaged in them is done again.
//!
//! Internal to hlslc: this crate has no stable interface.

mod batch;
mod cache;
mod conflicts;
mod depfile;
mod digest;
mod host_structs;
pub mod manifest;
mod report;
mod snapshot;
mod watch;
mod workers;

pub use batch::Batch;
pub use depfile::Depfile;
pub use host_structs::HostFiles;
pub use report::{Report, Status};
pub use workers::on_threads;
