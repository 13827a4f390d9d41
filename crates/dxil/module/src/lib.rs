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
#[expect(missing_docs, reason = "the names are those of the specification")]
pub mod op;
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

pub use crate::op::DxilOp;
pub use annotation::{
    Annotations, FieldAnnotation, FunctionAnnotation, MatrixAnnotation, MatrixOrientation, ParameterAnnotation,
    ParameterQualifier, StructAnnotation, TemplateArgument,
};
pub use component::ComponentType;
pub use counters::{Counter, Counters};
pub use derive::{GROUPSHARED_ADDRESS_SPACE, LEAST_PAYLOAD_SIZE, Requirements, ScopedBarrier};
pub use entry::{DomainState, EntryPoint, HullState, MeshState, RayState, StageState};
pub use flags::{ShaderFlags, feature_names};
pub use functions::{MANGLED_PREFIX, unmangled_name};
pub use helper_lanes::HELPER_LANE_FLAG;
pub use hlslc_llvm as llvm;
pub use hlslc_spec::binding::{Binding, UNBOUNDED, register_letter};
pub use hlslc_spec::object::{ResourceClass, ResourceKind};
pub use hlslc_spec::pipeline::{
    GeometryState, InputPrimitive, Interpolation, MeshTopology, Partitioning, STREAM_COUNT, TessellatorDomain,
    TessellatorOutput, Topology, WaveSize,
};
pub use hlslc_spec::semantic::{SignatureKind, SystemValue};
pub use hlslc_spec::{Numbered, PayloadAccess, Profile, SignaturePacking, Stage, Version};
pub use marks::{CONTROL_FLOW_HINTS, FlowHint, Mark, VariableLayout, add_flow_hints, copy_marks, flow_hints};
pub use metadata::{MetadataError, View, WAVE_RANGE, WAVE_SIZE, is_known_metadata};
pub use module::{Level, Module, UNVALIDATED};
pub use node::{
    DispatchGridField, NODE_RECORD_ADDRESS_SPACE, NodeId, NodeInfo, NodeLaunch, NodePort, NodeRecord, NodeState,
    node_handle_name, node_handle_type,
};
pub use ops::{
    BREAK_CONDITION, OP_PREFIX, OpCall, Ops, binding_from_constant, binding_to_constant, function_name, handle_type,
    hit_object_type, is_leaf_type, overload_kind, overload_of,
};
pub use options::ModuleOptions;
pub use resource::{FeedbackKind, Resource, ResourceProperties, Resources, without_arrays};
pub use signature::{Location, PackError, Signature, SignatureElement, Signatures};
pub use source::Sources;
pub use subobject::{HitGroupKind, Subobject, SubobjectKind, SubobjectValue};
pub use trace::HandleOrigin;
pub use view_id::{Dependencies, MAX_SIGNATURE_SCALARS, ViewIdState, push_mask, stream_count};
