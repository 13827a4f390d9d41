//! What only pixel shaders do: discarding, helper lanes, and evaluating inputs away from the pixel's centre.

use hlslc_hl::BinaryOp;
use hlslc_llvm::{CastOp, FloatPredicate, TypeId, Value};
use hlslc_spec::Stage;
use hlslc_spec::dxil_op::DxilOp;

use super::Call;
use crate::lowerer::{Leaves, Lowerer};

impl Lowerer<'_> {
    pub fn discard(&mut self, condition: Value) {
        if condition != Value::FALSE {
            self.builder.op(DxilOp::Discard, TypeId::VOID, &[condition]);
        }
    }

    pub(super) fn clip(&mut self, values: &[Value]) {
        let negative: Leaves = values.iter().map(|&x| self.compare_with(FloatPredicate::Olt, x, 0.0)).collect();
        let condition = self.reduce_truth(BinaryOp::Or, &negative);
        self.discard(condition);
    }

    pub(super) fn is_helper_lane(&mut self) -> Value {
        match self.options.profile.stage {
            Stage::Pixel | Stage::Library => self.builder.op(DxilOp::IsHelperLane, TypeId::I1, &[]),
            _ => Value::FALSE,
        }
    }

    pub(super) fn evaluate_input(&mut self, op: DxilOp, call: &Call) -> Leaves {
        let mut position = call.joined(1);
        if op == DxilOp::AttributeAtVertex {
            position[0] = self.builder.cast(CastOp::Trunc, position[0], TypeId::I8);
        }
        call.inputs[0].iter().map(|&value| self.reread_input(op, value, &position)).collect()
    }
}
