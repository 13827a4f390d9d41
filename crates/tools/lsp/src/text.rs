//! Between byte offsets and the protocol's positions, whose columns count UTF-16 code units.

use std::ops::Range;

use lsp_types::Position;

pub(crate) struct Lines<'a> {
    text: &'a str,
    starts: Vec<usize>,
}

impl<'a> Lines<'a> {
    pub fn of(text: &'a str) -> Self {
        let after_breaks = memchr::memchr_iter(b'\n', text.as_bytes()).map(|at| at + 1);
        Lines { text, starts: std::iter::once(0).chain(after_breaks).collect() }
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
        let before = &self.text.as_bytes()[self.starts[line]..offset.min(self.text.len())];
        let units =
            if before.is_ascii() { before.len() } else { String::from_utf8_lossy(before).encode_utf16().count() };
        Position::new(line as u32, units as u32)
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
