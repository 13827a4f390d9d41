//! Finds bytes in source text.
//!
//! The distances are short, so `memchr`'s choice of the widest instructions would cost more than it saves. In a virtual
//! machine, even asking the processor what it has takes a fortieth of a small shader's run.

#[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
pub use memchr::{memchr as find_byte, memchr3 as find_any_of_three};
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
pub use sse2::{find_any_of_three, find_byte};

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod sse2 {
    use memchr::arch::x86_64::sse2::memchr::{One, Three};

    pub fn find_byte(wanted: u8, bytes: &[u8]) -> Option<usize> {
        One::new(wanted).expect("the target has SSE2").find(bytes)
    }

    pub fn find_any_of_three(first: u8, second: u8, third: u8, bytes: &[u8]) -> Option<usize> {
        Three::new(first, second, third).expect("the target has SSE2").find(bytes)
    }
}

/// The index of each `wanted` byte.
pub fn find_each(wanted: u8, bytes: &[u8]) -> impl Iterator<Item = usize> {
    let find_from = move |start: usize| Some(start + find_byte(wanted, &bytes[start..])?);
    let mut start = 0;
    std::iter::from_fn(move || find_from(start).inspect(|found| start = found + 1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bytes_are_found_at_every_distance() {
        for distance in 0..200 {
            let bytes = [&vec![b'a'; distance][..], b"//a/"].concat();
            assert_eq!(find_any_of_three(b'x', b'/', b'y', &bytes), Some(distance));
            assert!(find_each(b'/', &bytes).eq([distance, distance + 1, distance + 3]));
            assert_eq!(find_byte(b'x', &bytes), None);
        }
    }
}
