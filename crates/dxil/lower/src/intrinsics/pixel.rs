//! What only pixel shaders do: derivatives, discarding, helper lanes, and evaluating inputs away from the pixel's centre.

use hlslc_bind::Operations;
use hlslc_dxil::DxilOp;
use hlslc_llvm::{CastOp, TypeId, Value};
use hlslc_spec::Stage;
use hlslc_walk::Leaves;

use super::Call;
use crate::lowerer::Lowerer;

impl Lowerer<'_> {
    pub fn discard(&mut self, condition: Value) {
        if condition != Value::FALSE {
            self.builder.op(DxilOp::Discard, TypeId::VOID, &[condition]);
        }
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

    pub(super) fn derivatives(&mut self, call: &Call) -> Leaves {
        if let Some(op) = super::operation(call.intrinsic) {
            return self.across_lanes(op, &[], call);
        }
        let widths = call.inputs[0].iter().map(|&x| {
            let [across, down] = [DxilOp::DerivCoarseX, DxilOp::DerivCoarseY].map(|op| {
                let derivative = self.builder.apply(op, &[x]);
                self.builder.apply(DxilOp::FAbs, &[derivative])
            });
            self.builder.fadd(across, down)
        });
        widths.collect()
    }
}
