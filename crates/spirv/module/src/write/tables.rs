//! Which capability each enumerant needs in Vulkan, and which extension each capability.

use spirv::{BuiltIn, Capability as C, Decoration, ExecutionMode, ExecutionModel, GroupOperation, ImageFormat, Op};

use crate::families::is_among;
use crate::{Environment, Requirement, Version};

pub(super) fn is_ray_tracing(model: ExecutionModel) -> bool {
    (ExecutionModel::RayGenerationKHR as u32..=ExecutionModel::CallableKHR as u32).contains(&(model as u32))
}

/// Whether `mode` says how a shader changes the stencil reference.
pub(super) fn is_stencil_promise(mode: ExecutionMode) -> bool {
    (ExecutionMode::StencilRefUnchangedFrontAMD as u32..=ExecutionMode::StencilRefLessBackAMD as u32)
        .contains(&(mode as u32))
}

pub(super) fn of_model(model: ExecutionModel, environment: &Environment) -> Option<C> {
    use ExecutionModel as M;
    Some(match model {
        M::TessellationControl | M::TessellationEvaluation => C::Tessellation,
        M::Geometry => C::Geometry,
        M::TaskNV | M::MeshNV => C::MeshShadingNV,
        M::TaskEXT | M::MeshEXT => C::MeshShadingEXT,
        _ if !is_ray_tracing(model) => return None,
        _ if environment.names("SPV_NV_ray_tracing") => C::RayTracingNV,
        _ => C::RayTracingKHR,
    })
}

pub(super) fn of_mode(mode: ExecutionMode) -> Option<Requirement> {
    use ExecutionMode as M;
    Some(match mode {
        M::PostDepthCoverage => C::SampleMaskPostDepthCoverage.into(),
        M::DenormPreserve => C::DenormPreserve.into(),
        M::DenormFlushToZero => C::DenormFlushToZero.into(),
        M::SignedZeroInfNanPreserve => C::SignedZeroInfNanPreserve.into(),
        M::StencilRefReplacingEXT => C::StencilExportEXT.into(),
        _ if is_stencil_promise(mode) => C::StencilExportEXT.into(),
        M::DerivativeGroupQuadsKHR => C::ComputeDerivativeGroupQuadsKHR.into(),
        M::DerivativeGroupLinearKHR => C::ComputeDerivativeGroupLinearKHR.into(),
        M::QuadDerivativesKHR | M::RequireFullQuadsKHR => C::QuadControlKHR.into(),
        M::PixelInterlockOrderedEXT | M::PixelInterlockUnorderedEXT => C::FragmentShaderPixelInterlockEXT.into(),
        M::SampleInterlockOrderedEXT | M::SampleInterlockUnorderedEXT => C::FragmentShaderSampleInterlockEXT.into(),
        M::ShadingRateInterlockOrderedEXT | M::ShadingRateInterlockUnorderedEXT => {
            C::FragmentShaderShadingRateInterlockEXT.into()
        }
        M::EarlyAndLateFragmentTestsAMD => "SPV_AMD_shader_early_and_late_fragment_tests".into(),
        M::MaximallyReconvergesKHR => "SPV_KHR_maximal_reconvergence".into(),
        _ => return None,
    })
}

pub(super) fn of_number(op: Op, bits: u32) -> Option<C> {
    Some(match (op, bits) {
        (Op::TypeInt, 8) => C::Int8,
        (Op::TypeInt, 16) => C::Int16,
        (Op::TypeInt, 64) => C::Int64,
        (Op::TypeFloat, 16) => C::Float16,
        (Op::TypeFloat, 64) => C::Float64,
        _ => return None,
    })
}

pub(super) fn of_format(format: ImageFormat) -> Option<C> {
    use ImageFormat as F;
    match format {
        F::Unknown | F::Rgba32f | F::Rgba16f | F::R32f | F::Rgba8 | F::Rgba8Snorm => None,
        F::Rgba32i | F::Rgba16i | F::Rgba8i | F::R32i | F::Rgba32ui | F::Rgba16ui | F::Rgba8ui | F::R32ui => None,
        F::R64ui | F::R64i => Some(C::Int64ImageEXT),
        _ => Some(C::StorageImageExtendedFormats),
    }
}

pub(super) fn of_decoration(decoration: Decoration) -> Option<Requirement> {
    Some(match decoration {
        Decoration::Sample => C::SampleRateShading.into(),
        Decoration::Stream => C::GeometryStreams.into(),
        Decoration::LinkageAttributes => C::Linkage.into(),
        Decoration::NonUniform => C::ShaderNonUniform.into(),
        Decoration::PerVertexKHR => C::FragmentBarycentricKHR.into(),
        Decoration::CounterBuffer | Decoration::UserSemantic => "SPV_GOOGLE_hlsl_functionality1".into(),
        Decoration::UserTypeGOOGLE => "SPV_GOOGLE_user_type".into(),
        _ => return None,
    })
}

