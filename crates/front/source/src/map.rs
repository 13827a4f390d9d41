//! Maps the offsets in spans to files, lines and columns.
//!
//! Each inclusion of a file has offsets of its own. Lines are counted only when somebody asks.

use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use crate::{Arena, Span, define_id};

define_id!(pub FileId);

/// The contents of a file, which its inclusions and even compilations may share.
#[derive(Debug)]
pub struct Text {
    string: String,
    line_starts: OnceLock<Vec<u32>>,
}

impl Text {
    pub fn new(string: String) -> Arc<Text> {
        Arc::new(Text { string, line_starts: OnceLock::new() })
    }

    /// About what it has allocated, once its lines are counted.
    pub fn bytes(&self) -> usize {
        self.string.capacity() + self.string.len() / 4
    }
}

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        &self.string
    }
}

impl PartialEq for Text {
    fn eq(&self, other: &Text) -> bool {
        self.string == other.string
    }
}

/// One inclusion of a file.
#[derive(Debug)]
pub struct SourceFile {
    pub name: Arc<str>,
    pub text: Arc<Text>,
    /// The offset of the first byte.
    pub start: u32,
    /// The `#include` that led here, or [`Span::NONE`].
    pub included_at: Span,
    line_directives: Vec<LineDirective>,
}

/// From the physical line `from` on, lines count from `line` in the file `name`.
#[derive(Debug)]
struct LineDirective {
    from: u32,
    line: u32,
    name: Arc<str>,
}

/// A place in the source as people name it, usually after `#line` directives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Position<'a> {
    /// The name given to the main source, or the path of an included file.
    pub file: &'a str,
    /// From 1.
    pub line: u32,
    /// From 1, in bytes of UTF-8.
    pub column: u32,
}

impl SourceFile {
    fn line_starts(&self) -> &[u32] {
        self.text.line_starts.get_or_init(|| {
            let after_newlines = crate::search::find_each(b'\n', self.text.as_bytes()).map(|at| at as u32 + 1);
            std::iter::once(0).chain(after_newlines).collect()
        })
    }

    /// The physical line, from 0, of the byte at `index` in the text.
    pub(crate) fn line_index(&self, index: usize) -> usize {
        self.line_starts().partition_point(|&start| start as usize <= index) - 1
    }

    /// The bytes of a physical line, with its line break.
    pub(crate) fn line_range(&self, line_index: usize) -> std::ops::Range<usize> {
        let start_of = |line: usize| self.line_starts().get(line).map_or(self.text.len(), |&start| start as usize);
        start_of(line_index)..start_of(line_index + 1)
    }

    /// For each `#line`, the physical line after it, and the name and number that this gets.
    pub fn renumberings(&self) -> impl Iterator<Item = (u32, &str, u32)> {
        self.line_directives.iter().map(|directive| (directive.from, &*directive.name, directive.line))
    }

    /// The name and number that `#line` gives to a physical line.
    pub(crate) fn presumed_line(&self, line_index: usize) -> (&Arc<str>, u32) {
        let line_index = line_index as u32;
        let applying = self.line_directives.partition_point(|directive| directive.from <= line_index);
        match self.line_directives[..applying].last() {
            Some(directive) => (&directive.name, directive.line.saturating_add(line_index - directive.from)),
            None => (&self.name, line_index + 1),
        }
    }
}

/// Every file of one compilation.
#[derive(Debug, Default)]
pub struct SourceMap {
    files: Arena<FileId, SourceFile>,
    last_offset: u32,
}

impl SourceMap {
    /// Gives `text` its offsets, or `None` if they have run out.
    pub fn add(&mut self, name: Arc<str>, text: Arc<Text>, included_at: Span) -> Option<FileId> {
        let start = self.last_offset.checked_add(1)?;
        self.last_offset = start.checked_add(u32::try_from(text.len()).ok()?)?;
        Some(self.files.push(SourceFile { name, text, start, included_at, line_directives: Vec::new() }))
    }

    /// Moves every file to higher offsets, unless those would run out.
    pub fn shift(&mut self, distance: u32) -> bool {
        let Some(last_offset) = self.last_offset.checked_add(distance).filter(|&last| last < u32::MAX / 2) else {
            return false;
        };
        self.last_offset = last_offset;
        for id in self.files.ids() {
            self.files[id].start += distance;
            self.files[id].included_at.shift(distance);
        }
        true
    }

