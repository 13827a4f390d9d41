//! Parses each kind of instruction. Types are worked out here, and checked once the module is whole.

use super::Result;
use super::cursor::Cursor;
use super::function::FunctionParser;
use super::lexer::Kind;
use crate::text::FLAG_KEYWORDS;
use crate::{AtomicOp, AtomicOrdering, Attributes, BinaryOp, CastOp, Flags, FloatPredicate, IntPredicate, Op};
use crate::{TypeId, Value};

pub(super) struct Parsed {
    pub op: Op,
    pub flags: Flags,
    pub ty: TypeId,
    pub operands: Vec<Value>,
    /// Of a call, unless it has none.
    pub attributes: Option<Attributes>,
}

/// Takes the keyword of an operation, if one comes next, with its flags and any predicate.
pub(super) fn opcode(cursor: &mut Cursor<'_>) -> Result<Option<(Op, Flags)>> {
    let op = cursor.eat_with(|word| {
        let arithmetic = BinaryOp::from_keyword(word).map(Op::Binary).or(CastOp::from_keyword(word).map(Op::Cast));
        // What follows the keyword gives the immediates.
        arithmetic.or_else(|| word.parse().ok())
    });
    let Some(op) = op else { return Ok(None) };
    let mut flags = Flags::NONE;
    while let Some(&(flag, _)) = FLAG_KEYWORDS.iter().find(|row| cursor.is(row.1)) {
        if !op.keyword_flags().contains(flag) {
            return Err(cursor.blame(&format!("does not go with '{}'", op.keyword())));
        }
        flags |= flag;
        cursor.advance();
    }
    let op = match op {
        Op::ICmp(_) => Op::ICmp(cursor.expect_with("a comparison of integers", IntPredicate::from_keyword)?),
        Op::FCmp(_) => Op::FCmp(cursor.expect_with("a comparison of floats", FloatPredicate::from_keyword)?),
        Op::AtomicRmw(_, ordering) => {
            Op::AtomicRmw(cursor.expect_with("an atomic operation", AtomicOp::from_keyword)?, ordering)
        }
        _ => op,
    };
    Ok(Some((op, flags)))
}

