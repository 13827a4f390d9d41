//! Reads the block of one function: everything but the records of the instructions themselves.

use super::stream::{Block, Entry, Fields, operand_buffer, row};
use super::{Reader, Result};
use crate::bitcode::codes::{block, inst, metadata, symbol, use_list};
use crate::{BlockId, Body, FunctionId, InstId, Md, MdId, MdKind, TypeId, Value};

const UNDEFINED_VALUE: &str = "an instruction uses a value that is not defined";
const TYPICAL_INSTRUCTION_BITS: usize = 48;

pub(super) struct FunctionReader<'a, 'b> {
    pub reader: &'a mut Reader<'b>,
    pub body: Body,
    /// The operands of the instruction being read.
    pub operands: Vec<Value>,
    /// The operands that name a later value: the instruction, the position in it, and the number of the value.
    pub forward_uses: Vec<(InstId, usize, u32)>,
    id: FunctionId,
    current_block: BlockId,
    last_location: Option<MdId>,
    /// Metadata that wraps a value of this function, with the number of that value.
    local_metadata: Vec<(MdId, u64)>,
}

impl Reader<'_> {
    pub(super) fn read_function(&mut self, block: Block) -> Result<()> {
        let id = self.tables.awaiting_body.pop_front().ok_or("a body belongs to no function")?;
        let (value_count, metadata_count) = (self.tables.values.len(), self.tables.metadata.len());
        let mut body = std::mem::take(&mut self.module[id].body);
        body.reserve(self.stream.bits_left(&block) / TYPICAL_INSTRUCTION_BITS);
        self.tables.values.extend((0..body.params.len()).map(Value::argument));
        let function = FunctionReader {
            reader: self,
            body,
            operands: Vec::new(),
            forward_uses: Vec::new(),
            id,
            current_block: BlockId(0),
            last_location: None,
            local_metadata: Vec::new(),
        };
        self.module[id].body = function.read(block)?;
        self.tables.values.truncate(value_count);
        self.tables.metadata.truncate(metadata_count);
        Ok(())
    }
}

impl FunctionReader<'_, '_> {
    fn read(mut self, mut block: Block) -> Result<Body> {
        let mut operands = operand_buffer();
        while let Some(entry) = self.reader.stream.next(&mut block, &mut operands)? {
            match entry {
                Entry::Block(inner) => self.read_block(inner)?,
                Entry::Record(code) => self.read_record(code, Fields(&operands))?,
            }
        }
        if self.body.blocks.is_empty() || self.current_block.index() != self.body.blocks.len() {
            return Err("a basic block has no terminator");
        }
        let values = &self.reader.tables.values;
        for (inst, position, number) in self.forward_uses {
            self.body.operands_mut(inst)[position] = *row(values, number.into()).ok_or(UNDEFINED_VALUE)?;
        }
        for (id, number) in self.local_metadata {
            self.reader.module.metadata.set_value(id, *row(values, number).ok_or(UNDEFINED_VALUE)?);
        }
        Ok(self.body)
    }

    fn read_block(&mut self, mut inner: Block) -> Result<()> {
        let read = match inner.id {
            block::CONSTANTS => return self.reader.read_constants(inner),
            block::METADATA => Self::read_local_metadata,
            block::SYMBOLS => Self::read_name,
            block::ATTACHMENTS => Self::read_attachments,
            block::USE_LISTS => Self::read_use_order,
            _ => return Err("a function has a block that LLVM 3.7 does not define"),
        };
        let mut operands = operand_buffer();
        while let Some(code) = self.reader.stream.next_record(&mut inner, &mut operands)? {
            read(self, code, Fields(&operands))?;
        }
        Ok(())
    }

