//! A damaged library is an error, or links into something valid. It never crashes the linker.

use std::ops::Range;

use hlslc_container::{Container, PartKind};

use crate::programs::PROGRAMS;
use crate::{compile, link};

const DIGEST: Range<usize> = 4..20;
/// For each program. `HLSLC_DAMAGE_TRIALS` asks for more.
const TRIALS: usize = 60;
/// A prime, so that the trials spread over all the bits.
const BIT_STRIDE: usize = 7919;

#[test]
fn a_wrong_digest_or_a_short_file_is_refused() {
    let [first, mut second] = PROGRAMS[0].parts("lib_6_6", compile);
    for length in (0..second.len()).step_by(97) {
        let messages = link(&[&first, &second[..length]], "-T cs_6_6").unwrap_err();
        assert!(messages.contains("cannot read the library 'second'"), "{messages}");
    }
    second[DIGEST.start] ^= 1;
    assert!(link(&[&first, &second], "-T cs_6_6").unwrap_err().contains("digest"));
}

#[test]
fn flipped_bits_in_an_unsigned_library_never_crash() {
    let trials = std::env::var("HLSLC_DAMAGE_TRIALS").map_or(TRIALS, |count| count.parse().unwrap());
    for program in &PROGRAMS {
        let parts = program.parts(program.libraries[0], compile);
        let lines = [program.shaders, &["-T lib_6_6 -export-shaders-only"]].concat();
        for trial in 0..trials {
            let mut parts = parts.clone();
            let damaged = &mut parts[trial % 2];
            let code = Container::parse(damaged).unwrap().require(PartKind::PROGRAM).unwrap();
            let bit = code.offset * 8 + trial / 2 * BIT_STRIDE % (code.data.len() * 8);
            damaged[bit / 8] ^= 1 << (bit % 8);
            damaged[DIGEST].fill(0);
            let messages = link(&[&parts[0], &parts[1]], lines[trial / 2 % lines.len()]).err().unwrap_or_default();
            assert!(!messages.contains("internal compiler error"), "{}, trial {trial}: {messages}", program.name);
        }
    }
}
