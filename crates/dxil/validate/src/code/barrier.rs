//! Rules for barriers.

use hlslc_dxil::{OpCall, ScopedBarrier};
use hlslc_source::Code;
use hlslc_spec::intrinsic::constants::{ALL_MEMORY, DEVICE_SCOPE, GROUP_SCOPE, GROUP_SYNC, REORDER_SCOPE};
use hlslc_spec::intrinsic::recipe::barrier::{DEVICE_MEMORY, DEVICE_MEMORY_IN_GROUP, GROUP_MEMORY, WHOLE_GROUP};

use super::Checker;

const KNOWN_FLAGS: u32 = GROUP_SYNC | GROUP_SCOPE | DEVICE_SCOPE | REORDER_SCOPE;

impl Checker<'_, '_> {
    pub(super) fn check_barrier(&mut self, call: OpCall<'_>) {
        let Some(barrier) = ScopedBarrier::of(self.llvm, call) else {
            return self.check_barrier_mode(call.immediate(self.llvm, 0).unwrap_or(0));
        };
        self.check_access(call);
        let is_known = barrier.memory.is_none_or(|memory| memory & !ALL_MEMORY == 0);
        require!(self.report, is_known, Code::BarrierMode, "a barrier names an unknown kind of memory");
        require!(self.report, barrier.flags & !KNOWN_FLAGS == 0, Code::BarrierMode, "a barrier has an unknown flag");
        if barrier.needs_group() {
            self.need_group();
        }
        if barrier.needs_node() {
            self.usage.needs_node.get_or_insert(self.report.position);
        }
        if barrier.is_for_reordering() {
            self.require_model(9, "a barrier with reorder scope");
            self.usage.needs_reordering.get_or_insert(self.report.position);
        }
    }

    fn check_barrier_mode(&mut self, bits: u32) {
        let has = |flags: u8| bits & u32::from(flags) != 0;
        let is_fence = has(DEVICE_MEMORY | DEVICE_MEMORY_IN_GROUP | GROUP_MEMORY);
        let has_two_scopes = has(DEVICE_MEMORY) && has(DEVICE_MEMORY_IN_GROUP);
        require!(self.report, is_fence, Code::BarrierMode, "a barrier must fence some memory");
        require!(self.report, !has_two_scopes, Code::BarrierMode, "a barrier fences UAVs at two scopes");
        if has(WHOLE_GROUP) {
            self.need_group();
        }
    }
}