    fn read_record(&mut self, code: u64, mut fields: Fields<'_>) -> Result<()> {
        match code {
            inst::DECLARE_BLOCKS => {
                let count = fields.take_u32()?;
                self.reader.stream.charge(count as usize)?;
                (0..count).for_each(|_| _ = self.body.append_block());
                Ok(())
            }
            inst::LOCATION => {
                let (line, column) = (fields.take()?, fields.take()?);
                let (scope, inlined_at) = (self.optional_node(&mut fields)?, self.optional_node(&mut fields)?);
                self.last_location =
                    scope.map(|scope| self.reader.module.metadata.location(line, column, scope, inlined_at));
                self.attach_location()
            }
            inst::SAME_LOCATION => self.attach_location(),
            _ => self.append_instruction(code, fields),
        }
    }

    fn append_instruction(&mut self, code: u64, mut fields: Fields<'_>) -> Result<()> {
        if self.current_block.index() >= self.body.blocks.len() {
            return Err("an instruction is in no basic block");
        }
        self.operands.clear();
        let (op, flags, ty) = self.read_instruction(code, &mut fields)?;
        let inst = self.body.create(op, flags, ty, &self.operands, 0);
        self.body.place(self.current_block, inst);
        self.current_block.0 += u32::from(op.is_terminator());
        self.reader.tables.values.extend((ty != TypeId::VOID).then_some(inst.value()));
        Ok(())
    }

    /// The id that the instruction being read will have.
    pub fn next_inst(&self) -> InstId {
        InstId(self.body.insts.len() as u32)
    }

    pub fn take_block(&self, fields: &mut Fields<'_>) -> Result<Value> {
        fields.take_from(&self.body.order, "a record names a basic block that is not defined").map(BlockId::value)
    }

    fn optional_node(&self, fields: &mut Fields<'_>) -> Result<Option<MdId>> {
        fields.take()?.checked_sub(1).map(|number| self.reader.attached_node(&mut Fields(&[number]))).transpose()
    }

    fn attach_location(&mut self) -> Result<()> {
        let inst = self.next_inst().0.checked_sub(1).ok_or("a debug location follows no instruction")?;
        if let Some(location) = self.last_location {
            self.body.attach(InstId(inst), MdKind::DBG, location);
        }
        Ok(())
    }

    fn read_local_metadata(&mut self, code: u64, mut fields: Fields<'_>) -> Result<()> {
        if code != metadata::VALUE {
            return Err("a function defines metadata other than its own values");
        }
        self.reader.tables.ty(&mut fields)?;
        let id = self.reader.module.metadata.push(Md::Value(Value::FALSE));
        self.reader.tables.metadata.push(id);
        self.local_metadata.push((id, fields.take()?));
        Ok(())
    }

    fn read_name(&mut self, code: u64, mut fields: Fields<'_>) -> Result<()> {
        let value = match code {
            symbol::VALUE => self.reader.tables.value(&mut fields)?,
            symbol::BLOCK => self.take_block(&mut fields)?,
            _ => return Ok(()),
        };
        self.body.set_name(value, fields.text());
        Ok(())
    }

    /// Keeps the order of the uses of blocks, the only one that shows in text.
    fn read_use_order(&mut self, code: u64, fields: Fields<'_>) -> Result<()> {
        if let (use_list::BLOCK, [ranks @ .., number]) = (code, fields.0)
            && let Some(&block) = row(&self.body.order, *number)
        {
            self.body.predecessor_ranks.insert(block, ranks.to_vec());
        }
        Ok(())
    }

    fn read_attachments(&mut self, code: u64, mut fields: Fields<'_>) -> Result<()> {
        if code != metadata::ATTACHMENT {
            return Ok(());
        }
        let inst = (fields.0.len() % 2 == 1).then(|| fields.take_u32().map(InstId)).transpose()?;
        while let Some(number) = fields.optional() {
            let kind = *self.reader.tables.kinds.get(&number).ok_or("a kind of metadata is not defined")?;
            let node = self.reader.attached_node(&mut fields)?;
            match inst {
                _ if kind == MdKind::DBG => return Err("a debug location is attached as other metadata is"),
                Some(inst) if inst < self.next_inst() => self.body.attach(inst, kind, node),
                Some(_) => return Err("metadata is attached to an instruction that is not defined"),
                None => self.reader.module[self.id].attachments.push((kind, node)),
            }
        }
        Ok(())
    }
}