impl<'a> FunctionParser<'_, 'a> {
    pub(super) fn instruction(&mut self) -> Result<Parsed> {
        let is_tail = self.cursor().is("tail") && self.cursor().following().is("call") && self.cursor().eat("tail");
        let start = *self.cursor();
        let (op, flags) = opcode(self.cursor())?.ok_or_else(|| start.unexpected("an instruction"))?;
        let flags = flags | Flags::TAIL.when(is_tail);
        let mut inst = Parsed { op, flags, ty: TypeId::VOID, operands: Vec::new(), attributes: None };
        match op {
            Op::Call => self.call(&mut inst),
            Op::Phi => self.phi(&mut inst),
            Op::Binary(_) | Op::Cast(_) | Op::ICmp(_) | Op::FCmp(_) | Op::Select => self.arithmetic(&mut inst),
            Op::ExtractValue(_) | Op::InsertValue(_) => self.member_access(&mut inst, &start),
            Op::ExtractElement | Op::InsertElement | Op::ShuffleVector => self.vector(&mut inst),
            Op::Alloca { .. } | Op::GetElementPtr | Op::Load { .. } | Op::Store { .. } => {
                self.memory(&mut inst, &start)
            }
            Op::AtomicRmw(..) | Op::CmpXchg { .. } | Op::Fence(_) => self.atomic(&mut inst),
            Op::Pseudo(_) => unreachable!("text has no such keyword"),
            Op::Br | Op::CondBr | Op::Switch | Op::Ret | Op::Unreachable => self.terminator(&mut inst),
        }?;
        Ok(inst)
    }

    /// Adds so many typed operands, with commas between them, and gives the type of the last.
    fn operands(&mut self, inst: &mut Parsed, count: usize) -> Result<TypeId> {
        let value = self.typed()?;
        inst.operands.push(value);
        if count == 1 {
            return Ok(self.type_of(value));
        }
        self.cursor().expect(",")?;
        self.operands(inst, count - 1)
    }

    /// Takes a comma, unless what follows it is an alignment or an attachment.
    fn has_more_operands(&mut self) -> bool {
        let next = self.cursor().following();
        next.token.kind != Kind::Metadata && !next.is("align") && self.cursor().eat(",")
    }

    fn arithmetic(&mut self, inst: &mut Parsed) -> Result<()> {
        inst.ty = self.operands(inst, if inst.op == Op::Select { 3 } else { 1 })?;
        match inst.op {
            Op::Select => {}
            Op::Cast(_) => {
                self.cursor().expect("to")?;
                inst.ty = self.parser.data_type()?;
            }
            _ => {
                self.cursor().expect(",")?;
                inst.operands.push(self.value(inst.ty)?);
            }
        }
        if let Op::ICmp(_) | Op::FCmp(_) = inst.op {
            inst.ty = self.parser.module.types.with_scalar(inst.ty, TypeId::I1);
        }
        Ok(())
    }

    fn phi(&mut self, inst: &mut Parsed) -> Result<()> {
        inst.ty = self.parser.data_type()?;
        while inst.operands.is_empty() || self.has_more_operands() {
            self.cursor().expect("[")?;
            inst.operands.push(self.value(inst.ty)?);
            self.cursor().expect(",")?;
            inst.operands.push(self.local(TypeId::LABEL)?);
            self.cursor().expect("]")?;
        }
        Ok(())
    }

    fn call(&mut self, inst: &mut Parsed) -> Result<()> {
        // A call takes its callee's.
        self.parser.calling_convention()?;
        let mut attributes = Attributes { result: self.parser.attributes()?, ..Attributes::default() };
        let (start, stated) = (*self.cursor(), self.parser.ty()?);
        inst.ty = self.parser.module.types.signature(stated).map_or(stated, |(result, _)| result);
        if inst.ty != TypeId::VOID {
            self.parser.require_data(&start, inst.ty)?;
        }
        let callee = self.parser.symbol_or_expression()?;
        inst.operands.push(callee.ok_or_else(|| self.cursor().unexpected("the name of a function"))?);
        self.cursor().expect("(")?;
        let mut params = Vec::new();
        while self.cursor().list_goes_on(params.is_empty(), ")")? {
            let ty = self.parser.param_type()?;
            params.push(self.parser.attributes()?);
            inst.operands.push(if ty == TypeId::METADATA { self.metadata_argument()? } else { self.value(ty)? });
        }
        attributes.set_params(params);
        attributes.function = self.parser.function_attributes()?;
        inst.attributes = Some(attributes).filter(|attributes| !attributes.is_empty());
        Ok(())
    }

    /// The only metadata that can wrap a value of the function.
    fn metadata_argument(&mut self) -> Result<Value> {
        if let Some(id) = self.parser.string_or_node()? {
            return Ok(id.into());
        }
        let value = self.typed()?;
        Ok(self.parser.module.metadata.value(value).into())
    }

    fn member_access(&mut self, inst: &mut Parsed, start: &Cursor<'_>) -> Result<()> {
        let is_insertion = matches!(inst.op, Op::InsertValue(_));
        self.operands(inst, if is_insertion { 2 } else { 1 })?;
        self.cursor().expect(",")?;
        let mut indices: Vec<u32> = vec![self.cursor().number()?];
        while self.has_more_operands() {
            indices.push(self.cursor().number()?);
        }
        let aggregate_ty = self.type_of(inst.operands[0]);
        let module = &mut self.parser.module;
        let member_ty = indices.iter().try_fold(aggregate_ty, |ty, &index| module.types.member(ty, index.into()));
        let member_ty = member_ty.ok_or_else(|| start.blame("names a member that the type does not have"))?;
        inst.operands.extend(indices[1..].iter().map(|&index| module.constants.i32(index)));
        (inst.op, inst.ty) = match is_insertion {
            true => (Op::InsertValue(indices[0]), aggregate_ty),
            false => (Op::ExtractValue(indices[0]), member_ty),
        };
        Ok(())
    }

    fn vector(&mut self, inst: &mut Parsed) -> Result<()> {
        let selector_ty = self.operands(inst, if inst.op == Op::ExtractElement { 2 } else { 3 })?;
        let vector_ty = self.type_of(inst.operands[0]);
        let types = &mut self.parser.module.types;
        inst.ty = match inst.op {
            Op::ExtractElement => types.scalar(vector_ty),
            Op::InsertElement => vector_ty,
            _ => types.with_scalar(selector_ty, types.scalar(vector_ty)),
        };
        Ok(())
    }

    fn memory(&mut self, inst: &mut Parsed, start: &Cursor<'_>) -> Result<()> {
        match inst.op {
            Op::Alloca { .. } => {
                let allocated = self.parser.data_type()?;
                inst.ty = self.parser.module.types.pointer(allocated, 0);
                inst.operands.push(if self.has_more_operands() { self.typed()? } else { Value::I32_ONE });
            }
            Op::Load { .. } => {
                inst.ty = self.parser.pointee_type()?;
                self.operands(inst, 1)?;
            }
            Op::Store { .. } => {
                self.operands(inst, 2)?;
                inst.operands.reverse();
            }
            _ => {
                let (pointee, pointer_ty) = (self.parser.pointee_type()?, self.operands(inst, 1)?);
                while self.has_more_operands() {
                    self.operands(inst, 1)?;
                }
                let module = &mut self.parser.module;
                let ty = module.gep_type(pointer_ty, &inst.operands[1..]);
                let ty = ty.filter(|_| module.types.pointee(pointer_ty) == Some(pointee));
                inst.ty = ty.ok_or_else(|| start.error("the types do not suit the operation"))?;
            }
        }
        if let Op::Alloca { align } | Op::Load { align } | Op::Store { align } = &mut inst.op {
            *align = self.cursor().alignment_clause()?;
        }
        Ok(())
    }

    fn atomic(&mut self, inst: &mut Parsed) -> Result<()> {
        inst.ty = match inst.op {
            Op::AtomicRmw(..) => self.operands(inst, 2)?,
            Op::CmpXchg { .. } => {
                let fields = [self.operands(inst, 3)?, TypeId::I1];
                self.parser.module.types.literal_struct(&fields, false)
            }
            _ => TypeId::VOID,
        };
        inst.flags |= Flags::SINGLE_THREAD.when(self.cursor().eat("singlethread"));
        let mut ordering = || self.parser.cursor.expect_with("an atomic ordering", AtomicOrdering::from_keyword);
        inst.op = match inst.op {
            Op::AtomicRmw(op, _) => Op::AtomicRmw(op, ordering()?),
            Op::CmpXchg { .. } => Op::CmpXchg { success: ordering()?, failure: ordering()? },
            _ => Op::Fence(ordering()?),
        };
        Ok(())
    }

    fn terminator(&mut self, inst: &mut Parsed) -> Result<()> {
        match inst.op {
            Op::Br if self.cursor().is("label") => inst.operands.push(self.target()?),
            Op::Br => {
                inst.op = Op::CondBr;
                self.value_and_target(inst)?;
                self.cursor().expect(",")?;
                inst.operands.push(self.target()?);
            }
            Op::Switch => {
                self.value_and_target(inst)?;
                self.cursor().expect("[")?;
                while !self.cursor().eat("]") {
                    self.value_and_target(inst)?;
                }
            }
            Op::Ret if !self.cursor().eat("void") => inst.operands.push(self.typed()?),
            _ => {}
        }
        Ok(())
    }

    fn value_and_target(&mut self, inst: &mut Parsed) -> Result<()> {
        inst.operands.push(self.typed()?);
        self.cursor().expect(",")?;
        self.target().map(|target| inst.operands.push(target))
    }
}
