//! Signature elements, and the node that holds an entry point's three lists of them.

use hlslc_llvm::MdId;

use super::MetadataError;
use super::reader::{Load, Operand, Result, load_as};
use super::writer::{Emit, Operands, Writer, byte};
use crate::{Location, Signature, SignatureElement, Signatures, SystemValue};

const STREAM: u32 = 0;
const GLOBAL_SYMBOL: u32 = 1;
const DYNAMIC_MASK: u32 = 2;
const USAGE_MASK: u32 = 3;
const NO_LOCATION: Location = Location { row: u32::MAX, column: u8::MAX };

impl Emit for Signatures {
    fn emit(&self, writer: &mut Writer<'_>) -> Option<MdId> {
        if self.is_empty() {
            return None;
        }
        Signatures::KINDS.map(|kind| writer.node_or_null((0..).zip(&self[kind].elements).map(Record))).emit(writer)
    }
}

/// An element with its id.
struct Record<'a>((u32, &'a SignatureElement));

impl Emit for Record<'_> {
    fn emit(&self, writer: &mut Writer<'_>) -> Option<MdId> {
        let (id, element) = self.0;
        let Location { row, column } = element.location.unwrap_or(NO_LOCATION);
        let mut tags = Operands::default();
        tags.tag_if(element.stream != 0, writer, STREAM, u32::from(element.stream));
        tags.tag_if(element.dynamic_mask != 0, writer, DYNAMIC_MASK, u32::from(element.dynamic_mask));
        tags.tag_if(
            element.usage_mask != 0 && writer.has_validator(5),
            writer,
            USAGE_MASK,
            u32::from(element.usage_mask),
        );
        let (indices, tags) = (writer.node(&element.indices), tags.finish_or_null(writer));
        let mut record = Operands::default();
        record.extend(writer, &[&id, &element.name, &byte(element.component), &(element.system_value as u8), &indices]);
        record.extend(writer, &[&byte(element.interpolation), &element.rows(), &element.columns, &row, &column, &tags]);
        record.finish(writer)
    }
}

load_as! {
    Signatures: |operand| {
        let mut lists = operand.exactly(Signatures::KINDS.len())?;
        Ok(Signatures { input: lists.next()?, output: lists.next()?, patch_or_primitive: lists.next()? })
    };
    Signature: |operand| {
        let mut ids = 0..;
        Ok(Signature { elements: operand.list(|record| load_element(record, ids.next()))? })
    };
}

fn load_element(operand: Operand<'_>, position: Option<u32>) -> Result<SignatureElement> {
    let mut record = operand.exactly(11)?;
    record.with(|id| id.number("id: ids count up from 0", |id| (Some(id) == position).then_some(())))?;
    let mut element = SignatureElement {
        name: record.next()?,
        component: record.next()?,
        system_value: record.with(|value| value.number("system value", SystemValue::from_number))?,
        indices: record.next::<Vec<u32>>()?.into(),
        interpolation: record.next()?,
        ..Default::default()
    };
    record
        .with(|rows| rows.number("row count: each row has an index", |rows| (rows == element.rows()).then_some(())))?;
    element.columns = record.with(|count| count.number("column count", |count| (count <= 4).then_some(count as u8)))?;
    let location = Location { row: record.next()?, column: record.next()? };
    element.location = (location.row != NO_LOCATION.row).then_some(location);
    if element.location.is_some() && location.column > 3 {
        return Err(MetadataError::new(format!("{} is not a valid start column", location.column)).at(9));
    }
    record.with(|tags| {
        tags.tags(|tag, value| {
            match tag {
                STREAM => element.stream = value.number("stream", |stream| (stream < 4).then_some(stream as u8))?,
                GLOBAL_SYMBOL => {}
                DYNAMIC_MASK => element.dynamic_mask = value.load()?,
                USAGE_MASK => element.usage_mask = value.load()?,
                _ => return Ok(false),
            }
            Ok(true)
        })
    })?;
    Ok(element)
}
