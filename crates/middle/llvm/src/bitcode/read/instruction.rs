//! Reads the record of each instruction. Types are worked out here, and checked once the module is whole.

use super::constants::{cast_op, comparison_op};
use super::function::FunctionReader;
use super::stream::{Fields, row};
use super::{Result, take_align};
use crate::bitcode::codes::{decode_flags, decode_signed, inst};
use crate::{AtomicOp, AtomicOrdering, Flags, Op, TypeId, Value};

const MALFORMED: &str = "an instruction has an operand of the wrong type";

/// An operation, its flags and its result type.
type Decoded = (Op, Flags, TypeId);

impl FunctionReader<'_, '_> {
    /// Leaves the operands in `self.operands`.
    pub(super) fn read_instruction(&mut self, code: u64, fields: &mut Fields<'_>) -> Result<Decoded> {
        let (op, ty) = match code {
            inst::CALL => return self.read_call(fields),
            inst::BINARY | inst::COMPARE => return self.read_arithmetic(code, fields),
            inst::CAST => {
                self.typed(fields)?;
                let ty = self.reader.member_type(fields)?;
                (cast_op(fields.take()?)?, ty)
            }
            inst::SELECT => (Op::Select, self.read_select(fields)?),
            inst::PHI => (Op::Phi, self.read_phi(fields)?),
            inst::EXTRACT_VALUE | inst::INSERT_VALUE => self.read_member_access(code, fields)?,
            inst::EXTRACT_ELEMENT | inst::INSERT_ELEMENT | inst::SHUFFLE_VECTOR => self.read_vector(code, fields)?,
            inst::RET | inst::BR | inst::SWITCH | inst::UNREACHABLE => {
                (self.read_terminator(code, fields)?, TypeId::VOID)
            }
            inst::ATOMIC_RMW | inst::CMPXCHG | inst::FENCE => return self.read_atomic(code, fields),
            _ => return self.read_memory(code, fields),
        };
        Ok((op, Flags::NONE, ty))
    }

    /// Adds the operand `distance` values back, and gives it unless it lies ahead.
    #[inline]
    fn push_at(&mut self, distance: u64) -> Option<Value> {
        let number = (self.reader.tables.values.len() as u32).wrapping_sub(distance as u32);
        let value = row(&self.reader.tables.values, number.into()).copied();
        if value.is_none() {
            self.forward_uses.push((self.next_inst(), self.operands.len(), number));
        }
        self.operands.push(value.unwrap_or(self.next_inst().value()));
        value
    }

    #[inline]
    fn relative(&mut self, fields: &mut Fields<'_>) -> Result<()> {
        self.push_at(fields.take()?);
        Ok(())
    }

    fn typed(&mut self, fields: &mut Fields<'_>) -> Result<TypeId> {
        match self.push_at(fields.take()?) {
            Some(value) => Ok(self.reader.module.type_of(&self.body, value)),
            None => self.reader.tables.ty(fields),
        }
    }

    fn absolute(&mut self, fields: &mut Fields<'_>) -> Result<()> {
        self.push_at((self.reader.tables.values.len() as u64).wrapping_sub(fields.take()?));
        Ok(())
    }

    fn block(&mut self, fields: &mut Fields<'_>) -> Result<()> {
        self.take_block(fields).map(|block| self.operands.push(block))
    }

    /// Moves the operand just read to the front, where a condition goes.
    fn move_last_operand_first(&mut self) {
        self.operands.rotate_right(1);
        let (current, count) = (self.next_inst(), self.operands.len());
        for (_, position, _) in self.forward_uses.iter_mut().rev().take_while(|(inst, ..)| *inst == current) {
            *position = (*position + 1) % count;
        }
    }

    fn read_arithmetic(&mut self, code: u64, fields: &mut Fields<'_>) -> Result<Decoded> {
        let mut ty = self.typed(fields)?;
        self.relative(fields)?;
        let op = if code == inst::BINARY {
            self.reader.binary_op(fields.take()?, ty)?
        } else {
            ty = self.reader.module.types.with_scalar(ty, TypeId::I1);
            comparison_op(fields.take()?)?
        };
        Ok((op, decode_flags(op, fields.optional().unwrap_or(0)), ty))
    }

