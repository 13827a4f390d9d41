//! Which counters each instruction adds to.

use hlslc_llvm::{BinaryOp, Body, CastOp, Global, InstId, Op, Type, TypeId, ValueKind, pointer_root};

use super::GROUPSHARED_ADDRESS_SPACE;
use crate::{Counter, Counters, DxilOp, Module, OpCall};

pub(super) fn count_globals(module: &Module, counters: &mut Counters) {
    for (_, global) in module.llvm.live_globals() {
        match global.address_space {
            GROUPSHARED_ADDRESS_SPACE => {
                add_array_bytes(module, global.ty, &mut counters[Counter::GroupsharedArrayBytes])
            }
            _ if is_static_variable(global) => {
                add_array_bytes(module, global.ty, &mut counters[Counter::StaticArrayBytes])
            }
            _ => {}
        }
    }
}

fn is_static_variable(global: &Global) -> bool {
    global.initializer.is_some() && !global.is_constant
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
        (_, Some(call)) => op_counters(call.op),
        (Op::Alloca { .. }, _) => {
            let allocated = module.llvm.types.pointee(body[inst].ty).unwrap_or(TypeId::VOID);
            return add_array_bytes(module, allocated, &mut counters[Counter::LocalArrayBytes]);
        }
        (Op::Load { .. } | Op::Store { .. }, _) => access_counters(module, body, inst),
        (op, None) => instruction_counters(op),
    };
    counted.iter().for_each(|&counter| counters[counter] += 1);
}

fn access_counters(module: &Module, body: &Body, access: InstId) -> &'static [Counter] {
    let root = pointer_root(&module.llvm, body, body.operands(access)[0]);
    let variable = module.llvm.types.pointee(module.llvm.type_of(body, root));
    match root.kind() {
        _ if !variable.is_some_and(|ty| is_array(module, ty)) => &[],
        ValueKind::Inst(_) => &[Counter::LocalArrayAccesses],
        ValueKind::Global(global) if module.llvm[global].address_space == GROUPSHARED_ADDRESS_SPACE => {
            &[Counter::GroupsharedArrayAccesses]
        }
        ValueKind::Global(global) if is_static_variable(&module.llvm[global]) => &[Counter::StaticArrayAccesses],
        _ => &[],
    }
}

fn instruction_counters(op: Op) -> &'static [Counter] {
    use BinaryOp::*;
    use CastOp::*;
    match op {
        Op::Binary(Add | Sub | Mul | SDiv | SRem | AShr) | Op::Cast(Trunc | SExt) | Op::ICmp(_) => &[Counter::Ints],
        Op::Binary(UDiv | URem | Shl | LShr | And | Or | Xor) | Op::Cast(ZExt) => &[Counter::Uints],
        Op::Binary(_) | Op::Cast(FpToUi | FpToSi | UiToFp | SiToFp | FpTrunc | FpExt) | Op::FCmp(_) => {
            &[Counter::Floats]
        }
        Op::AtomicRmw(..) | Op::CmpXchg { .. } => &[Counter::Atomics],
        Op::Fence(_) => &[Counter::Fences],
        Op::CondBr => &[Counter::Branches],
        _ => &[],
    }
}

fn op_counters(op: DxilOp) -> &'static [Counter] {
    use DxilOp::*;
    match op {
        _ if (FAbs..=RoundZ).contains(&op) => &[Counter::Floats],
        FMax | FMin | Fma | Dot2 | Dot3 | Dot4 | Dot2AddHalf | FDot => &[Counter::Floats],
        IMax | IMin | IMul | IMad | Ibfe | Dot4AddI8Packed => &[Counter::Ints],
        Bfrev | Countbits | FirstbitLo | FirstbitHi | FirstbitSHi | Ubfe | Bfi => &[Counter::Uints],
        UMax | UMin | UMul | UDiv | UAddc | USubb | UMad | Msad | Dot4AddU8Packed => &[Counter::Uints],
        VectorReduceAnd | VectorReduceOr => &[Counter::Ints, Counter::Uints],
        BufferUpdateCounter | AtomicBinOp | AtomicCompareExchange => &[Counter::Atomics],
        LoadInput | LoadOutputControlPoint | LoadPatchConstant => &[Counter::SignatureLoads],
        StoreOutput | StorePatchConstant | StoreVertexOutput | StorePrimitiveOutput => &[Counter::SignatureStores],
        Sample | SampleLevel | TextureGather | TextureGatherRaw => &[Counter::Samples],
        SampleBias => &[Counter::BiasedSamples],
        SampleGrad => &[Counter::GradientSamples],
        SampleCmp | SampleCmpLevelZero | SampleCmpLevel | SampleCmpGrad | SampleCmpBias => {
            &[Counter::ComparisonSamples]
        }
        TextureGatherCmp => &[Counter::ComparisonSamples],
        TextureLoad | BufferLoad | RawBufferLoad | RawBufferVectorLoad => &[Counter::ResourceLoads],
        TextureStore | TextureStoreSample | BufferStore | RawBufferStore | RawBufferVectorStore => {
            &[Counter::ResourceStores]
        }
        _ if op.is_feedback() => &[Counter::ResourceStores],
        _ if op.is_barrier() => &[Counter::Barriers],
        EmitStream => &[Counter::Emits],
        CutStream => &[Counter::Cuts],
        EmitThenCutStream => &[Counter::Emits, Counter::Cuts],
        _ => &[],
    }
}
