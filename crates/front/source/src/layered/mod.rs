//! Arenas, pools and maps whose older part can be frozen, and is then shared by all their clones.
//!
//! Until then they cost one subtraction more than a plain [`Arena`](crate::Arena) or [`Pool`](crate::Pool).

mod map;

use std::marker::PhantomData;
use std::ops::{Index, IndexMut, Range};
use std::sync::Arc;

use rustc_hash::FxHashMap;

pub use self::map::LayeredMap;
use crate::arena::make_room;
use crate::{Id, List};

/// Moves what has been added into memory that clones share.
pub trait Freeze {
    /// Gives about how many bytes the value holds, beyond those that were frozen before.
    fn freeze(&mut self) -> usize;
}

/// A table has one frozen layer, which must be copied to take more. Until then each clone copies the rest.
pub(crate) fn is_worth_merging(own: usize, frozen: usize) -> bool {
    own > frozen / 8
}

/// A vector indexed by `I`. A page of frozen items is copied when one of them is first changed.
#[derive(Clone, Debug)]
pub struct LayeredArena<I, T> {
    /// The items from `frozen_count` on.
    own: Vec<T>,
    frozen_count: usize,
    /// All but the last are full.
    pages: Option<Arc<Vec<Arc<[T]>>>>,
    id: PhantomData<I>,
}

impl<I, T> Default for LayeredArena<I, T> {
    fn default() -> Self {
        LayeredArena { own: Vec::new(), frozen_count: 0, pages: None, id: PhantomData }
    }
}

impl<I, T> LayeredArena<I, T> {
    /// Copying an item that has to be dropped allocates.
    const PAGE_ITEMS: usize = if std::mem::needs_drop::<T>() { 16 } else { 64 };
}

impl<I: Id, T> LayeredArena<I, T> {
    pub fn reserve(&mut self, more: usize) {
        self.own.reserve(more);
    }

    #[inline]
    pub fn push(&mut self, item: T) -> I {
        let id = I::from_index(self.len());
        if self.own.len() == self.own.capacity() {
            make_room(&mut self.own);
        }
        self.own.push(item);
        id
    }

    pub fn len(&self) -> usize {
        self.frozen_count + self.own.len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The items that have been added since the arena was last frozen.
    pub fn added(&self) -> &[T] {
        &self.own
    }

    pub fn ids(&self) -> impl DoubleEndedIterator<Item = I> + use<I, T> {
        (0..self.len()).map(I::from_index)
    }

    pub fn iter(&self) -> impl Iterator<Item = (I, &T)> {
        let runs = self.pages().iter().map(|page| &**page).chain([self.own.as_slice()]);
        runs.flatten().enumerate().map(|(index, item)| (I::from_index(index), item))
    }

    #[inline]
    fn pages(&self) -> &[Arc<[T]>] {
        self.pages.as_deref().map_or(&[], Vec::as_slice)
    }

    #[cold]
    #[inline(never)]
    fn frozen(&self, index: usize) -> &T {
        &self.pages()[index / Self::PAGE_ITEMS][index % Self::PAGE_ITEMS]
    }
}

impl<I, T: Clone> LayeredArena<I, T> {
    #[cold]
    #[inline(never)]
    fn thawed(&mut self, index: usize) -> &mut T {
        let pages = Arc::make_mut(self.pages.get_or_insert_default());
        &mut Arc::make_mut(&mut pages[index / Self::PAGE_ITEMS])[index % Self::PAGE_ITEMS]
    }
}

impl<I, T: Clone> Freeze for LayeredArena<I, T> {
    fn freeze(&mut self) -> usize {
        // An item that has to be dropped owns a small allocation or two.
        let item_bytes = size_of::<T>() + if std::mem::needs_drop::<T>() { 128 } else { 0 };
        let pages = Arc::make_mut(self.pages.get_or_insert_default());
        let partial = pages.pop_if(|last| last.len() < Self::PAGE_ITEMS).map_or(Vec::new(), |last| last.to_vec());
        self.frozen_count += self.own.len();
        let mut items = partial.into_iter().chain(std::mem::take(&mut self.own));
        while pages.len() * Self::PAGE_ITEMS < self.frozen_count {
            pages.push(items.by_ref().take(Self::PAGE_ITEMS).collect());
        }
        let new_pages = pages.iter().filter(|page| Arc::strong_count(page) == 1);
        new_pages.map(|page| page.len() * item_bytes).sum::<usize>() + pages.capacity() * size_of::<Arc<[T]>>()
    }
}

impl<I: Id, T> Index<I> for LayeredArena<I, T> {
    type Output = T;