    fn read_select(&mut self, fields: &mut Fields<'_>) -> Result<TypeId> {
        let ty = self.typed(fields)?;
        self.relative(fields)?;
        self.typed(fields)?;
        self.move_last_operand_first();
        Ok(ty)
    }

    fn read_phi(&mut self, fields: &mut Fields<'_>) -> Result<TypeId> {
        let ty = self.reader.member_type(fields)?;
        while let Some(distance) = fields.optional() {
            self.push_at(decode_signed(distance) as u64);
            self.block(fields)?;
        }
        Ok(ty)
    }

    fn read_call(&mut self, fields: &mut Fields<'_>) -> Result<Decoded> {
        let (attributes, convention) = (fields.take()?, fields.take()?);
        if attributes != 0 {
            self.body.call_attributes.insert(self.next_inst(), self.reader.attribute_list(attributes)?);
        }
        if convention & inst::CALL_EXPLICIT_TYPE != 0 {
            fields.take()?;
        }
        let callee_ty = self.typed(fields)?;
        let function_ty = self.reader.module.types.pointee(callee_ty).ok_or(MALFORMED)?;
        let (result, params) = self.reader.module.types.signature(function_ty).ok_or(MALFORMED)?;
        let takes_metadata = params.contains(&TypeId::METADATA);
        for position in 1..params.len() + 1 {
            if takes_metadata && self.reader.module.types.child(function_ty, position) == Some(TypeId::METADATA) {
                let number = (self.reader.tables.values.len() as u32).wrapping_sub(fields.take()? as u32);
                self.operands.push(self.reader.tables.node(&mut Fields(&[number.into()]))?.into());
            } else {
                self.relative(fields)?;
            }
        }
        if !fields.is_empty() {
            return Err("a call has too many arguments");
        }
        Ok((Op::Call, Flags::TAIL.when(convention & 1 != 0), result))
    }

    fn read_member_access(&mut self, code: u64, fields: &mut Fields<'_>) -> Result<(Op, TypeId)> {
        let aggregate_ty = self.typed(fields)?;
        if code == inst::INSERT_VALUE {
            self.typed(fields)?;
        }
        let module = &mut self.reader.module;
        let member_ty = fields.0.iter().try_fold(aggregate_ty, |ty, &index| module.types.member(ty, index));
        let first_index = fields.take_u32()?;
        self.operands.extend(fields.0.iter().map(|&index| module.constants.i32(index as u32)));
        Ok(match code {
            inst::INSERT_VALUE => (Op::InsertValue(first_index), aggregate_ty),
            _ => (Op::ExtractValue(first_index), member_ty.ok_or(MALFORMED)?),
        })
    }

    fn read_vector(&mut self, code: u64, fields: &mut Fields<'_>) -> Result<(Op, TypeId)> {
        let vector_ty = self.typed(fields)?;
        let element_ty = self.reader.module.types.scalar(vector_ty);
        if code != inst::EXTRACT_ELEMENT {
            self.relative(fields)?;
        }
        let selector_ty = self.typed(fields)?;
        Ok(match code {
            inst::EXTRACT_ELEMENT => (Op::ExtractElement, element_ty),
            inst::INSERT_ELEMENT => (Op::InsertElement, vector_ty),
            _ => (Op::ShuffleVector, self.reader.module.types.with_scalar(selector_ty, element_ty)),
        })
    }

