//! Variables, pointers into them, and the IR's own loads, stores and atomics.

use hlslc_llvm::{AtomicOp, Constant, GlobalId, InstId, Op as Ir, Value};
use hlslc_opt::GROUPSHARED_SPACE;
use hlslc_spirv_module::{Id, Operand, Type};
use smallvec::SmallVec;
use spirv::{MemoryAccess, MemorySemantics, Op, Scope, StorageClass};

use super::structure::Kind;
use super::{Form, Function, Typed};
use crate::template::{self, Opcode, Template};

/// An access chain yet to be emitted, so that those built on it can join it.
pub(super) struct Chain {
    pub base: Typed,
    pub indices: SmallVec<[Id; 6]>,
}

impl From<Typed> for Chain {
    fn from(base: Typed) -> Chain {
        Chain { base, indices: SmallVec::new() }
    }
}

fn atomic_operator(op: AtomicOp) -> Option<Op> {
    Some(match op {
        AtomicOp::Xchg => Op::AtomicExchange,
        AtomicOp::Add => Op::AtomicIAdd,
        AtomicOp::Sub => Op::AtomicISub,
        AtomicOp::And => Op::AtomicAnd,
        AtomicOp::Or => Op::AtomicOr,
        AtomicOp::Xor => Op::AtomicXor,
        AtomicOp::Max => Op::AtomicSMax,
        AtomicOp::Min => Op::AtomicSMin,
        AtomicOp::UMax => Op::AtomicUMax,
        AtomicOp::UMin => Op::AtomicUMin,
        AtomicOp::Nand => return None,
    })
}

impl<'a> Function<'a> {
    /// Whether `value` is a pointer of the IR, or an access chain.
    pub(super) fn is_address(&self, value: Value) -> bool {
        self.ir.module.types.pointee(self.ir.type_of(value)).is_some() || self.as_access_chain(value).is_some()
    }

    fn as_access_chain(&self, value: Value) -> Option<(&'a Template, &'a [Value])> {
        let inst = value.as_inst().filter(|inst| self.kinds[inst.index()] == Kind::Remade)?;
        let call = self.templates.of_value(self.ir, inst.value());
        call.filter(|call| call.0.opcode == Opcode::Core(Op::AccessChain as u16))
    }

    pub(super) fn pointer(&mut self, value: Value) -> Typed {
        self.in_this_block(value, Form::Plain, |this| {
            let chain = this.chain(value);
            this.finish(chain)
        })
    }

    /// The chain for an address or a handle. Its recursion is as deep as types nest.
    pub(super) fn chain(&mut self, value: Value) -> Chain {
        let ir = self.ir;
        if let Some((template, values)) = self.as_access_chain(value) {
            let mut values = values.iter().copied();
            let mut chain = self.chain_of_operand(template.operands[0], &mut values);
            for &index in &template.operands[1..] {
                chain.indices.extend(self.operand(index, &mut values, None).0.as_id());
            }
            return chain;
        }
        let expression = match ir.module.constants.lookup(value) {
            Some(Constant::Expression { op, operands, .. }) => Some((op, operands)),
            _ => ir.definition(value),
        };
        match (expression, value.as_global()) {
            (Some((Ir::GetElementPtr, [base, first, indices @ ..])), _) if ir.as_int(*first) == Some(0) => {
                let mut chain = self.chain(*base);
                chain.indices.extend(indices.iter().map(|&index| self.value(index).id));
                chain
            }
            // What goes through the pointer is cast instead.
            (Some((Ir::Cast(_), &[pointer])), _) => self.chain(pointer),
            (Some((Ir::Alloca { .. }, _)), _) => self.local(value).into(),
            (_, Some(global)) => self.global(global).into(),
            _ if ir.type_of(value) == ir.handle_type => self.locate(value, false),
            _ if self.is_address(value) => self.fail("this address cannot be expressed in SPIR-V").into(),
            _ => self.value(value).into(),
        }
    }

    pub(super) fn chain_of_operand(
        &mut self,
        operand: template::Operand,
        values: &mut impl Iterator<Item = Value>,
    ) -> Chain {
        use template::Operand::{CounterPointer, DescriptorPointer, Id, Value};
        match (operand, if let Id(_) = operand { None } else { values.next() }) {
            (Id(id), _) => self.declared(id).into(),
            (CounterPointer, Some(handle)) => self.locate(handle, true),
            (Value(_) | DescriptorPointer, Some(value)) => self.chain(value),
            _ => self.fail("an access chain needs a pointer").into(),
        }
    }

