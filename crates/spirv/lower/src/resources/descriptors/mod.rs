//! What handles name, and the variables that stand for it.
//!
//! A *declaration* is what DXC numbers: a block, a global, its counters or a heap. A *descriptor* is the part of one
//! that becomes a variable: all of it, one resource in a struct, one element of a flattened array, or a heap seen as
//! one type. Variables are made on first use, and get their bindings when all code has been emitted.

mod bindings;
mod declarations;
mod finish;
mod images;
mod mentions;
mod user_types;
mod variables;

use hlslc_hl::effects::Selector;
use hlslc_hl::vulkan::{Flags, Subject};
use hlslc_hl::{self as hl, Coherence, GlobalId, Object};
use hlslc_source::{Arena, define_id};
use hlslc_spec::object::{ObjectKind, ResourceClass};
use hlslc_spec::vulkan::VulkanOptions;
use hlslc_spirv_module::{Id, Module};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use spirv::Decoration;

use crate::types::{declared_numeric, scalar_type};
use declarations::{DeclarationId, Declarations, Source};
pub use images::{channel_of, image_type};
pub use variables::block_rule;

define_id!(pub DescriptorId);

pub type Path = SmallVec<[Selector; 3]>;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Key {
    declaration: DeclarationId,
    /// The steps that pick a variable. With an unknown element, the descriptor stands for a family of them.
    path: Path,
    /// What a heap is seen as.
    view: Option<(Object, Coherence)>,
}

#[derive(Debug)]
pub struct Descriptor {
    key: Key,
    /// `None` for a block or a counter.
    pub object: Option<Object>,
    pub class: ResourceClass,
    pub is_coherent: bool,
    /// How many elements its variable has, if that is an array, and 0 if they are unbounded.
    pub length: Option<u32>,
    /// How many bindings of its declaration come before it.
    position: u32,
    variable: Option<Id>,
    counter: Option<DescriptorId>,
}

impl Descriptor {
    pub fn is_single(&self) -> bool {
        self.length.is_none() && !self.is_family()
    }

    pub fn is_family(&self) -> bool {
        self.key.path.contains(&Selector::AnyElement)
    }
}

pub struct Descriptors<'a> {
    module: &'a hl::Module,
    rules: bindings::Rules<'a>,
    declarations: Declarations<'a>,
    all: Arena<DescriptorId, Descriptor>,
    parts: FxHashMap<Key, DescriptorId>,
    /// The blocks of buffers, which equal ones share.
    blocks: FxHashMap<Object, Id>,
    counter_block: Option<Id>,
    /// The variables of counters, by the declaration and the path of their buffers.
    counters: FxHashMap<(DeclarationId, Path), Id>,
    constants: FxHashMap<GlobalId, Id>,
}

impl std::ops::Index<DescriptorId> for Descriptors<'_> {
    type Output = Descriptor;

    fn index(&self, id: DescriptorId) -> &Descriptor {
        &self.all[id]
    }
}

impl<'a> Descriptors<'a> {
    pub fn new(module: &'a hl::Module, options: &'a VulkanOptions) -> Self {
        let rules = bindings::Rules { options, default_set: module.options.auto_binding_space.unwrap_or(0) };
        let (all, parts, blocks, counter_block, counters, constants) = Default::default();
        Descriptors {
            module,
            rules,
            declarations: Declarations::list(&module.program),
            all,
            parts,
            blocks,
            counter_block,
            counters,
            constants,
        }
    }

