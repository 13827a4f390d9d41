//! Writes a set of files. Each is replaced whole or not at all, and none until all have been written beside their
//! destinations.

use std::fs::{self, File};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::Failure;
use crate::files::STANDARD_STREAM;

/// The files of one run, which are written together once nothing else can fail.
#[derive(Default)]
pub struct Outputs {
    /// Each with its path.
    pub files: Vec<(String, Vec<u8>)>,
}

impl Outputs {
    pub fn add(&mut self, path: Option<&str>, bytes: &[u8]) {
        self.files.extend(path.map(|path| (path.to_owned(), bytes.to_vec())));
    }

    pub fn is_empty(&self) -> bool {
        self.files.is_empty()
    }

    pub fn write(self) -> Result<(), Failure> {
        let failure = |path: &str, error: io::Error| Failure::from(format!("cannot write '{path}': {error}"));
        let mut staged = Vec::new();
        for (path, bytes) in &self.files {
            staged.extend(stage(path, bytes).map_err(|error| failure(path, error))?.map(|file| (path, file)));
        }
        staged.into_iter().try_for_each(|(path, file)| file.commit().map_err(|error| failure(path, error)))
    }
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
fn stage(path: &str, bytes: &[u8]) -> io::Result<Option<Staged>> {
    if path == STANDARD_STREAM {
        return match io::stdout().write_all(bytes).and_then(|()| io::stdout().flush()) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error),
            _ => Ok(None),
        };
    }
    let destination = match fs::symlink_metadata(path) {
        Ok(found) if found.is_symlink() && Path::new(path).is_file() => fs::canonicalize(path)?,
        Ok(found) if !found.is_file() => return fs::write(path, bytes).map(|()| None),
        _ if cfg!(windows) && path.eq_ignore_ascii_case("nul") => return Ok(None),
        _ => PathBuf::from(path),
    };
    let (temporary, mut file) = create_beside(&destination)?;
    let staged = Staged { temporary: Some(temporary), destination };
    file.write_all(bytes).map(|()| Some(staged))
}

/// A new file that no other thread or process has, even one with the same id in another container.
fn create_beside(destination: &Path) -> io::Result<(PathBuf, File)> {
    let prefix = temporary_prefix(std::process::id());
    let mut number = BuildHasherDefault::<DefaultHasher>::default().hash_one(destination);
    loop {
        let temporary = destination.with_file_name(format!("{prefix}{number:x}.tmp"));
        match File::create_new(&temporary) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => number = number.wrapping_add(1),
            created => return created.map(|file| (temporary, file)),
        }
    }
}

fn temporary_prefix(process: u32) -> String {
    format!(".hlslc-{process}-")
}

/// Removes the temporary files that a killed process left in a folder.
pub fn remove_leftovers(folder: &Path, process: u32) {
    let prefix = temporary_prefix(process);
    let entries = fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten();
    for entry in entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(&prefix)) {
        let _ = fs::remove_file(entry.path());
    }
}
