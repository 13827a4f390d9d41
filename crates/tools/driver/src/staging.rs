//! Temporary files, from which outputs are renamed into place.
//!
//! Each is named after its destination and locked while its process lives. So the next run meets what a killed one has
//! left without listing any folder, and can tell it from the file of a run that is still going.

use std::fs::{self, File, TryLockError};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;

const PREFIX: &str = ".hlslc-";
const SUFFIX: &str = ".tmp";
/// More runs than this do not write one file at once.
const MOST_ATTEMPTS: u64 = 1024;

/// A temporary file, which is removed unless it is committed.
pub struct Staged {
    temporary: Option<PathBuf>,
    file: Handle,
    /// Whether the file of a killed run was in its place.
    pub follows_killed_run: bool,
}

impl Staged {
    pub fn beside(destination: &Path, bytes: &[u8]) -> io::Result<Staged> {
        let first = BuildHasherDefault::<DefaultHasher>::default().hash_one(destination.file_name());
        let (mut number, mut follows_killed_run) = (first, false);
        for _ in 0..MOST_ATTEMPTS {
            let temporary = destination.with_file_name(format!("{PREFIX}{number:x}{SUFFIX}"));
            match File::create_new(&temporary) {
                Ok(file) => {
                    // Until it is locked, another run may take it for a leftover. Some file systems have no locks.
                    let is_locked = !matches!(file.try_lock(), Err(TryLockError::WouldBlock));
                    let file = Handle::from_file(file)?;
                    if is_locked && is_at(&file, &temporary) {
                        let staged = Staged { temporary: Some(temporary), file, follows_killed_run };
                        return staged.file.as_file().write_all(bytes).map(|()| staged);
                    }
                }
                Err(error) if error.kind() != ErrorKind::AlreadyExists => return Err(error),
                Err(_) if remove_if_abandoned(&temporary) => follows_killed_run = true,
                Err(_) => number = number.wrapping_add(1),
            }
        }
        Err(io::Error::other("no name is free for a temporary file"))
    }

    pub fn commit(mut self, destination: &Path) -> io::Result<()> {
        self.temporary.iter().try_for_each(|temporary| fs::rename(temporary, destination))?;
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

fn is_at(file: &Handle, path: &Path) -> bool {
    Handle::from_path(path).is_ok_and(|found| found == *file)
}

fn remove_if_abandoned(path: &Path) -> bool {
    let is_file = fs::symlink_metadata(path).is_ok_and(|found| found.is_file());
    let file = is_file.then(|| File::options().write(true).open(path).ok()).flatten();
    let locked = file.filter(|file| file.try_lock().is_ok()).and_then(|file| Handle::from_file(file).ok());
    // Its owner may have renamed it and finished since it was opened.
    locked.is_some_and(|file| is_at(&file, path) && fs::remove_file(path).is_ok())
}

/// Removes the temporary files that killed runs have left in a folder.
pub fn remove_leftovers(folder: &Path) {
    let is_temporary = |name: &str| {
        let number = name.strip_prefix(PREFIX).and_then(|rest| rest.strip_suffix(SUFFIX));
        number.is_some_and(|number| number.bytes().all(|byte| byte.is_ascii_hexdigit() || byte == b'-'))
    };
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().to_str().is_some_and(is_temporary) {
            remove_if_abandoned(&entry.path());
        }
    }
}
