//! The handles of work graphs' objects, which are annotated alike at both levels.

use hlslc_dxil::NodeInfo;

use hlslc_hl::layout::Rules;
use hlslc_hl::{Module, Object};

/// What the type of a node object says of its handle.
pub fn node_info(module: &Module, object: Object) -> NodeInfo {
    NodeInfo {
        flags: object.kind.node_flags().expect("the object is of work graphs"),
        record_size: module.layout(Rules::Buffer).size(object.element, object.storing.orientation),
    }
}
