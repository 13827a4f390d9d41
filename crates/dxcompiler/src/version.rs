//! `IDxcVersionInfo` and `IDxcVersionInfo2`, for any class. They report the version of DXC that hlslc stands in for.

use crate::com::{Guid, Out, task_string};
use crate::status::{Failure, Status};

pub const VERSION_INFO: Guid = Guid::parse("b04f5b50-2059-4f12-a8ff-a1e0cde1cc7e");
pub const VERSION_INFO_2: Guid = Guid::parse("fb6904c4-42f0-4b62-9c46-983af7da7c83");

const MAJOR: u32 = 1;
const MINOR: u32 = 9;
/// Stands for the hash of a commit, which callers put in the keys of their shader caches.
const BUILD: &str = concat!("hlslc-", env!("CARGO_PKG_VERSION"));

pub fn version<T>(_: &T, major: Out<u32>, minor: Out<u32>) -> Status {
    major.set(MAJOR)?;
    minor.set(MINOR)
}

pub fn flags<T>(_: &T, out: Out<u32>) -> Status {
    out.set(0)
}

pub fn commit<T>(_: &T, count: Out<u32>, hash: Out<*mut u8>) -> Status {
    count.set(0)?;
    if hash.is_wanted() { hash.set(task_string(BUILD)?) } else { Err(Failure::NULL_POINTER) }
}
