//! The validator, and the interfaces that read and change containers.

use super::client::*;
use crate::com::Guid;

const IN_PLACE: u32 = 1;
const ROOT_SIGNATURE: u32 = 9;

fn code(name: &[u8; 4]) -> u32 {
    u32::from_le_bytes(*name)
}

fn validate(shader: &Object, flags: u32) -> Object {
    let validator = create("8ca3e215-f728-4cf3-8cdd-88af917587a1", "a6e82bd2-1fd7-4826-9811-2857e797f49a").unwrap();
    receive(|out| call!(validator, 3, shader.0, flags, out)).unwrap()
}

fn part(container: &[u8], name: &[u8; 4]) -> Option<Vec<u8>> {
    let (mut start, mut size) = (std::ptr::null::<u8>(), 0u32);
    let status = call!(utils(), 12, &buffer(container), code(name), &raw mut start, &raw mut size);
    (status == 0).then(|| copy_of(start, size as usize))
}

fn builder(shader: &Object) -> Object {
    let builder = create("94134294-411f-4574-b4d0-8741e25240d2", "334b1f50-2292-4b35-99a1-25588d8c17fe").unwrap();
    assert_eq!(call!(builder, 3, shader.0), 0);
    builder
}

#[test]
fn the_validator_signs_a_copy_or_in_place() {
    let signed = compile(SHADER, "-T ps_6_6").primary().bytes();
    let unsigned = compile(SHADER, "-T ps_6_6 -Vd").primary();
    assert_eq!(validate(&unsigned, 0).primary().bytes(), signed);
    assert_eq!(unsigned.bytes()[4..20], [0; 16]);
    assert_eq!(validate(&unsigned, IN_PLACE).status(), 0);
    assert_eq!(unsigned.bytes(), signed);
}

#[test]
fn the_validator_leaves_a_bad_container_unsigned() {
    let mut bytes = compile(SHADER, "-T ps_6_6 -Vd").primary().bytes();
    let features = bytes.windows(4).position(|name| name == b"SFI0").unwrap() + 8;
    bytes[features] ^= 1;
    for bad in [&bytes[..], b"junk"] {
        let shader = blob(bad, 0);
        let result = validate(&shader, IN_PLACE);
        assert!(result.status() < 0 && result.errors().starts_with("error: "));
        assert_eq!(shader.bytes(), bad);
    }
}

#[test]
fn parts_are_found_and_reflected() {
    let shader = compile(SHADER, "-T ps_6_6").primary();
    let parts = create("b9f54489-55b8-400c-ba3a-1675e4728b91", "d2c21b26-8350-4bdc-976a-331ce6f4c54c").unwrap();
    let (mut index, mut kind) = (0u32, 0u32);
    assert!(call!(parts, 4, &raw mut index) < 0, "nothing is loaded");
    assert_eq!(call!(parts, 3, shader.0), 0);
    assert!(call!(parts, 7, code(b"PRIV"), &raw mut index) < 0);
    assert_eq!(call!(parts, 7, code(b"DXIL"), &raw mut index), 0);
    assert_eq!((call!(parts, 5, index, &raw mut kind), kind), (0, code(b"DXIL")));
    assert_eq!(Some(receive(|out| call!(parts, 6, index, out)).unwrap().bytes()), part(&shader.bytes(), b"DXIL"));
    assert!(receive(|out| call!(parts, 6, 99u32, out)).is_err());
    receive(|out| call!(parts, 8, index, &Guid::parse(I_SHADER_REFLECTION), out)).unwrap();
    reflect(&part(&shader.bytes(), b"STAT").unwrap(), I_SHADER_REFLECTION).unwrap();
}

#[test]
fn the_builder_changes_optional_parts_only() {
    let builder = builder(&compile(SHADER, "-T ps_6_6").primary());
    let private = blob(b"mine", 0);
    assert_eq!(call!(builder, 5, code(b"DXIL")), E_INVALIDARG);
    assert_eq!(call!(builder, 5, code(b"STAT")), 0);
    assert_eq!(call!(builder, 4, code(b"PRIV"), private.0), 0);
    assert!(call!(builder, 4, code(b"PRIV"), private.0) < 0);
    let built = receive(|out| call!(builder, 6, out)).unwrap().primary();
    assert_eq!((part(&built.bytes(), b"STAT"), part(&built.bytes(), b"PRIV")), (None, Some(b"mine".to_vec())));
    assert_eq!(validate(&built, 0).primary().bytes(), built.bytes());
}

#[test]
fn the_builder_refuses_a_root_signature_that_binds_too_little() {
    let empty = compile("[RootSignature(\"RootFlags(0)\")] float main() : SV_Target { return 0; }", "-T ps_6_6");
    let root_signature = blob(&part(&empty.output(ROOT_SIGNATURE).unwrap().bytes(), b"RTS0").unwrap(), 0);
    let builder = builder(&compile(SHADER, "-T ps_6_6").primary());
    assert_eq!(call!(builder, 4, code(b"RTS0"), root_signature.0), 0);
    assert_eq!(receive(|out| call!(builder, 6, out)).unwrap().status(), 0x80AA_0014_u32.cast_signed());
}

fn assemble(listing: &str) -> Object {
    let assembler = create("d728db68-f903-4f80-94cd-dccf76ec7151", "091f7a26-1c1f-4948-904b-e6e3a8a771d5").unwrap();
    let listing = blob(listing.as_bytes(), UTF8);
    receive(|out| call!(assembler, 3, listing.0, out)).unwrap()
}

fn disassemble(bytes: &[u8]) -> String {
    receive(|out| call!(compiler(), 4, &buffer(bytes), &Guid::parse(I_RESULT), out)).unwrap().primary().text()
}

#[test]
fn a_binding_is_remapped_by_patching_the_listing() {
    let listing = disassemble(&compile(SHADER, "-T ps_6_0").primary().bytes());
    let declared = listing.replace("i32 2, i32 3, i32 1, i32 2,", "i32 5, i32 7, i32 1, i32 2,");
    let half_done = assemble(&declared).primary();
    assert!(validate(&half_done, IN_PLACE).status() < 0, "the handle still names t3");

    let remapped = assemble(&declared.replace("i8 0, i32 0, i32 3, i1", "i8 0, i32 0, i32 7, i1")).primary();
    assert_eq!(remapped.bytes()[4..20], [0; 16]);
    assert_eq!(validate(&remapped, IN_PLACE).status(), 0);
    assert_ne!(remapped.bytes()[4..20], [0; 16]);
    assert!(disassemble(&remapped.bytes()).contains("t7,space5"));
}

#[test]
fn the_assembler_says_where_a_listing_is_wrong() {
    let result = assemble("@a = global i32 0\n@b = global i32 1.5");
    assert!(result.status() == E_FAIL && result.errors().starts_with("shader:2:17: error: "), "{}", result.errors());
    let high_level = disassemble(&compile(SHADER, "-T ps_6_0 -fcgl").primary().bytes());
    assert!(assemble(&high_level).errors().contains("high-level"));
}

#[test]
fn a_bare_part_is_listed_and_bare_bitcode_validated() {
    const MODULE_ONLY: u32 = 4;
    let program = part(&compile(SHADER, "-T ps_6_0").primary().bytes(), b"DXIL").unwrap();
    assert!(disassemble(&program).contains("define void @main()"));
    assert_eq!(validate(&blob(&program[24..], 0), MODULE_ONLY).status(), 0);
    assert!(validate(&blob(&program[24..100], 0), MODULE_ONLY).status() < 0);
}
