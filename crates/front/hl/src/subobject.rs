//! The globals that describe parts of a ray-tracing state object. No code can refer to them.

use hlslc_source::{Span, Symbol};

#[derive(Clone, Debug)]
pub struct Subobject {
    pub name: Symbol,
    pub span: Span,
    pub ty: SubobjectType,
    /// The initialiser, which is all strings or all numbers, as [`SubobjectType::members`] says.
    pub strings: Vec<Symbol>,
    pub numbers: Vec<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SubobjectType {
    StateObjectConfig,
    GlobalRootSignature,
    LocalRootSignature,
    ExportsAssociation,
    ShaderConfig,
    PipelineConfig,
    PipelineConfigWithFlags,
    TriangleHitGroup,
    ProceduralHitGroup,
}

/// How many values initialise a subobject.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SubobjectMembers {
    Strings(usize),
    Numbers(usize),
}

impl SubobjectType {
    pub fn from_name(name: &str) -> Option<Self> {
        Some(match name {
            "StateObjectConfig" => Self::StateObjectConfig,
            "GlobalRootSignature" => Self::GlobalRootSignature,
            "LocalRootSignature" => Self::LocalRootSignature,
            "SubobjectToExportsAssociation" => Self::ExportsAssociation,
            "RaytracingShaderConfig" => Self::ShaderConfig,
            "RaytracingPipelineConfig" => Self::PipelineConfig,
            "RaytracingPipelineConfig1" => Self::PipelineConfigWithFlags,
            "TriangleHitGroup" => Self::TriangleHitGroup,
            "ProceduralPrimitiveHitGroup" => Self::ProceduralHitGroup,
            _ => return None,
        })
    }

    pub fn members(self) -> SubobjectMembers {
        match self {
            Self::StateObjectConfig | Self::PipelineConfig => SubobjectMembers::Numbers(1),
            Self::ShaderConfig | Self::PipelineConfigWithFlags => SubobjectMembers::Numbers(2),
            Self::GlobalRootSignature | Self::LocalRootSignature => SubobjectMembers::Strings(1),
            Self::ExportsAssociation | Self::TriangleHitGroup => SubobjectMembers::Strings(2),
            Self::ProceduralHitGroup => SubobjectMembers::Strings(3),
        }
    }
}
