//! Internal to hlslc, with no stable interface: DXIL containers, their parts, root signatures, digests and listings.
//!
//! Reading trusts nothing in a file: every offset is checked, and memory is bounded by the file's size.

mod bytes;
mod container;
mod digest;
mod error;
pub mod listing;
pub mod parts;
mod pdb;
mod provenance;
mod rewrite;
pub mod root_signature;
mod wrap;
mod wrappers;
mod write;

pub use bytes::Put;
pub use container::{Container, DigestState, Part, PartKind, assemble};
pub use digest::md5;
pub use error::Error;
pub use parts::derived_parts;
pub use pdb::write_pdb;
pub use provenance::{Provenance, default_pdb_name, pdb_name_part};
pub use rewrite::{edit_parts, rewrite};
pub use wrap::wrap;
pub use wrappers::{unwrap, unwrap_as};
pub use write::{ContainerOptions, WriteOptions, Written, write};
