//! The compiler of this workspace, called in the same process.

use hlslc::{Compilation, FileSystem, Options};
use hlslc_differential::{Compiled, Compiler};

pub struct Library;

fn run(arguments: &[&str], make: impl FnOnce(&Options) -> Compilation) -> Compiled {
    let compilation = make(&Options::from_arguments(arguments).map_err(|error| error.to_string())?);
    compilation.into_result().map(|output| output.object).map_err(|error| error.to_string())
}

impl Compiler for Library {
    fn compile(&self, source: &str, arguments: &[&str]) -> Compiled {
        run(arguments, |options| hlslc::compile("program.hlsl", source.into(), options, &FileSystem))
    }

    fn link(&self, libraries: &[Vec<u8>], arguments: &[&str]) -> Compiled {
        let named: Vec<_> = libraries.iter().map(|library| ("library", library.as_slice())).collect();
        run(arguments, |options| hlslc::link(&named, options))
    }
}
