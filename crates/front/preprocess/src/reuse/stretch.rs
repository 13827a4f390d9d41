//! What a stretch of a file needs and does, and doing that again.

use std::sync::Arc;

use hlslc_source::{Interner, Pool, Span, Symbol};

use super::{KnownText, Passage};
use crate::directive::Conditional;
use crate::expand::MAX_PRODUCED_IN_ALL;
use crate::include::Guard;
use crate::lexer::Cursor;
use crate::macros::Macro;
use crate::preprocessor::{MAX_TOKENS, Preprocessor};
use crate::token::{Token, TokenKind};

/// How far a file has been read. Offsets count from its start.
#[derive(PartialEq, Eq)]
pub(super) struct Progress {
    pub cursor: Cursor,
    pub conditionals: Vec<Conditional>,
    /// Without its macro, which the text decides.
    pub guard: Guard,
    pub has_legacy_expansion: bool,
}

/// Its offsets count from the start of the file, and its symbols are those of `names`.
pub(super) struct Stretch {
    pub start: Progress,
    /// What it found some macros to be.
    pub needed: Vec<(Symbol, Macro)>,
    /// The names that it found to be no macros.
    pub undefined: Words,
    /// The other words of the passage, with its symbols. They were no macros either.
    pub plain_words: Words,

    pub end: Progress,
    pub guard_macro: Symbol,
    pub passage: Option<Arc<Passage>>,
    pub changed: Vec<(Symbol, Option<Macro>)>,
    /// The name in each `#define`, and in each `#undef`.
    pub definitions: [Vec<Span>; 2],
    /// How many tokens its expansions have produced.
    pub produced: usize,

    pub names: Interner,
    pub bodies: Pool<Token>,
}

/// Symbols and, apart, their [short hashes](Interner::short_hash), which mostly suffice.
#[derive(Default)]
pub(super) struct Words(Vec<u16>, Vec<Symbol>);

impl Words {
    pub fn new(words: impl Iterator<Item = Symbol>, names: &Interner) -> Words {
        let (hashes, symbols) = words.map(|word| (names.short_hash(word), word)).collect();
        Words(hashes, symbols)
    }
}

/// The hashes of the names that have been macros. Nearly all the words of a header are none.
#[derive(Default)]
pub(crate) struct MacroNames {
    bits: Vec<u64>,
    count: usize,
}

impl MacroNames {
    fn catch_up(&mut self, all: &[Symbol], names: &Interner) {
        self.bits.resize((1 << u16::BITS) / 64, 0);
        for &name in &all[std::mem::replace(&mut self.count, all.len())..] {
            let hash = usize::from(names.short_hash(name));
            self.bits[hash / 64] |= 1 << (hash % 64);
        }
    }

    #[inline]
    fn may_have(&self, hash: u16) -> bool {
        self.bits[usize::from(hash) / 64] >> (hash % 64) & 1 != 0
    }
}

impl Stretch {
    pub fn gives(&self, passage: &Arc<Passage>) -> bool {
        self.passage.as_ref().is_some_and(|own| Arc::ptr_eq(own, passage))
    }

    pub fn bytes(&self) -> usize {
        let macros = (self.needed.capacity() + self.changed.capacity()) * size_of::<(Symbol, Option<Macro>)>();
        let spans = self.definitions.iter().map(Vec::capacity).sum::<usize>() * size_of::<Span>();
        let words = (self.undefined.0.capacity() + self.plain_words.0.capacity()) * size_of::<(u16, Symbol)>();
        size_of::<Self>() + macros + spans + words + self.names.bytes() + self.bodies.bytes()
    }
}

impl Preprocessor<'_> {
    pub(super) fn progress(&self) -> Progress {
        let base = self.frame.cursor.base();
        let open = &self.conditionals[self.frame.outer_conditionals..];
        Progress {
            cursor: self.frame.cursor.moved_to(0),
            conditionals: open.iter().map(|open| open.shifted(base.wrapping_neg())).collect(),
            guard: self.frame.guard.with_macro(Symbol::EMPTY),
            has_legacy_expansion: self.settings.legacy_macro_expansion,
        }
    }

    /// Replays the stretch that starts here, if it is known.
    pub(super) fn replay(&mut self, known: &KnownText, here: &Progress) -> bool {
        self.macro_names.catch_up(&self.macros.defined_names, self.names);
        let applies = |stretch: &Stretch| stretch.start == *here && self.applies(stretch);
        let Some(stretch) = known.find_stretch(here.cursor.index, applies) else { return false };
        let Stretch { end, names, .. } = &*stretch;
        let base = self.frame.cursor.base();
        for &(name, definition) in &stretch.changed {
            let name = self.names.import(names, name);
            let Some(Macro { kind, body, span }) = definition else {
                self.macros.undefine(name);
                continue;
            };
            let import = |token: &Token| Token { symbol: self.names.import(names, token.symbol), ..*token };
            let body = self.macros.bodies.add(stretch.bodies[body].iter().map(import));
            self.macros.define(name, Macro { kind, body, span: span.shifted(base) });
        }
        let lists = [&mut self.output.macros, &mut self.output.undefined_macros];
        for (list, spans) in lists.into_iter().zip(&stretch.definitions) {
            list.extend(spans.iter().map(|span| span.shifted(base)));
        }
        self.macros.produced += stretch.produced;
        self.conditionals.truncate(self.frame.outer_conditionals);
        self.conditionals.extend(end.conditionals.iter().map(|open| open.shifted(base)));
        self.frame.cursor = end.cursor.moved_to(base);
        self.frame.guard = end.guard.with_macro(self.names.import(names, stretch.guard_macro));
        if let Some(passage) = &stretch.passage {
            self.output.tokens.add_passage(passage.clone(), base);
        }
        true
    }

    fn applies(&self, stretch: &Stretch) -> bool {
        let current = |names: &Interner, name: Symbol| self.macros.peek(self.names.find_imported(names, name)?);
        let is_same_token = |(then, now): (&Token, &Token)| {
            (then.kind, then.flags) == (now.kind, now.flags)
                && (then.kind != TokenKind::Parameter || then.extent == now.extent)
                && self.names.has_same_text(now.symbol, &stretch.names, then.symbol)
        };
        let is_as_needed = |&(name, then): &(Symbol, Macro)| {
            current(&stretch.names, name).is_some_and(|now| {
                (then.kind, then.body.len()) == (now.kind, now.body.len())
                    && stretch.bodies[then.body].iter().zip(&self.macros.bodies[now.body]).all(is_same_token)
            })
        };
        let are_plain = |Words(hashes, symbols): &Words, names: &Interner| {
            let is_plain =
                |(&hash, word): (&u16, &Symbol)| !self.macro_names.may_have(hash) || current(names, *word).is_none();
            hashes.iter().zip(symbols).all(is_plain)
        };
        let can_be_added = |passage: &Arc<Passage>| {
            self.output.tokens.len() + passage.token_count() <= MAX_TOKENS
                && are_plain(&stretch.plain_words, &passage.names)
        };
        self.macros.produced + stretch.produced <= MAX_PRODUCED_IN_ALL
            && are_plain(&stretch.undefined, &stretch.names)
            && stretch.needed.iter().all(is_as_needed)
            && stretch.passage.as_ref().is_none_or(can_be_added)
    }
}
