//! The text that `-P` writes: it compiles to the same program, with diagnostics on the same lines.

use std::fmt::Write;

use hlslc_source::{Interner, SourceMap};

use crate::lexer::scan;
use crate::literal::quote;
use crate::preprocessor::Preprocessed;
use crate::token::{AFTER_SPACE, STARTS_LINE, TokenKind};

/// A longer run of empty lines becomes a `#line` directive.
const MAX_EMPTY_LINES: u32 = 8;

struct Printer<'a> {
    sources: &'a SourceMap,
    text: String,
    /// Where the end of `text` is, by the directives in it.
    file: &'a str,
    line: u32,
}

/// Prints tokens that were preprocessed with [`Settings::for_printing`](crate::Settings::for_printing).
pub fn print(preprocessed: &Preprocessed, sources: &SourceMap, names: &Interner) -> String {
    let mut printer = Printer { sources, text: String::new(), file: "", line: 0 };
    let mut pragmas = preprocessed.pragmas.iter().peekable();
    let mut previous = "";
    for (index, token) in preprocessed.tokens.iter().enumerate() {
        while let Some((_, offset, pragma)) = pragmas.next_if(|pragma| pragma.0 == index) {
            printer.start_line_at(*offset);
            let _ = write!(printer.text, "#pragma {pragma}");
            printer.end_line();
        }
        if token.kind == TokenKind::End {
            break;
        }
        let text = token.text(names);
        if token.has(STARTS_LINE) || printer.is_at_line_start() {
            let column = printer.start_line_at(token.start);
            printer.text.extend((1..column).map(|_| ' '));
        } else if token.has(AFTER_SPACE) || would_join(previous, text) {
            printer.text.push(' ');
        }
        printer.text.push_str(text);
        previous = text;
    }
    printer.end_line();
    printer.text
}

fn would_join(first: &str, second: &str) -> bool {
    let joined = [first, second].concat();
    scan(&joined).1 > first.len() || ["//", "/*", ".."].iter().any(|start| joined.starts_with(start))
}

impl Printer<'_> {
    fn is_at_line_start(&self) -> bool {
        self.text.is_empty() || self.text.ends_with('\n')
    }

    fn end_line(&mut self) {
        if !self.is_at_line_start() {
            self.text.push('\n');
            self.line = self.line.saturating_add(1);
        }
    }

    /// Starts a line that counts as that of `offset`, and gives its column.
    fn start_line_at(&mut self, offset: u32) -> u32 {
        self.end_line();
        let Some(position) = self.sources.position(offset) else { return 1 };
        match position.line.checked_sub(self.line) {
            Some(gap @ 0..=MAX_EMPTY_LINES) if position.file == self.file => self.text.extend((0..gap).map(|_| '\n')),
            _ => self.text += &format!("#line {} {}\n", position.line, quote(position.file)),
        }
        (self.file, self.line) = (position.file, position.line);
        position.column
    }
}
