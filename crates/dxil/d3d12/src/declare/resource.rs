//! The properties and LLVM types of resources.

use hlslc_dxil::{self as dxil, ComponentType, FeedbackKind, FieldAnnotation, Level, Numbered};
use hlslc_dxil::{ResourceProperties, StructAnnotation};
use hlslc_llvm as llvm;

use hlslc_spec::object::{ObjectKind, ResourceKind};

use super::host::{HOST_PREFIX, HostType};
use super::{Declarer, component_type};
use hlslc_hl::interface::{Origin, Resource, ResourceId};
use hlslc_hl::layout::Rules;
use hlslc_hl::{Coherence, GlobalId, Module, Object, Scalar, Type, TypeId, Variable};

/// The most scalars in a texel.
const TEXEL_COMPONENTS: u32 = 4;

/// What `annotateHandle` says of an object, if it is a resource. A `TextureBuffer` is an SRV.
pub fn object_properties(module: &Module, object: Object, coherence: Coherence) -> Option<ResourceProperties> {
    let kind = object.kind.resource_kind()?;
    let mut properties = ResourceProperties {
        rasterizer_ordered: object.kind.is_rasterizer_ordered(),
        globally_coherent: coherence == Coherence::Global && object.kind.is_uav(),
        reorder_coherent: coherence == Coherence::Reorder && object.kind.is_uav(),
        comparison: object.kind == ObjectKind::SamplerComparisonState,
        ..ResourceProperties::new(object.kind.class()?, kind)
    };
    let (element, orientation) = (object.element, object.storing.orientation);
    match kind {
        ResourceKind::CBuffer | ResourceKind::TBuffer => {
            properties.size = module.layout(Rules::Constant).size(element, orientation);
        }
        ResourceKind::StructuredBuffer => {
            let layout = module.layout(Rules::Buffer);
            properties.size = layout.size(element, orientation);
            properties.alignment_log2 = recorded_alignment(module, element).ilog2() as u8;
        }
        ResourceKind::AccelerationStructure => properties.component = ComponentType::I32,
        _ if kind.is_feedback() => properties.feedback = FeedbackKind::from_number(object.count).unwrap_or_default(),
        _ if kind.is_typed() => describe_texel(module, object, &mut properties),
        _ => {}
    }
    Some(properties)
}

/// The properties of any resource of the interface, without a counter. A `tbuffer` is an SRV.
pub fn resource_properties(module: &Module, id: ResourceId) -> ResourceProperties {
    let resource = &module.interface.resources[id];
    let size = if let Origin::Block { size, .. } = resource.origin { size } else { 0 };
    let of_object = resource.object.and_then(|object| object_properties(module, object, resource.coherence));
    of_object.unwrap_or(ResourceProperties { size, ..ResourceProperties::new(resource.class, resource.kind) })
}

/// DXC records an alignment only for elements that are structs in LLVM, as matrices are.
fn recorded_alignment(module: &Module, element: TypeId) -> u32 {
    let is_struct = match module.program.types.get(element) {
        Type::Numeric(numeric) => matches!(numeric.shape, hlslc_hl::Shape::Matrix { .. }),
        other => matches!(other, Type::Struct(_)),
    };
    if is_struct { module.layout(Rules::Buffer).alignment(element) } else { 1 }
}

fn describe_texel(module: &Module, object: Object, properties: &mut ResourceProperties) {
    let types = &module.program.types;
    let (mut ty, mut storing) = (types.innermost(object.element), object.storing);
    while let Some(first) = types.as_struct(ty).and_then(|record| record.fields.first()) {
        (ty, storing) = (types.innermost(first.variable.ty), first.variable.storing);
    }
    let scalar = types.numeric(ty).map_or(Scalar::Float32, |numeric| numeric.scalar);
    let is_words =
        scalar.bits() == u64::BITS || matches!(scalar, Scalar::Bool | Scalar::Int8Packed | Scalar::Uint8Packed);
    properties.component = if is_words { ComponentType::U32 } else { component_type(scalar, storing.normalization) };
    properties.component_count = types.leaf_count(object.element).min(TEXEL_COMPONENTS) as u8;
    properties.sample_count = object.count;
}

