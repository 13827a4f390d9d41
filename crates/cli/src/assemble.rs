//! Assembles a listing, and writes what was asked for.

use hlslc::Arguments;
use hlslc_driver::{Failure, Request, files};

use crate::compile::show_messages;

pub fn run(arguments: Arguments) -> Result<(), Failure> {
    let request = Request::new(arguments, &files::read)?;
    let assembled = hlslc::assemble(&request.input, files::read(&request.input)?, &request.arguments.options);
    show_messages(&request.arguments, &assembled)?;
    request.outputs(assembled.output.as_ref().ok_or(Failure::Shown)?, &[])?.write()
}
