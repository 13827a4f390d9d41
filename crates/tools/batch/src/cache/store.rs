//! Results of compiles, each in a file named after everything that went into it.

use std::path::{Path, PathBuf};
use std::{fs, io};

use hlslc::Output;
use hlslc_driver::Style;

use super::record;
use crate::digest::Digest;
use crate::report::Message;

const MAX_BYTES: u64 = 2 << 30;
/// The first byte of a key chooses the folder.
const FOLDERS: u64 = 256;
/// Trimming a folder after one write in so many keeps the store near its limit, without any bookkeeping.
const WRITES_PER_TRIM: u8 = 64;

/// What came of compiling.
pub struct Compiled {
    /// `None` after an error.
    pub output: Option<Output>,
    pub messages: Vec<Message>,
}

pub struct Store<'a> {
    pub root: &'a Path,
    pub style: Style,
}

impl Store<'_> {
    fn folder(&self, key: Digest) -> PathBuf {
        self.root.join(format!("{:02x}", key.0[0]))
    }

    pub fn get(&self, key: Digest) -> Option<Compiled> {
        let bytes = fs::read(self.folder(key).join(key.to_string())).ok()?;
        let mut output = Output::default();
        let (parts, style, messages): ([&[u8]; 5], _, Vec<_>);
        (parts, output.text, output.pdb_name, style, messages) = record::unseal(key, &bytes)?;
        [output.object, output.reflection, output.hash, output.root_signature, output.pdb] = parts.map(Vec::from);
        record::can_serve(&messages, style, self.style).then_some(Compiled { output: Some(output), messages })
    }

    /// Failures are not kept, as they may be the machine's fault.
    pub fn put(&self, key: Digest, compiled: &Compiled) -> io::Result<()> {
        let Some(Output { object, text, reflection, hash, root_signature, pdb, pdb_name, .. }) = &compiled.output
        else {
            return Ok(());
        };
        let parts = [object, reflection, hash, root_signature, pdb].map(|part| serde_bytes::Bytes::new(part));
        let (bytes, folder) =
            (record::seal(key, &(parts, text, pdb_name, self.style as u8, &compiled.messages)), self.folder(key));
        if key.0[1].is_multiple_of(WRITES_PER_TRIM) {
            trim(&folder, MAX_BYTES / FOLDERS);
        }
        let write = || fs::write(folder.join(key.to_string()), &bytes);
        write().or_else(|_| fs::create_dir_all(&folder).and_then(|()| write()))
    }
}

/// Removes the oldest files until the rest fit. Another process may be doing the same, so errors mean nothing.
fn trim(folder: &Path, max_bytes: u64) {
    let describe = |entry: fs::DirEntry| {
        let found = entry.metadata().ok()?;
        Some((found.modified().ok()?, found.len(), entry.path()))
    };
    let mut files: Vec<_> = fs::read_dir(folder).into_iter().flatten().flatten().filter_map(describe).collect();
    files.sort_unstable();
    let mut kept_bytes = 0;
    for (_, length, path) in files.into_iter().rev() {
        kept_bytes += length;
        if kept_bytes > max_bytes {
            let _ = fs::remove_file(path);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::{Duration, SystemTime};

    use super::*;

    #[test]
    fn trimming_keeps_the_newest() {
        let folder = tempfile::tempdir().unwrap();
        for (name, age) in [("a", 2), ("b", 3), ("c", 1)] {
            let file = fs::File::create(folder.path().join(name)).unwrap();
            file.set_len(10).unwrap();
            file.set_modified(SystemTime::now() - Duration::from_secs(age * 10)).unwrap();
        }
        trim(folder.path(), 25);
        assert_eq!(["a", "b", "c"].map(|name| folder.path().join(name).exists()), [true, false, true]);
    }
}
