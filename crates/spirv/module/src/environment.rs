//! What a module may use, and what it asks for.

use std::borrow::Cow;

use spirv::Capability;

/// A version of SPIR-V. The discriminant is the minor number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Version {
    #[default]
    V1_0,
    V1_1,
    V1_2,
    V1_3,
    V1_4,
    V1_5,
    V1_6,
}

#[derive(Clone, Debug, Default)]
pub struct Environment {
    pub version: Version,
    /// The only extensions that may be used, if there is such a list. `KHR` stands for all of Khronos's.
    pub extensions: Option<Vec<String>>,
    /// Whether the code is for Vulkan's memory model, and not for GLSL's.
    pub has_vulkan_memory_model: bool,
    /// The greatest bound of ids, if it is not the one that every driver takes.
    pub id_limit: Option<u32>,
}

impl Environment {
    pub fn allows(&self, extension: &str) -> bool {
        let covers = |name: &String| name == extension || name == "KHR" && extension.starts_with("SPV_KHR_");
        self.extensions.as_ref().is_none_or(|names| names.iter().any(covers))
    }

    /// Whether `extension` is asked for by name, as one must be to win over its successor.
    pub fn names(&self, extension: &str) -> bool {
        self.extensions.iter().flatten().any(|name| name == extension)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Requirement {
    /// It brings the extension that the version needs for it.
    Capability(Capability),
    /// Left out where the version includes it.
    Extension(&'static str),
    /// A capability that the source asks for by number. It brings nothing.
    DeclaredCapability(u32),
    /// An extension that the source asks for by name, which is allowed whatever the environment says.
    DeclaredExtension(Cow<'static, str>),
}

impl From<Capability> for Requirement {
    fn from(capability: Capability) -> Self {
        Requirement::Capability(capability)
    }
}

impl From<&'static str> for Requirement {
    fn from(extension: &'static str) -> Self {
        Requirement::Extension(extension)
    }
}
