//! Between byte offsets and the protocol's positions, whose columns count UTF-16 code units.

use std::ops::Range;
use std::rc::Rc;

use lsp_types::Position;

pub(crate) struct Lines<'a> {
    text: &'a str,
    starts: Vec<usize>,
    /// The end of each character outside ASCII, and by how much the bytes up to there outnumber the code units.
    surplus: Vec<(usize, usize)>,
}

impl<'a> Lines<'a> {
    pub fn of(text: &'a str) -> Self {
        let after_breaks = memchr::memchr_iter(b'\n', text.as_bytes()).map(|at| at + 1);
        let wide = (if text.is_ascii() { "" } else { text }).char_indices().filter(|it| !it.1.is_ascii());
        let surplus = wide.scan(0, |total, (at, character)| {
            *total += character.len_utf8() - character.len_utf16();
            Some((at + character.len_utf8(), *total))
        });
        Lines { text, starts: std::iter::once(0).chain(after_breaks).collect(), surplus: surplus.collect() }
    }

    /// `None` past the last line. A column past the end of its line means that end, as the protocol says.
    pub fn offset(&self, position: Position) -> Option<usize> {
        let start = *self.starts.get(position.line as usize)?;
        let line = self.text[start..].lines().next().unwrap_or_default();
        let mut units = 0;
        let reached = line.char_indices().find(|(_, character)| {
            units += character.len_utf16();
            units > position.character as usize
        });
        Some(start + reached.map_or(line.len(), |(index, _)| index))
    }

    pub fn position(&self, offset: usize) -> Position {
        let line = self.starts.partition_point(|&start| start <= offset) - 1;
        let units_before = |offset: usize| {
            offset - self.surplus[..self.surplus.partition_point(|it| it.0 <= offset)].last().map_or(0, |it| it.1)
        };
        Position::new(line as u32, (units_before(offset.min(self.text.len())) - units_before(self.starts[line])) as u32)
    }

    pub fn range(&self, bytes: Range<usize>) -> lsp_types::Range {
        lsp_types::Range::new(self.position(bytes.start), self.position(bytes.end))
    }
}

/// The text as the compiler can read it, with every position unchanged: no lone carriage return or byte-order mark.
pub(crate) fn normalize(mut text: String) -> String {
    if text.starts_with('\u{feff}') {
        text.replace_range(..'\u{feff}'.len_utf8(), " ");
    }
    let is_lone = |at: usize| text.as_bytes().get(at + 1) != Some(&b'\n');
    if memchr::memchr_iter(b'\r', text.as_bytes()).any(is_lone) {
        text = text.replace("\r\n", "\n").replace('\r', "\n");
    }
    text
}

pub(crate) fn is_word_character(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '$')
}

/// The word that holds or touches `offset`. It is empty if there is none.
pub(crate) fn word_at(text: &str, offset: usize) -> Range<usize> {
    let start = text[..offset].trim_end_matches(is_word_character).len();
    start..text.len() - text[offset..].trim_start_matches(is_word_character).len()
}

/// The pieces of `text` that are neither blank nor comments, with their offsets: words, numbers, strings, `::` and single
/// characters. A comment that is still open at the end comes last, whole.
pub(crate) fn pieces(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut rest = text;
    std::iter::from_fn(move || {
        loop {
            rest = rest.trim_start();
            let (offset, first) = (text.len() - rest.len(), rest.chars().next()?);
            let length = match first {
                '/' if rest.starts_with("//") => rest.find('\n'),
                '/' if rest.starts_with("/*") => rest[2..].find("*/").map(|length| length + "/**/".len()),
                '"' => string_length(rest),
                '0'..='9' => Some(rest.len() - rest.trim_start_matches(|it| is_word_character(it) || it == '.').len()),
                ':' if rest.starts_with("::") => Some(2),
                _ => Some((rest.len() - rest.trim_start_matches(is_word_character).len()).max(first.len_utf8())),
            };
            let piece;
            (piece, rest) = rest.split_at(length.unwrap_or(rest.len()));
            if length.is_none() || !is_comment(piece) {
                return Some((offset, piece));
            }
        }
    })
}

