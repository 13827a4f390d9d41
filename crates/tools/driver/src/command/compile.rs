//! Compiles or preprocesses one source, or compiles again what a container or a PDB has recorded.

use std::mem::ManuallyDrop;
use std::path::Path;

use hlslc::analysis::Unit;
use hlslc::{Action, Arguments, Compilation, Recorded, Session};

use super::deliver;
use crate::files::{self, Inputs};
use crate::{Failure, Request};

const SOURCE_EXTENSIONS: [&str; 8] = ["hlsl", "hlsli", "h", "inc", "fx", "fxh", "usf", "ush"];

pub fn run(request: Request, inputs: &Inputs) -> Result<(), Failure> {
    let (Request { arguments, input, .. }, source) = (&request, || inputs.load(&request.input));
    let compile = |source| hlslc::compile(input, source, &arguments.options, inputs);
    // The process is about to end, which frees it sooner.
    let compilation = ManuallyDrop::new(sparing_sources(&request, inputs, source, compile)?);
    deliver::compiled(&request, &compilation, &compilation.includes, inputs)
}

/// Calls `compile` on the `source`, and keeps the outputs off the sources that it does not read.
pub fn sparing_sources(
    request: &Request,
    inputs: &Inputs,
    source: impl FnOnce() -> Result<Vec<u8>, Failure>,
    compile: impl FnOnce(Vec<u8>) -> Compilation,
) -> Result<Compilation, Failure> {
    let Request { arguments, input, .. } = request;
    if arguments.action == Action::Preprocess && !arguments.has("-Fi") {
        arguments.paths.preprocessed.iter().try_for_each(|output| spare_second_source(output, input))?;
    }
    let source = source()?;
    let kept_source = reports(arguments).next().map(|_| source.clone());
    let compilation = compile(source);
    if let Some(source) = kept_source.filter(|_| compilation.output.is_none()) {
        protect_unread_headers(request, source, inputs);
    }
    Ok(compilation)
}

/// `words` are the whole command line.
pub fn again(arguments: &Arguments, words: &[String], inputs: &Inputs) -> Result<(), Failure> {
    let path = files::input_path(arguments)?;
    let recorded = Recorded::read(&inputs.load(path)?).map_err(Failure::in_container(path))?;
    let request = Request::new(Arguments::parse_after(&recorded.arguments, words)?, &|path| inputs.load(path))?;
    deliver::compiled(&request, &recorded.compile(&request.arguments.options), &[], inputs)
}

/// The files that even a failed compile writes.
fn reports(arguments: &Arguments) -> impl Iterator<Item = &String> {
    [&arguments.paths.errors, &arguments.paths.time_trace].into_iter().flatten()
}

/// A compile stops at a missing include, but the headers after it are inputs too. Those that only the missing one would
/// have led to are known by their names alone.
fn protect_unread_headers(request: &Request, source: Vec<u8>, inputs: &Inputs) {
    let Request { arguments, input, .. } = request;
    let mut existing = reports(arguments).filter(|report| files::is_file(report)).peekable();
    if existing.peek().is_some() {
        Unit::read(input, hlslc::decode(source), &arguments.options, inputs, &Session::default());
    }
    existing
        .filter(|report| files::has_extension(report, &SOURCE_EXTENSIONS))
        .for_each(|report| inputs.protect(report));
}

/// `-P a.hlsl b.hlsl` names an output, but is more likely meant to preprocess two sources.
fn spare_second_source(output: &str, input: &str) -> Result<(), Failure> {
    let is_source = |bytes: Vec<u8>| !bytes.is_empty() && !bytes.starts_with(b"#line ");
    let is_alike = Path::new(output).extension() == Path::new(input).extension()
        || files::has_extension(output, &SOURCE_EXTENSIONS);
    match is_alike && files::is_file(output) && files::system().read(output).is_ok_and(is_source) {
        true => Err(format!("the output '{output}' of -P looks like a source; to replace it, name it with -Fi").into()),
        false => Ok(()),
    }
}
