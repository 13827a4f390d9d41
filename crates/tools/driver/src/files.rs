//! Reads the inputs of a run, and writes to the standard streams.

use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use hlslc::{Arguments, FileProvider, FileSystem};

use crate::destination::Stream;
use crate::outputs::unwritable;
use crate::{Failure, Outputs, host};

/// Stands for standard input or output where a file is named.
pub const STANDARD_STREAM: &str = "-";
pub(crate) const STANDARD_INPUT: &str = "/dev/stdin";
pub(crate) const STANDARD_OUTPUT: &str = "/dev/stdout";
pub(crate) const STANDARD_ERROR: &str = "/dev/stderr";

/// Reads files for one run, and remembers them, so that no output of that run can replace one.
#[derive(Default)]
pub struct Inputs {
    paths: Mutex<Vec<String>>,
}

impl Inputs {
    /// Reads a file that the command line names.
    pub fn load(&self, path: &str) -> Result<Vec<u8>, Failure> {
        let mut piped = Vec::new();
        let bytes = if path == STANDARD_STREAM {
            self.protect(path);
            match host::get() {
                Some(host) => host.read(STANDARD_INPUT),
                None => io::stdin().read_to_end(&mut piped).map(|_| piped),
            }
        } else {
            self.read(path)
        };
        bytes.map_err(|error| unreadable(path, &error))
    }

    /// Counts a file as an input, even if it is never read.
    pub fn protect(&self, path: &str) {
        self.paths().push(path.to_owned());
    }

    pub fn paths(&self) -> MutexGuard<'_, Vec<String>> {
        self.paths.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Writes `outputs`, unless one is among these inputs.
    pub fn write(&self, outputs: Outputs) -> Result<(), Failure> {
        outputs.approve(&self.paths())?.write()
    }
}

impl FileProvider for Inputs {
    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        let read = system().read(path);
        if !read.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::NotFound) {
            self.protect(path);
        }
        read
    }

    fn list(&self, directory: &str) -> Vec<String> {
        system().list(directory)
    }
}

/// The files of this machine.
pub(crate) fn system() -> &'static dyn FileProvider {
    host::get().map_or(&FileSystem, |host| host)
}

pub(crate) fn is_file(path: impl AsRef<Path>) -> bool {
    let path = path.as_ref();
    host::get().map_or_else(|| path.is_file(), |host| host.find(path).is_some_and(|found| found.is_file))
}

pub fn input_path(arguments: &Arguments) -> Result<&str, Failure> {
    arguments.input.as_deref().ok_or_else(|| "no input file".into())
}

pub fn unreadable(path: &str, error: &io::Error) -> Failure {
    format!("cannot read '{path}': {error}").into()
}

pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// `path` without `.` and `..`, going by its spelling alone.
pub fn without_dots(path: impl AsRef<Path>) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in path.as_ref().components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if plain.file_name().is_some() => _ = plain.pop(),
            _ => plain.push(part),
        }
    }
    plain
}

/// In any letter case.
pub fn has_extension(path: impl AsRef<Path>, extensions: &[&str]) -> bool {
    path.as_ref().extension().is_some_and(|own| extensions.iter().any(|known| own.eq_ignore_ascii_case(known)))
}

pub fn print(text: &str) -> Result<(), Failure> {
    Stream::Output.write(text.as_bytes()).map_err(unwritable(STANDARD_STREAM))
}

/// Writes to standard error. With that gone there is nowhere left to complain, and the status still tells.
pub fn complain(text: &str) {
    let _ = Stream::Errors.write(text.as_bytes());
}
