//! Lists the resources in order of declaration, and puts each constant in its block.

use hlslc_hl::interface::{Interface, Origin, Resource, ResourceId, Uniform};
use hlslc_hl::{
    ConstantBlock, ConstantBlockId, Global, GlobalId, Modifiers, Object, Program, Register, Storage, Type, TypeId,
};
use hlslc_source::{Code, Diagnostics, Span, Symbol};
use hlslc_spec::binding::{Binding, UNBOUNDED, register_letter};
use hlslc_spec::object::{ResourceClass, ResourceKind};

/// Bounds the work for structs that multiply their resources at each level of nesting.
const MOST_OBJECT_FIELDS: u32 = 1 << 16;

/// Fills in the resources and uniforms of `interface`. Constants get their offsets later.
pub(crate) fn collect(program: &mut Program, interface: &mut Interface, diagnostics: &mut Diagnostics) {
    let globals = block(program.names.intern("$Globals"), Span::NONE, false, &[]);
    interface.resources.push(Resource { binding: Binding { space: 0, ..globals.binding }, ..globals });
    interface.uniforms.reserve(program.globals.len());

    let mut collector = Collector { program, interface, diagnostics, fields_visited: 0 };
    let mut block_resources = vec![ResourceId::GLOBALS; program.constant_blocks.len()];
    let mut blocks = listing_order(program).into_iter().peekable();
    for (id, global) in program.globals.iter() {
        while let Some((_, block)) = blocks.next_if(|&(position, _)| position as usize <= id.index()) {
            block_resources[block.index()] = collector.add_block(&program.constant_blocks[block]);
        }
        let uniform = match global.storage {
            Storage::Uniform(None) => collector.add_uniform(id, ResourceId::GLOBALS),
            Storage::Uniform(Some(block)) => collector.add_uniform(id, block_resources[block.index()]),
            Storage::Static => Uniform::default(),
            Storage::Groupshared => block_with_room_for(global)
                .map_or_else(Uniform::default, |block| collector.add_uniform(id, block_resources[block.index()])),
        };
        collector.interface.uniforms.push(uniform);
    }
    blocks.for_each(|(_, block)| _ = collector.add_block(&program.constant_blocks[block]));
}

/// As in DXC, a groupshared variable that is declared in a block takes room there, unless it is `static`.
fn block_with_room_for(global: &Global) -> Option<ConstantBlockId> {
    global.block.filter(|_| !global.variable.modifiers.contains(Modifiers::STATIC))
}

/// Each block, with the number of globals that come before it. A nested block comes before the one around it.
fn listing_order(program: &Program) -> Vec<(u32, ConstantBlockId)> {
    let blocks = &program.constant_blocks;
    let mut order = Vec::with_capacity(blocks.len());
    let mut open: Vec<ConstantBlockId> = Vec::new();
    for next in blocks.ids().map(Some).chain([None]) {
        let position = open.first().map_or(0, |&outermost| blocks[outermost].position);
        let around_next = next.and_then(|next| blocks[next].outer);
        while let Some(closed) = open.pop_if(|block| Some(*block) != around_next) {
            order.push((position, closed));
        }
        open.extend(next);
    }
    order
}

fn block(name: Symbol, span: Span, is_tbuffer: bool, registers: &[Register]) -> Resource {
    let class = if is_tbuffer { ResourceClass::Srv } else { ResourceClass::CBuffer };
    let kind = if is_tbuffer { ResourceKind::TBuffer } else { ResourceKind::CBuffer };
    let binding = written_binding(registers, &[register_letter(class)], 1);
    let origin = Origin::Block { members: Vec::new(), size: 0 };
    Resource { name, span, class, kind, object: None, origin, binding, coherence: Default::default() }
}

/// What those of `registers` that have one of `letters` say of a range. A slot without a space is in space 0.
fn written_binding(registers: &[Register], letters: &[char], count: u32) -> Binding {
    let mut binding = Binding { space: UNBOUNDED, slot: UNBOUNDED, count };
    for register in registers {
        match register.slot {
            Some((written, slot)) if letters.contains(&written) => {
                binding = Binding { space: register.space.unwrap_or(0), slot, count }
            }
            Some(_) => {}
            None => binding.space = register.space.unwrap_or(binding.space),
        }
    }
    binding
}

