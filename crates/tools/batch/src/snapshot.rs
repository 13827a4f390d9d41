//! The files of one build. Each is read once, so all jobs share it, and agree even if it is saved
//! meanwhile. A failed read is kept too: a header that appears earlier in the search path changes a shader.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime};
use std::{fs, io};

use hlslc::{FileProvider, FileSystem};
use serde::{Deserialize, Serialize};

use crate::digest::Digest;
use crate::workers::lock;

/// The coarsest timestamps, those of FAT. A file this young could change again and keep its stamp.
const TIMESTAMP_STEP: Duration = Duration::from_secs(2);
/// Separates the names in a folder's contents, as none can hold it.
const NAME_SEPARATOR: &str = "/";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    File,
    /// The names in it, which decide an `#include` in the wrong letter case.
    Folder,
}

/// How to tell that a file has changed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scan {
    /// Reads it only if its time or size is new.
    Stamps,
    Contents,
}

/// What a job found when it looked at a path.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Input {
    pub kind: Kind,
    pub path: String,
    /// Of the contents, or of the reason that there are none.
    pub digest: Digest,
}

fn digest_of_error(kind: io::ErrorKind) -> Digest {
    Digest::of_value(["error", &kind.to_string()])
}

impl Input {
    pub fn was_missing(&self) -> bool {
        self.digest == digest_of_error(io::ErrorKind::NotFound)
    }
}

struct Seen {
    input: Input,
    contents: io::Result<Vec<u8>>,
    /// Taken before the contents.
    stamp: Option<(SystemTime, u64)>,
    was_young: bool,
}

fn stamp(path: &str) -> Option<(SystemTime, u64)> {
    fs::metadata(path).and_then(|found| Ok((found.modified()?, found.len()))).ok()
}

impl Seen {
    fn read(kind: Kind, path: &str) -> Seen {
        let stamp = stamp(path);
        let was_young = stamp.is_some_and(|(time, _)| time.elapsed().unwrap_or_default() <= TIMESTAMP_STEP);
        let contents = match kind {
            Kind::File => FileSystem.read(path),
            Kind::Folder => {
                let mut names = FileSystem.list(path);
                names.sort_unstable();
                Ok(names.join(NAME_SEPARATOR).into_bytes())
            }
        };
        let digest = match &contents {
            Ok(bytes) => Digest::of(bytes),
            Err(error) => digest_of_error(error.kind()),
        };
        Seen { input: Input { kind, path: path.to_owned(), digest }, contents, stamp, was_young }
    }
}

#[derive(Default)]
pub struct Snapshot {
    /// By kind and path.
    seen: [Mutex<HashMap<String, Arc<Seen>>>; 2],
}

impl Snapshot {
    fn get(&self, kind: Kind, path: &str) -> Arc<Seen> {
        let table = &self.seen[kind as usize];
        if let Some(seen) = lock(table).get(path) {
            return seen.clone();
        }
        // Other threads go on while this one reads, and the first to finish decides for all.
        let seen = Arc::new(Seen::read(kind, path));
        lock(table).entry(path.to_owned()).or_insert(seen).clone()
    }

    pub fn agrees_with(&self, input: &Input) -> bool {
        self.get(input.kind, &input.path).input.digest == input.digest
    }

    /// Whether any path that has been looked at would now give something else.
    pub fn is_outdated(&self, scan: Scan) -> bool {
        let has_changed = |seen: &mut Arc<Seen>| {
            let Input { kind, path, digest } = &seen.input;
            if scan == Scan::Stamps && !seen.was_young && stamp(path) == seen.stamp {
                return false;
            }
            let (again, before) = (Seen::read(*kind, path), *digest);
            *seen = Arc::new(again);
            seen.input.digest != before
        };
        self.seen.iter().any(|table| lock(table).values_mut().any(has_changed))
    }

    /// Every path that has been looked at, whether or not anything is there.
    pub fn paths(&self) -> Vec<String> {
        self.seen.iter().flat_map(|table| Vec::from_iter(lock(table).keys().cloned())).collect()
    }

    /// The files that have been read, in the order of their paths.
    pub fn files(&self) -> Vec<String> {
        let table = lock(&self.seen[Kind::File as usize]);
        let mut paths: Vec<_> =
            table.iter().filter(|(_, seen)| seen.stamp.is_some()).map(|(path, _)| path.clone()).collect();
        paths.sort_unstable();
        paths
    }

    pub fn reader(&self) -> Reader<'_> {
        Reader { snapshot: self, seen: Mutex::default() }
    }
}

/// Reads from a snapshot for one job, and notes what that depends on.
pub struct Reader<'a> {
    snapshot: &'a Snapshot,
    seen: Mutex<Vec<Arc<Seen>>>,
}

impl Reader<'_> {
    fn look_at(&self, kind: Kind, path: &str) -> io::Result<Vec<u8>> {
        let seen = self.snapshot.get(kind, path);
        lock(&self.seen).push(seen.clone());
        seen.contents.as_ref().cloned().map_err(|error| io::Error::new(error.kind(), error.to_string()))
    }

    /// Every path looked at, in order.
    pub fn inputs(&self) -> Vec<Input> {
        lock(&self.seen).iter().map(|seen| seen.input.clone()).collect()
    }

    /// Of the contents of every file that was found.
    pub fn digest(&self) -> Digest {
        let seen = lock(&self.seen);
        let found = seen.iter().filter(|seen| seen.input.kind == Kind::File && seen.contents.is_ok());
        Digest::of_value(Vec::from_iter(found.map(|seen| seen.input.digest)))
    }
}

impl FileProvider for Reader<'_> {
    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        self.look_at(Kind::File, path)
    }

    fn list(&self, directory: &str) -> Vec<String> {
        let names = self.look_at(Kind::Folder, directory).unwrap_or_default();
        String::from_utf8_lossy(&names).split_terminator(NAME_SEPARATOR).map(str::to_owned).collect()
    }
}
