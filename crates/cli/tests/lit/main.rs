//! Runs every `.hlsl`, `.toml` and `.ll` file under `tests/` and `hlsl-samples/` as LLVM's lit would, without needing LLVM.

mod filecheck;
#[cfg(feature = "llvm")]
mod llvm_verifier;
mod pattern;
mod script;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use libtest_mimic::{Arguments, Trial};

/// Folders of this name hold files that tests read, and no tests.
const INPUTS: &str = "Inputs";

fn main() -> ExitCode {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("the crate is in crates/");
    let mut files = Vec::new();
    for suite in ["tests", "hlsl-samples"] {
        collect(&root.join(suite), &mut files);
    }
    files.sort();
    let trials = files.into_iter().map(|file| {
        let name = file.strip_prefix(root).unwrap_or(&file).to_string_lossy().replace('\\', "/");
        let scratch = Path::new(env!("CARGO_TARGET_TMPDIR")).join("lit").join(&name);
        Trial::test(name, move || Ok(script::run(&file, &scratch)?))
    });
    libtest_mimic::run(&Arguments::from_args(), trials.collect()).exit_code()
}

fn collect(folder: &Path, files: &mut Vec<PathBuf>) {
    for path in fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()) {
        if path.is_dir() && !path.ends_with(INPUTS) {
            collect(&path, files);
        } else if path.extension().is_some_and(|extension| ["hlsl", "toml", "ll"].iter().any(|it| extension == *it)) {
            files.push(path);
        }
    }
}
