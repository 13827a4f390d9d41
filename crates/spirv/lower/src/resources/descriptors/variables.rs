//! Makes the variable of a descriptor, and its type.

use std::fmt::Write;

use hlslc_hl::effects::Selector;
use hlslc_hl::layout::ROW_BYTES;
use hlslc_hl::vulkan::Flags;
use hlslc_hl::{GlobalId, Object, Shape, Type, TypeId, Variable};
use hlslc_source::{Code, Diagnostic, Span, Symbol};
use hlslc_spec::object::{ObjectKind, ResourceClass, ResourceKind};
use hlslc_spirv_module::{Id, Module, Version};
use spirv::{Decoration, StorageClass};

use super::declarations::{DeclarationId, Source, has_counter};
use super::images::{image_type, suits};
use super::{DescriptorId, Descriptors};
use crate::types::{Member, Rule, Types};

impl<'a> Descriptors<'a> {
    pub fn variable(&mut self, spirv: &mut Module, types: &mut Types<'a>, id: DescriptorId) -> Id {
        if let Some(variable) = self[id].variable {
            return variable;
        }
        // A decoration can only refer to a counter that is declared before its buffer.
        if self.options().reflects && self[id].object.is_some_and(|object| has_counter(object.kind)) {
            self.counter_variable(spirv, types, self[id].key.declaration, id);
        }
        let variable = match self.declarations.all[self[id].key.declaration].source {
            Source::Counter(buffers) => self.counter_variable(spirv, types, buffers, id),
            _ => {
                let element = self.element_type(spirv, types, id);
                self.declare(spirv, id, element)
            }
        };
        spirv.name(variable, &self.variable_name(id));
        if self[id].is_coherent && !self.options().vulkan_memory_model {
            spirv.decorate(variable, Decoration::Coherent, &[]);
        }
        let attributes = self.declarations.attributes(self[id].key.declaration);
        if let Some(index) = attributes.and_then(|attributes| attributes.input_attachment_index) {
            spirv.decorate(variable, Decoration::InputAttachmentIndex, &[index]);
        }
        if self[id].object.is_some_and(|object| object.is_widened)
            && self.storage_class(spirv, id) == StorageClass::UniformConstant
        {
            spirv.decorate(variable, Decoration::RelaxedPrecision, &[]);
        }
        attributes.into_iter().for_each(|attributes| types.annotations.add(variable, None, attributes));
        if let Some(user_type) = self.options().reflects.then(|| self.user_type(id)).flatten() {
            spirv.decorate_with_string(variable, None, Decoration::UserTypeGOOGLE, &user_type);
        }
        *self.all[id].variable.insert(variable)
    }

    /// A variable with the storage class and the length of `id`.
    fn declare(&self, spirv: &mut Module, id: DescriptorId, element: Id) -> Id {
        let ty = match self[id].length {
            None => element,
            Some(0) => spirv.runtime_array(element, None),
            Some(length) => spirv.array(element, length, None),
        };
        spirv.variable(self.storage_class(spirv, id), ty)
    }

    /// `id` is the part of `buffers` that has the counters, or those themselves.
    fn counter_variable(
        &mut self,
        spirv: &mut Module,
        types: &mut Types<'a>,
        buffers: DeclarationId,
        id: DescriptorId,
    ) -> Id {
        let key = (buffers, self[id].key.path.clone());
        if let Some(&known) = self.counters.get(&key) {
            return known;
        }
        let block = *self.counter_block.get_or_insert_with(|| counter_block(spirv, types));
        let variable = self.declare(spirv, id, block);
        *self.counters.entry(key).or_insert(variable)
    }

    fn variable_name(&self, id: DescriptorId) -> String {
        let (program, key) = (&self.module.program, &self[id].key);
        let is_counter = matches!(self.declarations.all[key.declaration].source, Source::Counter(_));
        let mut name = [if is_counter { "counter.var." } else { "" }, self.declarations.name(key.declaration)].concat();
        for (position, step) in key.path.iter().enumerate() {
            _ = match step {
                Selector::Element(element) => write!(name, "[{element}]"),
                _ => write!(name, ".{}", program.text(self.follow(key.declaration, &key.path[..=position]).0.name)),
            };
        }
        name
    }

    fn storage_class(&self, spirv: &Module, id: DescriptorId) -> StorageClass {
        let is_buffer =
            |kind| matches!(kind, ResourceKind::RawBuffer | ResourceKind::StructuredBuffer | ResourceKind::TBuffer);
        let kind = self[id].object.and_then(|object| object.kind.resource_kind());
        self.declarations.unbound_class(self[id].key.declaration).unwrap_or(match self[id].class {
            ResourceClass::CBuffer => StorageClass::Uniform,
            _ if !kind.is_none_or(is_buffer) => StorageClass::UniformConstant,
            _ if has_storage_buffers(spirv) => StorageClass::StorageBuffer,
            _ => StorageClass::Uniform,
        })
    }

