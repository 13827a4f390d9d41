//! WebAssembly has no files and no streams, so there the program that runs the module stands in for the system.

use std::io;
use std::path::Path;
use std::sync::OnceLock;

use file_id::FileId;
#[cfg(not(target_family = "wasm"))]
pub(crate) use file_id::get_file_id;
use hlslc::FileProvider;

/// The standard streams go by their names in `/dev`.
pub trait Host: FileProvider {
    /// What `path` leads to, after any links.
    fn find(&self, path: &Path) -> Option<Entry>;

    /// Writes to a stream or a device as it is.
    fn append(&self, path: &Path, bytes: &[u8]) -> io::Result<()>;

    /// Replaces each file whole, and none until all have been written. The error names the file.
    fn replace(&self, files: &[(&Path, &[u8])]) -> io::Result<()>;
}

pub struct Entry {
    pub device: u64,
    pub inode: u64,
    pub is_file: bool,
}

impl From<Entry> for FileId {
    fn from(entry: Entry) -> FileId {
        FileId::new_inode(entry.device, entry.inode)
    }
}

static HOST: OnceLock<&dyn Host> = OnceLock::new();

/// The first host stays.
pub fn install(host: &'static dyn Host) {
    HOST.get_or_init(|| host);
}

pub(crate) fn get() -> Option<&'static dyn Host> {
    if cfg!(target_family = "wasm") { HOST.get().copied() } else { None }
}

#[cfg(target_family = "wasm")]
pub(crate) fn get_file_id(path: impl AsRef<Path>) -> io::Result<FileId> {
    get().and_then(|host| host.find(path.as_ref())).map(FileId::from).ok_or(io::ErrorKind::NotFound.into())
}
