//! Lists what the application supplies, in the order in which DXC numbers it.

use hlslc_hl::vulkan::{Attributes, Flags, Subject};
use hlslc_hl::{ConstantBlockId, GlobalId, Modifiers, Program, Register, Storage, Type, TypeId};
use hlslc_source::{Arena, Span, define_id};
use hlslc_spec::object::{ObjectKind, ResourceKind};
use hlslc_spec::vulkan::DescriptorSlot;
use spirv::{Decoration, StorageClass};

use super::DescriptorId;

define_id!(pub DeclarationId);

/// What takes a binding, or a run of them. Push constants and shader records are here too, and take none.
#[derive(Debug)]
pub struct Declaration {
    pub source: Source,
    /// Known once all code has been emitted.
    pub slot: Option<DescriptorSlot>,
    pub counter: Option<DeclarationId>,
    /// The descriptor that is all of it.
    pub whole: Option<DescriptorId>,
}

#[derive(Debug)]
pub enum Source {
    /// A `cbuffer`, a `tbuffer` or else `$Globals`.
    Block {
        block: Option<ConstantBlockId>,
        members: Vec<GlobalId>,
    },
    /// An object, or an array or struct of them.
    Global(GlobalId),
    /// A struct that is a block of its own, as push constants are.
    Record(GlobalId),
    /// A descriptor whose variable inline SPIR-V declares.
    Inline(GlobalId),
    /// The counters of the buffers in another declaration.
    Counter(DeclarationId),
    ResourceHeap,
    SamplerHeap,
}

/// Where the parts of one global are.
#[derive(Clone, Copy, Debug, Default)]
pub struct Uniform {
    /// The block that has its numbers, and its place among the members.
    pub member: Option<(DeclarationId, u32)>,
    /// Its objects, or the record that it is.
    pub own: Option<DeclarationId>,
}

pub struct Declarations<'a> {
    pub program: &'a Program,
    pub all: Arena<DeclarationId, Declaration>,
    /// By the index of a global.
    pub uniforms: Vec<Uniform>,
    /// How many of them do not depend on code. The rest are counters.
    pub declared: usize,
    pub resource_heap: DeclarationId,
    pub sampler_heap: DeclarationId,
    /// Whether a global is a struct of resources, or an array of those.
    pub has_structs: bool,
}

pub fn has_counter(kind: ObjectKind) -> bool {
    kind.is_uav() && kind.resource_kind() == Some(ResourceKind::StructuredBuffer)
}

impl<'a> Declarations<'a> {
    pub fn list(program: &'a Program) -> Self {
        let mut all = Arena::default();
        let [resource_heap, sampler_heap] =
            [Source::ResourceHeap, Source::SamplerHeap].map(|source| all.push(Declaration::new(source)));
        let uniforms = vec![Uniform::default(); program.globals.len()];
        let mut this =
            Declarations { program, all, uniforms, declared: 0, resource_heap, sampler_heap, has_structs: false };
        // `$Globals` stands where its first member does, and another block after its last.
        let mut members = vec![Vec::new(); program.constant_blocks.len() + 1];
        let mut positions = vec![None; members.len()];
        let index = |block: Option<ConstantBlockId>| block.map_or(0, |block| block.index() + 1);
        // As in DXC, a block takes a binding for any numbers that are declared in it, even static ones.
        let mut takes_binding = vec![false; members.len()];
        for (id, global) in program.globals.iter() {
            let Storage::Uniform(block) = global.storage else {
                if global.block.is_some() && this.has_numbers(global.variable.ty) {
                    (positions[index(global.block)], takes_binding[index(global.block)]) = (Some(id), true);
                }
                continue;
            };
            let ty = global.variable.ty;
            // To DXC, an empty struct holds only resources.
            let is_loose_and_empty = block.is_none()
                && program.types.leaf_count(ty) == 0
                && program.types.as_struct(program.types.innermost(ty)).is_some();
            let is_member = !program.vulkan.is_outside_globals(id) && this.has_numbers(ty) && !is_loose_and_empty;
            if block.is_some() || is_member && members[0].is_empty() {
                positions[index(block)] = Some(id);
            }
            members[index(block)].extend(is_member.then_some(id));
            takes_binding[index(block)] |= is_member;
        }
        for (id, global) in program.globals.iter() {
            let block = match global.storage {
                Storage::Uniform(block) => {
                    this.add_own(id);
                    block
                }
                _ => {
                    if is_inline_descriptor(program, id) {
                        this.uniforms[id.index()].own = Some(this.all.push(Declaration::new(Source::Inline(id))));
                    }
                    global.block
                }
            };
            if positions[index(block)] == Some(id) && takes_binding[index(block)] {
                this.add_block(block, std::mem::take(&mut members[index(block)]));
            }
        }
        this.declared = this.all.len();
        this
    }

    /// Whether a `ty` is more than objects.
    fn has_numbers(&self, ty: TypeId) -> bool {
        let types = &self.program.types;
        match types.get(types.innermost(ty)) {
            Type::Struct(id) if types.has_object(ty) => types[id]
                .fields
                .iter()
                .any(|field| types.leaf_count(field.variable.ty) > 0 && self.has_numbers(field.variable.ty)),
            Type::Object(object) => object.kind.is_inline(),
            other => other != Type::String,
        }
    }

