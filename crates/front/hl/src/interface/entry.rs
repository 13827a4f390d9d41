//! Entry points, and how their parameters connect to the pipeline.

use hlslc_dxil::{Signatures, StageState, WaveSize};
use hlslc_source::Span;
use hlslc_spec::semantic::{SignatureKind, SystemValue};

use crate::{ExprId, ExprKind, FunctionId, Program};

#[derive(Clone, Debug)]
pub struct Entry {
    /// What the runtime knows it by. Mangled for a ray-tracing shader, whose parameters have no ports.
    pub name: String,
    pub main: StageFunction,
    pub patch_constant: Option<StageFunction>,
    /// A hull shader's state does not name its patch constant function, as no LLVM function exists yet.
    pub state: StageState,
    pub wave_size: Option<WaveSize>,
    /// The `float4` places that `[clipplanes]` names.
    pub clip_planes: Vec<ClipPlane>,
    /// Serialised.
    pub root_signature: Option<Vec<u8>>,
    /// Not yet packed.
    pub signatures: Signatures,
    /// Where each element was declared, by [`SignatureKind`] and then by id.
    pub element_spans: [Vec<Span>; 3],
}

/// A function of a library that is no shader.
#[derive(Clone, Debug)]
pub struct Export {
    pub function: FunctionId,
    /// Mangled.
    pub name: String,
    /// `-exports` also offers a graphics or compute shader as a function, if it can be one.
    pub is_shader_copy: bool,
}

/// A plane whose dot product with `SV_Position` is an extra output.
#[derive(Clone, Copy, Debug)]
pub struct ClipPlane {
    pub place: ExprId,
    /// The id of its `SV_ClipDistance` in the output signature.
    pub element: u32,
}

/// A function that the pipeline calls.
#[derive(Clone, Debug)]
pub struct StageFunction {
    pub function: FunctionId,
    /// One for each parameter.
    pub parameters: Vec<Port>,
    pub result: Port,
}

/// How one parameter or result connects to the pipeline.
#[derive(Clone, Debug, Default)]
pub struct Port {
    pub role: Role,
    /// Where each leaf comes from. If the role has several vertices or primitives, these are the leaves of one.
    pub inputs: Vec<Slot>,
    /// Where each leaf goes, likewise.
    pub outputs: Vec<Slot>,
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

/// The source or destination of one scalar.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    Element {
        signature: SignatureKind,
        id: u32,
        row: u32,
        column: u8,
        precise: bool,
    },
    /// A system value that an operation of its own reads.
    System {
        value: SystemValue,
        component: u8,
    },
    /// Nothing: the leaf is an object.
    None,
}

impl Entry {
    /// The shader's own function, and any patch constant function.
    pub fn functions(&self) -> impl Iterator<Item = FunctionId> {
        self.patch_constant.iter().chain([&self.main]).map(|stage| stage.function)
    }
}

impl Program {
    /// `entry`, and every function that it calls directly or through others.
    pub fn reachable_functions(&self, entry: FunctionId) -> Vec<FunctionId> {
        self.functions_reached_from(&[entry])
    }

    /// `roots`, and every function that they call directly or through others.
    pub fn functions_reached_from(&self, roots: &[FunctionId]) -> Vec<FunctionId> {
        let mut is_reached = vec![false; self.functions.len()];
        roots.iter().for_each(|root| is_reached[root.index()] = true);
        let (mut reached, mut next) = (roots.to_vec(), 0);
        while let Some(&caller) = reached.get(next) {
            next += 1;
            self.code.walk_body(self.functions[caller].body.unwrap_or_default(), &mut |expr| {
                if let ExprKind::Call { function, .. } = self.code[expr].kind
                    && !std::mem::replace(&mut is_reached[function.index()], true)
                {
                    reached.push(function);
                }
            });
        }
        reached
    }
}
