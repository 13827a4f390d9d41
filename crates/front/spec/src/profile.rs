//! Stages, shader models and target profiles.

use std::fmt;

/// A shader model, DXIL version or validator version.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Version {
    pub major: u8,
    pub minor: u8,
}

impl Version {
    pub const NEWEST_MODEL: Version = Version::new(6, 9);

    pub const fn new(major: u8, minor: u8) -> Self {
        Version { major, minor }
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.major, self.minor)
    }
}

/// A kind of shader. The discriminants are DXIL's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[repr(u8)]
pub enum Stage {
    Pixel,
    Vertex,
    Geometry,
    Hull,
    Domain,
    Compute,
    Library,
    RayGeneration,
    Intersection,
    AnyHit,
    ClosestHit,
    Miss,
    Callable,
    Mesh,
    Amplification,
    Node,
}

/// Each stage with its name in `[shader("...")]`, its profile prefix and its first shader model 6 minor version.
const STAGES: [(Stage, &str, &str, u8); 16] = [
    (Stage::Pixel, "pixel", "ps", 0),
    (Stage::Vertex, "vertex", "vs", 0),
    (Stage::Geometry, "geometry", "gs", 0),
    (Stage::Hull, "hull", "hs", 0),
    (Stage::Domain, "domain", "ds", 0),
    (Stage::Compute, "compute", "cs", 0),
    (Stage::Library, "library", "lib", 1),
    (Stage::RayGeneration, "raygeneration", "lib", 3),
    (Stage::Intersection, "intersection", "lib", 3),
    (Stage::AnyHit, "anyhit", "lib", 3),
    (Stage::ClosestHit, "closesthit", "lib", 3),
    (Stage::Miss, "miss", "lib", 3),
    (Stage::Callable, "callable", "lib", 3),
    (Stage::Mesh, "mesh", "ms", 5),
    (Stage::Amplification, "amplification", "as", 5),
    (Stage::Node, "node", "lib", 8),
];

impl Stage {
    pub fn is_ray_tracing(self) -> bool {
        use Stage::*;
        matches!(self, RayGeneration | Intersection | AnyHit | ClosestHit | Miss | Callable)
    }

    pub fn from_number(number: u32) -> Option<Stage> {
        STAGES.get(number as usize).map(|row| row.0)
    }

    /// The stage that `[shader("name")]` means.
    pub fn from_name(name: &str) -> Option<Stage> {
        STAGES.iter().find(|row| row.1 == name && row.0 != Stage::Library).map(|row| row.0)
    }

    /// The stage of profiles that start with `prefix`, such as `ps`.
    pub fn from_prefix(prefix: &str) -> Option<Stage> {
        STAGES.iter().find(|row| row.2 == prefix).map(|row| row.0)
    }

    pub fn name(self) -> &'static str {
        STAGES[self as usize].1
    }

    pub fn prefix(self) -> &'static str {
        STAGES[self as usize].2
    }

    pub fn first_model(self) -> Version {
        Version::new(6, STAGES[self as usize].3)
    }
}

/// What `-T` names: a stage and a shader model.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Profile {
    pub stage: Stage,
    pub model: Version,
}

impl Profile {
    /// `lib_6_x`: a library that only a linker reads, for any shader model.
    pub const OFFLINE: Profile = Profile { stage: Stage::Library, model: Version::new(6, 15) };

    pub fn is_offline(self) -> bool {
        self == Profile::OFFLINE
    }

    /// Whether the shader model is `6.minor` or later.
    pub fn has_model(self, minor: u8) -> bool {
        self.model >= Version::new(6, minor)
    }

    pub fn dxil_version(self) -> Version {
        Version::new(1, if self.is_offline() { Version::NEWEST_MODEL.minor } else { self.model.minor })
    }
}

impl fmt::Display for Profile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_offline() {
            return f.write_str("lib_6_x");
        }
        write!(f, "{}_{}_{}", self.stage.prefix(), self.model.major, self.model.minor)
    }
}
