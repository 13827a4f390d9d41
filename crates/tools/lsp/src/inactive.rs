//! Finds the headers that a build leaves out, but that other macros would bring in.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use hlslc::FileProvider;
use hlslc_source::{SourceMap, Text};

use crate::paths;
use crate::project::Build;
use crate::workspace::Files;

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
    // For each open `#if` that asks for C++, whether this is the branch for it.
    let mut is_cpp = Vec::new();
    text.lines().filter_map(move |line| {
        let directive = line.trim_start().strip_prefix('#')?.trim_start();
        let (name, rest) =
            directive.split_at(directive.find(|it: char| !it.is_ascii_alphabetic()).unwrap_or(directive.len()));
        match name {
            "if" | "ifdef" | "ifndef" => {
                is_cpp.push(rest.contains("__cplusplus").then(|| name != "ifndef" && !rest.contains(['!', '|'])));
            }
            "else" => *is_cpp.last_mut()? = is_cpp.last()?.map(|was| !was),
            "elif" => *is_cpp.last_mut()? = rest.contains("__cplusplus").then_some(true),
            "endif" => _ = is_cpp.pop(),
            "include" if !is_cpp.contains(&Some(true)) => {
                return rest.trim_start().strip_prefix(['"', '<'])?.split(['"', '>']).next();
            }
            _ => {}
        }
        None
    })
}
