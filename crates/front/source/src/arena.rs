//! Flat storage addressed by typed 32-bit ids.

use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

/// A typed index. Declare one with [`define_id!`](crate::define_id).
pub trait Id: Copy {
    fn from_index(index: usize) -> Self;
    fn index(self) -> usize;
}

/// Declares an [`Id`] whose `Option` is also four bytes.
#[macro_export]
macro_rules! define_id {
    ($(#[$doc:meta])* $visibility:vis $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        $visibility struct $name(::std::num::NonZeroU32);

        impl $name {
            #[inline]
            pub const fn new(index: usize) -> Self {
                Self(::std::num::NonZeroU32::MIN.saturating_add(index as u32))
            }

            #[inline]
            pub const fn index(self) -> usize {
                self.0.get() as usize - 1
            }
        }

        impl $crate::Id for $name {
            #[inline]
            fn from_index(index: usize) -> Self {
                Self::new(index)
            }

            #[inline]
            fn index(self) -> usize {
                $name::index(self)
            }
        }
    };
}

/// Skips the first few doublings of a full vector.
#[cold]
pub(crate) fn make_room<T>(items: &mut Vec<T>) {
    const FIRST_BYTES: usize = 1024;
    items.reserve(FIRST_BYTES / size_of::<T>().max(1));
}

/// A vector indexed by `I`.
#[derive(Clone, Debug)]
pub struct Arena<I, T> {
    items: Vec<T>,
    id: PhantomData<I>,
}

impl<I, T> Default for Arena<I, T> {
    fn default() -> Self {
        Arena { items: Vec::new(), id: PhantomData }
    }
}

impl<I: Id, T> Arena<I, T> {
    pub fn with_capacity(capacity: usize) -> Self {
        Arena { items: Vec::with_capacity(capacity), id: PhantomData }
    }

    #[inline]
    pub fn push(&mut self, item: T) -> I {
        if self.items.len() == self.items.capacity() {
            make_room(&mut self.items);
        }
        self.items.push(item);
        I::from_index(self.items.len() - 1)
    }

    pub fn len(&self) -> usize {
        self.items.len()
    }

    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    pub fn ids(&self) -> impl DoubleEndedIterator<Item = I> + use<I, T> {
        (0..self.items.len()).map(I::from_index)
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (I, &T)> {
        self.items.iter().enumerate().map(|(index, item)| (I::from_index(index), item))
    }
}

impl<I: Id, T> Index<I> for Arena<I, T> {
    type Output = T;

    fn index(&self, id: I) -> &T {
        &self.items[id.index()]
    }
}

impl<I: Id, T> IndexMut<I> for Arena<I, T> {
    fn index_mut(&mut self, id: I) -> &mut T {
        &mut self.items[id.index()]
    }
}

/// A run of items in a [`Pool`].
#[derive(Debug)]
pub struct List<T> {
    start: u32,
    len: u32,
    item: PhantomData<T>,
}

impl<T> List<T> {
    pub const EMPTY: Self = List { start: 0, len: 0, item: PhantomData };

    pub fn len(self) -> usize {
        self.len as usize
    }

    pub fn is_empty(self) -> bool {
        self.len == 0
    }

    pub(crate) fn of(range: std::ops::Range<usize>) -> Self {
        List { start: range.start as u32, len: range.len() as u32, item: PhantomData }
    }

    pub(crate) fn range(self) -> std::ops::Range<usize> {
        self.start as usize..(self.start + self.len) as usize
    }
}

impl<T> Clone for List<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for List<T> {}

impl<T> Default for List<T> {
    fn default() -> Self {
        Self::EMPTY
    }
}

/// Many short lists in one allocation.
#[derive(Clone, Debug)]
pub struct Pool<T>(Vec<T>);

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Pool(Vec::new())
    }
}

impl<T> Pool<T> {
    /// What it has allocated.
    pub fn bytes(&self) -> usize {
        self.0.capacity() * size_of::<T>()
    }

    pub fn add(&mut self, items: impl IntoIterator<Item = T>) -> List<T> {
        let start = self.0.len();
        if start == self.0.capacity() {
            make_room(&mut self.0);
        }
        self.0.extend(items);
        List::of(start..self.0.len())
    }
}

impl<T> Index<List<T>> for Pool<T> {
    type Output = [T];

    fn index(&self, list: List<T>) -> &[T] {
        &self.0[list.range()]
    }
}

impl<T> IndexMut<List<T>> for Pool<T> {
    fn index_mut(&mut self, list: List<T>) -> &mut [T] {
        &mut self.0[list.range()]
    }
}
