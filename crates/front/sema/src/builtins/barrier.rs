//! The flags of `Barrier`, where they are constants here. Whether the shader has a group or records is checked later.

use hlslc_hl::ExprId;
use hlslc_source::Code;
use hlslc_spec::intrinsic::constants::{self, DEVICE_SCOPE, GROUP_SCOPE, GROUP_SYNC, REORDER_SCOPE};
use hlslc_spec::node::Granularity;

use super::availability::Feature;
use crate::Checker;

impl Checker<'_> {
    pub(super) fn check_barrier(&mut self, memory: ExprId, semantics: ExprId) {
        let widest = self.widest_sharing(memory);
        let Some(flags) = self.constant_integer(semantics).map(|flags| flags as u32) else { return };
        let (span, may_reorder) = (self.span(semantics), self.options.profile.has_model(9));
        let known = GROUP_SYNC | GROUP_SCOPE | DEVICE_SCOPE | if may_reorder { REORDER_SCOPE } else { 0 };
        if flags & !known != 0 {
            let message =
                "a barrier's flags are GROUP_SYNC, GROUP_SCOPE, DEVICE_SCOPE and, from shader model 6.9, REORDER_SCOPE";
            self.error(Code::BarrierMode, span, message);
        } else if flags & DEVICE_SCOPE != 0 && widest < Granularity::Dispatch {
            self.note_use(Feature::IdleBarrierScope("DEVICE_SCOPE"), span);
        } else if flags & GROUP_SCOPE != 0 && widest < Granularity::Group {
            self.note_use(Feature::IdleBarrierScope("GROUP_SCOPE"), span);
        }
    }

    /// The most threads that can see what `memory`, an object or a set of kinds, names.
    fn widest_sharing(&mut self, memory: ExprId) -> Granularity {
        if let Some(object) = self.program.types.object(self.ty(memory)) {
            return object.kind.record_granularity().unwrap_or(Granularity::Dispatch);
        }
        match self.constant_integer(memory).map(|kinds| kinds as u32) {
            Some(0) => Granularity::Thread,
            Some(constants::GROUP_SHARED_MEMORY) => Granularity::Group,
            Some(kinds) if kinds & !constants::ALL_MEMORY != 0 => {
                self.error(Code::BarrierMode, self.span(memory), "this names an unknown kind of memory");
                Granularity::Dispatch
            }
            _ => Granularity::Dispatch,
        }
    }
}