struct Collector<'a> {
    program: &'a Program,
    interface: &'a mut Interface,
    diagnostics: &'a mut Diagnostics,
    fields_visited: u32,
}

impl Collector<'_> {
    fn add_block(&mut self, declared: &ConstantBlock) -> ResourceId {
        self.interface.resources.push(block(declared.name, declared.span, declared.is_tbuffer, &declared.registers))
    }

    /// `block` takes the global, unless it is a string, is supplied in a way that only Vulkan has, or is, outside any declared block, an object.
    fn add_uniform(&mut self, id: GlobalId, block: ResourceId) -> Uniform {
        let variable = &self.program.globals[id].variable;
        let types = &self.program.types;
        let first = self.interface.resources.len() as u32;
        self.add_objects(id, variable.ty, variable.modifiers, Some(1), &mut Vec::new());
        let is_constant = match types.get(types.innermost(variable.ty)) {
            Type::Object(_) => block != ResourceId::GLOBALS,
            other => other != Type::String && !self.program.vulkan.is_outside_globals(id),
        };
        if is_constant && let Origin::Block { members, .. } = &mut self.interface.resources[block].origin {
            members.push(id);
        }
        Uniform { constant: is_constant.then_some((block, 0)), resources: first..self.interface.resources.len() as u32 }
    }

    /// Adds the objects in a `ty` that `path` reaches through arrays of `outer_count` elements in all.
    fn add_objects(
        &mut self,
        id: GlobalId,
        ty: TypeId,
        modifiers: Modifiers,
        outer_count: Option<u32>,
        path: &mut Vec<u32>,
    ) {
        let types = &self.program.types;
        if !types.has_object(ty) {
            return;
        }
        if !path.is_empty() {
            self.fields_visited += 1;
            if self.fields_visited == MOST_OBJECT_FIELDS {
                let message = "too many fields of uniforms hold objects";
                self.diagnostics.error(Code::TooManyResources, self.program.globals[id].variable.span, message);
            }
            if self.fields_visited >= MOST_OBJECT_FIELDS {
                return;
            }
        }
        let count = outer_count.zip(types.flat_length(ty)).map(|(outer, inner)| outer.saturating_mul(inner));
        match types.get(types.innermost(ty)) {
            Type::Object(object) => {
                let is_plain = path.is_empty() && self.program.globals[id].storage == Storage::Uniform(None);
                let origin =
                    if is_plain { Origin::Global(id) } else { Origin::Field { global: id, path: path.clone() } };
                self.add_object(&self.program.globals[id], object, origin, modifiers, count);
                if object.kind.is_buffer_view() && is_plain && count == Some(1) {
                    self.add_objects(id, object.element, Modifiers::empty(), count, path);
                }
            }
            Type::Struct(record) => {
                for (index, field) in (0..).zip(&types[record].fields) {
                    path.push(index);
                    self.add_objects(id, field.variable.ty, field.variable.modifiers, count, path);
                    path.pop();
                }
            }
            _ => {}
        }
    }

    fn add_object(
        &mut self,
        global: &Global,
        object: Object,
        origin: Origin,
        modifiers: Modifiers,
        count: Option<u32>,
    ) {
        let (name, span) = (global.variable.name, global.variable.span);
        let Some((class, kind)) = object.kind.class().zip(object.kind.resource_kind()) else { return };
        // As in DXC, a texture or a sampler that is a variable of its own takes either's letter.
        let takes_both =
            matches!(origin, Origin::Global(_)) && matches!(class, ResourceClass::Srv | ResourceClass::Sampler);
        let letters: &[char] = if takes_both { &['t', 's'] } else { &[register_letter(class)] };
        let mut binding = written_binding(&global.registers, letters, count.unwrap_or(UNBOUNDED));
        // DXC does not check the letter of an unbounded array.
        if let (None, [Register { slot: Some((_, slot)), space, .. }]) = (count, &global.registers[..]) {
            (binding.slot, binding.space) = (*slot, space.unwrap_or(0));
        }
        self.interface.resources.push(Resource {
            name,
            span,
            class,
            kind,
            object: Some(object),
            origin,
            binding,
            coherence: modifiers.coherence(),
        });
    }
}
