//! The actions of a command line that need only the library, which the program and the npm package's command share.

mod compile;
pub mod deliver;
mod inspect;

use hlslc::{Action, Arguments};

pub use self::compile::sparing_sources;
pub use self::inspect::check as validate;
use crate::files::{self, Inputs};
use crate::{Failure, Request, response_file};

pub const VERSION: &str = concat!("hlslc ", env!("CARGO_PKG_VERSION"), " (compatible with DXC 1.9)\n");

const USAGE: &str = "\
Compiles HLSL to DXIL.

Usage: hlslc -T PROFILE [-E NAME] [OPTIONS] SOURCE [-Fo FILE]
       hlslc -link -T PROFILE [-E NAME] [OPTIONS] \"LIBRARY;...\" [-Fo FILE]
       hlslc --reflect|-dumpbin|--validate|--rewrite CONTAINER [OPTIONS]
       hlslc -recompile CONTAINER|PDB [OPTIONS] [-Fo FILE]
       hlslc --assemble LISTING [OPTIONS] [-Fo FILE]
       hlslc --batch [MANIFEST.toml] [--watch] [OPTIONS]
       hlslc --compare CONTAINER|FOLDER CONTAINER|FOLDER
       hlslc --run JOB.toml [OPTIONS]
       hlslc --explain CODE
       hlslc --lsp

Without an output file the listing is printed. Options start with - or /, and @FILE reads more of them from a file.
";

/// Reads a command line, and returns also its words with the response files expanded.
pub fn parse(words: Vec<String>, inputs: &Inputs) -> Result<(Arguments, Vec<String>), Failure> {
    let words = response_file::expand(words, &|path| inputs.load(path))?;
    if words.is_empty() {
        return Err("no input file; --help lists the options".into());
    }
    Ok((Arguments::parse(&words)?, words))
}

pub fn run(mut arguments: Arguments, words: &[String], inputs: &Inputs) -> Result<(), Failure> {
    let request = |arguments| Request::new(arguments, &|path| inputs.load(path));
    match arguments.action {
        Action::Help => files::print(&(USAGE.to_owned() + &Arguments::help())),
        Action::Explain => explain(arguments.input.as_deref().unwrap_or_default()),
        Action::Version => files::print(VERSION),
        Action::Link => link(request(arguments)?, inputs),
        Action::Assemble => assemble(request(arguments)?, inputs),
        Action::Compile | Action::Preprocess | Action::Dependencies => {
            choose_input(&mut arguments, inputs);
            compile::run(request(arguments)?, inputs)
        }
        Action::Recompile => compile::again(&arguments, words, inputs),
        Action::Validate => inspect::validate(&arguments, inputs),
        Action::Reflect | Action::Disassemble | Action::Rewrite => inspect::run(request(arguments)?, inputs),
        _ => Err("--batch, --compare, --run, --lsp and --persistent-worker need the native hlslc program".into()),
    }
}

fn assemble(request: Request, inputs: &Inputs) -> Result<(), Failure> {
    let assembled = hlslc::assemble(&request.input, inputs.load(&request.input)?, &request.arguments.options);
    deliver::compiled(&request, &assembled, &[], inputs)
}

fn link(request: Request, inputs: &Inputs) -> Result<(), Failure> {
    let paths = request.arguments.files_in(&request.input);
    let contents: Vec<Vec<u8>> = paths.iter().map(|path| inputs.load(path)).collect::<Result<_, _>>()?;
    let libraries: Vec<_> = paths.into_iter().zip(contents.iter().map(Vec::as_slice)).collect();
    deliver::compiled(&request, &hlslc::link(&libraries, &request.arguments.options), &[], inputs)
}

fn explain(code: &str) -> Result<(), Failure> {
    let hint = hlslc::closest_code(code).map_or_else(String::new, |closest| format!("; did you mean '{closest}'?"));
    let unknown = || format!("no error or warning has the code '{code}'{hint}");
    files::print(&hlslc::explain(code).ok_or_else(unknown)?)
}

/// Of several words that are not options, the input is the last that names a file. A warning names each other one.
fn choose_input(arguments: &mut Arguments, inputs: &Inputs) {
    let Some(input) = arguments.input.as_mut().filter(|_| !arguments.stray_words.is_empty()) else { return };
    let is_readable = |word: &String| word == files::STANDARD_STREAM || files::is_file(word);
    if let Some(file) = arguments.stray_words.iter_mut().rfind(|word| is_readable(word)).filter(|_| !is_readable(input))
    {
        std::mem::swap(input, file);
    }
    for word in &arguments.stray_words {
        inputs.protect(word);
        files::complain(&format!("hlslc: warning: '{word}' is ignored, as the input is '{input}'\n"));
    }
}
