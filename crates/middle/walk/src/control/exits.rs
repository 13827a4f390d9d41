//! `break` and `return`, which some loops [pin](hlslc_hl::effects::Pinning).

use hlslc_hl::effects::Pinning;

use super::join::JoinId;
use crate::{Target, Walk};

/// A loop around the cursor that is not unrolled.
#[derive(Clone, Copy)]
pub(super) struct RealLoop {
    pub exit: JoinId,
    /// The end of its body.
    pub next: JoinId,
    pub pinning: Pinning,
}

impl<'a, T: Target<'a>> Walk<'a, T> {
    /// Jumps to `join`. Clean-up removes the pins that turn out to hold nothing.
    pub(super) fn leave(&mut self, join: JoinId) {
        let left = self.flow.real_loops.iter().rev().take_while(|real_loop| join <= real_loop.exit);
        for next in Pinning::pinned(left.map(|real_loop| (real_loop.pinning, real_loop.next))) {
            let condition = self.builder.pin();
            let (_, leave, stay) = self.fork(condition);
            self.add_untaken_edge(stay, next);
            self.resume(leave);
        }
        self.jump(join);
    }
}
