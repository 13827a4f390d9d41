//! Rules for barriers.

use hlslc_dxil::{DxilOp, OpCall};

use super::Checker;

/// The mode of `barrier`.
mod mode {
    pub const SYNC_GROUP: u32 = 1;
    pub const UAV_GLOBAL: u32 = 2;
    pub const UAV_GROUP: u32 = 4;
    pub const GROUPSHARED: u32 = 8;
    pub const ALL: u32 = 0xF;
}

/// The kinds of memory of `barrierByMemoryType`. All of them together means whichever the shader has.
mod memory {
    pub const GROUPSHARED: u32 = 2;
    pub const NODE_RECORDS: u32 = 4 | 8;
    pub const ALL: u32 = 0xF;
}

mod semantics {
    pub const GROUP_SYNC_OR_SCOPE: u32 = 1 | 2;
    pub const REORDER_SCOPE: u32 = 8;
    pub const ALL: u32 = 0xF;
}

impl Checker<'_, '_> {
    pub(super) fn check_barrier(&mut self, call: OpCall<'_>) {
        let first = call.immediate(self.llvm, 0).unwrap_or(0);
        if call.op == DxilOp::Barrier {
            return self.check_barrier_mode(first);
        }
        if call.op == DxilOp::BarrierByMemoryType && first != memory::ALL {
            require!(
                self.report,
                first & !memory::ALL == 0,
                "barrier-mode",
                "a barrier names an unknown kind of memory"
            );
            if first & memory::GROUPSHARED != 0 {
                self.need_group();
            }
            if first & memory::NODE_RECORDS != 0 {
                self.usage.needs_node.get_or_insert(self.report.position);
            }
        }
        let flags = call.immediate(self.llvm, 1).unwrap_or(0);
        require!(self.report, flags & !semantics::ALL == 0, "barrier-mode", "a barrier has an unknown flag");
        if flags & semantics::GROUP_SYNC_OR_SCOPE != 0 {
            self.need_group();
        }
        if flags & semantics::REORDER_SCOPE != 0 {
            self.require_model(9, "a barrier with reorder scope");
        }
    }

    fn check_barrier_mode(&mut self, bits: u32) {
        let uav_fences = mode::UAV_GLOBAL | mode::UAV_GROUP;
        require!(
            self.report,
            bits & mode::ALL & !mode::SYNC_GROUP != 0,
            "barrier-mode",
            "a barrier must fence some memory"
        );
        require!(self.report, bits & uav_fences != uav_fences, "barrier-mode", "a barrier fences UAVs at two scopes");
        if bits & (mode::SYNC_GROUP | mode::UAV_GROUP | mode::GROUPSHARED) != 0 {
            self.need_group();
        }
    }
}
