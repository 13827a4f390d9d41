//! The current value of every leaf of every variable, with a trail that can take changes back.

use hlslc_llvm::{BlockId, Value};

/// In a slot, says that only memory has the value. No real value is a block.
pub const IN_MEMORY: Value = BlockId(0).value();

/// A moment to which the slots can return.
#[derive(Clone, Copy, Default)]
pub struct Mark {
    trail: usize,
    /// Later slots belong to variables that end before the return.
    slots: u32,
}

/// Slots with their values, sorted by slot.
#[derive(Default)]
pub struct Changes {
    pub slots: Vec<(u32, Value)>,
    time: u32,
}

#[derive(Default)]
pub struct Slots {
    values: Vec<Value>,
    /// Each change, as the slot, its earlier value and the time of the change.
    trail: Vec<(u32, Value, u32)>,
    /// Counts changes, and never goes back.
    clock: u32,
    /// Changes to slots from here on need no trail.
    watched: u32,
}

impl Slots {
    /// Gives the first of new slots that hold `values`.
    pub fn allocate(&mut self, values: &[Value]) -> u32 {
        self.values.extend_from_slice(values);
        (self.values.len() - values.len()) as u32
    }

    pub fn get(&self, slot: u32) -> Value {
        self.values[slot as usize]
    }

    pub fn run(&self, first: u32, count: u32) -> &[Value] {
        &self.values[first as usize..][..count as usize]
    }

    /// Tells whether the value changed.
    pub fn set(&mut self, slot: u32, value: Value) -> bool {
        let old = std::mem::replace(&mut self.values[slot as usize], value);
        if old != value && slot < self.watched {
            self.trail.push((slot, old, self.clock));
            self.clock += 1;
        }
        old != value
    }

    pub fn mark(&mut self) -> Mark {
        self.watched = self.values.len() as u32;
        Mark { trail: self.trail.len(), slots: self.watched }
    }

    /// Stops keeping a trail for anything newer than `outer`, the latest mark that is still needed.
    pub fn release_to(&mut self, outer: Mark) {
        self.watched = outer.slots;
    }

    /// The values of the slots that are older than `mark` and have changed since, some perhaps more than once.
    pub fn changed_since(&self, mark: Mark) -> impl Iterator<Item = Value> {
        self.trail[mark.trail..].iter().filter(move |change| change.0 < mark.slots).map(|change| self.get(change.0))
    }

    /// Each slot that has changed since `mark` with its value, sorted by slot. An `earlier` answer for the same mark
    /// spares reading a long trail again, and may add slots that have since changed back.
    pub fn changes_since(&self, mark: Mark, earlier: Option<&Changes>) -> Changes {
        const SHORT_TRAIL: usize = 64;
        let trail = &self.trail[mark.trail..];
        let (known, trail) = match earlier.filter(|_| trail.len() > SHORT_TRAIL) {
            Some(earlier) => (&earlier.slots[..], &trail[trail.partition_point(|change| change.2 < earlier.time)..]),
            None => (&[][..], trail),
        };
        let changed = trail.iter().map(|change| change.0).filter(|&slot| slot < mark.slots);
        let changed = known.iter().map(|change| change.0).chain(changed);
        let mut changes: Vec<_> = changed.map(|slot| (slot, self.get(slot))).collect();
        changes.sort_unstable();
        changes.dedup();
        Changes { slots: changes, time: self.clock }
    }

    pub fn return_to(&mut self, mark: Mark) {
        for (slot, old, _) in self.trail.drain(mark.trail..).rev() {
            self.values[slot as usize] = old;
        }
    }
}
