//! The handles of work graphs' objects, which are annotated alike at both levels.

use hlslc_dxil::NodeInfo;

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