pub(super) fn of_built_in(built_in: BuiltIn) -> Option<C> {
    use BuiltIn as B;
    Some(match built_in {
        B::ClipDistance => C::ClipDistance,
        B::CullDistance => C::CullDistance,
        B::SampleId | B::SamplePosition => C::SampleRateShading,
        B::SubgroupSize | B::NumSubgroups | B::SubgroupId | B::SubgroupLocalInvocationId => C::GroupNonUniform,
        B::SubgroupEqMask | B::SubgroupGeMask | B::SubgroupGtMask | B::SubgroupLeMask | B::SubgroupLtMask => {
            C::GroupNonUniformBallot
        }
        B::BaseVertex | B::BaseInstance | B::DrawIndex => C::DrawParameters,
        B::PrimitiveShadingRateKHR | B::ShadingRateKHR => C::FragmentShadingRateKHR,
        B::DeviceIndex => C::DeviceGroup,
        B::ViewIndex => C::MultiView,
        B::FragStencilRefEXT => C::StencilExportEXT,
        B::ViewportMaskNV => C::ShaderViewportMaskNV,
        B::FullyCoveredEXT => C::FragmentFullyCoveredEXT,
        B::BaryCoordKHR | B::BaryCoordNoPerspKHR => C::FragmentBarycentricKHR,
        B::FragSizeEXT | B::FragInvocationCountEXT => C::FragmentDensityEXT,
        _ => return None,
    })
}

impl Environment {
    /// The extension that `built_in` needs in any stage, if that is not allowed.
    pub fn forbidden_extension(&self, built_in: BuiltIn) -> Option<&'static str> {
        let name = extension_of(of_built_in(built_in)?, self)?;
        (!is_in_core(name, self.version) && !self.allows(name)).then_some(name)
    }
}

pub(super) fn of_operation(op: Op) -> Option<C> {
    Some(match op {
        _ if is_among(op, Op::ImageQuerySizeLod, Op::ImageQuerySamples) => C::ImageQuery,
        _ if (op as u32) < Op::DPdxFine as u32 => return None,
        _ if is_among(op, Op::DPdxFine, Op::FwidthCoarse) => C::DerivativeControl,
        Op::EmitStreamVertex | Op::EndStreamPrimitive => C::GeometryStreams,
        Op::ImageSparseRead => C::SparseResidency,
        _ if is_among(op, Op::ImageSparseSampleImplicitLod, Op::ImageSparseTexelsResident) => C::SparseResidency,
        Op::GroupNonUniformElect => C::GroupNonUniform,
        _ if is_among(op, Op::GroupNonUniformAll, Op::GroupNonUniformAllEqual) => C::GroupNonUniformVote,
        _ if is_among(op, Op::GroupNonUniformBroadcast, Op::GroupNonUniformBallotFindMSB) => C::GroupNonUniformBallot,
        Op::GroupNonUniformShuffle | Op::GroupNonUniformShuffleXor => C::GroupNonUniformShuffle,
        Op::GroupNonUniformShuffleUp | Op::GroupNonUniformShuffleDown => C::GroupNonUniformShuffleRelative,
        Op::GroupNonUniformQuadBroadcast | Op::GroupNonUniformQuadSwap => C::GroupNonUniformQuad,
        Op::GroupNonUniformQuadAllKHR | Op::GroupNonUniformQuadAnyKHR => C::QuadControlKHR,
        Op::GroupNonUniformPartitionEXT => C::GroupNonUniformPartitionedEXT,
        Op::DemoteToHelperInvocation | Op::IsHelperInvocationEXT => C::DemoteToHelperInvocation,
        _ if is_among(op, Op::SDot, Op::SUDotAccSat) => C::DotProduct,
        Op::ReadClockKHR => C::ShaderClockKHR,
        _ => return None,
    })
}

/// Of arithmetic across `lanes`.
pub(super) fn of_group_operation(lanes: GroupOperation) -> C {
    match lanes {
        GroupOperation::Reduce | GroupOperation::InclusiveScan | GroupOperation::ExclusiveScan => {
            C::GroupNonUniformArithmetic
        }
        GroupOperation::ClusteredReduce => C::GroupNonUniformClustered,
        _ => C::GroupNonUniformPartitionedEXT,
    }
}

