//! Gives registers to the resources that have none.
//!
//! Written registers are taken first. Each other resource then gets, in listing order, the lowest gap that holds it;
//! an unbounded one goes after everything so far.

use hlslc_dxil::{Binding, ResourceClass, UNBOUNDED};
use hlslc_source::{Code, Diagnostic};
use smallvec::{SmallVec, smallvec};

use crate::Kept;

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

/// The registers that are free.
#[derive(Default)]
pub struct Registers(SmallVec<[Space; 4]>);

impl Registers {
    fn get(&mut self, class: ResourceClass, number: u32) -> &mut Space {
        let position =
            self.0.iter().position(|space| space.class == class && space.number == number).unwrap_or_else(|| {
                self.0.push(Space { class, number, gaps: smallvec![(0, END)] });
                self.0.len() - 1
            });
        &mut self.0[position]
    }

    /// Takes the registers that are written for `kept`, whose indices `order` lists.
    pub fn take_written<Key>(&mut self, kept: &[Kept<Key>], order: &[usize]) -> Result<(), Diagnostic> {
        for (position, &index) in order.iter().enumerate().filter(|&(_, &index)| kept[index].binding.slot != UNBOUNDED)
        {
            let resource = &kept[index];
            let space = self.get(resource.properties.class, resource.binding.space);
            let (start, end) = (u64::from(resource.binding.slot), end_of(resource.binding));
            let gap = space.gaps.get(space.gaps.partition_point(|gap| gap.1 <= start));
            if !gap.is_some_and(|gap| gap.0 <= start && end <= gap.1) {
                return Err(conflict(resource, order[..position].iter().map(|&earlier| &kept[earlier])));
            }
            space.reserve(resource.binding);
        }
        Ok(())
    }

    /// Keeps `binding` from being allocated, whether or not it is free.
    pub fn reserve(&mut self, class: ResourceClass, binding: Binding) {
        self.get(class, binding.space).reserve(binding);
    }

    /// Gives `resource` registers unless it has them, in `default_space` unless it names a space.
    pub fn allocate<Key>(&mut self, resource: &mut Kept<Key>, default_space: u32) -> Result<(), Diagnostic> {
        let Kept { name, span, binding, properties, .. } = resource;
        if binding.slot != UNBOUNDED {
            return Ok(());
        }
        if binding.space == UNBOUNDED {
            binding.space = default_space;
        }
        let space = self.get(properties.class, binding.space);
        binding.slot = space.find(binding.count).ok_or_else(|| {
            let message = format!("resource {name} could not be allocated: space {} has no room left", binding.space);
            Diagnostic::error(Code::NoFreeRegister, *span, message)
        })?;
        space.reserve(*binding);
        Ok(())
    }
}

/// Says why the written registers of `resource` are not free.
fn conflict<'a, Key: 'a>(resource: &Kept<Key>, mut earlier: impl Iterator<Item = &'a Kept<Key>>) -> Diagnostic {
    let Kept { name, binding, .. } = resource;
    let overlapping = earlier.find(|other| {
        (other.properties.class, other.binding.space) == (resource.properties.class, binding.space)
            && other.binding.slot != UNBOUNDED
            && u64::from(other.binding.slot) < end_of(*binding)
            && u64::from(binding.slot) < end_of(other.binding)
    });
    let Some(other) = overlapping else {
        return Diagnostic::error(
            Code::NoFreeRegister,
            resource.span,
            format!("resource {name} runs past the last register"),
        );
    };
    let message = format!(
        "resource {name} at register {} overlaps with resource {} at register {}, space {}",
        binding.slot, other.name, other.binding.slot, binding.space
    );
    Diagnostic::error(Code::RegisterOverlap, resource.span, message)
        .with_label(other.span, "the other resource is here")
}
