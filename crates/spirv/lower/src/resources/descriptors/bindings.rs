//! Gives each declaration its set and binding, as DXC does: whether it is used makes no difference.

use hlslc_hl::vulkan::Flags;
use hlslc_source::{Code, Diagnostics};
use hlslc_spec::object::{ObjectKind, ResourceClass};
use hlslc_spec::vulkan::{DescriptorSlot, VulkanOptions};

use super::declarations::{DeclarationId, Declarations, Source};
use super::mentions::Mentions;

#[derive(Clone, Copy)]
pub struct Rules<'a> {
    pub options: &'a VulkanOptions,
    /// `-auto-binding-space`
    pub default_set: u32,
}

/// The runs of bindings that are taken: the set, the first binding and the end, sorted.
#[derive(Default)]
struct Taken(Vec<(u32, u32, u32)>);

impl Taken {
    fn take(&mut self, DescriptorSlot { binding, set }: DescriptorSlot, count: u32) {
        let run = (set, binding, binding.saturating_add(count));
        let position = self.0.partition_point(|known| *known < run);
        match position.checked_sub(1).map(|previous| &mut self.0[previous]) {
            Some(previous) if previous.0 == set && previous.2 >= binding => previous.2 = previous.2.max(run.2),
            _ => self.0.insert(position, run),
        }
    }

    /// Takes the first `count` free bindings in a row, from `binding` on.
    fn take_next(&mut self, set: u32, mut binding: u32, count: u32) -> DescriptorSlot {
        let runs = &self.0[self.0.partition_point(|run| run.0 < set)..];
        for &(_, start, end) in runs.iter().take_while(|run| run.0 == set) {
            if start >= binding.saturating_add(count) {
                break;
            }
            binding = binding.max(end);
        }
        self.take(DescriptorSlot { binding, set }, count);
        DescriptorSlot { binding, set }
    }
}

