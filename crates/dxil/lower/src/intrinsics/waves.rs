//! Operations across the lanes of a wave, a quad or a thread group.

use hlslc_bind::Operations;
use hlslc_dxil::DxilOp;
use hlslc_hl::ScalarClass;
use hlslc_llvm::{TypeId, Value};
use hlslc_spec::intrinsic::recipe::{MaskedReduction, Reduction};
use hlslc_walk::Leaves;

use super::Call;
use crate::lowerer::Lowerer;

impl Lowerer<'_> {
    /// Applies `op` to each component of the first argument, followed by the other arguments and by `modes`.
    pub(super) fn across_lanes(&mut self, op: DxilOp, modes: &[u8], call: &Call) -> Leaves {
        let mut operands = call.joined(1);
        operands.insert(0, call.inputs[0][0]);
        operands.extend(modes.iter().map(|&mode| self.builder.i8(mode)));
        let results = call.inputs[0].iter().map(|&value| {
            operands[0] = value;
            self.builder.apply(op, &operands)
        });
        results.collect()
    }

    pub(super) fn wave_arithmetic(&mut self, op: DxilOp, reduction: Reduction, call: &Call) -> Leaves {
        let is_unsigned = self.class_of(call) == ScalarClass::Unsigned;
        self.across_lanes(op, &[reduction as u8, is_unsigned.into()], call)
    }

    pub(super) fn wave_multi_prefix(&mut self, reduction: MaskedReduction, call: &Call) -> Leaves {
        let is_arithmetic = matches!(reduction, MaskedReduction::Sum | MaskedReduction::Product);
        let is_unsigned = is_arithmetic && self.class_of(call) == ScalarClass::Unsigned;
        self.across_lanes(DxilOp::WaveMultiPrefixOp, &[reduction as u8, is_unsigned.into()], call)
    }

    /// The lanes that match in every component.
    pub(super) fn wave_match(&mut self, call: &Call) -> Leaves {
        let words = self.types.leaf_count(call.result) as usize;
        let matches = self.across_lanes(DxilOp::WaveMatch, &[], call);
        let first = self.members(matches[0], words);
        matches[1..].iter().fold(first, |common, &next| {
            let next = self.members(next, words);
            common.into_iter().zip(next).map(|(common, next)| self.builder.and(common, next)).collect()
        })
    }

    pub(super) fn quad_vote(&mut self, all: bool, vote: Value) -> Value {
        if self.options.profile.model >= DxilOp::QuadVote.first_model() {
            let mode = self.builder.i8(all.into());
            return self.builder.apply(DxilOp::QuadVote, &[vote, mode]);
        }
        self.builder.tally_quad(all, vote)
    }

    pub(super) fn scoped_barrier(&mut self, call: &Call) {
        match self.types.object(self.code[call.arguments[0]].ty) {
            None => self.whole(DxilOp::BarrierByMemoryType, call),
            Some(resource) if resource.kind.is_uav() => self.whole(DxilOp::BarrierByMemoryHandle, call),
            Some(_) => self.node_method(DxilOp::BarrierByNodeRecordHandle, None, call.joined(0), call.result),
        };
    }

    pub(super) fn barrier(&mut self, flags: u8) {
        let mode = self.builder.i32(flags.into());
        self.builder.op(DxilOp::Barrier, TypeId::VOID, &[mode]);
    }
}
