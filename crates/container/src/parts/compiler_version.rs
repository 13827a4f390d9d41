//! Writes `VERS`, which names the compiler that made a library. A linker takes only libraries whose parts are equal.

use crate::bytes::Put;

pub fn write() -> Vec<u8> {
    let number = |text: &str| text.parse::<u32>().unwrap_or(0);
    let version = number(env!("CARGO_PKG_VERSION_MAJOR")) | number(env!("CARGO_PKG_VERSION_MINOR")) << u16::BITS;
    // An empty commit hash, then the full version.
    let strings = concat!("\0hlslc ", env!("CARGO_PKG_VERSION"), "\0");
    let (flags, commit_count, mut part) = (0, 0, Vec::new());
    part.put(&[version, flags, commit_count, strings.len() as u32]);
    part.extend(strings.as_bytes());
    part.resize(part.len().next_multiple_of(size_of::<u32>()), 0);
    part
}
