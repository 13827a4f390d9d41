//! Assembles a listing, and writes what was asked for.

use hlslc::Arguments;

use super::deliver;
use crate::files::Inputs;
use crate::{Failure, Request};

pub fn run(arguments: Arguments, inputs: &Inputs) -> Result<(), Failure> {
    let request = Request::new(arguments, &|path| inputs.load(path))?;
    let assembled = hlslc::assemble(&request.input, inputs.load(&request.input)?, &request.arguments.options);
    deliver::compiled(&request, &assembled, &[], inputs)
}