fn is_comment(piece: &str) -> bool {
    piece.starts_with("//") || piece.starts_with("/*")
}

/// Whether a piece is a comment or a string that the text ends in.
pub(crate) fn is_unfinished(piece: &str) -> bool {
    is_comment(piece) || piece.starts_with('"') && string_length(piece).is_none()
}

/// Up to the closing quote, or to the end of the line if that comes first.
fn string_length(text: &str) -> Option<usize> {
    let mut is_escaped = true;
    let end = text.find(|character| {
        let ends = !is_escaped && matches!(character, '"' | '\n');
        is_escaped = !is_escaped && character == '\\';
        ends
    });
    end.map(|end| end + 1)
}

/// A word outside comments and the paths of `#include`, and outside strings unless they name functions.
pub(crate) struct Word {
    pub bytes: Range<usize>,
    pub follows_dot: bool,
    /// Whether it is in a string, where it names something at file scope.
    pub is_quoted: bool,
    /// Whether it stands as a semantic, a register, an attribute or a macro's parameter, which name no declaration.
    pub is_label: bool,
    /// Counts what stands at the top level: it is the same throughout one function or struct.
    pub item: u32,
    /// The struct in which it stands as the declaration of a member.
    pub owner: Option<Rc<Owner>>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Owner {
    name: String,
    pub is_interface: bool,
    pub has_bases: bool,
}

/// Follows enough of the syntax to tell the declarations of members, in text that need not compile.
#[derive(Default)]
struct Members {
    /// For each open brace, the struct that it is the body of.
    owners: Vec<Option<Rc<Owner>>>,
    /// That which the next brace would open.
    next_owner: Option<Rc<Owner>>,
    open_brackets: u32,
}

impl Members {
    /// Takes each piece in turn, with the one before it and the text after it.
    fn owner_of(&mut self, before: &str, piece: &str, rest: &str) -> Option<Rc<Owner>> {
        let next = || pieces(rest).next().map(|it| it.1);
        match (before, piece) {
            (_, "{") => self.owners.push(self.next_owner.take()),
            (_, "}") => _ = self.owners.pop(),
            (_, ";") => (self.next_owner, self.open_brackets) = (None, 0),
            (_, "(" | "[" | "<") => self.open_brackets += 1,
            (_, ")" | "]" | ">") => self.open_brackets = self.open_brackets.saturating_sub(1),
            ("struct" | "class" | "interface", _) if self.open_brackets == 0 => {
                let (is_interface, has_bases) = (before == "interface", next() == Some(":"));
                self.next_owner = Some(Rc::new(Owner { name: piece.to_owned(), is_interface, has_bases }));
            }
            _ => {}
        }
        let owner = self.owners.last()?.as_ref().filter(|_| self.open_brackets == 0)?;
        let follows_type = before.ends_with(is_word_character) || matches!(before, ">" | ",");
        (follows_type && matches!(next()?, ";" | "," | "[" | "(" | ":" | "=")).then(|| owner.clone())
    }
}

const SUBOBJECTS_OF_NAMES: [&str; 3] =
    ["TriangleHitGroup", "ProceduralPrimitiveHitGroup", "SubobjectToExportsAssociation"];

/// Follows enough of the syntax to tell labels from names, in text that need not compile.
#[derive(Default)]
struct Labels<'a> {
    /// The pieces of the statement so far.
    statement: Vec<&'a str>,
    /// Whether a `:` in it is followed by an expression or a type.
    has_other_colon: bool,
    is_in_subobject: bool,
    /// The parameters of the macro that is being defined, and where its definition ends.
    parameters: (Vec<&'a str>, usize),
}

impl<'a> Labels<'a> {
    /// Whether a string that comes next holds the names of functions or subobjects.
    fn expects_names(&self) -> bool {
        self.is_in_subobject
            || matches!(self.statement[..], [.., name, "("] if name.eq_ignore_ascii_case("patchconstantfunc"))
    }

