//! Entry points, and how their parameters connect to the pipeline.

use hlslc_spec::Stage;
use hlslc_spec::pipeline::{GeometryState, MeshTopology, Partitioning, TessellatorDomain, TessellatorOutput, WaveSize};
use hlslc_spec::semantic::SignaturePoint;

use crate::{FunctionId, TypeId};

#[derive(Clone, Debug)]
pub struct Entry {
    /// What the runtime knows it by.
    pub name: String,
    pub stage: Stage,
    /// The parameters of a ray-tracing shader have no ports. They are a payload, then the attributes of a hit.
    pub main: StageFunction,
    pub patch_constant: Option<StageFunction>,
    pub properties: Properties,
}

/// What attributes and parameters declare. The parts that belong to other stages mean nothing.
#[derive(Clone, Copy, Debug)]
pub struct Properties {
    pub threads: [u32; 3],
    pub wave_size: Option<WaveSize>,
    pub early_depth_stencil: bool,
    pub geometry: GeometryState,
    pub tessellation: Tessellation,
    pub mesh: MeshOutputs,
}

#[derive(Clone, Copy, Debug)]
pub struct Tessellation {
    /// The length of a hull shader's `InputPatch` or of a domain shader's `OutputPatch`, if it has one.
    pub input_control_points: Option<u32>,
    pub output_control_points: u32,
    pub domain: TessellatorDomain,
    pub partitioning: Partitioning,
    pub output: TessellatorOutput,
    pub max_factor: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct MeshOutputs {
    pub topology: MeshTopology,
    pub max_vertices: u32,
    pub max_primitives: u32,
}

/// A function of a library that is no shader.
#[derive(Clone, Debug)]
pub struct Export {
    pub function: FunctionId,
    /// What the linker knows it by.
    pub name: String,
    /// `-exports` also offers a graphics or compute shader as a function, if it can be one.
    pub is_shader_copy: bool,
}

/// A function that the pipeline calls.
#[derive(Clone, Debug)]
pub struct StageFunction {
    pub function: FunctionId,
    /// One for each parameter.
    pub parameters: Vec<Port>,
    pub result: Port,
}

/// How one parameter or result connects to the pipeline. Its semantics are on its variable and on the fields of its type.
#[derive(Clone, Copy, Debug)]
pub struct Port {
    pub role: Role,
    /// If the role has several vertices or primitives, the type of one.
    pub ty: TypeId,
    /// Where its values come in, if semantics name them.
    pub input: Option<SignaturePoint>,
    /// Where they go out, likewise.
    pub output: Option<SignaturePoint>,
}

impl Port {
    /// Far more than a stage can take in or give out. It bounds the work; each target finds its exact limit.
    pub const MOST_LEAVES: u32 = 4096;

    /// One through which nothing passes under a semantic.
    pub fn new(role: Role, ty: TypeId) -> Self {
        Port { role, ty, input: None, output: None }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Role {
    /// Read before the function runs, written after it, or both.
    #[default]
    Plain,
    InputPatch,
    OutputPatch,
    /// The array of vertices that a geometry shader takes.
    InputPrimitive,
    /// A geometry shader's stream, with its number.
    Stream(u8),
    Indices,
    Vertices,
    Primitives,
    Payload,
    /// The input of a node or one of its outputs, with its position among them.
    Node {
        is_input: bool,
        index: u32,
    },
}

impl Entry {
    /// The shader's own function, and any patch constant function.
    pub fn functions(&self) -> impl Iterator<Item = FunctionId> {
        self.patch_constant.iter().chain([&self.main]).map(|stage| stage.function)
    }
}
