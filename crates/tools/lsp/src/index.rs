//! Finds which occurrences of one word, in the files of any number of shaders, name the same thing.
//!
//! Each build links a use to its declaration. A header is in many builds, so the links join into one symbol what any
//! of them treats as one. Words that no build resolves, as in an inactive `#if`, are then placed by where they stand.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use hlslc_sema::inquiry::Role;
use hlslc_source::{SourceFile, Span, Text};

use crate::inactive;
use crate::project::Build;
use crate::text::{self, Word};
use crate::workspace::Workspace;

/// A file, and the offset of a word in it.
pub(crate) type Place = (PathBuf, usize);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Meaning {
    Declared(Role),
    Macro,
    /// Built in, or declared by no word in a file.
    Foreign,
}

struct Occurrence {
    word: Word,
    /// `None` if no build has resolved it.
    meaning: Option<Meaning>,
    is_declaration: bool,
    /// The next on the way to the one that stands for its symbol.
    link: usize,
}

pub(crate) struct Index<'a> {
    name: &'a str,
    pub texts: BTreeMap<PathBuf, Arc<Text>>,
    places: BTreeMap<Place, usize>,
    occurrences: Vec<Occurrence>,
}

/// The occurrences of one thing.
#[derive(Default)]
pub(crate) struct Symbol {
    pub places: BTreeSet<Place>,
    pub declarations: BTreeSet<Place>,
    /// Those of `places` that no build has resolved.
    pub guessed: BTreeSet<Place>,
    /// Unresolved words that may as well belong to another symbol.
    pub doubtful: BTreeSet<Place>,
    /// Whether it belongs to one function, so that no further build has more of it.
    pub is_local: bool,
}

fn is_local(meaning: Option<Meaning>) -> bool {
    matches!(meaning, Some(Meaning::Declared(Role::Local | Role::Parameter)))
}

impl Occurrence {
    fn is_member(&self) -> bool {
        self.meaning.map_or(self.word.owner.is_some(), |it| matches!(it, Meaning::Declared(Role::Field | Role::Method)))
    }
}

fn is_swizzle(name: &str) -> bool {
    name.len() <= 4 && ["xyzw", "rgba"].iter().any(|letters| name.chars().all(|letter| letters.contains(letter)))
}

impl<'a> Index<'a> {
    pub fn of(name: &'a str) -> Self {
        Index { name, texts: BTreeMap::new(), places: BTreeMap::new(), occurrences: Vec::new() }
    }

    fn add_file(&mut self, path: PathBuf, text: &Arc<Text>) {
        if self.texts.insert(path.clone(), text.clone()).is_none() {
            for word in text::words(text).filter(|word| text[word.bytes.clone()] == *self.name) {
                let link = self.occurrences.len();
                self.places.insert((path.clone(), word.bytes.start), link);
                self.occurrences.push(Occurrence { word, meaning: None, is_declaration: false, link });
            }
        }
    }

    fn root(&self, mut at: usize) -> usize {
        while self.occurrences[at].link != at {
            at = self.occurrences[at].link;
        }
        at
    }

    fn link(&mut self, at: usize, declaration: usize, meaning: Meaning) {
        let (from, to) = (self.root(at), self.root(declaration));
        self.occurrences[from].link = to;
        self.occurrences[declaration].is_declaration = true;
        [at, declaration].into_iter().for_each(|each| self.occurrences[each].meaning = Some(meaning));
    }

    /// Returns whether the build reads the word at all, and one of `wanted` if there are any.
    pub fn add(&mut self, workspace: &Workspace, build: &Build, wanted: &BTreeSet<PathBuf>) -> bool {
        let files = build.files(workspace);
        let mut unit = build.read(&files);
        let has_word = |file: &&SourceFile| !file.name.starts_with('<') && file.text.contains(self.name);
        // By the offset of each inclusion.
        let paths: BTreeMap<_, _> =
            unit.sources.files().filter(has_word).map(|it| (it.start, files.path_of(it))).collect();
        let mut left_out = inactive::headers(build, &files, &unit.sources);
        left_out.retain(|_, text| text.contains(self.name));
        if !paths.values().chain(left_out.keys()).any(|path| wanted.is_empty() || wanted.contains(path)) {
            return false;
        }
        left_out.into_iter().for_each(|(path, text)| self.add_file(path, &text));
        for file in unit.sources.files() {
            paths.get(&file.start).into_iter().for_each(|path| self.add_file(path.clone(), &file.text));
        }
        let at = |index: &Self, span: Span| {
            let (start, path) = paths.range(..=span.start).next_back()?;
            index.places.get(&(path.clone(), (span.start - start) as usize)).copied()
        };
        let definitions = Vec::from_iter(unit.macros().iter().filter_map(|&span| at(self, span)));
        if let Some(&first) = definitions.first() {
            // Whatever preprocessing has left is no use of the macro.
            let left: BTreeSet<_> =
                unit.offsets_of(self.name).filter_map(|offset| at(self, Span::at(offset))).collect();
            let in_build = self.places.iter().filter(|(place, _)| paths.values().any(|path| *path == place.0));
            for each in Vec::from_iter(in_build.map(|(_, &each)| each).filter(|each| !left.contains(each))) {
                self.link(each, first, Meaning::Macro);
            }
            definitions.iter().for_each(|&each| self.occurrences[each].is_declaration = true);
        }
        let mut in_macros = BTreeMap::new();
        for mention in unit.mentions() {
            let Some(each) =
                at(self, mention.span).filter(|&each| self.occurrences[each].meaning != Some(Meaning::Macro))
            else {
                continue;
            };
            let start = mention.declaration.start;
            let mut in_macro = || *in_macros.entry(start).or_insert_with(|| unit.spelling_in_macro(self.name, start));
            match at(self, mention.declaration).or_else(|| at(self, in_macro()?)) {
                Some(declaration) => self.link(each, declaration, Meaning::Declared(mention.role)),
                None => _ = self.occurrences[each].meaning.get_or_insert(Meaning::Foreign),
            }
        }
        true
    }

