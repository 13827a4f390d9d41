//! What a root signature holds. Discriminants and flags are Direct3D 12's.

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

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Visibility {
    #[default]
    All,
    Vertex,
    Hull,
    Domain,
    Geometry,
    Pixel,
    Amplification,
    Mesh,
}

impl Visibility {
    pub(crate) const VALUES: [Self; 8] = [
        Self::All,
        Self::Vertex,
        Self::Hull,
        Self::Domain,
        Self::Geometry,
        Self::Pixel,
        Self::Amplification,
        Self::Mesh,
    ];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum DescriptorKind {
    Srv,
    Uav,
    Cbv,
    Sampler,
}

impl DescriptorKind {
    pub(crate) const VALUES: [Self; 4] = [Self::Srv, Self::Uav, Self::Cbv, Self::Sampler];

    pub fn name(self) -> &'static str {
        ["SRV", "UAV", "CBV", "Sampler"][self as usize]
    }

    /// The letter of its registers.
    pub fn letter(self) -> char {
        ['t', 'u', 'b', 's'][self as usize]
    }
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
        kind: DescriptorKind,
        register: u32,
        space: u32,
        flags: u32,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DescriptorRange {
    pub kind: DescriptorKind,
    pub count: u32,
    pub register: u32,
    pub space: u32,
    pub flags: u32,
    /// In descriptors from the start of the table.
    pub offset: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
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
    pub kind: DescriptorKind,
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
                    bind(DescriptorKind::Cbv, space, register, 1, visibility, false);
                }
                ParameterKind::Descriptor { kind, register, space, .. } => {
                    bind(kind, space, register, 1, visibility, true)
                }
            }
        }
        for sampler in &self.static_samplers {
            bind(DescriptorKind::Sampler, sampler.space, sampler.register, 1, sampler.visibility, false);
        }
        bindings
    }
}
