//! The library as a build system uses it.

use std::{io, thread};

use hlslc::{Action, Arguments, Compilation, FileProvider, Options, Severity};

struct OneHeader;

impl FileProvider for OneHeader {
    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        if path == "shaders/scale.h" { Ok(b"#define SCALE 3".into()) } else { Err(io::ErrorKind::NotFound.into()) }
    }
}

fn compile(source: &str) -> Compilation {
    let options = Options::from_arguments(["-T", "ps_6_6"]).unwrap();
    hlslc::compile("shaders/a.hlsl", source.into(), &options, &OneHeader)
}

fn returning(expression: &str) -> String {
    format!("#include \"scale.h\"\nfloat main(float x : X) : SV_Target {{ return {expression}; }}")
}

#[test]
fn includes_come_from_the_provider() {
    let compilation = compile(&returning("x * SCALE"));
    assert_eq!(compilation.includes, ["shaders/scale.h"]);
    assert_eq!(compilation.output.unwrap().object, compile(&returning("x * 3")).output.unwrap().object);
}

#[test]
fn diagnostics_are_structured() {
    let compilation = compile(&returning("x +"));
    let [diagnostic] = &compilation.diagnostics[..] else { panic!("{:?}", compilation.diagnostics) };
    assert_eq!((diagnostic.severity(), diagnostic.code()), (Severity::Error, "unexpected-token"));
    assert_eq!(diagnostic.location().map(|at| (at.file, at.line, at.column)), Some(("shaders/a.hlsl", 2, 49)));
    assert!(compilation.output.is_none());
}

#[test]
fn a_panic_becomes_an_error() {
    struct Faulty;

    impl FileProvider for Faulty {
        fn read(&self, _: &str) -> io::Result<Vec<u8>> {
            panic!("broken provider")
        }
    }

    let options = Options::from_arguments(["-Tps_6_6"]).unwrap();
    let compilation = hlslc::compile("a.hlsl", returning("x").into(), &options, &Faulty);
    assert_eq!(compilation.diagnostics[0].message(), "internal compiler error: broken provider");
}

#[test]
fn deep_sources_compile_on_a_small_stack() {
    let compile_deep_sources = || {
        assert!(compile(&returning(&format!("x{}", " + x".repeat(5000)))).output.is_some());
        assert!(compile(&returning(&format!("{}x{}", "(".repeat(1000), ")".repeat(1000)))).output.is_some());
        assert_eq!(compile(&returning(&"-(".repeat(5000))).diagnostics[0].code(), "nesting-limit");
    };
    thread::Builder::new().stack_size(512 << 10).spawn(compile_deep_sources).unwrap().join().unwrap();
}

#[test]
fn flags_are_spelt_as_dxc_spells_them() {
    let words = ["/Tcs_6_0", "/Data/a.hlsl", "/Fo/tmp/a.dxil", "-HV 2018", "-E", "go", "-pack_optimized", "-Fre", "r"];
    let arguments = Arguments::parse(words).unwrap();
    assert_eq!((arguments.action, arguments.options.entry()), (Action::Compile, "go"));
    assert_eq!(arguments.input.as_deref(), Some("/Data/a.hlsl"));
    assert_eq!(
        (arguments.paths.object.as_deref(), arguments.paths.reflection.as_deref()),
        (Some("/tmp/a.dxil"), Some("r"))
    );
}

#[test]
fn bad_arguments_are_named() {
    for (line, message) in [
        ("a.hlsl", "profile is missing"),
        ("-T", "-T needs a value"),
        ("-T xs_6_0", "invalid profile 'xs_6_0'"),
        ("-T ms_6_4", "need shader model 6.5"),
        ("-T ps_6_0 -enable-16bit-types", "needs shader model 6.2"),
        ("-T ps_6_6 -validator-version 1.5", "does not support the profile"),
        ("-T ps_6_0 -Zpr -Zpc", "cannot be used together"),
        ("-T ps_6_0 -spirv", "-spirv is not supported"),
        ("-T ps_6_0 -frobnicate", "unknown argument '-frobnicate'"),
    ] {
        let error = Arguments::parse(line.split(' ')).unwrap_err().to_string();
        assert!(error.contains(message), "{line}: {error}");
    }
}
