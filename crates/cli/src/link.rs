//! Links the libraries that the input lists, and writes what was asked for.

use hlslc::Arguments;
use hlslc_driver::{Failure, Request, files};

use crate::compile::show_messages;

pub fn run(arguments: Arguments) -> Result<(), Failure> {
    let request = Request::new(arguments, &files::read)?;
    let paths: Vec<&str> = request.input.split(';').filter(|path| !path.is_empty()).collect();
    let contents: Vec<Vec<u8>> = paths.iter().copied().map(files::read).collect::<Result<_, _>>()?;
    let libraries: Vec<_> = paths.into_iter().zip(contents.iter().map(Vec::as_slice)).collect();
    let linked = hlslc::link(&libraries, &request.arguments.options);
    show_messages(&request.arguments, &linked)?;
    request.outputs(linked.output.as_ref().ok_or(Failure::Shown)?, &[])?.write()
}
