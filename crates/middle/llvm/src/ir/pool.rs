//! Lists that share one vector, and the hash index that interning tables share.

use std::hash::{BuildHasher, Hash};
use std::ops::Range;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

/// A run of items in a pool.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct List {
    pub start: u32,
    pub len: u32,
}

impl List {
    #[inline]
    pub fn append<T: Copy>(pool: &mut Vec<T>, items: &[T]) -> List {
        let start = pool.len() as u32;
        match *items {
            // A call to copy so little would take longer.
            [first] => pool.push(first),
            [first, second] => pool.extend([first, second]),
            _ => pool.extend_from_slice(items),
        }
        List { start, len: items.len() as u32 }
    }

    #[inline]
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.start as usize + self.len as usize
    }
}

/// Finds the rows of a table by content. It keeps each row's hash, so growing never looks at the table.
#[derive(Clone, Debug, Default)]
pub(crate) struct RowIndex {
    rows: HashTable<(RowHash, u32)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct RowHash(u32);

impl RowHash {
    #[inline]
    pub fn of(content: impl Hash) -> RowHash {
        RowHash(FxBuildHasher.hash_one(content) as u32)
    }

    /// The table takes its bucket from the low bits and its tag from the high ones.
    #[inline]
    fn widen(self) -> u64 {
        u64::from(self.0) << 32 | u64::from(self.0)
    }
}

impl RowIndex {
    pub fn with_capacity(capacity: usize) -> RowIndex {
        RowIndex { rows: HashTable::with_capacity(capacity) }
    }

    pub fn reserve(&mut self, count: usize) {
        self.rows.reserve(count, |&(hash, _)| hash.widen());
    }

    #[inline]
    pub fn find(&self, hash: RowHash, matches: impl Fn(u32) -> bool) -> Option<u32> {
        self.rows.find(hash.widen(), |&(row_hash, row)| row_hash == hash && matches(row)).map(|&(_, row)| row)
    }

    #[inline(never)]
    pub fn insert(&mut self, hash: RowHash, row: u32) {
        self.rows.insert_unique(hash.widen(), (hash, row), |&(hash, _)| hash.widen());
    }
}
