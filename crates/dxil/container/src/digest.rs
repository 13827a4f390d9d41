//! MD5 (RFC 1321), and the variant with altered padding that signs a container.

use md5::block_api::compress;
use md5::{Digest, Md5};

const BLOCK: usize = 64;
const INITIAL_STATE: [u32; 4] = [0x6745_2301, 0xefcd_ab89, 0x98ba_dcfe, 0x1032_5476];
const END_MARK: u8 = 0x80;
const LENGTH_BYTES: usize = 8;

pub fn md5(data: &[u8]) -> [u8; 16] {
    Md5::digest(data).into()
}

/// The digest in a container's header, of all that follows it. The last block has the length at both ends.
pub(crate) fn container_digest(data: &[u8]) -> [u8; 16] {
    let (mut state, (blocks, rest)) = (INITIAL_STATE, data.as_chunks());
    compress(&mut state, blocks);
    let mut last = [0; BLOCK];
    last[..rest.len()].copy_from_slice(rest);
    last[rest.len()] = END_MARK;
    if rest.len() >= BLOCK - LENGTH_BYTES {
        compress(&mut state, &[std::mem::replace(&mut last, [0; BLOCK])]);
    }
    let bits = (data.len() as u32).wrapping_mul(8);
    last.copy_within(..BLOCK - LENGTH_BYTES, 4);
    last[..4].copy_from_slice(&bits.to_le_bytes());
    last[BLOCK - 4..].copy_from_slice(&(bits >> 2 | 1).to_le_bytes());
    compress(&mut state, &[last]);
    let words = state.map(u32::to_le_bytes);
    std::array::from_fn(|index| words.as_flattened()[index])
}
