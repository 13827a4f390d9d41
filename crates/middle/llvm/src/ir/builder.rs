//! Appends instructions to a block, working out their types. It folds nothing.
//!
//! Operands of the wrong type are a bug in the caller: they panic here or fail verification.

use crate::{BinaryOp, BlockId, Body, CastOp, Flags, FloatPredicate, FunctionId, InstId};
use crate::{IntPredicate, Module, Op, TypeId, Value};

/// A cursor at the end of a block. It is cheap to make, so it need not be kept.
pub struct Builder<'a> {
    pub module: &'a mut Module,
    pub body: &'a mut Body,
    pub block: BlockId,
    /// The source position that new instructions get.
    pub position: u32,
}

impl<'a> Builder<'a> {
    pub fn new(module: &'a mut Module, body: &'a mut Body, block: BlockId) -> Self {
        Builder { module, body, block, position: 0 }
    }

    #[inline]
    pub fn type_of(&self, value: Value) -> TypeId {
        self.module.type_of(self.body, value)
    }

    /// Appends any instruction.
    #[inline]
    pub fn emit(&mut self, op: Op, flags: Flags, ty: TypeId, operands: &[Value]) -> InstId {
        let inst = self.body.create(op, flags, ty, operands, self.position);
        self.body.place(self.block, inst);
        inst
    }

    fn compute(&mut self, op: Op, ty: TypeId, operands: &[Value]) -> Value {
        self.emit(op, Flags::NONE, ty, operands).value()
    }

    fn effect(&mut self, op: Op, operands: &[Value]) -> InstId {
        self.emit(op, Flags::NONE, TypeId::VOID, operands)
    }

    pub fn binary(&mut self, op: BinaryOp, flags: Flags, left: Value, right: Value) -> Value {
        self.emit(Op::Binary(op), flags, self.type_of(left), &[left, right]).value()
    }

    pub fn cast(&mut self, op: CastOp, value: Value, ty: TypeId) -> Value {
        self.compute(Op::Cast(op), ty, &[value])
    }

    pub fn icmp(&mut self, predicate: IntPredicate, left: Value, right: Value) -> Value {
        self.compare(Op::ICmp(predicate), Flags::NONE, left, right)
    }

    pub fn fcmp(&mut self, predicate: FloatPredicate, flags: Flags, left: Value, right: Value) -> Value {
        self.compare(Op::FCmp(predicate), flags, left, right)
    }

    fn compare(&mut self, op: Op, flags: Flags, left: Value, right: Value) -> Value {
        let ty = self.module.types.with_scalar(self.type_of(left), TypeId::I1);
        self.emit(op, flags, ty, &[left, right]).value()
    }

    pub fn select(&mut self, condition: Value, if_true: Value, if_false: Value) -> Value {
        self.compute(Op::Select, self.type_of(if_true), &[condition, if_true, if_false])
    }

    pub fn phi(&mut self, ty: TypeId, incoming: &[(Value, BlockId)]) -> InstId {
        let phi = self.emit(Op::Phi, Flags::NONE, ty, &[]);
        for &(value, block) in incoming {
            self.body.push_operands(phi, &[value, block.value()]);
        }
        phi
    }

    pub fn call(&mut self, callee: FunctionId, arguments: &[Value]) -> Value {
        let call = self.emit(Op::Call, Flags::NONE, self.module[callee].result, &[callee.value()]);
        self.body.push_operands(call, arguments);
        call.value()
    }

    pub fn extract_element(&mut self, vector: Value, index: Value) -> Value {
        self.compute(Op::ExtractElement, self.module.types.scalar(self.type_of(vector)), &[vector, index])
    }

    pub fn insert_element(&mut self, vector: Value, element: Value, index: Value) -> Value {
        self.compute(Op::InsertElement, self.type_of(vector), &[vector, element, index])
    }

    pub fn shuffle_vector(&mut self, first: Value, second: Value, lanes: &[u32]) -> Value {
        let element = self.module.types.scalar(self.type_of(first));
        let Module { types, constants, .. } = self.module;
        let ty = types.vector(element, lanes.len() as u32);
        let lanes: smallvec::SmallVec<[Value; 16]> = lanes.iter().map(|&lane| constants.i32(lane)).collect();
        let mask = constants.aggregate(types.vector(TypeId::I32, lanes.len() as u32), &lanes);
        self.compute(Op::ShuffleVector, ty, &[first, second, mask])
    }

    /// Allocates one `ty`, in the current block.
    pub fn alloca(&mut self, ty: TypeId, align: u32) -> Value {
        let pointer_ty = self.module.types.pointer(ty, 0);
        self.compute(Op::Alloca { align }, pointer_ty, &[Value::I32_ONE])
    }

    pub fn gep(&mut self, flags: Flags, pointer: Value, indices: &[Value]) -> Value {
        let ty = self.module.gep_type(self.type_of(pointer), indices).expect("the indices fit the type");
        let gep = self.emit(Op::GetElementPtr, flags, ty, &[pointer]);
        self.body.push_operands(gep, indices);
        gep.value()
    }

    pub fn load(&mut self, pointer: Value, align: u32) -> Value {
        let ty = self.module.types.pointee(self.type_of(pointer)).expect("a load reads through a pointer");
        self.compute(Op::Load { align }, ty, &[pointer])
    }

    pub fn store(&mut self, pointer: Value, value: Value, align: u32) -> InstId {
        self.effect(Op::Store { align }, &[pointer, value])
    }

    pub fn br(&mut self, target: BlockId) -> InstId {
        self.effect(Op::Br, &[target.value()])
    }

    pub fn cond_br(&mut self, condition: Value, if_true: BlockId, if_false: BlockId) -> InstId {
        self.effect(Op::CondBr, &[condition, if_true.value(), if_false.value()])
    }

    pub fn switch(&mut self, selector: Value, default: BlockId, cases: &[(Value, BlockId)]) -> InstId {
        let switch = self.effect(Op::Switch, &[selector, default.value()]);
        for &(value, block) in cases {
            self.body.push_operands(switch, &[value, block.value()]);
        }
        switch
    }

    pub fn ret(&mut self, value: Option<Value>) -> InstId {
        self.effect(Op::Ret, value.as_slice())
    }
}
