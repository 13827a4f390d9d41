//! Parses the fields of debug nodes, by the table that the printer follows.

use super::cursor::Cursor;
use super::lexer::Kind;
use super::metadata::Contents;
use super::{Parser, Result};
use crate::text::dwarf;
use crate::{DebugKind, Field, FieldClass, FieldValue, Md};

impl Parser<'_> {
    /// What follows the name of the kind, which is at `start`.
    pub(super) fn debug_node(&mut self, start: &Cursor<'_>, kind: DebugKind) -> Result<Contents> {
        let mut contents = Contents { kind: Some(kind), operands: Vec::new(), numbers: Vec::new() };
        self.cursor.expect("(")?;
        if kind == DebugKind::Expression {
            let element = |word: &str| dwarf::operation_number(word).or_else(|| word.parse().ok());
            contents.numbers =
                self.list(")", |parser| parser.cursor.expect_with("an operation or a number", element))?;
            return Ok(contents);
        }
        let mut given = vec![None; kind.fields().len()];
        self.list(")", |parser| {
            let label = parser.cursor.take(Kind::Label, "the name of a field")?;
            let position = kind.fields().iter().position(|field| field.name == label.token.payload());
            let position = position.ok_or_else(|| label.blame(&format!("is no field of {}", kind.keyword())))?;
            let earlier = given[position].replace(parser.debug_field(kind, &kind.fields()[position])?);
            earlier.map_or(Ok(()), |_| Err(label.blame("is given twice")))
        })?;
        for (field, value) in kind.fields().iter().zip(given) {
            match value.or_else(|| default_of(field)) {
                Some(FieldValue::Operand(operand)) => contents.operands.push(operand),
                Some(FieldValue::Number(number)) => contents.numbers.push(number),
                None => return Err(start.blame(&format!("needs the field '{}'", field.name))),
            }
        }
        Ok(contents)
    }

    fn debug_field(&mut self, kind: DebugKind, field: &Field) -> Result<FieldValue> {
        let cursor = &mut self.cursor;
        Ok(FieldValue::Number(match field.class {
            FieldClass::Required => return Ok(FieldValue::Operand(Some(self.node()?))),
            // Bitcode has no room in a location for anything but nodes.
            FieldClass::Reference if kind == DebugKind::Location && !cursor.is("null") => {
                return Ok(FieldValue::Operand(Some(self.node()?)));
            }
            FieldClass::Reference => return self.metadata_operand().map(FieldValue::Operand),
            FieldClass::Text => {
                let text = Some(cursor.string()?).filter(|text| !text.is_empty());
                return Ok(FieldValue::Operand(text.map(|text| self.module.metadata.intern(Md::String(&text)))));
            }
            FieldClass::Unsigned => cursor.number()?,
            FieldClass::Signed => cursor.number::<i64>()?.cast_unsigned(),
            FieldClass::Rotated => cursor.number().map(|number: i64| (number << 1 ^ number >> 63).cast_unsigned())?,
            FieldClass::Bool => cursor.expect_with("'true' or 'false'", |word| word.parse::<bool>().ok())?.into(),
            FieldClass::FlagSet => debug_flags(cursor)?,
            class => named_number(cursor, class)?,
        }))
    }
}

/// What a field holds when text leaves it out, if it may.
fn default_of(field: &Field) -> Option<FieldValue> {
    match field.class {
        FieldClass::Required => None,
        FieldClass::Tag(implied) => Some(FieldValue::Number(implied)),
        _ if field.is_reference() => Some(FieldValue::Operand(None)),
        _ => Some(FieldValue::Number((field.name == "isDefinition").into())),
    }
}

fn named_number(cursor: &mut Cursor<'_>, class: FieldClass) -> Result<u64> {
    cursor.expect_with("a constant of this field", |word| dwarf::number(class, word).or_else(|| word.parse().ok()))
}

fn debug_flags(cursor: &mut Cursor<'_>) -> Result<u64> {
    let mut flags = 0;
    loop {
        flags |= named_number(cursor, FieldClass::FlagSet)?;
        if !cursor.eat("|") {
            return Ok(flags);
        }
    }
}
