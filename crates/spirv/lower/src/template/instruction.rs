//! Describes one instruction, operand by operand.

use hlslc_llvm::{Flags, InstId, TypeId, Value};
use hlslc_opt::FloatMode;
use hlslc_spirv_module::{Id, Requirement};
use smallvec::SmallVec;
use spirv::{GlslStd450Op, Op};

use super::{Code, Effect, Opcode, Operand, ResultType, Template};

/// An instruction yet to be emitted. It borrows nothing, so its operands can be worked out while it is built.
///
/// One that ends a block in SPIR-V, such as `OpKill`, is emitted as any other write; what follows it is dropped.
#[derive(Clone, Debug)]
#[must_use]
pub struct Instruction {
    template: Template,
    values: SmallVec<[Value; 6]>,
    /// Of an inferred result that is not opaque, or of a given one that is held otherwise than usual.
    ir_type: Option<TypeId>,
}

impl Instruction {
    pub fn new(op: Op) -> Self {
        Self::with_opcode(Opcode::Core(op as u16))
    }

    pub fn glsl(op: GlslStd450Op) -> Self {
        Self::with_opcode(Opcode::Glsl(op as u32))
    }

    /// Instruction `number` of an imported `set`. It needs a result type, if only void.
    pub fn extended(set: Id, number: u32) -> Self {
        Self::new(Op::ExtInst).id(set).literal(number)
    }

    pub fn with_opcode(opcode: Opcode) -> Self {
        let (operands, requirements) = Default::default();
        let template = Template { opcode, operands, result: ResultType::None, requirements };
        Instruction { template, values: SmallVec::new(), ir_type: None }
    }

    fn operand(mut self, operand: Operand, value: Option<Value>) -> Self {
        self.template.operands.push(operand);
        self.values.extend(value);
        self
    }

    /// An integer gets the sign that the instruction plainly needs: that of the pointee in a store or an atomic, of the
    /// member in a composite, of the image in a write, or of an inferred result of the same IR type. Else it has any.
    pub fn value(self, value: Value) -> Self {
        self.operand(Operand::Value(None), Some(value))
    }

    pub fn values(mut self, values: &[Value]) -> Self {
        self.template.operands.extend(values.iter().map(|_| Operand::Value(None)));
        self.values.extend_from_slice(values);
        self
    }

    /// A value that must have type `ty`, which is its own but for the sign. An undefined one may be of any type.
    pub fn value_as(self, value: Value, ty: Id) -> Self {
        self.operand(Operand::Value(Some(ty)), Some(value))
    }

    /// The loaded descriptor of a handle.
    pub fn descriptor(self, handle: Value) -> Self {
        self.operand(Operand::Descriptor, Some(handle))
    }

    /// The pointer to the descriptor of a handle: for a buffer, to its block.
    pub fn descriptor_pointer(self, handle: Value) -> Self {
        self.operand(Operand::DescriptorPointer, Some(handle))
    }

    /// The pointer to the block that holds the counter of a buffer.
    pub fn counter_pointer(self, handle: Value) -> Self {
        self.operand(Operand::CounterPointer, Some(handle))
    }

    pub fn id(self, id: Id) -> Self {
        self.operand(Operand::Id(id), None)
    }

    /// The id of a 32-bit unsigned constant, such as a scope or the index of a member.
    pub fn constant(self, value: u32) -> Self {
        self.operand(Operand::Constant(value), None)
    }

    pub fn literal(self, word: u32) -> Self {
        self.operand(Operand::Literal(word), None)
    }

    /// Appends the operands of `other`.
    pub fn extend(mut self, other: Instruction) -> Self {
        self.template.operands.extend(other.template.operands);
        self.values.extend(other.values);
        self
    }

    pub fn result(mut self, ty: Id) -> Self {
        self.template.result = ResultType::Given(ty);
        self
    }

    /// As [`Self::result`], held in the IR as `ir_type`.
    pub fn result_in(mut self, ty: Id, ir_type: TypeId) -> Self {
        self.ir_type = Some(ir_type);
        self.result(ty)
    }

    /// A scalar or vector result of IR type `ty`. Its sign follows from the pointer of a load or an atomic, the
    /// composite of an extract, or the image of a read; or else from the first value of that type; or it has none.
    pub fn inferred(mut self, ty: TypeId) -> Self {
        self.ir_type = Some(ty);
        self.inferred_opaque()
    }

    /// The result of an access chain, `OpLoad`, `OpCompositeExtract`, `OpCompositeInsert`, `OpSampledImage`, `OpImage` or
    /// `OpImageTexelPointer` that is neither scalar nor vector.
    pub fn inferred_opaque(mut self) -> Self {
        self.template.result = ResultType::Inferred;
        self
    }

    /// A capability or extension, beyond those that the opcode and its image operands plainly need.
    pub fn requires(mut self, requirement: impl Into<Requirement>) -> Self {
        self.template.requirements.push(requirement.into());
        self
    }

    pub fn emit(self, effect: Effect, code: &mut Code<'_>) -> Value {
        let (ty, operands) = self.call(effect, code);
        let is_precise = code.ir.float_mode == FloatMode::Precise && code.ir.element_type(ty).is_float();
        code.ir.emit(hlslc_llvm::Op::Call, Flags::PRECISE.when(is_precise), ty, &operands)
    }

    /// Makes a write, for the caller to put in a block.
    pub fn unplaced(self, code: &mut Code<'_>) -> InstId {
        let (ty, operands) = self.call(Effect::Writes, code);
        code.ir.body.create(hlslc_llvm::Op::Call, Flags::NONE, ty, &operands, code.ir.position)
    }

    fn call(self, effect: Effect, code: &mut Code<'_>) -> (TypeId, SmallVec<[Value; 12]>) {
        let ty = match self.template.result {
            ResultType::None => TypeId::VOID,
            ResultType::Given(ty) => self.ir_type.unwrap_or_else(|| code.ir_type(ty)),
            ResultType::Inferred => self.ir_type.unwrap_or_else(|| code.opaque_type()),
        };
        let mut operands = SmallVec::from_slice(&code.templates.callee(&mut code.ir.module, self.template, effect, ty));
        operands.extend_from_slice(&self.values);
        (ty, operands)
    }

    pub fn pure(self, code: &mut Code<'_>) -> Value {
        self.emit(Effect::Pure, code)
    }

    pub fn write(self, code: &mut Code<'_>) -> Value {
        self.emit(Effect::Writes, code)
    }
}
