//! A quick range of generated programs, and proof that the comparison sees what it should.

#[path = "../examples/differential/library.rs"]
mod library;

use hlslc_compare::{Inputs, Verdict, compare, exact_difference, load, run_exactly};
use hlslc_differential::{Compiler, Feature, Form, Fuzzer, Spelling};
use library::Library;

const QUICK_SEEDS: std::ops::Range<u64> = 0..200;
const FORMS: &[Form] =
    &[Form::Default, Form::KnownInputs, Form::Unoptimised, Form::NoShortcuts, Form::Linked, Form::Spirv];
const EXCLUDED: &[Feature] = &[
    Feature::Comments,
    Feature::Lookup,
    Feature::BitFields,
    Feature::Statics,
    Feature::Precise,
    Feature::Edges,
    Feature::Waves,
];

const FUZZER: Fuzzer<'_> =
    Fuzzer { subject: &Library, reference: None, device: None, validator: None, forms: FORMS, excluded: EXCLUDED };

/// Compares two pixel shaders that return these expressions.
fn verdict(reference: &str, subject: &str) -> Verdict {
    let [reference, subject] = [reference, subject].map(|expression| {
        let source = format!(
            "Texture2D image; SamplerState state; float scale;
             float main(float2 uv : UV) : SV_Target {{ return {expression}; }}"
        );
        load(&Library.compile(&source, &["-T", "ps_6_0"]).unwrap()).unwrap()
    });
    compare(&reference, &subject)
}

#[test]
fn generated_programs_agree_with_their_plain_forms() {
    if let Some(fault) = QUICK_SEEDS.into_iter().find_map(|seed| FUZZER.check(seed).err()) {
        let fault = FUZZER.shrink(&fault);
        let source = fault.shader.source(Spelling::Full);
        panic!("seed {} in the {} form: {}\n{source}", fault.seed, fault.form.name(), fault.description);
    }
}

#[test]
fn a_miscompile_is_found_and_shrunk() {
    let faulty = |source: &str, arguments: &[&str]| Library.compile(&source.replace("continue;", ";"), arguments);
    let fuzzer = Fuzzer { subject: &faulty, reference: Some(&Library), forms: &[Form::Default], ..FUZZER };
    let whole = QUICK_SEEDS.into_iter().find_map(|seed| fuzzer.check(seed).err()).unwrap();
    let [whole, shrunk] = [&*whole, &fuzzer.shrink(&whole)].map(|fault| fault.shader.source(Spelling::Full));
    assert!(shrunk.contains("continue;") && shrunk.len() < whole.len(), "{shrunk}");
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

#[test]
fn a_float_after_an_integer_in_a_record_is_no_denormal() {
    let modules = [2, 3].map(|factor| {
        let source = format!(
            "struct Record {{ int count; float weight; }}; RWStructuredBuffer<Record> records;
             [numthreads(8, 1, 1)] void main(uint i : SV_GroupIndex) {{
               records[i].count++; records[i].weight *= {factor};
             }}"
        );
        load(&Library.compile(&source, &["-T", "cs_6_0"]).unwrap()).unwrap()
    });
    let inputs = Inputs::whole_numbers(0);
    let [doubled, tripled] = modules.each_ref().map(|module| run_exactly(module, &inputs).unwrap());
    assert!(exact_difference(&doubled, &tripled).is_some());
}
