//! Rewrites the calls that make handles, now that each resource has its number and registers.

use hlslc_dxil::{self as dxil, DxilOp};
use hlslc_llvm::{BinaryOp, Body, Flags, InstId, Op, TypeId, Value};
use smallvec::SmallVec;

use super::usage::{Handle, Kept};

/// The shader model from which a handle is made from its binding and then annotated.
const ANNOTATING_MODEL: u8 = 6;

/// The new instructions that go before a rewritten call.
type Prelude = SmallVec<[InstId; 2]>;

/// `handles` are in the order of the code.
pub fn bind(target: &mut dxil::Module, kept: &[Kept], handles: &[Handle]) {
    for handles in handles.chunk_by(|first, second| first.function == second.function) {
        let function = handles[0].function;
        let mut body = std::mem::take(&mut target.llvm[function].body);
        let preludes =
            handles.iter().map(|handle| (handle.inst, rewrite(target, &mut body, handle, &kept[handle.kept])));
        let preludes: Vec<_> = preludes.filter(|(_, prelude)| !prelude.is_empty()).collect();
        insert(&mut body, preludes);
        target.llvm[function].body = body;
    }
}

fn rewrite(target: &mut dxil::Module, body: &mut Body, handle: &Handle, kept: &Kept) -> Prelude {
    let mut prelude = Prelude::new();
    let (handle_type, position) = (body[handle.inst].ty, body[handle.inst].position);
    let mut add = |op, ty, operands: &[Value]| {
        let inst = body.create(op, Flags::NONE, ty, operands, position);
        prelude.push(inst);
        inst.value()
    };
    let (class, first) = (kept.properties.class, kept.binding.slot);
    let constants = &mut target.llvm.constants;
    let register = match constants.as_int(handle.index) {
        Some(index) => constants.i32(first.wrapping_add(index as u32)),
        None if constants.is_undef(handle.index) => constants.i32(first),
        None if first == 0 => handle.index,
        None => add(Op::Binary(BinaryOp::Add), TypeId::I32, &[handle.index, constants.i32(first)]),
    };
    let operands = if target.profile().has_model(ANNOTATING_MODEL) {
        let binding = kept.binding.to_constant(&mut target.llvm, class);
        let plain = add(
            Op::Call,
            handle_type,
            &call(target, DxilOp::CreateHandleFromBinding, &[binding, register, handle.non_uniform]),
        );
        let properties = kept.properties.to_constant(&mut target.llvm);
        call(target, DxilOp::AnnotateHandle, &[plain, properties])
    } else {
        let constants = &mut target.llvm.constants;
        let arguments = [constants.i8(class as u8), constants.i32(kept.id), register, handle.non_uniform];
        call(target, DxilOp::CreateHandle, &arguments)
    };
    body.set_operands(handle.inst, &operands);
    prelude
}

/// The operands of a call of `op`.
fn call(target: &mut dxil::Module, op: DxilOp, arguments: &[Value]) -> SmallVec<[Value; 6]> {
    let head = [target.op_function(op, TypeId::VOID).value(), target.llvm.constants.i32(op.opcode())];
    head.iter().chain(arguments).copied().collect()
}

/// Puts each prelude before its instruction. They are in the order of the code.
fn insert(body: &mut Body, preludes: Vec<(InstId, Prelude)>) {
    let mut preludes = preludes.into_iter().peekable();
    for &block in &body.order {
        let insts = &mut body.blocks[block.index()];
        if !preludes.peek().is_some_and(|(next, _)| insts.contains(next)) {
            continue;
        }
        let mut merged = Vec::with_capacity(insts.len() + insts.len() / 4);
        for &inst in &*insts {
            merged.extend(preludes.next_if(|&(next, _)| next == inst).into_iter().flat_map(|(_, prelude)| prelude));
            merged.push(inst);
        }
        *insts = merged;
    }
}
