//! Writes module-level metadata.

use super::Writer;
use crate::bitcode::codes::{block, metadata};
use crate::{DebugKind, FieldClass, FieldValue, Md, MdId};

impl Writer<'_> {
    pub(super) fn write_metadata(&mut self) {
        let (table, numbering) = (&self.module.metadata, self.numbering);
        let open = self.stream.enter(block::METADATA);
        let string_abbreviation = self.stream.define_text(metadata::STRING, false);
        let name_abbreviation = self.stream.define_text(metadata::NAME, false);
        for &id in &numbering.metadata {
            match table.get(id) {
                Md::String(text) => self.stream.text(string_abbreviation, None, text),
                Md::Value(value) => {
                    self.push_typed_constant(value);
                    self.stream.emit(metadata::VALUE);
                }
                Md::Node { operands, distinct } => {
                    self.stream.extend(operands.iter().map(|&operand| numbering.of_operand(operand)));
                    self.stream.emit(if distinct { metadata::DISTINCT_NODE } else { metadata::NODE });
                }
                Md::Debug { kind, numbers, distinct, .. } => {
                    self.stream.push(distinct);
                    match kind {
                        DebugKind::Expression => self.stream.extend(numbers.iter().copied()),
                        _ => self.push_debug_fields(id),
                    }
                    self.stream.emit(kind as u64);
                }
            }
        }
        for named in table.named.iter().filter(|named| (self.options.keep_named)(&named.name)) {
            self.stream.text(name_abbreviation, None, named.name.as_bytes());
            self.stream.extend(named.nodes.iter().map(|&node| numbering.of_metadata(node).into()));
            self.stream.emit(metadata::NAMED_NODE);
        }
        self.stream.exit(open);
    }

    fn push_debug_fields(&mut self, id: MdId) {
        self.stream.extend(self.module.metadata.debug_fields(id).map(|(field, value)| match value {
            FieldValue::Number(number) => number,
            FieldValue::Operand(operand) => {
                self.numbering.of_operand(operand).saturating_sub((field.class == FieldClass::Required).into())
            }
        }));
    }

    pub(super) fn write_attachment_kinds(&mut self) {
        if !self.numbering.has_attachments {
            return;
        }
        let open = self.stream.enter(block::METADATA);
        let abbreviation = self.stream.define_text(metadata::KIND, true);
        for (number, name) in (0..).zip(self.module.metadata.kind_names()) {
            self.stream.text(abbreviation, Some(number), name.as_bytes());
        }
        self.stream.exit(open);
    }
}
