//! Interned text.

use std::hash::BuildHasher;

use hashbrown::HashTable;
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

/// Owns the text of every [`Symbol`] of one compilation.
#[derive(Debug)]
pub struct Interner {
    text: String,
    bounds: Vec<(u32, u32)>,
    table: HashTable<Symbol>,
}

impl Default for Interner {
    fn default() -> Self {
        Interner { text: String::new(), bounds: vec![(0, 0)], table: HashTable::new() }
    }
}

impl Interner {
    pub fn intern(&mut self, text: &str) -> Symbol {
        if let Some(symbol) = self.find(text) {
            return symbol;
        }
        let symbol = Symbol(self.bounds.len() as u32);
        let start = self.text.len() as u32;
        self.text.push_str(text);
        self.bounds.push((start, self.text.len() as u32));
        let rehash = |symbol: &Symbol| {
            let (start, end) = self.bounds[symbol.index()];
            FxBuildHasher.hash_one(&self.text[start as usize..end as usize])
        };
        self.table.insert_unique(FxBuildHasher.hash_one(text), symbol, rehash);
        symbol
    }

    /// The symbol of `text`, if it has been interned.
    pub fn find(&self, text: &str) -> Option<Symbol> {
        if text.is_empty() {
            return Some(Symbol::EMPTY);
        }
        self.table.find(FxBuildHasher.hash_one(text), |&symbol| self.text(symbol) == text).copied()
    }

    pub fn text(&self, symbol: Symbol) -> &str {
        let (start, end) = self.bounds[symbol.index()];
        &self.text[start as usize..end as usize]
    }

    /// One more than the highest symbol index.
    pub fn count(&self) -> usize {
        self.bounds.len()
    }
}
