//! The settings of `-spirv`, and the names that they and the `vk::` attributes take.

use crate::{Version, named};

named! {
    /// `-fspv-target-env=`. Each can do what those before it can.
    #[derive(Default)]
    pub Environment {
        #[default]
        Vulkan1_0 = "vulkan1.0",
        Vulkan1_1 = "vulkan1.1",
        Vulkan1_1Spirv1_4 = "vulkan1.1spirv1.4",
        Vulkan1_2 = "vulkan1.2",
        Universal1_5 = "universal1.5",
        Vulkan1_3 = "vulkan1.3",
    }
}

impl Environment {
    pub fn spirv_version(self) -> Version {
        Version::new(1, [0, 3, 4, 5, 5, 6][self as usize])
    }
}

named! {
    /// What `-fspv-extension=` can name.
    pub Extension {
        Storage16Bit = "SPV_KHR_16bit_storage",
        ComputeDerivatives = "SPV_KHR_compute_shader_derivatives",
        DeviceGroup = "SPV_KHR_device_group",
        FloatControls = "SPV_KHR_float_controls",
        Barycentrics = "SPV_KHR_fragment_shader_barycentric",
        ShadingRate = "SPV_KHR_fragment_shading_rate",
        MaximalReconvergence = "SPV_KHR_maximal_reconvergence",
        Multiview = "SPV_KHR_multiview",
        NonSemanticInfo = "SPV_KHR_non_semantic_info",
        PhysicalStorageBuffer = "SPV_KHR_physical_storage_buffer",
        PostDepthCoverage = "SPV_KHR_post_depth_coverage",
        QuadControl = "SPV_KHR_quad_control",
        RayQuery = "SPV_KHR_ray_query",
        RayTracing = "SPV_KHR_ray_tracing",
        ShaderClock = "SPV_KHR_shader_clock",
        DrawParameters = "SPV_KHR_shader_draw_parameters",
        VulkanMemoryModel = "SPV_KHR_vulkan_memory_model",
        DemoteToHelper = "SPV_EXT_demote_to_helper_invocation",
        DescriptorIndexing = "SPV_EXT_descriptor_indexing",
        FullyCovered = "SPV_EXT_fragment_fully_covered",
        InvocationDensity = "SPV_EXT_fragment_invocation_density",
        Interlock = "SPV_EXT_fragment_shader_interlock",
        MeshShader = "SPV_EXT_mesh_shader",
        ImageInt64 = "SPV_EXT_shader_image_int64",
        StencilExport = "SPV_EXT_shader_stencil_export",
        ViewportIndexLayer = "SPV_EXT_shader_viewport_index_layer",
        EarlyAndLateTests = "SPV_AMD_shader_early_and_late_fragment_tests",
        ShaderEnqueue = "SPV_AMDX_shader_enqueue",
        HlslFunctionality = "SPV_GOOGLE_hlsl_functionality1",
        UserType = "SPV_GOOGLE_user_type",
        NvComputeDerivatives = "SPV_NV_compute_shader_derivatives",
        NvMeshShader = "SPV_NV_mesh_shader",
        NvRayTracing = "SPV_NV_ray_tracing",
        NvSubgroupPartitioned = "SPV_NV_shader_subgroup_partitioned",
    }
}

named! {
    /// What `[[vk::builtin("...")]]` can name.
    pub BuiltIn {
        PointSize = "PointSize",
        HelperInvocation = "HelperInvocation",
        BaseVertex = "BaseVertex",
        BaseInstance = "BaseInstance",
        DrawIndex = "DrawIndex",
        DeviceIndex = "DeviceIndex",
        ViewportMaskNv = "ViewportMaskNV",
    }
}

/// What `[[vk::image_format("...")]]` can name, by SPIR-V's number for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ImageFormat(pub u32);

impl ImageFormat {
    const NAMES: &str = "\
        unknown rgba32f rgba16f r32f rgba8 rgba8snorm rg32f rg16f r11g11b10f r16f rgba16 rgb10a2 rg16 rg8 r16 r8 \
        rgba16snorm rg16snorm rg8snorm r16snorm r8snorm rgba32i rgba16i rgba8i r32i rg32i rg16i rg8i r16i r8i \
        rgba32ui rgba16ui rgba8ui r32ui rgb10a2ui rg32ui rg16ui rg8ui r16ui r8ui r64ui r64i";

    /// In the order of their numbers.
    pub fn names() -> impl Iterator<Item = &'static str> + Clone {
        Self::NAMES.split(' ')
    }

    pub fn name(self) -> &'static str {
        Self::names().nth(self.0 as usize).unwrap_or_default()
    }
}

