//! Typed access to a TOML document, with errors that name the line and the key.
//!
//! Internal to hlslc: this crate has no stable interface.

mod syntax;

use std::fmt::Display;
use std::ops::RangeInclusive;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

/// What is wrong with a document. It displays as what follows `file:` in a diagnostic.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{line}: error: {message}")]
pub struct Error {
    /// From 1.
    pub line: usize,
    pub message: String,
}

pub type Result<T> = std::result::Result<T, Error>;

pub struct Document<'a> {
    text: &'a str,
    line_breaks: Vec<usize>,
    entries: DeTable<'a>,
}

/// A value in the document.
#[derive(Clone, Copy)]
pub struct Item<'a> {
    document: &'a Document<'a>,
    key: &'a str,
    value: &'a Spanned<DeValue<'a>>,
}

/// A number, as the document spells it.
#[derive(Clone, Copy, Debug)]
pub enum Number {
    Integer(i128),
    Float(f64),
}

pub struct Table<'a> {
    document: &'a Document<'a>,
    entries: &'a DeTable<'a>,
    pub line: usize,
}

impl<'a> Document<'a> {
    pub fn parse(text: &'a str) -> Result<Self> {
        let line_breaks = text.match_indices('\n').map(|found| found.0).collect();
        let empty = Document { text, line_breaks, entries: DeTable::new() };
        match DeTable::parse(text) {
            Ok(entries) => Ok(Document { entries: entries.into_inner(), ..empty }),
            Err(error) => {
                let offset = error.span().map_or(0, |span| span.start);
                Err(Error { line: empty.line_at(offset), message: syntax::explain(text, offset, error.message()) })
            }
        }
    }

    /// The top-level table, if its `version` is the one given. `kind` says what the file is, such as "a job file".
    pub fn root(&'a self, kind: &str, version: u32) -> Result<Table<'a>> {
        let root = Table { document: self, entries: &self.entries, line: 1 };
        let found =
            root.get("version").ok_or_else(|| root.error(format!("{kind} starts with `version = {version}`")))?;
        found.integer(version..=version).map_err(|_| found.must_be(format!("{version} for this release of hlslc")))?;
        Ok(root)
    }

    fn line_at(&self, offset: usize) -> usize {
        1 + self.line_breaks.partition_point(|&line_break| line_break < offset)
    }
}

fn listed<'a>(words: impl Iterator<Item = &'a str>) -> String {
    words.map(|word| format!("`{word}`")).collect::<Vec<_>>().join(", ")
}

impl<'a> Table<'a> {
    pub fn error(&self, message: impl Display) -> Error {
        Error { line: self.line, message: message.to_string() }
    }

    fn items(&self) -> impl Iterator<Item = Item<'a>> {
        let document = self.document;
        self.entries.iter().map(move |(key, value)| Item { document, key: key.get_ref(), value })
    }

    /// Every value, in the order of the text.
    pub fn in_order(&self) -> Vec<Item<'a>> {
        let mut items: Vec<_> = self.items().collect();
        items.sort_by_key(|item| item.value.span().start);
        items
    }

    /// Refuses any key that is not in one of `lists`.
    pub fn check_keys(&self, lists: &[&[&str]]) -> Result<()> {
        let known = lists.concat();
        let unknown = self.items().find(|item| !known.contains(&item.key));
        unknown.map_or(Ok(()), |item| Err(item.error(format!("is not a key here; use {}", listed(known.into_iter())))))
    }

    pub fn get(&self, key: &str) -> Option<Item<'a>> {
        self.items().find(|item| item.key == key)
    }

    pub fn read<T>(&self, key: &str, read: impl FnOnce(Item<'a>) -> Result<T>) -> Result<Option<T>> {
        self.get(key).map(read).transpose()
    }

    pub fn require(&self, key: &str) -> Result<Item<'a>> {
        self.get(key).ok_or_else(|| self.error(format!("`{key}` is missing")))
    }

    /// The only one of `keys` that is present, if any is.
    pub fn at_most_one(&self, keys: &[&str]) -> Result<Option<Item<'a>>> {
        let mut present = keys.iter().filter_map(|key| self.get(key));
        match (present.next(), present.next()) {
            (Some(first), Some(second)) => Err(second.error(format!("cannot be given with `{}`", first.key))),
            (first, _) => Ok(first),
        }
    }

    /// Each element of the list at `key`, which need not be there.
    pub fn list<T>(&self, key: &str, read: impl FnMut(Item<'a>) -> Result<T>) -> Result<Vec<T>> {
        self.get(key).map_or(Ok(Vec::new()), |list| list.elements()?.map(read).collect())
    }

    pub fn one_of(&self, keys: &[&str]) -> Result<Item<'a>> {
        self.at_most_one(keys)?.ok_or_else(|| self.error(format!("one of {} is needed", listed(keys.iter().copied()))))
    }

    /// The tables written as `[[key]]`.
    pub fn tables(&self, key: &str) -> Result<Vec<Table<'a>>> {
        let Some(list) = self.get(key) else { return Ok(Vec::new()) };
        let wrong = || list.error(format!("must be written as [[{key}]]"));
        list.elements().map_err(|_| wrong())?.map(|item| item.table().map_err(|_| wrong())).collect()
    }
}

