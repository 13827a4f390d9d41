//! The compiler's interfaces, its results and include handlers.

use std::cell::RefCell;
use std::ptr::{null, null_mut};
use std::thread;

use super::client::*;
use crate::com::Guid;
use crate::com::platform::WideChar;
use crate::text::{CodePage, wide};

const OBJECT: u32 = 1;
const ERRORS: u32 = 2;
const PDB: u32 = 3;
const HASH: u32 = 4;
const REMARKS: u32 = 11;
const TIME_REPORT: u32 = 12;

/// An `IDxcIncludeHandler` on the stack that has one file.
#[repr(C)]
struct Handler {
    vtable: &'static HandlerVtable,
    file: Object,
    requests: RefCell<Vec<String>>,
}

#[repr(C)]
struct HandlerVtable {
    unknown: [usize; 3],
    load: extern "system" fn(&Handler, *const WideChar, &mut Raw) -> i32,
}

extern "system" fn load(handler: &Handler, path: *const WideChar, out: &mut Raw) -> i32 {
    handler.requests.borrow_mut().push(wide_text(path));
    if wide_text(path) != "./lib/gain.h" {
        return E_FAIL;
    }
    call!(handler.file, 1);
    *out = handler.file.0;
    0
}

#[test]
fn includes_go_through_the_callers_handler() {
    let file = blob(b"#define GAIN 0.375", UTF8);
    let mut handler = Handler { vtable: &HandlerVtable { unknown: [0; 3], load }, file, requests: RefCell::default() };
    let source = "#include \"gain.h\"\nfloat main() : SV_Target { return GAIN; }";
    let compiler = compiler();
    let object = compile_with(&compiler, source, "-T ps_6_0 -I lib", (&raw mut handler).cast()).primary().bytes();
    assert_eq!(*handler.requests.borrow(), ["./gain.h", "./lib/gain.h"]);
    assert_eq!(handler.file.references(), 1);
    let listing = receive(|out| call!(compiler, 4, &buffer(&object), &Guid::parse(I_RESULT), out)).unwrap();
    assert!(listing.primary().text().contains("float 3.750000e-01"));
}

#[test]
fn includes_and_times_are_reported_on_request() {
    let file = blob(b"void main() {}", UTF8);
    let mut handler = Handler { vtable: &HandlerVtable { unknown: [0; 3], load }, file, requests: RefCell::default() };
    let mut compile = |line| compile_with(&compiler(), "#include <lib/gain.h>", line, (&raw mut handler).cast());
    assert_eq!(compile("a.hlsl -I. -M").primary().text(), "a.hlsl: a.hlsl \\\n  lib/gain.h\n");
    assert_eq!(compile("-I. -T vs_6_0").output(REMARKS).unwrap().text(), "");
    let result = compile("-I. -T vs_6_0 -H -ftime-report");
    assert!(result.output(REMARKS).unwrap().text().contains("lib/gain.h]"));
    assert!(result.output(TIME_REPORT).unwrap().text().contains("total"));
}

#[test]
fn a_rule_comes_with_the_container_and_private_data_through_the_handler() {
    let file = blob(b"mine", 0);
    let mut handler = Handler { vtable: &HandlerVtable { unknown: [0; 3], load }, file, requests: RefCell::default() };
    let line = "a.hlsl -T ps_6_0 -MD -Fo a.dxil -setprivate ./lib/gain.h";
    let result = compile_with(&compiler(), SHADER, line, (&raw mut handler).cast());
    assert!(result.primary().text().starts_with("a.dxil: a.hlsl"));
    assert_eq!(hlslc::inspect::private_data(&result.output(OBJECT).unwrap().bytes()).unwrap(), b"mine");
}

#[test]
fn wide_text_goes_in_and_comes_out() {
    let source = CodePage::WIDE.encode("\"é\"");
    let result = with_arguments("-P -encoding wide", |words, count| {
        receive(|out| call!(compiler(), 3, &buffer(&source), words, count, null::<u8>(), &Guid::parse(I_RESULT), out))
    });
    assert!(wide_text(call!(-> *const WideChar, result.unwrap().primary(), 6)).contains("\"é\""));
}

