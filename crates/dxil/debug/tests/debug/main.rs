//! Debug information: where its lines point, where its parts go, and that it leaves the code alone.

mod debugger;
mod linked;
mod reference;
mod variables;

use std::io;

use hlslc::reflect::Reflection;
use hlslc::{FileProvider, Options, Output, inspect};
use hlslc_container::parts::source_info::SourceInfo;
use hlslc_container::{Container, Part, PartKind, unwrap};
use hlslc_dxil::{Module, Sources};
use hlslc_llvm::{DebugKind, MdId, MdKind, Metadata};

const MAIN: &str = r#"#include "wave.h"
#define TWICE(x) exp2(x)
float late(float x);
cbuffer Constants { float seed; };
static float start = frac(seed);
float main(float x : X) : SV_Target {
    struct Local { float get(float y) { return atan(y); } };
    Local local;
    x = wave(x) + late(start) + local.get(x);
#include "step.h"
    x = TWICE(x);
#line 100 "generated.hlsl"
    return log2(x);
}
float late(float x) { return sqrt(wave(x)); }
"#;
const WAVE: &str = "template<typename T> T wave(T x) {\n  return sin(x);\n}\n";
const STEP: &str = "x = cos(x);\n";

struct Headers;

impl FileProvider for Headers {
    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        match path {
            "./wave.h" => Ok(WAVE.into()),
            "./step.h" => Ok(STEP.into()),
            "./globals.h" => Ok("float base, idle; static float derived = base * 2, spare = idle;".into()),
            _ => Err(io::ErrorKind::NotFound.into()),
        }
    }
}

fn compile_source(source: &str, flags: &str) -> Output {
    let options = Options::from_arguments(format!("-T ps_6_6 {flags}").split(' ')).unwrap();
    let compilation = hlslc::compile("main.hlsl", source.into(), &options, &Headers);
    compilation.output.unwrap_or_else(|| panic!("{:?}", compilation.diagnostics))
}

fn compile(flags: &str) -> Output {
    compile_source(MAIN, flags)
}

fn part(file: &[u8], kind: PartKind) -> Option<Vec<u8>> {
    Container::parse(&unwrap(file).unwrap()).unwrap().part(kind).map(|part| part.data.to_vec())
}

fn debug_module(file: &[u8]) -> Module {
    Container::parse(&unwrap(file).unwrap()).unwrap().require(PartKind::DEBUG_PROGRAM).unwrap().module().unwrap()
}

/// A location as `file:line:column in function`, followed by the calls that it is inlined in.
fn spell(metadata: &Metadata, location: MdId) -> String {
    let field = |node, name| metadata.debug_operand(node, name);
    let text = |node, name| metadata.as_str(field(node, name).unwrap()).unwrap();
    let mut scopes = std::iter::successors(Some(location), |&node| field(node, "scope"));
    let function = text(scopes.find(|&node| metadata.debug_kind(node) == Some(DebugKind::Subprogram)).unwrap(), "name");
    let file = text(field(field(location, "scope").unwrap(), "file").unwrap(), "filename");
    let [line, column] = ["line", "column"].map(|name| metadata.debug_number(location, name).unwrap());
    let caller = field(location, "inlinedAt").map(|call| format!(" at {}", spell(metadata, call))).unwrap_or_default();
    format!("{file}:{line}:{column} in {function}{caller}")
}

/// The locations of the calls of `dx.op.unary`, in order.
fn unary_locations(Module { llvm, .. }: &Module) -> Vec<String> {
    let body = &llvm.functions.iter().find(|function| function.name == "main").unwrap().body;
    let is_unary = |&inst: &_| body.as_call(inst).is_some_and(|call| llvm[call.0].name.starts_with("dx.op.unary"));
    let location = |inst| spell(&llvm.metadata, body.attachment(inst, MdKind::DBG).unwrap());
    body.placed().filter(is_unary).map(location).collect()
}

#[test]
fn lines_point_at_the_source() {
    let expected = [
        "main.hlsl:5:22 in main",
        "./wave.h:2:10 in wave<float> at main.hlsl:9:9 in main",
        "./wave.h:2:10 in wave<float> at main.hlsl:15:35 in late at main.hlsl:9:19 in main",
        "main.hlsl:15:30 in late at main.hlsl:9:19 in main",
        "main.hlsl:7:48 in get at main.hlsl:9:33 in main",
        "./step.h:1:5 in main",
        "main.hlsl:11:9 in main",
        "main.hlsl:13:12 in main",
    ];
    for level in ["-Od", "-O3"] {
        let output = compile(&format!("-Zi -Qembed_debug {level}"));
        assert_eq!(unary_locations(&debug_module(&output.object)), expected);
        assert_eq!(unary_locations(&debug_module(&output.pdb)), expected);
    }
}

#[test]
fn the_code_is_the_same_with_any_debug_option() {
    let plain = compile("");
    assert!(plain.pdb.is_empty() && part(&plain.object, PartKind::DEBUG_NAME).is_none());
    for flags in ["-Zi", "-Zs", "-Zsb", "-Zi -Qembed_debug", "-Zi -Qpdb_in_private"] {
        let object = compile(flags).object;
        inspect::validate(&object).unwrap();
        assert!(part(&object, PartKind::DEBUG_NAME).is_some(), "{flags}");
        for expected in Container::parse(&plain.object).unwrap().parts() {
            assert_eq!(part(&object, expected.kind).as_deref(), Some(expected.data), "{flags}: {}", expected.kind);
        }
    }
}

