//! Errors and warnings as the caller sees them.

use std::fmt;
use std::sync::Arc;

use hlslc_source::render::{self, Look};
use hlslc_source::{Code, Severity, SourceMap, Span};
use serde_json::json;

use crate::Location;

/// An error or a warning. It displays as `file:line:col: error: message`, followed by the source line and any notes.
/// `-fdiagnostics-format=` chooses another form for the place.
#[derive(Clone)]
pub struct Diagnostic {
    pub(crate) inner: hlslc_source::Diagnostic,
    pub(crate) sources: Arc<SourceMap>,
    pub(crate) look: Look,
}

impl Diagnostic {
    pub(crate) fn unplaced_error(code: Code, message: String) -> Diagnostic {
        let inner = hlslc_source::Diagnostic::error(code, Span::NONE, message);
        Diagnostic { inner, sources: Arc::default(), look: Look::default() }
    }

    /// Whether it fails the compilation, after `-WX` and the like.
    pub fn severity(&self) -> Severity {
        self.inner.severity
    }

    /// The stable name of the rule. That of a warning is what `-Wno-` takes.
    pub fn code(&self) -> &'static str {
        self.inner.code.name()
    }

    /// What is wrong, without the location.
    pub fn message(&self) -> &str {
        &self.inner.message
    }

    /// Where it is wrong, unless that is no place in the source.
    pub fn location(&self) -> Option<Location<'_>> {
        self.sources.position(self.inner.span.start)
    }

    /// Other places that explain it.
    pub fn notes(&self) -> impl Iterator<Item = (&str, Option<Location<'_>>)> {
        self.inner.labels.iter().map(|label| (label.message.as_str(), self.sources.position(label.span.start)))
    }

    /// The diagnostic as a JSON object on one line, as `--diagnostics-format json` writes it.
    pub fn to_json(&self) -> String {
        let place =
            |at: Option<Location<'_>>| at.map(|at| json!({ "file": at.file, "line": at.line, "column": at.column }));
        let note = |(message, at)| json!({ "message": message, "location": place(at) });
        let object = json!({
            "severity": if self.severity() == Severity::Error { "error" } else { "warning" },
            "code": self.code(),
            "message": self.message(),
            "location": place(self.location()),
            "notes": self.notes().map(note).collect::<Vec<_>>(),
        });
        object.to_string()
    }

    /// The diagnostic drawn for a terminal, with ANSI colours or without.
    pub fn draw(&self, color: bool) -> String {
        render::drawn(&self.inner, &self.sources, color)
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&render::plain(&self.inner, &self.sources, self.look))
    }
}

impl fmt::Debug for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}
