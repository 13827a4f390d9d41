//! Checks a document. All that it gets is shown in the document itself: what is wrong in a header, at the `#include`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use hlslc::analysis;
use hlslc_source::{Severity, SourceMap, Span};
use lsp_types::{Diagnostic, DiagnosticRelatedInformation, DiagnosticSeverity, NumberOrString, Range};

use crate::project::{self, Build, Plan};
use crate::workspace::{Document, Files, Workspace};

pub(crate) fn check(workspace: &mut Workspace, path: &Path) -> Vec<Diagnostic> {
    let Some(document) = workspace.at(path) else { return Vec::new() };
    let (found, inputs) = check_builds(workspace, document);
    let Some(document) = workspace.documents.get_mut(path) else { return found };
    if !inputs.contains(path) && document.includer.take().is_some() {
        return check(workspace, path);
    }
    if project::is_shader(path) {
        adopt_headers(workspace, path, &inputs);
    }
    workspace.documents.entry(path.to_owned()).and_modify(|it| (it.inputs, it.wants_code) = (inputs, false));
    found
}

/// Returns the diagnostics and every file that was read.
fn check_builds(workspace: &Workspace, document: &Document) -> (Vec<Diagnostic>, BTreeSet<PathBuf>) {
    let Plan { builds, problems } = Plan::of(workspace, document);
    let mut found: Vec<_> = problems.iter().map(|problem| at_top("configuration", problem)).collect();
    let (mut inputs, mut seen) = (BTreeSet::new(), BTreeSet::new());
    for build in &builds {
        let files = build.files(workspace);
        let mut unit = build.read(&files);
        let reported = unit.check(build.has_entry);
        inputs.extend(unit.sources.files().map(|file| files.path_of(file)));
        let is_sound = reported.iter().all(|diagnostic| diagnostic.severity != Severity::Error);
        let of_code = if document.wants_code && is_sound { errors_of_code(workspace, build) } else { Vec::new() };
        let shown = reported.iter().filter_map(|diagnostic| show(diagnostic, document, &unit.sources, &files));
        let of_code =
            of_code.iter().flat_map(|(sources, all)| all.iter().filter_map(|it| show(it, document, sources, &files)));
        let shown = shown.chain(of_code);
        found.extend(shown.filter(|it| seen.insert((it.range.start, it.message.clone()))));
    }
    (found, inputs)
}

/// What a whole compile of each entry point reports. Of several guesses at the stage, the one with the fewest errors counts.
fn errors_of_code(workspace: &Workspace, build: &Build) -> Vec<(Arc<SourceMap>, Vec<hlslc_source::Diagnostic>)> {
    let compile =
        |build: &Build| analysis::diagnose(&build.source.to_string_lossy(), &build.options, &build.files(workspace));
    if build.has_entry {
        return vec![compile(build)];
    }
    let errors = |all: &[hlslc_source::Diagnostic]| all.iter().filter(|it| it.severity == Severity::Error).count();
    let best = |guesses: &Vec<Build>| guesses.iter().map(compile).min_by_key(|(_, all)| errors(all));
    build.guesses(workspace).iter().filter_map(best).collect()
}

/// Lets the open headers that had no shader be read through this one.
fn adopt_headers(workspace: &mut Workspace, shader: &Path, inputs: &BTreeSet<PathBuf>) {
    for path in inputs.iter().filter(|path| !project::is_shader(path)) {
        if let Some(header) = workspace.documents.get_mut(path).filter(|header| header.includer.is_none()) {
            header.includer = Some(shader.to_owned());
            workspace.recheck(path.clone());
        }
    }
}

/// An error that belongs to no place.
pub(crate) fn at_top(code: &str, message: &str) -> Diagnostic {
    let code = Some(NumberOrString::String(code.to_owned()));
    let (severity, source) = (Some(DiagnosticSeverity::ERROR), Some("hlslc".to_owned()));
    Diagnostic::new(Range::default(), severity, code, source, message.to_owned(), None, None)
}

/// `None` if the diagnostic is about the shader around the document, or about another of its headers.
fn show(
    diagnostic: &hlslc_source::Diagnostic,
    document: &Document,
    sources: &SourceMap,
    files: &Files,
) -> Option<Diagnostic> {
    let file_of = |span: &Span| sources.file_at(span.start).map(|file| sources.file(file));
    let mut outwards = std::iter::successors(Some(diagnostic.span), |span| Some(file_of(span)?.included_at));
    let in_document = outwards.find(|span| file_of(span).is_some_and(|file| files.path_of(file) == document.path));
    if in_document.is_none() && document.includer.is_some() {
        return None;
    }
    let note = |span, message: &str| {
        Some(DiagnosticRelatedInformation { location: files.location(sources, span)?, message: message.to_owned() })
    };
    let mut notes: Vec<_> = diagnostic.labels.iter().filter_map(|label| note(label.span, &label.message)).collect();
    let mut shown = at_top(diagnostic.code.name(), &diagnostic.message);
    if in_document != Some(diagnostic.span)
        && let Some(origin) = sources.physical_position(diagnostic.span.start)
    {
        let name = origin.file.rsplit(['/', '\\']).next().unwrap_or_default();
        shown.message = format!("{name}:{}: {}", origin.line, diagnostic.message);
        notes.splice(..0, note(diagnostic.span, "here"));
    }
    if diagnostic.severity == Severity::Warning {
        shown.severity = Some(DiagnosticSeverity::WARNING);
    }
    shown.range = in_document.and_then(|span| files.location(sources, span)).map(|at| at.range).unwrap_or_default();
    shown.related_information = Some(notes).filter(|notes| !notes.is_empty());
    Some(shown)
}
