//! Splits text into tokens, and skips text that needs none.
//!
//! The `logos` patterns of [`TokenKind`] define a token. [`Window`] is a fast path for runs of simple ones.
//!
//! A backslash that ends a line may fall anywhere. Between tokens it is skipped; inside one it takes a slow path.

use hlslc_source::search::{find_any_of_three, find_byte, find_each};
use hlslc_source::{Interner, Symbol};
use logos::Logos;

use crate::token::{AFTER_SPACE, STARTS_LINE, Token, TokenKind};
use crate::window::{Stop, Window};

/// How many bytes after a token can decide where it ends, as `#INF` does after `1.`.
const LOOKAHEAD: usize = 4;

/// A position in a text. It holds no borrow, so that files can be added while others are being read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cursor {
    pub index: usize,
    /// The offset of the text's first byte.
    base: u32,
    /// The flags of the next token.
    flags: u8,
    /// The offset of a block comment that never ends.
    pub open_comment: Option<u32>,
}

impl Cursor {
    pub fn new(base: u32) -> Self {
        Cursor { index: 0, base, flags: STARTS_LINE, open_comment: None }
    }

    pub fn base(&self) -> u32 {
        self.base
    }

    /// The same position in another inclusion of the text.
    pub fn moved_to(self, base: u32) -> Self {
        Cursor { base, open_comment: self.open_comment.map(|offset| offset - self.base + base), ..self }
    }

    pub fn offset(&self) -> u32 {
        self.base + self.index as u32
    }

    /// The next token, or `End` at the end of the text.
    pub fn next(&mut self, text: &str, names: &mut Interner) -> Token {
        self.advance::<true>(text, names)
    }