    /// The layout rule of a block, or of the contents of a view.
    pub fn rule_of(&self, types: &Types<'_>, id: DescriptorId) -> Rule {
        block_rule(types, self[id].class, self.is_unbound(id))
    }

    fn element_type(&mut self, spirv: &mut Module, types: &mut Types<'a>, id: DescriptorId) -> Id {
        let (program, declaration) = (&self.module.program, self[id].key.declaration);
        let (class, rule) = (self[id].class, self.rule_of(types, id));
        let block = match (&self.declarations.all[declaration].source, self[id].object) {
            (Source::Block { block, members }, _) => {
                let name = format!("type.{}{}", self.block_prefix(declaration), self.declarations.name(declaration));
                let (members, offsets) = self.lay_out_block(types, members, block.is_none(), rule);
                types.struct_of(spirv, &name, &members, Some(&offsets), rule)
            }
            (&Source::Record(global), _) => self.struct_block(
                spirv,
                types,
                self.block_prefix(declaration),
                program.globals[global].variable.ty,
                rule,
            ),
            (_, Some(view)) if self.is_unbound(id) => {
                self.struct_block(spirv, types, "ConstantBuffer.", view.element, rule)
            }
            (_, Some(object)) if self.storage_class(spirv, id) == StorageClass::UniformConstant => {
                return self.opaque_type(spirv, types, id, object);
            }
            (_, None) => unreachable!("all else is an object"),
            (_, Some(object)) => match self.blocks.get(&object) {
                Some(&known) => return known,
                None => {
                    let block = self.buffer_block(spirv, types, object, rule);
                    *self.blocks.entry(object).or_insert(block)
                }
            },
        };
        as_block(spirv, block, class)
    }

