//! Entry points and the state that each stage declares.

use hlslc_llvm::FunctionId;
use hlslc_spec::Stage;
use hlslc_spec::StageSet;

use crate::{GeometryState, InputPrimitive, MeshTopology, NodeState, Partitioning, Signatures};
use crate::{TessellatorDomain, TessellatorOutput, WaveSize};

/// A function that the runtime can start.
#[derive(Clone, Debug, PartialEq)]
pub struct EntryPoint {
    /// The code.
    pub function: FunctionId,
    /// The name that the runtime knows it by.
    pub name: String,
    /// Empty in a high-level module.
    pub signatures: Signatures,
    /// The stage and its state.
    pub state: StageState,
    /// `[WaveSize]`, in compute and node shaders.
    pub wave_size: Option<WaveSize>,
    /// `[GroupSharedLimit]`, in bytes.
    pub groupshared_limit: Option<u32>,

    /// The serialised root signature of a library's entry. A single shader's is [`crate::Module::root_signature`].
    pub root_signature: Option<Vec<u8>>,
}

impl EntryPoint {
    /// An entry point with empty signatures.
    pub fn new(function: FunctionId, name: String, state: StageState) -> Self {
        let signatures = Signatures::default();
        EntryPoint { function, name, signatures, state, wave_size: None, groupshared_limit: None, root_signature: None }
    }

    /// The kind of shader.
    pub fn stage(&self) -> Stage {
        self.state.stage()
    }

    /// Whether the stage is one of those that have signatures.
    pub fn is_graphics(&self) -> bool {
        StageSet::GRAPHICS.contains(self.stage())
    }

    /// Its function, and then that of its patch constants if it has one.
    pub fn functions(&self) -> impl DoubleEndedIterator<Item = FunctionId> + use<> {
        [self.function].into_iter().chain(self.state.patch_constant_function())
    }
}

/// A stage, with what its attributes and parameters declare.
#[derive(Clone, Debug, PartialEq)]
pub enum StageState {
    /// A pixel shader.
    Pixel {
        /// `[earlydepthstencil]`
        early_depth_stencil: bool,
    },
    /// A vertex shader.
    Vertex,
    /// A geometry shader.
    Geometry(GeometryState),
    /// A hull shader.
    Hull(HullState),
    /// A domain shader.
    Domain(DomainState),
    /// A compute shader.
    Compute {
        /// `[numthreads]`
        threads: [u32; 3],
    },
    /// A mesh shader.
    Mesh(MeshState),
    /// An amplification shader.
    Amplification {
        /// `[numthreads]`
        threads: [u32; 3],
        /// The size of what `DispatchMesh` passes on. Derived from the code.
        payload_size: u32,
    },
    /// One of the six ray-tracing stages.
    Ray(RayState),
    /// A node of a work graph.
    Node(Box<NodeState>),
}

impl StageState {
    /// The state of `stage` when nothing is declared. `None` for a library.
    pub fn new(stage: Stage) -> Option<StageState> {
        Some(match stage {
            Stage::Library => return None,
            Stage::Pixel => StageState::Pixel { early_depth_stencil: false },
            Stage::Vertex => StageState::Vertex,
            Stage::Geometry => StageState::Geometry(Default::default()),
            Stage::Hull => StageState::Hull(Default::default()),
            Stage::Domain => StageState::Domain(Default::default()),
            Stage::Compute => StageState::Compute { threads: [0; 3] },
            Stage::Mesh => StageState::Mesh(Default::default()),
            Stage::Amplification => StageState::Amplification { threads: [0; 3], payload_size: 0 },
            Stage::Node => StageState::Node(Default::default()),
            _ => StageState::Ray(RayState { stage, payload_size: 0, attribute_size: 0 }),
        })
    }

    /// The kind of shader.
    pub fn stage(&self) -> Stage {
        match self {
            StageState::Pixel { .. } => Stage::Pixel,
            StageState::Vertex => Stage::Vertex,
            StageState::Geometry(_) => Stage::Geometry,
            StageState::Hull(_) => Stage::Hull,
            StageState::Domain(_) => Stage::Domain,
            StageState::Compute { .. } => Stage::Compute,
            StageState::Mesh(_) => Stage::Mesh,
            StageState::Amplification { .. } => Stage::Amplification,
            StageState::Ray(ray) => ray.stage,
            StageState::Node(_) => Stage::Node,
        }
    }

