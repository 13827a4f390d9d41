//! Arenas and pools whose older part can be frozen, and is then shared by all their clones.
//!
//! Until then they cost one subtraction more than a plain [`Arena`](crate::Arena) or [`Pool`](crate::Pool).

use std::marker::PhantomData;
use std::ops::{Index, IndexMut, Range};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::arena::make_room;
use crate::{Id, List};

/// Moves what has been added into memory that clones share.
pub trait Freeze {
    /// Gives about how many bytes the value holds, beyond those that were frozen before.
    fn freeze(&mut self) -> usize;
}

#[derive(Clone, Debug)]
struct Layers<T> {
    /// The items from `frozen_count` on.
    own: Vec<T>,
    frozen_count: usize,
    /// Oldest first, each with the index of its first item.
    frozen: Vec<(usize, Arc<Vec<T>>)>,
}

impl<T> Layers<T> {
    fn with_capacity(capacity: usize) -> Self {
        Layers { own: Vec::with_capacity(capacity), frozen_count: 0, frozen: Vec::new() }
    }

    fn len(&self) -> usize {
        self.frozen_count + self.own.len()
    }

    /// The position of the frozen layer that holds `index`, and the index within it.
    #[inline]
    fn locate(&self, index: usize) -> (usize, usize) {
        let layer = self.frozen[1..].iter().take_while(|layer| layer.0 <= index).count();
        (layer, index - self.frozen[layer].0)
    }

    fn freeze(&mut self) -> usize {
        let mut items = std::mem::take(&mut self.own);
        let (count, bytes) = (items.len(), size_of_val(items.as_slice()));
        if count > 0 {
            items.shrink_to_fit();
            self.frozen.push((self.frozen_count, Arc::new(items)));
            self.frozen_count += count;
        }
        bytes
    }
}

/// A vector indexed by `I`. A frozen item is copied when it is first changed.
#[derive(Clone, Debug)]
pub struct LayeredArena<I, T> {
    items: Layers<T>,
    changed: FxHashMap<usize, T>,
    id: PhantomData<I>,
}

impl<I: Id, T> Default for LayeredArena<I, T> {
    fn default() -> Self {
        Self::with_capacity(0)
    }
}

impl<I: Id, T> LayeredArena<I, T> {
    pub fn with_capacity(capacity: usize) -> Self {
        LayeredArena { items: Layers::with_capacity(capacity), changed: FxHashMap::default(), id: PhantomData }
    }

    pub fn reserve(&mut self, more: usize) {
        self.items.own.reserve(more);
    }

    #[inline]
    pub fn push(&mut self, item: T) -> I {
        let (id, own) = (I::from_index(self.len()), &mut self.items.own);
        if own.len() == own.capacity() {
            make_room(own);
        }
        own.push(item);
        id
    }

