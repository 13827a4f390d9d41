//! The rules that concern several flags, applied once all are read.

use hlslc_debug::Level;
use hlslc_spec::{HlslVersion, Stage, Version};

use super::{Action, Arguments};
use crate::options::Goal;

/// Before this, a resource keeps its register even if it is not used.
const FIRST_MODEL_WITH_SPACES: Version = Version::new(5, 1);

/// Flags that cannot be given together.
const RIVALS: &[(&str, &str)] = &[
    ("-Zpr", "-Zpc"),
    ("-Gfa", "-Gfp"),
    ("-pack-prefix-stable", "-pack-optimized"),
    ("-Zi", "-Zs"),
    ("-Zss", "-Zsb"),
    ("-Zs", "-Qsource_in_debug_module"),
    ("-Qkeep_reflect_in_dxil", "-Qstrip_reflect_from_dxil"),
    ("-Qstrip_priv", "-setprivate"),
    ("-Qpdb_in_private", "-setprivate"),
    ("-Qpdb_in_private", "-Qstrip_priv"),
];

const LIBRARY_FLAGS: [&str; 3] = ["-exports", "-export-shaders-only", "-default-linkage"];

impl Arguments {
    pub(super) fn check(&mut self) -> Result<(), String> {
        if let Some((first, second)) = RIVALS.iter().find(|rivals| self.has(rivals.0) && self.has(rivals.1)) {
            return Err(format!("{first} and {second} cannot be used together"));
        }
        self.settle_vulkan()?;
        if let Some(model) = self.promoted_model {
            let message = format!("promoting shader model {model} to the profile {}", self.options.language.profile);
            self.options.notices.push((hlslc_source::Code::ProfilePromotion, message));
            self.options.language.legacy_resource_reservation |= model < FIRST_MODEL_WITH_SPACES;
        }
        if self.threads.is_some() && self.action != Action::Batch {
            return Err("--jobs needs --batch".to_owned());
        }
        if !self.options.passes.is_empty() && self.action != Action::Assemble {
            return Err("--pass needs --assemble".to_owned());
        }
        if self.has("-Gec") && !self.has("-HV") {
            self.options.language.hlsl_version = HlslVersion::V2016;
        }
        if matches!(self.action, Action::Preprocess | Action::Dependencies) {
            self.options.goal = Goal::Preprocessed;
            self.options.preprocessor.for_printing = true;
        } else if self.options.goal == Goal::RootSignature {
            self.options.preprocessor.root_signature_macro = Some(self.options.language.entry.clone());
        } else if matches!(self.action, Action::Compile | Action::Link) {
            self.settle_unvalidated_library()?;
            self.check_compilation()?;
            self.check_debug_information()?;
        } else if self.has("-Fd") && !matches!(self.action, Action::Batch | Action::Recompile) {
            return Err("-Fd needs a source to compile, not a container".to_owned());
        }
        Ok(())
    }

    pub(super) fn has_rival_of(&self, flag: &str) -> bool {
        RIVALS.iter().any(|&(first, second)| first == flag && self.has(second) || second == flag && self.has(first))
    }

    /// No validator knows `lib_6_1`, `lib_6_2` or `lib_6_x`, so only a linker reads them.
    fn settle_unvalidated_library(&mut self) -> Result<(), String> {
        let profile = self.options.language.profile;
        let is_known = self.is_for_spirv || (profile.has_model(3) && !profile.is_offline());
        if !self.has("-T") || profile.stage != Stage::Library || is_known {
            return Ok(());
        }
        if !profile.is_offline() && self.options.language.validates {
            return Err(format!(
                "{profile} needs -Vd, as no validator supports it; lib_6_3 is the first that one does"
            ));
        }
        if self.has("-validator-version") && self.options.language.validator_version != Version::default() {
            return Err(format!("{profile} needs validator version 0.0"));
        }
        self.options.language.library.external_by_default |= profile.is_offline() && !self.has("-default-linkage");
        (self.options.language.validator_version, self.options.language.validates) = (Version::default(), false);
        Ok(())
    }

    fn check_debug_information(&mut self) -> Result<(), String> {
        let level = self.options.debug.level;
        if self.options.debug.embed && level != Level::Lines {
            return Err("-Qembed_debug needs -Zi".to_owned());
        }
        self.options.debug.embed &= !self.options.container.strip_debug;
        if level == Level::None && self.has("-Zss") { Err("-Zss needs -Zi or -Zs".to_owned()) } else { Ok(()) }
    }

    fn check_compilation(&self) -> Result<(), String> {
        let language = &self.options.language;
        let (profile, validator) = (language.profile, language.validator_version);
        let is_too_old =
            validator != Version::default() && validator < profile.dxil_version() && profile.stage != Stage::Library;
        let problem = if !self.has("-T") {
            "the target profile is missing; give one such as -T ps_6_6"
        } else if language.native_16bit && (!profile.has_model(2) || language.hlsl_version < HlslVersion::V2018) {
            "-enable-16bit-types needs shader model 6.2 and HLSL 2018, or later"
        } else if language.denorm.is_some() && !profile.has_model(2) {
            "-denorm needs shader model 6.2 or later"
        } else if language.backward_compatible && language.hlsl_version > HlslVersion::V2016 {
            "-Gec needs -HV 2016"
        } else if self.has("-Gfa") && !language.all_resources_bound && !self.is_for_spirv {
            "-Gfa needs -all-resources-bound"
        } else if profile.stage != Stage::Library && LIBRARY_FLAGS.iter().any(|flag| self.has(flag)) {
            "-exports, -export-shaders-only and -default-linkage need a library profile"
        } else if language.library.payload_qualifiers == Some(true) && !profile.has_model(6) {
            "-enable-payload-qualifiers needs shader model 6.6 or later"
        } else if self.has("--rename-resources") {
            "--rename-resources needs --rewrite and a container"
        } else if is_too_old && !self.is_for_spirv {
            return Err(format!("validator version {validator} does not support the profile {profile}"));
        } else {
            return Ok(());
        };
        Err(problem.to_owned())
    }
}
