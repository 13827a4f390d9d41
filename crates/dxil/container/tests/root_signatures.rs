//! Root signatures from text to bytes and back.

use hlslc_container::root_signature::{RootSignature, Version, compile};

const EVERYTHING: &str = "RootFlags(ALLOW_STREAM_OUTPUT | deny_hull_shader_root_access), UAV(space = 2, u1), \
    RootConstants(b3, num32BitConstants = 4, visibility = SHADER_VISIBILITY_MESH), \
    DescriptorTable(CBV(b0, numDescriptors = 2), SRV(t5, numDescriptors = unbounded, offset = 7)), \
    StaticSampler(s1, filter = FILTER_COMPARISON_MIN_MAG_MIP_LINEAR, mipLODBias = -1.5f, maxLOD = 8)";

fn words(text: &str, version: Version) -> Vec<u32> {
    compile(text, version).unwrap().as_chunks().0.iter().copied().map(u32::from_le_bytes).collect()
}

#[test]
fn a_table_has_flags_only_in_version_1_1() {
    let text = "DescriptorTable(UAV(u2, numDescriptors = 3, space = 4), visibility = SHADER_VISIBILITY_PIXEL)";
    assert_eq!(words(text, Version::V1_0), [1, 1, 24, 0, 64, 0, 0, 5, 36, 1, 44, 1, 3, 2, 4, u32::MAX]);
    assert_eq!(words(text, Version::V1_1), [2, 1, 24, 0, 68, 0, 0, 5, 36, 1, 44, 1, 3, 2, 4, 0, u32::MAX]);
}

#[test]
fn a_static_sampler_has_the_defaults_of_direct3d() {
    let sampler = [0x55, 1, 1, 1, 0, 16, 4, 2, 0, f32::MAX.to_bits(), 6, 0, 0];
    assert_eq!(words("StaticSampler(s6)", Version::V1_1)[6..], sampler);
}

#[test]
fn bytes_read_back_as_written() {
    for version in [Version::V1_0, Version::V1_1] {
        let signature = RootSignature::parse(EVERYTHING, version).unwrap();
        assert_eq!(signature.flags, 0x44);
        assert_eq!(RootSignature::from_bytes(&signature.to_bytes()), Ok(signature));
    }
}

#[test]
fn truncated_bytes_are_an_error() {
    let bytes = compile(EVERYTHING, Version::V1_1).unwrap();
    assert!((0..bytes.len()).all(|length| RootSignature::from_bytes(&bytes[..length]).is_err()));
}

#[test]
fn stages_may_share_a_register() {
    let text = "CBV(b0, visibility = SHADER_VISIBILITY_PIXEL), CBV(b0, visibility = SHADER_VISIBILITY_VERTEX)";
    assert_eq!(words(text, Version::V1_1)[1], 2);
}

#[test]
fn mistakes_are_named() {
    for (text, message) in [
        ("SRV(b0)", "expected a 't' register, found 'b0'"),
        ("CBV(b0) CBV(b1)", "expected ','"),
        ("CBV(b0, space = 1, space = 2)", "only once"),
        ("RootConstants(b0)", "needs num32BitConstants"),
        ("CBV(b1), DescriptorTable(CBV(b0, numDescriptors = 2), visibility = SHADER_VISIBILITY_HULL)", "b1 of space 0"),
        ("DescriptorTable(SRV(t0), Sampler(s0))", "samplers cannot share"),
        ("DescriptorTable(SRV(t0, numDescriptors = unbounded), UAV(u0))", "after an unbounded"),
        ("SRV(t0, flags = DATA_STATIC | DATA_VOLATILE)", "only one DATA_"),
        ("StaticSampler(s0, maxAnisotropy = 17)", "maxAnisotropy"),
        ("RootFlags(LOCAL_ROOT_SIGNATURE)", "global root signature"),
    ] {
        let error = compile(text, Version::V1_1).unwrap_err().to_string();
        assert!(error.contains(message), "{text}: {error}");
    }
    assert!(compile("SRV(t0, flags = DATA_STATIC)", Version::V1_0).is_err());
}
