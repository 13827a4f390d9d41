//! The shader flags that one call of an operation calls for.

use std::ops::Range;

use hlslc_llvm::{Body, Value};
use hlslc_spec::intrinsic::recipe::barrier;

use crate::{DxilOp, HandleOrigin, Module, OpCall, ResourceClass, ResourceProperties, ScopedBarrier, ShaderFlags};

/// The positions of the texel offsets among the arguments.
const SAMPLE_OFFSETS: Range<usize> = 6..9;
const LOAD_OFFSETS: Range<usize> = 5..8;

/// [`ShaderFlags::RESOURCES_MAY_NOT_ALIAS`] stands here for any use of a UAV.
pub(super) fn of(module: &Module, body: &Body, call: OpCall<'_>) -> ShaderFlags {
    use DxilOp::*;
    let llvm = &module.llvm;
    let has_bits = |position, bits: u32| call.immediate(llvm, position).is_some_and(|value| value & bits != 0);
    let has_variable_offsets = |positions| {
        call.arguments
            .get(positions)
            .is_some_and(|offsets: &[Value]| !offsets.iter().all(|offset| offset.is_constant()))
    };
    let sampling = || {
        let has_clamp = !matches!(call.op, SampleLevel | SampleCmpLevelZero)
            && call.arguments.last().is_some_and(|&clamp| is_clamp(module, clamp));
        ShaderFlags::ADVANCED_TEXTURE_OPS.when(has_variable_offsets(SAMPLE_OFFSETS))
            | ShaderFlags::TILED_RESOURCES.when(has_clamp && module.has_validator(8))
    };
    let own = match call.op {
        CheckAccessFullyMapped => ShaderFlags::TILED_RESOURCES,
        Msad => ShaderFlags::MSAD,

        InnerCoverage => ShaderFlags::INNER_COVERAGE,
        ViewID => ShaderFlags::VIEW_ID,
        AllocateRayQuery | AllocateRayQuery2 | GeometryIndex => ShaderFlags::RAYTRACING_TIER_1_1,
        AttributeAtVertex => ShaderFlags::BARYCENTRICS.when(module.has_validator(6)),
        StartVertexLocation | StartInstanceLocation => ShaderFlags::EXTENDED_COMMAND_INFO,
        BufferLoad => uav_load(module, body, call),
        TextureLoad => {
            uav_load(module, body, call) | ShaderFlags::ADVANCED_TEXTURE_OPS.when(has_variable_offsets(LOAD_OFFSETS))
        }
        Sample | SampleBias | SampleLevel | SampleGrad | SampleCmp | SampleCmpLevelZero | SampleCmpGrad
        | SampleCmpBias => sampling(),
        SampleCmpLevel | TextureGatherRaw => ShaderFlags::ADVANCED_TEXTURE_OPS,
        TextureStoreSample => ShaderFlags::ADVANCED_TEXTURE_OPS | ShaderFlags::WRITABLE_MSAA_TEXTURES,
        CreateHandleFromHeap if has_bits(1, 1) => ShaderFlags::SAMPLER_HEAP_INDEXING,
        CreateHandleFromHeap => ShaderFlags::RESOURCE_HEAP_INDEXING,
        CreateHandle | CreateHandleForLib => {
            used_resource(module, module.created_resource(body, call).map(|resource| resource.properties))
        }
        AnnotateHandle => used_resource(
            module,
            call.arguments.last().and_then(|&value| ResourceProperties::from_constant(llvm, value)),
        ),
        Barrier => ShaderFlags::REQUIRES_GROUP.when(has_bits(0, barrier::WHOLE_GROUP.into())),
        BarrierByMemoryType | BarrierByMemoryHandle | BarrierByNodeRecordHandle => {
            ShaderFlags::REQUIRES_GROUP.when(ScopedBarrier::of(llvm, call).is_some_and(ScopedBarrier::needs_group))
        }
        _ => ShaderFlags::empty(),
    };
    // DXC 1.9 never sets the flag for sampler feedback, and its validator wants the same.
    own | ShaderFlags::WAVE_OPS.when(call.op.is_wave())
        | ShaderFlags::USES_DERIVATIVES.when(call.op.is_gradient() && !call.op.is_feedback())
}

/// The validator lets only the last sample of a function decide [`ShaderFlags::SAMPLE_CMP_GRADIENT_OR_BIAS`], among
/// those that could have a clamp. This is what `op` decides, if it is one.
pub(super) fn compares_with_gradient_or_bias(op: DxilOp) -> Option<bool> {
    match op {
        DxilOp::SampleCmpGrad | DxilOp::SampleCmpBias => Some(true),
        DxilOp::Sample | DxilOp::SampleBias | DxilOp::SampleGrad | DxilOp::SampleCmp => Some(false),
        _ => None,
    }
}

fn is_clamp(module: &Module, clamp: Value) -> bool {
    let constants = &module.llvm.constants;
    !constants.is_undef(clamp) && constants.as_float_bits(clamp).is_none_or(|bits| f32::from_bits(bits as u32) != 0.0)
}

/// The flags of a 64-bit atomic operation on `handle`.
pub(super) fn of_wide_atomic(module: &Module, body: &Body, handle: Value, origin: HandleOrigin<'_>) -> ShaderFlags {
    let annotation = handle.as_inst().and_then(|inst| OpCall::of(&module.llvm, body, inst));
    let is_element = matches!(annotation, Some(OpCall { op: DxilOp::AnnotateHandle, arguments: &[inner, _] })
        if is_library_element(module, body, inner));
    ShaderFlags::ATOMIC64_ON_TYPED_RESOURCE.when(origin.properties.is_some_and(|properties| properties.kind.is_typed()))
        | ShaderFlags::ATOMIC64_ON_HEAP_RESOURCE.when(origin.resource.is_none() || is_element)
}

fn uav_load(module: &Module, body: &Body, call: OpCall<'_>) -> ShaderFlags {
    let handle = call.arguments.first().copied().filter(|&handle| !is_library_element(module, body, handle));
    let properties = handle.and_then(|handle| module.handle_properties(body, handle));
    let uav = properties.filter(|properties| properties.class == ResourceClass::Uav);
    // Validator 1.0 takes every load from a UAV for one of several components.
    let is_wide = |uav: ResourceProperties| uav.kind.is_typed() && uav.component_count > 1 || !module.has_validator(1);
    ShaderFlags::UAV_LOAD_ADDITIONAL_FORMATS.when(uav.is_some_and(is_wide))
}

/// Whether `handle` is an unannotated element of a library's array, which the validator does not follow.
fn is_library_element(module: &Module, body: &Body, handle: Value) -> bool {
    let call = handle.as_inst().and_then(|inst| OpCall::of(&module.llvm, body, inst));
    let Some(OpCall { op: DxilOp::CreateHandleForLib, arguments: &[loaded] }) = call else { return false };
    loaded.as_inst().and_then(|load| body.operands(load).first()).is_some_and(|pointer| pointer.as_global().is_none())
}

fn used_resource(module: &Module, properties: Option<ResourceProperties>) -> ShaderFlags {
    match properties.filter(|properties| properties.class == ResourceClass::Uav) {
        Some(uav) => {
            // Earlier validators look only at the list of UAVs, and so miss those from the heap.
            let is_multisampled = uav.kind.is_multisampled() && module.has_validator(8);
            ShaderFlags::RESOURCES_MAY_NOT_ALIAS | ShaderFlags::WRITABLE_MSAA_TEXTURES.when(is_multisampled)
        }
        None => ShaderFlags::empty(),
    }
}