#[test]
fn files_are_read_from_disk_only_by_the_default_handler() {
    let source = format!("#include \"{}/../../rustfmt.toml\"", env!("CARGO_MANIFEST_DIR"));
    assert!(compile(&source, "-P").errors().contains("file not found"));
    let handler = receive(|out| call!(utils(), 9, out)).unwrap();
    assert!(compile_with(&compiler(), &source, "-P", handler.0).primary().text().contains("max_width"));
}

#[test]
fn success_has_empty_errors_and_named_outputs() {
    let result = compile(SHADER, "-T ps_6_6 -Fo out.dxil");
    let kinds: Vec<_> = (0..call!(result, 8)).map(|index| call!(result, 9, index)).collect();
    assert_eq!((kinds, call!(result, 10)), (vec![1, 2, 4, 8, 11], 1));
    assert_eq!(result.output(ERRORS).unwrap().bytes(), b"");
    assert_eq!(result.errors(), "");
    let mut name: Raw = null_mut();
    let object = receive(|out| call!(result, 7, OBJECT, &Guid::parse(I_BLOB), out, &raw mut name)).unwrap();
    assert!(object.bytes().starts_with(b"DXBC"));
    let name = Object(name);
    assert_eq!(wide_text(call!(-> *const WideChar, name, 6)), "out.dxil");
}

#[test]
fn failure_has_located_errors_and_an_empty_object() {
    let result = compile("float main() : SV_Target {\n  return missing; }", "bad.hlsl -T ps_6_0");
    assert_eq!(result.status(), E_FAIL);
    assert!(result.errors().starts_with("bad.hlsl:2:10: error:"), "{}", result.errors());
    assert_eq!(result.output(OBJECT).unwrap().bytes(), b"");
    assert_eq!((call!(result, 6, HASH), result.output(HASH).unwrap_err()), (0, E_INVALIDARG));
}

#[test]
fn bad_arguments_are_named_in_the_result() {
    for (line, named) in [("-T ps_6_0 -bogus", "-bogus"), ("-T ps_6_0 -getprivate a", "-getprivate"), ("", "-T")] {
        let result = compile(SHADER, line);
        assert_eq!(result.status(), E_INVALIDARG);
        assert!(result.errors().contains(named), "{}", result.errors());
    }
    let (nothing, interface) = (null::<u8>(), Guid::parse(I_RESULT));
    let without_source = receive(|out| call!(compiler(), 3, nothing, nothing, 0u32, nothing, &interface, out));
    assert_eq!(without_source.unwrap_err(), E_INVALIDARG);
}

#[test]
fn the_older_interfaces_give_the_same_bytes() {
    let text = "float shade() : SV_Target { return VALUE; }";
    let compiler = create(COMPILER, "a005a9d9-b8bb-4594-b5c9-0e633bec4d37").unwrap();
    let (source, strings) = (blob(text.as_bytes(), UTF8), ["a.hlsl", "shade", "ps_6_0", "VALUE", "7"].map(wide));
    let [name, entry, profile, key, value] = strings.each_ref().map(|string| string.as_ptr());
    let (defines, none) = ([key, value], null::<u8>());
    let result =
        receive(|out| call!(compiler, 3, source.0, name, entry, profile, none, 0u32, &defines, 1u32, none, out));
    let object = result.unwrap().primary();
    assert_eq!(object.bytes(), compile(text, "a.hlsl -E shade -T ps_6_0 -DVALUE=7").primary().bytes());
    assert!(receive(|out| call!(compiler, 5, object.0, out)).unwrap().text().contains("define void @shade()"));
    let result = receive(|out| call!(compiler, 4, source.0, name, none, 0u32, &defines, 1u32, none, out));
    assert!(result.unwrap().primary().text().contains("return 7;"));
}

