//! What only pixel shaders do: discarding, helper lanes, and evaluating inputs away from the pixel's centre.

use hlslc_hl::{BinaryOp, ExprKind};
use hlslc_llvm::{CastOp, FloatPredicate, Linkage, TypeId, Value};
use hlslc_spec::Stage;
use hlslc_spec::dxil_op::DxilOp;
use hlslc_spec::intrinsic::Intrinsic;

use super::{Call, Operands};
use crate::lowerer::{Leaves, Lowerer};

/// Before there is an operation for it, a helper lane is one that covers no sample or has been discarded.
#[derive(Default)]
pub enum HelperLanes {
    #[default]
    Undecided,
    /// The program never asks, or the shader model can answer.
    Untracked,
    /// The address of a flag that discarding sets.
    Tracked(Value),
}

impl Lowerer<'_> {
    pub fn discard(&mut self, condition: Value) {
        if let Some(flag) = self.discarded_flag() {
            let (earlier, now) = (self.builder.load(flag), self.widen_bool(condition));
            let either = self.builder.or(earlier, now);
            self.builder.store(flag, either);
        }
        self.builder.op(DxilOp::Discard, TypeId::VOID, &[condition]);
    }

    pub(super) fn clip(&mut self, values: &[Value]) {
        let negative: Leaves = values.iter().map(|&x| self.compare_with(FloatPredicate::Olt, x, 0.0)).collect();
        let condition = self.reduce_truth(BinaryOp::Or, &negative);
        self.discard(condition);
    }

    pub(super) fn is_helper_lane(&mut self) -> Value {
        if self.has_helper_lane_op() {
            return self.builder.op(DxilOp::IsHelperLane, TypeId::I1, &[]);
        }
        let Some(flag) = self.discarded_flag() else { return Value::FALSE };
        let coverage = self.builder.op(DxilOp::Coverage, TypeId::I32, &[]);
        let (is_uncovered, discarded) = (self.builder.equals(coverage, 0), self.builder.load(flag));
        let is_discarded = self.builder.is_nonzero(discarded);
        self.builder.or(is_uncovered, is_discarded)
    }

    fn has_helper_lane_op(&self) -> bool {
        self.options.profile.model >= DxilOp::IsHelperLane.first_model()
    }

    fn discarded_flag(&mut self) -> Option<Value> {
        if let HelperLanes::Undecided = self.helper_lanes {
            let asks = |kind| matches!(kind, ExprKind::Intrinsic { intrinsic: Intrinsic::IsHelperLane, .. });
            let is_needed = self.options.profile.stage == Stage::Pixel
                && !self.has_helper_lane_op()
                && self.code.exprs.iter().any(|(_, expr)| asks(expr.kind));
            self.helper_lanes = if is_needed { HelperLanes::Tracked(self.add_flag()) } else { HelperLanes::Untracked };
        }
        if let HelperLanes::Tracked(flag) = self.helper_lanes { Some(flag) } else { None }
    }

    fn add_flag(&mut self) -> Value {
        let id = self.builder.module.add_global("dx.ishelper", TypeId::I32, 0);
        let global = &mut self.builder.module[id];
        (global.initializer, global.linkage) = (Some(Value::I32_ZERO), Linkage::Internal);
        id.value()
    }

    /// Repeats the read of each input component in the first argument, with `op`.
    pub(super) fn evaluate_attribute(&mut self, op: DxilOp, call: &Call) -> Leaves {
        const ELEMENT_ROW_AND_COLUMN: usize = 3;
        let mut position = call.joined(1);
        if op == DxilOp::AttributeAtVertex {
            position[0] = self.builder.cast(CastOp::Trunc, position[0], TypeId::I8);
        }
        let evaluated = call.inputs[0].iter().map(|&value| {
            let Some(read) = self.builder.op_call(value).filter(|read| read.op == DxilOp::LoadInput) else {
                let message = "attribute evaluation can only be done on values taken directly from inputs";
                self.error("not-an-input", message);
                return value;
            };
            let operands: Operands =
                read.arguments[..ELEMENT_ROW_AND_COLUMN].iter().chain(&position).copied().collect();
            self.builder.op(op, self.builder.type_of(value), &operands)
        });
        evaluated.collect()
    }
}
