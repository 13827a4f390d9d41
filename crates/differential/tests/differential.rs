//! A quick range of generated programs, and proof that the comparison sees what it should.

use hlslc_differential::{Fuzzer, Verdict, compare, load};

const QUICK_SEEDS: std::ops::Range<u64> = 0..100;

fn compile(source: &str, arguments: &[&str]) -> Result<Vec<u8>, String> {
    let options = hlslc::Options::from_arguments(arguments).map_err(|error| error.to_string())?;
    let compilation = hlslc::compile("test.hlsl", source.into(), &options, &hlslc::FileSystem);
    let messages = compilation.diagnostics.iter().map(ToString::to_string).collect();
    compilation.output.map(|output| output.object).ok_or(messages)
}

/// Compares two pixel shaders that return these expressions.
fn verdict(reference: &str, subject: &str) -> Verdict {
    let [reference, subject] = [reference, subject].map(|expression| {
        let source = format!(
            "Texture2D image; SamplerState state; float scale;
             float main(float2 uv : UV) : SV_Target {{ return {expression}; }}"
        );
        load(&compile(&source, &["-T", "ps_6_0"]).unwrap()).unwrap()
    });
    compare(&reference, &subject)
}

#[test]
fn generated_programs_agree_with_their_plain_forms() {
    let fuzzer = Fuzzer { subject: &compile, reference: None };
    for seed in QUICK_SEEDS {
        if let Err(fault) = fuzzer.check(seed, true) {
            panic!("seed {seed} with {:?}: {}\n{}", fault.arguments, fault.description, fault.source);
        }
    }
}

#[test]
fn a_miscompile_is_found_and_shrunk() {
    let faulty = |source: &str, arguments: &[&str]| compile(&source.replace("break;", ";"), arguments);
    let fuzzer = Fuzzer { subject: &faulty, reference: Some(&compile) };
    let (seed, whole) =
        QUICK_SEEDS.into_iter().find_map(|seed| Some((seed, fuzzer.check(seed, false).err()?))).unwrap();
    let shrunk = fuzzer.check(seed, true).unwrap_err();
    assert!(shrunk.source.contains("break;") && shrunk.source.len() < whole.source.len(), "{}", shrunk.source);
}

#[test]
fn rounding_is_not_a_difference() {
    let verdict = verdict("(uv.x + uv.y) * scale", "uv.x * scale + uv.y * scale");
    assert!(matches!(verdict, Verdict::Same { values: 1.., .. }), "{verdict}");
}

#[test]
fn small_errors_and_wrong_coordinates_are() {
    for (reference, subject) in
        [("uv.x * scale", "uv.x * scale * 1.001"), ("image.Sample(state, uv).x", "image.Sample(state, uv.yx).x")]
    {
        assert!(matches!(verdict(reference, subject), Verdict::Different(_)), "{subject}");
    }
}
