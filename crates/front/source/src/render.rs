//! Diagnostics as text: plain for logs and IDEs, drawn for terminals.

use std::borrow::Cow;
use std::fmt::Write;
use std::ops::Range;

use codespan_reporting::files::{Error, Files};
use codespan_reporting::{diagnostic as drawn, term};

use crate::{Diagnostic, FileId, Severity, SourceMap, Span};

/// Longer lines are generated, and quoting them helps nobody.
const MAX_QUOTED_BYTES: usize = 400;
const MAX_INCLUDE_TRACE: usize = 8;

/// How plain text spells a place in the source.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PlaceFormat {
    /// `file:line:col:`
    #[default]
    Clang,
    /// `file(line,col):`
    VisualStudio,
    /// `file +line:col:`
    Vi,
}

/// The choices that plain text leaves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Look {
    pub places: PlaceFormat,
    pub hides_codes: bool,
}

/// `file:line:col: error: message [code]`, the source line, and a note for each label.
pub fn plain(diagnostic: &Diagnostic, sources: &SourceMap, Look { places, hides_codes }: Look) -> String {
    const TYPICAL_BYTES: usize = 512;
    let (mut text, message, code) =
        (String::with_capacity(TYPICAL_BYTES), &*diagnostic.message, diagnostic.code.name());
    let heading: &[&str] = match diagnostic.severity {
        Severity::Error if hides_codes => &["error: ", message],
        Severity::Warning if hides_codes => &["warning: ", message],
        Severity::Error => &["error: ", message, " [", code, "]"],
        Severity::Warning => &["warning: ", message, " [-W", code, "]"],
    };
    write_located(&mut text, sources, places, diagnostic.span, heading);
    for include in include_trace(sources, diagnostic.span) {
        write_heading(&mut text, sources, places, include, &["note: in the file included here"]);
    }
    for label in &diagnostic.labels {
        write_located(&mut text, sources, places, label.span, &["note: ", &label.message]);
    }
    text
}

/// The diagnostic with its source drawn and coloured by ANSI escapes, unless `color` is false.
pub fn drawn(diagnostic: &Diagnostic, sources: &SourceMap, color: bool) -> String {
    let Some((file, range)) = quotable(sources, diagnostic.span) else {
        return plain(diagnostic, sources, Look::default());
    };
    let mut picture = match diagnostic.severity {
        Severity::Error => drawn::Diagnostic::error(),
        Severity::Warning => drawn::Diagnostic::warning(),
    };
    picture = picture.with_code(diagnostic.code.name()).with_message(escaped(&diagnostic.message));
    picture.labels.push(drawn::Label::primary(file, range));
    for label in &diagnostic.labels {
        match quotable(sources, label.span) {
            Some((file, range)) => {
                picture.labels.push(drawn::Label::secondary(file, range).with_message(escaped(&label.message)))
            }
            None => picture.notes.push(escaped(&label.message).into()),
        }
    }
    let includes = include_trace(sources, diagnostic.span).filter_map(|span| sources.position(span.start));
    picture.notes.extend(includes.map(|at| format!("included from {}:{}", escaped(at.file), at.line)));
    let mut buffer = if color { term::termcolor::Buffer::ansi() } else { term::termcolor::Buffer::no_color() };
    match term::emit_to_write_style(&mut buffer, &term::Config::default(), sources, &picture) {
        Ok(()) => String::from_utf8_lossy(buffer.as_slice()).into_owned(),
        Err(_) => plain(diagnostic, sources, Look::default()),
    }
}

fn include_trace(sources: &SourceMap, span: Span) -> impl Iterator<Item = Span> {
    let includer = |span: &Span| Some(sources.file(sources.file_at(span.start)?).included_at);
    std::iter::successors(includer(&span), includer).take_while(|&span| span != Span::NONE).take(MAX_INCLUDE_TRACE)
}

/// The part of `span` on its first line, unless that line is too long to show.
fn quotable(sources: &SourceMap, span: Span) -> Option<(FileId, Range<usize>)> {
    let (id, range) = sources.locate(span)?;
    let file = sources.file(id);
    let line = file.line_range(file.line_index(range.start));
    let line_end = line.start + file.text[line.clone()].trim_end().len();
    (line.len() <= MAX_QUOTED_BYTES).then(|| (id, range.start..range.end.min(line_end).max(range.start)))
}

