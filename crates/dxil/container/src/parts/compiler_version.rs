//! `VERS`, which names the compiler that made a library or a PDB. A linker takes only libraries whose parts are equal.

use crate::bytes::Put;
use crate::{Error, Part};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CompilerVersion {
    pub major: u16,
    pub minor: u16,
    pub flags: u32,
    pub commit_count: u32,
    pub commit: String,
    /// The version in full.
    pub description: String,
}

impl CompilerVersion {
    pub fn parse(part: Part<'_>) -> Result<Self, Error> {
        let mut cursor = part.cursor();
        let [version, flags, commit_count, size] = cursor.words("the compiler's version")?;
        let mut strings = cursor.take(size as usize, "the compiler's names")?.rest().split(|&byte| byte == 0);
        let [commit, description] =
            [(); 2].map(|()| String::from_utf8_lossy(strings.next().unwrap_or_default()).into_owned());
        let (major, minor) = (version as u16, (version >> u16::BITS) as u16);
        Ok(CompilerVersion { major, minor, flags, commit_count, commit, description })
    }
}

pub fn write() -> Vec<u8> {
    let number = |text: &str| text.parse::<u32>().unwrap_or(0);
    let version = number(env!("CARGO_PKG_VERSION_MAJOR")) | number(env!("CARGO_PKG_VERSION_MINOR")) << u16::BITS;
    // An empty commit hash, then the full version.
    let strings = concat!("\0hlslc ", env!("CARGO_PKG_VERSION"), "\0");
    let (flags, commit_count, mut part) = (0, 0, Vec::new());
    part.put(&[version, flags, commit_count, strings.len() as u32]);
    part.extend(strings.as_bytes());
    part.align();
    part
}
