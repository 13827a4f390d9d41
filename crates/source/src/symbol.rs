//! Interned text.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

/// Interned text. Symbols are dense, so a table indexed by [`Symbol::index`] can stand in for a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Symbol(u32);

impl Symbol {
    /// The empty string, which names whatever is anonymous.
    pub const EMPTY: Symbol = Symbol(0);

    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// Text up to this long is its own key, so finding it takes no hashing pass and no comparison of bytes.
const PACKED_BYTES: usize = size_of::<u64>();
const INITIAL_SLOTS: usize = 1024;

#[derive(Clone, Copy, Debug, Default)]
struct Entry {
    key: u64,
    start: u32,
    len: u32,
}

/// Owns the text of every [`Symbol`] of one compilation.
///
/// Every identifier of the source passes through here, which is why it is not a general hash map.
#[derive(Debug)]
pub struct Interner {
    text: String,
    entries: Vec<Entry>,
    /// Open addressing, at most half full. The empty symbol marks a free slot.
    slots: Vec<Symbol>,
}

impl Default for Interner {
    fn default() -> Self {
        let mut entries = Vec::with_capacity(INITIAL_SLOTS / 2);
        entries.push(Entry::default());
        Interner { text: String::with_capacity(INITIAL_SLOTS * 4), entries, slots: vec![Symbol::EMPTY; INITIAL_SLOTS] }
    }
}

#[inline]
fn key_of(bytes: &[u8]) -> u64 {
    match (bytes.first_chunk(), bytes.last_chunk()) {
        _ if bytes.len() > PACKED_BYTES => FxBuildHasher.hash_one(bytes),
        (Some(&first), Some(&last)) => u64::from(u32::from_le_bytes(first)) << 32 | u64::from(u32::from_le_bytes(last)),
        _ => bytes.iter().fold(0, |key, &byte| key << 8 | u64::from(byte)),
    }
}

/// Where probing for `key` starts among a power of two of slots.
#[inline]
fn home_slot(key: u64, slots: usize) -> usize {
    const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;
    (key.wrapping_mul(GOLDEN_RATIO) >> (u64::BITS - slots.trailing_zeros())) as usize
}

impl Interner {
    #[inline(always)]
    pub fn intern(&mut self, text: &str) -> Symbol {
        let key = key_of(text.as_bytes());
        self.probe(key, text).unwrap_or_else(|free_slot| self.insert(key, text, free_slot))
    }

    /// The symbol of `text`, if it has been interned.
    pub fn find(&self, text: &str) -> Option<Symbol> {
        if text.is_empty() { Some(Symbol::EMPTY) } else { self.probe(key_of(text.as_bytes()), text).ok() }
    }

    #[inline]
    pub fn text(&self, symbol: Symbol) -> &str {
        let Entry { start, len, .. } = self.entries[symbol.index()];
        &self.text[start as usize..(start + len) as usize]
    }

    /// The text of every symbol, in order.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        (0..self.entries.len()).map(|index| self.text(Symbol(index as u32)))
    }

    /// One more than the highest symbol index.
    pub fn count(&self) -> usize {
        self.entries.len()
    }

    /// The symbol of `text`, or else the slot where it belongs.
    #[inline(always)]
    fn probe(&self, key: u64, text: &str) -> Result<Symbol, usize> {
        let mut slot = home_slot(key, self.slots.len());
        loop {
            let symbol = self.slots[slot];
            if symbol == Symbol::EMPTY {
                return Err(slot);
            }
            let entry = self.entries[symbol.index()];
            if entry.key == key
                && entry.len as usize == text.len()
                && (text.len() <= PACKED_BYTES || self.text(symbol) == text)
            {
                return Ok(symbol);
            }
            slot = (slot + 1) & (self.slots.len() - 1);
        }
    }

    #[inline(never)]
    fn insert(&mut self, key: u64, text: &str, slot: usize) -> Symbol {
        if text.is_empty() {
            return Symbol::EMPTY;
        }
        let symbol = Symbol(self.entries.len() as u32);
        self.entries.push(Entry { key, start: self.text.len() as u32, len: text.len() as u32 });
        self.text.push_str(text);
        self.slots[slot] = symbol;
        if self.entries.len() * 2 > self.slots.len() {
            self.grow();
        }
        symbol
    }

    fn grow(&mut self) {
        let count = self.slots.len() * 4;
        self.slots = vec![Symbol::EMPTY; count];
        for (index, entry) in self.entries.iter().enumerate().skip(1) {
            let mut slot = home_slot(entry.key, count);
            while self.slots[slot] != Symbol::EMPTY {
                slot = (slot + 1) & (count - 1);
            }
            self.slots[slot] = Symbol(index as u32);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_text_has_one_symbol() {
        // Runs of one letter pack to equal keys, and the numbers make the table grow.
        let texts: Vec<_> =
            (0..20).map(|len| "a".repeat(len)).chain((0..5000u64).map(|n| (n * n * n).to_string())).collect();
        let mut names = Interner::default();
        let symbols: Vec<_> = texts.iter().map(|text| names.intern(text)).collect();
        assert_eq!((symbols[0], names.count(), names.find("b")), (Symbol::EMPTY, texts.len(), None));
        for (text, symbol) in texts.iter().zip(symbols) {
            assert_eq!(
                (names.intern(text), names.find(text), names.text(symbol)),
                (symbol, Some(symbol), text.as_str())
            );
        }
    }
}
