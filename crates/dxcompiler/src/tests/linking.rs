//! `IDxcLinker`.

use super::client::*;
use crate::text::wide;

const COLOR: &str = "float4 tint; export float4 color() { return tint; }";
const MAIN: &str = r#"float4 color(); [shader("pixel")] float4 main() : SV_Target { return color(); }"#;

fn register(linker: &Object, name: &str, library: &Object) -> i32 {
    call!(linker, 3, wide(name).as_ptr(), library.0)
}

fn linker() -> Object {
    let linker = create("ef6a8087-b0ea-4d56-9e45-d07e1a8b7806", "f1b5be2a-62dd-4327-a1c2-42ac1e1e78e6").unwrap();
    for (name, source) in [("color", COLOR), ("main", MAIN)] {
        assert_eq!(register(&linker, name, &compile(source, "-T lib_6_6").primary()), 0);
    }
    linker
}

fn link(linker: &Object, profile: &str, names: &str, line: &str) -> Object {
    let (entry, profile) = (wide("main"), wide(profile));
    with_arguments(names, |names, name_count| {
        with_arguments(line, |words, count| {
            receive(|out| call!(linker, 4, entry.as_ptr(), profile.as_ptr(), names, name_count, words, count, out))
        })
    })
    .unwrap()
}

#[test]
fn a_linker_makes_a_shader_or_a_library_any_number_of_times() {
    let linker = linker();
    let shader = link(&linker, "ps_6_6", "main color", "").primary().bytes();
    assert!(reflect(&shader, I_SHADER_REFLECTION).is_ok());
    let reads_tint = |shader: &[u8]| hlslc::inspect::disassemble(shader).unwrap().contains("float4 tint;");
    assert!(reads_tint(&shader));

    let merged = link(&linker, "lib_6_6", "main color", "-exports main").primary();
    assert_eq!(register(&linker, "merged", &merged), 0);
    assert!(reads_tint(&link(&linker, "ps_6_6", "merged", "").primary().bytes()));
}

#[test]
fn a_failed_link_says_why() {
    let linker = linker();
    for (names, line, status, message) in [
        ("main", "", E_FAIL, "'main' uses 'color', which no library defines"),
        ("main other", "", E_FAIL, "no library is registered as 'other'"),
        ("main color", "-nonsense", E_INVALIDARG, "unknown argument '-nonsense'"),
    ] {
        let result = link(&linker, "ps_6_6", names, line);
        assert_eq!(result.status(), status);
        assert!(result.errors().contains(message), "{}", result.errors());
    }
}

#[test]
fn registering_needs_a_container_and_a_new_name() {
    let linker = linker();
    assert_eq!(register(&linker, "text", &blob(b"not a container", 0)), 0x80AA_000D_u32.cast_signed());
    assert_eq!(register(&linker, "color", &compile(COLOR, "-T lib_6_6").primary()), E_INVALIDARG);
}
