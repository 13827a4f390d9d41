//! The globals that describe parts of a ray-tracing state object. No code can refer to them.

use hlslc_source::{Span, Symbol};

use self::SubobjectMembers::{Numbers, Strings};

#[derive(Clone, Debug)]
pub struct Subobject {
    pub name: Symbol,
    pub span: Span,
    pub ty: SubobjectType,
    /// The initialiser, which is all strings or all numbers, as [`SubobjectType::members`] says.
    pub strings: Vec<Symbol>,
    pub numbers: Vec<u32>,
}

hlslc_spec::table! {
    /// Its row has its name in HLSL.
    SubobjectType: (&'static str, SubobjectMembers) {
        StateObjectConfig => ("StateObjectConfig", Numbers(1)),
        GlobalRootSignature => ("GlobalRootSignature", Strings(1)),
        LocalRootSignature => ("LocalRootSignature", Strings(1)),
        ExportsAssociation => ("SubobjectToExportsAssociation", Strings(2)),
        ShaderConfig => ("RaytracingShaderConfig", Numbers(2)),
        PipelineConfig => ("RaytracingPipelineConfig", Numbers(1)),
        PipelineConfigWithFlags => ("RaytracingPipelineConfig1", Numbers(2)),
        TriangleHitGroup => ("TriangleHitGroup", Strings(2)),
        ProceduralHitGroup => ("ProceduralPrimitiveHitGroup", Strings(3)),
    }
}

/// How many values initialise a subobject.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SubobjectMembers {
    Strings(usize),
    Numbers(usize),
}

impl SubobjectType {
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|ty| ty.row().0 == name)
    }

    pub fn members(self) -> SubobjectMembers {
        self.row().1
    }
}
