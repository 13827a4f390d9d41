//! Reads and writes single files, and the standard streams.

use std::fs;
use std::io::{self, Read, Write};

use hlslc::Arguments;

use crate::{Failure, Outputs};

/// Stands for standard input or output where a file is named.
pub const STANDARD_STREAM: &str = "-";

pub fn input_path(arguments: &Arguments) -> Result<&str, Failure> {
    arguments.input.as_deref().ok_or_else(|| "no input file".into())
}

pub fn read(path: &str) -> Result<Vec<u8>, Failure> {
    let mut piped = Vec::new();
    let bytes =
        if path == STANDARD_STREAM { io::stdin().read_to_end(&mut piped).map(|_| piped) } else { fs::read(path) };
    bytes.map_err(|error| unreadable(path, &error))
}

pub fn unreadable(path: &str, error: &io::Error) -> Failure {
    format!("cannot read '{path}': {error}").into()
}

pub fn write(path: &str, bytes: &[u8]) -> Result<(), Failure> {
    let mut outputs = Outputs::default();
    outputs.add(Some(path), bytes);
    outputs.write()
}

pub fn print(text: &str) -> Result<(), Failure> {
    write(STANDARD_STREAM, text.as_bytes())
}

/// Writes to standard error. With that gone there is nowhere left to complain, and the status still tells.
pub fn complain(text: &str) {
    let _ = io::stderr().write_all(text.as_bytes());
}