    /// The size of a thread group, or zeros for a stage that has none.
    pub fn threads(&self) -> [u32; 3] {
        match self {
            StageState::Compute { threads } | StageState::Amplification { threads, .. } => *threads,
            StageState::Mesh(mesh) => mesh.threads,
            StageState::Node(node) => node.threads,
            _ => [0; 3],
        }
    }

    /// The domain of a hull or domain shader, and `Undefined` for any other.
    pub fn domain(&self) -> TessellatorDomain {
        match self {
            StageState::Hull(HullState { domain, .. }) | StageState::Domain(DomainState { domain, .. }) => *domain,
            _ => TessellatorDomain::Undefined,
        }
    }

    /// The state of a geometry shader, and zeros for any other.
    pub fn geometry(&self) -> GeometryState {
        if let StageState::Geometry(state) = self { *state } else { GeometryState::default() }
    }

    /// The state of a hull shader, and zeros for any other.
    pub fn hull(&self) -> HullState {
        if let StageState::Hull(state) = self { *state } else { HullState::default() }
    }

    /// The state of a mesh shader, and zeros for any other.
    pub fn mesh(&self) -> MeshState {
        if let StageState::Mesh(state) = self { *state } else { MeshState::default() }
    }

    /// How many vertices or control points come in together, in the stages that take several.
    pub fn input_vertex_count(&self) -> Option<u32> {
        match self {
            StageState::Geometry(geometry) => Some(match geometry.primitive {
                InputPrimitive::LINE_ADJACENCY => 4,
                InputPrimitive::TRIANGLE_ADJACENCY => 6,
                primitive => primitive.control_points().unwrap_or(primitive.0),
            }),
            StageState::Hull(HullState { input_control_points, .. })
            | StageState::Domain(DomainState { input_control_points, .. }) => Some(*input_control_points),
            _ => None,
        }
    }

    /// The patch constant function of a hull shader.
    pub fn patch_constant_function(&self) -> Option<FunctionId> {
        self.hull().patch_constant_function
    }
}

/// The state of a hull shader.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct HullState {
    /// `[patchconstantfunc]`
    pub patch_constant_function: Option<FunctionId>,
    /// The length of the `InputPatch`, or 1.
    pub input_control_points: u32,
    /// `[outputcontrolpoints]`
    pub output_control_points: u32,
    /// `[domain]`
    pub domain: TessellatorDomain,
    /// `[partitioning]`
    pub partitioning: Partitioning,
    /// `[outputtopology]`
    pub output: TessellatorOutput,
    /// `[maxtessfactor]`, or 64.
    pub max_tess_factor: f32,
}

/// The state of a domain shader.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DomainState {
    /// `[domain]`
    pub domain: TessellatorDomain,
    /// The length of the `OutputPatch`.
    pub input_control_points: u32,
}

/// The state of a mesh shader.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MeshState {
    /// `[numthreads]`
    pub threads: [u32; 3],
    /// The length of the `vertices` array.
    pub max_vertices: u32,
    /// The length of the `indices` and `primitives` arrays.
    pub max_primitives: u32,
    /// `[outputtopology]`
    pub topology: MeshTopology,
    /// The size of the `payload` parameter in bytes.
    pub payload_size: u32,
}

/// The state of a ray-tracing shader.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RayState {
    /// Which of the six stages.
    pub stage: Stage,
    /// The size of the payload, or of a callable shader's parameter, in bytes.
    pub payload_size: u32,
    /// The size of the hit attributes in bytes.
    pub attribute_size: u32,
}

impl RayState {
    /// Whether the stage takes a payload or parameter.
    pub fn has_payload(&self) -> bool {
        !matches!(self.stage, Stage::RayGeneration | Stage::Intersection)
    }

    /// Whether the stage takes hit attributes.
    pub fn has_attributes(&self) -> bool {
        matches!(self.stage, Stage::AnyHit | Stage::ClosestHit)
    }
}
