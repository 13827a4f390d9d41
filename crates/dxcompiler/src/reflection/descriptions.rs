//! The structs of `d3d12shader.h`, field for field. What DXIL does not record stays 0.

use std::ffi::{CStr, c_char};

/// A string that belongs to the reflection object.
#[derive(Default)]
#[repr(transparent)]
pub struct Name(*const c_char);

impl Name {
    pub fn of(text: &CStr) -> Name {
        Name(text.as_ptr())
    }
}

/// The fields from `InstructionCount` to `ArrayInstructionCount`, which shaders and functions share.
#[derive(Default)]
#[repr(C)]
pub struct Statistics {
    pub instructions: u32,
    pub temporary_registers: u32,
    pub temporary_arrays: u32,
    pub definitions: u32,
    pub declarations: u32,
    pub samples: u32,
    pub loads: u32,
    pub comparison_samples: u32,
    pub biased_samples: u32,
    pub gradient_samples: u32,
    pub floats: u32,
    pub ints: u32,
    pub uints: u32,
    pub static_branches: u32,
    pub dynamic_branches: u32,
    pub macros: u32,
    pub array_accesses: u32,
}

/// `D3D12_SHADER_DESC`
#[repr(C)]
pub struct ShaderDescription {
    pub version: u32,
    pub creator: Name,
    pub flags: u32,
    pub buffers: u32,
    pub bindings: u32,
    pub inputs: u32,
    pub outputs: u32,
    pub statistics: Statistics,
    pub cuts: u32,
    pub emits: u32,
    pub output_topology: u32,
    pub max_output_vertices: u32,
    pub input_primitive: u32,
    pub patch_constants: u32,
    pub instances: u32,
    pub control_points: u32,
    pub tessellator_output: u32,
    pub partitioning: u32,
    pub tessellator_domain: u32,
    pub barriers: u32,
    pub atomics: u32,
    pub stores: u32,
}

/// `D3D12_SIGNATURE_PARAMETER_DESC`
#[repr(C)]
pub struct ParameterDescription {
    pub semantic_name: Name,
    pub semantic_index: u32,
    pub register: u32,
    pub system_value: u32,
    pub component_type: u32,
    pub mask: u8,
    pub read_write_mask: u8,
    pub stream: u32,
    pub min_precision: u32,
}

/// `D3D12_SHADER_INPUT_BIND_DESC`
#[repr(C)]
pub struct BindingDescription {
    pub name: Name,
    pub kind: u32,
    pub bind_point: u32,
    pub bind_count: u32,
    pub flags: u32,
    pub return_type: u32,
    pub dimension: u32,
    pub samples: u32,
    pub space: u32,
    pub id: u32,
}

/// `D3D12_SHADER_BUFFER_DESC`
#[repr(C)]
pub struct BufferDescription {
    pub name: Name,
    pub kind: u32,
    pub variables: u32,
    pub size: u32,
    pub flags: u32,
}

/// `D3D12_SHADER_VARIABLE_DESC`
#[derive(Default)]
#[repr(C)]
pub struct VariableDescription {
    pub name: Name,
    pub offset: u32,
    pub size: u32,
    pub flags: u32,
    pub default_value: *const u8,
    pub first_texture: u32,
    pub textures: u32,
    pub first_sampler: u32,
    pub samplers: u32,
}

/// `D3D12_SHADER_TYPE_DESC`, without the name that ends it.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Shape {
    pub class: u32,
    pub base: u32,
    pub rows: u32,
    pub columns: u32,
    pub elements: u32,
    pub members: u32,
    pub offset: u32,
}

/// `D3D12_SHADER_TYPE_DESC`
#[repr(C)]
pub struct TypeDescription {
    pub shape: Shape,
    pub name: Name,
}

/// `D3D12_LIBRARY_DESC`
#[repr(C)]
pub struct LibraryDescription {
    pub creator: Name,
    pub flags: u32,
    pub functions: u32,
}

/// `D3D12_FUNCTION_DESC`
#[derive(Default)]
#[repr(C)]
pub struct FunctionDescription {
    pub version: u32,
    pub creator: Name,
    pub flags: u32,
    pub buffers: u32,
    pub bindings: u32,
    pub statistics: Statistics,
    pub moves: u32,
    pub conditional_moves: u32,
    pub conversions: u32,
    pub bitwise_operations: u32,
    pub min_feature_level: u32,
    pub required_features: u64,
    pub name: Name,
    pub parameters: i32,
    pub has_return: i32,
    pub has_level9_vertex_shader: i32,
    pub has_level9_pixel_shader: i32,
}
