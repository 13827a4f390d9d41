//! Works out, only once there is a diagnostic, which macros its place comes from.
//!
//! Tokens carry no history: one from a macro's body lies at the name of the outermost macro used. So the trace is read
//! back from the text of the definitions.

use hlslc_source::{Diagnostic, Label, SourceMap, Span};

const DEEPEST_TRACE: usize = 6;
/// Bounds the search among the macros that a definition names.
const MOST_VISITS: usize = 64;
/// An editor asks once, and not for each of many diagnostics.
const MOST_VISITS_FOR_EDITOR: usize = 1024;
/// How far back the parenthesis that opens a macro's arguments is sought.
const ARGUMENT_BYTES: usize = 4096;

pub(crate) struct MacroTrace<'a> {
    pub sources: &'a SourceMap,
    /// The name in each `#define`, and in each `#undef`, in the order they were carried out.
    pub defined: &'a [Span],
    pub undefined: &'a [Span],
}

fn is_in_name(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

/// Each word of `text`, with its index.
fn words(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let starts = text.match_indices(is_in_name).map(|found| found.0).filter(|&at| !text[..at].ends_with(is_in_name));
    starts.map(|at| (at, leading_name(&text[at..])))
}

fn leading_name(text: &str) -> &str {
    text.split(|character| !is_in_name(character)).next().unwrap_or_default()
}

impl MacroTrace<'_> {
    /// A note for the macro at the diagnostic's place, and for those inside it that lead to the name that it quotes.
    pub fn notes(&self, diagnostic: &Diagnostic) -> Vec<Label> {
        let used = diagnostic.span.start;
        let Some(outermost) = self.macro_used_at(used) else { return Vec::new() };
        let quoted = diagnostic.message.split('\'').nth(1).map(leading_name).unwrap_or_default();
        let mut path = vec![outermost];
        let place = self.find_word(quoted, used, &mut path, &mut { MOST_VISITS });
        let note = |&name: &Span| {
            let span = place.filter(|_| Some(&name) == path.last()).unwrap_or(name);
            Label {
                span,
                message: format!("in the expansion of the macro '{}'", leading_name(self.around(name.start).1)),
            }
        };
        path.iter().map(note).collect()
    }

    /// Where `word` is written in the macro that is used at `offset`, or in those inside it.
    pub fn spelling(&self, word: &str, offset: u32) -> Option<Span> {
        self.find_word(word, offset, &mut vec![self.macro_used_at(offset)?], &mut { MOST_VISITS_FOR_EDITOR })
    }

    /// Whether `offset` is in the expansion of a macro, or among its arguments.
    pub fn is_in_macro(&self, offset: u32) -> bool {
        let (before, mut depth) = (self.around(offset).0, 0);
        let mut opens_arguments = |(at, byte)| {
            depth += i32::from(byte == b')') - i32::from(byte == b'(');
            let is_open = depth < 0;
            depth = depth.max(0);
            is_open
                && self
                    .macro_used_at(
                        offset - (before.len() - before[..at].trim_end().trim_end_matches(is_in_name).len()) as u32,
                    )
                    .is_some()
        };
        self.macro_used_at(offset).is_some()
            || before.bytes().enumerate().rev().take(ARGUMENT_BYTES).any(&mut opens_arguments)
    }

    /// The text of a file before `offset`, and from it on.
    fn around(&self, offset: u32) -> (&str, &str) {
        let place = self.sources.locate(Span::at(offset));
        place.map_or(("", ""), |(file, range)| self.sources.file(file).text.split_at(range.start))
    }

    fn macro_used_at(&self, offset: u32) -> Option<Span> {
        let (before, text) = self.around(offset);
        let name = Some(leading_name(text)).filter(|name| !name.is_empty() && !before.ends_with(is_in_name))?;
        let definition = self.definition(name, offset)?;
        let is_directive = before.rsplit('\n').next().is_some_and(|line| line.trim_start().starts_with('#'));
        let lacks_arguments =
            self.around(definition.end).1.starts_with('(') && !text[name.len()..].trim_start().starts_with('(');
        (!is_directive && !lacks_arguments).then_some(definition)
    }

    /// The definition of `name` that is in force at `offset`.
    fn definition(&self, name: &str, offset: u32) -> Option<Span> {
        let applies = |span: &&Span| {
            (span.end - span.start) as usize == name.len()
                && self.around(span.start).1.starts_with(name)
                && self.reading_order(span.start) < self.reading_order(offset)
        };
        let (defined, undefined) = (*self.defined.iter().rfind(applies)?, self.undefined.iter().rfind(applies));
        undefined.is_none_or(|it| self.reading_order(it.start) < self.reading_order(defined.start)).then_some(defined)
    }

    /// A key that orders places as the preprocessor met them: the offsets of the `#include`s that lead to one, and its
    /// own. What the command line defines is in a file of its own, and comes first.
    fn reading_order(&self, offset: u32) -> (bool, Vec<u32>) {
        let includer = |&offset: &u32| Some(self.sources.file(self.sources.file_at(offset)?).included_at.start);
        let mut chain: Vec<_> =
            std::iter::successors(Some(offset), includer).take_while(|&it| it != Span::NONE.start).collect();
        chain.reverse();
        (chain.first().is_some_and(|&offset| self.sources.is_in_main_file(offset)), chain)
    }

    /// Extends `path` by the macros through which its last one yields `word`, and gives the place of that word.
    fn find_word(&self, word: &str, used: u32, path: &mut Vec<Span>, visits: &mut usize) -> Option<Span> {
        let start = path.last().filter(|_| !word.is_empty())?.end;
        let text = self.around(start).1;
        let is_last_break = |&at: &usize| !text[..at].trim_end_matches([' ', '\t', '\r']).ends_with('\\');
        let body = &text[..text.match_indices('\n').map(|found| found.0).find(is_last_break).unwrap_or(text.len())];
        if let Some((at, _)) = words(body).find(|found| found.1 == word) {
            return Some(Span { start: start + at as u32, end: start + (at + word.len()) as u32 });
        }
        for (_, name) in words(body) {
            *visits = visits.checked_sub(1)?;
            let Some(inner) = self.definition(name, used).filter(|it| path.len() < DEEPEST_TRACE && !path.contains(it))
            else {
                continue;
            };
            path.push(inner);
            if let Some(place) = self.find_word(word, used, path, visits) {
                return Some(place);
            }
            path.pop();
        }
        None
    }
}
