//! Interned text.

use std::hash::BuildHasher;
use std::sync::Arc;

use rustc_hash::FxBuildHasher;

use crate::layered::is_worth_merging;
use crate::{Freeze, Span};

/// Interned text. Symbols are dense, so a table indexed by [`Symbol::index`] can stand in for a map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Symbol(u32);

impl Symbol {
    /// The empty string, which names whatever is anonymous.
    pub const EMPTY: Symbol = Symbol(0);

    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// An identifier where it was written. Anonymous things are named [`Symbol::EMPTY`].
///
/// An operator function is an ordinary name, spelt without blanks: `operator+`, `operator[]`, `operator()`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Name {
    pub symbol: Symbol,
    pub span: Span,
}

const WORD_BYTES: usize = size_of::<u64>();
/// Text up to this long is its own key, so finding it takes no hashing pass and no comparison of bytes.
const PACKED_BYTES: usize = 2 * WORD_BYTES;
const INITIAL_SLOTS: usize = 1024;

/// The first and last eight bytes of a text, padded with zeros. A hash stands in for the last of a long one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Key {
    first: u64,
    last: u64,
    len: u32,
}

#[derive(Clone, Copy, Debug, Default)]
struct Entry {
    first: u64,
    last: u64,
    start: u32,
    len: u32,
}

/// Owns the text of every [`Symbol`] of one compilation.
///
/// Every identifier of the source passes through here, which is why it is not a general hash map.
#[derive(Clone, Debug)]
pub struct Interner {
    text: String,
    entries: Vec<Entry>,
    /// Open addressing, at most half full. Each holds one more than the index of an entry, or else zero.
    slots: Vec<u32>,
    /// The symbols before those of `entries`. It has none frozen itself.
    frozen: Option<Arc<Interner>>,
    frozen_count: u32,
}

impl Default for Interner {
    fn default() -> Self {
        Interner::with_capacity(INITIAL_SLOTS / 2)
    }
}

/// Fewer than eight bytes, in two reads that may overlap.
fn padded_word(bytes: &[u8]) -> u64 {
    let at = |index: usize| u64::from(bytes[index]) << (8 * index);
    match (bytes.first_chunk(), bytes.last_chunk()) {
        (Some(&first), Some(&last)) => {
            u64::from(u32::from_le_bytes(first))
                | u64::from(u32::from_le_bytes(last)) << (8 * (bytes.len() - last.len()))
        }
        _ if bytes.is_empty() => 0,
        _ => at(0) | at(bytes.len() / 2) | at(bytes.len() - 1),
    }
}

impl Key {
    fn of(bytes: &[u8]) -> Key {
        let (first, last) = match (bytes.first_chunk(), bytes.last_chunk()) {
            (Some(&first), _) if bytes.len() > PACKED_BYTES => {
                (u64::from_le_bytes(first), FxBuildHasher.hash_one(bytes))
            }
            (Some(&first), Some(&last)) => (u64::from_le_bytes(first), u64::from_le_bytes(last)),
            _ => [padded_word(bytes); 2].into(),
        };
        Key { first, last, len: bytes.len() as u32 }
    }

    /// As [`Key::of`] the first `len` of `bytes`, which are no more than all, but without a branch.
    #[inline(always)]
    fn of_prefix(bytes: &[u8; PACKED_BYTES], len: usize) -> Key {
        const MASKS: [u64; WORD_BYTES + 1] = {
            let (mut masks, mut count) = ([u64::MAX; WORD_BYTES + 1], 0);
            while count < WORD_BYTES {
                masks[count] = (1 << (8 * count)) - 1;
                count += 1;
            }
            masks
        };
        let kept = len.min(WORD_BYTES);
        let word = |at: usize| bytes[at..].first_chunk().map_or(0, |&word| u64::from_le_bytes(word)) & MASKS[kept];
        Key { first: word(0), last: word((len - kept).min(WORD_BYTES)), len: len as u32 }
    }

    /// Where probing starts among a power of two of slots.
    #[inline(always)]
    fn home_slot(self, slots: usize) -> usize {
        const MULTIPLIERS: [u64; 2] = [0x9E37_79B9_7F4A_7C15, 0xC2B2_AE3D_27D4_EB4F];
        let sum = self.first.wrapping_mul(MULTIPLIERS[0]).wrapping_add(self.last.wrapping_mul(MULTIPLIERS[1]));
        (((sum >> u32::BITS) * slots as u64) >> u32::BITS) as usize
    }
}