#[test]
fn the_pdb_goes_to_whoever_can_take_it_and_otherwise_into_the_container() {
    let has_lines = |file: &Object| hlslc::inspect::disassemble(&file.bytes()).unwrap().contains("!DILocation(");
    let result = compile(SHADER, "-T ps_6_0 -Zi");
    assert!(has_lines(&result.output(PDB).unwrap()) && !has_lines(&result.primary()));

    let compiler = create(COMPILER, "a005a9d9-b8bb-4594-b5c9-0e633bec4d37").unwrap();
    let (source, strings) = (blob(SHADER.as_bytes(), UTF8), ["a.hlsl", "main", "ps_6_0"].map(wide));
    let ([name, entry, profile], none) = (strings.each_ref().map(|string| string.as_ptr()), null::<u8>());
    with_arguments("-Zi -Fd a.pdb", |words, count| {
        let result =
            receive(|out| call!(compiler, 3, source.0, name, entry, profile, words, count, none, 0u32, none, out));
        assert!(has_lines(&result.unwrap().primary()));

        let (mut pdb_name, mut pdb): (*const WideChar, Raw) = (null(), null_mut());
        let outs = (&raw mut pdb_name, &raw mut pdb);
        let result = receive(|out| {
            call!(compiler, 6, source.0, name, entry, profile, words, count, none, 0u32, none, out, outs.0, outs.1)
        });
        assert!(has_lines(&Object(pdb)) && !has_lines(&result.unwrap().primary()));
        assert_eq!(wide_text(pdb_name), "a.pdb");
    });
}

/// Unoptimised builds have far larger frames.
fn small_thread() -> thread::Builder {
    thread::Builder::new().stack_size(if cfg!(debug_assertions) { 1 << 20 } else { 512 << 10 })
}

#[test]
fn threads_with_small_stacks_share_a_compiler_and_give_identical_bytes() {
    let compiler = compiler();
    let compile = || compile_with(&compiler, SHADER, "-T ps_6_6", null_mut()).primary().bytes();
    let expected = compile();
    thread::scope(|scope| {
        for _ in 0..8 {
            small_thread().spawn_scoped(scope, || (0..10).for_each(|_| assert_eq!(compile(), expected))).unwrap();
        }
    });
    assert_eq!(compiler.references(), 1);
}

#[test]
fn deep_nesting_does_not_overflow_a_small_stack() {
    let statuses = |depth: usize| {
        let nested = |open: &str| format!("{}1{}", open.repeat(depth), ")".repeat(depth));
        let returning = |value: String| format!("#define F(x) x\nfloat main() : SV_Target {{ return {value}; }}");
        let conditional = format!("#if {}\n{}\n#endif", nested("("), returning("1".into()));
        [returning(nested("(")), returning(nested("F(")), conditional].map(|text| compile(&text, "-T ps_6_0").status())
    };
    let found = small_thread().spawn(move || [100, 5000].map(statuses)).unwrap().join().unwrap();
    assert_eq!(found, [[0; 3], [E_FAIL; 3]]);
}

/// It counts the NUL in the size of the source, passes the default include handler, and then asks for the object.
#[test]
fn spirv_comes_from_the_calls_that_sdl_shadercross_makes() {
    let handler = receive(|out| call!(utils(), 9, out)).unwrap();
    let source =
        "Texture2D maps[2] : register(t0, space2);\nfloat4 main() : SV_Target { return maps[1][0..xx] * GAIN; }\0";
    let line = "-DGAIN=2 -E main -I . -T ps_6_0 -spirv -fspv-flatten-resource-arrays -fspv-preserve-bindings \
        -fspv-preserve-interface -Zi shader.hlsl";
    let compiler = compiler();
    let result = compile_with(&compiler, source, line, handler.0);
    assert_eq!(result.status(), 0, "{}", result.errors());
    let module = result.output(OBJECT).unwrap().bytes();
    assert!(module.starts_with(&0x0723_0203_u32.to_le_bytes()));
    assert!(result.output(PDB).is_err() && result.output(HASH).is_err());
    let listing = receive(|out| call!(compiler, 4, &buffer(&module), &Guid::parse(I_RESULT), out)).unwrap();
    assert!(listing.primary().text().contains("OpEntryPoint Fragment"));
}
