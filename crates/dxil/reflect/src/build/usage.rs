//! Finds the bytes of constant buffers that the code loads, for modules whose annotations do not say.

use std::collections::BTreeSet;

use hlslc_dxil::{DxilOp, Module, OpCall};
use hlslc_llvm::{self as llvm, BinaryOp, Body, Op, Value, choices};

use crate::REGISTER_SIZE;

/// An index is built from this many nested sums at most.
const MAX_DEPTH: u32 = 8;

/// Each buffer's id with each offset that is loaded. A dynamic index counts as 0, which lands in the same array.
pub(super) fn loaded_offsets(module: &Module) -> BTreeSet<(u32, u32)> {
    let (llvm, mut offsets) = (&module.llvm, BTreeSet::new());
    for body in llvm.live_functions().map(|(_, function)| &function.body) {
        let mut record = |handle, offset: u32| {
            offsets.extend(module.trace_handle(body, handle).resource.map(|buffer| (buffer.id, offset)))
        };
        for inst in body.placed() {
            if let Some(OpCall { op: DxilOp::CBufferLoad, arguments: &[handle, offset, ..] }) =
                OpCall::of(llvm, body, inst)
            {
                record(handle, constant_part(llvm, body, offset, 0));
            }
            let (Op::ExtractValue(component), &[row]) = (body[inst].op, body.operands(inst)) else { continue };
            let size = (REGISTER_SIZE as usize / llvm.types.fields(llvm.type_of(body, row)).len().max(1)) as u32;
            for load in choices(body, row).into_iter().filter_map(|choice| OpCall::of(llvm, body, choice.as_inst()?)) {
                if let (DxilOp::CBufferLoadLegacy, &[handle, register]) = (load.op, load.arguments) {
                    let register = constant_part(llvm, body, register, 0);
                    record(handle, register.wrapping_mul(REGISTER_SIZE).wrapping_add(component.wrapping_mul(size)));
                }
            }
        }
    }
    offsets
}

fn constant_part(module: &llvm::Module, body: &Body, value: Value, depth: u32) -> u32 {
    match value.as_inst().filter(|_| depth < MAX_DEPTH).map(|inst| (body[inst].op, body.operands(inst))) {
        Some((Op::Binary(BinaryOp::Add | BinaryOp::Or), &[left, right])) => {
            constant_part(module, body, left, depth + 1).wrapping_add(constant_part(module, body, right, depth + 1))
        }
        _ => module.constants.as_int(value).unwrap_or(0) as u32,
    }
}
