//! Groups the words of a command line into flags with their values.

use hlslc_debug::Argument;

use super::table::{self, Flag, Takes};
use crate::prefix_map::PrefixMap;

/// A flag with its values, or a single word that is no flag.
pub(super) struct Phrase<'a> {
    pub flag: Option<&'static Flag>,
    /// Never empty.
    pub words: &'a [&'a str],
    /// What follows the flag's name in the first word.
    joined: &'a str,
    /// How many further words the flag takes, which the command line may lack.
    further: usize,
}

impl<'a> Phrase<'a> {
    pub fn is(&self, name: &str) -> bool {
        self.flag.is_some_and(|flag| flag.name == name)
    }

    pub fn is_unknown_flag(&self) -> bool {
        self.flag.is_none() && self.words[0].starts_with('-') && self.words[0] != "-"
    }

    /// The last value, which is empty if the flag takes none.
    pub fn value(&self) -> Option<&'a str> {
        if self.further == 0 { Some(self.joined) } else { self.words.get(self.further).copied() }
    }
}

/// The phrases that count. As in DXC, an empty value unsets its flag, and an empty word that is no value is skipped.
pub(super) fn effective_phrases<'a>(words: &'a [&'a str]) -> Vec<Phrase<'a>> {
    let mut kept: Vec<Phrase<'a>> = Vec::with_capacity(words.len());
    for mut phrase in phrases(words) {
        let needs_text =
            |flag: &Flag| matches!(flag.takes, Takes::Value(_) | Takes::SeparateValue(_)) || flag.takes_path();
        match phrase.flag.filter(|flag| phrase.value() == Some("") && needs_text(flag)) {
            Some(flag) if flag.name == "-I" => {
                phrase.words = &["-I", "."];
                kept.push(phrase);
            }
            Some(flag) if flag.is_cumulative() => {}
            Some(flag) => kept.retain(|earlier| !earlier.is(flag.name)),
            None if phrase.words == [""] => {}
            None => kept.push(phrase),
        }
    }
    kept
}

fn phrases<'a>(mut unread: &'a [&'a str]) -> impl Iterator<Item = Phrase<'a>> {
    std::iter::from_fn(move || {
        let (flag, joined) = find_flag(unread.first()?).unzip();
        let joined = joined.unwrap_or_default();
        let further = match flag.map(|flag| flag.takes) {
            Some(Takes::Value(_) | Takes::SeparateValue(_)) if joined.is_empty() => 1,
            Some(Takes::Values(count)) => count.into(),
            Some(Takes::Named(placeholder)) => placeholder.split(' ').count(),
            _ => 0,
        };
        let words = unread.split_off(..unread.len().min(1 + further))?;
        Some(Phrase { flag, words, joined, further })
    })
}

/// The flags of a valid command line, in the form that debug information keeps them.
pub(super) fn recorded(phrases: &[Phrase<'_>], folders: &PrefixMap) -> Vec<Argument> {
    let mut arguments = Vec::new();
    for &Phrase { flag, words, joined, .. } in phrases {
        let Some(flag) = flag.filter(|flag| flag.name != PrefixMap::FLAG) else { continue };
        let text = words.get(1).copied().unwrap_or(joined);
        let text = if flag.takes_path() { folders.apply(text) } else { text.to_owned() };
        // A folder may be mapped to nothing, which would leave its flag without a value.
        let text = if text.is_empty() && flag.takes_path() { ".".to_owned() } else { text };
        let (suffix, value) = match flag.takes {
            Takes::Suffix(_) => (text, String::new()),
            _ => (String::new(), text),
        };
        arguments.push(Argument { name: format!("{}{suffix}", flag.stem), value });
        arguments.extend(words.iter().skip(2).map(|&value| Argument { name: String::new(), value: value.to_owned() }));
    }
    arguments
}

/// The flag with the longest name that `word` spells, and the value joined to it.
fn find_flag(word: &str) -> Option<(&'static Flag, &str)> {
    let body = word.strip_prefix("--").or_else(|| word.strip_prefix(['-', '/']))?;
    let matches = table::flags_from(body.bytes().next()?).filter_map(|flag| Some((flag, flag.joined_value(body)?)));
    let (flag, joined) = matches.max_by_key(|(flag, _)| flag.stem.len())?;
    // `/Data/a.hlsl` is a path, although it could define `ata/a.hlsl`. `/Fo/tmp/a` and `/I../a` are not.
    let name = joined.split('=').next().unwrap_or_default();
    let is_path = word.starts_with('/') && name.contains('/') && !flag.takes_path();
    (!is_path && (joined.is_empty() || !word.starts_with("--") || body.contains('='))).then_some((flag, joined))
}
