//! Names for contents. They guard against accidents, not against somebody who can write to the cache.

use std::fmt;

use xxhash_rust::xxh3::xxh3_128;

use crate::cache::record::pack;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Digest(pub [u8; 16]);

impl Digest {
    pub fn of(bytes: &[u8]) -> Digest {
        Digest(xxh3_128(bytes).to_le_bytes())
    }

    /// Differs if the same bytes are divided differently.
    pub fn of_parts(parts: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Digest {
        Digest::of(&pack(parts))
    }

    pub fn from_slice(bytes: &[u8]) -> Option<Digest> {
        bytes.try_into().ok().map(Digest)
    }
}

impl AsRef<[u8]> for Digest {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{:032x}", u128::from_be_bytes(self.0))
    }
}
