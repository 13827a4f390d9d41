//! The library as a build system uses it.

use std::{io, thread};

use hlslc::{Action, Arguments, Compilation, FileProvider, HlslVersion, Options, Severity, Stage};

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
fn typed_options_mean_the_same_as_arguments() {
    let typed = Options::builder(Stage::Pixel, (6, 2))
        .entry("go")
        .define("K", 2.5)
        .include_folder("shaders")
        .hlsl_version(HlslVersion::V2018)
        .optimization_level(0)
        .native_16bit_types()
        .row_major_matrices()
        .debug_information()
        .warnings_as_errors();
    let words = "-T ps_6_2 -E go -D K=2.5 -I shaders -HV 2018 -O0 -enable-16bit-types -Zpr -Zi -WX";
    let source = "#include <scale.h>\nhalf2x2 m; half2 go(half2 x : X) : SV_Target { return mul(m, x) * K * SCALE; }";
    let [typed, spelt] = [typed.listing().build(), Options::from_arguments(words.split(' '))]
        .map(|options| hlslc::compile("a.hlsl", source.into(), &options.unwrap(), &OneHeader).into_result().unwrap());
    assert_eq!((typed.object, typed.pdb), (spelt.object, spelt.pdb));
    assert!(typed.text.contains("row_major half2x2 m;") && spelt.text.is_empty());
}

#[test]
fn everything_can_cross_threads() {
    fn is_shareable<T: Send + Sync>(_: &T) {}
    let compilation = compile(&returning("x"));
    is_shareable(&compilation);
    is_shareable(&(Options::builder(Stage::Pixel, (6, 0)), Options::from_arguments(["-Tps_6_0"])));
    is_shareable(&compilation.into_result().map(|output| output.reflect()));
}

#[test]
fn a_prefix_map_keeps_folders_out_of_debug_information() {
    struct Anywhere;

    impl FileProvider for Anywhere {
        fn read(&self, path: &str) -> io::Result<Vec<u8>> {
            Ok(if path.ends_with(".h") { "#define SCALE 3".to_owned() } else { returning("x * SCALE") }.into())
        }
    }

    let in_folder = |folder: &str, map: &str| {
        let words = format!("-T ps_6_6 -Zi -Zss -I {folder}/include -Fo {folder}/a.dxil {map}");
        let options = Options::from_arguments(words.split(' ')).unwrap();
        let output = hlslc::compile_file(&format!("{folder}/a.hlsl"), &options, &Anywhere).into_result().unwrap();
        (output.object, output.pdb)
    };
    assert!(in_folder("/one", "") != in_folder("/other", ""));
    assert!(in_folder("/one", "-fdebug-prefix-map=/one=.") == in_folder("/other", "-fdebug-prefix-map=/other=."));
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
fn the_last_optimization_level_wins() {
    let object = |levels: &str| {
        let options = Options::from_arguments(levels.split(' ').chain(["-Tps_6_6"])).unwrap();
        hlslc::compile("shaders/a.hlsl", returning("x").into(), &options, &OneHeader).into_result().unwrap().object
    };
    assert!(object("/O3 /Od") == object("-Od") && object("-Od -O3") == object("-O3") && object("-Od") != object("-O3"));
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
        ("-T ps_6_0 -metal", "-metal is not supported"),
        ("-T ps_6_0 -frobnicate", "unknown argument '-frobnicate'"),
    ] {
        let error = Arguments::parse(line.split(' ')).unwrap_err().to_string();
        assert!(error.contains(message), "{line}: {error}");
    }
}
