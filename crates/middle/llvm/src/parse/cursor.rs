//! A place among the tokens, and the words, numbers and names that can be taken there.

use std::borrow::Cow;
use std::collections::hash_map::Entry;
use std::str::FromStr;

use rustc_hash::FxHashMap;

use super::lexer::{Kind, Token};
use super::{ParseError, Result};

/// The largest alignment that LLVM allows.
const MAX_ALIGN: u32 = 1 << 29;
const LONGEST_QUOTE: usize = 60;

/// `%5` and `%"5"` differ.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Name<'a> {
    Number(u32),
    Text(Cow<'a, [u8]>),
}

impl Name<'_> {
    /// What a module holds, which for a number is nothing.
    pub fn text(&self) -> String {
        match self {
            Name::Number(_) => String::new(),
            Name::Text(bytes) => String::from_utf8_lossy(bytes).into_owned(),
        }
    }
}

/// A copy marks a place to come back to, or to blame.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    source: &'a str,
    first_position: u32,
    pub token: Token<'a>,
}

impl<'a> Cursor<'a> {
    pub fn new(source: &'a str, first_position: u32) -> Self {
        Cursor { source, first_position, token: Token::at(source, 0) }
    }

    /// The place after this token.
    pub fn following(&self) -> Self {
        Cursor { token: Token::at(self.source, self.token.offset + self.token.text.len()), ..*self }
    }

    /// Moves on, and gives the place that was left.
    pub fn advance(&mut self) -> Self {
        std::mem::replace(self, self.following())
    }

    pub fn position(&self) -> u32 {
        self.first_position + self.token.offset as u32
    }

    pub fn error(&self, message: impl Into<String>) -> ParseError {
        ParseError { message: message.into(), span: self.position()..self.position() + self.token.text.len() as u32 }
    }

    /// The token in quotes, and what is wrong with it.
    pub fn blame(&self, fault: &str) -> ParseError {
        self.error(format!("{} {fault}", self.description()))
    }

    pub fn unexpected(&self, wanted: &str) -> ParseError {
        self.error(format!("expected {wanted}, found {}", self.description()))
    }

    fn description(&self) -> String {
        let line = self.token.text.lines().next().unwrap_or_default();
        let shown = line.chars().take(LONGEST_QUOTE).map(|it| match it.is_control() {
            true => it.escape_default().to_string(),
            false => it.to_string(),
        });
        if self.token.kind == Kind::End { "the end".to_owned() } else { format!("'{}'", shown.collect::<String>()) }
    }

    /// Whether the token is this keyword or mark.
    pub fn is(&self, text: &str) -> bool {
        self.token.text == text
    }

    pub fn eat(&mut self, text: &str) -> bool {
        self.eat_with(|found| (found == text).then_some(())).is_some()
    }

    /// Takes the token if `read` makes something of its text.
    pub fn eat_with<T>(&mut self, read: impl FnOnce(&'a str) -> Option<T>) -> Option<T> {
        read(self.token.text).inspect(|_| _ = self.advance())
    }

    pub fn expect(&mut self, text: &str) -> Result<()> {
        if self.eat(text) { Ok(()) } else { Err(self.unexpected(&format!("'{text}'"))) }
    }

    pub fn expect_with<T>(&mut self, wanted: &str, read: impl FnOnce(&'a str) -> Option<T>) -> Result<T> {
        self.eat_with(read).ok_or_else(|| self.unexpected(wanted))
    }

    pub fn take(&mut self, kind: Kind, wanted: &str) -> Result<Self> {
        if self.token.kind == kind { Ok(self.advance()) } else { Err(self.unexpected(wanted)) }
    }

    /// Takes a comma and `keyword`, if both are there.
    pub fn eat_clause(&mut self, keyword: &str) -> bool {
        self.is(",") && self.following().is(keyword) && self.eat(",") && self.eat(keyword)
    }

    /// Takes the comma before an item of a list, or else the mark that closes the list.
    pub fn list_goes_on(&mut self, is_first: bool, close: &str) -> Result<bool> {
        match () {
            () if self.eat(close) => Ok(false),
            () if is_first || self.eat(",") => Ok(true),
            () => Err(self.unexpected(&format!("',' or '{close}'"))),
        }
    }

    pub fn number<T: FromStr>(&mut self) -> Result<T> {
        self.expect_with("a number in range", |text| text.parse().ok())
    }

    pub fn number_in_parentheses<T: FromStr>(&mut self) -> Result<T> {
        self.expect("(")?;
        let number = self.number()?;
        self.expect(")").map(|()| number)
    }

    /// The number after `align`.
    pub fn alignment(&mut self) -> Result<u32> {
        let is_allowed = |&bytes: &u32| bytes.is_power_of_two() && bytes <= MAX_ALIGN;
        self.expect_with("a power of two, up to 2^29", |text| text.parse().ok().filter(is_allowed))
    }

    /// `, align N`, or 0.
    pub fn alignment_clause(&mut self) -> Result<u32> {
        if self.eat_clause("align") { self.alignment() } else { Ok(0) }
    }

    pub fn string(&mut self) -> Result<Cow<'a, [u8]>> {
        Ok(self.take(Kind::String, "a string")?.token.bytes())
    }

    pub fn text(&mut self) -> Result<String> {
        Ok(String::from_utf8_lossy(&self.string()?).into_owned())
    }

    /// The name that the token spells.
    pub fn name(&self) -> Name<'a> {
        let payload = self.token.payload();
        match payload.parse() {
            Ok(number) if !payload.starts_with('+') => Name::Number(number),
            _ => Name::Text(self.token.bytes()),
        }
    }

    /// Enters the token's name in `table`.
    pub fn define<T>(&self, table: &mut FxHashMap<Name<'a>, T>, meaning: T) -> Result<()> {
        match table.entry(self.name()) {
            Entry::Occupied(_) => Err(self.blame("is defined twice")),
            Entry::Vacant(entry) => Ok(_ = entry.insert(meaning)),
        }
    }

    /// Takes a name that `table` has.
    pub fn take_defined<'t, T>(&mut self, table: &'t FxHashMap<Name<'a>, T>) -> Result<&'t T> {
        let used = self.advance();
        table.get(&used.name()).ok_or_else(|| used.blame("is not defined"))
    }
}
