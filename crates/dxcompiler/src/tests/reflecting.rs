//! `ID3D12ShaderReflection` and its sub-objects.

use super::client::*;

const REFLECTION: u32 = 8;

/// Room for any description that starts with a name.
#[repr(C)]
struct Named {
    name: *const u8,
    words: [u32; 12],
}

fn named(describe: impl FnOnce(*mut Named) -> i32) -> Result<(String, [u32; 12]), i32> {
    let mut description = Named { name: std::ptr::null(), words: [0; 12] };
    match describe(&raw mut description) {
        0 => Ok((c_text(description.name), description.words)),
        status => Err(status),
    }
}

fn reflection() -> Object {
    let result = compile(SHADER, "-T ps_6_6 -Qstrip_reflect");
    reflect(&result.output(REFLECTION).unwrap().bytes(), I_SHADER_REFLECTION).unwrap()
}

#[test]
fn bindings_and_signatures_are_described() {
    let shader = reflection();
    let (name, [kind, register, count, _, _, dimension, _, space, ..]) =
        named(|out| call!(shader, 11, c"albedo".as_ptr(), out)).unwrap();
    assert_eq!((&*name, kind, register, count, dimension, space), ("albedo", 2, 3, 1, 4, 2));
    assert_eq!(named(|out| call!(shader, 6, 2u32, out)).unwrap_err(), E_INVALIDARG);
    assert_eq!(named(|out| call!(shader, 7, 0u32, out)).unwrap().0, "TEXEL");
    assert_eq!(named(|out| call!(shader, 8, 0u32, out)).unwrap().0, "SV_TARGET");
}

#[test]
fn buffers_lead_to_variables_and_types_and_back() {
    let shader = reflection();
    let buffer = call!(-> Borrowed, shader, 5, c"Scene".as_ptr());
    assert_eq!(named(|out| call!(buffer, 0, out)).unwrap().1[..3], [0, 2, 32]);
    let light = call!(-> Borrowed, buffer, 1, 1u32);
    assert_eq!(named(|out| call!(light, 0, out)).unwrap().1[..3], [16, 16, 2]);
    assert_eq!(call!(-> Raw, shader, 10, c"light".as_ptr()), light.0);
    assert_eq!(call!(-> Raw, light, 2), buffer.0);
    let ty = call!(-> Borrowed, light, 1);
    assert_eq!(c_text(call!(-> *const u8, ty, 3, 0u32)), "direction");
    let power = call!(-> Borrowed, ty, 2, c"power".as_ptr());
    let mut description = [0u64; 5];
    assert_eq!(call!(power, 0, &raw mut description), 0);
    assert_eq!(description[3] as u32, 12, "the offset");
}

#[test]
fn a_bad_name_gives_an_object_whose_methods_fail() {
    let shader = reflection();
    let buffer = call!(-> Borrowed, shader, 5, c"absent".as_ptr());
    let variable = call!(-> Borrowed, buffer, 1, 0u32);
    for object in [call!(-> Borrowed, variable, 1), variable, buffer] {
        assert_eq!(named(|out| call!(object, 0, out)).unwrap_err(), E_FAIL);
    }
}

#[test]
fn a_compute_shader_has_a_group_size_and_is_no_library() {
    let bytes = compile("[numthreads(8, 4, 2)] void main() {}", "-T cs_6_0").primary().bytes();
    let (shader, mut y) = (reflect(&bytes, I_SHADER_REFLECTION).unwrap(), 0u32);
    assert_eq!((call!(shader, 20, None::<&u32>, &raw mut y, None::<&u32>), y), (64, 4));
    assert_eq!(reflect(&bytes, "8e349d19-54db-4a56-9dc9-119d87bdb804").unwrap_err(), E_NOINTERFACE);
    assert!(reflect(&bytes[..bytes.len() / 2], I_SHADER_REFLECTION).is_err());
}
