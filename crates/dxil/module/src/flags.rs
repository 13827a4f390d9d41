//! Shader flags, and the optional features of a device that they call for.

bitflags::bitflags! {
    /// What a shader uses and how it was compiled, as its entry point's metadata records it.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct ShaderFlags: u64 {
        /// Compiled with `-Od`.
        const DISABLE_OPTIMIZATIONS = 1 << 0;
        /// Every operation is precise.
        const DISABLE_MATH_REFACTORING = 1 << 1;
        /// Uses doubles.
        const DOUBLES = 1 << 2;
        /// `[earlydepthstencil]`
        const EARLY_DEPTH_STENCIL = 1 << 3;
        /// Declares a byte-address or structured buffer.
        const RAW_AND_STRUCTURED_BUFFERS = 1 << 4;
        /// Uses 16-bit or minimum-precision values.
        const LOW_PRECISION = 1 << 5;
        /// Divides doubles, fuses them, or converts them to or from integers.
        const DOUBLE_EXTENSIONS = 1 << 6;
        /// Uses `msad4`.
        const MSAD = 1 << 7;
        /// Compiled with `-all-resources-bound`.
        const ALL_RESOURCES_BOUND = 1 << 8;
        /// Uses a viewport or render target index before the geometry stage.
        const VIEWPORT_AND_TARGET_INDEX = 1 << 9;
        /// Reads `SV_InnerCoverage`.
        const INNER_COVERAGE = 1 << 10;
        /// Writes `SV_StencilRef`.
        const STENCIL_REF = 1 << 11;
        /// Checks residency or clamps the level of detail.
        const TILED_RESOURCES = 1 << 12;
        /// Loads several components from a typed UAV.
        const UAV_LOAD_ADDITIONAL_FORMATS = 1 << 13;
        /// Compares samples at feature level 9.
        const LEVEL9_COMPARISON_FILTERING = 1 << 14;
        /// Declares more than eight UAVs.
        const MANY_UAVS = 1 << 15;
        /// Declares a UAV in a stage that feeds the rasteriser.
        const UAVS_AT_EVERY_STAGE = 1 << 16;
        /// Uses raw buffers in a shader model 4 compute shader.
        const COMPUTE_RAW_AND_STRUCTURED_4X = 1 << 17;
        /// Declares a rasteriser-ordered view.
        const RASTERIZER_ORDERED_VIEWS = 1 << 18;
        /// Uses wave or quad operations.
        const WAVE_OPS = 1 << 19;
        /// Uses 64-bit integers.
        const INT64_OPS = 1 << 20;
        /// Reads `SV_ViewID`.
        const VIEW_ID = 1 << 21;
        /// Reads `SV_Barycentrics` or a vertex's attribute.
        const BARYCENTRICS = 1 << 22;
        /// 16-bit types are exact, rather than minimum-precision.
        const NATIVE_LOW_PRECISION = 1 << 23;
        /// Uses `SV_ShadingRate`.
        const SHADING_RATE = 1 << 24;
        /// Uses a ray query or `GeometryIndex`.
        const RAYTRACING_TIER_1_1 = 1 << 25;
        /// Writes sampler feedback.
        const SAMPLER_FEEDBACK = 1 << 26;
        /// Uses 64-bit atomics on a typed resource.
        const ATOMIC64_ON_TYPED_RESOURCE = 1 << 27;
        /// Uses 64-bit atomics on groupshared memory.
        const ATOMIC64_ON_GROUPSHARED = 1 << 28;
        /// Takes derivatives in a mesh or amplification shader.
        const MESH_DERIVATIVES = 1 << 29;
        /// Uses `ResourceDescriptorHeap`.
        const RESOURCE_HEAP_INDEXING = 1 << 30;
        /// Uses `SamplerDescriptorHeap`.
        const SAMPLER_HEAP_INDEXING = 1 << 31;
        /// Uses 64-bit atomics on a resource that is not a root descriptor.
        const ATOMIC64_ON_HEAP_RESOURCE = 1 << 32;
        /// No two UAVs overlap.
        const RESOURCES_MAY_NOT_ALIAS = 1 << 33;
        /// Uses the texture operations of shader model 6.7.
        const ADVANCED_TEXTURE_OPS = 1 << 34;
        /// Writes a multisampled texture.
        const WRITABLE_MSAA_TEXTURES = 1 << 35;
        /// Uses `SampleCmpGrad` or `SampleCmpBias`.
        const SAMPLE_CMP_GRADIENT_OR_BIAS = 1 << 37;
        /// Reads the start vertex or instance.
        const EXTENDED_COMMAND_INFO = 1 << 38;
        /// A library function takes derivatives.
        const USES_DERIVATIVES = 1 << 39;
        /// A library function needs a thread group.
        const REQUIRES_GROUP = 1 << 40;
    }
}

