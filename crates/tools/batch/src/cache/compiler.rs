//! Tells one build of the compiler from another, which its version number does not do between releases.

use std::fs::File;
use std::io::{self, BufReader};
use std::sync::OnceLock;

use xxhash_rust::xxh3::Xxh3Default;

use crate::digest::Digest;

const VERSION: &str = env!("CARGO_PKG_VERSION");

pub struct Compiler {
    /// Held open, so that an upgrade during `--watch` is not mistaken for the running program.
    program: Option<File>,
    /// Costs nothing, but differs between copies of one program.
    pub stamp: Digest,
    contents: OnceLock<Digest>,
}

impl Compiler {
    pub fn running() -> Compiler {
        let program = std::env::current_exe().and_then(File::open).ok();
        let found = program.as_ref().and_then(|program| program.metadata().ok());
        let stamp = format!("{VERSION} {:?}", found.map(|found| (found.len(), found.modified().ok())));
        Compiler { program, stamp: Digest::of(stamp.as_bytes()), contents: OnceLock::new() }
    }

    /// Reads the whole program, once, and is the same for every copy of it.
    pub fn digest(&self) -> Digest {
        *self.contents.get_or_init(|| self.program.as_ref().and_then(|file| digest_of(file).ok()).unwrap_or(self.stamp))
    }
}

/// Piece by piece, as fresh memory for all of it would cost more than the hashing.
fn digest_of(file: &File) -> io::Result<Digest> {
    const PIECE_BYTES: usize = 64 << 10;
    let mut hasher = Xxh3Default::new();
    io::copy(&mut BufReader::with_capacity(PIECE_BYTES, file), &mut hasher)
        .map(|_| Digest::of_value(hasher.digest128()))
}
