//! Stages, shader models and target profiles.

use std::fmt;

use crate::table;

/// A shader model, DXIL version or validator version.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, derive_more::Display)]
#[display("{major}.{minor}")]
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

table! {
    /// A kind of shader. The discriminants are DXIL's.
    ///
    /// A row has its name in `[shader("...")]`, its profile prefix and its first shader model 6 minor version.
    Stage: (&'static str, &'static str, u8) {
        Pixel => ("pixel", "ps", 0),
        Vertex => ("vertex", "vs", 0),
        Geometry => ("geometry", "gs", 0),
        Hull => ("hull", "hs", 0),
        Domain => ("domain", "ds", 0),
        Compute => ("compute", "cs", 0),
        Library => ("library", "lib", 1),
        RayGeneration => ("raygeneration", "lib", 3),
        Intersection => ("intersection", "lib", 3),
        AnyHit => ("anyhit", "lib", 3),
        ClosestHit => ("closesthit", "lib", 3),
        Miss => ("miss", "lib", 3),
        Callable => ("callable", "lib", 3),
        Mesh => ("mesh", "ms", 5),
        Amplification => ("amplification", "as", 5),
        Node => ("node", "lib", 8),
    }
}

impl Stage {
    pub fn is_ray_tracing(self) -> bool {
        use Stage::*;
        matches!(self, RayGeneration | Intersection | AnyHit | ClosestHit | Miss | Callable)
    }

    /// The stage that `[shader("name")]` means.
    pub fn from_name(name: &str) -> Option<Stage> {
        Stage::ALL.iter().copied().find(|&stage| stage.name() == name && stage != Stage::Library)
    }

    /// The stage of profiles that start with `prefix`, such as `ps`.
    pub fn from_prefix(prefix: &str) -> Option<Stage> {
        Stage::ALL.iter().copied().find(|stage| stage.prefix() == prefix)
    }

    pub fn name(self) -> &'static str {
        self.row().0
    }

    pub fn prefix(self) -> &'static str {
        self.row().1
    }

    pub fn first_model(self) -> Version {
        Version::new(6, self.row().2)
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
