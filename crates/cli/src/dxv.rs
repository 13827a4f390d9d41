//! Under the name `dxv`, the program takes the command line of DXC's validator.

use std::path::Path;

use hlslc::{Arguments, inspect};
use hlslc_container::{Container, assemble};
use hlslc_driver::files::{self, Inputs};
use hlslc_driver::{Failure, Outputs, command};

const USAGE: &str = "\
Validates a DXIL container, a listing or bitcode.

Usage: dxv FILE [-o SIGNED_CONTAINER]
";

/// Whether `program`, the first word of the command line, has that name.
pub fn is_called(program: &Path) -> bool {
    program.file_stem().is_some_and(|name| name.eq_ignore_ascii_case("dxv"))
}

pub fn run(words: &[String], inputs: &Inputs) -> Result<(), Failure> {
    let (mut input, mut output, mut words) = (None, None, words.iter());
    while let Some(word) = words.next() {
        let flag = word.strip_prefix("--").or_else(|| word.strip_prefix('-')).filter(|flag| !flag.is_empty());
        match flag.map(|flag| flag.split_once('=').unwrap_or((flag, ""))) {
            Some(("help" | "h" | "?", _)) => return files::print(USAGE),
            Some(("version", _)) => return files::print(command::VERSION),
            Some(("o", "")) => output = Some(words.next().ok_or("-o needs a value")?.as_str()),
            Some(("o", path)) => output = Some(path),
            Some(_) => return Err(format!("unknown argument '{word}'; --help lists the options").into()),
            None if input.is_none() => input = Some(word),
            None => return Err(format!("dxv takes one input, and '{word}' is a second").into()),
        }
    }
    let input = input.ok_or("no input file; --help lists the options")?;
    let mut outputs = Outputs::default();
    outputs.add(output, &signed(input, inputs.load(input)?)?);
    inputs.write(outputs)?;
    if output == Some(files::STANDARD_STREAM) { Ok(()) } else { files::print("Validation succeeded.\n") }
}

fn signed(path: &str, bytes: Vec<u8>) -> Result<Vec<u8>, Failure> {
    if bytes.starts_with(b"DXBC") || inspect::is_spirv(&bytes) {
        command::validate(path, &bytes)?;
        let container = Container::parse(&bytes)?;
        return Ok(assemble(container.parts().iter().map(|part| (part.kind, part.data)), true));
    }
    let assembled = hlslc::assemble(path, bytes, &Arguments::parse(["--assemble"])?.options);
    let messages = assembled.diagnostics.iter().map(ToString::to_string).collect();
    let container = assembled.output.ok_or(Failure::Located(messages))?.object;
    // High-level DXIL assembles too, but to no container.
    command::validate(path, &container).map(|()| container)
}
