//! Subobjects: the parts of a ray-tracing state object that a library declares.

use hlslc_spec::numbered;

/// A named part of a state object.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Subobject {
    /// The name in the source.
    pub name: String,
    /// The kind and contents.
    pub value: SubobjectValue,
}

numbered! {
    /// The geometry that a hit group handles.
    HitGroupKind { Triangle, Procedural }
}

/// The contents of a subobject.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SubobjectValue {
    /// `StateObjectConfig`
    StateObjectConfig {
        /// `D3D12_STATE_OBJECT_FLAGS`
        flags: u32,
    },
    /// `GlobalRootSignature` or `LocalRootSignature`
    RootSignature {
        /// Whether it is local.
        local: bool,
        /// The serialised form.
        bytes: Vec<u8>,
        /// The source, which containers do not keep.
        text: String,
    },
    /// `SubobjectToExportsAssociation`
    Association {
        /// The subobject's name.
        subobject: String,
        /// The exports' names.
        exports: Vec<String>,
    },
    /// `RaytracingShaderConfig`
    ShaderConfig {
        /// In bytes.
        max_payload_size: u32,
        /// In bytes.
        max_attribute_size: u32,
    },
    /// `RaytracingPipelineConfig`, or with flags `RaytracingPipelineConfig1`
    PipelineConfig {
        /// The deepest nesting of `TraceRay`.
        max_recursion_depth: u32,
        /// `D3D12_RAYTRACING_PIPELINE_FLAGS`
        flags: Option<u32>,
    },
    /// `TriangleHitGroup` or `ProceduralPrimitiveHitGroup`. A shader that is absent has an empty name.
    HitGroup {
        /// Which of the two.
        kind: HitGroupKind,
        /// The any-hit shader.
        any_hit: String,
        /// The closest-hit shader.
        closest_hit: String,
        /// The intersection shader.
        intersection: String,
    },
}

numbered! {
    /// The kinds of subobject, numbered as D3D12 does.
    SubobjectKind {
        StateObjectConfig = 0, GlobalRootSignature = 1, LocalRootSignature = 2, SubobjectToExportsAssociation = 8,
        RaytracingShaderConfig = 9, RaytracingPipelineConfig = 10, HitGroup = 11, RaytracingPipelineConfig1 = 12,
    }
}

impl SubobjectValue {
    /// All of `D3D12_STATE_OBJECT_FLAGS`.
    pub const STATE_OBJECT_FLAGS: u32 = 0x7;
    /// All of `D3D12_RAYTRACING_PIPELINE_FLAGS`.
    pub const PIPELINE_FLAGS: u32 = 0x700;

    /// The kind that metadata and runtime data record.
    pub fn kind(&self) -> SubobjectKind {
        match self {
            SubobjectValue::StateObjectConfig { .. } => SubobjectKind::StateObjectConfig,
            SubobjectValue::RootSignature { local: false, .. } => SubobjectKind::GlobalRootSignature,
            SubobjectValue::RootSignature { local: true, .. } => SubobjectKind::LocalRootSignature,
            SubobjectValue::Association { .. } => SubobjectKind::SubobjectToExportsAssociation,
            SubobjectValue::ShaderConfig { .. } => SubobjectKind::RaytracingShaderConfig,
            SubobjectValue::PipelineConfig { flags: None, .. } => SubobjectKind::RaytracingPipelineConfig,
            SubobjectValue::PipelineConfig { flags: Some(_), .. } => SubobjectKind::RaytracingPipelineConfig1,
            SubobjectValue::HitGroup { .. } => SubobjectKind::HitGroup,
        }
    }
}
