//! `dx.typeAnnotations` and `dx.dxrPayloadAnnotations`.
//!
//! Newer field tags are written only where every validator of the shader model knows them.

use hlslc_llvm::{MdId, TypeId};

use super::layouts::{Tagged, records, tagged};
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
const BIT_FIELDS: u32 = 11;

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
    Properties: |properties, writer| properties.0?.to_constant(writer.llvm).emit(writer);
    FieldAnnotation: |field, writer| field.emit_node(writer);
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
}

records! { ParameterAnnotation { qualifier, field, semantic_indices } }

/// The properties of a resource as a constant. One that cannot be decoded counts as none.
struct Properties(Option<ResourceProperties>);

tagged! {
    FieldAnnotation: |field, writer|
    6 name if !field.name.is_empty();
    8 precise if field.precise;
    2 matrix if field.matrix.is_some();
    3 offset if field.offset.is_some();
    4 semantic if !field.semantic.is_empty();
    5 interpolation if field.interpolation != Interpolation::Undefined;
    7 component if field.component != ComponentType::Invalid;
    9 used if field.used && writer.all_validators_have(5);
    10 resource as Properties if field.resource.is_some() && writer.all_validators_have(8);
    BIT_FIELDS bit_fields if !field.bit_fields.is_empty() && writer.all_validators_have(7);
    12 bit_width if field.bit_width != 0 && writer.all_validators_have(7);
    13 vector_size if field.vector_size != 0 && writer.all_validators_have(8);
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
    Properties: |operand| Ok(Properties(ResourceProperties::from_constant(operand.reader.llvm, operand.load()?)));
}

fn load_field(operand: Operand<'_>, may_hold_bit_fields: bool) -> Result<FieldAnnotation> {
    let mut field = FieldAnnotation::default();
    operand.tags(|tag, value| match tag {
        SNORM | UNORM => Ok(true),
        BIT_FIELDS if !may_hold_bit_fields => Err(expected("no bit fields inside a bit field")),
        BIT_FIELDS => {
            field.bit_fields = value.list(|inner| load_field(inner, false))?;
            Ok(true)
        }
        _ => field.load_tag(tag, value),
    })?;
    Ok(field)
}
