//! The state of a work graph's node shader.

use crate::ComponentType;
use crate::numbered::numbered;

numbered! {
    /// `[NodeLaunch]`
    NodeLaunch { Invalid, Broadcasting, Coalescing, Thread, Mesh }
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
    pub const INPUT: u32 = 1;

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
