//! Resource records, and the node that holds the four lists of them.

use hlslc_llvm::{self as llvm, MdId, Type, TypeId};

use super::View;
use super::reader::{Cursor, Load, Operand, Result, load_as};
use super::writer::{Emit, Operands, Writer};
use crate::{
    Binding, ComponentType, Numbered, Resource, ResourceClass, ResourceKind, ResourceProperties, Resources, Stage,
};

const ELEMENT_TYPE: u32 = 0;
const STRIDE: u32 = 1;
const FEEDBACK_KIND: u32 = 2;
const ATOMIC64: u32 = 3;
const REORDER_COHERENT: u32 = 4;
/// The only tag of a constant buffer.
const IS_TBUFFER: u32 = 0;
const COMPARISON_SAMPLER: u32 = 1;
const LAST_SAMPLER_MODE: u32 = 2;

impl Emit for Resources {
    fn emit(&self, writer: &mut Writer<'_>) -> Option<MdId> {
        if self.is_empty() {
            return None;
        }
        Resources::CLASSES.map(|class| writer.node_or_null(&self[class])).emit(writer)
    }
}

impl Emit for Resource {
    fn emit(&self, writer: &mut Writer<'_>) -> Option<MdId> {
        let Resource { id, symbol, binding, properties, .. } = self;
        let hides_name = writer.view == View::Stripped && writer.profile.stage != Stage::Library;
        let name = if hides_name { "" } else { &self.name };
        let kind = properties.kind as u32;
        let mut record = Operands::default();
        record.extend(writer, &[id, symbol, &name, &binding.space, &binding.slot, &binding.count]);
        match properties.class {
            ResourceClass::Srv => record.extend(writer, &[&kind, &properties.sample_count]),
            ResourceClass::Uav => record.extend(
                writer,
                &[&kind, &properties.globally_coherent, &properties.has_counter, &properties.rasterizer_ordered],
            ),
            ResourceClass::CBuffer => record.push(writer, properties.size),
            ResourceClass::Sampler => record.push(writer, u32::from(properties.comparison)),
        }
        let tags = emit_tags(self, writer);
        record.push(writer, tags);
        record.finish(writer)
    }
}

fn emit_tags(resource: &Resource, writer: &mut Writer<'_>) -> Option<MdId> {
    let properties = &resource.properties;
    let mut tags = Operands::default();
    if properties.class == ResourceClass::CBuffer {
        tags.tag_if(properties.kind == ResourceKind::TBuffer, writer, IS_TBUFFER, true);
    } else if properties.class != ResourceClass::Sampler {
        let component = properties.recorded_component();
        tags.tag_if(component != ComponentType::Invalid, writer, ELEMENT_TYPE, component.number());
        tags.tag_if(properties.kind == ResourceKind::StructuredBuffer, writer, STRIDE, properties.size);
        tags.tag_if(properties.kind.is_feedback(), writer, FEEDBACK_KIND, properties.feedback.number());
        tags.tag_if(resource.has_atomic64 && writer.has_validator(6), writer, ATOMIC64, 1u32);
        tags.tag_if(properties.reorder_coherent, writer, REORDER_COHERENT, true);
    }
    tags.finish_or_null(writer)
}

load_as! {
    ResourceKind: |operand| operand.number("resource kind", ResourceKind::from_number);
    Resources: |operand| {
        let mut resources = Resources::default();
        let mut lists = operand.exactly(Resources::CLASSES.len())?;
        for class in Resources::CLASSES {
            resources[class] = lists.with(|list| list.list(|record| load_resource(record, class)))?;
        }
        Ok(resources)
    };
}

fn load_resource(operand: Operand<'_>, class: ResourceClass) -> Result<Resource> {
    let mut record = operand.exactly([9, 11, 8, 8][class as usize])?;
    let mut resource = Resource {
        id: record.next()?,
        symbol: record.next()?,
        name: record.next()?,
        binding: Binding { space: record.next()?, slot: record.next()?, count: record.next()? },
        properties: load_properties(&mut record, class)?,
        has_atomic64: false,
    };
    record.with(|tags| tags.tags(|tag, value| load_tag(&mut resource, tag, value)))?;
    if resource.properties.kind.is_typed() {
        let llvm = operand.reader.llvm;
        let texel = resource.element_type(llvm);
        resource.properties.component_count = texel.map_or(0, |texel| scalar_count(llvm, texel, 0)).min(0xFF) as u8;
    }
    Ok(resource)
}

fn load_properties(record: &mut Cursor<'_>, class: ResourceClass) -> Result<ResourceProperties> {
    let kind = match class {
        ResourceClass::CBuffer => ResourceKind::CBuffer,
        ResourceClass::Sampler => ResourceKind::Sampler,
        _ => record.next()?,
    };
    let mut properties = ResourceProperties::new(class, kind);
    match class {
        ResourceClass::Srv => properties.sample_count = record.next()?,
        ResourceClass::Uav => {
            properties.globally_coherent = record.next()?;
            properties.has_counter = record.next()?;
            properties.rasterizer_ordered = record.next()?;
        }
        ResourceClass::CBuffer => properties.size = record.next()?,
        ResourceClass::Sampler => {
            let is_comparison = |mode| (mode <= LAST_SAMPLER_MODE).then_some(mode == COMPARISON_SAMPLER);
            properties.comparison = record.with(|mode| mode.number("sampler mode", is_comparison))?;
        }
    }
    Ok(properties)
}

fn load_tag(resource: &mut Resource, tag: u32, value: Operand<'_>) -> Result<bool> {
    let properties = &mut resource.properties;
    match (properties.class, tag) {
        (ResourceClass::CBuffer, IS_TBUFFER) if value.load()? => properties.kind = ResourceKind::TBuffer,
        (ResourceClass::CBuffer, IS_TBUFFER) => {}
        (ResourceClass::CBuffer | ResourceClass::Sampler, _) => return Ok(false),
        (_, ELEMENT_TYPE) if properties.kind.is_typed() => properties.component = value.load()?,
        (_, ELEMENT_TYPE) => {}
        (_, STRIDE) => properties.size = value.load()?,
        (_, FEEDBACK_KIND) => properties.feedback = value.load()?,
        (_, ATOMIC64) => resource.has_atomic64 = value.load()?,
        (_, REORDER_COHERENT) => properties.reorder_coherent = value.load()?,
        _ => return Ok(false),
    }
    Ok(true)
}

/// The number of scalars in a texel, which old compilers allowed to be a small struct or array.
fn scalar_count(llvm: &llvm::Module, ty: TypeId, depth: u32) -> u64 {
    const MAX_DEPTH: u32 = 4;
    const MAX_FIELDS: usize = 4;
    match llvm.types.get(ty) {
        _ if depth > MAX_DEPTH => 1,
        Type::Vector { len, .. } => len.into(),
        Type::Array { element, len } => len.saturating_mul(scalar_count(llvm, element, depth + 1)),
        Type::Struct { fields, .. } => {
            let counts = fields.iter().take(MAX_FIELDS).map(|&field| scalar_count(llvm, field, depth + 1));
            counts.fold(0, u64::saturating_add)
        }
        _ => 1,
    }
}
