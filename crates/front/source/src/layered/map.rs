//! A hash map whose older entries clones share.

use std::collections::hash_map::Entry;
use std::hash::Hash;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Freeze, is_worth_merging, table_bytes};

/// A frozen entry is copied when it is first changed. There is no order, and so no iteration.
#[derive(Clone, Debug)]
pub struct LayeredMap<K, V> {
    /// These hide frozen entries with the same keys.
    own: FxHashMap<K, V>,
    frozen: Option<Arc<FxHashMap<K, V>>>,
}

impl<K, V> Default for LayeredMap<K, V> {
    fn default() -> Self {
        LayeredMap { own: FxHashMap::default(), frozen: None }
    }
}

impl<K: Eq + Hash, V> LayeredMap<K, V> {
    #[inline]
    pub fn get(&self, key: &K) -> Option<&V> {
        self.own.get(key).or_else(|| self.frozen.as_ref()?.get(key))
    }

    pub fn insert(&mut self, key: K, value: V) {
        self.own.insert(key, value);
    }

    /// The values that have been added or changed since entries were last shared.
    pub fn added(&self) -> impl Iterator<Item = &V> {
        self.own.values()
    }

    pub fn get_or_insert_with(&mut self, key: K, make: impl FnOnce() -> V) -> &mut V
    where
        V: Clone,
    {
        match self.own.entry(key) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                let frozen = self.frozen.as_ref().and_then(|frozen| frozen.get(entry.key()).cloned());
                entry.insert(frozen.unwrap_or_else(make))
            }
        }
    }
}

impl<K: Clone + Eq + Hash, V: Clone> Freeze for LayeredMap<K, V> {
    fn freeze(&mut self) -> usize {
        if !is_worth_merging(self.own.len(), self.frozen.as_ref().map_or(0, |frozen| frozen.len())) {
            return table_bytes(&self.own);
        }
        let mut all = std::mem::take(&mut self.own);
        if let Some(frozen) = self.frozen.take() {
            let own = std::mem::replace(&mut all, Arc::unwrap_or_clone(frozen));
            all.extend(own);
        }
        table_bytes(self.frozen.insert(Arc::new(all)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clones_of_a_frozen_map_do_not_see_each_other() {
        let mut shared = LayeredMap::default();
        for layer in [0..100, 100..101, 50..200] {
            layer.clone().for_each(|key| shared.insert(key, layer.start));
            shared.freeze();
        }
        let mut copy = shared.clone();
        assert_eq!(copy.added().count(), 0);
        *copy.get_or_insert_with(60, || 0) += 1;
        *copy.get_or_insert_with(200, || 7) += 1;
        let values = |map: &LayeredMap<i32, i32>| [49, 60, 100, 200].map(|key| map.get(&key).copied());
        assert_eq!(values(&shared), [Some(0), Some(50), Some(50), None]);
        assert_eq!(values(&copy), [Some(0), Some(51), Some(50), Some(8)]);
    }
}
