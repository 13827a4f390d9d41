//! `IStream`: reads a blob, and changes nothing.

use std::ffi::{c_ulong, c_void};
use std::sync::Mutex;

use crate::blob::UTF8_BLOB;
use crate::com::{AnyBlob, Class, Guid, Interface, Out, OutObject, Room, RoomSize};
use crate::status::{Failure, Fallible, Hresult, NOT_IMPLEMENTED, S_FALSE, S_OK, Status};

const FROM_START: u32 = 0;
const FROM_POSITION: u32 = 1;
const FROM_END: u32 = 2;
/// `STGTY_STREAM`
const KIND_OF_STREAMS: u32 = 2;
const READ_ONLY: Status = Err(Failure::STORAGE_ACCESS_DENIED);

/// `STATSTG`
#[derive(Default)]
#[repr(C)]
struct Statistics {
    name: *const c_void,
    kind: u32,
    size: u64,
    /// Three times, the mode, the kinds of lock, a class and two reserved words.
    rest: [u32; 14],
}

pub struct Stream {
    blob: AnyBlob,
    /// Without the NUL of a string.
    size: usize,
    position: Mutex<usize>,
}

impl Class for Stream {
    const INTERFACES: &[Interface<Self>] = &[interface!(
        [Guid::parse("0c733a30-2a1c-11ce-ade5-00aa0044773d"), Guid::parse("0000000c-0000-0000-c000-000000000046")],
        [
            Self::read,
            |_: &Self, _: *const (), _: RoomSize, _: Out<c_ulong>| READ_ONLY, // Write
            Self::seek,
            |_: &Self, _: u64| READ_ONLY, // SetSize
            // DXC implements none of the rest but `Stat`.
            |_: &Self, _: *const (), _: u64, _: Out<u64>, _: Out<u64>| NOT_IMPLEMENTED, // CopyTo
            |_: &Self, _: u32| NOT_IMPLEMENTED,                                         // Commit
            |_: &Self| NOT_IMPLEMENTED,                                                 // Revert
            |_: &Self, _: u64, _: u64, _: u32| NOT_IMPLEMENTED,                         // LockRegion
            |_: &Self, _: u64, _: u64, _: u32| NOT_IMPLEMENTED,                         // UnlockRegion
            Self::statistics,
            Self::duplicate,
        ],
    )];
}

impl Stream {
    pub fn new(blob: &AnyBlob) -> Stream {
        let size = blob.bytes().len().saturating_sub(blob.query(UTF8_BLOB).map_or(0, |_| 1));
        Stream { blob: blob.clone(), size, position: Mutex::new(0) }
    }

    fn read(&self, room: Room, size: RoomSize, count: Out<c_ulong>) -> Fallible<Hresult> {
        let mut position = self.position.lock()?;
        let (copied, is_full) = room.fill(size, &self.blob.bytes()[*position..self.size])?;
        *position += copied;
        count.set_if_wanted(copied as c_ulong);
        Ok(if is_full { S_OK } else { S_FALSE })
    }

    fn seek(&self, distance: i64, origin: u32, out: Out<u64>) -> Status {
        out.set_if_wanted(0);
        let mut position = self.position.lock()?;
        let base = match origin {
            FROM_START => 0,
            FROM_POSITION => *position,
            FROM_END => self.size,
            _ => return Err(Failure::INVALID_STORAGE_FUNCTION),
        };
        let target = isize::try_from(distance).ok().and_then(|distance| base.checked_add_signed(distance));
        *position = target.filter(|&target| target <= self.size).ok_or(Failure::GENERAL)?;
        out.set_if_wanted(*position as u64);
        Ok(())
    }

    fn statistics(&self, out: Out<Statistics>, _flags: u32) -> Status {
        out.set(Statistics { kind: KIND_OF_STREAMS, size: self.size as u64, ..Statistics::default() })
    }

    fn duplicate(&self, out: OutObject) -> Status {
        out.give(|| Err(Failure::NOT_IMPLEMENTED))
    }
}