    fn add_own(&mut self, id: GlobalId) {
        let (types, ty) = (&self.program.types, self.program.globals[id].variable.ty);
        let object = types.object(types.innermost(ty));
        let source = match self.object_count(ty) > 0 {
            true => Source::Global(id),
            false if block_class(self.program.vulkan.of(Subject::Global(id))).is_some() => Source::Record(id),
            false => return,
        };
        self.has_structs |= object.is_none() && matches!(source, Source::Global(_));
        let own = self.all.push(Declaration::new(source));
        self.uniforms[id.index()].own = Some(own);
        let is_queue = |kind| matches!(kind, ObjectKind::AppendStructuredBuffer | ObjectKind::ConsumeStructuredBuffer);
        if object.is_some_and(|object| is_queue(object.kind)) {
            self.counter_of(own);
        }
    }

    fn add_block(&mut self, block: Option<ConstantBlockId>, members: Vec<GlobalId>) {
        let id = DeclarationId::new(self.all.len());
        (0..).zip(&members).for_each(|(index, member)| self.uniforms[member.index()].member = Some((id, index)));
        self.all.push(Declaration::new(Source::Block { block, members }));
    }

    pub fn counter_of(&mut self, buffers: DeclarationId) -> DeclarationId {
        let counter =
            self.all[buffers].counter.unwrap_or_else(|| self.all.push(Declaration::new(Source::Counter(buffers))));
        *self.all[buffers].counter.insert(counter)
    }

    /// The global that `id` is, or holds the counters of.
    pub fn global(&self, id: DeclarationId) -> Option<GlobalId> {
        match self.all[id].source {
            Source::Global(global) | Source::Record(global) | Source::Inline(global) => Some(global),
            Source::Counter(buffers) => self.global(buffers),
            _ => None,
        }
    }

    fn block(&self, id: DeclarationId) -> Option<ConstantBlockId> {
        if let Source::Block { block, .. } = self.all[id].source { block } else { None }
    }

    pub fn attributes(&self, id: DeclarationId) -> Option<&'a Attributes> {
        let subject = self.global(id).map(Subject::Global).or(self.block(id).map(Subject::Block));
        subject.map(|subject| self.program.vulkan.of(subject))
    }

    pub fn register(&self, id: DeclarationId) -> Option<&'a Register> {
        match self.global(id) {
            Some(global) => self.program.globals[global].registers.first(),
            None => self.program.constant_blocks[self.block(id)?].registers.first(),
        }
    }

    pub fn span(&self, id: DeclarationId) -> Span {
        match &self.all[id].source {
            &Source::Block { block: Some(block), .. } => self.program.constant_blocks[block].span,
            Source::Block { members, .. } => self.program.globals[members[0]].variable.span,
            _ => self.global(id).map_or(Span::NONE, |global| self.program.globals[global].variable.span),
        }
    }

    pub fn name(&self, id: DeclarationId) -> &'a str {
        match self.all[id].source {
            Source::Block { block: None, .. } => "$Globals",
            Source::Block { block: Some(block), .. } => self.program.text(self.program.constant_blocks[block].name),
            Source::Global(global) | Source::Record(global) | Source::Inline(global) => {
                self.program.text(self.program.globals[global].variable.name)
            }
            Source::Counter(buffers) => self.name(buffers),
            Source::ResourceHeap => "ResourceDescriptorHeap",
            Source::SamplerHeap => "SamplerDescriptorHeap",
        }
    }

    /// The storage class of push constants or of a shader record, if `id` is either.
    pub fn unbound_class(&self, id: DeclarationId) -> Option<StorageClass> {
        self.attributes(id).and_then(block_class)
    }

    /// How many resources a `ty` is or holds. An unbounded array counts as one element.
    pub fn object_count(&self, ty: TypeId) -> u32 {
        let types = &self.program.types;
        match types.get(ty) {
            _ if !types.has_object(ty) => 0,
            Type::Array { element, length } => self.object_count(element).saturating_mul(length.unwrap_or(1)),
            Type::Struct(id) => {
                types[id].fields.iter().map(|field| self.object_count(field.variable.ty)).fold(0, u32::saturating_add)
            }
            Type::Object(object) if object.kind.class().is_some() => 1,
            _ => 0,
        }
    }
}

impl Declaration {
    fn new(source: Source) -> Self {
        Declaration { source, slot: None, counter: None, whole: None }
    }
}

/// A `static` one is left to its decorations, unless it has a `vk::binding`.
fn is_inline_descriptor(program: &Program, id: GlobalId) -> bool {
    use StorageClass::{StorageBuffer, Uniform, UniformConstant};
    let attributes = program.vulkan.of(Subject::Global(id));
    matches!(attributes.storage_class.and_then(StorageClass::from_u32), Some(UniformConstant | Uniform | StorageBuffer))
        && (attributes.binding.is_some() || !program.globals[id].variable.modifiers.contains(Modifiers::STATIC))
        && attributes.decoration(Decoration::Binding as u32).is_none()
}

fn block_class(attributes: &Attributes) -> Option<StorageClass> {
    if attributes.flags.contains(Flags::PUSH_CONSTANT) {
        return Some(StorageClass::PushConstant);
    }
    attributes
        .flags
        .intersects(Flags::SHADER_RECORD_NV | Flags::SHADER_RECORD_EXT)
        .then_some(StorageClass::ShaderRecordBufferKHR)
}