    pub(super) fn finish(&mut self, Chain { base, indices }: Chain) -> Typed {
        if indices.is_empty() {
            return base;
        }
        let member = |ty, &index: &Id| self.spirv.member(ty, self.spirv.constant_bits(index).unwrap_or(0) as u32);
        let Type::Pointer { class, pointee } = self.spirv.get(base.ty) else { return self.fail("a pointer is needed") };
        let Some(pointee) = indices.iter().try_fold(pointee, member) else {
            return self.fail("this part of a variable cannot be addressed in SPIR-V");
        };
        let ty = self.spirv.pointer(class, pointee);
        let operands: SmallVec<[_; 8]> = [base.id].into_iter().chain(indices).map(Operand::Id).collect();
        let pointer = self.compute(Op::AccessChain, ty, &operands);
        self.derived(pointer, base.is_non_uniform)
    }

    /// A constant or a variable of the module.
    pub(super) fn declared(&mut self, id: Id) -> Typed {
        Typed::new(id, self.spirv.type_of(id).unwrap_or(id))
    }

    fn local(&mut self, alloca: Value) -> Typed {
        let index = alloca.as_inst().map_or(0, InstId::index);
        if let Some(variable) = self.results[index] {
            return variable;
        }
        let ty = self.ir.type_of(alloca);
        let pointee = self.unsigned(self.ir.module.types.pointee(ty).unwrap_or(ty));
        let variable = self.spirv.variable(StorageClass::Function, pointee);
        let variable = self.declared(variable);
        *self.results[index].insert(variable)
    }

    fn global(&mut self, id: GlobalId) -> Typed {
        if let Some(&variable) = self.shared.variables.get(&id) {
            return self.declared(variable);
        }
        let global = &self.ir.module[id];
        let ty = self.unsigned(global.ty);
        let variable = match global.initializer.filter(|&value| !self.ir.is_undef(value)) {
            _ if global.address_space == GROUPSHARED_SPACE => self.spirv.variable(StorageClass::Workgroup, ty),
            None => self.spirv.variable(StorageClass::Private, ty),
            Some(value) => {
                let initializer = self.constant(value, ty);
                self.spirv.initialized_variable(StorageClass::Private, ty, initializer)
            }
        };
        self.spirv.name(variable, &global.name);
        self.shared.variables.insert(id, variable);
        self.declared(variable)
    }

    pub(super) fn access(&mut self, inst: InstId) -> Option<Typed> {
        let (op, values) = (self.ir.body[inst].op, self.ir.body.operands(inst));
        let pointer = self.pointer(values[0]);
        let ty = self.spirv.pointee(pointer.ty).unwrap_or(pointer.ty);
        let mut operands = SmallVec::<[Operand; 6]>::from_slice(&[pointer.into()]);
        let is_integer = matches!(self.spirv.get(ty), Type::Int { .. });
        let (op, semantics) = match op {
            Ir::Load { .. } => (Some(Op::Load), 0),
            Ir::Store { .. } => (Some(Op::Store), 0),
            Ir::AtomicRmw(op, _) => (atomic_operator(op).filter(|_| is_integer || op == AtomicOp::Xchg), 1),
            _ => (is_integer.then_some(Op::AtomicCompareExchange), 2),
        };
        let Some(op) = op else { return Some(self.fail("SPIR-V has no such atomic operation on a float")) };
        let scope = (semantics > 0).then_some(Scope::Workgroup as u32);
        let constants = scope.into_iter().chain(std::iter::repeat_n(MemorySemantics::RELAXED.bits(), semantics));
        operands.extend(constants.map(|constant| self.spirv.constant_u32(constant).into()));
        // SPIR-V puts the replacement before what is expected.
        operands.extend(values[1..].iter().rev().map(|&value| self.value_as(value, ty).into()));
        let is_shared = matches!(self.spirv.get(pointer.ty), Type::Pointer { class: StorageClass::Workgroup, .. });
        // In Vulkan's memory model, no barrier orders an access that does not ask for it.
        if semantics == 0 && is_shared && self.spirv.environment.has_vulkan_memory_model {
            let way =
                if op == Op::Store { MemoryAccess::MAKE_POINTER_AVAILABLE } else { MemoryAccess::MAKE_POINTER_VISIBLE };
            let access = (way | MemoryAccess::NON_PRIVATE_POINTER).bits();
            operands.extend([access.into(), self.spirv.constant_u32(Scope::Workgroup as u32).into()]);
        }
        if op == Op::Store {
            self.statement(op, &operands);
            return None;
        }
        let result = self.compute(op, ty, &operands);
        self.check_choice(result);
        let seen = self.ir.module.types.pointee(self.ir.type_of(values[0]))?;
        if self.ir.element_type(seen).is_float()
            == matches!(self.spirv.get(self.spirv.components(ty).0), Type::Float { .. })
        {
            return Some(result);
        }
        let seen = self.unsigned(seen);
        Some(self.reinterpret(result, seen))
    }
}
