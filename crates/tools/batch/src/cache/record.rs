//! The encoding of the cache's files.

use hlslc_driver::Style;
use serde::{Deserialize, Serialize};

use super::FORMAT_VERSION;
use crate::digest::Digest;
use crate::report::Message;

const MAGIC: &[u8] = b"hlslc cache";

pub fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).expect("every list knows its length")
}

/// A whole file. The checksum covers `key`, so the file is valid under no other.
pub fn seal(key: Digest, contents: &impl Serialize) -> Vec<u8> {
    let body = encode(contents);
    [MAGIC, &checksum(key, &body).0, &body].concat()
}

pub fn unseal<'a, T: Deserialize<'a>>(key: Digest, bytes: &'a [u8]) -> Option<T> {
    let (&sum, body) = bytes.strip_prefix(MAGIC)?.split_first_chunk()?;
    if Digest(sum) == checksum(key, body) { postcard::from_bytes(body).ok() } else { None }
}

fn checksum(key: Digest, body: &[u8]) -> Digest {
    Digest::of_value((FORMAT_VERSION, key, Digest::of(body)))
}

/// Messages are kept as they were shown, so they serve only a build that shows them in the same style.
pub fn can_serve(messages: &[Message], kept_style: u8, style: Style) -> bool {
    messages.is_empty() || kept_style == style as u8
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_damage_breaks_the_seal() {
        let (key, fields) = (Digest::of(b"key"), ["one", "", "three"]);
        let sealed = seal(key, &fields);
        let unseal = |key, bytes: &[u8]| unseal::<[String; 3]>(key, bytes);
        assert_eq!(unseal(key, &sealed), Some(fields.map(String::from)));
        assert_eq!(unseal(Digest::of(b"other"), &sealed), None);
        for index in 0..sealed.len() {
            let mut damaged = sealed.clone();
            damaged[index] ^= 1;
            assert_eq!((unseal(key, &damaged), unseal(key, &sealed[..index])), (None, None));
        }
    }
}
