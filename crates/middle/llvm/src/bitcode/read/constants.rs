//! Reads a block of constants. They may refer to later ones, so the records are all read before any is interned.

use std::ops::Range;

use super::stream::{Block, Fields};
use super::{MAX_DEPTH, Reader, Result};
use crate::bitcode::codes::{constant, decode_flags, decode_signed};
use crate::{BinaryOp, CastOp, ConstantId, Flags, FloatPredicate, IntPredicate, Op, TypeId, Value};

const MALFORMED: &str = "a constant is malformed";
const TYPICAL_COUNT: usize = 64;

struct Record {
    code: u64,
    ty: TypeId,
    fields: Range<usize>,
}

struct Resolver<'a, 'b> {
    reader: &'a mut Reader<'b>,
    records: &'a [Record],
    fields: &'a [u64],
    resolved: Vec<Option<Value>>,
    depth: u32,
}

impl Reader<'_> {
    pub(super) fn read_constants(&mut self, block: Block) -> Result<()> {
        let (mut records, mut all_fields) = (Vec::with_capacity(TYPICAL_COUNT), Vec::with_capacity(TYPICAL_COUNT));
        let mut ty = TypeId::I32;
        self.for_each_record(block, |reader, code, mut fields| {
            if code == constant::SET_TYPE {
                ty = reader.member_type(&mut fields)?;
            } else {
                records.push(Record { code, ty, fields: all_fields.len()..all_fields.len() + fields.0.len() });
                all_fields.extend(fields.0.iter().copied());
            }
            Ok(())
        })?;
        let resolved = vec![None; records.len()];
        let mut resolver = Resolver { reader: self, records: &records, fields: &all_fields, resolved, depth: 0 };
        let values = (0..records.len()).map(|index| resolver.resolve(index)).collect::<Result<Vec<_>>>()?;
        self.tables.values.extend(values);
        Ok(())
    }

    /// The arithmetic operation that `code` stands for on operands of type `ty`.
    pub(super) fn binary_op(&self, code: u64, ty: TypeId) -> Result<Op> {
        let float_bit = if self.module.types.scalar(ty).is_float() { BinaryOp::FLOAT_BIT } else { 0 };
        BinaryOp::from_code(code | float_bit).map(Op::Binary).ok_or("an arithmetic operation is unknown")
    }
}

pub(super) fn cast_op(code: u64) -> Result<Op> {
    CastOp::from_code(code).map(Op::Cast).ok_or("a cast is unknown")
}

pub(super) fn comparison_op(code: u64) -> Result<Op> {
    let as_float = || FloatPredicate::from_code(code).map(Op::FCmp);
    IntPredicate::from_code(code).map(Op::ICmp).or_else(as_float).ok_or("a comparison is unknown")
}

impl Resolver<'_, '_> {
    fn resolve(&mut self, index: usize) -> Result<Value> {
        if let Some(value) = *self.resolved.get(index).ok_or("a constant refers to one that is not defined")? {
            return Ok(value);
        }
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err("a constant contains itself or is nested too deeply");
        }
        let Record { code, ty, fields } = &self.records[index];
        let value = self.intern(*code, *ty, Fields(&self.fields[fields.clone()]))?;
        self.depth -= 1;
        self.resolved[index] = Some(value);

        let Reader { module, tables, stream } = &mut *self.reader;
        let id = value.as_constant().ok_or(MALFORMED)?;
        if let operands @ [_, ..] = module.constants.operands(id) {
            let parts = operands.iter().filter_map(|operand| operand.as_constant());
            tables.constant_extents.add(id.index(), parts.map(ConstantId::index), false, stream.bit_count())?;
        }
        Ok(value)
    }

    fn operand(&mut self, fields: &mut Fields<'_>) -> Result<Value> {
        let number = fields.take_u32()? as usize;
        match self.reader.tables.values.get(number) {
            Some(value) if value.is_module_level() => Ok(*value),
            Some(_) => Err(MALFORMED),
            None => self.resolve(number - self.reader.tables.values.len()),
        }
    }

    /// An operand after its type, which the operand itself makes redundant.
    fn typed_operand(&mut self, fields: &mut Fields<'_>) -> Result<Value> {
        fields.take()?;
        self.operand(fields)
    }

    fn intern(&mut self, code: u64, ty: TypeId, mut fields: Fields<'_>) -> Result<Value> {
        let module = &mut self.reader.module;
        let members: Result<Vec<Value>> = match code {
            constant::NULL => return Ok(module.constants.zero(&module.types, ty)),
            constant::UNDEF => return Ok(module.constants.undef(ty)),
            constant::INTEGER if !ty.is_float() => return self.number(ty, decode_signed(fields.take()?) as u64),
            constant::WIDE_INTEGER if !ty.is_float() && fields.0.len() == 1 => {
                return self.number(ty, decode_signed(fields.take()?) as u64);
            }
            constant::FLOAT if ty.is_float() => return self.number(ty, fields.take()?),
            constant::AGGREGATE => (0..fields.0.len()).map(|_| self.operand(&mut fields)).collect(),
            constant::DATA | constant::STRING | constant::C_STRING => {
                let element = module.types.member(ty, 0).ok_or(MALFORMED)?;
                let terminator = (code == constant::C_STRING).then_some(0);
                fields.0.iter().copied().chain(terminator).map(|bits| self.number(element, bits)).collect()
            }
            _ => return self.expression(code, ty, fields),
        };
        let (members, module) = (members?, &mut self.reader.module);
        if module.types.member_count(ty) != Some(members.len() as u64) {
            return Err(MALFORMED);
        }
        Ok(module.constants.aggregate(ty, &members))
    }

    fn number(&mut self, ty: TypeId, bits: u64) -> Result<Value> {
        let module = &mut self.reader.module;
        let bits = bits & u64::MAX >> u64::BITS.saturating_sub(module.types.scalar_bits(ty).ok_or(MALFORMED)?);
        Ok(if ty.is_float() { module.constants.float_bits(ty, bits) } else { module.constants.int(ty, bits) })
    }

    fn expression(&mut self, code: u64, ty: TypeId, mut fields: Fields<'_>) -> Result<Value> {
        let fields = &mut fields;
        let mut flags = Flags::INBOUNDS.when(code == constant::INBOUNDS_GEP);
        let (op, operands) = match code {
            constant::BINARY => {
                let op = self.reader.binary_op(fields.take()?, ty)?;
                let operands = vec![self.operand(fields)?, self.operand(fields)?];
                flags = decode_flags(op, fields.optional().unwrap_or(0));
                (op, operands)
            }
            constant::CAST => (cast_op(fields.take()?)?, vec![self.typed_operand(fields)?]),
            constant::SELECT => (Op::Select, vec![self.operand(fields)?, self.operand(fields)?, self.operand(fields)?]),
            constant::COMPARE => {
                let operands = vec![self.typed_operand(fields)?, self.operand(fields)?];
                (comparison_op(fields.take()?)?, operands)
            }
            constant::GEP | constant::INBOUNDS_GEP => {
                // A field before the pairs repeats the type that the pointer points to.
                fields.0 = &fields.0[fields.0.len() % 2..];
                let operands = (0..fields.0.len() / 2).map(|_| self.typed_operand(fields));
                (Op::GetElementPtr, operands.collect::<Result<_>>()?)
            }
            _ => return Err("the module has a constant that DXIL does not allow"),
        };
        Ok(self.reader.module.constants.expression(op, flags, ty, &operands))
    }
}
