//! The reflection of a whole shader or library.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{RegisterType, Resources};

/// What a container says about itself.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Reflection {
    /// A single shader.
    Shader(Shader),
    /// A `lib_6_x` library.
    Library(Library),
}

impl Reflection {
    /// Everything that the shader or library binds.
    pub fn resources(&self) -> &Resources {
        match self {
            Reflection::Shader(shader) => &shader.resources,
            Reflection::Library(library) => &library.resources,
        }
    }

    /// JSON whose keys are D3D12's field names, and whose enumerations are numbers.
    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("every key is a string") + "\n"
    }
}

/// `D3D12_SHADER_DESC`, and the answers of the other methods of `ID3D12ShaderReflection`.
///
/// State that the stage lacks is 0. The numbers of topologies, primitives and domains are D3D12's.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "PascalCase")]
#[non_exhaustive]
pub struct Shader {
    /// The stage in the high half, then the shader model's major and minor version in four bits each.
    pub version: u32,
    /// The same as text, such as `ps_6_6`.
    pub profile: String,
    /// The name of the entry point.
    pub entry_point: String,
    /// The compiler that wrote it.
    pub creator: String,
    /// `D3D_PRIMITIVE`, for a geometry or hull shader.
    pub input_primitive: u32,
    /// `D3D_PRIMITIVE_TOPOLOGY` of a geometry shader's streams.
    #[serde(rename = "GSOutputTopology")]
    pub output_topology: u32,
    /// `[maxvertexcount]`
    #[serde(rename = "GSMaxOutputVertexCount")]
    pub max_output_vertices: u32,
    /// `[instance]`
    #[serde(rename = "cGSInstanceCount")]
    pub instance_count: u32,
    /// The control points that a hull shader writes or a domain shader reads.
    #[serde(rename = "cControlPoints")]
    pub control_points: u32,
    /// `D3D_TESSELLATOR_OUTPUT_PRIMITIVE`
    #[serde(rename = "HSOutputPrimitive")]
    pub tessellator_output: u32,
    /// `D3D_TESSELLATOR_PARTITIONING`
    #[serde(rename = "HSPartitioning")]
    pub partitioning: u32,
    /// `D3D_TESSELLATOR_DOMAIN`
    pub tessellator_domain: u32,
    /// The number of instructions.
    pub instruction_count: u32,
    /// The counters of `dx.counters` that are not 0, by name.
    pub statistics: BTreeMap<String, u32>,
    /// `D3D_SHADER_REQUIRES_*`
    pub requires_flags: u64,
    /// `D3D_FEATURE_LEVEL_12_0`, for all DXIL.
    pub min_feature_level: u32,
    /// Always 0, as in D3D12. The listing tells whether a pixel shader runs per sample.
    pub is_sample_frequency_shader: u32,
    /// `[numthreads]`
    pub thread_group_size: [u32; 3],
    /// The input signature.
    pub input_parameters: Vec<Parameter>,
    /// The output signature.
    pub output_parameters: Vec<Parameter>,
    /// The patch constants, or a mesh shader's primitive attributes.
    pub patch_constant_parameters: Vec<Parameter>,
    /// Buffers and bindings.
    #[serde(flatten)]
    pub resources: Resources,
}

/// `D3D12_SIGNATURE_PARAMETER_DESC`: one register of a signature element.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "PascalCase")]
#[non_exhaustive]
pub struct Parameter {
    /// In upper case for a system value.
    pub semantic_name: String,
    /// The number after the name.
    pub semantic_index: u32,
    /// `u32::MAX` for a value that has no register.
    pub register: u32,
    /// `D3D_NAME`
    pub system_value_type: u32,
    /// The type of each component.
    pub component_type: RegisterType,
    /// The components that it covers.
    pub mask: u8,
    /// The components that an input reads. For any other parameter, those that are never written or read.
    pub read_write_mask: u8,
    /// The stream of a geometry shader's output.
    pub stream: u32,
    /// `D3D_MIN_PRECISION`, which is also set for native 16-bit components.
    pub min_precision: u32,
}

/// What `ID3D12LibraryReflection` reports.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "PascalCase")]
#[non_exhaustive]
pub struct Library {
    /// Such as `lib_6_6`.
    pub profile: String,
    /// The compiler that wrote it.
    pub creator: String,
    /// Sorted by mangled name.
    pub functions: Vec<Function>,
    /// The buffers and bindings of all functions together.
    #[serde(flatten)]
    pub resources: Resources,
}

impl Library {
    /// The first function with this name, mangled or not.
    pub fn function(&self, name: &str) -> Option<&Function> {
        self.functions.iter().find(|function| function.name == name || function.unmangled_name == name)
    }
}

/// `D3D12_FUNCTION_DESC`: a function of a library.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "PascalCase")]
#[non_exhaustive]
pub struct Function {
    /// The mangled name.
    pub name: String,
    /// The name in the source.
    pub unmangled_name: String,
    /// As [`Shader::version`], with the function's own stage.
    pub version: u32,
    /// `D3D_SHADER_REQUIRES_*`
    pub required_feature_flags: u64,
    /// The buffers and bindings that it uses.
    #[serde(flatten)]
    pub resources: Resources,
}
