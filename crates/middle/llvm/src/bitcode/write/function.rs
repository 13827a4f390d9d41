//! Writes the block of one function: everything but the records of the instructions themselves.

use rustc_hash::FxHashMap;

use super::Writer;
use super::numbering::{ABSENT, Numbering};
use super::stream::Stream;
use super::value_numbers::ValueNumbers;
use crate::bitcode::codes::{block, inst, metadata, symbol};
use crate::{Body, Function, InstId, Md, MdId, MdKind, Module, TypeId, Value};

pub(super) struct FunctionWriter<'a> {
    pub module: &'a Module,
    pub numbering: &'a Numbering<'a>,
    pub stream: &'a mut Stream,
    pub body: &'a Body,
    /// The number that the instruction being written has, or would have if it had a result.
    pub current: u32,
    numbers: &'a ValueNumbers,
    /// The numbers of metadata that wraps values of this function.
    local_metadata: FxHashMap<MdId, u32>,
}

pub(super) fn write_function(writer: &mut Writer<'_>, function: &Function) {
    let body = &function.body;
    let with_names = writer.options.value_names && !body.names.is_empty();
    let open = writer.stream.enter(block::FUNCTION);
    writer.stream.record(inst::DECLARE_BLOCKS, &[body.order.len() as u64]);
    let (module, numbering, stream) = (writer.module, writer.numbering, &mut writer.stream);
    let numbers = writer.function_values.get_or_insert_with(|| numbering.values.clone());
    numbers.enter_function(body, numbering.value_count);
    let current = numbering.value_count + body.params.len() as u32;
    let mut code =
        FunctionWriter { module, numbering, stream, body, current, numbers, local_metadata: FxHashMap::default() };
    if code.numbering.of_type(TypeId::METADATA) != u64::from(ABSENT) {
        code.write_local_metadata();
    }
    code.write_instructions();
    if with_names {
        code.write_names();
    }
    if !body.attachments.is_empty() || !function.attachments.is_empty() {
        code.write_attachments(&function.attachments);
    }
    writer.stream.exit(open);
}

impl<'a> FunctionWriter<'a> {
    /// The number of any operand. Blocks and metadata are each counted apart from the rest.
    #[inline(always)]
    pub fn number(&self, value: Value) -> u32 {
        let number = match value.as_metadata() {
            Some(id) => self.metadata_number(id),
            None => self.numbers[value],
        };
        debug_assert!(number != ABSENT, "{value:?} is used but not placed");
        number
    }

    #[inline(never)]
    fn metadata_number(&self, id: MdId) -> u32 {
        match self.numbering.of_metadata(id) {
            ABSENT => self.local_metadata.get(&id).copied().unwrap_or(ABSENT),
            number => number,
        }
    }

    pub fn type_number(&self, value: Value) -> u64 {
        self.numbering.of_type(self.module.type_of(self.body, value))
    }

    fn write_local_metadata(&mut self) {
        let body = self.body;
        let mut open = None;
        for id in body.placed().flat_map(|inst| body.operands(inst)).filter_map(|operand| operand.as_metadata()) {
            if let Md::Value(value) = self.module.metadata.get(id)
                && !value.is_module_level()
                && !self.local_metadata.contains_key(&id)
            {
                open.get_or_insert_with(|| self.stream.enter(block::METADATA));
                self.local_metadata.insert(id, (self.numbering.metadata.len() + self.local_metadata.len()) as u32);
                self.stream.record(metadata::VALUE, &[self.type_number(value), self.number(value).into()]);
            }
        }
        if let Some(open) = open {
            self.stream.exit(open);
        }
    }

    fn write_instructions(&mut self) {
        let body = self.body;
        let mut last_location = None;
        body.placed().for_each(|inst| {
            let code = self.push_instruction(inst);
            self.stream.emit(code);
            self.current += u32::from(body[inst].ty != TypeId::VOID);
            if !body.attachments.is_empty() {
                self.write_location(inst, &mut last_location);
            }
        });
    }

    fn write_location(&mut self, inst: InstId, last_location: &mut Option<MdId>) {
        let Some(location) = self.body.attachment(inst, MdKind::DBG) else { return };
        if last_location.replace(location) == Some(location) {
            self.stream.record(inst::SAME_LOCATION, &[]);
        } else if let Md::Debug { operands, numbers, .. } = self.module.metadata.get(location) {
            self.stream.extend(numbers.iter().copied());
            self.stream.extend(operands.iter().map(|&scope| self.numbering.of_operand(scope)));
            self.stream.emit(inst::LOCATION);
        }
    }

    fn write_names(&mut self) {
        let body = self.body;
        let open = self.stream.enter(block::SYMBOLS);
        let value_abbreviation = self.stream.define_text(symbol::VALUE, true);
        let block_abbreviation = self.stream.define_text(symbol::BLOCK, true);
        for value in body.local_values() {
            if let Some(name) = body.names.get(&value).filter(|name| !name.is_empty()) {
                let abbreviation = if value.as_block().is_some() { block_abbreviation } else { value_abbreviation };
                self.stream.text(abbreviation, Some(self.number(value)), name.as_bytes());
            }
        }
        self.stream.exit(open);
    }

    fn write_attachments(&mut self, of_function: &[(MdKind, MdId)]) {
        let body = self.body;
        let open = self.stream.enter(block::ATTACHMENTS);
        self.write_attachment_record(None, of_function);
        let has_any = body.attachments.values().any(|attachments| !matches!(attachments[..], [] | [(MdKind::DBG, _)]));
        for (position, inst) in (0..).zip(body.placed()).take_while(|_| has_any) {
            match body.attachments_of(inst) {
                [(MdKind::DBG, _), others @ ..] | others => self.write_attachment_record(Some(position), others),
            }
        }
        self.stream.exit(open);
    }

    fn write_attachment_record(&mut self, position: Option<u64>, attachments: &[(MdKind, MdId)]) {
        if attachments.is_empty() {
            return;
        }
        self.stream.extend(position);
        for &(kind, node) in attachments {
            self.stream.push(kind.0);
            self.stream.push(self.numbering.of_metadata(node));
        }
        self.stream.emit(metadata::ATTACHMENT);
    }
}
