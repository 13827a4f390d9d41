//! References and rename, across the shaders that are open or in a manifest.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use hlslc_source::{Severity, Span};
use lsp_types::{Location, Range, ReferenceParams, RenameParams, TextDocumentPositionParams, TextEdit};
use serde_json::{Value, json};

use crate::index::{Index, Place, Symbol};
use crate::project::{self, Build, Plan};
use crate::text::{self, Lines};
use crate::workspace::Workspace;

/// A symbol, and where it was looked for.
struct Search<'a> {
    name: &'a str,
    start: Place,
    index: Index<'a>,
    symbol: Symbol,
    /// Those that read one of its files.
    builds: Vec<Build>,
}

impl<'a> Search<'a> {
    /// Looks only at the document's own builds.
    fn start(workspace: &'a Workspace, params: &TextDocumentPositionParams) -> Option<Search<'a>> {
        let (document, offset) = workspace.cursor(params)?;
        let word = Some(text::word_at(&document.text, offset)).filter(|word| !word.is_empty())?;
        let (name, start) = (&document.text[word.clone()], (document.path.clone(), word.start));
        let (mut index, mut builds) = (Index::of(name), Plan::of(workspace, document).builds);
        builds.retain(|build| index.add(workspace, build, &BTreeSet::new()));
        let symbol = index.symbol_at(&start)?;
        Some(Search { name, start, index, symbol, builds })
    }

    /// Goes on through every build that reads a file of the symbol, until it turns up in no further one.
    fn everywhere(mut self, workspace: &Workspace) -> Option<Search<'a>> {
        let (mut others, mut files) = (project::all_builds(workspace), BTreeSet::new());
        if self.symbol.is_local {
            others.retain(|other| self.builds.iter().any(|own| own.source == other.source));
        }
        loop {
            let known = files.len();
            files.extend(self.symbol.places.iter().map(|place| place.0.clone()));
            if files.len() == known {
                return Some(self);
            }
            self.builds.extend(others.extract_if(.., |build| self.index.add(workspace, build, &files)));
            self.symbol = self.index.symbol_at(&self.start)?;
        }
    }

    /// By file, the ranges of `places`.
    fn ranges<'p>(&self, places: impl Iterator<Item = &'p Place>) -> BTreeMap<&'p Path, Vec<Range>> {
        let (mut lines, mut ranges) = (BTreeMap::new(), BTreeMap::<_, Vec<_>>::new());
        for (path, start) in places {
            let lines = lines.entry(path).or_insert_with(|| Lines::of(&self.index.texts[path]));
            ranges.entry(path.as_path()).or_default().push(lines.range(*start..start + self.name.len()));
        }
        ranges
    }

    /// Tries the new name in a copy of the workspace: it must bring no error, and name just what the old one did.
    fn rehearse(&self, workspace: &Workspace, new_name: &str) -> Result<(), String> {
        let mut texts = BTreeMap::new();
        for (path, start) in self.symbol.places.iter().rev() {
            let text = texts.entry(path.clone()).or_insert_with(|| self.index.texts[path].to_string());
            text.replace_range(*start..start + self.name.len(), new_name);
        }
        let renamed = workspace.with_texts(texts);
        let mut index = Index::of(new_name);
        let clash = || format!("something else is called '{new_name}' where '{}' is used", self.name);
        for build in &self.builds {
            let errors = |workspace| {
                let found = build.read(&build.files(workspace)).check(build.has_entry);
                Vec::from_iter(found.into_iter().filter(|it| it.severity == Severity::Error).map(|it| it.message))
            };
            let after = errors(&renamed);
            let before = if after.is_empty() { Vec::new() } else { errors(workspace) };
            if after.len() > before.len() {
                let error = after.iter().find(|error| !before.contains(error)).unwrap_or(&after[0]);
                return Err(format!("that would break {}: {error}", build.source.display()));
            }
            if bindings(workspace, build) != bindings(&renamed, build) {
                return Err(clash());
            }
            index.add(&renamed, build, &BTreeSet::new());
        }
        let in_order = Vec::from_iter(&self.symbol.places);
        let moved = |place @ (path, start): &Place| {
            let earlier = in_order.partition_point(|it| *it < place) - in_order.partition_point(|it| it.0 < *path);
            (path.clone(), start + earlier * new_name.len() - earlier * self.name.len())
        };
        let expected = BTreeSet::from_iter(self.symbol.places.difference(&self.symbol.guessed).map(moved));
        let found = expected.first().and_then(|place| index.symbol_at(place)).unwrap_or_default();
        let is_kept = |place: Place| found.places.contains(&place) || found.doubtful.contains(&place);
        let is_same =
            found.places.difference(&found.guessed).eq(&expected) && self.symbol.guessed.iter().map(moved).all(is_kept);
        // In code that is not compiled, a function that has both names may mean two things by them.
        let guessed = BTreeSet::from_iter(self.symbol.guessed.iter().map(moved));
        let items = BTreeSet::from_iter(guessed.iter().map(|place| index.item_at(place)));
        let is_captured = found.guessed.difference(&guessed).any(|place| items.contains(&index.item_at(place)));
        if is_same && !is_captured { Ok(()) } else { Err(clash()) }
    }
}

