//! Diagnostics as values. They become text only when shown.

use crate::{Code, Span};

/// How much a diagnostic matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Severity {
    /// The compilation can still succeed.
    Warning,
    /// It has failed.
    Error,
}

/// A second place that explains a diagnostic.
#[derive(Clone, Debug)]
pub struct Label {
    pub span: Span,
    pub message: String,
}

#[derive(Clone, Debug)]
pub struct Diagnostic {
    pub severity: Severity,
    pub code: Code,
    pub span: Span,
    pub message: String,
    pub labels: Vec<Label>,
}

impl Diagnostic {
    pub fn error(code: Code, span: Span, message: impl Into<String>) -> Self {
        Diagnostic { severity: Severity::Error, code, span, message: message.into(), labels: Vec::new() }
    }

    pub fn warning(code: Code, span: Span, message: impl Into<String>) -> Self {
        Diagnostic { severity: Severity::Warning, ..Self::error(code, span, message) }
    }

    #[must_use]
    pub fn with_label(mut self, span: Span, message: impl Into<String>) -> Self {
        self.labels.push(Label { span, message: message.into() });
        self
    }
}

/// The error of a step that has already said why it failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reported;

/// Everything that one compilation has to say, in order.
#[derive(Debug, Default)]
pub struct Diagnostics {
    list: Vec<Diagnostic>,
    errors: usize,
    /// Some warning that is off by default has been turned on, so those are worth looking for.
    pub wants_extra_warnings: bool,
}

impl Diagnostics {
    #[cold]
    pub fn report(&mut self, diagnostic: Diagnostic) -> Reported {
        self.errors += usize::from(diagnostic.severity == Severity::Error);
        self.list.push(diagnostic);
        Reported
    }

    #[cold]
    pub fn error(&mut self, code: Code, span: Span, message: impl Into<String>) -> Reported {
        self.report(Diagnostic::error(code, span, message))
    }

    #[cold]
    pub fn warning(&mut self, code: Code, span: Span, message: impl Into<String>) {
        self.report(Diagnostic::warning(code, span, message));
    }

    /// Adds a label to all but the first `earlier` diagnostics, unless they have many already.
    #[cold]
    pub fn label_after(&mut self, earlier: usize, span: Span, message: &str) {
        const MOST_LABELS: usize = 12;
        for diagnostic in self.list.iter_mut().skip(earlier) {
            let is_repeat = diagnostic.labels.last().map_or(diagnostic.span, |label| label.span) == span;
            if !is_repeat && diagnostic.labels.len() < MOST_LABELS {
                diagnostic.labels.push(Label { span, message: message.to_owned() });
            }
        }
    }

    /// Takes back all but the first `earlier` diagnostics.
    #[cold]
    pub fn truncate(&mut self, earlier: usize) {
        self.errors -= self.list.drain(earlier..).filter(|diagnostic| diagnostic.severity == Severity::Error).count();
    }

    /// Follows [`SourceMap::shift`](crate::SourceMap::shift).
    pub fn shift(&mut self, distance: u32) {
        for diagnostic in &mut self.list {
            diagnostic.span.shift(distance);
            diagnostic.labels.iter_mut().for_each(|label| label.span.shift(distance));
        }
    }

    pub fn error_count(&self) -> usize {
        self.errors
    }

    /// Fails if any error has been reported.
    pub fn check(&self) -> Result<(), Reported> {
        if self.errors == 0 { Ok(()) } else { Err(Reported) }
    }

    pub fn as_slice(&self) -> &[Diagnostic] {
        &self.list
    }
}
