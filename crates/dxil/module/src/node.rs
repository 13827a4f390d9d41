//! The state of a work graph's node shader.

use hlslc_llvm::{self as llvm, TypeId, Types, Value};
use hlslc_spec::node::{Granularity, NodeFlags};

use crate::ComponentType;
use crate::ops::opaque_pointer;
use hlslc_spec::numbered;

/// The address space of records.
pub const NODE_RECORD_ADDRESS_SPACE: u32 = 6;

numbered! {
    /// `[NodeLaunch]`
    NodeLaunch { Invalid, Broadcasting, Coalescing, Thread, Mesh }
}

impl NodeLaunch {
    /// Whether a node with this launch can have such an input.
    pub fn takes(self, input: NodeFlags) -> bool {
        match input.granularity() {
            Some(Granularity::Thread) => self == NodeLaunch::Thread,
            Some(Granularity::Group) | None => self == NodeLaunch::Coalescing,
            Some(Granularity::Dispatch) => matches!(self, NodeLaunch::Broadcasting | NodeLaunch::Mesh),
        }
    }
}

/// The name of the struct that is the handle of an output, or else of records.
pub fn node_handle_name(is_output: bool) -> &'static str {
    if is_output { "dx.types.NodeHandle" } else { "dx.types.NodeRecordHandle" }
}

/// The type that [`node_handle_name`] names.
pub fn node_handle_type(types: &mut Types, is_output: bool) -> TypeId {
    opaque_pointer(types, node_handle_name(is_output))
}

pub(crate) fn node_info_type(types: &mut Types, is_output: bool) -> TypeId {
    types.named_struct(if is_output { "dx.types.NodeInfo" } else { "dx.types.NodeRecordInfo" }, &[TypeId::I32; 2])
}

/// What the handle of an output or of records is annotated with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NodeInfo {
    /// The kind of object.
    pub flags: NodeFlags,
    /// The size of one record in bytes.
    pub record_size: u32,
}

impl NodeInfo {
    /// The operand of `annotateNodeHandle` or `annotateNodeRecordHandle`.
    pub fn to_constant(self, module: &mut llvm::Module) -> Value {
        let ty = node_info_type(&mut module.types, self.flags.is_target());
        let members = [self.flags.0, self.record_size].map(|word| module.constants.i32(word));
        module.constants.aggregate(ty, &members)
    }
}

/// The name and array index of a node.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct NodeId {
    /// The name.
    pub name: String,
    /// The index in an array of nodes.
    pub index: u32,
}

/// The state of a node shader.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct NodeState {
    /// `[numthreads]`
    pub threads: [u32; 3],
    /// `[NodeLaunch]`
    pub launch: NodeLaunch,
    /// `[NodeIsProgramEntry]`
    pub is_program_entry: bool,
    /// `[NodeID]`
    pub id: NodeId,
    /// `[NodeLocalRootArgumentsTableIndex]`
    pub local_root_arguments_index: Option<u32>,
    /// `[NodeShareInputOf]`
    pub shares_input_of: Option<NodeId>,
    /// `[NodeDispatchGrid]`, or zeros.
    pub dispatch_grid: [u32; 3],
    /// `[NodeMaxDispatchGrid]`, or zeros.
    pub max_dispatch_grid: [u32; 3],
    /// `[NodeMaxRecursionDepth]`
    pub max_recursion_depth: u32,
    /// The input records.
    pub inputs: Vec<NodePort>,
    /// The outputs.
    pub outputs: Vec<NodePort>,
}

/// An input or output of a node.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct NodePort {
    /// DXIL's node I/O flags: direction, granularity and coherence.
    pub flags: u32,
    /// `None` for an empty record.
    pub record: Option<NodeRecord>,
    /// The node that an output feeds.
    pub target: Option<NodeId>,
    /// `[MaxRecords]`
    pub max_records: u32,
    /// The output that `[MaxRecordsSharedWith]` names.
    pub shares_budget_with: Option<u32>,
    /// `[NodeArraySize]`
    pub array_size: u32,
    /// `[AllowSparseNodes]`
    pub allows_sparse_nodes: bool,
}

impl NodePort {
    /// The flag of an input.
    pub const INPUT: u32 = NodeFlags::INPUT;

    /// Whether records come in, rather than go out.
    pub fn is_input(&self) -> bool {
        self.flags & Self::INPUT != 0
    }
}

/// The layout of a node's record.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct NodeRecord {
    /// The size in bytes.
    pub size: u32,
    /// The alignment in bytes, or 0 if not recorded.
    pub alignment: u32,
    /// The field with the semantic `SV_DispatchGrid`.
    pub dispatch_grid: Option<DispatchGridField>,
}

/// Where a record holds its dispatch grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DispatchGridField {
    /// The offset in bytes.
    pub offset: u32,
    /// The type of each dimension.
    pub component: ComponentType,
    /// The number of dimensions.
    pub count: u32,
}
