//! The DXIL module layer of hlslc: resources, signatures, annotations and metadata.

#![warn(missing_docs)]

mod annotation;
mod component;
mod counters;
mod derive;
mod entry;
mod flags;
mod functions;
mod import;
mod marks;
mod metadata;
mod module;
mod node;
mod numbered;
mod ops;
mod options;
mod reflection;
mod resource;
mod signature;
mod source;
mod subobject;
mod trace;
mod unused;
mod view_id;

pub use annotation::*;
pub use component::*;
pub use counters::*;
pub use derive::*;
pub use entry::*;
pub use flags::*;
pub use hlslc_llvm as llvm;
pub use hlslc_spec::dxil_op::DxilOp;
pub use hlslc_spec::object::{ResourceClass, ResourceKind};
pub use hlslc_spec::semantic::{SignatureKind, SystemValue};
pub use hlslc_spec::{Profile, SignaturePacking, Stage, Version};
pub use marks::*;
pub use metadata::*;
pub use module::*;
pub use node::*;
pub use numbered::Numbered;
pub use ops::*;
pub use options::*;
pub use resource::*;
pub use signature::*;
pub use source::Sources;
pub use subobject::*;
pub use trace::*;
pub use view_id::*;
