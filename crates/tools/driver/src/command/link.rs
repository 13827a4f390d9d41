//! Links the libraries that the input lists, and writes what was asked for.

use hlslc::Arguments;

use super::deliver;
use crate::files::Inputs;
use crate::{Failure, Request};

pub fn run(arguments: Arguments, inputs: &Inputs) -> Result<(), Failure> {
    let request = Request::new(arguments, &|path| inputs.load(path))?;
    let paths = request.arguments.files_in(&request.input);
    let contents: Vec<Vec<u8>> = paths.iter().map(|path| inputs.load(path)).collect::<Result<_, _>>()?;
    let libraries: Vec<_> = paths.into_iter().zip(contents.iter().map(Vec::as_slice)).collect();
    deliver::compiled(&request, &hlslc::link(&libraries, &request.arguments.options), &[], inputs)
}
