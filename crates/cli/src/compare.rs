//! `--compare`: two containers, or those of the same names in two folders.

use std::collections::BTreeSet;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use hlslc::Arguments;
use hlslc_compare::{Verdict, compare_containers};
use hlslc_driver::Failure;
use hlslc_driver::files::{self, Inputs};

use crate::run::CONTAINER_MAGIC;

pub fn run(arguments: &Arguments, inputs: &Inputs) -> Result<(), Failure> {
    let ([reference], Some(subject)) = (&arguments.stray_words[..], &arguments.input) else {
        return Err("--compare takes two containers, or two folders".into());
    };
    let paths = [reference, subject].map(Path::new);
    if !paths.iter().all(|path| path.is_dir()) {
        let verdict = compare(paths, inputs)?;
        files::print(&format!("{verdict}\n"))?;
        return if matches!(verdict, Verdict::Different(_)) { Err(Failure::Shown) } else { Ok(()) };
    }
    let names = &containers_in(paths[0])? | &containers_in(paths[1])?;
    if names.is_empty() {
        return Err(format!("there is no DXIL container in '{reference}' or '{subject}'").into());
    }
    let (mut same, mut inconclusive, mut different) = (0, 0, 0);
    for name in names {
        let pair = paths.map(|folder| folder.join(&name));
        let verdict = match pair.iter().find(|path| !path.exists()) {
            Some(path) => Verdict::Different(format!("there is no '{}'", path.display())),
            None => compare([&pair[0], &pair[1]], inputs)
                .unwrap_or_else(|failure| Verdict::Different(failure.into_text().trim_end().to_owned())),
        };
        *match verdict {
            Verdict::Same { .. } => &mut same,
            Verdict::Inconclusive(_) => &mut inconclusive,
            Verdict::Different(_) => &mut different,
        } += 1;
        files::print(&format!("{}\t{verdict}\n", name.display()))?;
    }
    files::print(&format!("{same} same, {inconclusive} inconclusive, {different} different\n"))?;
    if different == 0 { Ok(()) } else { Err(Failure::Shown) }
}

fn compare(paths: [&Path; 2], inputs: &Inputs) -> Result<Verdict, Failure> {
    let [reference, subject] = paths.map(|path| inputs.load(&path.to_string_lossy()));
    compare_containers([&reference?, &subject?])
        .map_err(|(side, error)| Failure::Located(format!("{}: error: {error}\n", paths[side].display())))
}

/// Relative to `folder`, at any depth. Hidden folders, such as a batch's cache, are left out.
fn containers_in(folder: &Path) -> Result<BTreeSet<PathBuf>, Failure> {
    let is_shown =
        |entry: &walkdir::DirEntry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".");
    let mut found = BTreeSet::new();
    for entry in walkdir::WalkDir::new(folder).into_iter().filter_entry(is_shown) {
        let (path, mut start) = (entry?.into_path(), Vec::new());
        if path.is_file() {
            let read =
                fs::File::open(&path).and_then(|file| file.take(CONTAINER_MAGIC.len() as u64).read_to_end(&mut start));
            read.map_err(|error| files::unreadable(&path.to_string_lossy(), &error))?;
        }
        if start == CONTAINER_MAGIC {
            found.insert(path.strip_prefix(folder)?.to_owned());
        }
    }
    Ok(found)
}
