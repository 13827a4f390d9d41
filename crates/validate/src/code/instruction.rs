//! Rules for LLVM's own instructions.

use hlslc_dxil::{GROUPSHARED_ADDRESS_SPACE, Mark, OP_PREFIX, OpCall};
use hlslc_llvm::{BinaryOp, CastOp, Constant, GlobalId, InstId, Op, Type, TypeId, Value, ValueKind};
use hlslc_spec::dxil_op::OperandType;

use super::Checker;
use crate::types::{allows_vectors, is_dxil_struct};

impl Checker<'_, '_> {
    pub(super) fn check_instruction(&mut self, id: InstId) {
        let (inst, operands) = (self.body[id], self.body.operands(id));
        self.types.check(inst.ty, self.report);
        if !self.body.attachments_of(id).is_empty() && self.module.reads_minimum_precision(self.body, id) {
            let is_marked = Mark::Precise.is_on(self.llvm, self.body, id);
            require!(
                self.report,
                !is_marked,
                "precise-minimum-precision",
                "a precise operation cannot take minimum precision"
            );
        }
        if inst.op == Op::Call {
            return self.check_call(id, operands);
        }
        for (position, &operand) in operands.iter().enumerate().filter(|(_, operand)| operand.is_module_level()) {
            self.note_globals(operand);
            let is_defined = !self.is_undef(operand) || accepts_undef(inst.op, position);
            require!(self.report, is_defined, "uninitialized-value", "a value is read before it is initialized");
        }
        require!(self.report, inst.ty != TypeId::I8, "integer-width", "an `i8` can only be an operation's immediate");
        match (inst.op, operands) {
            (Op::Binary(BinaryOp::UDiv | BinaryOp::SDiv), &[_, divisor]) => {
                require!(
                    self.report,
                    self.as_int(divisor) != Some(0),
                    "division-by-zero",
                    "an integer is divided by zero"
                );
            }
            (Op::Cast(cast), &[value]) => self.check_cast(cast, self.type_of(value), inst.ty),
            (Op::ExtractValue(_), &[aggregate, ..]) => self.check_extraction(aggregate),
            (Op::Phi | Op::Select, _) => self.check_choice(inst.ty),
            (Op::GetElementPtr, _) => self.check_bounds(operands),
            (Op::AtomicRmw(..) | Op::CmpXchg { .. }, &[pointer, value, ..]) => self.check_atomic(pointer, value),
            (Op::ExtractElement | Op::InsertElement | Op::ShuffleVector, _) => {
                self.require_allowed(inst.op, allows_vectors(self.module));
            }
            (Op::InsertValue(_) | Op::Unreachable, _) => self.require_allowed(inst.op, self.module.is_library()),
            (Op::Fence(_), _) => self.require_allowed(inst.op, false),
            _ => {}
        }
    }

    fn require_allowed(&mut self, op: Op, is_allowed: bool) {
        require!(self.report, is_allowed, "instruction-kind", "`{}` is not allowed in this shader", op.keyword());
    }

    fn check_call(&mut self, id: InstId, operands: &[Value]) {
        let Some((callee, arguments)) = self.body.as_call(id) else {
            return refuse!(self.report, "indirect-call", "a function is called through a pointer");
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
                    operands.iter().for_each(|&operand| self.note_globals(operand));
                }
            }
            ValueKind::Function(_) => refuse!(self.report, "indirect-call", "a function is used as a value"),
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

    fn check_cast(&mut self, cast: CastOp, from: TypeId, to: TypeId) {
        let types = &self.llvm.types;
        match cast {
            CastOp::PtrToInt | CastOp::IntToPtr => self.require_allowed(Op::Cast(cast), false),
            CastOp::AddrSpaceCast => {
                let is_generic = [from, to].into_iter().any(|ty| types.address_space(ty) == Some(0));
                require!(
                    self.report,
                    is_generic,
                    "pointer-cast",
                    "a pointer is cast between two special address spaces"
                );
            }
            CastOp::BitCast if !self.module.is_library() => self.check_bitcast(from, to),
            _ => {}
        }
    }

    fn check_bitcast(&mut self, from: TypeId, to: TypeId) {
        let types = &self.llvm.types;
        // Lifetime markers take an `i8*`.
        if types.pointee(to) == Some(TypeId::I8) {
            return;
        }
        let [from, to] = [from, to].map(|ty| hlslc_dxil::without_arrays(types, types.pointee(ty).unwrap_or(ty)));
        let is_struct = [from, to].into_iter().any(|ty| matches!(types.get(ty), Type::Struct { .. }));
        require!(self.report, !is_struct, "pointer-cast", "a struct is reinterpreted as another type");
        let [from_bits, to_bits] = [from, to].map(|ty| types.scalar_bits(ty));
        let has_same_size = from_bits.zip(to_bits).is_none_or(|(from, to)| from == to);
        require!(self.report, has_same_size, "pointer-cast", "memory is reinterpreted as a type of another size");
        let is_exact = self.module.options.native_16bit || from_bits != Some(16);
        require!(
            self.report,
            is_exact,
            "minimum-precision-bits",
            "a minimum-precision value has no fixed bits to reinterpret"
        );
    }

    fn check_extraction(&mut self, aggregate: Value) {
        let is_exchange = aggregate.as_inst().is_some_and(|inst| matches!(self.body[inst].op, Op::CmpXchg { .. }));
        let is_result = is_exchange || is_dxil_struct(&self.llvm.types, self.type_of(aggregate));
        self.require_allowed(Op::ExtractValue(0), is_result || self.module.is_library());
    }

    /// Checks the type of a phi or select.
    fn check_choice(&mut self, ty: TypeId) {
        if ty <= TypeId::DOUBLE {
            return;
        }
        let types = &self.llvm.types;
        let is_shared = types.address_space(ty) == Some(GROUPSHARED_ADDRESS_SPACE);
        require!(self.report, !is_shared, "ambiguous-pointer", "a groupshared variable cannot be chosen at run time");
        let is_result = types.struct_name(ty).is_some_and(|name| name.starts_with("dx.types.ResRet."));
        require!(self.report, !is_result, "result-struct", "the result of a resource access can only be taken apart");
    }

    /// Checks constant indices into an array. Like Microsoft's validator, it lets a negative one pass.
    fn check_bounds(&mut self, operands: &[Value]) {
        let (types, constants) = (&self.llvm.types, &self.llvm.constants);
        if let &[pointer, first, index] = operands
            && let [Some(first), Some(index)] = [first, index].map(|value| constants.as_signed(types, value))
            && let Some(Type::Array { len, .. }) = types.pointee(self.type_of(pointer)).map(|ty| types.get(ty))
        {
            let index = i128::from(first) * i128::from(len) + i128::from(index);
            let is_inside = index < len.into();
            require!(self.report, is_inside, "out-of-bounds", "index {index} is outside an array of {len} elements");
        }
    }

    fn check_atomic(&mut self, pointer: Value, value: Value) {
        let space = self.llvm.types.address_space(self.type_of(pointer));
        let is_shared = matches!(space, Some(GROUPSHARED_ADDRESS_SPACE | hlslc_dxil::NODE_RECORD_ADDRESS_SPACE));
        require!(self.report, is_shared, "atomic-destination", "an atomic operation needs groupshared memory or a UAV");
        if self.type_of(value) == TypeId::I64 {
            self.require_model(6, "a 64-bit atomic operation");
        }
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
    matches!(
        (op, position),
        (Op::Phi, _) | (Op::InsertElement | Op::InsertValue(_), 0) | (Op::ShuffleVector | Op::Store { .. }, 1..)
    )
}