impl Declarer<'_> {
    /// The type of the global that stands for a resource, in the form that `target`'s level takes. For a block or a view
    /// it is a struct of the resource's name, or a flat array of those; for a field, one object. Ask once per resource.
    pub fn resource_type(&mut self, target: &mut dxil::Module, id: ResourceId) -> llvm::TypeId {
        let Module { program, interface, .. } = self.module;
        let resource = &interface.resources[id];
        match (&resource.origin, resource.object) {
            (Origin::Block { members, size }, _) => {
                let member = |&member: &GlobalId| {
                    let (global, place) = (&program.globals[member], interface.constant(member));
                    (global.variable, program.member_name(global), place.map(|(_, offset)| offset))
                };
                self.contents_type(target, resource, *size, members.iter().map(member))
            }
            (&Origin::Global(global), Some(object)) if resource.holds_constants() => {
                let contents = self.view_type(target, resource, object);
                let ty = program.globals[global].variable.ty;
                let length = program.types.flat_length(ty).unwrap_or(0);
                if program.types.innermost(ty) == ty {
                    contents
                } else {
                    target.llvm.types.array(contents, length.into())
                }
            }
            (_, Some(object)) if resource.holds_constants() => self.view_type(target, resource, object),
            (&Origin::Global(global), _) => self.objects_type(target, program.globals[global].variable.ty),
            (Origin::Field { global, path }, _) => {
                let types = &program.types;
                let ty = path.iter().fold(program.globals[*global].variable.ty, |ty, &field| {
                    let ty = types.innermost(ty);
                    let record = types.as_struct(types.object(ty).map_or(ty, |view| view.element));
                    record.map_or(ty, |record| record.fields[field as usize].variable.ty)
                });
                self.objects_type(target, types.innermost(ty))
            }
        }
    }

    /// The type of an object or an array of them.
    fn objects_type(&mut self, target: &mut dxil::Module, ty: TypeId) -> llvm::TypeId {
        let host = match self.module.program.types.get(ty) {
            Type::Array { element, length } => {
                let element = self.objects_type(target, element);
                Some(target.llvm.types.array(element, length.unwrap_or(0).into()))
            }
            Type::Object(object) if object.kind.resource_kind() == Some(ResourceKind::StructuredBuffer) => {
                uses_host_layout(target).then(|| self.host_structured_buffer(target, object)).flatten()
            }
            _ => None,
        };
        host.unwrap_or_else(|| self.memory_type(target, ty))
    }

    fn view_type(&mut self, target: &mut dxil::Module, view: &Resource, object: Object) -> llvm::TypeId {
        let size = self.module.layout(Rules::Constant).size(object.element, object.storing.orientation);
        let only = Variable { storing: object.storing, ..Variable::new(view.name, object.element, view.span) };
        let name = self.module.program.text(view.name).to_owned();
        self.contents_type(target, view, size, [(only, name, Some(0))].into_iter())
    }

    /// The struct of a block or view. Each member comes with its name and offset.
    fn contents_type(
        &mut self,
        target: &mut dxil::Module,
        resource: &Resource,
        size: u32,
        members: impl ExactSizeIterator<Item = (Variable, String, Option<u32>)>,
    ) -> llvm::TypeId {
        let (mut types, mut fields) = (Vec::with_capacity(members.len()), Vec::with_capacity(members.len()));
        let (has_host_layout, mut is_changed) = (uses_host_layout(target), false);
        for (Variable { ty, storing, modifiers, .. }, name, offset) in members {
            let host = if has_host_layout { self.host_type(target, ty, storing.orientation) } else { HostType::Same };
            is_changed |= host != HostType::Same;
            if let Some(declared) = self.resolve(target, host, ty) {
                let precise = modifiers.contains(hlslc_hl::Modifiers::PRECISE);
                types.push(declared);
                fields.push(FieldAnnotation { name, offset, precise, ..self.type_annotation(ty, storing) });
            }
        }
        let name = [if is_changed { HOST_PREFIX } else { "" }, self.module.program.text(resource.name)].concat();
        let declared = target.llvm.types.new_struct(&name, &types);
        target.annotations.structs.insert(declared, StructAnnotation { size, fields, template_arguments: Vec::new() });
        declared
    }
}

/// With native 16-bit types DXC keeps the memory types.
fn uses_host_layout(target: &dxil::Module) -> bool {
    target.level() == Level::Final && !target.options.native_16bit
}
