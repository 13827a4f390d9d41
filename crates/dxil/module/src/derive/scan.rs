//! The walk over instructions that all but the dependency analysis share.

use hlslc_llvm::{self as llvm, BinaryOp, Body, CastOp, Flags, FunctionId, InstId, Op, TypeId};
use hlslc_spec::StageSet;

use super::{GROUPSHARED_ADDRESS_SPACE, Requirements, counting, op_flags};
use crate::{Counters, DxilOp, Module, OpCall, ScopedBarrier, ShaderFlags, SignatureKind, Stage, Version};

/// A load or store of one component of a signature element.
#[derive(Clone, Copy)]
pub(super) struct SignatureAccess {
    pub kind: SignatureKind,
    pub element: usize,
    /// `None` if it is not constant.
    pub row: Option<u32>,
    pub column: u32,
}

impl SignatureAccess {
    pub fn of(module: &llvm::Module, call: OpCall<'_>) -> Option<SignatureAccess> {
        use DxilOp::*;
        let kind = match call.op {
            LoadInput | EvalSnapped | EvalSampleIndex | EvalCentroid | AttributeAtVertex => SignatureKind::Input,
            StoreOutput | StoreVertexOutput | LoadOutputControlPoint => SignatureKind::Output,
            LoadPatchConstant | StorePatchConstant | StorePrimitiveOutput => SignatureKind::PatchOrPrimitive,
            _ => return None,
        };
        let (element, column) =
            (call.immediate(module, 0)? as usize, call.immediate(module, 2).filter(|&column| column < 4)?);
        Some(SignatureAccess { kind, element, row: call.immediate(module, 1), column })
    }
}

/// What some functions use.
#[derive(Default)]
pub(super) struct Scan {
    /// Those of the instructions alone.
    pub needs: Requirements,
    pub counters: Counters,
    pub has_group_barrier: bool,
    /// By function.
    pub called: Vec<bool>,
    pub signature_accesses: Vec<SignatureAccess>,
    pub atomic64_uavs: Vec<u32>,
    pub dispatched_payloads: Vec<(FunctionId, u32)>,
    pub precise: Vec<(FunctionId, InstId)>,
}

impl Scan {
    pub fn of_module(module: &Module) -> Scan {
        let mut scan = Scan { called: vec![false; module.llvm.functions.len()], ..Scan::default() };
        counting::count_globals(module, &mut scan.counters);
        module.llvm.live_functions().for_each(|(function, _)| scan.visit_function(module, function));
        scan
    }

    /// Scans `roots` and all that they call.
    pub fn of_calls(module: &Module, roots: impl IntoIterator<Item = FunctionId>) -> Scan {
        Scan::of_functions(module, module.reached_functions(roots))
    }

    pub fn of_functions(module: &Module, functions: impl IntoIterator<Item = FunctionId>) -> Scan {
        let mut scan = Scan::default();
        functions.into_iter().for_each(|function| scan.visit_function(module, function));
        scan
    }

    fn visit_function(&mut self, module: &Module, function: FunctionId) {
        let body = &module.llvm[function].body;
        let mut last_sample = None;
        for inst in body.placed() {
            let call = OpCall::of(&module.llvm, body, inst);
            counting::count(module, body, inst, call, &mut self.counters);
            if body[inst].flags.contains(Flags::PRECISE) {
                self.precise.push((function, inst));
            }
            if let Some(is_called) = body.as_call(inst).and_then(|(callee, _)| self.called.get_mut(callee.index())) {
                *is_called = true;
            }
            if call.is_some() || body[inst].op != Op::Call {
                let type_flags = type_flags(&module.llvm, body, inst);
                self.needs.flags |= type_flags;
                if let Some(call) = call {
                    self.visit_op(module, function, call, type_flags);
                    last_sample = op_flags::compares_with_gradient_or_bias(call.op).or(last_sample);
                }
            }
        }
        self.needs.flags |= ShaderFlags::SAMPLE_CMP_GRADIENT_OR_BIAS.when(last_sample == Some(true));
    }

    fn visit_barrier(&mut self, op: DxilOp, barrier: ScopedBarrier) {
        if !barrier.has_older_form() {
            self.needs.model = self.needs.model.max(op.first_model());
        }
        if barrier.needs_node() {
            self.needs.stages = self.needs.stages.intersection(StageSet::NODE.with(&[Stage::Library]));
        }
        if barrier.is_for_reordering() {
            self.needs.model = self.needs.model.max(DxilOp::MaybeReorderThread.first_model());
            self.needs.stages = self.needs.stages.intersection(DxilOp::MaybeReorderThread.stages());
        }
    }

