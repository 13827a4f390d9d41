//! The `uint` constants that every program may name.

macro_rules! constants {
    ($($(#[$doc:meta])* $name:ident $(| $alias:ident)* = $value:literal,)*) => {
        $($(#[$doc])* pub const $name: u32 = $value;)*

        pub const NAMES: &[&str] = &[$(stringify!($name), $(stringify!($alias),)*)*];

        pub fn value(name: &str) -> Option<u32> {
            match name {
                $(stringify!($name) $(| stringify!($alias))* => Some($name),)*
                _ => None,
            }
        }
    };
}

constants! {
    RAY_FLAG_NONE = 0,
    RAY_FLAG_FORCE_OPAQUE = 0x1,
    RAY_FLAG_FORCE_NON_OPAQUE = 0x2,
    RAY_FLAG_ACCEPT_FIRST_HIT_AND_END_SEARCH = 0x4,
    RAY_FLAG_SKIP_CLOSEST_HIT_SHADER = 0x8,
    RAY_FLAG_CULL_BACK_FACING_TRIANGLES = 0x10,
    RAY_FLAG_CULL_FRONT_FACING_TRIANGLES = 0x20,
    RAY_FLAG_CULL_OPAQUE = 0x40,
    RAY_FLAG_CULL_NON_OPAQUE = 0x80,
    RAY_FLAG_SKIP_TRIANGLES | RAYTRACING_PIPELINE_FLAG_SKIP_TRIANGLES = 0x100,
    RAY_FLAG_SKIP_PROCEDURAL_PRIMITIVES | RAYTRACING_PIPELINE_FLAG_SKIP_PROCEDURAL_PRIMITIVES = 0x200,
    /// The ray flag that needs opacity micromaps.
    RAY_FLAG_FORCE_OMM_2_STATE = 0x400,
    RAYTRACING_PIPELINE_FLAG_ALLOW_OPACITY_MICROMAPS = 0x400,
    RAYTRACING_PIPELINE_FLAG_NONE | RAYQUERY_FLAG_NONE | HIT_KIND_NONE = 0,
    // The misspelling is DXC's.
    STATE_OBJECT_FLAG_ALLOW_LOCAL_DEPENDENCIES_ON_EXTERNAL_DEFINITONS
    | STATE_OBJECT_FLAGS_ALLOW_LOCAL_DEPENDENCIES_ON_EXTERNAL_DEFINITONS = 0x1,
    STATE_OBJECT_FLAG_ALLOW_EXTERNAL_DEPENDENCIES_ON_LOCAL_DEFINITIONS
    | STATE_OBJECT_FLAGS_ALLOW_EXTERNAL_DEPENDENCIES_ON_LOCAL_DEFINITIONS = 0x2,
    STATE_OBJECT_FLAG_ALLOW_STATE_OBJECT_ADDITIONS = 0x4,
    /// The flag of a ray query that allows [`RAY_FLAG_FORCE_OMM_2_STATE`].
    RAYQUERY_FLAG_ALLOW_OPACITY_MICROMAPS = 0x1,
    HIT_KIND_TRIANGLE_FRONT_FACE = 0xfe,
    HIT_KIND_TRIANGLE_BACK_FACE = 0xff,
    COMMITTED_NOTHING = 0,
    COMMITTED_TRIANGLE_HIT = 1,
    COMMITTED_PROCEDURAL_PRIMITIVE_HIT = 2,
    CANDIDATE_NON_OPAQUE_TRIANGLE = 0,
    CANDIDATE_PROCEDURAL_PRIMITIVE = 1,
    SAMPLER_FEEDBACK_MIN_MIP = 0,
    SAMPLER_FEEDBACK_MIP_REGION_USED = 1,
    /// Kinds of memory that a barrier names.
    UAV_MEMORY = 0x1,
    GROUP_SHARED_MEMORY = 0x2,
    NODE_INPUT_MEMORY = 0x4,
    NODE_OUTPUT_MEMORY = 0x8,
    ALL_MEMORY = 0xf,
    /// What a barrier does.
    GROUP_SYNC = 0x1,
    GROUP_SCOPE = 0x2,
    DEVICE_SCOPE = 0x4,
    /// The barrier flag that needs shader execution reordering.
    REORDER_SCOPE = 0x8,
}

/// Whether the constant `name` means something only with opacity micromaps.
pub fn is_for_micromaps(name: &str) -> bool {
    name.ends_with("_ALLOW_OPACITY_MICROMAPS") || name == "RAY_FLAG_FORCE_OMM_2_STATE"
}

/// Whether `name` is one of the aliases of `uint` that groups of these constants are declared with.
pub fn is_flag_type(name: &str) -> bool {
    matches!(name, "RAY_FLAG" | "RAYQUERY_FLAG" | "COMMITTED_STATUS" | "CANDIDATE_TYPE")
}
