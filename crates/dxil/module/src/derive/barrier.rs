//! What the operands of a barrier ask of the shader that runs it.

use hlslc_llvm as llvm;
use hlslc_spec::intrinsic::constants::{
    ALL_MEMORY, DEVICE_SCOPE, GROUP_SCOPE, GROUP_SHARED_MEMORY, GROUP_SYNC, NODE_INPUT_MEMORY, NODE_OUTPUT_MEMORY,
    REORDER_SCOPE, UAV_MEMORY,
};

use crate::{DxilOp, OpCall};

/// A call of `barrierByMemoryType`, `barrierByMemoryHandle` or `barrierByNodeRecordHandle`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScopedBarrier {
    /// The kinds of memory, unless the barrier names an object.
    pub memory: Option<u32>,
    /// The scopes, and whether the group waits.
    pub flags: u32,
    /// Whether the object that it names is a node's records.
    pub is_on_records: bool,
}

impl ScopedBarrier {
    /// `None` for any other operation. An operand that is not constant counts as zero.
    pub fn of(module: &llvm::Module, call: OpCall<'_>) -> Option<ScopedBarrier> {
        let operand = |position| call.immediate(module, position).unwrap_or(0);
        let memory = match call.op {
            DxilOp::BarrierByMemoryType => Some(operand(0)),
            DxilOp::BarrierByMemoryHandle | DxilOp::BarrierByNodeRecordHandle => None,
            _ => return None,
        };
        Some(ScopedBarrier { memory, flags: operand(1), is_on_records: call.op == DxilOp::BarrierByNodeRecordHandle })
    }

    /// `ALL_MEMORY` means whichever kinds the shader has, so it insists on none.
    fn insists_on(self, kinds: u32) -> bool {
        self.memory.is_some_and(|memory| memory != ALL_MEMORY && memory & kinds != 0)
    }

    /// Whether the shader must have a thread group.
    pub fn needs_group(self) -> bool {
        self.insists_on(GROUP_SHARED_MEMORY) || self.flags & (GROUP_SYNC | GROUP_SCOPE) != 0
    }

    /// Whether the shader must be a node.
    pub fn needs_node(self) -> bool {
        self.is_on_records || self.insists_on(NODE_INPUT_MEMORY | NODE_OUTPUT_MEMORY)
    }

    /// Whether it has `REORDER_SCOPE`.
    pub fn is_for_reordering(self) -> bool {
        self.flags & REORDER_SCOPE != 0
    }

    /// Whether the `barrier` of earlier shader models can say the same.
    pub fn has_older_form(self) -> bool {
        let Some(memory) = self.memory.filter(|_| !self.needs_node() && !self.is_for_reordering()) else {
            return false;
        };
        let fences_uavs = memory & UAV_MEMORY != 0 && self.flags & (GROUP_SCOPE | DEVICE_SCOPE) != 0;
        fences_uavs || memory & GROUP_SHARED_MEMORY != 0 || self.flags & GROUP_SYNC != 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn needs_are_those_that_the_validator_records() {
        let needs = |memory, flags| {
            let barrier = ScopedBarrier { memory, flags, is_on_records: false };
            (barrier.needs_group(), barrier.needs_node(), barrier.has_older_form())
        };
        assert_eq!(needs(Some(ALL_MEMORY), DEVICE_SCOPE), (false, false, true));
        assert_eq!(needs(Some(GROUP_SHARED_MEMORY), 0), (true, false, true));
        assert_eq!(needs(Some(UAV_MEMORY | NODE_INPUT_MEMORY), DEVICE_SCOPE), (false, true, false));
        assert_eq!(needs(Some(UAV_MEMORY), 0), (false, false, false));
        assert_eq!(needs(Some(0), GROUP_SCOPE), (true, false, false));
        assert_eq!(needs(None, GROUP_SYNC), (true, false, false));
    }
}
