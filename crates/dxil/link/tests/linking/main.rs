//! Links libraries, and compares the result with the same source compiled whole.

mod damage;
mod programs;
mod reference;

use hlslc::{Compilation, FileSystem, Options};

/// The container, or the messages.
type Outcome = Result<Vec<u8>, String>;

fn options(line: &str) -> Options {
    Options::from_arguments(line.split_whitespace()).unwrap_or_else(|error| panic!("{line}: {error}"))
}

fn outcome(compilation: Compilation) -> Outcome {
    compilation.into_result().map(|output| output.object).map_err(|error| error.to_string())
}

fn path_of(program: &str) -> String {
    format!("{}/tests/linking/programs/{program}.hlsl", env!("CARGO_MANIFEST_DIR"))
}

fn compile(program: &str, line: &str) -> Vec<u8> {
    let compilation = hlslc::compile_file(&path_of(program), &options(line), &FileSystem);
    outcome(compilation).unwrap_or_else(|messages| panic!("{program} with {line}: {messages}"))
}

fn link(libraries: &[&[u8]], line: &str) -> Outcome {
    let named: Vec<_> = ["first", "second"].into_iter().zip(libraries.iter().copied()).collect();
    outcome(hlslc::link(&named, &options(line)))
}
