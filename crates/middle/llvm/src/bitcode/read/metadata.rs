//! Reads a module-level block of metadata.
//!
//! Every record gets a new row, so the id of a node that lies ahead is known before it is read.

use super::stream::{Block, Fields, row};
use super::{Reader, Result};
use crate::bitcode::codes::metadata;
use crate::{DebugKind, FieldClass, Md, MdId, NamedMetadata};

const UNDEFINED: &str = "a metadata node refers to one that is not defined";

#[derive(Default)]
struct BlockState {
    name: String,
    /// How many numbers must be defined by the end of the block for every reference to hold.
    needed_count: u64,
    operands: Vec<Option<MdId>>,
    numbers: Vec<u64>,
    text: Vec<u8>,
}

impl Reader<'_> {
    pub(super) fn read_metadata(&mut self, block: Block) -> Result<()> {
        let mut state = BlockState::default();
        self.for_each_record(block, |reader, code, fields| reader.read_metadata_record(code, fields, &mut state))?;
        if state.needed_count > self.tables.metadata.len() as u64 { Err(UNDEFINED) } else { Ok(()) }
    }

    fn read_metadata_record(&mut self, code: u64, mut fields: Fields<'_>, state: &mut BlockState) -> Result<()> {
        match code {
            metadata::NAME => state.name = fields.text(),
            metadata::NAMED_NODE => {
                let nodes = (0..fields.0.len()).map(|_| self.attached_node(&mut fields)).collect::<Result<_>>()?;
                self.module.metadata.named.push(NamedMetadata { name: std::mem::take(&mut state.name).into(), nodes });
            }
            metadata::KIND => {
                // Finding a kind by name is a linear search.
                self.stream.charge(self.tables.kinds.len())?;
                self.tables.kinds.insert(fields.take()?, self.module.metadata.kind(&fields.text()));
            }
            _ => {
                let id = self.read_numbered_metadata(code, fields, state)?;
                self.tables.metadata.push(id);
            }
        }
        Ok(())
    }

    fn read_numbered_metadata(&mut self, code: u64, mut fields: Fields<'_>, state: &mut BlockState) -> Result<MdId> {
        state.operands.clear();
        state.numbers.clear();
        let md = match code {
            metadata::STRING => {
                state.text.clear();
                state.text.extend(fields.bytes());
                Md::String(&state.text)
            }
            metadata::VALUE => {
                self.tables.ty(&mut fields)?;
                Md::Value(self.tables.value(&mut fields)?)
            }
            metadata::NODE | metadata::DISTINCT_NODE => {
                fields.0.iter().try_for_each(|&field| self.push_reference(field, state))?;
                Md::Node { operands: &state.operands, distinct: code == metadata::DISTINCT_NODE }
            }
            _ => {
                let kind = DebugKind::from_code(code).ok_or("the module has metadata that DXIL does not allow")?;
                let distinct = fields.take_bool()?;
                self.read_debug_fields(kind, fields, state)?;
                Md::Debug { kind, operands: &state.operands, numbers: &state.numbers, distinct }
            }
        };
        Ok(self.module.metadata.push_indexed(md))
    }

    fn read_debug_fields(&self, kind: DebugKind, mut fields: Fields<'_>, state: &mut BlockState) -> Result<()> {
        if kind == DebugKind::Expression {
            state.numbers.extend_from_slice(fields.0);
        }
        for field in kind.fields() {
            let content = fields.optional().unwrap_or(0);
            if field.is_reference() {
                self.push_reference(content.saturating_add((field.class == FieldClass::Required).into()), state)?;
            } else {
                state.numbers.push(content);
            }
        }
        Ok(())
    }

    /// Adds the operand that `field` stands for: one more than its number, or 0 for null.
    #[inline]
    fn push_reference(&self, field: u64, state: &mut BlockState) -> Result<()> {
        if field > self.stream.bit_count() as u64 {
            return Err(UNDEFINED);
        }
        state.needed_count = state.needed_count.max(field);
        let known = &self.tables.metadata;
        let ahead = |number| MdId::from_index(self.module.metadata.count() + number as usize - known.len());
        state
            .operands
            .push(field.checked_sub(1).map(|number| row(known, number).copied().unwrap_or_else(|| ahead(number))));
        Ok(())
    }

    /// Takes metadata that must be a node, as what is named or attached must.
    pub(super) fn attached_node(&self, fields: &mut Fields<'_>) -> Result<MdId> {
        let id = self.tables.node(fields)?;
        match self.module.metadata.get(id) {
            Md::Node { .. } | Md::Debug { .. } => Ok(id),
            Md::String(_) | Md::Value(_) => Err("metadata that must be a node is not"),
        }
    }
}