/// Which declaration each name of a build means, also in the expansions of macros. Places are counted, not measured, so
/// the length of a name does not matter.
fn bindings(workspace: &Workspace, build: &Build) -> Vec<[usize; 2]> {
    let mentions = build.read(&build.files(workspace)).mentions();
    let rank = |span: Span| mentions.partition_point(|it| it.span.start < span.start);
    mentions.iter().map(|it| [rank(it.span), rank(it.declaration)]).collect()
}

pub(crate) fn references(workspace: &Workspace, params: ReferenceParams) -> Option<Vec<Location>> {
    let search = Search::start(workspace, &params.text_document_position)?.everywhere(workspace)?;
    let Symbol { places, declarations, doubtful, .. } = &search.symbol;
    let wanted =
        places.union(doubtful).filter(|place| params.context.include_declaration || !declarations.contains(place));
    let in_file = |(path, ranges): (&Path, Vec<Range>)| {
        workspace.uri_of(path).map(|uri| ranges.into_iter().map(move |range| Location::new(uri.clone(), range)))
    };
    Some(search.ranges(wanted).into_iter().filter_map(in_file).flatten().collect())
}

pub(crate) fn prepare_rename(workspace: &Workspace, params: TextDocumentPositionParams) -> Option<Range> {
    let search = Search::start(workspace, &params)?;
    search.ranges([&search.start].into_iter()).pop_first()?.1.pop()
}

pub(crate) fn rename(workspace: &Workspace, params: RenameParams) -> Result<Value, String> {
    let new_name = params.new_name.as_str();
    if !new_name.starts_with(|first: char| !first.is_ascii_digit()) || !new_name.chars().all(text::is_word_character) {
        return Err(format!("'{new_name}' is not an identifier"));
    }
    let search = Search::start(workspace, &params.text_document_position).and_then(|it| it.everywhere(workspace));
    let search = search.ok_or("there is no name here that a source declares")?;
    if let Some((path, ranges)) = search.ranges(search.symbol.doubtful.iter()).pop_first() {
        return Err(format!(
            "{}:{} is in code that is not compiled, and its '{}' may be this one or another",
            path.display(),
            ranges[0].start.line + 1,
            search.name
        ));
    }
    if let Some(name) = [search.name, new_name].iter().find(|name| search.builds.iter().any(|it| it.defines(name))) {
        return Err(format!("the manifest or the settings define '{name}' as a macro"));
    }
    search.rehearse(workspace, new_name)?;
    let mut changes = serde_json::Map::new();
    for (path, ranges) in search.ranges(search.symbol.places.iter()) {
        let uri = workspace.uri_of(path).ok_or_else(|| format!("{} has no URI", path.display()))?;
        let edits = Vec::from_iter(ranges.into_iter().map(|range| TextEdit::new(range, new_name.to_owned())));
        changes.insert(uri.as_str().to_owned(), json!(edits));
    }
    Ok(Value::from_iter([("changes", changes)]))
}
