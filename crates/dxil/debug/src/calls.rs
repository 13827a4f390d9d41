//! The calls that tell a debugger of variables.

use hlslc_dxil::VariableLayout;
use hlslc_llvm::{
    self as llvm, Attribute, Attributes, Body, DebugKind, Flags, InstId, Md, MdId, MdKind, Op, TypeId, Value,
};

use crate::dwarf;

const VALUE: (&str, &[TypeId]) =
    ("llvm.dbg.value", &[TypeId::METADATA, TypeId::I64, TypeId::METADATA, TypeId::METADATA]);
const DECLARE: (&str, &[TypeId]) = ("llvm.dbg.declare", &[TypeId::METADATA; 3]);

/// A part of a variable, in one frame.
#[derive(Clone, Copy)]
pub(crate) struct Target {
    pub variable: MdId,
    /// The offset and size in bits, unless it is the whole variable.
    pub piece: Option<[u64; 2]>,
    pub location: MdId,
}

/// Declares each intrinsic on its first use.
#[derive(Default)]
pub(crate) struct Calls {
    value: Option<Value>,
    declare: Option<Value>,
}

impl Calls {
    /// From here on `target` has `value`.
    pub fn value(&mut self, llvm: &mut llvm::Module, body: &mut Body, target: Target, value: Value) -> InstId {
        let callee = *self.value.get_or_insert_with(|| intrinsic(llvm, VALUE));
        let held = [callee, llvm.metadata.value(value).into(), llvm.constants.i64(0)];
        call(llvm, body, &held, target)
    }

    /// `target` lies at `address`, with its elements where `layout` says unless they simply follow each other.
    pub fn declare(
        &mut self,
        llvm: &mut llvm::Module,
        body: &mut Body,
        target: Target,
        (address, layout): (Value, Option<&VariableLayout>),
    ) -> InstId {
        let callee = *self.declare.get_or_insert_with(|| intrinsic(llvm, DECLARE));
        let held = [callee, llvm.metadata.value(address).into()];
        let call = call(llvm, body, &held, target);
        layout.inspect(|layout| layout.attach(llvm, body, call));
        call
    }
}

fn call(llvm: &mut llvm::Module, body: &mut Body, held: &[Value], target: Target) -> InstId {
    let numbers = target.piece.map(|[offset, size]| [dwarf::OP_BIT_PIECE, offset, size]);
    let numbers = numbers.as_ref().map_or(&[][..], |numbers| numbers);
    let piece =
        llvm.metadata.intern(Md::Debug { kind: DebugKind::Expression, operands: &[], numbers, distinct: false });
    let call = body.create(Op::Call, Flags::NONE, TypeId::VOID, held, 0);
    body.push_operands(call, &[target.variable.into(), piece.into()]);
    body.attach(call, MdKind::DBG, target.location);
    call
}

fn intrinsic(llvm: &mut llvm::Module, (name, parameters): (&str, &[TypeId])) -> Value {
    let declared = llvm.find_function(name).unwrap_or_else(|| {
        let ty = llvm.types.function(TypeId::VOID, parameters);
        llvm.add_function(name, ty, Attributes::of(&[Attribute::NoUnwind, Attribute::ReadNone]))
    });
    declared.value()
}
