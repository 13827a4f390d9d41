//! The encoding of the cache: lists of byte strings, which may hold further lists.

use hlslc_driver::Style;

use super::FORMAT_VERSION;
use crate::digest::Digest;
use crate::report::Message;

const MAGIC: &[u8] = b"hlslc cache";

pub fn pack(fields: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Vec<u8> {
    const TYPICAL_BYTES: usize = 256;
    let mut bytes = Vec::with_capacity(TYPICAL_BYTES);
    for field in fields {
        bytes.extend_from_slice(&(field.as_ref().len() as u32).to_le_bytes());
        bytes.extend_from_slice(field.as_ref());
    }
    bytes
}

pub fn unpack(mut bytes: &[u8]) -> Option<Vec<&[u8]>> {
    let mut fields = Vec::new();
    while !bytes.is_empty() {
        let (length, rest) = bytes.split_first_chunk()?;
        let (field, rest) = rest.split_at_checked(u32::from_le_bytes(*length) as usize)?;
        fields.push(field);
        bytes = rest;
    }
    Some(fields)
}

pub fn text(field: &[u8]) -> Option<String> {
    str::from_utf8(field).ok().map(str::to_owned)
}

/// A whole file. The checksum covers `key`, so the file is valid under no other.
pub fn seal(key: Digest, fields: &[&[u8]]) -> Vec<u8> {
    let body = pack(fields);
    pack([MAGIC, &FORMAT_VERSION.to_le_bytes(), &checksum(key, &body).0, &body])
}

pub fn unseal(key: Digest, bytes: &[u8]) -> Option<Vec<&[u8]>> {
    let [MAGIC, version, sum, body] = unpack(bytes)?[..] else { return None };
    if version == FORMAT_VERSION.to_le_bytes() && sum == checksum(key, body).0 { unpack(body) } else { None }
}

fn checksum(key: Digest, body: &[u8]) -> Digest {
    Digest::of_parts([key, Digest::of(body)])
}

pub fn pack_messages(messages: &[Message], style: Style) -> Vec<u8> {
    let style = [style as u8];
    pack(messages.iter().flat_map(|message| [&style[..], &message.identity.0, message.text.as_bytes()]))
}

/// Messages are kept as they were shown, so they serve only a build that shows them in the same style.
pub fn unpack_messages(bytes: &[u8], style: Style) -> Option<Vec<Message>> {
    let message = |&[kept_style, identity, shown]: &[&[u8]; 3]| {
        let text = text(shown).filter(|_| kept_style == [style as u8])?;
        Some(Message { identity: Digest::from_slice(identity)?, text })
    };
    unpack(bytes)?.as_chunks().0.iter().map(message).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_damage_breaks_the_seal() {
        let (key, fields) = (Digest::of(b"key"), [b"one".as_slice(), b"", b"three"]);
        let sealed = seal(key, &fields);
        assert_eq!(unseal(key, &sealed), Some(fields.to_vec()));
        assert_eq!(unseal(Digest::of(b"other"), &sealed), None);
        for index in 0..sealed.len() {
            let mut damaged = sealed.clone();
            damaged[index] ^= 1;
            assert_eq!((unseal(key, &damaged), unseal(key, &sealed[..index])), (None, None));
        }
    }
}
