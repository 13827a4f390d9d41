//! The DXIL module layer of hlslc: LLVM IR together with typed values for all of its `dx.*` metadata.
//!
//! A [`Module`] is high-level or final. Build one with [`Module::new`] or read one with [`Module::load`], query and edit
//! its fields, let [`Module::derive`] update what follows from the code, and write the fields back with
//! [`Module::emit_metadata`]. This crate knows nothing of HLSL or of containers.
//!
//! ```
//! use hlslc_dxil::{Level, Module, Profile, Stage, Subobject, SubobjectValue, Version};
//!
//! let profile = Profile { stage: Stage::Library, model: Version::new(6, 3) };
//! let mut module = Module::new(Level::Final, profile, Default::default());
//! let value = SubobjectValue::PipelineConfig { max_recursion_depth: 2, flags: None };
//! module.subobjects.push(Subobject { name: "pipeline".into(), value });
//! module.emit_metadata();
//! assert_eq!(Module::load(module.llvm)?.subobjects, module.subobjects);
//! # Ok::<(), hlslc_dxil::MetadataError>(())
//! ```

#![warn(missing_docs)]

mod annotation;
mod bounds;
mod component;
mod counters;
mod derive;
mod entry;
mod flags;
mod functions;
mod helper_lanes;
mod import;
mod initializers;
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
pub use functions::{MANGLED_PREFIX, unmangled_name};
pub use helper_lanes::HELPER_LANE_FLAG;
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