pub(super) fn least_version(capability: C) -> Version {
    match capability {
        _ if (C::GroupNonUniform as u32..=C::GroupNonUniformQuad as u32).contains(&(capability as u32)) => {
            Version::V1_3
        }
        C::GroupNonUniformPartitionedEXT | C::VulkanMemoryModel => Version::V1_3,
        C::RayTracingKHR | C::MeshShadingEXT => Version::V1_4,
        _ => Version::V1_0,
    }
}

pub(super) fn extension_of(capability: C, environment: &Environment) -> Option<&'static str> {
    let descriptor_indexing = C::ShaderNonUniform as u32..=C::StorageTexelBufferArrayNonUniformIndexing as u32;
    Some(match capability {
        _ if descriptor_indexing.contains(&(capability as u32)) => "SPV_EXT_descriptor_indexing",
        C::StorageBuffer16BitAccess
        | C::UniformAndStorageBuffer16BitAccess
        | C::StoragePushConstant16
        | C::StorageInputOutput16 => "SPV_KHR_16bit_storage",
        C::DrawParameters => "SPV_KHR_shader_draw_parameters",
        C::DeviceGroup => "SPV_KHR_device_group",
        C::MultiView => "SPV_KHR_multiview",
        C::FragmentShadingRateKHR => "SPV_KHR_fragment_shading_rate",
        C::SampleMaskPostDepthCoverage => "SPV_KHR_post_depth_coverage",
        C::DenormPreserve | C::DenormFlushToZero | C::SignedZeroInfNanPreserve => "SPV_KHR_float_controls",
        C::RayQueryKHR => "SPV_KHR_ray_query",
        C::RayTracingKHR => "SPV_KHR_ray_tracing",
        C::RayTracingNV => "SPV_NV_ray_tracing",
        C::StencilExportEXT => "SPV_EXT_shader_stencil_export",
        C::Int64ImageEXT => "SPV_EXT_shader_image_int64",
        C::ShaderClockKHR => "SPV_KHR_shader_clock",
        C::QuadControlKHR => "SPV_KHR_quad_control",
        C::ShaderViewportIndexLayerEXT => "SPV_EXT_shader_viewport_index_layer",
        C::ShaderViewportMaskNV => "SPV_NV_viewport_array2",
        C::FragmentFullyCoveredEXT => "SPV_EXT_fragment_fully_covered",
        C::MeshShadingNV => "SPV_NV_mesh_shader",
        C::MeshShadingEXT => "SPV_EXT_mesh_shader",
        C::FragmentBarycentricKHR => "SPV_KHR_fragment_shader_barycentric",
        C::ComputeDerivativeGroupQuadsKHR | C::ComputeDerivativeGroupLinearKHR => {
            const OLDER: &str = "SPV_NV_compute_shader_derivatives";
            if environment.names(OLDER) { OLDER } else { "SPV_KHR_compute_shader_derivatives" }
        }
        C::FragmentDensityEXT => "SPV_EXT_fragment_invocation_density",
        C::GroupNonUniformPartitionedEXT => "SPV_NV_shader_subgroup_partitioned",
        C::VulkanMemoryModel => "SPV_KHR_vulkan_memory_model",
        C::PhysicalStorageBufferAddresses => "SPV_KHR_physical_storage_buffer",
        C::FragmentShaderSampleInterlockEXT
        | C::FragmentShaderShadingRateInterlockEXT
        | C::FragmentShaderPixelInterlockEXT => "SPV_EXT_fragment_shader_interlock",
        C::DemoteToHelperInvocation => "SPV_EXT_demote_to_helper_invocation",
        C::DotProduct => "SPV_KHR_integer_dot_product",
        C::CooperativeMatrixKHR => "SPV_KHR_cooperative_matrix",
        _ => return None,
    })
}

pub(super) fn is_in_core(extension: &str, version: Version) -> bool {
    let since = match extension {
        "SPV_KHR_16bit_storage"
        | "SPV_KHR_device_group"
        | "SPV_KHR_multiview"
        | "SPV_KHR_shader_draw_parameters"
        | "SPV_KHR_storage_buffer_storage_class" => Version::V1_3,
        "SPV_KHR_float_controls" | "SPV_GOOGLE_hlsl_functionality1" => Version::V1_4,
        "SPV_EXT_descriptor_indexing" | "SPV_KHR_physical_storage_buffer" | "SPV_KHR_vulkan_memory_model" => {
            Version::V1_5
        }
        "SPV_EXT_demote_to_helper_invocation" | "SPV_KHR_integer_dot_product" | "SPV_KHR_non_semantic_info" => {
            Version::V1_6
        }
        _ => return false,
    };
    version >= since
}
