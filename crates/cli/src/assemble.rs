//! Assembles a listing, and writes what was asked for.

use hlslc::Arguments;
use hlslc_driver::files::Inputs;
use hlslc_driver::{Failure, Request};

use crate::deliver;

pub fn run(arguments: Arguments, inputs: &Inputs) -> Result<(), Failure> {
    let request = Request::new(arguments, &|path| inputs.load(path))?;
    let assembled = hlslc::assemble(&request.input, inputs.load(&request.input)?, &request.arguments.options);
    deliver::compiled(&request, &assembled, &[], inputs)
}
