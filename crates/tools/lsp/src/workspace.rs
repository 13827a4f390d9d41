//! The open documents, which hide the files of the same names, and which of them need a check.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use hlslc::{FileProvider, FileSystem};
use hlslc_source::{SourceFile, SourceMap, Span};
use lsp_types::{
    DidChangeTextDocumentParams, DidCloseTextDocumentParams, DidOpenTextDocumentParams, DidSaveTextDocumentParams,
    Location, TextDocumentPositionParams, Uri,
};

use crate::paths::{self, Spellings};
use crate::project::{self, Settings};
use crate::symbols::Outlines;
use crate::text::{self, Lines};

pub(crate) struct Document {
    pub uri: Uri,
    pub path: PathBuf,
    pub version: i32,
    pub text: String,
    /// For a header, the shader through which it is read.
    pub includer: Option<PathBuf>,
    /// Every file that the last check read.
    pub inputs: BTreeSet<PathBuf>,
    /// Whether the text has not changed since it was opened or saved.
    pub is_saved: bool,
    /// Whether the next check generates code too, which finds further errors.
    pub wants_code: bool,
    pub tree: OnceLock<Option<tree_sitter::Tree>>,
}

#[derive(Default)]
pub(crate) struct Workspace {
    /// Where the relative paths of the settings start.
    pub folder: PathBuf,
    pub settings: Settings,
    pub documents: BTreeMap<PathBuf, Document>,
    pub session: hlslc::Session,
    /// Dropped with any change.
    pub outlines: OnceLock<Outlines>,
    unchecked: VecDeque<PathBuf>,
    spellings: Arc<Spellings>,
    /// Texts that hide both files and documents.
    imagined: BTreeMap<PathBuf, String>,
}

impl Workspace {
    fn path_of(&self, uri: &Uri) -> PathBuf {
        self.known_as(paths::resolve(&self.folder, paths::of_uri(uri)))
    }

    /// The one path that stands for a file, whatever link or letter case leads to it.
    pub fn known_as(&self, path: PathBuf) -> PathBuf {
        if self.documents.contains_key(&path) { path } else { self.spellings.first(path) }
    }

    pub fn at(&self, path: &Path) -> Option<&Document> {
        self.documents.get(path)
    }

    pub fn document(&self, uri: &Uri) -> Option<&Document> {
        self.at(&self.path_of(uri))
    }

    pub fn uri_of(&self, path: &Path) -> Option<Uri> {
        self.at(path).map(|document| document.uri.clone()).or_else(|| paths::to_uri(path))
    }

    /// The files as they would be with other `texts`.
    pub fn with_texts(&self, mut texts: BTreeMap<PathBuf, String>) -> Workspace {
        self.documents.iter().for_each(|(path, it)| _ = texts.entry(path.clone()).or_insert_with(|| it.text.clone()));
        Workspace { imagined: texts, spellings: self.spellings.clone(), ..Workspace::default() }
    }

    fn text_of(&self, path: &Path) -> Option<&str> {
        self.imagined.get(path).or_else(|| Some(&self.at(path)?.text)).map(String::as_str)
    }

    /// The document and the offset in it.
    pub fn cursor(&self, params: &TextDocumentPositionParams) -> Option<(&Document, usize)> {
        let document = self.document(&params.text_document.uri)?;
        Some((document, Lines::of(&document.text).offset(params.position)?))
    }

    pub fn open(&mut self, DidOpenTextDocumentParams { text_document: item }: DidOpenTextDocumentParams) {
        let (path, text) = (self.path_of(&item.uri), text::normalize(item.text));
        let (includer, inputs, tree) = Default::default();
        let (uri, version, is_saved, wants_code) = (item.uri, item.version, true, true);
        let document =
            Document { uri, path: path.clone(), version, text, includer, inputs, is_saved, wants_code, tree };
        self.documents.insert(path.clone(), document);
        let includer = project::find_includer(self, &path);
        self.documents.entry(path.clone()).and_modify(|document| document.includer = includer);
        self.recheck_readers_of(&path);
    }