/// Looks at every byte, as that takes vector instructions.
fn is_printable_ascii(text: &str) -> bool {
    text.bytes().fold(true, |is_plain, byte| is_plain & matches!(byte, b' '..=b'~'))
}

/// Keeps a name or a string from the source from starting a line or commanding a terminal.
fn escaped(text: &str) -> Cow<'_, str> {
    if is_printable_ascii(text) {
        return text.into();
    }
    let shown = text.chars().fold(String::with_capacity(text.len()), |mut shown, character| {
        if character.is_control() {
            shown.extend(character.escape_default())
        } else {
            shown.push(character)
        }
        shown
    });
    shown.into()
}

fn write_heading(text: &mut String, sources: &SourceMap, places: PlaceFormat, span: Span, heading: &[&str]) {
    if let Some(at) = sources.position(span.start) {
        let (file, line, column) = (escaped(at.file), at.line, at.column);
        let _ = match places {
            PlaceFormat::Clang => write!(text, "{file}:{line}:{column}: "),
            PlaceFormat::VisualStudio => write!(text, "{file}({line},{column}): "),
            PlaceFormat::Vi => write!(text, "{file} +{line}:{column}: "),
        };
    }
    text.extend(heading.iter().map(|part| escaped(part)));
    text.push('\n');
}

fn write_located(text: &mut String, sources: &SourceMap, places: PlaceFormat, span: Span, heading: &[&str]) {
    write_heading(text, sources, places, span, heading);
    let Some((file, range)) = quotable(sources, span) else { return };
    let file = sources.file(file);
    let line = file.line_range(file.line_index(range.start));
    let (quoted, before) = (file.text[line.clone()].trim_end(), &file.text[line.start..range.start]);
    if is_printable_ascii(quoted.trim_start_matches('\t')) {
        text.push_str(quoted);
    } else {
        text.extend(quoted.chars().map(|it| if it.is_control() && it != '\t' { ' ' } else { it }));
    }
    text.push('\n');
    text.extend(before.chars().map(|character| if character == '\t' { '\t' } else { ' ' }));
    text.push('^');
    text.extend(file.text[range].chars().skip(1).map(|_| '~'));
    text.push('\n');
}

impl<'a> Files<'a> for SourceMap {
    type FileId = FileId;
    type Name = String;
    type Source = &'a str;

    fn name(&'a self, file: FileId) -> Result<String, Error> {
        Ok(escaped(&self.file(file).name).into())
    }

    fn source(&'a self, file: FileId) -> Result<&'a str, Error> {
        Ok(&self.file(file).text)
    }

    fn line_index(&'a self, file: FileId, index: usize) -> Result<usize, Error> {
        Ok(self.file(file).line_index(index))
    }

    fn line_range(&'a self, file: FileId, line_index: usize) -> Result<Range<usize>, Error> {
        Ok(self.file(file).line_range(line_index))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn example() -> (Diagnostic, SourceMap) {
        let mut sources = SourceMap::default();
        sources.add("a.hlsl".into(), crate::Text::new("int a;\nint bad;\n".to_owned()), Span::NONE);
        (Diagnostic::error(crate::Code::Undeclared, Span { start: 12, end: 15 }, "wrong"), sources)
    }

    #[test]
    fn plain_text_starts_with_the_position() {
        let (diagnostic, sources) = example();
        assert_eq!(
            plain(&diagnostic, &sources, Look::default()),
            "a.hlsl:2:5: error: wrong [undeclared]\nint bad;\n    ^~~\n"
        );
    }

    #[test]
    fn line_directives_rename_later_lines() {
        let (diagnostic, mut sources) = example();
        sources.add_line_directive(1, 40, Some("b.hlsl".into()));
        assert!(plain(&diagnostic, &sources, Look::default()).starts_with("b.hlsl:40:5: "));
    }

    #[test]
    fn control_characters_are_escaped() {
        let diagnostic = Diagnostic::error(crate::Code::Undeclared, Span::NONE, "a\nb\x1b[0m");
        assert_eq!(plain(&diagnostic, &example().1, Look::default()), "error: a\\nb\\u{1b}[0m [undeclared]\n");
    }

    #[test]
    fn drawn_text_underlines_the_span() {
        let (diagnostic, sources) = example();
        let text = drawn(&diagnostic, &sources, false);
        assert!(text.starts_with("error[undeclared]: wrong") && text.contains("^^^"), "{text}");
    }
}