impl Rules<'_> {
    pub fn assign(self, declarations: &mut Declarations<'_>, mentions: &Mentions, diagnostics: &mut Diagnostics) {
        let (resource_heap, sampler_heap) = (declarations.resource_heap, declarations.sampler_heap);
        let is_listed = |id: &DeclarationId| match declarations.all[*id].source {
            Source::ResourceHeap | Source::SamplerHeap => false,
            Source::Counter(buffers) => buffers != resource_heap,
            _ => declarations.unbound_class(*id).is_none(),
        };
        let mut order: Vec<_> = declarations.all.ids().filter(is_listed).collect();
        let first_mention = |id| mentions.counters.iter().position(|&counter| counter == id).unwrap_or(usize::MAX);
        let declared = order.partition_point(|id| id.index() < declarations.declared);
        order[declared..].sort_by_cached_key(|&id| first_mention(id));
        order.extend(mentions.has_resources.then_some(resource_heap));
        order.extend(mentions.has_samplers.then_some(sampler_heap));
        order.extend(declarations.all[resource_heap].counter);

        let mut taken = Taken::default();
        let heaps = [self.options.resource_heap_slot, self.options.sampler_heap_slot, self.options.counter_heap_slot];
        heaps.into_iter().flatten().for_each(|slot| taken.take(slot, 1));
        for &id in &order {
            let slot = self.requested(declarations, id);
            if slot.is_none() && !self.options.register_bindings.is_empty() {
                report_unmapped(declarations, id, diagnostics);
            }
            // DXC lets others share the binding of `$Globals`.
            let is_globals = matches!(declarations.all[id].source, Source::Block { block: None, .. });
            if let Some(slot) = slot.filter(|_| !is_globals) {
                taken.take(slot, self.count(declarations, id));
            }
            declarations.all[id].slot = slot;
        }
        for id in order {
            if declarations.all[id].slot.is_none() {
                let set = self.set(declarations, id);
                let letter = implicit_letter(declarations, id).filter(|_| self.options.shifts_unregistered);
                let first = letter.map_or(0, |letter| self.options.shift(letter, set));
                declarations.all[id].slot = Some(taken.take_next(set, first, self.count(declarations, id)));
            }
        }
    }

    /// Where the source or the options put `id`.
    pub fn requested(self, declarations: &Declarations<'_>, id: DeclarationId) -> Option<DescriptorSlot> {
        let (options, set) = (self.options, self.set(declarations, id));
        let attributes = declarations.attributes(id);
        match declarations.all[id].source {
            Source::ResourceHeap => return options.resource_heap_slot,
            Source::SamplerHeap => return options.sampler_heap_slot,
            Source::Counter(buffers) if buffers == declarations.resource_heap => return options.counter_heap_slot,
            Source::Counter(_) => return Some(DescriptorSlot { binding: attributes?.counter_binding?, set }),
            Source::Block { block: None, .. } => {
                let DescriptorSlot { binding, set } = options.globals_slot?;
                let is_shifted = options.shifts_unregistered && options.register_bindings.is_empty();
                let shift = if is_shifted { options.shift('b', set) } else { 0 };
                return Some(DescriptorSlot { binding: binding.saturating_add(shift), set });
            }
            _ => {}
        }
        let written = attributes?.binding.map(|written| DescriptorSlot { binding: written.binding, set });
        let Some(register) = declarations.register(id) else { return written };
        let Some((letter, number)) = register.slot else { return written };
        if !options.register_bindings.is_empty() {
            return options.slot_of_register(letter, number, register.space.unwrap_or(self.default_set));
        }
        let is_combined = letter == 's' && attributes?.flags.contains(Flags::COMBINED_IMAGE_SAMPLER);
        let shift = options.shift(if is_combined { 't' } else { letter }, set);
        written.or(Some(DescriptorSlot { binding: number.saturating_add(shift), set }))
    }

    fn set(self, declarations: &Declarations<'_>, id: DeclarationId) -> u32 {
        match declarations.all[id].source {
            Source::ResourceHeap | Source::SamplerHeap => 0,
            Source::Counter(buffers) => self.set(declarations, buffers),
            _ => match declarations.attributes(id).and_then(|attributes| attributes.binding) {
                Some(written) => written.set,
                None => declarations.register(id).and_then(|register| register.space),
            }
            .unwrap_or(self.default_set),
        }
    }

    /// One struct of resources makes every array but one of counters take a binding for each element.
    fn count(self, declarations: &Declarations<'_>, id: DeclarationId) -> u32 {
        let is_counter = matches!(declarations.all[id].source, Source::Counter(_));
        let is_spread = self.options.flattens_resource_arrays || declarations.has_structs && !is_counter;
        let global = declarations.global(id).filter(|_| is_spread);
        global.map_or(1, |global| declarations.object_count(declarations.program.globals[global].variable.ty).max(1))
    }
}

/// The register that `-fvk-auto-shift-bindings` takes `id` to have.
fn implicit_letter(declarations: &Declarations<'_>, id: DeclarationId) -> Option<char> {
    let program = declarations.program;
    let kind = match declarations.all[id].source {
        Source::Block { block, .. } => {
            return Some(if block.is_some_and(|block| program.constant_blocks[block].is_tbuffer) { 't' } else { 'b' });
        }
        Source::Global(global) => {
            program.types.object(program.types.innermost(program.globals[global].variable.ty))?.kind
        }
        _ => return None,
    };
    match kind.class()? {
        _ if matches!(kind, ObjectKind::TextureBuffer | ObjectKind::RaytracingAccelerationStructure) => None,
        _ if kind.is_subpass_input() => None,
        ResourceClass::Srv => Some('t'),
        ResourceClass::Uav => Some('u'),
        ResourceClass::CBuffer => Some('b'),
        ResourceClass::Sampler => Some('s'),
    }
}

fn report_unmapped(declarations: &Declarations<'_>, id: DeclarationId, diagnostics: &mut Diagnostics) {
    let need = match declarations.all[id].source {
        Source::Block { block: None, .. } => "-fvk-bind-globals",
        Source::ResourceHeap => "-fvk-bind-resource-heap",
        Source::SamplerHeap => "-fvk-bind-sampler-heap",
        Source::Counter(buffers) if buffers == declarations.resource_heap => "-fvk-bind-counter-heap",
        Source::Counter(_) => "a vk::counter_binding",
        _ if declarations.register(id).is_some_and(|register| register.slot.is_some()) => "one for its register",
        _ => "a register",
    };
    let message = format!("with -fvk-bind-register, '{}' needs {need}", declarations.name(id));
    diagnostics.error(Code::UnmappedRegister, declarations.span(id), message);
}