    pub fn change(&mut self, params: DidChangeTextDocumentParams) {
        let path = self.path_of(&params.text_document.uri);
        let Some(document) = self.documents.get_mut(&path) else { return };
        for change in params.content_changes {
            let mut text = std::mem::take(&mut document.text);
            let replaced = change.range.map_or(0..text.len(), |range| {
                let lines = Lines::of(&text);
                let [start, end] = [range.start, range.end].map(|it| lines.offset(it).unwrap_or(text.len()));
                start..end.max(start)
            });
            text.replace_range(replaced, &change.text);
            document.text = text::normalize(text);
        }
        (document.version, document.tree) = (params.text_document.version, OnceLock::new());
        (document.is_saved, document.wants_code) = (false, false);
        self.recheck_readers_of(&path);
    }

    pub fn close(&mut self, DidCloseTextDocumentParams { text_document }: DidCloseTextDocumentParams) -> Uri {
        let path = self.path_of(&text_document.uri);
        self.documents.remove(&path);
        self.recheck_readers_of(&path);
        text_document.uri
    }

    pub fn save(&mut self, DidSaveTextDocumentParams { text_document, .. }: DidSaveTextDocumentParams) {
        self.documents.entry(self.path_of(&text_document.uri)).and_modify(|document| document.is_saved = true);
        self.recheck_all();
    }

    pub fn recheck_all(&mut self) {
        self.outlines.take();
        self.documents.values_mut().for_each(|document| document.wants_code = document.is_saved);
        let all: Vec<_> = self.documents.keys().cloned().collect();
        all.into_iter().for_each(|path| self.recheck(path));
    }

    pub fn recheck(&mut self, path: PathBuf) {
        if !self.unchecked.contains(&path) {
            self.unchecked.push_back(path);
        }
    }

    /// The file itself comes first, since that is where the user is looking.
    fn recheck_readers_of(&mut self, path: &Path) {
        self.outlines.take();
        let readers = self.documents.values().filter(|document| document.inputs.contains(path));
        let readers: Vec<_> = readers.map(|document| document.path.clone()).collect();
        readers.into_iter().for_each(|reader| self.recheck(reader));
        self.unchecked.retain(|waiting| waiting != path);
        self.unchecked.push_front(path.to_owned());
    }

    pub fn next_to_check(&mut self) -> Option<PathBuf> {
        self.unchecked.pop_front()
    }
}

/// The files as the editor has them.
pub(crate) struct Files<'a> {
    pub workspace: &'a Workspace,
    /// Where relative paths start.
    pub folder: &'a Path,
    /// Another text for one file.
    pub replaced: Option<(&'a Path, &'a str)>,
}

impl Files<'_> {
    pub fn path_of(&self, file: &SourceFile) -> PathBuf {
        self.workspace.known_as(paths::resolve(self.folder, &*file.name))
    }

    /// The first inclusion of the file at `path`.
    pub fn find<'s>(&self, sources: &'s SourceMap, path: &Path) -> Option<&'s SourceFile> {
        sources.files().find(|file| self.path_of(file) == path)
    }

    /// `None` for what is written in no file, such as a predefined macro.
    pub fn location(&self, sources: &SourceMap, span: Span) -> Option<Location> {
        let (file, bytes) = sources.locate(span)?;
        let file = Some(sources.file(file)).filter(|file| !file.name.starts_with('<'))?;
        Some(Location::new(self.workspace.uri_of(&self.path_of(file))?, Lines::of(&file.text).range(bytes)))
    }
}

impl FileProvider for Files<'_> {
    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        let resolved = self.workspace.known_as(paths::resolve(self.folder, path));
        let replaced = self.replaced.filter(|&(replaced, _)| replaced == resolved).map(|(_, text)| text);
        match replaced.or_else(|| self.workspace.text_of(&resolved)) {
            Some(text) => Ok(text.into()),
            None => FileSystem.read(&self.folder.join(path).to_string_lossy()),
        }
    }

    fn list(&self, directory: &str) -> Vec<String> {
        FileSystem.list(&self.folder.join(directory).to_string_lossy())
    }
}
