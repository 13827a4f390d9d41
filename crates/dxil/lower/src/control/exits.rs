//! `break` and `return`, which are [pinned](hlslc_hl::effects::Pinning) in a loop with wave operations.

use hlslc_dxil::BREAK_CONDITION;
use hlslc_hl::effects::Pinning;
use hlslc_llvm::Value;

use super::join::JoinId;
use crate::lowerer::Lowerer;

/// A loop around the cursor that is not unrolled.
#[derive(Clone, Copy)]
pub(super) struct RealLoop {
    pub exit: JoinId,
    /// The end of its body.
    pub next: JoinId,
    pub pinning: Pinning,
}

impl Lowerer<'_> {
    /// Jumps to `join`. Clean-up removes the pins that turn out to hold nothing.
    pub(super) fn leave(&mut self, join: JoinId) {
        let left = self.flow.real_loops.iter().rev().take_while(|real_loop| join <= real_loop.exit);
        for next in Pinning::pinned(left.map(|real_loop| (real_loop.pinning, real_loop.next))) {
            let condition = self.break_condition();
            let (_, leave, stay) = self.fork(condition);
            self.add_untaken_edge(stay, next);
            self.resume(leave);
        }
        self.jump(join);
    }

    fn break_condition(&mut self) -> Value {
        let global = self.flow.break_condition.unwrap_or_else(|| self.add_zero_word(BREAK_CONDITION));
        self.flow.break_condition = Some(global);
        let address = self.builder.member_pointer(global.value(), &[Value::I32_ZERO]);
        let zero = self.builder.load(address);
        self.builder.equals(zero, 0)
    }

    /// Call it after the last function: until then, reads of a constant would be folded.
    pub fn seal_break_condition(&mut self) {
        if let Some(global) = self.flow.break_condition {
            self.builder.module[global].is_constant = true;
        }
    }
}
