//! Files that are lexed once for many compilations.
//!
//! The lexer's only state between tokens is its position. So wherever it starts a token that the shared list also has,
//! the rest of the list is what it would go on to find, and can be copied. Directives and macros still go through it.

use std::sync::Arc;

use hlslc_source::{Interner, Symbol};

use crate::lexer::Cursor;
use crate::token::{Token, TokenKind};

/// All the tokens of a file, whatever its conditionals say, with offsets and symbols of their own.
#[derive(Debug)]
pub struct Lexed {
    tokens: Vec<Token>,
    names: Interner,
}

impl Lexed {
    pub fn new(text: &str) -> Lexed {
        let (mut tokens, mut names) = Default::default();
        Cursor::new(0).copy_while(text, &mut names, &mut tokens, |token| token.kind != TokenKind::End);
        Lexed { tokens, names }
    }
}

/// One inclusion of a [`Lexed`] file.
pub(crate) struct Replay {
    file: Arc<Lexed>,
    /// No earlier token is still to be read.
    next: usize,
    /// The compilation's symbol for each of the file's, or the empty one until it is needed.
    symbols: Vec<Symbol>,
}

impl Replay {
    pub fn new(file: Arc<Lexed>) -> Replay {
        Replay { next: 0, symbols: vec![Symbol::EMPTY; file.names.count()], file }
    }

    /// As [`Cursor::copy_while`], but it may stop earlier.
    pub fn copy_while(
        &mut self,
        cursor: &mut Cursor,
        text: &str,
        names: &mut Interner,
        into: &mut Vec<Token>,
        is_plain: impl Fn(Token) -> bool,
    ) {
        let base = cursor.offset() - cursor.index as u32;
        let mut token = { *cursor }.next(text, names);
        if !is_plain(token) {
            return;
        }
        let Lexed { tokens, names: own_names } = &*self.file;
        let mut next = self.next + count_before(&tokens[self.next..], token.start - base);
        if tokens.get(next).is_none_or(|shared| shared.start != token.start - base) {
            return;
        }
        // The last token is left to the lexer, which has to see what follows it.
        for shared in &tokens[next + 1..] {
            into.push(token);
            next += 1;
            let symbol = &mut self.symbols[shared.symbol.index()];
            if (*symbol == Symbol::EMPTY) != (shared.symbol == Symbol::EMPTY) {
                *symbol = names.intern(own_names.text(shared.symbol));
            }
            token = Token { start: base + shared.start, symbol: *symbol, ..*shared };
            if !is_plain(token) {
                break;
            }
        }
        self.next = next;
        cursor.return_to(token);
    }
}

/// How many tokens start before `offset`. That is few after a macro, and many after a skipped conditional.
fn count_before(tokens: &[Token], offset: u32) -> usize {
    let mut bound = 2;
    while tokens.get(bound).is_some_and(|token| token.start < offset) {
        bound *= 4;
    }
    tokens[..bound.min(tokens.len())].partition_point(|token| token.start < offset)
}