#[test]
fn sources_are_in_the_module_or_in_their_own_part() {
    let output = compile("-Zi -DA -D B=2 -Qsource_in_debug_module");
    let files = [("main.hlsl", MAIN), ("./wave.h", WAVE), ("./step.h", STEP)];
    let sources = debug_module(&output.pdb).sources().unwrap();
    assert_eq!(sources.files, files.map(|(name, text)| (name.to_owned(), text.to_owned())));
    assert_eq!((sources.main_file.as_str(), sources.defines.join(" ").as_str()), ("main.hlsl", "A=1 B=2"));
    assert_eq!(sources.arguments.join(" "), "-T ps_6_6 -Zi -D A -D B=2 -Qsource_in_debug_module");
    assert_eq!(part(&output.pdb, PartKind::SOURCES), None);

    assert_eq!(debug_module(&compile("-Zi").pdb).sources(), Some(Sources::dummy()));
    assert_eq!(part(&compile("-Zs").pdb, PartKind::DEBUG_PROGRAM), None);
}

#[test]
fn the_source_part_has_the_layout_of_dxc() {
    let pdb = compile_source("void main() {}", "-Zs").pdb;
    let expected: [&[u8]; 8] = [
        b"\x94\0\0\0\0\0\x03\0",
        b"\x30\0\0\0\0\0\x01\0\0\0\0\0\x01\0\0\0\x1c\0",
        b"\x1c\0\0\0\0\0\0\0\x0a\0\0\0\x0f\0\0\0main.hlsl\0\0\0",
        b"\0\0",
        b"\x38\0\0\0\0\0\0\0\x30\0\0\0\0\0\0\0\x1c\0\0\0\x1c\0\0\0\x01\0\0\0",
        b"\x1c\0\0\0\0\0\0\0\x0f\0\0\0void main() {}\0\0",
        b"\x24\0\0\0\0\0\x02\0\0\0\0\0\x0d\0\0\0\x02\0\0\0",
        b"T\0ps_6_6\0Zs\0\0\0\0\0",
    ];
    assert_eq!(part(&pdb, PartKind::SOURCES), Some(expected.concat()));
}

#[test]
fn a_damaged_source_part_is_an_error_or_other_text() {
    let sources = part(&compile("-Zs -DA").pdb, PartKind::SOURCES).unwrap();
    let parse = |data: &[u8]| SourceInfo::parse(Part { kind: PartKind::SOURCES, data, offset: 0 });
    assert_eq!(parse(&sources).unwrap().write(), sources);
    assert!((0..sources.len()).all(|length| parse(&sources[..length]).is_err()));
    let is_refused =
        |&(at, byte): &(usize, u8)| parse(&[&sources[..at], &[byte], &sources[at + 1..]].concat()).is_err();
    assert!((0..sources.len()).flat_map(|at| [(at, 0), (at, 1), (at, 0xFF)]).filter(is_refused).count() > 100);
}

#[test]
fn the_pdb_is_named_by_the_hash_unless_a_file_is_given() {
    let output = compile("-Zi -Fd symbols/");
    let name = format!("{:032x}.pdb", u128::from_be_bytes(output.hash[4..].try_into().unwrap()));
    assert_eq!(output.pdb_name, name);
    assert!(inspect::disassemble(&output.object).unwrap().contains(&format!("; shader debug name: {name}\n")));

    let output = compile("-Zs -Fd symbols/a.pdb");
    assert_eq!(output.pdb_name, "symbols/a.pdb");
    assert_eq!(part(&output.object, PartKind::DEBUG_NAME).unwrap(), b"\0\0\x0d\0symbols/a.pdb\0\0\0");
}

#[test]
fn only_zss_hashes_the_source() {
    let hashes = |flags| [MAIN, &format!("{MAIN}// A comment.")].map(|source| compile_source(source, flags).hash);
    let ([binary, same], [source, other]) = (hashes("-Zi -Zsb"), hashes("-Zi -Zss"));
    assert_eq!((binary[0], &binary), (0, &same));
    assert!(source[0] == 1 && source != other);
}

#[test]
fn a_pdb_has_the_reflection_that_its_container_lacks() {
    let output = compile("-Zi -Qstrip_reflect");
    assert!(Reflection::of_container(&output.pdb).unwrap().to_json().contains("\"seed\""));
}

#[test]
fn of_a_headers_globals_only_those_that_reachable_code_names_are_described() {
    let source = r#"#include "globals.h"
        float own;
        float uncalled() { return idle; }
        float main() : SV_Target { return derived; }"#;
    let listing = inspect::disassemble(&compile_source(source, "-Zi -Qembed_debug").object).unwrap();
    let names = listing.split("!DIGlobalVariable(name: \"").skip(1).filter_map(|rest| rest.split('"').next());
    assert_eq!(Vec::from_iter(names), ["base", "derived", "own"]);
}
