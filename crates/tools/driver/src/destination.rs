//! Finds out what the path of an output leads to.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{self, Path, PathBuf};

use crate::files::{STANDARD_ERROR, STANDARD_OUTPUT, STANDARD_STREAM, folder_of, is_file};
use crate::host::{self, get_file_id};

/// As on Linux.
const MOST_LINKS: usize = 40;

pub enum Destination {
    /// A regular file, which is replaced whole. Its path is not a link.
    File { path: PathBuf, exists: bool },
    /// Anything else is written to as it is.
    Stream(Stream),
}

pub enum Stream {
    Output,
    Errors,
    /// A file that the caller holds open, as `/dev/fd/3`.
    Descriptor(PathBuf),
    /// A device or a pipe.
    Device(PathBuf),
}

impl Destination {
    pub fn of(given: &str) -> io::Result<Destination> {
        if given == STANDARD_STREAM {
            return Ok(Destination::Stream(Stream::Output));
        }
        if given.ends_with(path::is_separator) {
            return Err(ErrorKind::IsADirectory.into());
        }
        let mut path = PathBuf::from(given);
        if let Some(host) = host::get() {
            return Ok(match host.find(&path) {
                Some(found) if !found.is_file => Destination::Stream(Stream::Device(path)),
                found => Destination::File { path, exists: found.is_some() },
            });
        }
        for _ in 0..MOST_LINKS {
            if path.starts_with("/dev/fd") {
                return Ok(Destination::Stream(Stream::of_descriptor(path)));
            }
            if cfg!(windows) && path::absolute(&path)?.to_string_lossy().starts_with(r"\\.\") {
                return Ok(Destination::Stream(Stream::Device(path)));
            }
            let found = match fs::symlink_metadata(&path) {
                Err(error) if error.kind() == ErrorKind::NotFound && path.file_name().is_some() => {
                    return Ok(Destination::File { path, exists: false });
                }
                found => found?,
            };
            if found.is_dir() {
                return Err(ErrorKind::IsADirectory.into());
            } else if cfg!(windows) && found.permissions().readonly() {
                // The rename would fail, and perhaps after that of another output.
                return Err(ErrorKind::PermissionDenied.into());
            } else if found.is_file() {
                return Ok(Destination::File { path, exists: true });
            } else if !found.is_symlink() {
                return Ok(Destination::Stream(Stream::Device(path)));
            } else if fs::canonicalize(folder_of(&path))?.starts_with("/proc") {
                return Ok(Destination::Stream(Stream::of_descriptor(path)));
            }
            path = folder_of(&path).join(fs::read_link(&path)?);
        }
        Err(io::Error::other("too many levels of symbolic links"))
    }

    /// A path to the regular file whose contents a write would change. Devices and pipes have none to lose.
    pub fn regular_file(&self) -> Option<&Path> {
        match self {
            Destination::File { path, .. } => Some(path),
            Destination::Stream(Stream::Device(_)) => None,
            Destination::Stream(stream) => Some(stream.path()).filter(|path| is_file(path)),
        }
    }
}

impl Stream {
    /// The standard streams are not opened again, since whoever writes to them next goes on from their position.
    fn of_descriptor(path: PathBuf) -> Stream {
        let id = get_file_id(&path).ok();
        let mut standard = [(STANDARD_OUTPUT, Stream::Output), (STANDARD_ERROR, Stream::Errors)].into_iter();
        let same = standard.find(|(name, _)| id.is_some() && get_file_id(name).ok() == id);
        same.map_or(Stream::Descriptor(path), |(_, stream)| stream)
    }

    fn path(&self) -> &Path {
        match self {
            Stream::Output => Path::new(STANDARD_OUTPUT),
            Stream::Errors => Path::new(STANDARD_ERROR),
            Stream::Descriptor(path) | Stream::Device(path) => path,
        }
    }

    /// A reader that has seen enough is no error.
    pub fn write(&self, bytes: &[u8]) -> io::Result<()> {
        if let Some(host) = host::get() {
            return host.append(self.path(), bytes);
        }
        let written = match self {
            Stream::Output => io::stdout().write_all(bytes).and_then(|()| io::stdout().flush()),
            Stream::Errors => io::stderr().write_all(bytes),
            Stream::Descriptor(path) => File::options().append(true).open(path)?.write_all(bytes),
            Stream::Device(path) => File::options().write(true).open(path)?.write_all(bytes),
        };
        written.or_else(|error| if error.kind() == ErrorKind::BrokenPipe { Ok(()) } else { Err(error) })
    }
}
