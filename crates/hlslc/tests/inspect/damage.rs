//! Damaged files get errors, never panics.

use hlslc::inspect;
use hlslc::reflect::Reflection;
use hlslc_container::{PartKind, assemble};

use crate::{MATERIAL, compile, options};

#[test]
fn errors_say_what_is_wrong_and_where() {
    let message = |bytes: &[u8]| inspect::disassemble(bytes).unwrap_err().to_string();
    assert_eq!(message(b"float4 main"), "at byte 0: not a DXIL container: it does not start with 'DXBC'");
    let legacy = assemble([(PartKind(*b"SHEX"), &[0; 8][..])].into_iter(), true);
    assert_eq!(message(&legacy), "the container holds DXBC bytecode (shader model 5.1 or earlier), not DXIL");
    assert_eq!(message(&legacy[..40]), "at byte 0: the container needs 52 bytes, but 40 are left");
    let mut overlong = legacy;
    overlong[40] = 9;
    assert_eq!(message(&overlong), "at byte 44: the SHEX part runs past the end");
    assert_eq!(message(&assemble([].into_iter(), true)), "the container has no DXIL part");
}

#[test]
fn no_flipped_bit_makes_a_reader_panic() {
    let (original, options) = (compile(MATERIAL, "-T ps_6_6").object, options("--rewrite -Vd"));
    let mut refused = 0;
    for bit in (0..original.len() * 8).step_by(131) {
        let mut bytes = original.clone();
        // Without a digest, which would give the damage away before any reader meets it.
        bytes[4..20].fill(0);
        bytes[bit / 8] ^= 1 << (bit % 8);
        let reflection = Reflection::of_container(&bytes);
        let texts = reflection.map(|reflection| [reflection.to_text(), reflection.to_c_header().unwrap_or_default()]);
        let outcomes =
            [texts.is_err(), inspect::disassemble(&bytes).is_err(), inspect::rewrite(&bytes, &options).is_err()];
        refused += u32::from(outcomes.contains(&true));
    }
    assert!(refused > 50, "only {refused} damaged containers were refused");
}
