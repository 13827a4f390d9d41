//! Workspace symbols: the outlines of every file that an open or listed shader reads.

use std::collections::BTreeMap;
use std::path::PathBuf;

use lsp_types::{Location, OneOf, WorkspaceSymbol, WorkspaceSymbolParams};

use crate::structure::{self, MAX_MATCHES, Symbol};
use crate::workspace::Workspace;
use crate::{inactive, project};

const MOST_SYMBOLS: usize = 500;

/// By file. The client asks again for each letter that is typed.
pub(crate) type Outlines = BTreeMap<PathBuf, Vec<Symbol>>;

fn outlines(workspace: &Workspace) -> Outlines {
    let mut outlines = Outlines::new();
    for build in project::all_builds(workspace) {
        let files = build.files(workspace);
        let sources = build.read(&files).sources;
        let read =
            sources.files().filter(|it| !it.name.starts_with('<')).map(|it| (files.path_of(it), it.text.clone()));
        for (path, text) in read.chain(inactive::headers(&build, &files, &sources)) {
            let outline = || structure::parse(&text).map(|tree| structure::symbols(&text, &tree, MAX_MATCHES));
            outlines.entry(path).or_insert_with(|| outline().unwrap_or_default());
        }
    }
    outlines
}

/// Whether `name` has the letters of `query` in order, in any case.
pub(crate) fn matches(query: &str, name: &str) -> bool {
    let mut letters = name.chars();
    query.chars().all(|wanted| letters.any(|letter| letter.eq_ignore_ascii_case(&wanted)))
}

pub(crate) fn search(workspace: &Workspace, params: WorkspaceSymbolParams) -> Option<Vec<WorkspaceSymbol>> {
    let mut found = Vec::new();
    for (path, outline) in workspace.outlines.get_or_init(|| outlines(workspace)) {
        let mut waiting = Vec::from_iter(outline.iter().rev().map(|symbol| (symbol, None)));
        while let Some((symbol, container)) = waiting.pop() {
            waiting.extend(symbol.children.iter().rev().map(|child| (child, Some(&symbol.name))));
            found.extend(matches(&params.query, &symbol.name).then_some((path, symbol, container)));
        }
    }
    let query = params.query.to_lowercase();
    found.sort_by_cached_key(|(_, symbol, _)| (!symbol.name.to_lowercase().contains(&query), symbol.name.len()));
    let describe = |(path, symbol, container): (&PathBuf, &Symbol, Option<&String>)| {
        Some(WorkspaceSymbol {
            name: symbol.name.clone(),
            kind: symbol.kind,
            tags: None,
            container_name: container.cloned(),
            location: OneOf::Left(Location::new(workspace.uri_of(path)?, symbol.selection_range)),
            data: None,
        })
    };
    Some(found.into_iter().take(MOST_SYMBOLS).filter_map(describe).collect())
}