    /// The symbols that an unresolved word may belong to. `declared` has the place and position of each declaration.
    fn claimants(&self, own_place @ (path, _): &Place, word: &Word, declared: &[(&Place, usize)]) -> BTreeSet<usize> {
        if word.is_label {
            return BTreeSet::new();
        }
        let declared = declared.iter().map(|&(place, at)| (place, at, &self.occurrences[at]));
        let is_near = |place: &Place, it: &Occurrence| !word.is_quoted && place.0 == *path && it.word.item == word.item;
        let roots = |keeps: &dyn Fn(&Place, &Occurrence) -> bool| {
            BTreeSet::from_iter(declared.clone().filter(|(place, _, it)| keeps(place, it)).map(|it| self.root(it.1)))
        };
        let is_member = Occurrence::is_member;
        if let Some(owner) = &word.owner {
            // It may implement the method of an interface.
            let is_inherited = |it: &Occurrence| {
                it.meaning == Some(Meaning::Declared(Role::Method))
                    && it.word.owner.as_ref().is_some_and(|other| other.is_interface && owner.has_bases)
            };
            return roots(&|_, it| it.word.owner == word.owner || is_inherited(it));
        }
        if word.follows_dot {
            let mut members = roots(&|_, it| is_member(it));
            // A swizzle has no declaration, so the word stands for it.
            members.extend((!members.is_empty() && is_swizzle(self.name)).then(|| self.places[own_place]));
            return members;
        }
        let near = roots(&|place, it| is_near(place, it) && (is_local(it.meaning) || is_member(it)));
        if near.is_empty() { roots(&|_, it| !is_local(it.meaning) && !is_member(it)) } else { near }
    }

    /// The file, and the function or struct in it, that has the word at `place`.
    pub fn item_at<'p>(&self, place: &'p Place) -> Option<(&'p Path, u32)> {
        self.places.get(place).map(|&at| (place.0.as_path(), self.occurrences[at].word.item))
    }

    /// `None` if the word there is built in, or unknown.
    pub fn symbol_at(&self, place: &Place) -> Option<Symbol> {
        let at = *self.places.get(place)?;
        let all = self.places.iter().map(|(place, &at)| (place, at));
        let mut declared = Vec::from_iter(all.clone().filter(|&(_, at)| self.occurrences[at].is_declaration));
        // A struct that no build compiles has members of its own, unless it is another version of one that some build does.
        let mut owners =
            BTreeSet::from_iter(declared.iter().filter_map(|&(_, at)| self.occurrences[at].word.owner.as_ref()));
        let unresolved = all.filter(|&(_, at)| self.occurrences[at].meaning.is_none());
        declared.extend(
            unresolved.filter(|&(_, at)| self.occurrences[at].word.owner.as_ref().is_some_and(|it| owners.insert(it))),
        );
        let claimants = |place, word| self.claimants(place, word, &declared);
        let root = match self.occurrences[at].meaning {
            Some(Meaning::Foreign) => return None,
            Some(_) => self.root(at),
            None => Some(claimants(place, &self.occurrences[at].word)).filter(|all| all.len() == 1)?.pop_first()?,
        };
        let mut symbol = Symbol { is_local: is_local(Some(self.occurrences[root].meaning?)), ..Symbol::default() };
        for (place, &each) in &self.places {
            let Occurrence { word, meaning, is_declaration, .. } = &self.occurrences[each];
            let owners = if meaning.is_some() { [self.root(each)].into() } else { claimants(place, word) };
            if owners.contains(&root) {
                (if owners.len() == 1 { &mut symbol.places } else { &mut symbol.doubtful }).insert(place.clone());
                symbol.declarations.extend(is_declaration.then(|| place.clone()));
                symbol.guessed.extend(meaning.is_none().then(|| place.clone()));
            }
        }
        Some(symbol)
    }
}
