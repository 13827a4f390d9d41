//! The `hlslc` program. It reads and writes files; the `hlslc` library does the rest.

#![cfg_attr(all(target_os = "linux", target_env = "gnu", not(test)), no_main)]

mod assemble;
mod batch;
mod compare;
mod compile;
mod deliver;
mod inspect;
mod link;
mod response_file;
mod run;
#[cfg(all(target_os = "linux", target_env = "gnu", not(test)))]
mod start;

use std::path::Path;

use hlslc::{Action, Arguments};
use hlslc_allocator::Recycler;
use hlslc_driver::Failure;
use hlslc_driver::files::{self, Inputs};

#[global_allocator]
static ALLOCATOR: Recycler = Recycler;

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

#[cfg(not(all(target_os = "linux", target_env = "gnu", not(test))))]
fn main() -> std::process::ExitCode {
    status().into()
}

fn status() -> u8 {
    Recycler::enable_for_main_thread();
    let Err(failure) = run() else { return 0 };
    files::complain(&failure.into_text());
    1
}

#[cfg(feature = "lsp")]
fn serve_editor() -> Result<(), Failure> {
    let was_shut_down = hlslc_lsp::serve(std::io::stdin(), std::io::stdout().lock())?;
    if was_shut_down { Ok(()) } else { Err("the editor left without asking for a shutdown".into()) }
}

#[cfg(not(feature = "lsp"))]
fn serve_editor() -> Result<(), Failure> {
    Err("this hlslc was built without the feature 'lsp'".into())
}

fn explain(code: &str) -> Result<(), Failure> {
    let hint = hlslc::closest_code(code).map_or_else(String::new, |closest| format!("; did you mean '{closest}'?"));
    let unknown = || format!("no error or warning has the code '{code}'{hint}");
    files::print(&hlslc::explain(code).ok_or_else(unknown)?)
}

/// Of several words that are not options, the input is the last that names a file. A warning names each other one.
fn choose_input(arguments: &mut Arguments, inputs: &Inputs) {
    let Some(input) = arguments.input.as_mut().filter(|_| !arguments.stray_words.is_empty()) else { return };
    let is_readable = |word: &String| word == files::STANDARD_STREAM || Path::new(word).is_file();
    if let Some(file) = arguments.stray_words.iter_mut().rfind(|word| is_readable(word)).filter(|_| !is_readable(input))
    {
        std::mem::swap(input, file);
    }
    for word in &arguments.stray_words {
        inputs.protect(word);
        files::complain(&format!("hlslc: warning: '{word}' is ignored, as the input is '{input}'\n"));
    }
}

fn run() -> Result<(), Failure> {
    let inputs = &Inputs::default();
    let words = response_file::command_line(inputs)?;
    if words.is_empty() {
        return Err("no input file; --help lists the options".into());
    }
    let mut arguments = Arguments::parse(&words)?;
    match arguments.action {
        Action::Help => files::print(&(USAGE.to_owned() + &Arguments::help())),
        Action::LanguageServer => serve_editor(),
        Action::Explain => explain(arguments.input.as_deref().unwrap_or_default()),
        Action::Version => files::print(concat!("hlslc ", env!("CARGO_PKG_VERSION"), " (compatible with DXC 1.9)\n")),
        Action::Batch => batch::run(&arguments, &words, inputs),
        Action::Compare => compare::run(&arguments, inputs),
        Action::Link => link::run(arguments, inputs),
        Action::Assemble => assemble::run(arguments, inputs),
        Action::Run => run::run(&arguments, &words, inputs),
        Action::Compile | Action::Preprocess | Action::Dependencies => {
            choose_input(&mut arguments, inputs);
            compile::run(arguments, inputs)
        }
        Action::Recompile => compile::again(&arguments, &words, inputs),
        Action::Validate => inspect::validate(&arguments, inputs),
        _ => inspect::run(arguments, inputs),
    }
}
