//! Rules for LLVM's own instructions.

use hlslc_dxil::op::OperandType;
use hlslc_dxil::{GROUPSHARED_ADDRESS_SPACE, OP_PREFIX, OpCall};
use hlslc_llvm::{BinaryOp, Constant, GlobalId, InstId, Op, TypeId, Value, ValueKind};
use hlslc_source::Code;

use super::Checker;
use crate::types::{allows_vectors, is_dxil_struct};

impl Checker<'_, '_> {
    pub(super) fn check_instruction(&mut self, id: InstId) {
        let (inst, operands) = (self.body[id], self.body.operands(id));
        if !self.body.attachments_of(id).is_empty() {
            self.check_attachments(id);
        }
        if inst.op == Op::Call {
            return self.check_call(id, operands);
        }
        if inst.ty > TypeId::METADATA
            && let Some(pointee) = self.llvm.types.pointee(inst.ty)
        {
            self.check_address(id, pointee);
        } else {
            self.types.check_value(inst.ty, self.report);
        }
        for (position, &operand) in operands.iter().enumerate().filter(|(_, operand)| operand.is_module_level()) {
            self.note_globals(operand);
            if self.module.is_library() && !matches!(inst.op, Op::Load { .. } | Op::GetElementPtr) {
                self.check_variable_use(operand);
            }
            let is_defined = !self.is_undef(operand) || accepts_undef(inst.op, position);
            require!(self.report, is_defined, Code::UninitializedValue, "a value is read before it is initialized");
        }

        match (inst.op, operands) {
            (Op::Binary(BinaryOp::UDiv | BinaryOp::SDiv), &[_, divisor]) => {
                require!(
                    self.report,
                    self.as_int(divisor) != Some(0),
                    Code::DivisionByZero,
                    "an integer is divided by zero"
                );
            }
            (Op::Cast(cast), &[value]) => self.check_cast(cast, self.type_of(value), inst.ty),
            (Op::ExtractValue(index), &[aggregate, ..]) => self.check_extraction(aggregate, index),
            (Op::Load { .. }, _) => self.types.check_stored(inst.ty, self.report),
            (Op::Store { .. }, &[_, value]) => self.types.check_stored(self.type_of(value), self.report),
            (Op::Phi | Op::Select, _) => self.check_choice(inst.ty),

            (Op::AtomicRmw(..) | Op::CmpXchg { .. }, &[pointer, value, ..]) => self.check_atomic(pointer, value),
            (Op::ExtractElement | Op::InsertElement | Op::ShuffleVector, _) => {
                self.require_allowed(inst.op, allows_vectors(self.module));
            }
            (Op::InsertValue(_) | Op::Fence(_), _) => self.require_allowed(inst.op, false),
            _ => {}
        }
    }

    pub(super) fn require_allowed(&mut self, op: Op, is_allowed: bool) {
        require!(self.report, is_allowed, Code::InstructionKind, "`{}` is not allowed in this shader", op.keyword());
    }

    fn check_call(&mut self, id: InstId, operands: &[Value]) {
        let Some((callee, arguments)) = self.body.as_call(id) else {
            return refuse!(self.report, Code::IndirectCall, "a function is called through a pointer");
        };
        let function = &self.llvm[callee];
        self.shared.usage.functions[callee.index()].is_called = true;
        if !self.llvm.globals.is_empty() {
            operands[1..].iter().for_each(|&operand| self.note_globals(operand));
        }
        if !function.is_declaration() {
            self.usage.callees.push(callee);
        } else if function.name.starts_with(OP_PREFIX) {
            self.check_operation(id, callee, arguments);
        }
    }

    /// Notes the globals that a module-level value is or refers to.
    fn note_globals(&mut self, value: Value) {
        match value.kind() {
            ValueKind::Global(global) => self.note_global(global),
            ValueKind::Constant(constant) => {
                if let Constant::Expression { operands, .. } = self.llvm.constants.get(constant) {
                    let is_defined = !operands.iter().any(|&operand| self.is_undef(operand));
                    require!(self.report, is_defined, Code::UninitializedValue, "an index is not initialized");
                    operands.iter().for_each(|&operand| self.note_globals(operand));
                }
            }
            ValueKind::Function(_) => refuse!(self.report, Code::IndirectCall, "a function is used as a value"),
            _ => {}
        }
    }

    fn note_global(&mut self, global: GlobalId) {
        if self.shared.last_users[global.index()].replace(self.id) != Some(self.id) {
            self.shared.usage.used_globals[global.index()] = true;
            self.usage.globals.push(global);
            if self.llvm[global].address_space == GROUPSHARED_ADDRESS_SPACE {
                self.need_group();
            }
        }
    }

    fn check_extraction(&mut self, aggregate: Value, index: u32) {
        let is_exchange = aggregate.as_inst().is_some_and(|inst| matches!(self.body[inst].op, Op::CmpXchg { .. }));
        let ty = self.type_of(aggregate);
        self.require_allowed(Op::ExtractValue(0), is_exchange || is_dxil_struct(&self.llvm.types, ty));
        if Some(ty) == self.shared.dimensions_type {
            self.check_dimension(aggregate, index);
        }
    }

    /// Checks the type of a phi or select.
    fn check_choice(&mut self, ty: TypeId) {
        let is_result = ty > TypeId::METADATA
            && self.llvm.types.struct_name(ty).is_some_and(|name| name.starts_with("dx.types.ResRet."));
        require!(
            self.report,
            !is_result,
            Code::ResultStruct,
            "the result of a resource access can only be taken apart"
        );
    }

    /// Whether `value` is the status that a resource access gives with its values.
    pub(super) fn is_status(&self, value: Value) -> bool {
        let Some(inst) = value.as_inst() else { return false };
        let (Op::ExtractValue(index), &[aggregate]) = (self.body[inst].op, self.body.operands(inst)) else {
            return false;
        };
        index as usize + 1 == self.llvm.types.fields(self.type_of(aggregate)).len()
            && self.op_call(aggregate).is_some_and(|call| call.op.result() == OperandType::ResRet)
    }
}

impl<'a> Checker<'a, '_> {
    /// The operation that gives `value`, if one does.
    pub(super) fn op_call(&self, value: Value) -> Option<OpCall<'a>> {
        OpCall::of(self.llvm, self.body, value.as_inst()?)
    }
}

/// Whether the operand at `position` may be undefined, as one that is only passed on may.
fn accepts_undef(op: Op, position: usize) -> bool {
    matches!((op, position), (Op::Phi, _) | (Op::InsertElement, 0) | (Op::ShuffleVector | Op::Store { .. }, 1))
}