    pub fn options(&self) -> &'a VulkanOptions {
        self.rules.options
    }

    /// The block that has the numbers of `global`, and the member that they are unless they are all of it.
    pub fn block_of(&mut self, global: GlobalId) -> Option<(DescriptorId, Option<u32>)> {
        let uniform = self.declarations.uniforms[global.index()];
        let declaration = uniform.member.map(|(block, _)| block).or(uniform.own)?;
        Some((self.intern(declaration, Path::new(), None), uniform.member.map(|(_, member)| member)))
    }

    /// How many of the `steps` from `global` to one of its objects pick a variable. The rest index that.
    pub fn picking_steps(&self, global: GlobalId, steps: &[Selector]) -> usize {
        let program = &self.module.program;
        let is_flattened = self.options().flattens_resource_arrays
            && program.types.flat_length(program.globals[global].variable.ty).is_some();
        let last_field = steps.iter().rposition(|step| matches!(step, Selector::Field(_)));
        last_field.map_or(if is_flattened { steps.len() } else { 0 }, |last| last + 1)
    }

    /// The descriptor that `path` picks among the objects of `global`.
    pub fn of_global(&mut self, global: GlobalId, path: Path) -> Option<DescriptorId> {
        let declaration = self.declarations.uniforms[global.index()].own?;
        Some(self.intern(declaration, path, None))
    }

    /// Has `variable`, which inline SPIR-V declares as `global`, bound if it is a descriptor.
    pub fn adopt(&mut self, global: GlobalId, variable: Id) {
        if let Some(id) = self.of_global(global, Path::new()) {
            self.all[id].variable = Some(variable);
        }
    }

    /// A heap as an array of `object`.
    pub fn of_heap(&mut self, object: Object, coherence: Coherence) -> DescriptorId {
        let is_sampler = object.kind.class() == Some(ResourceClass::Sampler);
        let heap = if is_sampler { self.declarations.sampler_heap } else { self.declarations.resource_heap };
        let kind = if is_sampler { ObjectKind::SamplerState } else { object.kind };
        self.intern(heap, Path::new(), Some((Object { kind, ..object }, coherence)))
    }

    /// The counters of a buffer or an array of them.
    pub fn counter_of(&mut self, buffers: DescriptorId) -> DescriptorId {
        let Key { declaration, path, .. } = self.all[buffers].key.clone();
        let counters = self.declarations.counter_of(declaration);
        let counter = self.intern(counters, path, None);
        *self.all[buffers].counter.insert(counter)
    }

    pub fn member_count(&self, family: DescriptorId) -> u32 {
        self.open_steps(family).map(|(_, length)| length).fold(1, u32::saturating_mul)
    }

    /// A member of a family. The last unknown element changes fastest.
    pub fn member(&mut self, family: DescriptorId, mut number: u32) -> DescriptorId {
        let Key { declaration, mut path, .. } = self.all[family].key.clone();
        for (position, length) in self.open_steps(family).rev() {
            (path[position], number) = (Selector::Element(number % length), number / length);
        }
        self.intern(declaration, path, None)
    }

    /// Where the path of a family has an unknown element, and of how many.
    fn open_steps(&self, family: DescriptorId) -> impl DoubleEndedIterator<Item = (usize, u32)> {
        let Key { declaration, path, .. } = &self.all[family].key;
        (0..path.len()).filter(|&position| path[position] == Selector::AnyElement).map(|position| {
            let array = self.follow(*declaration, &path[..position]).0.ty;
            (position, self.module.program.types.element(array).map_or(1, |(_, length)| length.max(1)))
        })
    }

    pub fn has_ordered_views(&self) -> bool {
        self.all
            .iter()
            .any(|(_, descriptor)| descriptor.object.is_some_and(|object| object.kind.is_rasterizer_ordered()))
    }

    /// Whether the two are one combined image and sampler.
    pub fn are_combined(&self, texture: DescriptorId, sampler: DescriptorId) -> bool {
        let slot =
            |id| self.is_combined(id).then(|| self.rules.requested(&self.declarations, self[id].key.declaration));
        slot(texture).flatten().is_some() && slot(texture) == slot(sampler)
    }

    fn is_combined(&self, id: DescriptorId) -> bool {
        let attributes = self.declarations.attributes(self[id].key.declaration);
        attributes.is_some_and(|attributes| attributes.flags.contains(Flags::COMBINED_IMAGE_SAMPLER))
    }

    /// Whether `id` holds push constants or a shader record.
    pub fn is_unbound(&self, id: DescriptorId) -> bool {
        self.declarations.unbound_class(self[id].key.declaration).is_some()
    }

    fn intern(&mut self, declaration: DeclarationId, path: Path, view: Option<(Object, Coherence)>) -> DescriptorId {
        let is_whole = path.is_empty() && view.is_none();
        let key = Key { declaration, path, view };
        let known = if is_whole { self.declarations.all[declaration].whole } else { self.parts.get(&key).copied() };
        known.unwrap_or_else(|| {
            let id = self.all.push(self.describe(key.clone()));
            match is_whole {
                true => self.declarations.all[declaration].whole = Some(id),
                false => _ = self.parts.insert(key, id),
            }
            id
        })
    }

    fn describe(&self, key: Key) -> Descriptor {
        let (program, declaration) = (&self.module.program, key.declaration);
        let (object, coherence, length, position) = match self.declarations.global(declaration) {
            Some(_) => {
                let (hl::Variable { ty, modifiers, .. }, position) = self.follow(declaration, &key.path);
                let length = program.types.is_array(ty).then(|| program.types.flat_length(ty).unwrap_or(0));
                (program.types.object(program.types.innermost(ty)), modifiers.coherence(), length, position)
            }
            None if matches!(self.declarations.all[declaration].source, Source::Block { .. }) => {
                (None, Coherence::None, None, 0)
            }
            None => (key.view.map(|view| view.0), key.view.map_or(Coherence::None, |view| view.1), Some(0), 0),
        };
        let is_coherent = object.is_some() && coherence != Coherence::None;
        let (object, class) = match self.declarations.all[declaration].source {
            Source::Counter(_) => (None, ResourceClass::Uav),
            Source::Block { block: Some(block), .. } if program.constant_blocks[block].is_tbuffer => {
                (None, ResourceClass::Srv)
            }
            _ => (object, object.and_then(|object| object.kind.class()).unwrap_or(ResourceClass::CBuffer)),
        };
        Descriptor { key, object, class, is_coherent, length, position, variable: None, counter: None }
    }

    /// What `path` leads to in the global of `declaration`, and how many objects lie before that.
    fn follow(&self, declaration: DeclarationId, path: &[Selector]) -> (hl::Variable, u32) {
        let (program, declarations) = (&self.module.program, &self.declarations);
        let global = declarations.global(declaration).expect("only a global has parts");
        let (mut part, mut position) = (program.globals[global].variable, 0u32);
        for &step in path {
            if let (Selector::Field(field), Some(structure)) = (step, program.types.as_struct(part.ty)) {
                let earlier = structure.fields[..field as usize].iter();
                position = earlier
                    .map(|field| declarations.object_count(field.variable.ty))
                    .fold(position, u32::saturating_add);
                let field = structure.fields[field as usize].variable;
                part = hl::Variable { modifiers: part.modifiers | field.modifiers, ..field };
            } else {
                part.ty = program.types.element(part.ty).expect("an index is of an array").0;
                let element = if let Selector::Element(element) = step { element } else { 0 };
                position = position.saturating_add(element.saturating_mul(declarations.object_count(part.ty)));
            }
        }
        (part, position)
    }

    /// The specialisation constant that `global` is.
    pub fn constant_of(&mut self, spirv: &mut Module, global: GlobalId) -> Option<Id> {
        let program = &self.module.program;
        let constant = program.vulkan.of(Subject::Global(global)).constant_id?;
        let variable = &program.globals[global].variable;
        let scalar = declared_numeric(&program.types, variable.ty)?.scalar;
        Some(*self.constants.entry(global).or_insert_with(|| {
            let ty = scalar_type(spirv, scalar);
            let id = spirv.spec_constant(ty, constant.default);
            spirv.decorate(id, Decoration::SpecId, &[constant.id]);
            spirv.name(id, program.text(variable.name));
            id
        }))
    }
}