impl<'a> Item<'a> {
    pub fn key(&self) -> &'a str {
        self.key
    }

    pub fn line(&self) -> usize {
        self.document.line_at(self.value.span().start)
    }

    /// The text of the value, with any quotes.
    pub fn spelling(&self) -> &'a str {
        self.document.text.get(self.value.span()).unwrap_or_default()
    }

    /// `predicate` follows the key, as in "`count` must be ...".
    pub fn error(&self, predicate: impl Display) -> Error {
        Error { line: self.line(), message: format!("`{}` {predicate}", self.key) }
    }

    pub fn must_be(&self, kind: impl Display) -> Error {
        self.error(format!("must be {kind}, not {}", self.spelling().lines().next().unwrap_or_default()))
    }

    pub fn string(self) -> Result<String> {
        self.value.get_ref().as_str().map(str::to_owned).ok_or_else(|| self.must_be("a string"))
    }

    /// A string without the control characters that `"shaders\new"` would hold by accident.
    pub fn single_line(self) -> Result<String> {
        let text = self.string()?;
        match text.contains(char::is_control) {
            true => {
                Err(self.error(format!("has a control character, such as \\n or \\t; {}", syntax::BACKSLASH_ADVICE)))
            }
            false => Ok(text),
        }
    }

    /// A path, with `/` between folders.
    pub fn path(self) -> Result<String> {
        let path = self.single_line()?.replace('\\', "/");
        if path.is_empty() { Err(self.must_be("a path")) } else { Ok(path) }
    }

    pub fn table(self) -> Result<Table<'a>> {
        let entries = self.value.get_ref().as_table().ok_or_else(|| self.must_be("a table in {braces}"))?;
        Ok(Table { document: self.document, entries, line: self.line() })
    }

    pub fn boolean(self) -> Result<bool> {
        self.value.get_ref().as_bool().ok_or_else(|| self.must_be("true or false"))
    }

    pub fn number(self) -> Result<Number> {
        let number = match self.value.get_ref() {
            DeValue::Integer(digits) => i128::from_str_radix(digits.as_str(), digits.radix()).ok().map(Number::Integer),
            DeValue::Float(digits) => digits.as_str().parse().ok().map(Number::Float),
            &DeValue::Boolean(truth) => Some(Number::Integer(truth.into())),
            _ => None,
        };
        number.ok_or_else(|| self.must_be("a number"))
    }

    pub fn float(self) -> Result<f64> {
        self.number().map(|number| match number {
            Number::Integer(integer) => integer as f64,
            Number::Float(float) => float,
        })
    }

    pub fn integer<T: TryFrom<i128> + PartialOrd + Display>(self, range: RangeInclusive<T>) -> Result<T> {
        let integer = if let Ok(Number::Integer(integer)) = self.number() { T::try_from(integer).ok() } else { None };
        let wrong = || self.must_be(format!("an integer from {} to {}", range.start(), range.end()));
        integer.filter(|integer| range.contains(integer)).ok_or_else(wrong)
    }

    pub fn choice<T: Copy>(self, choices: &[(&str, T)]) -> Result<T> {
        let chosen = choices.iter().find(|choice| self.value.get_ref().as_str() == Some(choice.0));
        chosen
            .map(|choice| choice.1)
            .ok_or_else(|| self.must_be(format!("one of {}", listed(choices.iter().map(|choice| choice.0)))))
    }

    pub fn elements(self) -> Result<impl Iterator<Item = Item<'a>>> {
        let array = self.value.get_ref().as_array().ok_or_else(|| self.must_be("a list in [brackets]"))?;
        Ok(array.iter().map(move |value| Item { value, ..self }))
    }

    /// The values in a list, and in the lists within it.
    pub fn flattened(self) -> Result<Vec<Item<'a>>> {
        let mut items = Vec::new();
        for item in self.elements()? {
            match item.value.get_ref() {
                DeValue::Array(_) => items.extend(item.flattened()?),
                _ => items.push(item),
            }
        }
        Ok(items)
    }

    /// One to three sizes; those left out are 1.
    pub fn extent(self, limit: u32) -> Result<[u32; 3]> {
        let sizes: Vec<_> = self.elements()?.map(|size| size.integer(1..=limit)).collect::<Result<_>>()?;
        if !(1..=3).contains(&sizes.len()) {
            return Err(self.must_be("a list of one to three sizes"));
        }
        Ok(std::array::from_fn(|axis| sizes.get(axis).copied().unwrap_or(1)))
    }
}
