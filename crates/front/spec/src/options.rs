//! The options that change what a program means or how it is compiled.

use crate::vulkan::{Environment, VulkanOptions};
use crate::{Profile, Version};

crate::named! {
    /// As `-HV` spells it.
    pub HlslVersion { V2016 = "2016", V2017 = "2017", V2018 = "2018", V2021 = "2021", V202x = "202x" }
}

/// How a matrix lies in memory.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Orientation {
    RowMajor,
    #[default]
    ColumnMajor,
}

/// What happens to 32-bit denormal floats.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Denorm {
    Any,
    Preserve,
    FlushToZero,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FlowPreference {
    /// `-Gfa`
    Avoid,
    /// `-Gfp`
    Prefer,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SignaturePacking {
    #[default]
    PrefixStable,
    Optimized,
}

/// What a library shows to others.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LibraryOptions {
    /// `-exports`: each exported name with the function that it stands for. Empty to export under their own names.
    pub exports: Vec<(String, String)>,
    /// `-export-shaders-only`
    pub shaders_only: bool,
    /// `-default-linkage external`
    pub external_by_default: bool,
    /// `-enable-payload-qualifiers` or `-disable-payload-qualifiers`
    pub payload_qualifiers: Option<bool>,
    /// The main source's name without its folder. The function that initialises statics is named after it.
    pub file_name: String,
}

/// Parsed and checked options, as the phases read them.
#[derive(Clone, Debug, PartialEq)]
pub struct Options {
    pub profile: Profile,
    pub entry: String,
    pub hlsl_version: HlslVersion,
    /// Version 0.0 means that no validator is targeted, and ranks newest.
    pub validator_version: Version,
    /// 0 to 3; `-Od` is 0.
    pub optimization_level: u8,
    /// Whether `-Od` gives each statement an instruction to stop on. False with `-opt-disable debug-nops`.
    pub pads_statements: bool,
    /// `-enable-16bit-types`
    pub native_16bit: bool,
    /// `-Zpr`, `-Zpc`
    pub orientation: Orientation,
    pub denorm: Option<Denorm>,
    /// `-Gis`
    pub ieee_strict: bool,
    pub flow_preference: Option<FlowPreference>,
    pub signature_packing: SignaturePacking,
    /// `-Gec`
    pub backward_compatible: bool,
    /// `-flegacy-resource-reservation`
    pub legacy_resource_reservation: bool,
    /// `-fhlsl-unused-resource-bindings=reserve-all`
    pub reserves_unused_resources: bool,
    pub all_resources_bound: bool,
    pub resources_may_alias: bool,
    /// False under `-Vd`, which also lets undefined values pass.
    pub validates: bool,
    /// False only in tests, to make every copy that the language asks for and to skip optional passes.
    pub takes_shortcuts: bool,
    pub auto_binding_space: Option<u32>,
    /// The semantics named by `-precise-output`.
    pub precise_outputs: Vec<String>,
    /// `-force-rootsig-ver`
    pub root_signature_version: Version,
    pub library: LibraryOptions,
    /// Set by `-spirv`.
    pub vulkan: Option<VulkanOptions>,
}

impl Options {
    /// Whether `read(...)` and `write(...)` on the fields of a ray payload take effect.
    pub fn has_payload_qualifiers(&self) -> bool {
        let is_possible = self.profile.stage == crate::Stage::Library && self.profile.has_model(6);
        is_possible && self.library.payload_qualifiers.unwrap_or(self.profile.has_model(7))
    }

    /// Whether `export` functions are part of a SPIR-V module. Vulkan refuses one that has any; only a linker takes it.
    pub fn has_vulkan_exports(&self) -> bool {
        let is_unchecked_library = self.profile.stage == crate::Stage::Library && !self.validates;
        self.vulkan.as_ref().is_some_and(|it| it.environment == Environment::Universal1_5 || is_unchecked_library)
    }

    /// The options under which a file's declarations are parsed and checked. They have no entry point, exports or
    /// stage, other than whether it is a library, so that the shaders of all stages can share a checked header. Only
    /// the checks that follow the last declaration may depend on those.
    pub fn for_declarations(&self) -> Options {
        let mut options = Options { entry: String::new(), precise_outputs: Vec::new(), ..self.clone() };
        options.library.exports.clear();
        if options.profile.stage != crate::Stage::Library {
            options.profile.stage = crate::Stage::Compute;
        }
        options
    }

    /// DXC's defaults for `profile`.
    pub fn new(profile: Profile) -> Self {
        Options {
            profile,
            entry: "main".to_owned(),
            hlsl_version: HlslVersion::V2021,
            validator_version: Version::new(1, 9),
            optimization_level: 3,
            pads_statements: true,
            native_16bit: false,
            orientation: Orientation::ColumnMajor,
            denorm: None,
            ieee_strict: false,
            flow_preference: None,
            signature_packing: SignaturePacking::PrefixStable,
            backward_compatible: false,
            legacy_resource_reservation: false,
            reserves_unused_resources: false,
            all_resources_bound: false,
            resources_may_alias: false,
            validates: true,
            takes_shortcuts: true,
            auto_binding_space: None,
            precise_outputs: Vec::new(),
            root_signature_version: Version::new(1, 1),
            library: LibraryOptions::default(),
            vulkan: None,
        }
    }
}