impl Entry {
    #[inline(always)]
    fn key(&self) -> Key {
        Key { first: self.first, last: self.last, len: self.len }
    }
}

impl Interner {
    /// The longest text that [`Interner::find_short`] finds.
    pub const SHORT_BYTES: usize = PACKED_BYTES;

    pub fn with_capacity(symbols: usize) -> Self {
        let mut interner = Interner::empty(symbols);
        interner.intern("");
        interner
    }

    fn empty(capacity: usize) -> Self {
        const TYPICAL_BYTES: usize = 8;
        let (text, entries) = (String::with_capacity(capacity * TYPICAL_BYTES), Vec::with_capacity(capacity));
        let slots = vec![0; (2 * capacity.max(2)).next_power_of_two()];
        Interner { text, entries, slots, frozen: None, frozen_count: 0 }
    }

    /// The entry of a symbol, and the text that it points into.
    #[inline(always)]
    fn entry(&self, symbol: Symbol) -> (&Entry, &str) {
        match self.entries.get(symbol.0.wrapping_sub(self.frozen_count) as usize) {
            Some(entry) => (entry, &self.text),
            None => {
                let frozen = self.frozen.as_deref().expect("the symbol is of this interner");
                (&frozen.entries[symbol.index()], &frozen.text)
            }
        }
    }

    #[inline(always)]
    fn key(&self, symbol: Symbol) -> Key {
        self.entry(symbol).0.key()
    }

    /// Interns the text of a symbol of `other`.
    #[inline]
    pub fn import(&mut self, other: &Interner, symbol: Symbol) -> Symbol {
        if symbol == Symbol::EMPTY {
            return symbol;
        }
        let key = other.key(symbol);
        self.probe_imported(other, symbol).unwrap_or_else(|free_slot| self.insert(key, other.text(symbol), free_slot))
    }

    /// As [`Interner::find`] of the text of a symbol of `other`.
    #[inline]
    pub fn find_imported(&self, other: &Interner, symbol: Symbol) -> Option<Symbol> {
        self.probe_imported(other, symbol).ok()
    }

    #[inline]
    pub fn has_same_text(&self, own: Symbol, other: &Interner, symbol: Symbol) -> bool {
        let key = self.key(own);
        key == other.key(symbol) && (key.len as usize <= PACKED_BYTES || self.text(own) == other.text(symbol))
    }

    /// Sixteen bits that depend only on the text.
    #[inline]
    pub fn short_hash(&self, symbol: Symbol) -> u16 {
        self.key(symbol).home_slot(1 << u16::BITS) as u16
    }

    /// What it has allocated, without what is frozen.
    pub fn bytes(&self) -> usize {
        self.text.capacity() + self.entries.capacity() * size_of::<Entry>() + size_of_val(self.slots.as_slice())
    }

    pub fn intern(&mut self, text: &str) -> Symbol {
        let key = Key::of(text.as_bytes());
        self.probe_text(key, text).unwrap_or_else(|free_slot| self.insert(key, text, free_slot))
    }

    /// The symbol of the first `len` of `bytes`, if there are so many and they have been interned but not frozen.
    #[inline(always)]
    pub fn find_short(&self, bytes: &[u8; PACKED_BYTES], len: usize) -> Option<Symbol> {
        if len > PACKED_BYTES {
            return None;
        }
        self.probe_own(Key::of_prefix(bytes, len), |_| true).ok()
    }

    /// The symbol of `text`, if it has been interned.
    pub fn find(&self, text: &str) -> Option<Symbol> {
        self.probe_text(Key::of(text.as_bytes()), text).ok()
    }

    #[inline]
    pub fn text(&self, symbol: Symbol) -> &str {
        let (&Entry { start, len, .. }, text) = self.entry(symbol);
        &text[start as usize..(start + len) as usize]
    }

