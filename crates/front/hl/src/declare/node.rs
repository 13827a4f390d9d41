//! The handles of work graphs' objects, which are annotated alike at both levels.

use hlslc_dxil::{NodeInfo, StageState};
use hlslc_spec::node::NodeFlags;

use crate::interface::Entry;
use crate::layout::Rules;
use crate::{Module, Object};

impl Module {
    /// What the type of a node object says of its handle.
    pub fn node_info(&self, object: Object) -> NodeInfo {
        NodeInfo {
            flags: object.kind.node_flags().expect("the object is of work graphs"),
            record_size: self.layout(Rules::Buffer).size(object.element, object.storing.orientation),
        }
    }
}

impl Entry {
    /// What the handle of a node's input, or of its output, at `index` among them is annotated with.
    pub fn port_info(&self, is_input: bool, index: u32) -> NodeInfo {
        let StageState::Node(node) = &self.state else { unreachable!("only a node has such ports") };
        let port = &if is_input { &node.inputs } else { &node.outputs }[index as usize];
        NodeInfo { flags: NodeFlags(port.flags), record_size: port.record.map_or(0, |record| record.size) }
    }
}
