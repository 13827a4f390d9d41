//! The tables that describe the nodes of work graphs, from validator 1.8. An attribute is a kind and one word.

use hlslc_dxil::{DispatchGridField, NodeId, NodePort, NodeState, Numbered};

use super::Pools;

const IDS: u32 = 7;
const PORT_ATTRIBUTES: u32 = 8;
const NODE_ATTRIBUTES: u32 = 9;
const PORTS: u32 = 10;
const NODES: u32 = 11;

/// The flag in a function's record.
pub(super) const IS_PROGRAM_ENTRY: u32 = 0x1;

mod node {
    pub const ID: u32 = 1;
    pub const THREADS: u32 = 2;
    pub const SHARES_INPUT_OF: u32 = 3;
    pub const DISPATCH_GRID: u32 = 4;
    pub const MAX_RECURSION_DEPTH: u32 = 5;
    pub const LOCAL_ROOT_ARGUMENTS_INDEX: u32 = 6;
    pub const MAX_DISPATCH_GRID: u32 = 7;
}

mod port {
    pub const TARGET: u32 = 1;
    pub const MAX_RECORDS: u32 = 2;
    pub const SHARES_BUDGET_WITH: u32 = 3;
    pub const RECORD_SIZE: u32 = 4;
    pub const DISPATCH_GRID: u32 = 5;
    pub const ARRAY_SIZE: u32 = 6;
    pub const ALLOWS_SPARSE_NODES: u32 = 7;
    pub const RECORD_ALIGNMENT: u32 = 8;
}

/// Sections go in the order of their kinds, but for one pair.
pub(super) fn section_rank(kind: u32) -> u32 {
    match kind {
        PORT_ATTRIBUTES => NODE_ATTRIBUTES,
        NODE_ATTRIBUTES => PORT_ATTRIBUTES,
        other => other,
    }
}

fn nonzero(number: u32) -> Option<u32> {
    (number != 0).then_some(number)
}

/// The offset in the low half; in the high half, two bits of count and then the type.
fn grid_word(DispatchGridField { offset, component, count }: DispatchGridField) -> u32 {
    offset & u32::from(u16::MAX) | (count & 3 | component.number() << 2) << u16::BITS
}

impl Pools {
    /// Gives the position of the node's record.
    pub(super) fn node(&mut self, state: &NodeState, groupshared_size: u32) -> u32 {
        let attributes = [
            (node::ID, Some(self.node_id(&state.id))),
            (node::THREADS, Some(self.array(&state.threads))),
            (node::LOCAL_ROOT_ARGUMENTS_INDEX, state.local_root_arguments_index),
            (node::SHARES_INPUT_OF, state.shares_input_of.as_ref().map(|id| self.node_id(id))),
            (node::DISPATCH_GRID, self.grid(state.dispatch_grid)),
            (node::MAX_RECURSION_DEPTH, nonzero(state.max_recursion_depth)),
            (node::MAX_DISPATCH_GRID, self.grid(state.max_dispatch_grid)),
        ];
        let attributes = self.attributes(NODE_ATTRIBUTES, &attributes);
        let [inputs, outputs] = [&state.inputs, &state.outputs].map(|ports| {
            let ports: Vec<_> = ports.iter().map(|port| self.port(port)).collect();
            self.array(&ports)
        });
        self.record(NODES, vec![state.launch.number(), groupshared_size, attributes, outputs, inputs])
    }

    fn node_id(&mut self, id: &NodeId) -> u32 {
        let name = self.string(&id.name);
        self.record(IDS, vec![name, id.index])
    }

    fn grid(&mut self, sizes: [u32; 3]) -> Option<u32> {
        (sizes != [0; 3]).then(|| self.array(&sizes))
    }

    /// Gives the position of an array of the attributes that have a value.
    fn attributes(&mut self, table: u32, attributes: &[(u32, Option<u32>)]) -> u32 {
        let records: Vec<_> =
            attributes.iter().filter_map(|&(kind, value)| Some(self.record(table, vec![kind, value?]))).collect();
        self.array(&records)
    }

    fn port(&mut self, port: &NodePort) -> u32 {
        let is_output = !port.is_input();
        let attributes = [
            (port::TARGET, is_output.then(|| self.node_id(&port.target.clone().unwrap_or_default()))),
            (port::ARRAY_SIZE, is_output.then_some(port.array_size)),
            (port::MAX_RECORDS, nonzero(port.max_records)),
            (port::SHARES_BUDGET_WITH, port.shares_budget_with),
            (port::ALLOWS_SPARSE_NODES, port.allows_sparse_nodes.then_some(1)),
            (port::RECORD_SIZE, port.record.map(|record| record.size)),
            (port::DISPATCH_GRID, port.record.and_then(|record| record.dispatch_grid).map(grid_word)),
            (port::RECORD_ALIGNMENT, port.record.and_then(|record| nonzero(record.alignment))),
        ];
        let attributes = self.attributes(PORT_ATTRIBUTES, &attributes);
        self.record(PORTS, vec![port.flags, attributes])
    }
}

#[cfg(test)]
mod tests {
    use hlslc_dxil::{ComponentType, NodeLaunch, NodeRecord};

    use super::*;

    /// The expected words follow the part that DXC 1.9 writes for such a node.
    #[test]
    fn equal_attributes_are_stored_once_in_order_of_first_use() {
        let dispatch_grid = Some(DispatchGridField { offset: 4, component: ComponentType::U32, count: 2 });
        let record = Some(NodeRecord { size: 12, alignment: 4, dispatch_grid });
        let id = NodeId { name: "Split".to_owned(), index: 7 };
        let state = NodeState {
            launch: NodeLaunch::Broadcasting,
            threads: [8, 1, 1],
            max_recursion_depth: 3,
            max_dispatch_grid: [4, 5, 6],
            inputs: vec![NodePort { flags: 97, record, ..NodePort::default() }],
            outputs: vec![NodePort {
                flags: 6,
                record,
                target: Some(id.clone()),
                max_records: 21,
                ..NodePort::default()
            }],
            id,
            ..NodeState::default()
        };
        let mut pools = Pools::default();
        pools.node(&state, 20);
        let table = |kind| Vec::from_iter(pools.shaders[&kind].clone());
        assert_eq!(table(IDS), [[0, 7]]);
        assert_eq!(table(NODE_ATTRIBUTES), [[1, 0], [2, 0], [5, 3], [7, 4]]);
        assert_eq!(table(PORT_ATTRIBUTES), [[4, 12], [5, 0x16_0004], [8, 4], [1, 0], [6, 0], [2, 21]]);
        assert_eq!(table(PORTS), [[97, 13], [6, 19]]);
        assert_eq!(table(NODES), [[1, 20, 8, 26, 17]]);
    }
}
