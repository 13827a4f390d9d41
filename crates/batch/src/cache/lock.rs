//! Makes builds of one manifest take turns, so that an earlier one cannot overwrite the outputs of a later one.
//!
//! The system releases the lock of a killed process. The file holds the id of its holder until that finishes.

use std::fs::{File, TryLockError};
use std::io::{self, Seek, Write};
use std::path::Path;

pub struct Lock {
    file: File,
}

impl Lock {
    pub fn open(path: &Path) -> io::Result<Lock> {
        File::options().read(true).write(true).create(true).truncate(false).open(path).map(|file| Lock { file })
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

    /// Records this process as the holder, and gives the previous one if that never finished.
    pub fn begin(&mut self) -> io::Result<Option<u32>> {
        let previous = io::read_to_string(&self.file).ok().and_then(|text| text.parse().ok());
        self.file.set_len(0)?;
        self.file.rewind()?;
        write!(self.file, "{}", std::process::id()).map(|()| previous)
    }

    pub fn finish(self) -> io::Result<()> {
        self.file.set_len(0)
    }
}