const MINIMUM_PRECISION_FEATURE: u32 = 4;
const NATIVE_16BIT_FEATURE: u32 = 18;

/// The feature bit of each flag that has one, except for low precision, which has two.
const FEATURE_BITS: &[(ShaderFlags, u32)] = &[
    (ShaderFlags::DOUBLES, 0),
    (ShaderFlags::COMPUTE_RAW_AND_STRUCTURED_4X, 1),
    (ShaderFlags::UAVS_AT_EVERY_STAGE, 2),
    (ShaderFlags::MANY_UAVS, 3),
    (ShaderFlags::DOUBLE_EXTENSIONS, 5),
    (ShaderFlags::MSAD, 6),
    (ShaderFlags::LEVEL9_COMPARISON_FILTERING, 7),
    (ShaderFlags::TILED_RESOURCES, 8),
    (ShaderFlags::STENCIL_REF, 9),
    (ShaderFlags::INNER_COVERAGE, 10),
    (ShaderFlags::UAV_LOAD_ADDITIONAL_FORMATS, 11),
    (ShaderFlags::RASTERIZER_ORDERED_VIEWS, 12),
    (ShaderFlags::VIEWPORT_AND_TARGET_INDEX, 13),
    (ShaderFlags::WAVE_OPS, 14),
    (ShaderFlags::INT64_OPS, 15),
    (ShaderFlags::VIEW_ID, 16),
    (ShaderFlags::BARYCENTRICS, 17),
    (ShaderFlags::SHADING_RATE, 19),
    (ShaderFlags::RAYTRACING_TIER_1_1, 20),
    (ShaderFlags::SAMPLER_FEEDBACK, 21),
    (ShaderFlags::ATOMIC64_ON_TYPED_RESOURCE, 22),
    (ShaderFlags::ATOMIC64_ON_GROUPSHARED, 23),
    (ShaderFlags::MESH_DERIVATIVES, 24),
    (ShaderFlags::RESOURCE_HEAP_INDEXING, 25),
    (ShaderFlags::SAMPLER_HEAP_INDEXING, 26),
    (ShaderFlags::ATOMIC64_ON_HEAP_RESOURCE, 28),
    (ShaderFlags::ADVANCED_TEXTURE_OPS, 29),
    (ShaderFlags::WRITABLE_MSAA_TEXTURES, 30),
    (ShaderFlags::SAMPLE_CMP_GRADIENT_OR_BIAS, 31),
    (ShaderFlags::EXTENDED_COMMAND_INFO, 32),
    (ShaderFlags::USES_DERIVATIVES, 40),
    (ShaderFlags::REQUIRES_GROUP, 41),
];

impl ShaderFlags {
    /// These flags if `condition` holds, and none otherwise.
    #[must_use]
    pub const fn when(self, condition: bool) -> Self {
        if condition { self } else { Self::empty() }
    }

    /// The mask of optional features that the `SFI0` part stores.
    pub fn features(self) -> u64 {
        let native = self.contains(Self::NATIVE_LOW_PRECISION);
        let low_precision =
            (Self::LOW_PRECISION, if native { NATIVE_16BIT_FEATURE } else { MINIMUM_PRECISION_FEATURE });
        let present = FEATURE_BITS.iter().chain([&low_precision]).filter(|(flag, _)| self.contains(*flag));
        present.fold(0, |features, (_, bit)| features | 1 << bit)
    }
}
