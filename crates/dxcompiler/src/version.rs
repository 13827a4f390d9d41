//! `IDxcVersionInfo` and `IDxcVersionInfo2`, for any class. They report the version of DXC that hlslc stands in for,
//! or for a PDB that of the compiler which made it.

use hlslc_container::parts::compiler_version::CompilerVersion;

use crate::com::{Class, Guid, Interface, Out, task_string};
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
    give_string(&hash, BUILD)
}

fn give_string(out: &Out<*mut u8>, text: &str) -> Status {
    if out.is_wanted() { out.set(task_string(text)?) } else { Err(Failure::NULL_POINTER) }
}

pub struct Recorded(pub CompilerVersion);

impl Class for Recorded {
    const INTERFACES: &[Interface<Self>] = &[
        interface!([VERSION_INFO, VERSION_INFO_2], [Self::version, Self::flags, Self::commit]),
        interface!([Guid::parse("5e13e843-9d25-473c-9ad2-03b2d0b44b1e")], [Self::description]),
    ];
}

impl Recorded {
    fn version(&self, major: Out<u32>, minor: Out<u32>) -> Status {
        major.set(self.0.major.into())?;
        minor.set(self.0.minor.into())
    }

    fn flags(&self, out: Out<u32>) -> Status {
        out.set(self.0.flags)
    }

    fn commit(&self, count: Out<u32>, hash: Out<*mut u8>) -> Status {
        count.set(self.0.commit_count)?;
        give_string(&hash, &self.0.commit)
    }

    fn description(&self, out: Out<*mut u8>) -> Status {
        give_string(&out, &self.0.description)
    }
}
