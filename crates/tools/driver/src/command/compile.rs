//! Compiles or preprocesses one source, or compiles again what a container or a PDB has recorded.

use std::ffi::OsStr;
use std::mem::ManuallyDrop;

use hlslc::{Action, Arguments, Recorded};

use super::deliver;
use crate::files::{self, Inputs};
use crate::{Failure, Request};

const SOURCE_EXTENSIONS: [&str; 8] = ["hlsl", "hlsli", "h", "inc", "fx", "fxh", "usf", "ush"];

pub fn run(arguments: Arguments, inputs: &Inputs) -> Result<(), Failure> {
    let request = Request::new(arguments, &|path| inputs.load(path))?;
    let Request { arguments, input, .. } = &request;
    if arguments.action == Action::Preprocess && !arguments.has("-Fi") {
        arguments.paths.preprocessed.iter().try_for_each(|output| spare_second_source(output, input))?;
    }
    // The process is about to end, which frees it sooner.
    let compilation = ManuallyDrop::new(hlslc::compile(input, inputs.load(input)?, &arguments.options, inputs));
    deliver::compiled(&request, &compilation, &compilation.includes, inputs)
}

/// `words` are the whole command line.
pub fn again(arguments: &Arguments, words: &[String], inputs: &Inputs) -> Result<(), Failure> {
    let path = files::input_path(arguments)?;
    let recorded = Recorded::read(&inputs.load(path)?).map_err(Failure::in_container(path))?;
    let request = Request::new(Arguments::parse_after(&recorded.arguments, words)?, &|path| inputs.load(path))?;
    deliver::compiled(&request, &recorded.compile(&request.arguments.options), &[], inputs)
}

/// `-P a.hlsl b.hlsl` names an output, but is more likely meant to preprocess two sources.
fn spare_second_source(output: &str, input: &str) -> Result<(), Failure> {
    let [output_path, input_path] = [output, input].map(std::path::Path::new);
    let is_source = |bytes: Vec<u8>| !bytes.is_empty() && !bytes.starts_with(b"#line ");
    let extension = output_path.extension();
    let is_known = |given: &OsStr| SOURCE_EXTENSIONS.iter().any(|known| given.eq_ignore_ascii_case(known));
    let is_alike = extension == input_path.extension() || extension.is_some_and(is_known);
    match is_alike && files::is_file(output) && files::system().read(output).is_ok_and(is_source) {
        true => Err(format!("the output '{output}' of -P looks like a source; to replace it, name it with -Fi").into()),
        false => Ok(()),
    }
}
