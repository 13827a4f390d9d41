//! What one build leaves for the next. Every file carries the format's version and a checksum, and one that fails
//! either counts as absent, so none has to be written atomically or flushed.

mod compiler;
pub mod ledger;
mod lock;
pub mod record;
pub mod store;

use std::path::{Path, PathBuf};
use std::{fs, io};

pub use self::compiler::Compiler;
pub use self::lock::Lock;
use crate::digest::Digest;

/// Raised with any change to what the files hold.
const FORMAT_VERSION: u32 = 3;

/// The places in a cache that concern one manifest. Any number of manifests may share the store.
pub struct Layout {
    pub store: PathBuf,
    pub ledger: PathBuf,
    pub lock: PathBuf,
    /// The folder in which jobs leave what host structs are made of.
    pub reflections: PathBuf,
}

impl Layout {
    pub fn new(cache: &str, manifest: &str) -> Layout {
        let store = Path::new(cache).join(format!("v{FORMAT_VERSION}"));
        let manifest = std::path::absolute(manifest).unwrap_or_else(|_| manifest.into());
        let ledger = store.join(format!("{}.ledger", Digest::of(manifest.as_os_str().as_encoded_bytes())));
        Layout { lock: ledger.with_extension("lock"), reflections: ledger.with_extension("reflection"), ledger, store }
    }

    pub fn create(&self) -> io::Result<()> {
        let ignore_file = self.store.join(".gitignore");
        if ignore_file.exists() {
            return Ok(());
        }
        fs::create_dir_all(&self.store).and_then(|()| fs::write(ignore_file, "*\n"))
    }
}
