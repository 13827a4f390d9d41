//! `#include`: finding files, reading each once, and skipping those that a guard or `#pragma once` has closed.

use std::io;
use std::sync::Arc;

use hlslc_source::{Arena, Code, Reported, Symbol, Text, decode, define_id};
use rustc_hash::FxHashMap;

use crate::preprocessor::{BYTES_PER_TOKEN, Frame, Preprocessor};
use crate::reuse::KnownText;
use crate::token::{Token, TokenKind, spell};

const MAX_INCLUDE_DEPTH: usize = 200;
const MAX_INCLUSIONS: u32 = 100_000;

/// Where the compiler gets files from. It does no other input or output.
pub trait FileProvider: Sync {
    /// The bytes of the file at `path`, whose separators are `/`.
    ///
    /// The error kind [`NotFound`](io::ErrorKind::NotFound) makes the search for an included file go on.
    fn read(&self, path: &str) -> io::Result<Vec<u8>>;

    /// The names in a directory, which let an `#include` in the wrong letter case find its file.
    fn list(&self, _directory: &str) -> Vec<String> {
        Vec::new()
    }
}

/// Provides the files of this machine.
#[derive(Clone, Copy, Debug, Default)]
pub struct FileSystem;

impl FileProvider for FileSystem {
    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        std::fs::read(path)
    }

    fn list(&self, directory: &str) -> Vec<String> {
        let entries = std::fs::read_dir(directory).into_iter().flatten().flatten();
        entries.filter_map(|entry| entry.file_name().into_string().ok()).collect()
    }
}

/// How far a file has kept to the shape `#ifndef X ... #endif`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Guard {
    Unseen,
    Inside(Symbol),
    Closed(Symbol),
    Absent,
}

impl Guard {
    pub fn macro_name(self) -> Symbol {
        if let Guard::Inside(name) | Guard::Closed(name) = self { name } else { Symbol::EMPTY }
    }

    pub fn with_macro(self, name: Symbol) -> Guard {
        match self {
            Guard::Inside(_) => Guard::Inside(name),
            Guard::Closed(_) => Guard::Closed(name),
            _ => self,
        }
    }

    pub fn see_content(&mut self) {
        if !matches!(self, Guard::Inside(_)) {
            *self = Guard::Absent;
        }
    }

    /// The file's outermost conditional meets its `#endif`, or another branch.
    pub fn leave_conditional(&mut self, is_end: bool) {
        *self = match *self {
            Guard::Inside(name) if is_end => Guard::Closed(name),
            _ => Guard::Absent,
        };
    }
}

define_id!(pub(crate) HeaderId);

struct Header {
    path: Arc<str>,
    text: Arc<Text>,
    known: Option<Arc<KnownText>>,
    guard: Option<Symbol>,
    is_once: bool,
}

/// The names in a folder, by their lower-case form.
type Listing = FxHashMap<String, Vec<String>>;

#[derive(Default)]
pub(crate) struct Headers {
    loaded: Arena<HeaderId, Header>,
    /// Every path tried, in normal form.
    by_path: FxHashMap<String, Option<HeaderId>>,
    /// The files that have `#pragma once`, by [`caseless`] path. Where letter case means nothing, each has many paths.
    once: FxHashMap<String, Arc<Text>>,
    listings: FxHashMap<String, Listing>,
    inclusions: u32,
}

impl Headers {
    pub fn finish(&mut self, frame: &Frame) {
        if let (Some(header), Guard::Closed(name)) = (frame.header, frame.guard) {
            self.loaded[header].guard = Some(name);
        }
    }

    fn add(&mut self, path: &str, text: Arc<Text>, known: Option<Arc<KnownText>>) -> HeaderId {
        let is_once = !self.once.is_empty() && self.once.get(&caseless(path)) == Some(&text);
        let header = self.loaded.push(Header { path: path.into(), text, known, guard: None, is_once });
        self.by_path.insert(normalize(path), Some(header));
        header
    }
}

/// What an `#include` asks for.
struct HeaderName {
    path: String,
    is_angled: bool,
}

fn is_absolute(path: &str) -> bool {
    matches!(path.as_bytes(), [b'/', ..] | [b'\\', b'\\', ..] | [b'a'..=b'z' | b'A'..=b'Z', b':', ..])
}

fn join(directory: &str, path: &str) -> String {
    let separator = if directory.is_empty() || directory.ends_with(['/', '\\']) { "" } else { "/" };
    [directory, separator, path].concat().replace('\\', "/")
}

