//! What `register(...)` names.

use crate::object::ResourceClass;

/// The range size of an unbounded array, and the slot or space of a resource that has none yet.
pub const UNBOUNDED: u32 = u32::MAX;

/// The letter of `register(t0)`.
pub fn register_letter(class: ResourceClass) -> char {
    ['t', 'u', 'b', 's'][class as usize]
}

/// A range of registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Binding {
    /// The register space, or [`UNBOUNDED`] if not yet chosen.
    pub space: u32,
    /// The first register, or [`UNBOUNDED`] if not yet chosen.
    pub slot: u32,
    /// The number of registers, or [`UNBOUNDED`].
    pub count: u32,
}

impl Binding {
    /// The last register of the range.
    pub fn last_slot(&self) -> u32 {
        if self.count == UNBOUNDED { UNBOUNDED } else { self.slot.wrapping_add(self.count).wrapping_sub(1) }
    }
}
