//! The functions that share a name.

use std::ops::Index;

use hlslc_source::{Freeze, LayeredArena, define_id, table_bytes};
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

#[derive(Clone, Default)]
struct OverloadSet {
    callables: SmallVec<[Callable; 2]>,
    /// When each was added. Empty in a union.
    moments: SmallVec<[Moment; 2]>,
}

/// The latest union of two sets, which is extended as they grow.
#[derive(Clone)]
struct Union {
    set: OverloadSetId,
    counts: [u32; 2],
    members: FxHashSet<Callable>,
}

#[derive(Clone, Default)]
pub(crate) struct OverloadSets {
    sets: LayeredArena<OverloadSetId, OverloadSet>,
    unions: FxHashMap<(Overloads, Overloads), Overloads>,
    latest_unions: FxHashMap<(OverloadSetId, OverloadSetId), Union>,
}

impl Freeze for OverloadSets {
    fn freeze(&mut self) -> usize {
        self.sets.freeze() + table_bytes(&self.unions) + table_bytes(&self.latest_unions)
    }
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
        let (key, counts) = ((first.set, second.set), [first.count, second.count]);
        let earlier =
            self.latest_unions.remove(&key).filter(|it| it.counts[0] <= counts[0] && it.counts[1] <= counts[1]);
        let mut latest = earlier.unwrap_or_else(|| Union {
            set: self.sets.push(OverloadSet::default()),
            counts: [0; 2],
            members: FxHashSet::default(),
        });
        let added = self[first][latest.counts[0] as usize..].iter().chain(&self[second][latest.counts[1] as usize..]);
        let added: Vec<_> = added.copied().filter(|&one| latest.members.insert(one)).collect();
        self.sets[latest.set].callables.extend(added);
        let union = self.whole(latest.set);
        self.latest_unions.insert(key, Union { counts, ..latest });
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
