//! Tells one build of the compiler from another, which its version number does not do between releases.

use std::fs::File;
use std::io::Read;
use std::sync::OnceLock;

use crate::digest::Digest;

const VERSION: &str = env!("CARGO_PKG_VERSION");

pub struct Compiler {
    /// Held open, so that an upgrade during `--watch` is not mistaken for the running program.
    program: Option<File>,
    stamp: Digest,
    contents: OnceLock<Digest>,
}

impl Compiler {
    pub fn running() -> Compiler {
        let program = std::env::current_exe().and_then(File::open).ok();
        let found = program.as_ref().and_then(|program| program.metadata().ok());
        let stamp = format!("{VERSION} {:?}", found.map(|found| (found.len(), found.modified().ok())));
        Compiler { program, stamp: Digest::of(stamp.as_bytes()), contents: OnceLock::new() }
    }

    /// Costs nothing, but differs between copies of one program.
    pub fn stamp(&self) -> Digest {
        self.stamp
    }

    /// Reads the whole program, once, and is the same for every copy of it.
    pub fn digest(&self) -> Digest {
        *self.contents.get_or_init(|| {
            let mut bytes = Vec::new();
            match self.program.as_ref().map(|mut program| program.read_to_end(&mut bytes)) {
                Some(Ok(_)) => Digest::of(&bytes),
                _ => self.stamp,
            }
        })
    }
}