    pub fn len(&self) -> usize {
        self.items.len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// How many items have been added since the arena was last frozen.
    pub fn added_count(&self) -> usize {
        self.items.own.len()
    }

    /// Forgets everything pushed since the arena had `len` items, none of which may be frozen.
    pub fn truncate(&mut self, len: usize) {
        self.items.own.truncate(len - self.items.frozen_count);
    }

    pub fn ids(&self) -> impl DoubleEndedIterator<Item = I> + use<I, T> {
        (0..self.len()).map(I::from_index)
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (I, &T)> {
        self.ids().map(|id| (id, &self[id]))
    }

    /// The items that have been added since the arena was last frozen.
    pub fn added(&self) -> &[T] {
        &self.items.own
    }

    #[cold]
    #[inline(never)]
    fn frozen(&self, index: usize) -> &T {
        if !self.changed.is_empty()
            && let Some(item) = self.changed.get(&index)
        {
            return item;
        }
        let (layer, index) = self.items.locate(index);
        &self.items.frozen[layer].1[index]
    }
}

impl<I: Id, T: Clone> LayeredArena<I, T> {
    #[cold]
    #[inline(never)]
    fn thawed(&mut self, index: usize) -> &mut T {
        self.changed.entry(index).or_insert_with(|| {
            let (layer, index) = self.items.locate(index);
            self.items.frozen[layer].1[index].clone()
        })
    }
}

impl<I, T> Freeze for LayeredArena<I, T> {
    fn freeze(&mut self) -> usize {
        // An item that has to be dropped owns a small allocation or two.
        const OWNED_BYTES: usize = 128;
        let count = self.items.own.len() + self.changed.len();
        let owned = if std::mem::needs_drop::<T>() { count * OWNED_BYTES } else { 0 };
        self.items.freeze() + table_bytes(&self.changed) + owned
    }
}

impl<I: Id, T> Index<I> for LayeredArena<I, T> {
    type Output = T;

    #[inline]
    fn index(&self, id: I) -> &T {
        match self.items.own.get(id.index().wrapping_sub(self.items.frozen_count)) {
            Some(item) => item,
            None => self.frozen(id.index()),
        }
    }
}

impl<I: Id, T: Clone> IndexMut<I> for LayeredArena<I, T> {
    #[inline]
    fn index_mut(&mut self, id: I) -> &mut T {
        let index = id.index().wrapping_sub(self.items.frozen_count);
        if index < self.items.own.len() { &mut self.items.own[index] } else { self.thawed(id.index()) }
    }
}

/// Many short lists. A frozen layer is copied whole if one of its lists is changed.
#[derive(Clone, Debug)]
pub struct LayeredPool<T>(Layers<T>);

impl<T> Default for LayeredPool<T> {
    fn default() -> Self {
        LayeredPool(Layers::with_capacity(0))
    }
}

impl<T> LayeredPool<T> {
    pub fn reserve(&mut self, more: usize) {
        self.0.own.reserve(more);
    }

    /// How many items have been added since the pool was last frozen.
    pub fn added_count(&self) -> usize {
        self.0.own.len()
    }

    pub fn add(&mut self, items: impl IntoIterator<Item = T>) -> List<T> {
        let (start, own) = (self.0.len(), &mut self.0.own);
        if own.len() == own.capacity() {
            make_room(own);
        }
        own.extend(items);
        List::of(start..self.0.len())
    }

    #[inline]
    fn own_range(&self, list: List<T>) -> Option<Range<usize>> {
        list.range().start.checked_sub(self.0.frozen_count).map(|start| start..start + list.len())
    }

    #[cold]
    #[inline(never)]
    fn frozen(&self, list: List<T>) -> &[T] {
        let (layer, start) = self.0.locate(list.range().start);
        &self.0.frozen[layer].1[start..][..list.len()]
    }
}

impl<T> Freeze for LayeredPool<T> {
    fn freeze(&mut self) -> usize {
        self.0.freeze()
    }
}

impl<T> Index<List<T>> for LayeredPool<T> {
    type Output = [T];

    #[inline]
    fn index(&self, list: List<T>) -> &[T] {
        match self.own_range(list) {
            Some(range) => &self.0.own[range],
            None if list.is_empty() => &[],
            None => self.frozen(list),
        }
    }
}

impl<T: Clone> IndexMut<List<T>> for LayeredPool<T> {
    fn index_mut(&mut self, list: List<T>) -> &mut [T] {
        match self.own_range(list) {
            Some(range) => &mut self.0.own[range],
            None if list.is_empty() => &mut [],
            None => {
                let (layer, start) = self.0.locate(list.range().start);
                &mut Arc::make_mut(&mut self.0.frozen[layer].1)[start..][..list.len()]
            }
        }
    }
}

/// What a map has allocated, without what its entries own.
pub fn table_bytes<K, V>(table: &FxHashMap<K, V>) -> usize {
    table.capacity() * (size_of::<(K, V)>() + 2)
}

#[cfg(test)]
mod tests {
    use super::*;

    crate::define_id!(ItemId);

    #[test]
    fn clones_of_a_frozen_arena_do_not_see_each_other() {
        let mut shared = LayeredArena::<ItemId, u32>::default();
        for layer in [&[0, 1][..], &[], &[2]] {
            layer.iter().for_each(|&item| _ = shared.push(item));
            shared.freeze();
        }
        let mut copy = shared.clone();
        copy[ItemId::new(1)] = 10;
        let added = copy.push(3);
        copy.freeze();
        copy[added] += 10;
        let items = |arena: &LayeredArena<ItemId, u32>| arena.iter().map(|(_, &item)| item).collect::<Vec<_>>();
        assert_eq!((items(&shared), items(&copy)), (vec![0, 1, 2], vec![0, 10, 2, 13]));
    }

    #[test]
    fn lists_keep_their_items_across_layers() {
        let mut shared = LayeredPool::default();
        let lists = [&[1, 2][..], &[], &[3]].map(|items| (shared.add(items.iter().copied()), shared.freeze()).0);
        let mut copy = shared.clone();
        let added = copy.add([4, 5]);
        copy[lists[2]][0] = 30;
        assert_eq!(lists.map(|list| &shared[list]), [&[1, 2][..], &[], &[3]]);
        assert_eq!([&copy[lists[2]], &copy[added], &copy[List::EMPTY]], [&[30][..], &[4, 5], &[]]);
    }
}
