//! `IDxcPdbUtils` and `IDxcPdbUtils2`.

use std::path::MAIN_SEPARATOR;

use super::client::*;
use crate::com::platform::WideChar;

const PDB_UTILS: &str = "54621dfb-f2ce-457e-ae8c-ec355faeec7c";
const I_PDB_UTILS: &str = "e6c9647e-9d6a-4c3b-b94c-524b5a6c343d";
const I_PDB_UTILS_2: &str = "4315d938-f369-4f93-95a2-252017cc3807";
const I_VERSION_INFO_3: &str = "5e13e843-9d25-473c-9ad2-03b2d0b44b1e";
const OUT_PDB: u32 = 3;
const OUT_HASH: u32 = 4;

fn loaded(interface: &str, file: &Object) -> Object {
    let utils = create(PDB_UTILS, interface).unwrap();
    assert_eq!(call!(utils, 3, file.0), 0);
    utils
}

fn count(utils: &Object, slot: usize) -> u32 {
    let mut count = u32::MAX;
    assert_eq!(call!(utils, slot, &raw mut count), 0);
    count
}

/// The `BSTR` that a call leaves in its last parameter, checked against the length before it.
fn counted(call: impl FnOnce(*mut *const WideChar) -> i32) -> Option<String> {
    let mut start = std::ptr::dangling();
    assert_eq!(call(&raw mut start), 0);
    let text = (!start.is_null()).then(|| wide_text(start))?;
    let length = (text.len() * size_of::<WideChar>()) as u32;
    assert_eq!(copy_of(start.cast::<u8>().wrapping_sub(4), 4), length.to_ne_bytes());
    Some(text)
}

/// The strings of a list whose count is in `slot`, and whose members are in the next.
fn counted_list(utils: &Object, slot: usize) -> String {
    let member = |index: u32| counted(|out| call!(utils, slot + 1, index, out)).unwrap();
    (0..count(utils, slot)).map(member).collect::<Vec<_>>().join(" ")
}

fn wide_blob(call: impl FnOnce(*mut Raw) -> i32) -> String {
    let blob = receive(call).unwrap();
    wide_text(call!(-> *const WideChar, blob, 6))
}

#[test]
fn sources_and_arguments_come_back_from_every_kind_of_file() {
    for (flags, is_full) in [("-Zs", 0), ("-Zi", 1), ("-Zi -Qsource_in_debug_module", 1), ("-Zi -Qembed_debug", 1)] {
        let result = compile(SHADER, &format!("a.hlsl -T ps_6_6 -DA=2 -D B {flags}"));
        let file = if flags.contains("embed") { result.primary() } else { result.output(OUT_PDB).unwrap() };
        let utils = loaded(I_PDB_UTILS, &file);
        assert_eq!(count(&utils, 4), 1);
        assert_eq!(receive(|out| call!(utils, 5, 0u32, out)).unwrap().text(), SHADER);
        let name = Some(format!(".{MAIN_SEPARATOR}a.hlsl"));
        assert_eq!(
            (counted(|out| call!(utils, 6, 0u32, out)), counted(|out| call!(utils, 17, out))),
            (name.clone(), name)
        );
        assert_eq!(counted_list(&utils, 7), flags);
        assert_eq!(counted_list(&utils, 9), format!("-T ps_6_6 -D A=2 -D B {flags}"));
        assert_eq!(counted_list(&utils, 13), "A=2 B");
        assert_eq!(counted(|out| call!(utils, 15, out)).unwrap(), "ps_6_6");
        assert_eq!(counted(|out| call!(utils, 16, out)).unwrap(), "main");
        assert_eq!(receive(|out| call!(utils, 18, out)).unwrap().bytes(), result.output(OUT_HASH).unwrap().bytes());
        assert!(counted(|out| call!(utils, 19, out)).unwrap().ends_with(".pdb"));
        assert_eq!(call!(utils, 20), is_full);
    }
}

#[test]
fn the_second_interface_gives_enough_to_compile_the_same_shader_again() {
    let first = compile(SHADER, "a.hlsl -T ps_6_6 -E main -Od -Zs -Fd a.pdb");
    let utils = loaded(I_PDB_UTILS_2, &first.output(OUT_PDB).unwrap());
    let source = String::from_utf8(receive(|out| call!(utils, 5, 0u32, out)).unwrap().bytes()).unwrap();
    let words: Vec<_> = (0..count(&utils, 11)).map(|index| wide_blob(|out| call!(utils, 12, index, out))).collect();
    assert_eq!(compile(&source, &words.join(" ")).primary().bytes(), first.primary().bytes());

    let mut value: Raw = std::ptr::dangling_mut();
    assert_eq!(wide_blob(|out| call!(utils, 14, 2u32, out, &raw mut value)), "Od");
    assert!(value.is_null());
    assert_eq!(wide_blob(|out| call!(utils, 21, out)), "a.pdb");
    assert_eq!((count(&utils, 7), call!(utils, 26), call!(utils, 27)), (0, 0, 0));

    let version = receive(|out| call!(utils, 22, out)).unwrap().query(I_VERSION_INFO_3).unwrap();
    let mut text = std::ptr::null::<u8>();
    assert_eq!(call!(version, 3, &raw mut text), 0);
    assert_eq!(c_text(text), concat!("hlslc ", env!("CARGO_PKG_VERSION")));
}

#[test]
fn a_container_without_debug_information_only_refers_to_its_pdb() {
    let utils = loaded(I_PDB_UTILS_2, &compile(SHADER, "-T ps_6_6 -Zi -Fd a.pdb").primary());
    assert_eq!((count(&utils, 4), call!(utils, 26), call!(utils, 27)), (0, 0, 1));
    assert_eq!(wide_blob(|out| call!(utils, 21, out)), "a.pdb");
    assert_eq!(receive(|out| call!(utils, 5, 0u32, out)).unwrap_err(), E_INVALIDARG);
    assert_eq!(receive(|out| call!(utils, 22, out)).unwrap_err(), E_FAIL);
}

#[test]
fn a_file_that_cannot_be_read_unloads_the_last() {
    let pdb = compile(SHADER, "-T ps_6_6 -Zs").output(OUT_PDB).unwrap();
    let utils = loaded(I_PDB_UTILS, &pdb);
    assert_eq!(call!(utils, 3, blob(b"not a shader", 0).0), E_INVALIDARG);
    assert_eq!(count(&utils, 4), 0);
    assert!(call!(utils, 3, blob(&pdb.bytes()[..600], 0).0) < 0);
}
