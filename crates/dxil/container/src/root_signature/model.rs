//! What a root signature holds. Discriminants and flags are Direct3D 12's.

use hlslc_dxil::ResourceClass;
use hlslc_spec::numbered;

/// A [`DescriptorRange::count`] without a limit.
pub const UNBOUNDED: u32 = u32::MAX;
/// A [`DescriptorRange::offset`] just after the previous range.
pub const APPEND: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Version {
    V1_0 = 1,
    V1_1 = 2,
}

impl Version {
    /// The version `1.minor`; anything newer counts as 1.1.
    pub fn from_minor(minor: u8) -> Version {
        if minor == 0 { Version::V1_0 } else { Version::V1_1 }
    }
}

numbered! {
    /// The stages that see a parameter.
    Visibility { All, Vertex, Hull, Domain, Geometry, Pixel, Amplification, Mesh }
}

/// What a root signature calls a descriptor of this class.
pub fn descriptor_name(class: ResourceClass) -> &'static str {
    ["SRV", "UAV", "CBV", "Sampler"][class as usize]
}

#[derive(Clone, Debug, PartialEq)]
pub struct RootSignature {
    pub version: Version,
    pub flags: u32,
    pub parameters: Vec<Parameter>,
    pub static_samplers: Vec<StaticSampler>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Parameter {
    pub kind: ParameterKind,
    pub visibility: Visibility,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ParameterKind {
    Table(Vec<DescriptorRange>),
    Constants {
        register: u32,
        space: u32,
        count: u32,
    },
    /// Never of a sampler.
    Descriptor {
        kind: ResourceClass,
        register: u32,
        space: u32,
        flags: u32,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DescriptorRange {
    pub kind: ResourceClass,
    pub count: u32,
    pub register: u32,
    pub space: u32,
    pub flags: u32,
    /// In descriptors from the start of the table.
    pub offset: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct StaticSampler {
    pub filter: u32,
    pub address_modes: [u32; 3],
    pub mip_lod_bias: f32,
    pub max_anisotropy: u32,
    pub comparison: u32,
    pub border_color: u32,
    pub min_lod: f32,
    pub max_lod: f32,
    pub register: u32,
    pub space: u32,
    pub visibility: Visibility,
}

/// A run of registers that some part of a root signature binds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Binding {
    pub kind: ResourceClass,
    pub space: u32,
    pub first: u32,
    /// Inclusive.
    pub last: u32,
    pub visibility: Visibility,
    /// Bound by a root SRV, UAV or CBV, which can only be a buffer.
    pub is_root_descriptor: bool,
}

impl RootSignature {
    /// The flag of a ray-tracing local root signature.
    pub const LOCAL: u32 = 0x80;

    /// Every run of registers: those of the parameters in order, then those of the static samplers.
    pub fn bindings(&self) -> Vec<Binding> {
        let mut bindings = Vec::new();
        let mut bind = |kind, space, first: u32, count: u32, visibility, is_root_descriptor| {
            let last = if count == UNBOUNDED { u32::MAX } else { first.saturating_add(count.saturating_sub(1)) };
            bindings.push(Binding { kind, space, first, last, visibility, is_root_descriptor });
        };
        for &Parameter { ref kind, visibility } in &self.parameters {
            match *kind {
                ParameterKind::Table(ref ranges) => {
                    for range in ranges {
                        bind(range.kind, range.space, range.register, range.count, visibility, false);
                    }
                }
                ParameterKind::Constants { register, space, .. } => {
                    bind(ResourceClass::CBuffer, space, register, 1, visibility, false);
                }
                ParameterKind::Descriptor { kind, register, space, .. } => {
                    bind(kind, space, register, 1, visibility, true)
                }
            }
        }
        for sampler in &self.static_samplers {
            bind(ResourceClass::Sampler, sampler.space, sampler.register, 1, sampler.visibility, false);
        }
        bindings
    }
}
