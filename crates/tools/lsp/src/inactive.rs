//! Finds the headers that a build leaves out, but that other macros would bring in.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use hlslc::FileProvider;
use hlslc_source::{SourceMap, Text};

use crate::project::Build;
use crate::workspace::Files;
use crate::{paths, text};

/// What the `#include`s in inactive branches of `sources` lead to, directly or not.
pub(crate) fn headers(build: &Build, files: &Files<'_>, sources: &SourceMap) -> BTreeMap<PathBuf, Arc<Text>> {
    let read = BTreeMap::from_iter(sources.files().map(|file| (files.path_of(file), file.text.clone())));
    let (mut waiting, mut found) = (Vec::from_iter(read.clone()), BTreeMap::new());
    while let Some((includer, text)) = waiting.pop() {
        let beside = [includer.parent(), build.source.parent()].into_iter().flatten();
        let folders = Vec::from_iter(beside.chain(build.values_of('I').map(Path::new)));
        for name in included_names(&text) {
            let mut candidates = folders.iter().map(|folder| folder.join(name.replace('\\', "/")));
            let Some(path) = candidates.find(|path| files.folder.join(path).is_file()) else { continue };
            let path = files.workspace.known_as(paths::resolve(files.folder, path));
            if !read.contains_key(&path)
                && !found.contains_key(&path)
                && let Ok(bytes) = files.read(&path.to_string_lossy())
            {
                let text = Text::new(hlslc::decode(bytes));
                found.insert(path.clone(), text.clone());
                waiting.push((path, text));
            }
        }
    }
    found
}

/// Those that are not for C++ alone.
fn included_names(text: &str) -> impl Iterator<Item = &str> {
    // For each open `#if`.
    let mut is_cpp = Vec::<[bool; 2]>::new();
    let starts_line =
        |start: usize| matches!(text[..start].trim_end_matches([' ', '\t']).chars().next_back(), None | Some('\n'));
    text::pieces(text).filter(move |&(start, piece)| piece == "#" && starts_line(start)).filter_map(
        move |(start, _)| {
            let directive = text[start + 1..].lines().next()?.trim_start();
            let (name, rest) =
                directive.split_at(directive.find(|it: char| !it.is_ascii_alphabetic()).unwrap_or(directive.len()));
            match name {
                "if" | "ifdef" | "ifndef" => is_cpp.push(cpp_branches(name, rest)),
                "else" | "elif" => {
                    let (last, [this, later]) = (is_cpp.last_mut()?, cpp_branches(name, rest));
                    *last = [last[1] || this, last[1] || later];
                }
                "endif" => _ = is_cpp.pop(),
                "include" if !is_cpp.iter().any(|branches| branches[0]) => {
                    return rest.trim_start().strip_prefix(['"', '<'])?.split(['"', '>']).next();
                }
                _ => {}
            }
            None
        },
    )
}

/// Whether only C++ takes the branch that a directive starts, and whether only C++ takes those after it.
fn cpp_branches(directive: &str, rest: &str) -> [bool; 2] {
    let condition =
        rest.split('/').next().unwrap_or_default().replace("defined", "").replace([' ', '\t', '(', ')'], "");
    let condition = if directive == "ifndef" { format!("!{condition}") } else { condition };
    let is_needed = |term: &str| term == "__cplusplus" || term.starts_with("__cplusplus>");
    [
        !condition.contains('|') && condition.split("&&").any(is_needed),
        !condition.contains('&') && condition.split("||").any(|term| term == "!__cplusplus"),
    ]
}