    fn read_terminator(&mut self, code: u64, fields: &mut Fields<'_>) -> Result<Op> {
        match code {
            inst::RET if fields.is_empty() => Ok(Op::Ret),
            inst::RET => self.typed(fields).map(|_| Op::Ret),
            inst::BR if fields.0.len() == 1 => self.block(fields).map(|()| Op::Br),
            inst::BR => {
                self.block(fields)?;
                self.block(fields)?;
                self.relative(fields)?;
                self.move_last_operand_first();
                Ok(Op::CondBr)
            }
            inst::SWITCH => {
                self.reader.tables.ty(fields)?;
                self.relative(fields)?;
                self.block(fields)?;
                while !fields.is_empty() {
                    self.absolute(fields)?;
                    self.block(fields)?;
                }
                Ok(Op::Switch)
            }
            _ => Ok(Op::Unreachable),
        }
    }

    fn read_memory(&mut self, code: u64, fields: &mut Fields<'_>) -> Result<Decoded> {
        match code {
            inst::ALLOCA => self.read_alloca(fields),
            inst::GEP => {
                let flags = Flags::INBOUNDS.when(fields.take_bool()?);
                self.reader.tables.ty(fields)?;
                let pointer_ty = self.typed(fields)?;
                while !fields.is_empty() {
                    self.typed(fields)?;
                }
                let ty = self.reader.module.gep_type(pointer_ty, &self.operands[1..]).ok_or(MALFORMED)?;
                Ok((Op::GetElementPtr, flags, ty))
            }
            inst::LOAD => {
                self.typed(fields)?;
                let ty = self.reader.member_type(fields)?;
                Ok((Op::Load { align: take_align(fields)? }, take_volatile(fields)?, ty))
            }
            inst::STORE => {
                self.typed(fields)?;
                self.typed(fields)?;
                Ok((Op::Store { align: take_align(fields)? }, take_volatile(fields)?, TypeId::VOID))
            }
            _ => Err("the module has an instruction that DXIL does not allow"),
        }
    }

    fn read_alloca(&mut self, fields: &mut Fields<'_>) -> Result<Decoded> {
        let stated_ty = self.reader.member_type(fields)?;
        self.reader.tables.ty(fields)?;
        self.absolute(fields)?;
        let bits = fields.take()?;
        let align = take_align(&mut Fields(&[bits & inst::ALLOCA_ALIGN_MASK]))?;
        let is_explicit = bits & inst::ALLOCA_EXPLICIT_TYPE != 0;
        let ty = if is_explicit { self.reader.module.types.pointer(stated_ty, 0) } else { stated_ty };
        Ok((Op::Alloca { align }, Flags::NONE, ty))
    }

    fn read_atomic(&mut self, code: u64, fields: &mut Fields<'_>) -> Result<Decoded> {
        if code == inst::FENCE {
            return Ok((Op::Fence(take_ordering(fields)?), take_scope(fields)?, TypeId::VOID));
        }
        let pointer_ty = self.typed(fields)?;
        let ty = self.reader.module.types.pointee(pointer_ty).ok_or(MALFORMED)?;
        if code == inst::ATOMIC_RMW {
            self.relative(fields)?;
            let op = AtomicOp::from_code(fields.take()?).ok_or("an atomic operation is unknown")?;
            let volatile = take_volatile(fields)?;
            return Ok((Op::AtomicRmw(op, take_ordering(fields)?), volatile | take_scope(fields)?, ty));
        }
        self.typed(fields)?;
        self.relative(fields)?;
        let (volatile, success, scope) = (take_volatile(fields)?, take_ordering(fields)?, take_scope(fields)?);
        let op = Op::CmpXchg { success, failure: take_ordering(fields)? };
        let flags = volatile | scope | Flags::WEAK.when(fields.take_bool()?);
        Ok((op, flags, self.reader.module.types.literal_struct(&[ty, TypeId::I1], false)))
    }
}

fn take_volatile(fields: &mut Fields<'_>) -> Result<Flags> {
    Ok(Flags::VOLATILE.when(fields.take_bool()?))
}

fn take_scope(fields: &mut Fields<'_>) -> Result<Flags> {
    Ok(Flags::SINGLE_THREAD.when(!fields.take_bool()?))
}

fn take_ordering(fields: &mut Fields<'_>) -> Result<AtomicOrdering> {
    AtomicOrdering::from_code(fields.take()?).ok_or("an atomic ordering is unknown")
}
