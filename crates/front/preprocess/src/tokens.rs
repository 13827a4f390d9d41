//! The tokens that preprocessing gives.

use std::ops::Range;
use std::sync::Arc;

use hlslc_source::Interner;

use crate::reuse::Passage;
use crate::token::Token;

/// A list of tokens in which runs that other compilations share are not written out until someone needs them.
#[derive(Debug, Default)]
pub struct Tokens {
    own: Vec<Token>,
    shared: Vec<Placed>,
    shared_count: usize,
}

/// A passage, in one inclusion of its file.
#[derive(Debug)]
pub struct Placed {
    pub passage: Arc<Passage>,
    /// The offset at which the file starts.
    pub base: u32,
    /// How many tokens that are not shared come before it.
    own_before: usize,
}

/// Tokens that follow each other, with the owner of their symbols and what to add to their offsets.
pub(crate) type Run<'a> = (&'a [Token], &'a Interner, u32);

impl Tokens {
    pub fn len(&self) -> usize {
        self.own.len() + self.shared_count
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The `End` token.
    pub fn last(&self) -> Option<Token> {
        self.own.last().copied()
    }

    /// The passages that the list starts with.
    pub fn leading(&self) -> &[Placed] {
        &self.shared[..self.shared.partition_point(|placed| placed.own_before == 0)]
    }

    /// Whether any token is `word`. `names` are those of the preprocessor.
    pub fn has_word(&self, word: &str, names: &Interner) -> bool {
        self.shared.iter().any(|placed| placed.passage.names.find(word).is_some())
            || names.find(word).is_some_and(|symbol| self.own.iter().any(|token| token.symbol == symbol))
    }

    pub fn offsets_of<'a>(&'a self, word: &'a str, names: &'a Interner) -> impl Iterator<Item = u32> {
        let runs = self.runs(names).filter_map(|(tokens, names, base)| Some((tokens, names.find(word)?, base)));
        runs.flat_map(|(tokens, word, base)| {
            tokens.iter().filter(move |it| it.symbol == word).map(move |it| base + it.start)
        })
    }

    /// All of them, with symbols of `names`, which are those of the preprocessor.
    pub fn into_vec(self, names: &mut Interner) -> Vec<Token> {
        if self.shared.is_empty() { self.own } else { self.written_out(0, &self.own, names) }
    }

    /// Those of some leading passages, and an end.
    pub fn of_leading(&self, passages: Range<usize>, names: &mut Interner) -> Vec<Token> {
        let passages = &self.leading()[passages];
        let mut tokens = Vec::with_capacity(passages.iter().map(|it| it.passage.token_count()).sum::<usize>() + 1);
        passages.iter().for_each(|placed| placed.passage.copy_to(&mut tokens, placed.base, names));
        tokens.push(Token::END);
        tokens
    }

    /// Those after the first `passages` leading ones, with symbols of `names` in place of the preprocessor's `own_names`.
    pub fn into_rest(mut self, passages: usize, own_names: &Interner, names: &mut Interner) -> Vec<Token> {
        self.own.iter_mut().for_each(|token| token.symbol = names.import(own_names, token.symbol));
        if passages == self.shared.len() { self.own } else { self.written_out(passages, &self.own, names) }
    }

    fn written_out(&self, first_passage: usize, own: &[Token], names: &mut Interner) -> Vec<Token> {
        let shared = &self.shared[first_passage..];
        let mut tokens =
            Vec::with_capacity(own.len() + shared.iter().map(|it| it.passage.token_count()).sum::<usize>());
        let mut copied = 0;
        for placed in shared {
            tokens.extend_from_slice(&own[std::mem::replace(&mut copied, placed.own_before)..placed.own_before]);
            placed.passage.copy_to(&mut tokens, placed.base, names);
        }
        tokens.extend_from_slice(&own[copied..]);
        tokens
    }

    pub(crate) fn runs<'a>(&'a self, own_names: &'a Interner) -> impl Iterator<Item = Run<'a>> {
        let mut given = 0;
        let with_own_before = move |placed: &'a Placed| {
            let own = &self.own[std::mem::replace(&mut given, placed.own_before)..placed.own_before];
            [(own, own_names, 0), (&*placed.passage.tokens, &placed.passage.names, placed.base)]
        };
        let last = &self.own[self.shared.last().map_or(0, |placed| placed.own_before)..];
        self.shared.iter().flat_map(with_own_before).chain([(last, own_names, 0)])
    }

    /// Each passage and its file's offset, after how many of the [others](Self::own) come before it.
    pub(crate) fn passages(&self) -> impl Iterator<Item = (usize, &Passage, u32)> {
        self.shared.iter().map(|placed| (placed.own_before, &*placed.passage, placed.base))
    }

    pub(crate) fn shift(&mut self, distance: u32) {
        self.own.iter_mut().for_each(|token| token.start += distance);
        self.shared.iter_mut().for_each(|placed| placed.base += distance);
    }

    pub(crate) fn own(&self) -> &[Token] {
        &self.own
    }

    /// To add to.
    pub(crate) fn own_mut(&mut self) -> &mut Vec<Token> {
        &mut self.own
    }

    pub(crate) fn add_passage(&mut self, passage: Arc<Passage>, base: u32) {
        self.shared_count += passage.token_count();
        self.shared.push(Placed { passage, base, own_before: self.own.len() });
    }

    /// Puts a passage in place of the tokens that it was made of, which are all but the first `kept`.
    pub(crate) fn replace_own(&mut self, kept: usize, passage: Arc<Passage>, base: u32) {
        self.own.truncate(kept);
        self.add_passage(passage, base);
    }
}
