//! Reading inputs and writing outputs. An output file is replaced whole or not at all.

use std::fs;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use hlslc::Arguments;

use crate::Failure;

/// Stands for standard input or output where a file is named.
const STANDARD_STREAM: &str = "-";

pub fn input_path(arguments: &Arguments) -> Result<&str, Failure> {
    arguments.input.as_deref().ok_or_else(|| "no input file".into())
}

pub fn read(path: &str) -> Result<Vec<u8>, Failure> {
    let mut piped = Vec::new();
    let bytes =
        if path == STANDARD_STREAM { io::stdin().read_to_end(&mut piped).map(|_| piped) } else { fs::read(path) };
    bytes.map_err(|error| format!("cannot read '{path}': {error}").into())
}

pub fn print(text: &str) -> Result<(), Failure> {
    write(STANDARD_STREAM, text.as_bytes())
}

pub fn write(path: &str, bytes: &[u8]) -> Result<(), Failure> {
    write_all(&[(path, bytes)])
}

/// Writes several outputs, replacing none until all have been written beside their destinations.
pub fn write_all(outputs: &[(&str, &[u8])]) -> Result<(), Failure> {
    let failure = |path: &str, error: io::Error| Failure::from(format!("cannot write '{path}': {error}"));
    let mut staged = Vec::new();
    for (index, &(path, bytes)) in outputs.iter().enumerate() {
        staged.extend(stage(path, index, bytes).map_err(|error| failure(path, error))?.map(|file| (path, file)));
    }
    staged.into_iter().try_for_each(|(path, file)| file.commit().map_err(|error| failure(path, error)))
}

/// A temporary file, which is removed unless it is committed.
struct Staged {
    temporary: Option<PathBuf>,
    destination: PathBuf,
}

impl Staged {
    fn commit(mut self) -> io::Result<()> {
        self.temporary.iter().try_for_each(|temporary| fs::rename(temporary, &self.destination))?;
        self.temporary = None;
        Ok(())
    }
}

impl Drop for Staged {
    fn drop(&mut self) {
        if let Some(temporary) = &self.temporary {
            let _ = fs::remove_file(temporary);
        }
    }
}

/// Streams and devices cannot be replaced, so they are written at once.
fn stage(path: &str, index: usize, bytes: &[u8]) -> io::Result<Option<Staged>> {
    if path == STANDARD_STREAM {
        return match io::stdout().write_all(bytes).and_then(|()| io::stdout().flush()) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error),
            _ => Ok(None),
        };
    }
    let destination = match fs::symlink_metadata(path) {
        Ok(found) if found.is_symlink() && Path::new(path).is_file() => fs::canonicalize(path)?,
        Ok(found) if !found.is_file() => return fs::write(path, bytes).map(|()| None),
        _ => PathBuf::from(path),
    };
    let temporary = destination.with_file_name(format!(".hlslc-{}-{index}.tmp", std::process::id()));
    let mut file = fs::File::create(&temporary)?;
    let staged = Staged { temporary: Some(temporary), destination };
    file.write_all(bytes).map(|()| Some(staged))
}
