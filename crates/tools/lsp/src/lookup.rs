//! Puts a question about one word to the compiler, and answers "go to definition" with it.

use std::ops::Range;

use hlslc_hl::Module;
use hlslc_sema::inquiry::{Answer, Declaration};
use hlslc_source::{SourceMap, Span};
use lsp_types::{GotoDefinitionParams, Location};

use crate::cursor::Cursor;
use crate::project::{Build, Plan};
use crate::workspace::{Document, Files, Workspace};
use crate::{macros, text};

pub(crate) struct Lookup<'a> {
    workspace: &'a Workspace,
    document: &'a Document,
    build: Build,
    /// The text of the document, perhaps with a placeholder.
    text: String,
}

pub(crate) struct Finding {
    pub answer: Answer,
    /// Absent for a macro.
    pub module: Option<Module>,
    pub sources: SourceMap,
    /// Where the word starts, among the offsets of the sources.
    pub offset: u32,
}

impl Finding {
    /// The chosen overload, or else all of them.
    pub fn declarations(&self) -> &[Declaration] {
        if self.answer.chosen.is_some() { self.answer.chosen.as_slice() } else { &self.answer.meanings }
    }
}

impl<'a> Lookup<'a> {
    /// Typed at the cursor, it makes an ordinary name of a keyword, of a macro and of nothing at all.
    pub const PLACEHOLDER: &'static str = "__cursor";

    pub fn new(workspace: &'a Workspace, document: &'a Document) -> Self {
        let build = Plan::of(workspace, document).builds.swap_remove(0);
        Lookup { workspace, document, build, text: document.text.clone() }
    }

    /// Returns the word that then stands at `offset`.
    pub fn insert_placeholder(&mut self, offset: usize) -> Range<usize> {
        self.text.insert_str(offset, Self::PLACEHOLDER);
        text::word_at(&self.text, offset)
    }

    fn files(&self) -> Files<'_> {
        Files { replaced: Some((&self.document.path, &self.text)), ..self.build.files(self.workspace) }
    }

    pub fn ask(&self, word: Range<usize>, wants_candidates: bool) -> Option<Finding> {
        let name = Some(&self.text[word.clone()]).filter(|name| name.starts_with(|it: char| !it.is_ascii_digit()))?;
        let files = self.files();
        let mut unit = self.build.read(&files);
        let offset = files.find(&unit.sources, &self.document.path)?.start + word.start as u32;
        if let Some(definition) =
            macros::named(&unit, name, offset).filter(|_| !unit.offsets_of(name).any(|left| left == offset))
        {
            let answer = Answer { meanings: vec![definition], ..Answer::default() };
            return Some(Finding { answer, module: None, sources: unit.sources, offset });
        }
        let (module, mut answer) = unit.ask(offset, name, wants_candidates)?;
        let before = self.text[..word.start].trim_end();
        if !answer.is_reached && (before.ends_with('.') || before.ends_with("::")) {
            return None;
        }
        if wants_candidates && !answer.is_member {
            answer.candidates.extend(macros::all(&unit));
        }
        Some(Finding { answer, module: Some(module), sources: unit.sources, offset })
    }

    /// The start of the file that the `#include` of `path` reads.
    fn included_file(&self, path: &str, offset: usize) -> Option<Location> {
        let files = self.files();
        let sources = self.build.read(&files).sources;
        let offset = files.find(&sources, &self.document.path)?.start + offset as u32;
        let read_here = sources.files().find(|file| (file.included_at.start..file.included_at.end).contains(&offset));
        // A header with a guard is read only once.
        let path = path.replace('\\', "/");
        let read_before =
            || sources.files().find(|file| files.path_of(file).ends_with(path.trim_start_matches(['.', '/'])));
        files.location(&sources, Span::at(read_here.or_else(read_before)?.start))
    }
}

/// The path in the `#include` on the line of `offset`.
fn included_path(text: &str, offset: usize) -> Option<&str> {
    let line = text[text[..offset].rfind('\n').map_or(0, |at| at + 1)..].lines().next()?;
    line.trim_start().strip_prefix('#')?.trim_start().strip_prefix("include")?.split(['"', '<', '>']).nth(1)
}

pub(crate) fn definition(workspace: &Workspace, params: GotoDefinitionParams) -> Option<Vec<Location>> {
    let (document, offset) = workspace.cursor(&params.text_document_position_params)?;
    let lookup = Lookup::new(workspace, document);
    if let Some(path) = included_path(&document.text, offset) {
        return Some(vec![lookup.included_file(path, offset)?]);
    }
    let word = text::word_at(&document.text, offset);
    Cursor::at(&document.text, word.start)?;
    let (finding, files) = (lookup.ask(word, false)?, lookup.files());
    Some(finding.declarations().iter().filter_map(|it| files.location(&finding.sources, it.span)).collect())
}
