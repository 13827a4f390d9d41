//! Names for contents. They guard against accidents, not against somebody who can write to the cache.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_128;

use crate::cache::record::encode;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, derive_more::Display)]
#[display("{:032x}", u128::from_be_bytes(*_0))]
pub struct Digest(pub [u8; 16]);

impl Digest {
    pub fn of(bytes: &[u8]) -> Digest {
        Digest(xxh3_128(bytes).to_le_bytes())
    }

    /// Differs if the same bytes are divided differently.
    pub fn of_value(value: impl Serialize) -> Digest {
        Digest::of(&encode(&value))
    }
}
