//! Source ranges.

/// A range in the one offset space that all files of a compilation share. Offset 0 belongs to no file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    /// The span of something that was written nowhere, such as a command-line option.
    pub const NONE: Span = Span { start: 0, end: 0 };

    /// An empty span at `offset`.
    pub const fn at(offset: u32) -> Span {
        Span { start: offset, end: offset }
    }

    /// The span at `distance`, which wraps around.
    #[must_use]
    pub fn shifted(self, distance: u32) -> Span {
        Span { start: self.start.wrapping_add(distance), end: self.end.wrapping_add(distance) }
    }

    /// Moves with all files, unless it is in none.
    pub fn shift(&mut self, distance: u32) {
        if self.start != Span::NONE.start {
            *self = self.shifted(distance);
        }
    }

    /// From the start of `self` to the end of `last`.
    pub fn to(self, last: Span) -> Span {
        Span { start: self.start, end: last.end.max(self.end) }
    }
}
