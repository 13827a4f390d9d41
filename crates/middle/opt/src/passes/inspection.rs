//! The unused values that `-Od` keeps, so that a debugger can show the variables that hold them.
//!
//! Only arithmetic on values that exist anyway is kept. It can change no binding, signature, flag or verdict of the
//! validator.

use hlslc_llvm::{BinaryOp, InstId, Op, TypeId, Value};

use super::control_dependence::ControlDependence;
use crate::{Builder, Role};

/// The member after these is the status of a read, which may only be tested.
const TEXEL_LANES: u32 = 4;

/// Marks such values as live. The blocks must be in reverse postorder, and all that is needed must be marked.
pub(super) fn keep_values(builder: &Builder, control: Option<&ControlDependence>, is_live: &mut [bool]) {
    for inst in builder.body.placed() {
        let exists =
            |operand: &Value| operand.as_inst().map_or(!builder.is_undef(*operand), |inst| is_live[inst.index()]);
        let deciders = control.map_or(&[][..], |control| control.deciders(inst));
        let is_computable =
            builder.body.operands(inst).iter().all(exists) && deciders.iter().all(|branch| is_live[branch.index()]);
        is_live[inst.index()] |= is_computable && is_harmless(builder, inst);
    }
}

fn is_harmless(builder: &Builder, inst: InstId) -> bool {
    let (op, ty, operands) = (builder.body[inst].op, builder.body[inst].ty, builder.body.operands(inst));
    let is_plain = |ty| matches!(ty, TypeId::I1 | TypeId::I32 | TypeId::FLOAT);
    let mut computed =
        operands.iter().filter(|operand| !operand.is_module_level()).map(|&operand| builder.type_of(operand));
    // Other widths need a shader flag, which an operand of the same type has set already.
    let needs_no_flag =
        is_plain(ty) || (matches!(ty, TypeId::HALF | TypeId::I16) && computed.clone().any(|other| other == ty));
    let is_computation =
        needs_no_flag && computed.clone().next().is_some() && computed.all(|other| is_plain(other) || other == ty);
    match op {
        Op::ExtractValue(lane) => {
            // Reflection tells which constants are read.
            let source = builder.role_of(operands[0]);
            is_plain(ty) && lane < TEXEL_LANES && source.is_some_and(|(role, _)| role != Role::ConstantRead)
        }
        Op::Binary(BinaryOp::UDiv | BinaryOp::SDiv | BinaryOp::URem | BinaryOp::SRem) => {
            is_computation && builder.as_int(operands[1]) != Some(0)
        }
        Op::Binary(_) | Op::Cast(_) | Op::ICmp(_) | Op::FCmp(_) | Op::Select => is_computation,
        Op::Call => is_computation && matches!(builder.role_of(inst.value()), Some((Role::Math(_), _))),
        _ => false,
    }
}