    pub fn file(&self, file: FileId) -> &SourceFile {
        &self.files[file]
    }

    /// Every inclusion, in order.
    pub fn files(&self) -> impl Iterator<Item = &SourceFile> {
        self.files.iter().map(|(_, file)| file)
    }

    /// The main file and each `#include`. The macros of the command line have a file too, which nothing includes.
    pub fn written_files(&self) -> impl Iterator<Item = &SourceFile> {
        self.files().take(1).chain(self.files().filter(|file| file.included_at != Span::NONE))
    }

    /// The same files at the same offsets, under other names.
    pub fn renamed(&self, rename: impl Fn(&str) -> String) -> SourceMap {
        let mut files: Arena<FileId, SourceFile> = Arena::default();
        for file in self.files() {
            let directive = |old: &LineDirective| LineDirective { name: rename(&old.name).into(), ..*old };
            files.push(SourceFile {
                name: rename(&file.name).into(),
                text: file.text.clone(),
                line_directives: file.line_directives.iter().map(directive).collect(),
                ..*file
            });
        }
        SourceMap { files, ..*self }
    }

    /// The file that holds `offset`.
    pub fn file_at(&self, offset: u32) -> Option<FileId> {
        let (mut low, mut high) = (0, self.files.len());
        while low < high {
            let middle = low.midpoint(high);
            if self.files[FileId::new(middle)].start <= offset { low = middle + 1 } else { high = middle }
        }
        low.checked_sub(1).map(FileId::new)
    }

    pub fn is_in_main_file(&self, offset: u32) -> bool {
        self.file_at(offset) == Some(FileId::new(0))
    }

    /// Records a `#line` directive that ends at `offset`. Those of one file must come in order.
    pub fn add_line_directive(&mut self, offset: u32, line: u32, name: Option<Arc<str>>) {
        let Some(file) = self.file_at(offset) else { return };
        let file = &mut self.files[file];
        let directive_line = file.line_index((offset - file.start) as usize);
        let name = name.unwrap_or_else(|| file.presumed_line(directive_line).0.clone());
        file.line_directives.push(LineDirective { from: directive_line as u32 + 1, line, name });
    }

    /// Where `offset` is, after `#line`.
    pub fn position(&self, offset: u32) -> Option<Position<'_>> {
        self.positions().of(offset)
    }

    pub fn positions(&self) -> Positions<'_> {
        Positions { sources: self, latest: None }
    }

    /// Where `offset` is in the text that was read, whatever `#line` says.
    pub fn physical_position(&self, offset: u32) -> Option<Position<'_>> {
        let file = self.file(self.file_at(offset)?);
        let index = (offset - file.start) as usize;
        let line_index = file.line_index(index);
        let column = (index - file.line_range(line_index).start) as u32 + 1;
        Some(Position { file: &file.name, line: line_index as u32 + 1, column })
    }

    /// The file where `span` starts, and the part of its text that the span covers.
    pub fn locate(&self, span: Span) -> Option<(FileId, std::ops::Range<usize>)> {
        let id = self.file_at(span.start)?;
        let file = self.file(id);
        let index = |offset: u32| {
            let index = ((offset - file.start) as usize).min(file.text.len());
            (0..=index).rfind(|&index| file.text.is_char_boundary(index)).unwrap_or(0)
        };
        Some((id, index(span.start)..index(span.end.max(span.start))))
    }
}

/// Finds many positions, quickly if each is a little after the one before.
pub struct Positions<'a> {
    sources: &'a SourceMap,
    /// A file and a physical line.
    latest: Option<(&'a SourceFile, usize)>,
}

impl<'a> Positions<'a> {
    /// As [`SourceMap::position`].
    pub fn of(&mut self, offset: u32) -> Option<Position<'a>> {
        const NEAR_LINES: usize = 8;
        let near = self.latest.and_then(|(file, line)| {
            let index = offset.checked_sub(file.start)?;
            let further = file.line_starts()[line..].iter().take(NEAR_LINES).position(|&start| start > index)?;
            Some((file, line + further.checked_sub(1)?))
        });
        let (file, line_index) = near.or_else(|| {
            let file = self.sources.file(self.sources.file_at(offset)?);
            Some((file, file.line_index((offset - file.start) as usize)))
        })?;
        self.latest = Some((file, line_index));
        let (name, line) = file.presumed_line(line_index);
        Some(Position { file: name, line, column: offset - file.start - file.line_starts()[line_index] + 1 })
    }
}
