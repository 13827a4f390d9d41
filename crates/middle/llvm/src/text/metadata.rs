//! Prints metadata.

use super::literal::{Text, is_name_byte};
use super::{Printer, dwarf};
use crate::{DebugKind, Field, FieldClass, FieldValue, Md, MdId, MdKind, NamedMetadata};

impl Printer<'_> {
    pub(super) fn named_metadata(&mut self, named: &NamedMetadata) {
        self.metadata_name(&named.name);
        self.put(" = !{");
        self.list(&named.nodes, |printer, &node| printer.metadata_operand(Some(node)));
        self.put("}");
    }

    fn metadata_name(&mut self, name: &str) {
        self.put("!");
        self.out.push_escaped(name.as_bytes(), |byte| is_name_byte(byte) || byte == b'$');
    }

    pub(super) fn attachments(&mut self, attachments: &[(MdKind, MdId)], separator: &str) {
        for &(kind, node) in attachments {
            self.put(separator);
            self.metadata_name(self.module.metadata.kind_name(kind));
            self.put(" ");
            self.metadata_operand(Some(node));
        }
    }

    pub(super) fn metadata_operand(&mut self, operand: Option<MdId>) {
        let Some(id) = operand else { return self.put("null") };
        match self.module.metadata.get(id) {
            Md::String(text) => self.out.push_quoted("!", text),
            Md::Value(value) if self.module.is_removed(value) => self.put("null"),
            Md::Value(value) => self.typed(value),
            Md::Node { .. } | Md::Debug { .. } => match self.numbering.of_node(id) {
                Some(number) => self.out.push_number("!", number),
                None => self.put("<badref>"),
            },
        }
    }

    pub(super) fn node_definition(&mut self, node: MdId) {
        self.metadata_operand(Some(node));
        self.put(" = ");
        self.node_contents(node);
    }

    pub(super) fn node_contents(&mut self, node: MdId) {
        match self.module.metadata.get(node) {
            Md::Node { operands, distinct } => {
                self.put(if distinct { "distinct !{" } else { "!{" });
                self.list(operands, |printer, &operand| printer.metadata_operand(operand));
                self.put("}");
            }
            Md::Debug { kind, numbers, distinct, .. } => {
                self.out.extend([if distinct { "distinct !" } else { "!" }, kind.keyword(), "("]);
                match kind {
                    DebugKind::Expression => self.debug_expression(numbers),
                    _ => self.debug_fields(kind, node),
                }
                self.put(")");
            }
            Md::String(_) | Md::Value(_) => self.metadata_operand(Some(node)),
        }
    }

    fn debug_expression(&mut self, numbers: &[u64]) {
        let mut pending_arguments = 0;
        self.list(numbers, |printer, &number| match dwarf::operation(number).filter(|_| pending_arguments == 0) {
            Some((name, argument_count)) => {
                printer.put(name);
                pending_arguments = argument_count;
            }
            None => {
                printer.out.push_number("", number);
                pending_arguments = pending_arguments.saturating_sub(1);
            }
        });
    }

    fn debug_fields(&mut self, kind: DebugKind, node: MdId) {
        let metadata = &self.module.metadata;
        let is_argument = metadata.debug_number(node, "tag") == Some(dwarf::TAG_ARGUMENT);
        let is_printed = |&(field, value): &(&Field, FieldValue)| match (value, field.class) {
            _ if field.always_printed || (is_argument && field.name == "arg") => true,
            (FieldValue::Operand(operand), FieldClass::Text) => {
                operand.is_some_and(|id| metadata.as_str(id) != Some(""))
            }
            (FieldValue::Operand(operand), _) => operand.is_some(),
            (FieldValue::Number(tag), FieldClass::Tag(implied)) => tag != implied,
            (FieldValue::Number(number), _) => number != 0,
        };
        let mut fields: Vec<_> = metadata.debug_fields(node).filter(is_printed).collect();
        let leading = kind.leading_fields();
        fields.sort_by_key(|(field, _)| leading.iter().position(|&name| name == field.name).unwrap_or(leading.len()));
        self.list(fields, |printer, (field, value)| {
            printer.out.extend([field.name, ": "]);
            printer.debug_field(field.class, value);
        });
    }

    fn debug_field(&mut self, class: FieldClass, value: FieldValue) {
        match (value, class) {
            (FieldValue::Operand(operand), FieldClass::Text) => match operand.map(|id| self.module.metadata.get(id)) {
                Some(Md::String(text)) => self.out.push_quoted("", text),
                _ => self.put("\"\""),
            },
            (FieldValue::Operand(operand), _) => self.metadata_operand(operand),
            (FieldValue::Number(number), FieldClass::Signed) => self.out.push_signed(number as i64),
            (FieldValue::Number(number), FieldClass::Rotated) => {
                self.out.push_signed(if number & 1 == 0 { number >> 1 } else { !(number >> 1) } as i64);
            }
            (FieldValue::Number(number), FieldClass::Bool) => self.put(if number == 0 { "false" } else { "true" }),
            (FieldValue::Number(flags), FieldClass::FlagSet) => self.debug_flags(flags),
            (FieldValue::Number(number), _) => match dwarf::name(class, number) {
                Some((prefix, name)) => self.out.extend([prefix, name]),
                None => self.out.push_number("", number),
            },
        }
    }

    fn debug_flags(&mut self, mut flags: u64) {
        let mut separator = "";
        for (bits, name) in dwarf::FLAGS {
            if flags & bits == bits {
                self.out.extend([separator, dwarf::FLAG_PREFIX, name]);
                flags &= !bits;
                separator = " | ";
            }
        }
        if flags != 0 {
            self.out.push_number(separator, flags);
        }
    }
}
