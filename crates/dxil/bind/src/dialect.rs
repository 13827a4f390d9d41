//! DXIL, as the optimiser sees it.

use std::mem::take;

use hlslc_dxil::op::Memory;
use hlslc_dxil::{self as dxil, DxilOp, FlowHint, OP_PREFIX, Ops, ResourceClass, ResourceProperties, overload_kind};
use hlslc_llvm::{Body, FunctionId, InstId, Module, TypeId, Types, Value};
use hlslc_opt::{Access, Builder, Dialect, FloatMode, HandleKind, Lanes, Operation, Pass, Primitive, Role};
use hlslc_spec::Math;

use crate::{lower_pins, raise_pins};

pub struct DxilDialect(pub Ops);

macro_rules! math_operations {
    ($($math:ident $op:ident,)*) => {
        fn math_operation(math: Math) -> DxilOp {
            match math { $(Math::$math => DxilOp::$op,)* }
        }

        fn as_math(op: DxilOp) -> Option<Math> {
            match op { $(DxilOp::$op => Some(Math::$math),)* _ => None }
        }
    };
}

math_operations! {
    Abs FAbs, Saturate Saturate, IsNan IsNaN, IsInfinite IsInf, IsFinite IsFinite, IsNormal IsNormal, Cos Cos, Sin Sin,
    Tan Tan, Acos Acos, Asin Asin, Atan Atan, Cosh Hcos, Sinh Hsin, Tanh Htan, Exp2 Exp, Log2 Log, Frac Frc, Sqrt Sqrt,
    Rsqrt Rsqrt, Round RoundNe, Floor RoundNi, Ceil RoundPi, Trunc RoundZ, FMax FMax, FMin FMin, IMax IMax, IMin IMin,
    UMax UMax, UMin UMin, FMad FMad, IMad IMad, UMad UMad, Fma Fma, Dot2 Dot2, Dot3 Dot3, Dot4 Dot4, ReverseBits Bfrev,
    CountBits Countbits, LowestBit FirstbitLo, HighestBit FirstbitHi, HighestSignedBit FirstbitSHi,
    HalfToFloat LegacyF16ToF32, FloatToHalf LegacyF32ToF16, MakeDouble MakeDouble,
}

fn role(op: DxilOp) -> Role {
    use DxilOp::*;
    match op {
        CreateHandle => Role::Handle(HandleKind::Bound),
        CreateHandleFromHeap => Role::Handle(HandleKind::Heap),
        AnnotateHandle => Role::Handle(HandleKind::Typed),
        IMul | UMul | UDiv | UAddc | USubb | Msad | Ibfe | Ubfe | Bfi => Role::Arithmetic,
        CBufferLoadLegacy => Role::ConstantRead,
        BufferLoad | RawBufferLoad | RawBufferVectorLoad => Role::BufferRead,
        Discard => Role::Discard,
        // It needs a shader flag, so it stays where the source has it.
        MakeDouble => Role::Other,
        _ => as_math(op).map_or(Role::Other, Role::Math),
    }
}

impl Dialect for DxilDialect {
    fn handle_type(&self, types: &mut Types) -> TypeId {
        dxil::handle_type(types)
    }

    fn declare(&mut self, module: &mut Module, primitive: Primitive, ty: TypeId) -> (FunctionId, u32) {
        let op = match primitive {
            Primitive::Math(math) => math_operation(math),
            Primitive::Handle(HandleKind::Bound) => DxilOp::CreateHandle,
            Primitive::Handle(HandleKind::Heap) => DxilOp::CreateHandleFromHeap,
            Primitive::Handle(HandleKind::Typed) => DxilOp::AnnotateHandle,
        };
        (self.0.function(module, op, ty), op.opcode())
    }

    fn describe(&self, module: &Module, callee: FunctionId, code: u32) -> Option<Operation> {
        let op = DxilOp::from_opcode(code).filter(|_| module[callee].name.starts_with(OP_PREFIX))?;
        let access = match (op.memory(), op) {
            // These are declared pure, yet see what the shader has written since.
            (Memory::ReadOnly, _) | (_, DxilOp::LoadOutputControlPoint | DxilOp::LoadPatchConstant) => Access::Reads,
            (Memory::Pure, _) => Access::None,
            _ => Access::Writes,
        };
        let lanes = match op.is_convergent() {
            true if op.is_wave() => Lanes::Active,
            true => Lanes::Convergent,
            false => Lanes::Own,
        };
        Some(Operation { role: role(op), access, lanes })
    }

    fn class_of(&self, module: &Module, properties: Value) -> Option<ResourceClass> {
        ResourceProperties::from_constant(module, properties).map(|properties| properties.class)
    }

    fn more_coherent(&self, module: &Module, first: Value, second: Value) -> Option<Value> {
        let split = |constant| {
            let all = ResourceProperties::from_constant(module, constant)?;
            let others = ResourceProperties { globally_coherent: false, reorder_coherent: false, ..all };
            Some((others, (all.globally_coherent, all.reorder_coherent)))
        };
        let (one, other) = (split(first)?, split(second)?);
        (one.0 == other.0).then_some(if other.1 > one.1 { second } else { first })
    }

    fn flattens(&self, module: &Module, body: &Body, branch: InstId) -> Option<bool> {
        let hints = dxil::flow_hints(module, body, branch);
        (!hints.is_empty()).then(|| hints == [FlowHint::Flatten])
    }

    fn takes_vectors(&self, types: &Types, math: Math, element: TypeId) -> bool {
        math_operation(math).overloads().contains_vector_of(overload_kind(types, element))
    }

    fn is_leaf_type(&self, types: &Types, ty: TypeId) -> bool {
        dxil::is_leaf_type(types, ty)
    }
}

/// Runs `pass` on each function of a verified module. What is marked `dx.precise` or lacks `fast` is not told apart, so
/// floats are folded only exactly.
pub fn run_pass(pass: Pass, module: &mut dxil::Module) {
    let dialect = Box::new(DxilDialect(Ops::new(module.options.native_16bit)));
    let mut builder = Builder::new(take(&mut module.llvm), dialect, FloatMode::Precise);
    for index in 0..builder.module.functions.len() {
        if !builder.module.functions[index].is_declaration() {
            builder.body = take(&mut builder.module.functions[index].body);
            raise_pins(&mut builder);
            pass.run(&mut builder);
            lower_pins(&mut builder);
            builder.module.functions[index].body = take(&mut builder.body);
        }
    }
    module.llvm = builder.module;
}
