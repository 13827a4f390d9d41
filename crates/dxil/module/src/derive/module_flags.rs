//! The shader flags that options, signatures and resources call for.
//!
//! A validator demands exactly the flags that it would compute itself, so the mistakes of old ones are kept.

use hlslc_spec::StageSet;

use super::scan::Scan;
use crate::{
    EntryPoint, Module, ResourceClass, ResourceKind, ShaderFlags, Stage, StageState, SubobjectValue, SystemValue,
};

/// The UAV slots of feature level 11.0.
const BASIC_UAV_SLOTS: u32 = 8;
const ALLOW_STATE_OBJECT_ADDITIONS: u32 = 0x4;
/// The flags that describe a function to its callers, and are not recorded for an entry point.
const LOCAL_FLAGS: ShaderFlags = ShaderFlags::USES_DERIVATIVES.union(ShaderFlags::REQUIRES_GROUP);

/// The flags of the whole module, given those of its code.
pub(super) fn complete(module: &Module, code: ShaderFlags) -> ShaderFlags {
    let mut flags = with_options(module, code) | of_resources(module);
    for entry in &module.entries {
        let own_code = if module.is_library() { Scan::of_calls(module, [entry.function]).needs.flags } else { code };
        flags |= of_signatures(module, entry) | of_stage(entry, own_code);
    }
    // A library records early depth testing with each of its entries.
    flags -= ShaderFlags::EARLY_DEPTH_STENCIL.when(module.is_library());
    flags -= ShaderFlags::MESH_DERIVATIVES.when(module.is_library() && !module.has_validator(8));
    flags - LOCAL_FLAGS
}

/// Whether the flags have a place for the choice of `-res-may-alias`, given those of the code.
pub(super) fn tells_aliasing(module: &Module, code: ShaderFlags) -> bool {
    let uses_uavs = match module.has_validator(8) {
        true => code.contains(ShaderFlags::RESOURCES_MAY_NOT_ALIAS),
        false => !module.resources[ResourceClass::Uav].is_empty(),
    };
    uses_uavs && module.profile().has_model(7)
}

pub(super) fn with_options(module: &Module, mut flags: ShaderFlags) -> ShaderFlags {
    let (options, uavs) = (module.options, &module.resources[ResourceClass::Uav]);
    if !module.has_validator(8) {
        flags |= ShaderFlags::WRITABLE_MSAA_TEXTURES.when(uavs.iter().any(|uav| uav.properties.kind.is_multisampled()));
    }
    flags.set(ShaderFlags::RESOURCES_MAY_NOT_ALIAS, tells_aliasing(module, flags) && !options.resources_may_alias);
    flags
        | of_subobjects(module).when(!module.has_validator(8))
        | ShaderFlags::NATIVE_LOW_PRECISION.when(options.native_16bit)
        | ShaderFlags::DISABLE_OPTIMIZATIONS.when(options.disable_optimizations)
        | ShaderFlags::ALL_RESOURCES_BOUND.when(options.all_resources_bound)
}

pub(super) fn of_stage(entry: &EntryPoint, code: ShaderFlags) -> ShaderFlags {
    match entry.state {
        StageState::Pixel { early_depth_stencil } => ShaderFlags::EARLY_DEPTH_STENCIL.when(early_depth_stencil),
        StageState::Mesh(_) | StageState::Amplification { .. } => {
            ShaderFlags::MESH_DERIVATIVES.when(code.contains(ShaderFlags::USES_DERIVATIVES))
        }
        _ => ShaderFlags::empty(),
    }
}

pub(super) fn of_signatures(module: &Module, entry: &EntryPoint) -> ShaderFlags {
    let (input, output, stage) = (&entry.signatures.input, &entry.signatures.output, entry.stage());
    let has_index = |signature: &crate::Signature| {
        signature.contains(SystemValue::ViewportArrayIndex) || signature.contains(SystemValue::RenderTargetArrayIndex)
    };
    let readers = if module.has_validator(4) { StageSet::PRIMITIVES } else { StageSet::GEOMETRY };
    let reads_index = readers.contains(stage) && has_index(input);
    let writes_index = matches!(stage, Stage::Vertex | Stage::Hull | Stage::Domain) && has_index(output);
    ShaderFlags::VIEWPORT_AND_TARGET_INDEX.when(reads_index || writes_index)
        | ShaderFlags::SHADING_RATE
            .when(input.contains(SystemValue::ShadingRate) || output.contains(SystemValue::ShadingRate))
        | ShaderFlags::BARYCENTRICS.when(input.contains(SystemValue::Barycentrics) && module.has_validator(6))
        | ShaderFlags::STENCIL_REF.when(output.contains(SystemValue::StencilRef))
}

fn of_resources(module: &Module) -> ShaderFlags {
    let uavs = &module.resources[ResourceClass::Uav];
    let slots = match module.has_validator(6) {
        true => uavs.iter().fold(0, |slots: u32, uav| slots.saturating_add(uav.binding.count)),
        false => uavs.len() as u32,
    };
    let stage = module.profile().stage;
    let is_unusual_stage = match module.has_validator(8) {
        true => matches!(stage, Stage::Vertex | Stage::Hull | Stage::Domain | Stage::Geometry),
        false => !matches!(stage, Stage::Compute | Stage::Pixel),
    };
    let has_raw = module
        .resources
        .iter()
        .any(|resource| matches!(resource.properties.kind, ResourceKind::RawBuffer | ResourceKind::StructuredBuffer));
    ShaderFlags::MANY_UAVS.when(slots > BASIC_UAV_SLOTS)
        | ShaderFlags::UAVS_AT_EVERY_STAGE.when(is_unusual_stage && !uavs.is_empty())
        | ShaderFlags::RASTERIZER_ORDERED_VIEWS.when(uavs.iter().any(|uav| uav.properties.rasterizer_ordered))
        | ShaderFlags::RAW_AND_STRUCTURED_BUFFERS.when(has_raw)
}

/// Before validator 1.8, each function has these too.
fn of_subobjects(module: &Module) -> ShaderFlags {
    let needs_tier_1_1 = module.subobjects.iter().any(|subobject| match subobject.value {
        SubobjectValue::PipelineConfig { flags, .. } => flags.is_some(),
        SubobjectValue::StateObjectConfig { flags } => flags & ALLOW_STATE_OBJECT_ADDITIONS != 0,
        _ => false,
    });
    ShaderFlags::RAYTRACING_TIER_1_1.when(needs_tier_1_1)
}
