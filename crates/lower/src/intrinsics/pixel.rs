//! What only pixel shaders do: discarding, helper lanes, and evaluating inputs away from the pixel's centre.

use hlslc_hl::{BinaryOp, ExprKind};
use hlslc_llvm::{CastOp, FloatPredicate, Linkage, TypeId, Value};
use hlslc_spec::Stage;
use hlslc_spec::dxil_op::DxilOp;
use hlslc_spec::intrinsic::Intrinsic;

use super::Call;
use crate::lowerer::{Leaves, Lowerer};

/// Before there is an operation for it, a helper lane is one that covers no sample or has set this flag by discarding.
const DISCARDED_FLAG: &str = "dx.ishelper";

impl Lowerer<'_> {
    pub fn discard(&mut self, condition: Value) {
        if condition == Value::FALSE {
            return;
        }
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
        if self.target.is_library() || (self.has_helper_lane_op() && self.options.profile.stage == Stage::Pixel) {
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

    /// The address of the flag, if the shader needs one.
    fn discarded_flag(&mut self) -> Option<Value> {
        let asks = |kind| matches!(kind, ExprKind::Intrinsic { intrinsic: Intrinsic::IsHelperLane, .. });
        if self.options.profile.stage != Stage::Pixel
            || self.has_helper_lane_op()
            || !self.code.exprs.iter().any(|(_, expr)| asks(expr.kind))
        {
            return None;
        }
        let module = &mut self.builder.module;
        let flag = module.find_global(DISCARDED_FLAG).unwrap_or_else(|| {
            let flag = module.add_global(DISCARDED_FLAG, TypeId::I32, 0);
            (module[flag].initializer, module[flag].linkage) = (Some(Value::I32_ZERO), Linkage::Internal);
            flag
        });
        Some(flag.value())
    }

    pub(super) fn evaluate_input(&mut self, op: DxilOp, call: &Call) -> Leaves {
        let mut position = call.joined(1);
        if op == DxilOp::AttributeAtVertex {
            position[0] = self.builder.cast(CastOp::Trunc, position[0], TypeId::I8);
        }
        call.inputs[0].iter().map(|&value| self.reread_input(op, value, &position)).collect()
    }
}