/// How buffers are laid out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum BufferLayout {
    /// std140 and std430, with vectors aligned as their components where they then straddle no 16 bytes.
    #[default]
    Relaxed,
    /// `-fvk-use-gl-layout`
    Gl,
    /// `-fvk-use-dx-layout`
    Dx,
    /// `-fvk-use-scalar-layout`
    Scalar,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DescriptorSlot {
    pub binding: u32,
    pub set: u32,
}

/// One `-fvk-b-shift`, or the like for another letter.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shift {
    pub letter: char,
    /// `None` for `all`.
    pub space: Option<u32>,
    pub amount: u32,
}

/// One `-fvk-bind-register`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RegisterBinding {
    /// In lower case.
    pub letter: char,
    pub number: u32,
    pub space: u32,
    pub slot: DescriptorSlot,
}

/// What `-Zi` and `-fspv-debug=` ask for, with what that implies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DebugInformation {
    /// The name of the source.
    pub file: bool,
    /// Its text.
    pub source: bool,
    pub line: bool,
    /// The compiler and its arguments.
    pub tool: bool,
    /// Functions, scopes, types and variables: in `OpenCL.DebugInfo.100`, unless `non_semantic` is set.
    pub rich: bool,
    /// `NonSemantic.Shader.DebugInfo.100`
    pub non_semantic: bool,
}

/// Every `-fvk-` and `-fspv-` setting.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct VulkanOptions {
    pub environment: Environment,
    /// `-fspv-extension=`. Ask [`Self::allows`].
    pub extensions: Vec<Extension>,
    pub layout: BufferLayout,
    pub debug: DebugInformation,
    /// `-fspv-entrypoint-name=`
    pub entry_name: Option<String>,
    /// `-fspv-max-id`
    pub id_limit: Option<u32>,
    /// In the order given. Ask [`Self::shift`].
    pub shifts: Vec<Shift>,
    /// `-fvk-auto-shift-bindings`
    pub shifts_unregistered: bool,
    /// If there is one, every resource needs one, and there are no shifts.
    pub register_bindings: Vec<RegisterBinding>,
    pub globals_slot: Option<DescriptorSlot>,
    pub resource_heap_slot: Option<DescriptorSlot>,
    pub sampler_heap_slot: Option<DescriptorSlot>,
    pub counter_heap_slot: Option<DescriptorSlot>,
    pub flattens_resource_arrays: bool,
    pub preserves_bindings: bool,
    pub preserves_interface: bool,
    /// `-fvk-stage-io-order=alpha`
    pub sorts_locations: bool,
    pub inverts_y: bool,
    pub uses_dx_position_w: bool,
    pub supports_base_instance: bool,
    pub supports_base_vertex: bool,
    /// `-fspv-reflect`
    pub reflects: bool,
    /// `-fspv-use-legacy-buffer-matrix-order`: matrices in raw buffers lie by row.
    pub legacy_buffer_matrix_order: bool,
    pub unknown_image_format: bool,
    /// `-ffinite-math-only`
    pub assumes_finite_floats: bool,
    pub maximal_reconvergence: bool,
    pub vulkan_memory_model: bool,
}

impl VulkanOptions {
    /// Whether the compiler may use `extension` of its own accord. With no `-fspv-extension=`, that is all but those
    /// that have a rival: NVIDIA's ray tracing, and `SPV_EXT_mesh_shader` where SPIR-V is too old for it.
    pub fn allows(&self, extension: Extension) -> bool {
        match extension {
            _ if !self.extensions.is_empty() => self.extensions.contains(&extension),
            Extension::NvRayTracing => false,
            Extension::MeshShader => self.environment >= Environment::Vulkan1_1Spirv1_4,
            _ => true,
        }
    }

    /// What is added to the numbers of registers with this letter and space.
    pub fn shift(&self, letter: char, space: u32) -> u32 {
        let last = |space| self.shifts.iter().rfind(|shift| shift.letter == letter && shift.space == space);
        last(Some(space)).or_else(|| last(None)).map_or(0, |shift| shift.amount)
    }

    /// Where `-fvk-bind-register` puts a register.
    pub fn slot_of_register(&self, letter: char, number: u32, space: u32) -> Option<DescriptorSlot> {
        let is_it = |row: &&RegisterBinding| (row.letter, row.number, row.space) == (letter, number, space);
        self.register_bindings.iter().rfind(is_it).map(|row| row.slot)
    }
}