    /// Takes each piece in turn.
    fn is_label(&mut self, text: &'a str, start: usize, piece: &'a str) -> bool {
        let is_label = match self.statement[..] {
            [.., "#", "define"] => {
                let rest = &text[start + piece.len()..];
                let is_last = |&(at, _): &(usize, &str)| !rest[..at].trim_end_matches('\r').ends_with('\\');
                let definition = &rest[..rest.match_indices('\n').find(is_last).map_or(rest.len(), |end| end.0)];
                let list = definition.strip_prefix('(').and_then(|list| list.split(')').next()).unwrap_or_default();
                self.parameters = (pieces(list).map(|it| it.1).collect(), start + piece.len() + definition.len());
                false
            }
            [.., ":"] => !self.has_other_colon,
            [.., "register" | "packoffset", "("] | [.., "register", "(", _, ","] | ["["] => true,
            _ => false,
        };
        self.statement.push(piece);
        self.is_in_subobject = self.is_in_subobject && piece != ";" || SUBOBJECTS_OF_NAMES.contains(&piece);
        match piece {
            ";" | "{" | "}" => (self.statement, self.has_other_colon) = Default::default(),
            "?" | "case" | "default" | "struct" | "class" | "enum" => self.has_other_colon = true,
            _ => {}
        }
        is_label || start < self.parameters.1 && self.parameters.0.contains(&piece)
    }
}

pub(crate) fn words(text: &str) -> impl Iterator<Item = Word> {
    let (mut labels, mut members) = (Labels::default(), Members::default());
    let (mut previous, mut depth, mut item, mut skipped_to) = ("", 0u32, 0, 0);
    pieces(text).flat_map(move |(start, piece)| {
        let before = std::mem::replace(&mut previous, piece);
        let line_end = || text[start..].find('\n').map_or(text.len(), |length| start + length);
        match (before, piece) {
            (_, "{") => depth += 1,
            (_, "}" | ";") => {
                depth = depth.saturating_sub(u32::from(piece == "}"));
                item += u32::from(depth == 0);
            }
            ("#", "include" | "pragma" | "error" | "warning") => skipped_to = line_end(),
            _ => {}
        }
        let quoted = piece.strip_prefix('"').filter(|_| labels.expects_names());
        let (is_label, is_quoted) = (labels.is_label(text, start, piece), quoted.is_some());
        let inner = quoted.into_iter().flat_map(move |quoted| pieces(quoted).map(move |(at, it)| (start + 1 + at, it)));
        let is_name =
            |piece: &str| piece.starts_with(|first: char| is_word_character(first) && !first.is_ascii_digit());
        let is_skipped = start < skipped_to;
        let names = inner.chain([(start, piece)]).filter(move |(_, piece)| !is_skipped && is_name(piece));
        let follows_dot = before == ".";
        let owner = members.owner_of(before, piece, &text[start + piece.len()..]);
        names.map(move |(at, name)| {
            let owner = owner.clone();
            Word { bytes: at..at + name.len(), follows_dot, is_quoted, is_label, item, owner }
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_utf16_code_units() {
        let lines = Lines::of("a\r\né😀b\n");
        assert_eq!((lines.position(9), lines.offset(Position::new(1, 3))), (Position::new(1, 3), Some(9)));
        assert_eq!(lines.offset(Position::new(1, 2)), Some(5), "the middle of a pair is its start");
    }

    #[test]
    fn a_column_past_the_end_is_the_end_of_its_line() {
        let lines = Lines::of("a\r\nb");
        assert_eq!((lines.offset(Position::new(0, 99)), lines.offset(Position::new(2, 0))), (Some(1), None));
    }
}
