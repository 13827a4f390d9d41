//! The text that `-P` writes: it compiles to the same program, with diagnostics on the same lines.

use std::fmt::Write;

use hlslc_source::{Interner, Positions, SourceMap};

use crate::lexer::scan;
use crate::literal::quote;
use crate::preprocessor::Preprocessed;
use crate::token::{AFTER_SPACE, STARTS_LINE, TokenKind};

/// A longer run of empty lines becomes a `#line` directive.
const MAX_EMPTY_LINES: u32 = 8;
const TYPICAL_TOKEN_BYTES: usize = 4;

struct Printer<'a> {
    positions: Positions<'a>,
    text: String,
    /// Where the end of `text` is, by the directives in it.
    file: &'a str,
    line: u32,
}

/// Prints tokens that were preprocessed with [`Settings::for_printing`](crate::Settings::for_printing).
pub fn print(preprocessed: &Preprocessed, sources: &SourceMap, names: &Interner) -> String {
    let text = String::with_capacity(preprocessed.tokens.len() * TYPICAL_TOKEN_BYTES);
    let mut printer = Printer { positions: sources.positions(), text, file: "", line: 0 };
    let mut pragmas = preprocessed.pragmas.iter().peekable();
    // `None` at the start of a line.
    let (mut index, mut previous) = (0, None);
    for (tokens, names, base) in preprocessed.tokens.runs(names) {
        for token in tokens {
            while let Some((_, offset, pragma)) = pragmas.next_if(|pragma| pragma.0 == index) {
                printer.start_line_at(*offset);
                let _ = write!(printer.text, "#pragma {pragma}");
                previous = None;
            }
            index += 1;
            if token.kind == TokenKind::End {
                break;
            }
            let current = (token.kind, token.text(names));
            match previous.replace(current).filter(|_| !token.has(STARTS_LINE)) {
                Some(previous) if !token.has(AFTER_SPACE) && !would_join(previous, current) => {}
                Some(_) => printer.text.push(' '),
                None => {
                    let column = printer.start_line_at(base + token.start);
                    printer.text.extend((1..column).map(|_| ' '));
                }
            }
            match *current.1.as_bytes() {
                [only] => printer.text.push(char::from(only & 0x7f)),
                _ => printer.text.push_str(current.1),
            }
        }
    }
    printer.end_line();
    printer.text
}

#[inline]
fn would_join(first: (TokenKind, &str), second: (TokenKind, &str)) -> bool {
    use TokenKind::*;
    let is_delimiter = |kind| {
        matches!(kind, OpenParen | CloseParen | OpenBracket | CloseBracket | OpenBrace | CloseBrace | Comma | Semicolon)
    };
    match (first.0, second.0) {
        (Unknown, _) => are_lexed_as_one(first.1, second.1),
        (first, second) if is_delimiter(first) || is_delimiter(second) => false,
        (Identifier, other) | (other, Identifier) if other.punctuation().is_some() => false,
        _ => are_lexed_as_one(first.1, second.1),
    }
}

#[inline(never)]
fn are_lexed_as_one(first: &str, second: &str) -> bool {
    let joined = [first, second].concat();
    scan(&joined).1 > first.len() || ["//", "/*", ".."].iter().any(|start| joined.starts_with(start))
}

impl Printer<'_> {
    fn end_line(&mut self) {
        if !self.text.is_empty() && !self.text.ends_with('\n') {
            self.text.push('\n');
            self.line = self.line.saturating_add(1);
        }
    }

    /// Starts a line that counts as that of `offset`, and gives its column.
    fn start_line_at(&mut self, offset: u32) -> u32 {
        self.end_line();
        let Some(position) = self.positions.of(offset) else { return 1 };
        let is_same_file = std::ptr::eq(position.file, self.file) || position.file == self.file;
        match position.line.checked_sub(self.line) {
            Some(gap @ 0..=MAX_EMPTY_LINES) if is_same_file => self.text.extend((0..gap).map(|_| '\n')),
            _ => _ = writeln!(self.text, "#line {} {}", position.line, quote(position.file)),
        }
        (self.file, self.line) = (position.file, position.line);
        position.column
    }
}
