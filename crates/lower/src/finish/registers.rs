//! Gives registers to the resources that have none.
//!
//! Written registers are taken first. Each other resource then gets, in listing order, the lowest gap that holds it;
//! an unbounded one goes after everything so far.

use hlslc_dxil::{Binding, ResourceClass, UNBOUNDED};
use hlslc_hl as hl;
use hlslc_hl::interface::Origin;
use hlslc_source::{Diagnostic, Diagnostics, Reported};
use smallvec::{SmallVec, smallvec};

use super::usage::Kept;

/// One past the last register.
const END: u64 = 1 << u32::BITS;

/// The free registers of one class and space, as sorted ranges.
struct Space {
    class: ResourceClass,
    number: u32,
    gaps: SmallVec<[(u64, u64); 2]>,
}

impl Space {
    fn reserve(&mut self, binding: Binding) {
        let (start, end) = (u64::from(binding.slot), end_of(binding));
        let first = self.gaps.partition_point(|gap| gap.1 <= start);
        let past = self.gaps.partition_point(|gap| gap.0 < end);
        if first < past {
            let remainders = [(self.gaps[first].0, start), (end, self.gaps[past - 1].1)];
            self.gaps.drain(first..past);
            self.gaps.insert_many(first, remainders.into_iter().filter(|gap| gap.0 < gap.1));
        }
    }

    fn find(&self, count: u32) -> Option<u32> {
        let fits = |gap: &&(u64, u64)| if count == UNBOUNDED { gap.1 == END } else { gap.1 - gap.0 >= count.into() };
        self.gaps.iter().find(fits).map(|gap| gap.0 as u32)
    }
}

fn end_of(binding: Binding) -> u64 {
    if binding.count == UNBOUNDED { END } else { u64::from(binding.slot) + u64::from(binding.count) }
}

#[derive(Default)]
struct Spaces(SmallVec<[Space; 4]>);

impl Spaces {
    fn get(&mut self, class: ResourceClass, number: u32) -> &mut Space {
        let position =
            self.0.iter().position(|space| space.class == class && space.number == number).unwrap_or_else(|| {
                self.0.push(Space { class, number, gaps: smallvec![(0, END)] });
                self.0.len() - 1
            });
        &mut self.0[position]
    }
}

pub fn allocate(
    module: &hl::Module,
    kept: &mut [Kept],
    order: &[usize],
    diagnostics: &mut Diagnostics,
) -> Result<(), Reported> {
    let mut spaces = Spaces::default();
    for (position, &index) in order.iter().enumerate().filter(|&(_, &index)| kept[index].binding.slot != UNBOUNDED) {
        let resource = &kept[index];
        let space = spaces.get(resource.properties.class, resource.binding.space);
        let (start, end) = (u64::from(resource.binding.slot), end_of(resource.binding));
        if !space
            .gaps
            .get(space.gaps.partition_point(|gap| gap.1 <= start))
            .is_some_and(|gap| gap.0 <= start && end <= gap.1)
        {
            let earlier = order[..position].iter().map(|&earlier| &kept[earlier]);
            return Err(diagnostics.report(conflict(module, resource, earlier)));
        }
        space.reserve(resource.binding);
    }
    // A library leaves the choice to the linker, unless it is given a space.
    if module.options.profile.stage == hlslc_spec::Stage::Library && module.options.auto_binding_space.is_none() {
        return Ok(());
    }
    if module.options.legacy_resource_reservation {
        reserve_unused(module, &mut spaces);
    }
    for &index in order {
        let Kept { resource, name, binding, properties, .. } = &mut kept[index];
        if binding.slot != UNBOUNDED {
            continue;
        }
        if binding.space == UNBOUNDED {
            binding.space = module.options.auto_binding_space.unwrap_or(0);
        }
        let space = spaces.get(properties.class, binding.space);
        binding.slot = space.find(binding.count).ok_or_else(|| {
            let message = format!("resource {name} could not be allocated: space {} has no room left", binding.space);
            diagnostics.error("no-free-register", module.interface.resources[*resource].span, message)
        })?;
        space.reserve(*binding);
    }
    Ok(())
}

/// Keeps the written registers of unused resources free, as FXC did.
fn reserve_unused(module: &hl::Module, spaces: &mut Spaces) {
    for (_, resource) in module.interface.resources.iter() {
        if resource.binding.slot != UNBOUNDED && !matches!(resource.origin, Origin::Field { .. }) {
            spaces.get(resource.class, resource.binding.space).reserve(resource.binding);
        }
    }
}

/// Says why the written registers of `resource` are not free.
fn conflict<'a>(module: &hl::Module, resource: &Kept, mut earlier: impl Iterator<Item = &'a Kept>) -> Diagnostic {
    let span = |kept: &Kept| module.interface.resources[kept.resource].span;
    let Kept { name, binding, .. } = resource;
    let overlapping = earlier.find(|other| {
        (other.properties.class, other.binding.space) == (resource.properties.class, binding.space)
            && other.binding.slot != UNBOUNDED
            && u64::from(other.binding.slot) < end_of(*binding)
            && u64::from(binding.slot) < end_of(other.binding)
    });
    let Some(other) = overlapping else {
        return Diagnostic::error(
            "no-free-register",
            span(resource),
            format!("resource {name} runs past the last register"),
        );
    };
    let message = format!(
        "resource {name} at register {} overlaps with resource {} at register {}, space {}",
        binding.slot, other.name, other.binding.slot, binding.space
    );
    Diagnostic::error("register-overlap", span(resource), message).with_label(span(other), "the other resource is here")
}
