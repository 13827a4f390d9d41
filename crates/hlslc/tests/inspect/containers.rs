//! Digests, parts and rewriting.

use hlslc::inspect;
use hlslc::reflect::Reflection;
use hlslc_container::{Container, DigestState, PartKind, assemble, parts};

use crate::{MATERIAL, compile, options};

fn kinds(bytes: &[u8]) -> String {
    Container::parse(bytes).unwrap().parts().iter().map(|part| format!("{} ", part.kind)).collect()
}

#[test]
fn the_digest_covers_all_that_follows_it() {
    let state = |bytes: &[u8]| Container::parse(bytes).unwrap().digest_state();
    let mut bytes = compile(MATERIAL, "-T ps_6_0").object;
    assert_eq!(state(&bytes), DigestState::Valid);
    *bytes.last_mut().unwrap() ^= 1;
    assert_eq!(state(&bytes), DigestState::Wrong);
    assert_eq!(state(&compile(MATERIAL, "-T ps_6_0 -Vd").object), DigestState::Unsigned);
}

#[test]
fn the_digest_is_the_one_that_dxc_writes() {
    let digest = |text: &str| {
        let object = compile(&format!("#define main \"{text}\""), "-T rootsig_1_1").object;
        u128::from_be_bytes(object[4..20].try_into().unwrap())
    };
    // The second needs an extra block for its length.
    assert_eq!(digest("CBV(b0)"), 0x5ecb3effd1a2b57ffd4d5b031e995d60);
    assert_eq!(digest("CBV(b0), CBV(b1), CBV(b2)"), 0x06fc64a8de83bb2c65788e5d8e455f4d);
}

#[test]
fn parts_follow_the_validator_version() {
    let layout = |version| {
        let bytes = compile(
            "float main(float x : ABCD) : SV_Target { return x; }",
            &format!("-T ps_6_0 -validator-version {version}"),
        )
        .object;
        let container = Container::parse(&bytes).unwrap();
        let size = |kind| container.part(kind).map_or(0, |part| part.data.len());
        (
            container.part(PartKind::PIPELINE_STATE).unwrap().data[0],
            size(PartKind::INPUT_SIGNATURE),
            size(PartKind::HASH),
        )
    };
    let expected = [(24, 45, 0), (36, 45, 0), (36, 45, 20), (48, 45, 20), (48, 48, 20), (52, 48, 20)];
    assert_eq!(["1.0", "1.4", "1.5", "1.6", "1.7", "1.8"].map(layout), expected);
}

#[test]
fn signature_records_that_tie_may_come_in_either_order() {
    let bytes =
        compile("float main(float a : T0, float b : T1, float4 c : T2) : SV_Target { return a; }", "-T ps_6_0").object;
    let part = Container::parse(&bytes).unwrap().part(PartKind::INPUT_SIGNATURE).unwrap();
    let with_swapped = |record: usize| {
        let mut data = part.data.to_vec();
        data[8 + 32 * record..][..64].rotate_left(32);
        parts::agrees(part, &data)
    };
    assert!(with_swapped(0) && !with_swapped(1));
}

#[test]
fn rewriting_rebuilds_the_derived_parts() {
    let original = compile(MATERIAL, "-T ps_6_6").object;
    let container = Container::parse(&original).unwrap();
    let programs = container.parts().iter().filter(|part| part.bitcode().is_ok());
    let rewritten =
        inspect::rewrite(&assemble(programs.map(|part| (part.kind, part.data)), false), &options("--rewrite")).unwrap();
    assert_eq!(kinds(&rewritten), kinds(&original));
    for (new, old) in Container::parse(&rewritten).unwrap().parts().iter().zip(container.parts()).take(4) {
        assert_eq!(new.data, old.data, "{}", new.kind);
    }
    assert_eq!(Reflection::of_container(&rewritten), Reflection::of_container(&original));
}

#[test]
fn stripping_a_module_is_undone_by_restoring_its_reflection() {
    let whole = compile(MATERIAL, "-T ps_6_6").module.unwrap();
    let mut module = whole.clone();
    module.strip_reflection();
    assert!(module.annotations.structs.is_empty() && module.resources.iter().all(|resource| resource.name.is_empty()));
    module.restore_reflection(&whole);
    assert_eq!((&module.resources, &module.annotations), (&whole.resources, &whole.annotations));
    module.resources = Default::default();
    module.prune_annotations();
    assert!(module.annotations.structs.is_empty());
}

#[test]
fn the_listing_of_a_compile_is_that_of_its_container() {
    for flags in ["-T ps_6_0", "-T ps_6_6 -Qstrip_reflect", "-T ps_6_0 -validator-version 1.0", "-T ps_6_6 -fcgl"] {
        let mut options = options(flags);
        options.listing = true;
        let output = hlslc::compile("test.hlsl", MATERIAL.into(), &options, &hlslc::FileSystem).output.unwrap();
        assert_eq!(inspect::disassemble(&output.object).unwrap(), output.text, "{flags}");
    }
}