    #[inline]
    fn index(&self, id: I) -> &T {
        self.own.get(id.index().wrapping_sub(self.frozen_count)).unwrap_or_else(|| self.frozen(id.index()))
    }
}

impl<I: Id, T: Clone> IndexMut<I> for LayeredArena<I, T> {
    #[inline]
    fn index_mut(&mut self, id: I) -> &mut T {
        let index = id.index().wrapping_sub(self.frozen_count);
        if index < self.own.len() { &mut self.own[index] } else { self.thawed(id.index()) }
    }
}

/// Many short lists. A frozen layer is copied whole if one of its lists is changed.
#[derive(Clone, Debug)]
pub struct LayeredPool<T> {
    /// The items from `frozen_count` on.
    own: Vec<T>,
    frozen_count: usize,
    /// Oldest first, each with the index of its first item.
    layers: Vec<(usize, Arc<Vec<T>>)>,
}

impl<T> Default for LayeredPool<T> {
    fn default() -> Self {
        LayeredPool { own: Vec::new(), frozen_count: 0, layers: Vec::new() }
    }
}

impl<T> LayeredPool<T> {
    pub fn reserve(&mut self, more: usize) {
        self.own.reserve(more);
    }

    /// The items that have been added since the pool was last frozen.
    pub fn added(&self) -> &[T] {
        &self.own
    }

    pub fn add(&mut self, items: impl IntoIterator<Item = T>) -> List<T> {
        let start = self.own.len();
        if start == self.own.capacity() {
            make_room(&mut self.own);
        }
        self.own.extend(items);
        List::of(self.frozen_count + start..self.frozen_count + self.own.len())
    }

    #[inline]
    fn own_range(&self, list: List<T>) -> Option<Range<usize>> {
        list.range().start.checked_sub(self.frozen_count).map(|start| start..start + list.len())
    }

    /// The position of the layer that holds a frozen list, and its range there.
    fn locate(&self, list: List<T>) -> (usize, Range<usize>) {
        let layer = self.layers.partition_point(|layer| layer.0 <= list.range().start) - 1;
        let start = list.range().start - self.layers[layer].0;
        (layer, start..start + list.len())
    }

    #[inline(never)]
    fn frozen(&self, list: List<T>) -> &[T] {
        let (layer, range) = self.locate(list);
        &self.layers[layer].1[range]
    }
}

impl<T> Freeze for LayeredPool<T> {
    fn freeze(&mut self) -> usize {
        let mut items = std::mem::take(&mut self.own);
        let (count, bytes) = (items.len(), size_of_val(items.as_slice()));
        if count > 0 {
            items.shrink_to_fit();
            self.layers.push((self.frozen_count, Arc::new(items)));
            self.frozen_count += count;
        }
        bytes
    }
}

impl<T> Index<List<T>> for LayeredPool<T> {
    type Output = [T];

    #[inline]
    fn index(&self, list: List<T>) -> &[T] {
        match self.own_range(list) {
            Some(range) => &self.own[range],
            None if list.is_empty() => &[],
            None => self.frozen(list),
        }
    }
}

impl<T: Clone> IndexMut<List<T>> for LayeredPool<T> {
    fn index_mut(&mut self, list: List<T>) -> &mut [T] {
        match self.own_range(list) {
            Some(range) => &mut self.own[range],
            None if list.is_empty() => &mut [],
            None => {
                let (layer, range) = self.locate(list);
                &mut Arc::make_mut(&mut self.layers[layer].1)[range]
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
        for layer in [0..2, 2..2, 2..64, 64..150] {
            layer.for_each(|item| _ = shared.push(item));
            shared.freeze();
        }
        let mut copy = shared.clone();
        copy[ItemId::new(1)] += 1000;
        let added = copy.push(150);
        assert!(copy.freeze() < 128 * size_of::<u32>());
        copy[added] += 1000;
        assert!(shared.iter().map(|(id, &item)| (id.index(), item)).eq((0..).zip(0..150)));
        let changed: Vec<_> = copy.ids().filter(|&id| copy[id] as usize != id.index()).map(|id| copy[id]).collect();
        assert_eq!((changed, copy.iter().count()), (vec![1001, 1150], 151));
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
