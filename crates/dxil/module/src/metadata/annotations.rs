//! `dx.typeAnnotations` and `dx.dxrPayloadAnnotations`.
//!
//! Newer field tags are written only where every validator of the shader model knows them.

use hlslc_llvm::{MdId, TypeId};

use super::reader::{Load, Operand, Result, expected, load_as};
use super::writer::{Emit, Operands, Writer, emit_as};
use crate::{
    Annotations, ComponentType, FieldAnnotation, FunctionAnnotation, Interpolation, MatrixAnnotation, Numbered,
};
use crate::{ParameterAnnotation, PayloadAccess, ResourceProperties, StructAnnotation, TemplateArgument};

const STRUCTS: u32 = 0;
const FUNCTIONS: u32 = 1;
const TEMPLATE_ARGUMENTS: u32 = 0;
const TYPE_ARGUMENT: u32 = 0;
const INTEGER_ARGUMENT: u32 = 1;
const PAYLOAD_ACCESS: u32 = 0;

const SNORM: u32 = 0;
const UNORM: u32 = 1;
const MATRIX: u32 = 2;
const OFFSET: u32 = 3;
const SEMANTIC: u32 = 4;
const INTERPOLATION: u32 = 5;
const NAME: u32 = 6;
const COMPONENT: u32 = 7;
const PRECISE: u32 = 8;
const USED: u32 = 9;
const RESOURCE: u32 = 10;
const BIT_FIELDS: u32 = 11;
const BIT_WIDTH: u32 = 12;
const VECTOR_SIZE: u32 = 13;

/// A tag followed by each owner and its annotation, or null if there are none.
fn emit_group(writer: &mut Writer<'_>, tag: u32, pairs: impl Iterator<Item = (impl Emit, impl Emit)>) -> Option<MdId> {
    let mut pairs = pairs.peekable();
    pairs.peek()?;
    let mut group = Operands::default();
    group.push(writer, tag);
    pairs.for_each(|(owner, annotation)| group.extend(writer, &[&owner, &annotation]));
    group.finish(writer)
}

pub(super) fn emit_structs(annotations: &Annotations, writer: &mut Writer<'_>) -> Option<MdId> {
    emit_group(writer, STRUCTS, annotations.structs.iter().filter(|(_, annotation)| !annotation.fields.is_empty()))
}

pub(super) fn emit_functions(annotations: &Annotations, writer: &mut Writer<'_>) -> Option<MdId> {
    let live: Vec<_> = annotations.functions.iter().filter(|(function, _)| !writer.llvm[**function].removed).collect();
    emit_group(writer, FUNCTIONS, live.into_iter())
}

pub(super) fn emit_payloads(annotations: &Annotations, writer: &mut Writer<'_>) -> Option<MdId> {
    emit_group(writer, STRUCTS, annotations.payloads.iter())
}

emit_as! {
    PayloadAccess: |access, writer| [PAYLOAD_ACCESS, access.bits()].emit(writer);
    MatrixAnnotation: |matrix, writer| [matrix.rows, matrix.columns, matrix.orientation.number()].emit(writer);
    ResourceProperties: |properties, writer| properties.to_constant(writer.llvm).emit(writer);
    TemplateArgument: |argument, writer| match *argument {
        TemplateArgument::Type(ty) => (TYPE_ARGUMENT, ty).emit(writer),
        TemplateArgument::Integer(value) => (INTEGER_ARGUMENT, value as u64).emit(writer),
        TemplateArgument::Unknown => None,
    };
    StructAnnotation: |annotation, writer| {
        let mut record = Operands::default();
        record.push(writer, annotation.size);
        annotation.fields.iter().for_each(|field| record.push(writer, field));
        if !annotation.template_arguments.is_empty() && writer.all_validators_have(5) {
            record.push(writer, (TEMPLATE_ARGUMENTS, &annotation.template_arguments));
        }
        record.finish(writer)
    };
    FunctionAnnotation: |annotation, writer| writer.node([&annotation.result].into_iter().chain(&annotation.parameters));
    ParameterAnnotation: |parameter, writer| {
        (parameter.qualifier.number(), &parameter.field, &parameter.semantic_indices).emit(writer)
    };
}

impl Emit for FieldAnnotation {
    fn emit(&self, writer: &mut Writer<'_>) -> Option<MdId> {
        let mut tags = Operands::default();
        tags.tag_if(!self.name.is_empty(), writer, NAME, &self.name);
        tags.tag_if(self.precise, writer, PRECISE, true);
        tags.tag_if(self.matrix.is_some(), writer, MATRIX, self.matrix);
        tags.tag_if(self.offset.is_some(), writer, OFFSET, self.offset);
        tags.tag_if(!self.semantic.is_empty(), writer, SEMANTIC, &self.semantic);
        tags.tag_if(self.interpolation != Interpolation::Undefined, writer, INTERPOLATION, self.interpolation.number());
        tags.tag_if(self.component != ComponentType::Invalid, writer, COMPONENT, self.component.number());
        tags.tag_if(self.used && writer.all_validators_have(5), writer, USED, true);
        tags.tag_if(self.resource.is_some() && writer.all_validators_have(8), writer, RESOURCE, self.resource);
        tags.tag_if(!self.bit_fields.is_empty() && writer.all_validators_have(7), writer, BIT_FIELDS, &self.bit_fields);
        tags.tag_if(self.bit_width != 0 && writer.all_validators_have(7), writer, BIT_WIDTH, self.bit_width);
        tags.tag_if(self.vector_size != 0 && writer.all_validators_have(8), writer, VECTOR_SIZE, self.vector_size);
        tags.finish(writer)
    }
}