    /// The text of every symbol, in order.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.symbols().map(|symbol| self.text(symbol))
    }

    pub fn symbols(&self) -> impl ExactSizeIterator<Item = Symbol> + use<> {
        (0..self.count() as u32).map(Symbol)
    }

    /// One more than the highest symbol index.
    pub fn count(&self) -> usize {
        self.frozen_count as usize + self.entries.len()
    }

    #[inline(always)]
    fn probe_imported(&self, other: &Interner, symbol: Symbol) -> Result<Symbol, usize> {
        let key = other.key(symbol);
        self.probe(key, |own| key.len as usize <= PACKED_BYTES || self.text(own) == other.text(symbol))
    }

    #[inline(always)]
    fn probe_text(&self, key: Key, text: &str) -> Result<Symbol, usize> {
        self.probe(key, |symbol| text.len() <= PACKED_BYTES || self.text(symbol) == text)
    }

    /// The symbol that has `key` and is the one, or else the slot where it belongs.
    #[inline(always)]
    fn probe(&self, key: Key, is_the_one: impl Fn(Symbol) -> bool) -> Result<Symbol, usize> {
        let frozen = self.frozen.as_ref().and_then(|frozen| frozen.probe_own(key, &is_the_one).ok());
        frozen.map_or_else(|| self.probe_own(key, &is_the_one), Ok)
    }

    #[inline(always)]
    fn probe_own(&self, key: Key, is_the_one: impl Fn(Symbol) -> bool) -> Result<Symbol, usize> {
        let mut slot = key.home_slot(self.slots.len());
        loop {
            let index = self.slots[slot].wrapping_sub(1);
            let Some(entry) = self.entries.get(index as usize) else { return Err(slot) };
            let symbol = Symbol(self.frozen_count + index);
            if entry.key() == key && is_the_one(symbol) {
                return Ok(symbol);
            }
            slot = (slot + 1) & (self.slots.len() - 1);
        }
    }

    #[inline(never)]
    fn insert(&mut self, Key { first, last, len }: Key, text: &str, slot: usize) -> Symbol {
        self.entries.push(Entry { first, last, start: self.text.len() as u32, len });
        self.text.push_str(text);
        self.slots[slot] = self.entries.len() as u32;
        if self.entries.len() * 2 > self.slots.len() {
            self.grow();
        }
        Symbol(self.count() as u32 - 1)
    }

    fn grow(&mut self) {
        let count = self.slots.len() * 4;
        self.slots = vec![0; count];
        for (number, entry) in (1..).zip(&self.entries) {
            let mut slot = entry.key().home_slot(count);
            while self.slots[slot] != 0 {
                slot = (slot + 1) & (count - 1);
            }
            self.slots[slot] = number;
        }
    }
}

impl Freeze for Interner {
    fn freeze(&mut self) -> usize {
        const TYPICAL_ADDED: usize = 128;
        if !is_worth_merging(self.entries.len(), self.frozen_count as usize) {
            return self.bytes();
        }
        let whole = std::mem::replace(self, Interner::empty(TYPICAL_ADDED));
        let all = match whole.frozen.as_deref() {
            Some(frozen) => {
                let mut all = frozen.clone();
                whole.symbols().skip(frozen.count()).for_each(|symbol| _ = all.import(&whole, symbol));
                all
            }
            None => whole,
        };
        self.frozen_count = all.count() as u32;
        self.bytes() + self.frozen.insert(Arc::new(all)).bytes()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn freezing_keeps_every_symbol() {
        let (mut names, text) =
            (Interner::default(), |number: usize| format!("{number:0>width$}", width = number % 30));
        for layer in [1..500, 500..510, 510..2000, 2000..2001] {
            layer.for_each(|number| assert_eq!(names.intern(&text(number)).index(), number));
            names.freeze();
        }
        let mut copy = names.clone();
        assert_eq!((copy.intern("new").index(), names.find("new"), names.find("")), (2001, None, Some(Symbol::EMPTY)));
        assert!(names.texts().skip(1).eq((1..2001).map(text)));
        assert!(names.symbols().all(|symbol| copy.import(&names, symbol) == symbol));
    }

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
            let padded = format!("{text:+<16}");
            let short = names.find_short(padded.as_bytes().first_chunk().unwrap(), text.len());
            assert_eq!(short, Some(symbol).filter(|_| text.len() <= PACKED_BYTES));
        }
    }
}
