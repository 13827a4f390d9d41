//! The record of each instruction.
//!
//! Most operands are written as a distance back from the instruction. One that lies ahead wraps around, and where the
//! reader could not otherwise know its type, the type follows it.

use super::function::FunctionWriter;
use crate::bitcode::codes::{encode_align, encode_flags, encode_signed, inst};
use crate::{BinaryOp, Flags, Inst, InstId, Op, TypeId, Value};

impl FunctionWriter<'_> {
    /// Pushes the operands of the record, and returns its code.
    pub(super) fn push_instruction(&mut self, id: InstId) -> u64 {
        let Inst { op, flags, ty, .. } = self.body[id];
        let operands = self.body.operands(id);
        match op {
            Op::Call => self.push_call(id, flags, operands),
            Op::Binary(binary) => {
                self.push_arithmetic(op, flags, binary as u64 & !BinaryOp::FLOAT_BIT, operands);
                inst::BINARY
            }
            Op::ICmp(predicate) => {
                self.push_arithmetic(op, flags, predicate as u64, operands);
                inst::COMPARE
            }
            Op::FCmp(predicate) => {
                self.push_arithmetic(op, flags, predicate as u64, operands);
                inst::COMPARE
            }
            Op::Cast(cast) => {
                self.push_typed(operands[0]);
                self.stream.extend([self.numbering.of_type(ty), cast as u64]);
                inst::CAST
            }
            Op::Select => {
                self.push_typed(operands[1]);
                self.push_relative(operands[2]);
                self.push_typed(operands[0]);
                inst::SELECT
            }
            Op::Phi => self.push_phi(ty, operands),
            Op::ExtractValue(index) => {
                self.push_member_access(operands.split_at(1), index);
                inst::EXTRACT_VALUE
            }
            Op::InsertValue(index) => {
                self.push_member_access(operands.split_at(2), index);
                inst::INSERT_VALUE
            }
            Op::ExtractElement | Op::InsertElement | Op::ShuffleVector => self.push_vector(op, operands),
            _ if op.is_terminator() => self.push_terminator(op, operands),
            _ => self.push_memory(self.body[id], operands),
        }
    }

    #[inline]
    fn push_relative(&mut self, value: Value) {
        self.stream.push(self.current.wrapping_sub(self.number(value)));
    }

    #[inline]
    fn push_typed(&mut self, value: Value) {
        let number = self.number(value);
        self.stream.push(self.current.wrapping_sub(number));
        if number >= self.current {
            self.stream.push(self.type_number(value));
        }
    }

    fn push_absolute(&mut self, values: &[Value]) {
        for &value in values {
            self.stream.push(self.number(value));
        }
    }

    /// Pushes the type that `pointer_ty` points to.
    fn push_pointee(&mut self, pointer_ty: TypeId) {
        let pointee = self.module.types.pointee(pointer_ty).expect("the type is a pointer");
        self.stream.push(self.numbering.of_type(pointee));
    }

    fn push_arithmetic(&mut self, op: Op, flags: Flags, code: u64, operands: &[Value]) {
        self.push_typed(operands[0]);
        self.push_relative(operands[1]);
        self.stream.push(code);
        self.stream.extend(encode_flags(op, flags));
    }

    fn push_call(&mut self, id: InstId, flags: Flags, operands: &[Value]) -> u64 {
        let callee = operands[0];
        let convention = callee.as_function().map_or(0, |function| self.module[function].calling_convention);
        let attributes = self.body.call_attributes.get(&id).map_or(0, |list| self.numbering.of_attributes(list));
        let is_tail = u64::from(flags.contains(Flags::TAIL));
        self.stream.extend([attributes, inst::CALL_EXPLICIT_TYPE | u64::from(convention) << 1 | is_tail]);
        self.push_pointee(self.module.type_of(self.body, callee));
        self.push_typed(callee);
        operands[1..].iter().for_each(|&argument| self.push_relative(argument));
        inst::CALL
    }

    fn push_phi(&mut self, ty: TypeId, operands: &[Value]) -> u64 {
        self.stream.push(self.numbering.of_type(ty));
        for &[value, block] in operands.as_chunks().0 {
            let distance = i64::from(self.current) - i64::from(self.number(value));
            self.stream.extend([encode_signed(distance), self.number(block).into()]);
        }
        inst::PHI
    }

    fn push_member_access(&mut self, (values, later_indices): (&[Value], &[Value]), first_index: u32) {
        values.iter().for_each(|&value| self.push_typed(value));
        self.stream.push(first_index);
        for &index in later_indices {
            self.stream.extend(self.module.constants.as_int(index));
        }
    }

    fn push_vector(&mut self, op: Op, operands: &[Value]) -> u64 {
        self.push_typed(operands[0]);
        if op == Op::ExtractElement {
            self.push_typed(operands[1]);
            return inst::EXTRACT_ELEMENT;
        }
        self.push_relative(operands[1]);
        self.push_typed(operands[2]);
        if op == Op::InsertElement { inst::INSERT_ELEMENT } else { inst::SHUFFLE_VECTOR }
    }

    fn push_terminator(&mut self, op: Op, operands: &[Value]) -> u64 {
        match op {
            Op::Br => {
                self.push_absolute(operands);
                inst::BR
            }
            Op::CondBr => {
                self.push_absolute(&operands[1..]);
                self.push_relative(operands[0]);
                inst::BR
            }
            Op::Switch => {
                self.stream.push(self.type_number(operands[0]));
                self.push_relative(operands[0]);
                self.push_absolute(&operands[1..]);
                inst::SWITCH
            }
            Op::Ret => {
                operands.iter().for_each(|&value| self.push_typed(value));
                inst::RET
            }
            _ => inst::UNREACHABLE,
        }
    }

    fn push_memory(&mut self, Inst { op, flags, ty, .. }: Inst, operands: &[Value]) -> u64 {
        let volatile = u64::from(flags.contains(Flags::VOLATILE));
        let scope = u64::from(!flags.contains(Flags::SINGLE_THREAD));
        match op {
            Op::Alloca { align } => {
                self.push_pointee(ty);
                self.stream.push(self.type_number(operands[0]));
                self.push_absolute(operands);
                self.stream.push(encode_align(align) | inst::ALLOCA_EXPLICIT_TYPE);
                inst::ALLOCA
            }
            Op::GetElementPtr => {
                self.stream.push(flags.contains(Flags::INBOUNDS));
                self.push_pointee(self.module.type_of(self.body, operands[0]));
                operands.iter().for_each(|&operand| self.push_typed(operand));
                inst::GEP
            }
            Op::Load { align } => {
                self.push_typed(operands[0]);
                self.stream.extend([self.numbering.of_type(ty), encode_align(align), volatile]);
                inst::LOAD
            }
            Op::Store { align } => {
                operands.iter().for_each(|&operand| self.push_typed(operand));
                self.stream.extend([encode_align(align), volatile]);
                inst::STORE
            }
            Op::AtomicRmw(atomic, ordering) => {
                self.push_typed(operands[0]);
                self.push_relative(operands[1]);
                self.stream.extend([atomic as u64, volatile, ordering as u64, scope]);
                inst::ATOMIC_RMW
            }
            Op::CmpXchg { success, failure } => {
                operands[..2].iter().for_each(|&operand| self.push_typed(operand));
                self.push_relative(operands[2]);
                self.stream.extend([
                    volatile,
                    success as u64,
                    scope,
                    failure as u64,
                    flags.contains(Flags::WEAK).into(),
                ]);
                inst::CMPXCHG
            }
            Op::Fence(ordering) => {
                self.stream.extend([ordering as u64, scope]);
                inst::FENCE
            }
            _ => unreachable!("{} does not use memory", op.keyword()),
        }
    }
}
