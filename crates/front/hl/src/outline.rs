//! What debug information needs from the syntax tree: where scopes begin and end, and how types were written.

use std::cmp::Reverse;

use hlslc_source::{Freeze, LayeredMap, Name, SourceMap, Span, Symbol};

/// A function with a body, or a block inside one. A template counts once, however often it is instantiated.
#[derive(Clone, Copy, Debug)]
struct Region {
    /// A function's runs from its name to its closing brace.
    span: Span,
    /// The offset of a function's opening brace.
    body: Option<u32>,
    /// The region around it in the same file.
    outer: Option<usize>,
}

/// The scopes around an offset.
#[derive(Default)]
pub struct Nesting {
    /// The offset of the function's name.
    pub function: Option<u32>,
    /// Where each block starts, innermost first.
    pub blocks: Vec<u32>,
}

/// How a declaration writes its type.
#[derive(Clone, Copy, Debug, Default)]
pub struct Spelling {
    /// How many array dimensions follow the name.
    pub dimensions: usize,
    pub base: Base,
}

#[derive(Clone, Copy, Debug, Default)]
pub enum Base {
    /// A built-in name such as `float3`.
    Numeric,
    /// A name that may be a typedef, and where it is used.
    Named(Name),
    #[default]
    Other,
}

#[derive(Clone, Debug, Default)]
pub struct Outline {
    /// In the order of their offsets.
    regions: Vec<Region>,
    /// Of variables, fields, parameters and results, by their names and the offsets of those.
    spellings: LayeredMap<(Symbol, u32), Spelling>,
    /// The typedefs of each name, in order of declaration.
    aliases: LayeredMap<Symbol, Vec<(Name, Spelling)>>,
}

impl Freeze for Outline {
    fn freeze(&mut self) -> usize {
        self.regions.capacity() * size_of::<Region>() + self.spellings.freeze() + self.aliases.freeze()
    }
}

impl Outline {
    pub fn add_function(&mut self, name: Span, body: Span) {
        self.regions.push(Region { span: name.to(body), body: Some(body.start), outer: None });
    }

    pub fn add_spelling(&mut self, name: Name, spelling: Spelling) {
        self.spellings.insert((name.symbol, name.span.start), spelling);
    }

    pub fn add_alias(&mut self, name: Name, spelling: Spelling) {
        self.aliases.get_or_insert_with(name.symbol, Vec::new).push((name, spelling));
    }

    /// Ends a part of the source: adds its statements that are scopes, after all its functions.
    pub fn finish(&mut self, blocks: impl Iterator<Item = Span>) {
        let mut bodies: Vec<u32> = self.regions.iter().filter_map(|function| function.body).collect();
        bodies.sort();
        let inner = blocks.filter(|span| bodies.binary_search(&span.start).is_err());
        self.regions.extend(inner.map(|span| Region { span, body: None, outer: None }));
        self.regions.sort_by_key(|region| (region.span.start, Reverse(region.span.end)));
        // All that one macro expands to has one offset.
        self.regions.dedup_by_key(|region| region.span.start);
        for index in 1..self.regions.len() {
            self.regions[index].outer = self.around(index - 1, self.regions[index].span.start);
        }
    }

    pub fn spelling(&self, name: Symbol, span: Span) -> Spelling {
        self.spellings.get(&(name, span.start)).copied().unwrap_or_default()
    }

    /// The typedef that `used` most likely means. It only names a type that is known already, so a miss does no harm.
    pub fn alias(&self, used: Name, files: &SourceMap) -> Option<(Name, Spelling)> {
        let function = self.nesting(used.span.start, files).function;
        let is_visible = |alias: &&(Name, Spelling)| match self.nesting(alias.0.span.start, files).function {
            None => true,
            home => home == function && alias.0.span.start <= used.span.start,
        };
        let mut visible = self.aliases.get(&used.symbol)?.iter().filter(is_visible);
        visible.clone().rfind(|alias| alias.0.span.start <= used.span.start).or_else(|| visible.next()).copied()
    }

    /// The opening brace of the function whose name is at `offset`.
    pub fn body_of(&self, offset: u32) -> Option<u32> {
        self.regions[self.regions.binary_search_by_key(&offset, |region| region.span.start).ok()?].body
    }

    /// Looks through any `#include` that led to `offset`.
    pub fn nesting(&self, offset: u32, files: &SourceMap) -> Nesting {
        let included_at = |&offset: &u32| Some(files.file(files.file_at(offset)?).included_at.start);
        let mut nesting = Nesting::default();
        for offset in std::iter::successors(Some(offset), included_at) {
            let latest = self.regions.partition_point(|region| region.span.start <= offset).checked_sub(1);
            let innermost = latest.and_then(|latest| self.around(latest, offset));
            for region in std::iter::successors(innermost, |&index| self.regions[index].outer) {
                let Region { span, body, .. } = self.regions[region];
                if body.is_some() {
                    return Nesting { function: Some(span.start), ..nesting };
                }
                nesting.blocks.push(span.start);
            }
        }
        Nesting::default()
    }

    /// The first region that holds `offset`, going outwards from one that starts no later.
    fn around(&self, innermost: usize, offset: u32) -> Option<usize> {
        std::iter::successors(Some(innermost), |&index| self.regions[index].outer)
            .find(|&index| offset < self.regions[index].span.end)
    }
}
