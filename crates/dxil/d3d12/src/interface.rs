//! The description of a module for D3D12.

use hlslc_dxil::{
    EntryPoint, Level, Module, NodeInfo, SignatureKind, Signatures, StageState, Subobject, SystemValue, WaveSize, llvm,
};
use hlslc_hl::interface::Role;
use hlslc_hl::{ExprId, FunctionId};
use hlslc_source::Span;
use hlslc_spec::node::NodeFlags;

#[derive(Debug)]
pub struct Interface {
    /// One for each entry of the high-level module, in the same order.
    pub entries: Vec<Entry>,
    pub subobjects: Vec<Subobject>,
}

#[derive(Debug)]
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

impl Entry {
    /// What the handle of a node's input, or of its output, at `index` among them is annotated with.
    pub fn port_info(&self, is_input: bool, index: u32) -> NodeInfo {
        let StageState::Node(node) = &self.state else { unreachable!("only a node has such ports") };
        let port = &if is_input { &node.inputs } else { &node.outputs }[index as usize];
        NodeInfo { flags: NodeFlags(port.flags), record_size: port.record.map_or(0, |record| record.size) }
    }

    /// Lists the entry in `target`, which has its functions. Only a final module takes the signatures.
    pub fn add_to(&self, target: &mut Module, main: llvm::FunctionId, patch_constant: Option<llvm::FunctionId>) {
        let mut added = EntryPoint::new(main, self.name.clone(), self.state.clone());
        if let StageState::Hull(hull) = &mut added.state {
            hull.patch_constant_function = patch_constant;
        }
        if target.level() == Level::Final {
            added.signatures = self.signatures.clone();
        }
        target.add_entry(EntryPoint { wave_size: self.wave_size, ..added }, self.root_signature.clone());
    }
}

/// A plane whose dot product with `SV_Position` is an extra output.
#[derive(Clone, Copy, Debug)]
pub struct ClipPlane {
    pub place: ExprId,
    /// The id of its `SV_ClipDistance` in the output signature.
    pub element: u32,
}

/// A function that the pipeline calls.
#[derive(Debug)]
pub struct StageFunction {
    pub function: FunctionId,
    /// One for each parameter.
    pub parameters: Vec<Port>,
    pub result: Port,
}

/// Where the leaves of one parameter or result lie in the signatures.
#[derive(Debug)]
pub struct Port {
    pub role: Role,
    /// Where each leaf comes from. If the role has several vertices or primitives, these are the leaves of one.
    pub inputs: Vec<Slot>,
    /// Where each leaf goes, likewise.
    pub outputs: Vec<Slot>,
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