    /// Appends tokens up to the first that `is_plain` refuses, which is left to be read again.
    pub fn copy_while(
        &mut self,
        text: &str,
        names: &mut Interner,
        into: &mut Vec<Token>,
        is_plain: impl Fn(Token) -> bool,
    ) {
        let refused = 'windows: loop {
            let origin = self.index;
            let mut window = Window::new(&text.as_bytes()[origin..], self.offset(), self.flags);
            loop {
                let stop = window.as_mut().map_or(Stop::Other, |window| window.copy_known(names, into, &is_plain));
                if let Some(Window { index: index @ 1.., .. }) = window {
                    (self.index, self.flags) = (origin + index, 0);
                }
                let token = match stop {
                    Stop::Read { token, lacks_symbol: false } => token,
                    Stop::Read { token, .. } => Token {
                        symbol: names.intern(&text[self.index - usize::from(token.extent)..self.index]),
                        ..token
                    },
                    Stop::Edge if self.index > origin => continue 'windows,
                    Stop::Edge | Stop::Other => self.advance::<true>(text, names),
                };
                if !is_plain(token) {
                    break 'windows token;
                }
                into.push(token);
                if !window.as_mut().is_some_and(|window| window.resume_at(self.index - origin)) {
                    continue 'windows;
                }
            }
        };
        self.return_to(refused);
    }

    /// Makes a token of this text the next one.
    pub fn return_to(&mut self, token: Token) {
        (self.index, self.flags) = ((token.start - self.base) as usize, token.flags);
    }

    /// The next token, or `End` at the end of the line.
    pub fn next_in_line(&mut self, text: &str, names: &mut Interner) -> Token {
        self.advance::<false>(text, names)
    }

    #[inline(never)]
    fn advance<const PAST_LINE: bool>(&mut self, text: &str, names: &mut Interner) -> Token {
        self.skip_space::<PAST_LINE>(text.as_bytes());
        match text.as_bytes().get(self.index) {
            None | Some(b'\n') => self.finish(TokenKind::End, Symbol::EMPTY, 0),
            Some(_) => self.token(text, names),
        }
    }

    /// Skips space, and gives the first byte of the next token if it is on this line.
    pub fn peek_in_line(&mut self, text: &str) -> Option<u8> {
        self.skip_space::<false>(text.as_bytes());
        text.as_bytes().get(self.index).copied().filter(|&byte| byte != b'\n')
    }

    /// The first byte of the next token.
    pub fn peek(mut self, text: &str) -> Option<u8> {
        self.skip_space::<true>(text.as_bytes());
        text.as_bytes().get(self.index).copied()
    }

    /// Moves to the line break that ends this line, minding comments, quotes and continuations.
    pub fn skip_line(&mut self, text: &str) {
        let bytes = text.as_bytes();
        // Quotes matter only if they could hide a comment or a continuation.
        let special = find_any_of_three(b'\n', b'/', b'\\', &bytes[self.index..]).map(|distance| self.index + distance);
        if let Some(line_break) = special.filter(|&index| bytes[index] == b'\n') {
            self.index = line_break;
            return;
        }
        let is_special = |byte: &u8| matches!(byte, b'\n' | b'/' | b'\\' | b'"' | b'\'');
        while let Some(byte) = self.peek_in_line(text) {
            let rest = &bytes[self.index..];
            let quoted = || quoted_length(rest).unwrap_or_else(|| prose_length(rest));
            self.index += if matches!(byte, b'"' | b'\'') { quoted() } else { 1 };
            let rest = &bytes[self.index..];
            self.index += rest.iter().position(is_special).unwrap_or(rest.len());
        }
    }

    /// Reads the rest of this line as plain text, in which nothing opens a comment.
    pub fn message(&mut self, text: &str) -> String {
        let start = self.index;
        self.index = line_end(text.as_bytes(), start);
        let mut message = String::new();
        for line in text[start..self.index].split_inclusive('\n') {
            message += line.strip_suffix('\n').and_then(|it| it.trim_ascii_end().strip_suffix('\\')).unwrap_or(line);
        }
        message.trim_ascii().to_owned()
    }

    /// Moves past the `#` of the next directive after this line, unless the text ends first.
    pub fn skip_to_directive(&mut self, text: &str) -> bool {
        loop {
            self.skip_line(text);
            self.skip_space::<true>(text.as_bytes());
            match text.as_bytes().get(self.index) {
                None => return false,
                Some(b'#') => {
                    self.index += 1;
                    return true;
                }
                Some(_) => {}
            }
        }
    }

    #[inline]
    fn skip_space<const PAST_LINE: bool>(&mut self, bytes: &[u8]) {
        let mut index = self.index;
        while let Some(&byte) = bytes.get(index) {
            match byte {
                b' ' | b'\t' | b'\r' | b'\x0b' | b'\x0c' | b'\0' => index += 1,
                b'\n' if PAST_LINE => {
                    self.flags |= STARTS_LINE;
                    index += 1;
                }
                b'/' => {
                    let second = after_splices(bytes, index + 1);
                    index = match bytes.get(second) {
                        Some(b'/') => line_end(bytes, second),
                        Some(b'*') => self.block_comment_end(bytes, index, second + 1),
                        _ => break,
                    };
                }
                b'\\' => {
                    let Some(length) = splice_length(&bytes[index..]) else { break };
                    index += length;
                    continue;
                }
                _ => break,
            }
            self.flags |= AFTER_SPACE;
        }
        self.index = index;
    }

    /// The comment is opened at `start`, and its text begins at `inside`.
    fn block_comment_end(&mut self, bytes: &[u8], start: usize, inside: usize) -> usize {
        let body = &bytes[inside..];
        match find_each(b'/', body).find(|&slash| without_final_splices(&body[..slash]).ends_with(b"*")) {
            Some(slash) => inside + slash + 1,
            None => {
                self.open_comment = Some(self.base + start as u32);
                bytes.len()
            }
        }
    }

    #[inline]
    fn token(&mut self, text: &str, names: &mut Interner) -> Token {
        let rest = &text[self.index..];
        let (kind, length) = scan(rest);
        let is_quoted = matches!(kind, TokenKind::String | TokenKind::Character | TokenKind::Unknown);
        // A continuation just after the token may hide more of it.
        let reach = if matches!(kind, TokenKind::Dot | TokenKind::Number) { LOOKAHEAD } else { 1 };
        let is_cut = rest.as_bytes()[length..].iter().take(reach).any(|&byte| byte == b'\\');
        if is_cut || (is_quoted && rest[..length].contains('\n')) {
            return self.spliced_token(rest, length, names);
        }
        self.finish(kind, symbol_of(kind, &rest[..length], names), length)
    }

    /// Lexes a token that a continued line may run through.
    #[cold]
    fn spliced_token(&mut self, rest: &str, known_length: usize, names: &mut Interner) -> Token {
        let (mut joined, mut ends) = (String::new(), Vec::new());
        let (mut index, mut wanted) = (0, known_length + 2 * LOOKAHEAD);
        loop {
            while joined.len() < wanted && index < rest.len() {
                if let Some(length) = splice_length(&rest.as_bytes()[index..]) {
                    index += length;
                } else if let Some(character) = rest[index..].chars().next() {
                    joined.push(character);
                    index += character.len_utf8();
                    ends.resize(joined.len(), index);
                }
            }
            let (kind, length) = scan(&joined);
            if length + LOOKAHEAD < joined.len() || index == rest.len() {
                return self.finish(kind, symbol_of(kind, &joined[..length], names), ends[length - 1]);
            }
            wanted *= 2;
        }
    }

    #[inline]
    fn finish(&mut self, kind: TokenKind, symbol: Symbol, length: usize) -> Token {
        let (start, extent) = (self.offset(), u16::try_from(length).unwrap_or(u16::MAX));
        self.index += length;
        Token { kind, flags: std::mem::take(&mut self.flags), extent, start, symbol }
    }
}

#[inline]
fn symbol_of(kind: TokenKind, spelling: &str, names: &mut Interner) -> Symbol {
    use TokenKind::{Character, Identifier, Number, String, Unknown};
    if matches!(kind, Identifier | Number | String | Character | Unknown) {
        names.intern(spelling)
    } else {
        Symbol::EMPTY
    }
}

