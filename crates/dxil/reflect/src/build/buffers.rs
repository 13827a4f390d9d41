//! The variables of constant, texture and structured buffers.

use std::collections::BTreeSet;
use std::ops::Range;

use hlslc_dxil::{FieldAnnotation, Module, Resource, ResourceClass, ResourceKind};
use hlslc_llvm as llvm;

use super::types::{Layout, TooLarge, TypeBuilder, round_to_register};
use crate::{Buffer, BufferKind, Error, Type, Variable};

/// Each buffer's id with each offset that the code loads from it. `None` where annotations tell what is used.
pub(super) type Usage = Option<BTreeSet<(u32, u32)>>;

fn is_used(usage: &Usage, resource: &Resource, field: &FieldAnnotation, bytes: Range<u32>) -> bool {
    let Some(offsets) = usage else { return field.used };
    let mut loaded = offsets.range((resource.id, bytes.start)..(resource.id, bytes.end));
    resource.properties.class != ResourceClass::CBuffer || loaded.next().is_some()
}

/// A buffer with the class and id of its resource.
pub(super) struct OwnedBuffer {
    pub owner: (ResourceClass, u32),
    pub buffer: Buffer,
    /// The number of types in it, at any depth.
    pub member_count: usize,
}

pub(super) fn all(module: &Module, usage: &Usage) -> Result<Vec<OwnedBuffer>, Error> {
    let (mut buffers, mut types) = (Vec::new(), TypeBuilder::new(module));
    for class in [ResourceClass::CBuffer, ResourceClass::Uav, ResourceClass::Srv] {
        for resource in &module.resources[class] {
            let allowance = types.allowance;
            let buffer = match resource.properties.kind {
                ResourceKind::CBuffer | ResourceKind::TBuffer => constants(module, resource, usage, &mut types),
                ResourceKind::StructuredBuffer => structured(module, resource, &mut types),
                _ => continue,
            };
            let buffer = buffer.map_err(|TooLarge| Error::TypeTooLarge(resource.name.clone()))?;
            buffers.push(OwnedBuffer {
                owner: (class, resource.id),
                buffer,
                member_count: allowance - types.allowance,
            });
        }
    }
    Ok(buffers)
}

/// The type and annotation of each field of a resource's struct.
fn fields<'a>(module: &'a Module, resource: &Resource) -> Vec<(llvm::TypeId, &'a FieldAnnotation)> {
    let annotated = resource.object_type(&module.llvm).and_then(|ty| Some((ty, module.annotations.structs.get(&ty)?)));
    annotated.map_or_else(Vec::new, |(ty, annotation)| {
        module.llvm.types.fields(ty).iter().copied().zip(&annotation.fields).collect()
    })
}

fn dimension_count(module: &Module, resource: &Resource) -> usize {
    resource.declared_type(&module.llvm).map_or(0, |ty| module.llvm.types.array_lengths(ty).count())
}

fn constants(
    module: &Module,
    resource: &Resource,
    usage: &Usage,
    types: &mut TypeBuilder<'_>,
) -> Result<Buffer, TooLarge> {
    let (fields, is_cbuffer) = (fields(module, resource), resource.properties.kind == ResourceKind::CBuffer);
    let is_array = resource.binding.count > 1 || dimension_count(module, resource) > 0;
    let mut variables = Vec::with_capacity(fields.len());
    for &(ty, field) in &fields {
        let mut ty = types.build(ty, field, Layout::Registers, 0)?;
        let (start_offset, size) = (field.offset.unwrap_or(0), ty.size());
        if is_array && is_cbuffer {
            ty.elements = ty.elements.max(1);
        }
        let is_used =
            fields.len() == 1 || is_used(usage, resource, field, start_offset..start_offset.saturating_add(size));
        let flags = if is_used { Variable::USED } else { 0 };
        variables.push(Variable { name: field.name.clone(), start_offset, size, flags, ty: Some(ty) });
    }
    let end = variables.iter().map(|variable| variable.start_offset.saturating_add(variable.size)).max().unwrap_or(0);
    let (kind, size) =
        if is_cbuffer { (BufferKind::CBuffer, resource.properties.size) } else { (BufferKind::TBuffer, end) };
    Ok(Buffer { name: resource.name.clone(), kind, size: round_to_register(size), flags: 0, variables })
}

fn structured(module: &Module, resource: &Resource, types: &mut TypeBuilder<'_>) -> Result<Buffer, TooLarge> {
    let ty =
        fields(module, resource).first().map(|&(ty, field)| types.build(ty, field, Layout::Natural, 0)).transpose()?;
    let name = resource.name.clone() + &"[0]".repeat(dimension_count(module, resource));
    Ok(of_elements(name, resource.properties.size, ty))
}

/// A structured buffer whose elements are `size` bytes apart.
pub(crate) fn of_elements(name: String, size: u32, ty: Option<Type>) -> Buffer {
    let element = Variable { name: "$Element".to_owned(), start_offset: 0, size, flags: Variable::USED, ty };
    Buffer { name, kind: BufferKind::Structured, size, flags: 0, variables: vec![element] }
}
