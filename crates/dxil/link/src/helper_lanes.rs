//! Turns the flag that stands for `IsHelperLane` in an old library back into the operation.
//!
//! The shader that must set the flag may be in a library that knows nothing of it, so it is set anew after linking.

use hlslc_dxil::{self as dxil, DxilOp, HELPER_LANE_FLAG};
use hlslc_llvm::{Body, Builder, CastOp, Op, TypeId, Value};

pub fn restore(target: &mut dxil::Module, body: &mut Body) {
    let flags = target.llvm.live_globals().filter(|(_, it)| it.name == HELPER_LANE_FLAG && it.ty == TypeId::I32);
    let flags: Vec<Value> = flags.map(|(id, _)| id.value()).collect();
    if flags.is_empty() {
        return;
    }
    for block in body.order.clone() {
        for inst in std::mem::take(&mut body[block]) {
            let uses_flag = body.operands(inst).iter().any(|operand| flags.contains(operand));
            match body[inst].op {
                Op::Store { .. } if uses_flag => continue,
                Op::Load { .. } if uses_flag => {
                    let callee = target.op_function(DxilOp::IsHelperLane, TypeId::I1);
                    let opcode = target.llvm.constants.i32(DxilOp::IsHelperLane.opcode());
                    let is_helper = Builder::new(&mut target.llvm, body, block).call(callee, &[opcode]);
                    body[inst].op = Op::Cast(CastOp::ZExt);
                    body.set_operands(inst, &[is_helper]);
                }
                _ => {}
            }
            body.place(block, inst);
        }
    }
}