/// Loads one node of `dx.typeAnnotations`.
pub(super) fn load_group(annotations: &mut Annotations, operand: Operand<'_>) -> Result<()> {
    let mut group = operand.operands()?;
    let tag = group.with(|tag| tag.number("annotation tag", |tag| (tag <= FUNCTIONS).then_some(tag)))?;
    while !group.is_done() {
        if tag == STRUCTS {
            // The first compilers named a struct by a variable called `dx.typevar.*`, rather than by an undefined value.
            let owner = group.next()?;
            let ty = operand.reader.llvm.types.pointee(owner).unwrap_or(owner);
            annotations.structs.insert(ty, group.with(|annotation| load_struct(annotation, ty))?);
        } else if let (Some(function), annotation) = (group.next()?, group.next()?) {
            annotations.functions.insert(function, annotation);
        }
    }
    Ok(())
}

/// Loads one node of `dx.dxrPayloadAnnotations`.
pub(super) fn load_payloads(annotations: &mut Annotations, operand: Operand<'_>) -> Result<()> {
    let mut group = operand.operands()?;
    group.with(|tag| tag.number("payload annotation tag", |tag| (tag == STRUCTS).then_some(())))?;
    while !group.is_done() {
        annotations.payloads.insert(group.next()?, group.next()?);
    }
    Ok(())
}

fn load_struct(operand: Operand<'_>, ty: TypeId) -> Result<StructAnnotation> {
    let mut record = operand.operands()?;
    let mut annotation = StructAnnotation { size: record.next()?, ..Default::default() };
    let field_types = operand.reader.llvm.types.fields(ty);
    let count = if field_types == [TypeId::I8] && record.is_done() { 0 } else { field_types.len() };
    if !(count..=count + 1).contains(&record.remaining()) {
        return Err(expected(&format!("annotations of {count} fields, found {}", record.remaining())));
    }
    annotation.fields = (0..count).map(|_| record.next()).collect::<Result<_>>()?;
    if !record.is_done() {
        annotation.template_arguments = record.with(|extra| extra.only_tag(TEMPLATE_ARGUMENTS))?.unwrap_or_default();
    }
    Ok(annotation)
}

load_as! {
    FieldAnnotation: |operand| load_field(operand, true);
    PayloadAccess: |operand| Ok(PayloadAccess::from_bits_retain(operand.only_tag(PAYLOAD_ACCESS)?.unwrap_or(0)));
    MatrixAnnotation: |operand| {
        let mut record = operand.exactly(3)?;
        let mut side = || record.with(|side| side.number("matrix size", |size| (size <= 4).then_some(size)));
        Ok(MatrixAnnotation { rows: side()?, columns: side()?, orientation: record.next()? })
    };
    TemplateArgument: |operand| {
        let Some(_) = operand.id else { return Ok(TemplateArgument::Unknown) };
        let mut record = operand.exactly(2)?;
        Ok(match record.next()? {
            TYPE_ARGUMENT => TemplateArgument::Type(record.next()?),
            INTEGER_ARGUMENT => TemplateArgument::Integer(record.next::<u64>()? as i64),
            _ => TemplateArgument::Unknown,
        })
    };
    FunctionAnnotation: |operand| {
        let mut parameters: Vec<ParameterAnnotation> = operand.load()?;
        if parameters.is_empty() {
            return Err(expected("the annotation of the result"));
        }
        Ok(FunctionAnnotation { result: parameters.remove(0), parameters })
    };
    ParameterAnnotation: |operand| {
        let mut record = operand.exactly(3)?;
        Ok(ParameterAnnotation { qualifier: record.next()?, field: record.next()?, semantic_indices: record.next()? })
    };
}

fn load_field(operand: Operand<'_>, may_hold_bit_fields: bool) -> Result<FieldAnnotation> {
    let mut field = FieldAnnotation::default();
    operand.tags(|tag, value| {
        match tag {
            SNORM | UNORM => {}
            MATRIX => field.matrix = value.load()?,
            OFFSET => field.offset = value.load()?,
            SEMANTIC => field.semantic = value.load()?,
            INTERPOLATION => field.interpolation = value.load()?,
            NAME => field.name = value.load()?,
            COMPONENT => field.component = value.load()?,
            PRECISE => field.precise = value.load()?,
            USED => field.used = value.load()?,
            RESOURCE => field.resource = ResourceProperties::from_constant(value.reader.llvm, value.load()?),
            BIT_FIELDS if may_hold_bit_fields => field.bit_fields = value.list(|inner| load_field(inner, false))?,
            BIT_FIELDS => return Err(expected("no bit fields inside a bit field")),
            BIT_WIDTH => field.bit_width = value.load()?,
            VECTOR_SIZE => field.vector_size = value.load()?,
            _ => return Ok(false),
        }
        Ok(true)
    })?;
    Ok(field)
}
