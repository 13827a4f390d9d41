//! A short round of each fuzzer, with fixed seeds.

use std::path::Path;

use hlslc_fuzz::{Corpus, Target, on_small_stack};

fn survives(target: Target, seeds: u64) {
    let corpus = Corpus::load(&[Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../tests")]).unwrap();
    let is_accepted = |&seed: &u64| {
        let input = target.input(&corpus, seed);
        input.try_out(&corpus).unwrap_or_else(|fault| {
            panic!("seed {seed}: {fault}\n{}\n{}", input.arguments().join(" "), String::from_utf8_lossy(&input.bytes))
        })
    };
    let accepted = on_small_stack(|| (0..seeds).filter(is_accepted).count() as u64);
    assert!(0 < accepted && accepted < seeds, "{accepted} of {seeds} inputs are accepted, so mutation tests little");
}

#[test]
fn preprocessor() {
    survives(Target::Preprocessor, 500);
}

#[test]
fn parser() {
    survives(Target::Parser, 500);
}

#[test]
fn compile() {
    survives(Target::Compile, 500);
}

#[test]
fn root_signature() {
    survives(Target::RootSignature, 2000);
}

#[test]
fn container() {
    survives(Target::Container, 100);
}

#[test]
fn assembler() {
    survives(Target::Assembler, 200);
}
