//! The functions that share a name.

use std::ops::Index;

use hlslc_source::{Arena, define_id};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::Callable;
use super::scopes::Moment;

define_id!(pub OverloadSetId);

/// The first functions of a set, which only ever grows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Overloads {
    pub set: OverloadSetId,
    count: u32,
}

#[derive(Default)]
struct OverloadSet {
    callables: SmallVec<[Callable; 2]>,
    /// When each was added. Empty in a union.
    moments: SmallVec<[Moment; 2]>,
}

#[derive(Default)]
pub(crate) struct OverloadSets {
    sets: Arena<OverloadSetId, OverloadSet>,
    unions: FxHashMap<(Overloads, Overloads), Overloads>,
}

impl OverloadSets {
    /// Adds to the set of `earlier`, or starts one.
    pub(super) fn add(&mut self, earlier: Option<Overloads>, callable: Callable, moment: Moment) -> Overloads {
        let set = earlier.map_or_else(|| self.sets.push(OverloadSet::default()), |earlier| earlier.set);
        self.sets[set].callables.push(callable);
        self.sets[set].moments.push(moment);
        self.whole(set)
    }

    pub fn whole(&self, set: OverloadSetId) -> Overloads {
        Overloads { set, count: self.sets[set].callables.len() as u32 }
    }

    pub(super) fn up_to(&self, overloads: Overloads, horizon: Moment) -> Overloads {
        let count = self.sets[overloads.set].moments.partition_point(|&moment| moment <= horizon) as u32;
        Overloads { count, ..overloads }
    }

    pub(super) fn union(&mut self, first: Overloads, second: Overloads) -> Overloads {
        if first.set == second.set {
            return Overloads { count: first.count.max(second.count), ..first };
        }
        if let Some(&known) = self.unions.get(&(first, second)) {
            return known;
        }
        let mut seen = FxHashSet::default();
        let callables = self[first].iter().chain(&self[second]).copied().filter(|&one| seen.insert(one)).collect();
        let set = self.sets.push(OverloadSet { callables, moments: SmallVec::new() });
        let union = self.whole(set);
        self.unions.insert((first, second), union);
        union
    }
}

impl Index<Overloads> for OverloadSets {
    type Output = [Callable];

    fn index(&self, overloads: Overloads) -> &[Callable] {
        &self.sets[overloads.set].callables[..overloads.count as usize]
    }
}
