//! Makes builds of one manifest take turns, so that an earlier one cannot overwrite the outputs of a later one.
//!
//! The system releases the lock of a killed process. Until its holder finishes, the file lists the folders in which that
//! has made temporary files.

use std::collections::HashSet;
use std::fs::{File, TryLockError};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use hlslc_driver::remove_leftovers;

use crate::workers::lock;

const FOLDER_END: char = '\0';

pub struct Lock {
    file: File,
    folders: Mutex<HashSet<PathBuf>>,
}

impl Lock {
    pub fn open(path: &Path) -> io::Result<Lock> {
        let file = File::options().read(true).write(true).create(true).truncate(false).open(path)?;
        Ok(Lock { file, folders: Mutex::default() })
    }

    /// False if another process holds it.
    pub fn try_take(&self) -> io::Result<bool> {
        match self.file.try_lock() {
            Ok(()) => Ok(true),
            Err(TryLockError::WouldBlock) => Ok(false),
            Err(TryLockError::Error(error)) => Err(error),
        }
    }

    pub fn wait(&self) -> io::Result<()> {
        self.file.lock()
    }

    /// Cleans up after the previous holder, if that never finished.
    pub fn begin(mut self) -> io::Result<Lock> {
        let listed = io::read_to_string(&self.file).unwrap_or_default();
        listed.split_terminator(FOLDER_END).for_each(|folder| remove_leftovers(Path::new(folder)));
        self.file.set_len(0)?;
        self.file.rewind().map(|()| self)
    }

    /// Comes before any temporary file is made in `folder`.
    pub fn note(&self, folder: &Path) -> io::Result<()> {
        let mut folders = lock(&self.folders);
        match folders.insert(folder.to_owned()) {
            true => (&self.file).write_all(format!("{}{FOLDER_END}", folder.display()).as_bytes()),
            false => Ok(()),
        }
    }

    pub fn finish(self) -> io::Result<()> {
        self.file.set_len(0)
    }
}
