//! Finds what optimised code still does with resources.

use hlslc_dxil::{DxilOp, OpCall};
use hlslc_llvm::{self as llvm, Body, InstId};

/// In the order of the code.
#[derive(Default)]
pub struct Uses {
    /// The calls of `createHandle`.
    pub handles: Vec<InstId>,
    /// The handles whose counter is updated.
    pub counted: Vec<InstId>,
}

/// Also removes stores of undefined values to outputs, which would count as uses of those.
pub fn find_uses(llvm: &llvm::Module, body: &mut Body) -> Uses {
    let (mut uses, mut undefined_stores) = (Uses::default(), Vec::new());
    for inst in body.placed() {
        match OpCall::of(llvm, body, inst).map(|call| (call.op, call.arguments)) {
            Some((DxilOp::CreateHandle, _)) => uses.handles.push(inst),
            Some((DxilOp::BufferUpdateCounter, &[handle, _])) => uses.counted.extend(handle.as_inst()),
            Some((DxilOp::StoreOutput, &[_, _, _, value, ..])) if llvm.constants.is_undef(value) => {
                undefined_stores.push(inst)
            }
            _ => {}
        }
    }
    if !undefined_stores.is_empty() {
        undefined_stores.sort_unstable();
        body.blocks.iter_mut().for_each(|block| block.retain(|inst| undefined_stores.binary_search(inst).is_err()));
    }
    uses
}
