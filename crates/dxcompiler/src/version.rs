//! `IDxcVersionInfo` to `IDxcVersionInfo3`, for any class. They report the version of DXC that hlslc stands in for,
//! or for a PDB that of the compiler which made it.

use hlslc_container::parts::compiler_version::CompilerVersion;

use crate::com::{Class, Guid, Interface, Out, task_string};
use crate::status::Status;

pub const VERSION_INFO: Guid = Guid::parse("b04f5b50-2059-4f12-a8ff-a1e0cde1cc7e");
pub const VERSION_INFO_2: Guid = Guid::parse("fb6904c4-42f0-4b62-9c46-983af7da7c83");
pub const VERSION_INFO_3: Guid = Guid::parse("5e13e843-9d25-473c-9ad2-03b2d0b44b1e");

const MAJOR: u32 = 1;
const MINOR: u32 = 9;
/// Stands for the hash of a commit, which callers put in the keys of their shader caches.
const BUILD: &str = concat!("hlslc-", env!("CARGO_PKG_VERSION"));

pub fn version<T>(_: &T, major: Out<u32>, minor: Out<u32>) -> Status {
    major.required()?.set(MAJOR)?;
    minor.required()?.set(MINOR)
}

pub fn flags<T>(_: &T, out: Out<u32>) -> Status {
    out.required()?.set(0)
}

pub fn commit<T>(_: &T, count: Out<u32>, hash: Out<*mut u8>) -> Status {
    count.required()?.set(0)?;
    give_string(&hash, BUILD)
}

/// In the form of DXC's, which callers take apart at the dots.
pub fn description<T>(_: &T, out: Out<*mut u8>) -> Status {
    give_string(&out, &format!("{MAJOR}.{MINOR}.0.0 ({BUILD})"))
}

fn give_string(out: &Out<*mut u8>, text: &str) -> Status {
    out.required()?.set(task_string(text)?)
}

pub struct Recorded(pub CompilerVersion);

impl Class for Recorded {
    const INTERFACES: &[Interface<Self>] = &[
        interface!([VERSION_INFO, VERSION_INFO_2], [Self::version, Self::flags, Self::commit]),
        interface!([VERSION_INFO_3], [Self::description]),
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
