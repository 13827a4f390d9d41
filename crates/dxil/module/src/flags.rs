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

const MINIMUM_PRECISION_FEATURE: u64 = 1 << 4;
const NATIVE_16BIT_FEATURE: u64 = 1 << 18;

/// Each optional feature: its bit, the flag that calls for it, and its name. The last two are only for a linker.
#[rustfmt::skip]
const FEATURES: &[(u32, ShaderFlags, Option<&str>)] = &[
    (0, ShaderFlags::DOUBLES, Some("Double-precision floating point")),
    (1, ShaderFlags::COMPUTE_RAW_AND_STRUCTURED_4X, Some("Raw and Structured buffers")),
    (2, ShaderFlags::UAVS_AT_EVERY_STAGE, Some("UAVs at every shader stage")),
    (3, ShaderFlags::MANY_UAVS, Some("64 UAV slots")),
    (4, ShaderFlags::LOW_PRECISION, Some("Minimum-precision data types")),
    (5, ShaderFlags::DOUBLE_EXTENSIONS, Some("Double-precision extensions for 11.1")),
    (6, ShaderFlags::MSAD, Some("Shader extensions for 11.1")),
    (7, ShaderFlags::LEVEL9_COMPARISON_FILTERING, Some("Comparison filtering for feature level 9")),
    (8, ShaderFlags::TILED_RESOURCES, Some("Tiled resources")),
    (9, ShaderFlags::STENCIL_REF, Some("PS Output Stencil Ref")),
    (10, ShaderFlags::INNER_COVERAGE, Some("PS Inner Coverage")),
    (11, ShaderFlags::UAV_LOAD_ADDITIONAL_FORMATS, Some("Typed UAV Load Additional Formats")),
    (12, ShaderFlags::RASTERIZER_ORDERED_VIEWS, Some("Raster Ordered UAVs")),
    (13, ShaderFlags::VIEWPORT_AND_TARGET_INDEX,
        Some("SV_RenderTargetArrayIndex or SV_ViewportArrayIndex from any shader feeding rasterizer")),
    (14, ShaderFlags::WAVE_OPS, Some("Wave level operations")),
    (15, ShaderFlags::INT64_OPS, Some("64-Bit integer")),
    (16, ShaderFlags::VIEW_ID, Some("View Instancing")),
    (17, ShaderFlags::BARYCENTRICS, Some("Barycentrics")),
    (18, ShaderFlags::LOW_PRECISION, Some("Use native low precision")),
    (19, ShaderFlags::SHADING_RATE, Some("Shading Rate")),
    (20, ShaderFlags::RAYTRACING_TIER_1_1, Some("Raytracing tier 1.1 features")),
    (21, ShaderFlags::SAMPLER_FEEDBACK, Some("Sampler feedback")),
    (22, ShaderFlags::ATOMIC64_ON_TYPED_RESOURCE, Some("64-bit Atomics on Typed Resources")),
    (23, ShaderFlags::ATOMIC64_ON_GROUPSHARED, Some("64-bit Atomics on Group Shared")),
    (24, ShaderFlags::MESH_DERIVATIVES, Some("Derivatives in mesh and amplification shaders")),
    (25, ShaderFlags::RESOURCE_HEAP_INDEXING, Some("Resource descriptor heap indexing")),
    (26, ShaderFlags::SAMPLER_HEAP_INDEXING, Some("Sampler descriptor heap indexing")),
    (27, ShaderFlags::empty(), Some("Reserved")),
    (28, ShaderFlags::ATOMIC64_ON_HEAP_RESOURCE, Some("64-bit Atomics on Heap Resources")),
    (29, ShaderFlags::ADVANCED_TEXTURE_OPS, Some("Advanced Texture Ops")),
    (30, ShaderFlags::WRITABLE_MSAA_TEXTURES, Some("Writeable MSAA Textures")),
    (31, ShaderFlags::SAMPLE_CMP_GRADIENT_OR_BIAS, Some("SampleCmp with gradient or bias")),
    (32, ShaderFlags::EXTENDED_COMMAND_INFO, Some("Extended command info")),
    (40, ShaderFlags::USES_DERIVATIVES, None),
    (41, ShaderFlags::REQUIRES_GROUP, None),
];

/// The name of each optional feature in a mask from [`ShaderFlags::features`].
pub fn feature_names(features: u64) -> impl Iterator<Item = &'static str> {
    FEATURES.iter().filter(move |(bit, ..)| features >> bit & 1 != 0).filter_map(|&(.., name)| name)
}

impl ShaderFlags {
    /// These flags if `condition` holds, and none otherwise.
    #[must_use]
    pub const fn when(self, condition: bool) -> Self {
        if condition { self } else { Self::empty() }
    }

    /// The mask of optional features that the `SFI0` part stores.
    pub fn features(self) -> u64 {
        let present = FEATURES.iter().filter(|(_, flag, _)| self.intersects(*flag));
        // Low precision is one of two features.
        let is_native = self.contains(Self::NATIVE_LOW_PRECISION);
        let other = if is_native { MINIMUM_PRECISION_FEATURE } else { NATIVE_16BIT_FEATURE };
        present.fold(0, |features, (bit, ..)| features | 1 << bit) & !other
    }
}
