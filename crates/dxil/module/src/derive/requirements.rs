//! The least shader model and validator that code needs.

use hlslc_llvm::FunctionId;
use hlslc_spec::StageSet;

use super::module_flags;
use super::scan::Scan;
use crate::{Module, ShaderFlags, Stage, UNVALIDATED, Version};

/// The first shader model 6 minor version of each feature.
const FEATURE_MODELS: [(ShaderFlags, u8); 6] = [
    (ShaderFlags::VIEW_ID.union(ShaderFlags::BARYCENTRICS), 1),
    (ShaderFlags::SHADING_RATE, 4),
    (ShaderFlags::SAMPLER_FEEDBACK.union(ShaderFlags::RAYTRACING_TIER_1_1), 5),
    (ShaderFlags::ATOMIC64_ON_GROUPSHARED.union(ShaderFlags::MESH_DERIVATIVES), 6),
    (ShaderFlags::ADVANCED_TEXTURE_OPS.union(ShaderFlags::WRITABLE_MSAA_TEXTURES), 7),
    (ShaderFlags::SAMPLE_CMP_GRADIENT_OR_BIAS.union(ShaderFlags::EXTENDED_COMMAND_INFO), 8),
];
const LAST_EARLY_FEATURE_MODEL: u8 = 2;
const NATIVE_16BIT: ShaderFlags = ShaderFlags::LOW_PRECISION.union(ShaderFlags::NATIVE_LOW_PRECISION);

/// What a function needs, together with all that it calls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Requirements {
    /// The first shader model that it can be linked for.
    pub model: Version,
    /// The stages that it can run in.
    pub stages: StageSet,
    /// The features that it uses.
    pub flags: ShaderFlags,
}

impl Default for Requirements {
    fn default() -> Self {
        Requirements { model: Version::new(6, 0), stages: StageSet::ALL, flags: ShaderFlags::empty() }
    }
}

impl ShaderFlags {
    /// The minor version of the shader model that brought each of the features.
    pub fn feature_models(self) -> impl Iterator<Item = u8> {
        let models = FEATURE_MODELS.into_iter().filter(move |row| self.intersects(row.0)).map(|row| row.1);
        models.chain(self.contains(NATIVE_16BIT).then_some(2))
    }
}

impl Module {
    /// What `function` of a final module needs. An entry point also needs its stage, signatures and attributes.
    pub fn requirements(&self, function: FunctionId) -> Requirements {
        self.find_requirements(function, false)
    }

    /// [`Self::requirements`] as the module's validator expects to find them in runtime data.
    pub fn recorded_requirements(&self, function: FunctionId) -> Requirements {
        self.find_requirements(function, true)
    }

    /// Early validators overlook callees, take the model from operations and a few flags, and allow derivatives only in
    /// pixel shaders.
    /// None narrows the stages for groupshared memory, or counts a patch constant function with its hull shader.
    fn find_requirements(&self, function: FunctionId, is_recorded: bool) -> Requirements {
        let is_early = is_recorded && !self.has_validator(8);
        let entry = self.entry_of(function);
        let patch_constant = entry.and_then(|entry| entry.state.patch_constant_function()).filter(|_| !is_recorded);
        let scan = match is_early {
            true => Scan::of_functions(self, [function]),
            false => Scan::of_calls(self, patch_constant.into_iter().chain([function])),
        };
        let Requirements { mut model, mut stages, flags } = scan.needs;
        let mut flags = module_flags::with_options(self, flags);
        let mut need = |condition: bool, minor| {
            let is_known = !is_early || minor <= LAST_EARLY_FEATURE_MODEL;
            model = model.max(Version::new(6, if condition && is_known { minor } else { 0 }));
        };
        if is_early && entry.is_none() && flags.contains(ShaderFlags::USES_DERIVATIVES) {
            stages = stages.intersection(StageSet::of(&[Stage::Pixel, Stage::Library]));
        }
        if flags.contains(ShaderFlags::REQUIRES_GROUP)
            && ((scan.has_group_barrier && self.has_validator(5)) || !is_recorded)
        {
            stages = stages.intersection(StageSet::GROUPS.with(&[Stage::Library]));
        }
        if let Some(entry) = entry {
            flags |= module_flags::of_signatures(self, entry) | module_flags::of_stage(entry, flags);
            stages = stages.intersection(StageSet::of(&[entry.stage()]));
            need(true, entry.stage().first_model().minor);
            need(entry.stage() == Stage::Compute && flags.contains(ShaderFlags::USES_DERIVATIVES), 6);
            need(entry.wave_size.is_some(), 6);
            need(entry.wave_size.is_some_and(|size| size.max != 0), 8);
        }
        flags.feature_models().for_each(|minor| need(true, minor));
        Requirements { model, stages, flags }
    }

    /// The first shader model that can hold every function of a final module.
    pub fn minimum_shader_model(&self) -> Version {
        let defined = self.llvm.defined_functions();
        defined
            .map(|(function, _)| self.requirements(function).model)
            .fold(self.profile().stage.first_model(), Version::max)
    }

    /// The first validator that accepts the module's shader model, flags and subobjects.
    pub fn minimum_validator_version(&self) -> Version {
        let for_view_id = if self.flags.contains(ShaderFlags::VIEW_ID) { 1 } else { 0 };
        let for_subobjects = if self.subobjects.is_empty() { 0 } else { 4 };
        Version::new(1, self.profile().model.minor.max(for_view_id).max(for_subobjects))
    }

    /// Raises the validator version to `version`, and returns whether it changed. Version 0.0 stays.
    pub fn upgrade_validator_version(&mut self, version: Version) -> bool {
        let is_upgrade = self.validator_version != UNVALIDATED && version > self.validator_version;
        if is_upgrade {
            self.validator_version = version;
        }
        is_upgrade
    }
}
