//! Which counters each instruction adds to.

use hlslc_llvm::{BinaryOp, Body, CastOp, Global, InstId, Op, Type, TypeId, ValueKind, pointer_root};

use super::GROUPSHARED_ADDRESS_SPACE;
use crate::{Counter, Counters, Module, OpCall};

pub(super) fn count_globals(module: &Module, counters: &mut Counters) {
    for (_, global) in module.llvm.live_globals() {
        if let Some((bytes, _)) = variable_counters(global) {
            add_array_bytes(module, global.ty, &mut counters[bytes]);
        }
    }
}

/// Those of the size of an array in `global`, and of the accesses to it.
fn variable_counters(global: &Global) -> Option<(Counter, Counter)> {
    if global.address_space == GROUPSHARED_ADDRESS_SPACE {
        return Some((Counter::GroupsharedArrayBytes, Counter::GroupsharedArrayAccesses));
    }
    let is_static = global.initializer.is_some() && !global.is_constant;
    is_static.then_some((Counter::StaticArrayBytes, Counter::StaticArrayAccesses))
}

fn is_array(module: &Module, ty: TypeId) -> bool {
    matches!(module.llvm.types.get(ty), Type::Array { .. })
}

fn add_array_bytes(module: &Module, ty: TypeId, total: &mut u32) {
    if is_array(module, ty) {
        *total = total.saturating_add(module.size_of(ty));
    }
}

#[inline]
pub(super) fn count(module: &Module, body: &Body, inst: InstId, call: Option<OpCall<'_>>, counters: &mut Counters) {
    counters[Counter::Instructions] += 1;
    let counted = match (body[inst].op, call) {
        (_, Some(call)) => call.op.counters(),
        (Op::Alloca { .. }, _) => {
            let allocated = module.llvm.types.pointee(body[inst].ty).unwrap_or(TypeId::VOID);
            return add_array_bytes(module, allocated, &mut counters[Counter::LocalArrayBytes]);
        }
        (Op::Load { .. } | Op::Store { .. }, _) => [access_counter(module, body, inst), None],
        (op, None) => [instruction_counter(op), None],
    };
    counted.into_iter().flatten().for_each(|counter| counters[counter] += 1);
}

fn access_counter(module: &Module, body: &Body, access: InstId) -> Option<Counter> {
    let root = pointer_root(&module.llvm, body, body.operands(access)[0]);
    module.llvm.types.pointee(module.llvm.type_of(body, root)).filter(|&ty| is_array(module, ty))?;
    match root.kind() {
        ValueKind::Inst(_) => Some(Counter::LocalArrayAccesses),
        _ => variable_counters(&module.llvm[root.as_global()?]).map(|(_, accesses)| accesses),
    }
}

fn instruction_counter(op: Op) -> Option<Counter> {
    use BinaryOp::*;
    use CastOp::*;
    Some(match op {
        Op::Binary(Add | Sub | Mul | SDiv | SRem | AShr) | Op::Cast(Trunc | SExt) | Op::ICmp(_) => Counter::Ints,
        Op::Binary(UDiv | URem | Shl | LShr | And | Or | Xor) | Op::Cast(ZExt) => Counter::Uints,
        Op::Binary(_) | Op::Cast(FpToUi | FpToSi | UiToFp | SiToFp | FpTrunc | FpExt) | Op::FCmp(_) => Counter::Floats,
        Op::AtomicRmw(..) | Op::CmpXchg { .. } => Counter::Atomics,
        Op::Fence(_) => Counter::Fences,
        Op::CondBr => Counter::Branches,
        _ => return None,
    })
}
