//! The tokens that a stretch gives.

use std::sync::OnceLock;

use hlslc_source::{Interner, Symbol};

use crate::token::{Token, TokenKind};

/// Tokens that belong to no compilation: their offsets count from the start of their file, and their symbols are their
/// own.
#[derive(Debug)]
pub struct Passage {
    /// No other passage of the same [`Texts`](super::Texts) ever has it.
    pub id: u64,
    pub(crate) tokens: Box<[Token]>,
    pub(crate) names: Interner,
    /// How many more braces it opens than it closes.
    pub opened_braces: isize,
    /// Its part of a [fingerprint](crate::fingerprint).
    pub(crate) digest: OnceLock<u128>,
}

impl Passage {
    /// Of `tokens`, which are not none, from the file that starts at `base`.
    pub(super) fn new(tokens: &[Token], base: u32, outer_names: &Interner) -> Passage {
        let (mut names, mut opened_braces) = (Interner::with_capacity(tokens.len() / 16), 0);
        let localize = |token: &Token| {
            match token.kind {
                TokenKind::OpenBrace => opened_braces += 1,
                TokenKind::CloseBrace => opened_braces -= 1,
                _ => {}
            }
            Token { start: token.start - base, symbol: names.import(outer_names, token.symbol), ..*token }
        };
        let tokens = tokens.iter().map(localize).collect();
        Passage { id: 0, tokens, names, opened_braces, digest: OnceLock::new() }
    }

    pub fn token_count(&self) -> usize {
        self.tokens.len()
    }

    pub fn last_kind(&self) -> TokenKind {
        self.tokens.last().map_or(TokenKind::End, |token| token.kind)
    }

    /// Appends the tokens as they are in a file that starts at `base`.
    pub(crate) fn copy_to(&self, into: &mut Vec<Token>, base: u32, names: &mut Interner) {
        let symbols: Vec<Symbol> = self.names.symbols().map(|symbol| names.import(&self.names, symbol)).collect();
        let place =
            |token: &Token| Token { start: base + token.start, symbol: symbols[token.symbol.index()], ..*token };
        into.extend(self.tokens.iter().map(place));
    }

    /// Symbols are numbered in order of use, so equal tokens have equal ones.
    pub(super) fn has_tokens_of(&self, other: &Passage) -> bool {
        self.tokens == other.tokens && self.names.texts().eq(other.names.texts())
    }

    pub(super) fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&*self.tokens) + self.names.bytes()
    }
}