    fn visit_op(&mut self, module: &Module, function: FunctionId, call: OpCall<'_>, type_flags: ShaderFlags) {
        let body = &module.llvm[function].body;
        let flags = op_flags::of(module, body, call);
        self.needs.flags |= flags;
        self.has_group_barrier |= flags.contains(ShaderFlags::REQUIRES_GROUP);
        // Early validators allow a quad operation in any stage.
        if module.has_validator(5) || !call.op.is_wave() {
            self.needs.stages = self.needs.stages.intersection(call.op.stages());
        }
        if let Some(barrier) = ScopedBarrier::of(&module.llvm, call) {
            self.visit_barrier(call.op, barrier);
        } else if matches!(call.op, DxilOp::FDot | DxilOp::VectorReduceAnd | DxilOp::VectorReduceOr) {
            // The validator records no shader model for these, since a linker can do without them.
        } else if !call.op.has_older_form() || (call.op == DxilOp::AnnotateHandle && !module.has_validator(7)) {
            self.needs.model = self.needs.model.max(call.op.first_model());
        }
        match (call.op, call.arguments) {
            (DxilOp::AtomicBinOp | DxilOp::AtomicCompareExchange, &[handle, ..])
                if type_flags.contains(ShaderFlags::INT64_OPS) =>
            {
                let origin = module.trace_handle(body, handle);
                self.needs.flags |= op_flags::of_wide_atomic(module, body, handle, origin);
                self.atomic64_uavs.extend(origin.resource.map(|resource| resource.id));
                self.needs.model = self.needs.model.max(Version::new(6, 6));
            }
            (DxilOp::Fma, _) => {
                self.needs.flags |= ShaderFlags::DOUBLE_EXTENSIONS.when(type_flags.contains(ShaderFlags::DOUBLES))
            }
            (DxilOp::DispatchMesh, &[.., payload]) => {
                let payload = module.llvm.types.pointee(module.llvm.type_of(body, payload));
                self.dispatched_payloads.extend(payload.map(|ty| (function, module.size_of(ty))));
            }
            // DXC counts only plain loads and stores as uses of an element.
            (DxilOp::EvalSnapped | DxilOp::EvalSampleIndex | DxilOp::EvalCentroid | DxilOp::AttributeAtVertex, _) => {}
            (DxilOp::LoadOutputControlPoint, _) => {}
            _ => self.signature_accesses.extend(SignatureAccess::of(&module.llvm, call)),
        }
    }
}

/// The flags that the types of an instruction's result and operands call for.
fn type_flags(module: &llvm::Module, body: &Body, inst: InstId) -> ShaderFlags {
    let op = body[inst].op;
    if matches!(op, Op::ExtractElement | Op::InsertElement) {
        return ShaderFlags::empty();
    }
    let types = body.operands(inst).iter().map(|&operand| module.type_of(body, operand)).chain([body[inst].ty]);
    let flags = types.fold(ShaderFlags::empty(), |flags, ty| flags | flags_of_type(module, ty));
    let is_extension = matches!(
        op,
        Op::Binary(BinaryOp::FDiv) | Op::Cast(CastOp::UiToFp | CastOp::SiToFp | CastOp::FpToUi | CastOp::FpToSi)
    );
    let is_atomic = matches!(op, Op::AtomicRmw(..) | Op::CmpXchg { .. });
    flags
        | ShaderFlags::DOUBLE_EXTENSIONS.when(is_extension && flags.contains(ShaderFlags::DOUBLES))
        | ShaderFlags::ATOMIC64_ON_GROUPSHARED.when(is_atomic && flags.contains(ShaderFlags::INT64_OPS))
}

/// DXC 1.9 overlooks the elements of vectors, and its validator wants the same.
#[inline]
fn flags_of_type(module: &llvm::Module, ty: TypeId) -> ShaderFlags {
    match ty {
        TypeId::FLOAT | TypeId::I32 | TypeId::I1 | TypeId::I8 | TypeId::VOID => ShaderFlags::empty(),
        TypeId::DOUBLE => ShaderFlags::DOUBLES,
        TypeId::I64 => ShaderFlags::INT64_OPS,
        TypeId::HALF | TypeId::I16 => ShaderFlags::LOW_PRECISION,
        _ => ShaderFlags::REQUIRES_GROUP.when(module.types.address_space(ty) == Some(GROUPSHARED_ADDRESS_SPACE)),
    }
}
