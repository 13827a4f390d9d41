//! Typed access to a TOML document, with errors that name the line and the key.

use std::fmt::Display;
use std::ops::RangeInclusive;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::{JobError, Result};

/// A value in the document.
#[derive(Clone, Copy)]
pub(super) struct Item<'a> {
    text: &'a str,
    key: &'a str,
    value: &'a Spanned<DeValue<'a>>,
}

/// A number, as the document spells it.
#[derive(Clone, Copy, Debug)]
pub(super) enum Number {
    Integer(i128),
    Float(f64),
}

pub(super) struct Table<'a> {
    text: &'a str,
    entries: &'a DeTable<'a>,
    pub line: usize,
}

fn line_at(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}

pub(super) fn parse(text: &str) -> Result<DeTable<'_>> {
    DeTable::parse(text).map(Spanned::into_inner).map_err(|error| JobError {
        line: line_at(text, error.span().map_or(0, |span| span.start)),
        message: format!("not valid TOML: {}", error.message()),
    })
}

fn listed<'a>(words: impl Iterator<Item = &'a str>) -> String {
    words.map(|word| format!("`{word}`")).collect::<Vec<_>>().join(", ")
}

impl<'a> Table<'a> {
    pub fn root(text: &'a str, entries: &'a DeTable<'a>) -> Self {
        Table { text, entries, line: 1 }
    }

    pub fn error(&self, message: impl Display) -> JobError {
        JobError { line: self.line, message: message.to_string() }
    }

    fn items(&self) -> impl Iterator<Item = Item<'a>> {
        let text = self.text;
        self.entries.iter().map(move |(key, value)| Item { text, key: key.get_ref(), value })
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

    pub fn one_of(&self, keys: &[&str]) -> Result<Item<'a>> {
        self.at_most_one(keys)?.ok_or_else(|| self.error(format!("one of {} is needed", listed(keys.iter().copied()))))
    }

    /// The tables written as `[[key]]`.
    pub fn tables(&self, key: &str) -> Result<Vec<Table<'a>>> {
        let Some(list) = self.get(key) else { return Ok(Vec::new()) };
        let wrong = || list.error(format!("must be written as [[{key}]]"));
        let table = |item: Item<'a>| match item.value.get_ref() {
            DeValue::Table(entries) => Ok(Table { text: self.text, entries, line: item.line() }),
            _ => Err(wrong()),
        };
        list.elements().map_err(|_| wrong())?.map(table).collect()
    }
}

impl<'a> Item<'a> {
    pub fn key(&self) -> &'a str {
        self.key
    }

    pub fn line(&self) -> usize {
        line_at(self.text, self.value.span().start)
    }

    /// The text of the value, with any quotes.
    pub fn spelling(&self) -> &'a str {
        self.text.get(self.value.span()).unwrap_or_default()
    }

    /// `predicate` follows the key, as in "`count` must be ...".
    pub fn error(&self, predicate: impl Display) -> JobError {
        JobError { line: self.line(), message: format!("`{}` {predicate}", self.key) }
    }

    pub fn must_be(&self, kind: impl Display) -> JobError {
        self.error(format!("must be {kind}, not {}", self.spelling().lines().next().unwrap_or_default()))
    }

    pub fn string(self) -> Result<String> {
        self.value.get_ref().as_str().map(str::to_owned).ok_or_else(|| self.must_be("a string"))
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
