//! MD5 (RFC 1321), and the variant with altered padding that signs a container.

const BLOCK: usize = 64;
const INITIAL_STATE: [u32; 4] = [0x6745_2301, 0xefcd_ab89, 0x98ba_dcfe, 0x1032_5476];
const END_MARK: u8 = 0x80;
const ROTATIONS: [[u32; 4]; 4] = [[7, 12, 17, 22], [5, 9, 14, 20], [4, 11, 16, 23], [6, 10, 15, 21]];
#[rustfmt::skip]
const SINES: [u32; 64] = [
    0xd76aa478, 0xe8c7b756, 0x242070db, 0xc1bdceee, 0xf57c0faf, 0x4787c62a, 0xa8304613, 0xfd469501,
    0x698098d8, 0x8b44f7af, 0xffff5bb1, 0x895cd7be, 0x6b901122, 0xfd987193, 0xa679438e, 0x49b40821,
    0xf61e2562, 0xc040b340, 0x265e5a51, 0xe9b6c7aa, 0xd62f105d, 0x02441453, 0xd8a1e681, 0xe7d3fbc8,
    0x21e1cde6, 0xc33707d6, 0xf4d50d87, 0x455a14ed, 0xa9e3e905, 0xfcefa3f8, 0x676f02d9, 0x8d2a4c8a,
    0xfffa3942, 0x8771f681, 0x6d9d6122, 0xfde5380c, 0xa4beea44, 0x4bdecfa9, 0xf6bb4b60, 0xbebfbc70,
    0x289b7ec6, 0xeaa127fa, 0xd4ef3085, 0x04881d05, 0xd9d4d039, 0xe6db99e5, 0x1fa27cf8, 0xc4ac5665,
    0xf4292244, 0x432aff97, 0xab9423a7, 0xfc93a039, 0x655b59c3, 0x8f0ccc92, 0xffeff47d, 0x85845dd1,
    0x6fa87e4f, 0xfe2ce6e0, 0xa3014314, 0x4e0811a1, 0xf7537e82, 0xbd3af235, 0x2ad7d2bb, 0xeb86d391,
];

/// One of the four rounds of sixteen steps. The word of step `i` is `first + stride * i`.
#[inline(always)]
fn round(
    state: &mut [u32; 4],
    words: &[u32; 16],
    index: usize,
    (first, stride): (usize, usize),
    mix: impl Fn(u32, u32, u32) -> u32,
) {
    for step in 0..16 {
        let [a, b, c, d] = *state;
        let input = a.wrapping_add(SINES[index * 16 + step]).wrapping_add(words[(first + stride * step) % 16]);
        *state = [d, input.wrapping_add(mix(b, c, d)).rotate_left(ROTATIONS[index][step % 4]).wrapping_add(b), b, c];
    }
}

fn absorb(state: [u32; 4], block: &[u8; BLOCK]) -> [u32; 4] {
    let words = std::array::from_fn(|index| u32::from_le_bytes(block.as_chunks().0[index]));
    let mut next = state;
    round(&mut next, &words, 0, (0, 1), |b, c, d| d ^ b & (c ^ d));
    round(&mut next, &words, 1, (1, 5), |b, c, d| (c & !d).wrapping_add(b & d));
    round(&mut next, &words, 2, (5, 3), |b, c, d| b ^ c ^ d);
    round(&mut next, &words, 3, (0, 7), |b, c, d| c ^ (b | !d));
    std::array::from_fn(|index| state[index].wrapping_add(next[index]))
}

/// Hashes `data`. `finish` completes the last block, given how many bytes of data and end mark start it.
fn hash(data: &[u8], finish: impl FnOnce(&mut [u8; BLOCK], usize)) -> [u8; 16] {
    const LENGTH_BYTES: usize = 8;
    let (blocks, rest) = data.as_chunks();
    let mut state = blocks.iter().fold(INITIAL_STATE, absorb);
    let (mut last, mut used) = ([0; BLOCK], rest.len() + 1);
    last[..rest.len()].copy_from_slice(rest);
    last[rest.len()] = END_MARK;
    if used > BLOCK - LENGTH_BYTES {
        state = absorb(state, &last);
        (last, used) = ([0; BLOCK], 0);
    }
    finish(&mut last, used);
    let words = absorb(state, &last).map(u32::to_le_bytes);
    std::array::from_fn(|index| words.as_flattened()[index])
}

pub fn md5(data: &[u8]) -> [u8; 16] {
    hash(data, |last, _| last[BLOCK - 8..].copy_from_slice(&(data.len() as u64 * 8).to_le_bytes()))
}

/// The digest in a container's header, of all that follows it. The last block has the length at both ends.
pub(crate) fn container_digest(data: &[u8]) -> [u8; 16] {
    let bits = (data.len() as u32).wrapping_mul(8);
    hash(data, |last, used| {
        last.copy_within(..used, 4);
        last[..4].copy_from_slice(&bits.to_le_bytes());
        last[BLOCK - 4..].copy_from_slice(&(bits >> 2 | 1).to_le_bytes());
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn md5_matches_the_test_vectors_of_its_standard() {
        let digest = |text: &str| u128::from_be_bytes(md5(text.as_bytes()));
        assert_eq!(digest(""), 0xd41d8cd98f00b204e9800998ecf8427e);
        assert_eq!(digest("abc"), 0x900150983cd24fb0d6963f7d28e17f72);
        let two_final_blocks = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
        assert_eq!(digest(two_final_blocks), 0xd174ab98d277d9f5a5611c2c9f419d9f);
        assert_eq!(digest(&"1234567890".repeat(8)), 0x57edf4a22be3c955ac49da2e2107b67a);
    }
}
