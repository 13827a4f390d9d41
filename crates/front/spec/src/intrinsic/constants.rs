//! The `uint` constants that every program may name.

/// The ray flag that needs opacity micromaps.
pub const RAY_FLAG_FORCE_OMM_2_STATE: u32 = 0x400;

/// The flag of a ray query that allows [`RAY_FLAG_FORCE_OMM_2_STATE`].
pub const RAYQUERY_FLAG_ALLOW_OPACITY_MICROMAPS: u32 = 0x1;

/// Kinds of memory that a barrier names.
pub const UAV_MEMORY: u32 = 0x1;
pub const GROUP_SHARED_MEMORY: u32 = 0x2;
pub const NODE_INPUT_MEMORY: u32 = 0x4;
pub const NODE_OUTPUT_MEMORY: u32 = 0x8;
pub const ALL_MEMORY: u32 = 0xf;

/// What a barrier does.
pub const GROUP_SYNC: u32 = 0x1;
pub const GROUP_SCOPE: u32 = 0x2;
pub const DEVICE_SCOPE: u32 = 0x4;

/// The barrier flag that needs shader execution reordering.
pub const REORDER_SCOPE: u32 = 0x8;

macro_rules! constants {
    ($($($name:literal)|+ => $value:expr,)*) => {
        pub const NAMES: &[&str] = &[$($($name,)+)*];

        pub fn value(name: &str) -> Option<u32> {
            match name {
                $($($name)|+ => Some($value),)*
                _ => None,
            }
        }
    };
}

constants! {
    "RAY_FLAG_NONE" => 0,
    "RAY_FLAG_FORCE_OPAQUE" => 0x1,
    "RAY_FLAG_FORCE_NON_OPAQUE" => 0x2,
    "RAY_FLAG_ACCEPT_FIRST_HIT_AND_END_SEARCH" => 0x4,
    "RAY_FLAG_SKIP_CLOSEST_HIT_SHADER" => 0x8,
    "RAY_FLAG_CULL_BACK_FACING_TRIANGLES" => 0x10,
    "RAY_FLAG_CULL_FRONT_FACING_TRIANGLES" => 0x20,
    "RAY_FLAG_CULL_OPAQUE" => 0x40,
    "RAY_FLAG_CULL_NON_OPAQUE" => 0x80,
    "RAY_FLAG_SKIP_TRIANGLES" | "RAYTRACING_PIPELINE_FLAG_SKIP_TRIANGLES" => 0x100,
    "RAY_FLAG_SKIP_PROCEDURAL_PRIMITIVES" | "RAYTRACING_PIPELINE_FLAG_SKIP_PROCEDURAL_PRIMITIVES" => 0x200,
    "RAY_FLAG_FORCE_OMM_2_STATE" => RAY_FLAG_FORCE_OMM_2_STATE,
    "RAYTRACING_PIPELINE_FLAG_ALLOW_OPACITY_MICROMAPS" => 0x400,
    "RAYTRACING_PIPELINE_FLAG_NONE" | "RAYQUERY_FLAG_NONE" | "HIT_KIND_NONE" => 0,
    // The misspelling is DXC's.
    "STATE_OBJECT_FLAG_ALLOW_LOCAL_DEPENDENCIES_ON_EXTERNAL_DEFINITONS"
    | "STATE_OBJECT_FLAGS_ALLOW_LOCAL_DEPENDENCIES_ON_EXTERNAL_DEFINITONS" => 0x1,
    "STATE_OBJECT_FLAG_ALLOW_EXTERNAL_DEPENDENCIES_ON_LOCAL_DEFINITIONS"
    | "STATE_OBJECT_FLAGS_ALLOW_EXTERNAL_DEPENDENCIES_ON_LOCAL_DEFINITIONS" => 0x2,
    "STATE_OBJECT_FLAG_ALLOW_STATE_OBJECT_ADDITIONS" => 0x4,
    "RAYQUERY_FLAG_ALLOW_OPACITY_MICROMAPS" => RAYQUERY_FLAG_ALLOW_OPACITY_MICROMAPS,
    "HIT_KIND_TRIANGLE_FRONT_FACE" => 0xfe,
    "HIT_KIND_TRIANGLE_BACK_FACE" => 0xff,
    "COMMITTED_NOTHING" => 0,
    "COMMITTED_TRIANGLE_HIT" => 1,
    "COMMITTED_PROCEDURAL_PRIMITIVE_HIT" => 2,
    "CANDIDATE_NON_OPAQUE_TRIANGLE" => 0,
    "CANDIDATE_PROCEDURAL_PRIMITIVE" => 1,
    "SAMPLER_FEEDBACK_MIN_MIP" => 0,
    "SAMPLER_FEEDBACK_MIP_REGION_USED" => 1,
    "UAV_MEMORY" => UAV_MEMORY,
    "GROUP_SHARED_MEMORY" => GROUP_SHARED_MEMORY,
    "NODE_INPUT_MEMORY" => NODE_INPUT_MEMORY,
    "NODE_OUTPUT_MEMORY" => NODE_OUTPUT_MEMORY,
    "ALL_MEMORY" => ALL_MEMORY,
    "GROUP_SYNC" => GROUP_SYNC,
    "GROUP_SCOPE" => GROUP_SCOPE,
    "DEVICE_SCOPE" => DEVICE_SCOPE,
    "REORDER_SCOPE" => REORDER_SCOPE,
}

/// Whether the constant `name` means something only with opacity micromaps.
pub fn is_for_micromaps(name: &str) -> bool {
    name.ends_with("_ALLOW_OPACITY_MICROMAPS") || name == "RAY_FLAG_FORCE_OMM_2_STATE"
}

/// Whether `name` is one of the aliases of `uint` that groups of these constants are declared with.
pub fn is_flag_type(name: &str) -> bool {
    matches!(name, "RAY_FLAG" | "RAYQUERY_FLAG" | "COMMITTED_STATUS" | "CANDIDATE_TYPE")
}