/// The kind and length of the token that `text` starts with.
#[inline]
pub(crate) fn scan(text: &str) -> (TokenKind, usize) {
    let mut lexer = TokenKind::lexer(text);
    match lexer.next() {
        None => (TokenKind::End, 0),
        Some(Ok(TokenKind::Number)) => (TokenKind::Number, number_length(text.as_bytes())),
        Some(Ok(kind @ (TokenKind::String | TokenKind::Character))) => {
            let bytes = text.as_bytes();
            quoted_length(bytes).map_or_else(|| (TokenKind::Unknown, prose_length(bytes)), |length| (kind, length))
        }
        Some(Ok(TokenKind::Identifier))
            if text.as_bytes().get(lexer.span().end).is_some_and(|byte| !byte.is_ascii()) =>
        {
            (TokenKind::Identifier, unicode_identifier_length(text))
        }
        Some(Ok(kind)) => (kind, lexer.span().end),
        Some(Err(())) if text.starts_with(char::is_alphabetic) => {
            (TokenKind::Identifier, unicode_identifier_length(text))
        }
        Some(Err(())) if text.starts_with('.') => (TokenKind::Dot, 1),
        Some(Err(())) => (TokenKind::Unknown, text.chars().next().map_or(0, char::len_utf8)),
    }
}

#[cold]
fn unicode_identifier_length(text: &str) -> usize {
    text.find(|character: char| !character.is_alphanumeric() && !matches!(character, '_' | '$')).unwrap_or(text.len())
}

/// As in C, except that a dot before a swizzle (`1.xx`) ends the number and that `1.#INF` is one.
fn number_length(bytes: &[u8]) -> usize {
    let mut length = 1;
    loop {
        length += bytes[length..].iter().take_while(|byte| byte.is_ascii_digit()).count();
        length += match &bytes[length - 1..] {
            [_, b'.', b'x' | b'r', ..] => return length,
            [_, b'#', b'I', b'N', b'F', ..] => 4,
            [b'e' | b'E', b'+' | b'-', ..] => 1,
            [b'p' | b'P', b'+' | b'-', ..] if matches!(bytes, [b'0', b'x' | b'X', ..]) => 1,
            [_, b'.' | b'_' | b'a'..=b'z' | b'A'..=b'Z', ..] => 1,
            _ => return length,
        };
    }
}

/// The length of the string or character that `bytes` starts with, if it closes on its line.
fn quoted_length(bytes: &[u8]) -> Option<usize> {
    let mut index = 1;
    loop {
        index += match *bytes.get(index)? {
            b'\n' => return None,
            b'\\' => splice_length(&bytes[index..]).unwrap_or_else(|| after_splices(bytes, index + 1) + 1 - index),
            byte if byte == bytes[0] => return Some(index + 1),
            _ => 1,
        };
    }
}

/// A quote that never closes, as in prose, takes the rest of its line.
#[cold]
fn prose_length(bytes: &[u8]) -> usize {
    let line = &bytes[..line_end(bytes, 0)];
    line.strip_suffix(b"\r").unwrap_or(line).len()
}

/// The length of the backslash, blanks and line break that `bytes` starts with.
fn splice_length(bytes: &[u8]) -> Option<usize> {
    let after = bytes.strip_prefix(b"\\")?;
    let blanks = after.iter().position(|&byte| !is_splice_blank(byte))?;
    (after[blanks] == b'\n').then_some(blanks + 2)
}

#[inline]
fn after_splices(bytes: &[u8], mut index: usize) -> usize {
    while let Some(length) = splice_length(&bytes[index..]) {
        index += length;
    }
    index
}

#[inline]
fn without_final_splices(mut bytes: &[u8]) -> &[u8] {
    while let [line @ .., b'\n'] = bytes
        && let Some(last) = line.iter().rposition(|&byte| !is_splice_blank(byte))
        && line[last] == b'\\'
    {
        bytes = &line[..last];
    }
    bytes
}

fn is_splice_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\r')
}

/// The index of the first line break from `index` on that no backslash continues.
fn line_end(bytes: &[u8], mut index: usize) -> usize {
    while let Some(distance) = find_byte(b'\n', &bytes[index..]) {
        if !bytes[index..index + distance].trim_ascii_end().ends_with(b"\\") {
            return index + distance;
        }
        index += distance + 1;
    }
    bytes.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spellings(text: &str) -> Vec<(TokenKind, String)> {
        let (mut names, mut tokens) = (Interner::default(), Vec::new());
        Cursor::new(1).copy_while(text, &mut names, &mut tokens, |token| token.kind != TokenKind::End);
        tokens.iter().map(|token| (token.kind, token.text(&names).to_owned())).collect()
    }

    #[test]
    fn a_continuation_changes_nothing_wherever_it_falls() {
        let text = "a1 /* x * / **/ b // c\n 1.5e+3f 1.xx 1.#INF .5 0x1p-2 ... >>= ## :: \"q\\\"\\\\\" '\\n' é /= / c /*/ */ d";
        let text = [text, &" ".repeat(128)].concat();
        for splice in ["\\\n", "\\ \r\n", "\\\n\\\n"] {
            for (index, _) in text.char_indices() {
                let spliced = [&text[..index], splice, &text[index..]].concat();
                assert_eq!(spellings(&spliced), spellings(&text), "in {spliced:?}");
            }
        }
    }
}
