//! Mutations of bytes and of containers.

use fastrand::Rng;
use hlslc_container::{Container, assemble};

use crate::pick;

/// Counts and offsets that readers get wrong.
const EDGE_WORDS: [u32; 10] = [0, 1, 2, 3, 0xFF, 0x1_0000, 0x0FFF_FFFF, 0x7FFF_FFFF, 0x8000_0000, u32::MAX];
const LONGEST_RUN: usize = 32;

pub(crate) fn mutate(bytes: &mut Vec<u8>, random: &mut Rng) {
    if bytes.is_empty() {
        return;
    }
    let at = random.usize(..bytes.len());
    let end = (at + random.usize(1..=LONGEST_RUN)).min(bytes.len());
    match random.u8(..16) {
        0 => bytes.truncate(at),
        1 => drop(bytes.drain(at..end)),
        2 => {
            let destination = random.usize(..=bytes.len() - (end - at));
            bytes.copy_within(at..end, destination);
        }
        3..=5 => {
            let word = pick(random, &EDGE_WORDS).to_le_bytes();
            bytes[at - at % word.len()..].iter_mut().zip(word).for_each(|(byte, new)| *byte = new);
        }
        6..=8 => bytes[at] = random.u8(..),
        _ => bytes[at] ^= 1 << random.u32(..u8::BITS),
    }
}

/// Mostly damages one part and signs the container again, so that readers get past its header and digest.
pub(crate) fn mutate_container(bytes: &mut Vec<u8>, random: &mut Rng) {
    let Some(container) = Container::parse(bytes).ok().filter(|it| !it.parts().is_empty() && random.u8(..8) != 0)
    else {
        return mutate(bytes, random);
    };
    let mut parts: Vec<_> = container.parts().iter().map(|part| (part.kind, part.data.to_vec())).collect();
    // Of two parts the larger is taken, since the modules have the most to go wrong.
    let [first, second] = [(); 2].map(|()| random.usize(..parts.len()));
    let chosen = if parts[first].1.len() > parts[second].1.len() { first } else { second };
    mutate(&mut parts[chosen].1, random);
    *bytes = assemble(parts.iter().map(|(kind, data)| (*kind, &data[..])), true);
}
