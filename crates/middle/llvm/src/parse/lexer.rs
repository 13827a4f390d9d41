//! Splits text into tokens, one at a time.

use std::borrow::Cow;

use crate::text::is_name_byte;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// A keyword or a number.
    Word,
    /// A word or string, and a colon.
    Label,
    String,
    /// `%name`
    Local,
    /// `@name`
    Global,
    /// `$name`
    Comdat,
    /// `!name`
    Metadata,
    /// `#0`
    Group,
    /// Any other character.
    Mark,
    /// A string that runs to the end of the text.
    Unterminated,
    End,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub offset: usize,
}

impl<'a> Token<'a> {
    /// The first token at or after `offset`.
    pub fn at(source: &'a str, offset: usize) -> Token<'a> {
        let rest = skip_blanks(&source[offset..]);
        let (kind, length) = classify(rest);
        Token { kind, text: &rest[..length], offset: source.len() - rest.len() }
    }

    /// The text without a sigil or a colon.
    pub fn payload(&self) -> &'a str {
        match self.kind {
            Kind::Label => &self.text[..self.text.len() - 1],
            Kind::Local | Kind::Global | Kind::Comdat | Kind::Metadata | Kind::Group => &self.text[1..],
            _ => self.text,
        }
    }

    /// The payload without quotes, and with `\XX` and `\\` replaced. As in LLVM, any other backslash stays.
    pub fn bytes(&self) -> Cow<'a, [u8]> {
        let mut rest = self.payload().trim_matches('"');
        let mut bytes = Vec::new();
        while let Some((before, after)) = rest.split_once('\\') {
            let digits = after.get(..2).filter(|digits| digits.bytes().all(|digit| digit.is_ascii_hexdigit()));
            let byte = digits.and_then(|digits| u8::from_str_radix(digits, 16).ok());
            bytes.extend(before.bytes().chain([byte.unwrap_or(b'\\')]));
            rest = if byte.is_some() { &after[2..] } else { after.strip_prefix('\\').unwrap_or(after) };
        }
        if bytes.is_empty() { rest.as_bytes().into() } else { [&bytes, rest.as_bytes()].concat().into() }
    }
}

fn skip_blanks(mut rest: &str) -> &str {
    loop {
        rest = rest.trim_ascii_start();
        match rest.strip_prefix(';') {
            Some(comment) => rest = &comment[comment.find('\n').unwrap_or(comment.len())..],
            None => return rest,
        }
    }
}

/// The kind and length of the token that starts `rest`.
fn classify(rest: &str) -> (Kind, usize) {
    let Some(first) = rest.chars().next() else { return (Kind::End, 0) };
    let (kind, sigil) = match first {
        '%' => (Kind::Local, 1),
        '@' => (Kind::Global, 1),
        '$' => (Kind::Comdat, 1),
        '!' => (Kind::Metadata, 1),
        '#' => (Kind::Group, 1),
        '"' => (Kind::String, 0),
        _ => (Kind::Word, 0),
    };
    let body = &rest[sigil..];
    let length = match body.strip_prefix('"') {
        // `!"text"` is a mark and a string.
        Some(_) if kind == Kind::Metadata => 0,
        Some(inside) => match inside.find('"') {
            Some(close) => close + 2,
            None => return (Kind::Unterminated, rest.len()),
        },
        None => {
            let also = if kind == Kind::Word { b'+' } else { b'\\' };
            body.bytes().take_while(|&byte| is_name_byte(byte) || byte == b'$' || byte == also).count()
        }
    };
    match length {
        0 => (Kind::Mark, first.len_utf8()),
        _ if sigil == 0 && body[length..].starts_with(':') => (Kind::Label, length + 1),
        _ => (kind, sigil + length),
    }
}
