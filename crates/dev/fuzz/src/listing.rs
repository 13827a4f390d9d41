//! Mutations of a listing.

use fastrand::Rng;

use crate::{pick, text};

const WORDS: &str = "( ) [ ] { } < > , = * ! % @ # \" : ... x to null undef zeroinitializer void label metadata type opaque \
    distinct define declare global constant align addrspace(3) c\"a\" !{} !0 %0 #0 \\ é \0";

/// Words of which one can stand for another without upsetting the grammar.
const FAMILIES: [&str; 6] = [
    "i1 i8 i16 i32 i64 i128 half float double",
    "add sub mul udiv sdiv urem srem shl lshr ashr and or xor",
    "fadd fsub fmul fdiv frem",
    "trunc zext sext fptoui fptosi uitofp sitofp fptrunc fpext bitcast",
    "true false undef null zeroinitializer",
    "external internal private weak appending",
];

const NUMBERS: &str = "0 1 2 3 4 5 7 8 16 31 32 33 57 64 127 255 256 1024 65536 2147483647 4294967295";

/// A listing without its lines of comment.
pub(crate) fn code(listing: &str) -> String {
    listing.split_inclusive('\n').filter(|line| !line.starts_with(';')).collect()
}

/// Most changes keep the text parsing, so that the validator and the writers see it.
pub(crate) fn mutate(listing: &mut String, random: &mut Rng) {
    *listing = match random.u8(..8) {
        0 => text::scramble(listing, WORDS, random),
        1 => vary_lines(listing, random),
        _ => vary_word(listing, random),
    }
}

fn vary_lines(listing: &str, random: &mut Rng) -> String {
    let mut lines: Vec<_> = listing.split('\n').collect();
    let (first, second) = (random.usize(..lines.len()), random.usize(..lines.len()));
    match random.u8(..3) {
        0 => drop(lines.remove(first)),
        1 => lines.insert(first, lines[first]),
        _ => lines.swap(first, second),
    }
    lines.join("\n")
}

fn vary_word(listing: &str, random: &mut Rng) -> String {
    let family_of = |token: &str| match token.parse::<u64>() {
        Ok(_) => Some(NUMBERS),
        Err(_) => FAMILIES.into_iter().find(|family| family.split(' ').any(|word| word == token)),
    };
    let mut tokens = text::tokens(listing);
    let choices: Vec<_> = tokens.iter().enumerate().filter_map(|(at, token)| Some((at, family_of(token)?))).collect();
    if !choices.is_empty() {
        let &(at, family) = pick(random, &choices);
        tokens[at] = text::pick_word(random, family);
    }
    tokens.concat()
}