    fn block_prefix(&self, declaration: DeclarationId) -> &'static str {
        match self.declarations.attributes(declaration).map_or(Flags::empty(), |attributes| attributes.flags) {
            flags if flags.contains(Flags::PUSH_CONSTANT) => "PushConstant.",
            flags if flags.contains(Flags::SHADER_RECORD_NV) => "ShaderRecordBufferNV.",
            flags if flags.contains(Flags::SHADER_RECORD_EXT) => "ShaderRecordBufferKHR.",
            _ => "",
        }
    }

    fn struct_block(&self, spirv: &mut Module, types: &mut Types<'a>, prefix: &str, ty: TypeId, rule: Rule) -> Id {
        let Type::Struct(id) = self.module.program.types.get(ty) else { unreachable!("a block holds a struct") };
        types.new_struct(spirv, id, rule, &format!("type.{prefix}{}", types.struct_name(id)))
    }

    fn buffer_block(
        &self,
        spirv: &mut Module,
        types: &mut Types<'a>,
        Object { kind, element, storing, .. }: Object,
        rule: Rule,
    ) -> Id {
        if kind.is_buffer_view() {
            return self.struct_block(spirv, types, &format!("{}.", kind.name()), element, rule);
        }
        if kind.resource_kind() == Some(ResourceKind::RawBuffer) {
            let name = if kind.is_uav() { "type.RWByteAddressBuffer" } else { "type.ByteAddressBuffer" };
            return types.array_block(spirv, name, &unnamed(TypeId::UINT), Rule::Scalar);
        }
        let name = format!("type.{}.{}", kind.name(), self.type_name(element));
        types.array_block(spirv, &name, &Variable { storing, ..unnamed(element) }, types.storage_rule)
    }

    /// How DXC spells a type in the name of a block.
    fn type_name(&self, ty: TypeId) -> String {
        let program = &self.module.program;
        let Some(numeric) = program.types.numeric(ty) else {
            return program.types.as_struct(ty).map_or("", |structure| program.text(structure.name)).to_owned();
        };
        let scalar = numeric.scalar.name();
        match numeric.shape {
            Shape::Scalar => scalar.to_owned(),
            Shape::Vector(length) => format!("v{length}{scalar}"),
            Shape::Matrix { rows, columns } => format!("mat{rows}v{columns}{scalar}"),
        }
    }

    fn opaque_type(&self, spirv: &mut Module, types: &mut Types<'a>, id: DescriptorId, object: Object) -> Id {
        let declaration = self[id].key.declaration;
        let texel = self.module.program.types.numeric(object.element);
        match (object.kind, texel.filter(|texel| texel.scalar != hlslc_hl::Scalar::Float64)) {
            (ObjectKind::SamplerState | ObjectKind::SamplerComparisonState, _) => spirv.sampler(),
            (ObjectKind::RaytracingAccelerationStructure, _) => spirv.acceleration_structure(),
            (_, Some(texel)) => {
                if self[id].length.is_some() {
                    types.errors.extend(self.format_error(declaration, object));
                }
                let image = image_type(spirv, object, texel, self.declarations.attributes(declaration), self.options());
                if self.is_combined(id) && !object.kind.is_uav() { spirv.sampled_image(image) } else { image }
            }
            (kind, None) => {
                let message =
                    format!("Vulkan has no {}{}", kind.name(), if texel.is_some() { " of double" } else { "" });
                types.errors.push(Diagnostic::error(Code::Unsupported, self.declarations.span(declaration), message));
                spirv.sampler()
            }
        }
    }

    pub(super) fn format_error(&self, declaration: DeclarationId, image: Object) -> Option<Diagnostic> {
        let format = self.declarations.attributes(declaration)?.image_format?;
        let scalar = self.module.program.types.numeric(image.element)?.scalar;
        let message = format!("an image of format {} cannot be read as {}", format.name(), scalar.name());
        (!suits(format, scalar))
            .then(|| Diagnostic::error(Code::ImageFormat, self.declarations.span(declaration), message))
    }

    /// In `$Globals` the members without a `register(c#)` follow all that have one.
    fn lay_out_block(
        &self,
        types: &mut Types<'a>,
        globals: &[GlobalId],
        is_globals: bool,
        rule: Rule,
    ) -> (Vec<Member>, Vec<u32>) {
        let member = |&id| Member {
            variable: self.module.program.globals[id].variable,
            offset: self.written_offset(id, is_globals),
        };
        let members: Vec<_> = globals.iter().map(member).collect();
        let mut order: Vec<_> = (0..members.len()).collect();
        if is_globals || !members.iter().filter_map(|member| member.offset).is_sorted() {
            order.sort_by_key(|&index| members[index].offset.unwrap_or(u32::MAX));
        }
        let offsets = types.lay_out(&members, order.into_iter(), rule).offsets;
        (members, offsets)
    }

    fn written_offset(&self, id: GlobalId, is_globals: bool) -> Option<u32> {
        let global = &self.module.program.globals[id];
        let row = global.registers.iter().find_map(|register| register.slot.filter(|&(letter, _)| letter == 'c'));
        if is_globals {
            row.map(|(_, row)| row.saturating_mul(ROW_BYTES))
        } else {
            global.pack_offset.map(|it| it.bytes)
        }
    }

    /// Reports the written offsets of a block that cannot be, even if the block is unused.
    pub(super) fn check_offsets(&mut self, types: &mut Types<'a>, declaration: DeclarationId) {
        let Source::Block { block, members } = &self.declarations.all[declaration].source else { return };
        let is_globals = block.is_none();
        if members.iter().any(|&member| self.written_offset(member, is_globals).is_some()) {
            let members = members.clone();
            let id = self.intern(declaration, Default::default(), None);
            if self[id].variable.is_none() && !self.options().preserves_bindings {
                self.lay_out_block(types, &members, is_globals, self.rule_of(types, id));
            }
        }
    }
}

fn unnamed(ty: TypeId) -> Variable {
    Variable::new(Symbol::EMPTY, ty, Span::NONE)
}

fn counter_block(spirv: &mut Module, types: &mut Types<'_>) -> Id {
    let members = [Member { variable: unnamed(TypeId::INT), offset: None }];
    let block = types.struct_of(spirv, "type.ACSBuffer.counter", &members, Some(&[0]), Rule::Scalar);
    spirv.name_member(block, 0, "counter");
    as_block(spirv, block, ResourceClass::Uav)
}

fn as_block(spirv: &mut Module, structure: Id, class: ResourceClass) -> Id {
    let is_legacy = class != ResourceClass::CBuffer && !has_storage_buffers(spirv);
    spirv.decorate(structure, if is_legacy { Decoration::BufferBlock } else { Decoration::Block }, &[]);
    if class == ResourceClass::Srv {
        let members = 0..spirv.member_count(structure).unwrap_or(0);
        members.for_each(|member| spirv.decorate_member(structure, member, Decoration::NonWritable, &[]));
    }
    structure
}

/// The layout rule of a block or view of this `class`.
pub fn block_rule(types: &Types<'_>, class: ResourceClass, is_unbound: bool) -> Rule {
    let is_uniform = class == ResourceClass::CBuffer || class == ResourceClass::Srv && types.uniform_rule == Rule::Rows;
    if is_uniform && !is_unbound { types.uniform_rule } else { types.storage_rule }
}

/// Whether storage buffers have a storage class of their own, where before they were marked `BufferBlock`.
fn has_storage_buffers(spirv: &Module) -> bool {
    spirv.environment.version >= Version::V1_4
}