/// Removes `.` and `name/..`, so that a file is known again by another route.
pub fn normalize(path: &str) -> String {
    let mut parts: Vec<&str> = Vec::new();
    for (index, part) in path.split(['/', '\\']).enumerate() {
        match part {
            "." => {}
            "" if index > 0 => {}
            ".." if parts.last().is_some_and(|last| !matches!(*last, "" | "..")) => parts.truncate(parts.len() - 1),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

pub fn caseless(path: &str) -> String {
    normalize(path).to_lowercase()
}

impl Headers {
    /// The existing paths that differ from `path` only in letter case. At each step an exact name wins.
    fn paths_in_any_case(&mut self, files: &dyn FileProvider, directory: &str, path: &str) -> Vec<String> {
        let root = if path.starts_with('/') { "/" } else { directory };
        path.split('/').filter(|part| !part.is_empty()).fold(vec![root.to_owned()], |directories, part| {
            let in_directory = |directory: &String| {
                let names = self.listing(files, directory).get(&part.to_lowercase()).map_or(&[][..], Vec::as_slice);
                if matches!(part, "." | "..") || names.iter().any(|name| name == part) {
                    return vec![join(directory, part)];
                }
                names.iter().map(|name| join(directory, name)).collect()
            };
            directories.iter().flat_map(in_directory).collect()
        })
    }

    fn listing(&mut self, files: &dyn FileProvider, directory: &str) -> &Listing {
        self.listings.entry(directory.to_owned()).or_insert_with(|| {
            let (mut names, mut listing) =
                (files.list(if directory.is_empty() { "." } else { directory }), Listing::default());
            names.sort();
            names.into_iter().for_each(|name| listing.entry(name.to_lowercase()).or_default().push(name));
            listing
        })
    }
}

impl Preprocessor<'_> {
    pub(crate) fn include(&mut self, directive: Token) -> Result<(), Reported> {
        let (at, name) = self.header_name_in_line(directive)?;
        let Some(id) = self.find_header(&name, at)? else {
            let reported = self.error(Code::IncludeNotFound, at, format!("'{}' file not found", name.path));
            return if self.settings.for_editor { Ok(()) } else { Err(reported) };
        };
        let header = &self.headers.loaded[id];
        if header.is_once || header.guard.is_some_and(|guard| self.macros.is_defined(guard)) {
            return Ok(());
        }
        if self.outer_frames.len() >= MAX_INCLUDE_DEPTH {
            return Err(self.error(
                Code::IncludeLimit,
                at,
                format!("#include nested more than {MAX_INCLUDE_DEPTH} deep"),
            ));
        }
        if self.headers.inclusions == MAX_INCLUSIONS {
            return Err(self.error(
                Code::IncludeLimit,
                at,
                format!("files are included more than {MAX_INCLUSIONS} times"),
            ));
        }
        let frame = Frame::open(header.path.clone(), header.text.clone(), at.span(), self.sources, self.diagnostics)?;
        let known = header.known.clone();
        if known.is_none() {
            let open_bytes = self.outer_frames.iter().chain([&self.frame, &frame]).map(Frame::unread_bytes);
            self.output.tokens.own_mut().reserve(open_bytes.sum::<usize>() / BYTES_PER_TOKEN);
        }
        self.headers.inclusions += 1;
        self.enter(Frame { header: Some(id), known, ..frame });
        Ok(())
    }

    pub(crate) fn enter(&mut self, frame: Frame) {
        self.output.warnings.resume_at(frame.cursor.offset());
        let frame = Frame { outer_conditionals: self.conditionals.len(), ..frame };
        self.outer_frames.push(std::mem::replace(&mut self.frame, frame));
    }

    pub(crate) fn has_include(&mut self, operator: Token, operand: &[Token]) -> Result<bool, Reported> {
        let name = self.header_name(operator, operand)?;
        Ok(self.find_header(&name, operator)?.is_some())
    }

    pub(crate) fn include_only_once(&mut self) {
        let file = self.sources.file(self.frame.file);
        let header = self.frame.header.unwrap_or_else(|| self.headers.add(&file.name, file.text.clone(), None));
        self.headers.loaded[header].is_once = true;
        self.headers.once.insert(caseless(&file.name), file.text.clone());
    }

    /// A name in quotes or angle brackets is raw text, in which `\` and `//` mean nothing special.
    fn header_name_in_line(&mut self, directive: Token) -> Result<(Token, HeaderName), Reported> {
        let Frame { text, cursor, .. } = &mut self.frame;
        if let Some(open @ (b'"' | b'<')) = cursor.peek_in_line(text) {
            let (rest, close) = (&text[cursor.index + 1..], if open == b'<' { '>' } else { '"' });
            if let Some(length) = rest.find([close, '\n']).filter(|&length| rest[length..].starts_with(close)) {
                let name = HeaderName { path: rest[..length].to_owned(), is_angled: open == b'<' };
                let at = Token { start: cursor.offset(), extent: (length + 2) as u16, ..directive };
                cursor.index += length + 2;
                self.expect_line_end("include");
                return Ok((at, name));
            }
        }
        let tokens = self.rest_of_line();
        let at = *tokens.first().unwrap_or(&directive);
        Ok((at, self.header_name(at, &tokens)?))
    }

    fn header_name(&mut self, at: Token, tokens: &[Token]) -> Result<HeaderName, Reported> {
        let is_written_out = tokens.first().is_some_and(|token| token.kind == TokenKind::Less);
        match &if is_written_out { tokens.to_vec() } else { self.expand_all(tokens)? }[..] {
            [Token { kind: TokenKind::String, symbol, .. }, ..] => {
                Ok(HeaderName { path: self.text(*symbol).trim_matches('"').to_owned(), is_angled: false })
            }
            [Token { kind: TokenKind::Less, .. }, inner @ .., Token { kind: TokenKind::Greater, .. }] => {
                Ok(HeaderName { path: spell(inner, self.names), is_angled: true })
            }
            _ => Err(self.error(Code::InvalidInclude, at, "expected \"FILENAME\" or <FILENAME>")),
        }
    }

    /// Quoted names are sought beside the including file and each file that includes it, then in the `-I` folders.
    fn search_directories(&self, name: &HeaderName) -> Vec<String> {
        if is_absolute(&name.path) {
            return vec![String::new()];
        }
        let includers = std::iter::once(&self.frame).chain(self.outer_frames.iter().rev()).map(|frame| {
            let path = &self.sources.file(frame.file).name;
            path.rfind(['/', '\\']).map_or("./", |separator| &path[..=separator]).to_owned()
        });
        let listed = self.settings.include_directories.iter().cloned();
        let mut directories: Vec<_> = match name.is_angled {
            true => listed.chain(includers).collect(),
            false => includers.chain(listed).collect(),
        };
        directories.dedup();
        directories
    }

    fn find_header(&mut self, name: &HeaderName, at: Token) -> Result<Option<HeaderId>, Reported> {
        let (path, directories) = (name.path.replace('\\', "/"), self.search_directories(name));
        for directory in &directories {
            if let Some(header) = self.load(&join(directory, &path), at)? {
                return Ok(Some(header));
            }
        }
        for directory in &directories {
            match &self.headers.paths_in_any_case(self.files, directory, &path)[..] {
                [] => {}
                [only] => return self.load(only, at),
                [first, second, ..] => {
                    let message = format!("'{}' could mean '{first}' or '{second}'", name.path);
                    return Err(self.error(Code::AmbiguousInclude, at, message));
                }
            }
        }
        Ok(None)
    }

    fn load(&mut self, path: &str, at: Token) -> Result<Option<HeaderId>, Reported> {
        use io::ErrorKind::{InvalidFilename, InvalidInput, IsADirectory, NotADirectory, NotFound};
        let normal_path = normalize(path);
        if let Some(&known) = self.headers.by_path.get(&normal_path) {
            return Ok(known);
        }
        match self.files.read(path) {
            Ok(bytes) => {
                let text = Text::new(decode(bytes));
                let known = self.texts.and_then(|texts| texts.find(&text, false));
                let text = known.as_ref().map_or(text, |known| known.text.clone());
                let header = self.headers.add(path, text, known);
                self.output.includes.push(self.headers.loaded[header].path.clone());
                Ok(Some(header))
            }
            Err(error)
                if matches!(error.kind(), NotFound | IsADirectory | NotADirectory | InvalidInput | InvalidFilename) =>
            {
                // Windows resolves `missing/../name` without looking at `missing`.
                if path.contains("/../") && normal_path != path {
                    return self.load(&normal_path, at);
                }
                self.headers.by_path.insert(normal_path, None);
                Ok(None)
            }
            Err(error) => Err(self.error(Code::UnreadableFile, at, format!("cannot read '{path}': {error}"))),
        }
    }
}
