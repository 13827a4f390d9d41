//! Diagnostics, and where the options for them come from.

use serde_json::{Value, json};

use crate::{Session, start};

const NONE: [&str; 0] = [];

#[test]
fn edits_are_checked_without_an_entry_point_or_a_file() {
    let mut session = Session::new();
    let (uri, line) = ("untitled:Untitled-1", "/* é😀 */ float f() { return b; }");
    session.server.open(uri, &format!("\u{feff}static float a;\r\n\r{line}"));
    assert_eq!(start(&session.server.diagnostics(uri)[0]["range"]), "2:29");
    let range = json!({ "start": { "line": 2, "character": 29 }, "end": { "line": 2, "character": 30 } });
    session.server.change(uri, 1, json!({ "range": range, "text": "a" }));
    assert!(session.server.diagnostics(uri).is_empty());
}

#[test]
fn warnings_are_warnings_and_line_directives_move_nothing() {
    let mut session = Session::new();
    let uri = session.uri("main.hlsl");
    session.server.open(&uri, "#line 90 \"other\"\nfloat2 f(float3 a) { return a; }");
    let [warning] = &session.server.diagnostics(&uri)[..] else { panic!() };
    assert_eq!((start(&warning["range"]).as_str(), &warning["severity"]), ("1:28", &json!(2)));
}

#[test]
fn an_error_in_a_header_shows_at_its_include() {
    let mut session =
        Session::with(&[("a.hlsli", "#include \"b.hlsli\""), ("b.hlsli", "\nstatic int b = c;")], Value::Null);
    let uri = session.uri("main.hlsl");
    session.server.open(&uri, "\n\n#include \"a.hlsli\"");
    let [error] = &session.server.diagnostics(&uri)[..] else { panic!() };
    assert_eq!(start(&error["range"]), "2:9");
    assert_eq!(error["message"], "b.hlsli:2: use of undeclared identifier 'c'");
    let origin = &error["relatedInformation"][0]["location"];
    assert_eq!((origin["uri"].as_str().unwrap(), start(&origin["range"])), (&*session.uri("b.hlsli"), "1:15".into()));
}

#[test]
fn an_unsaved_header_hides_its_file_until_it_is_closed() {
    let mut session = Session::with(&[("inner/a.hlsli", "")], Value::Null);
    assert_eq!(
        session.check("main.hlsl", "#include \"inner/../inner/a.hlsli\"\nstatic int b = a;"),
        ["1:15 undeclared"]
    );
    session.check("inner/a.hlsli", "static int a;");
    assert_eq!(session.diagnostics("main.hlsl"), NONE);
    session.server.notify("textDocument/didClose", json!({ "textDocument": { "uri": session.uri("inner/a.hlsli") } }));
    assert_eq!(session.diagnostics("main.hlsl"), ["1:15 undeclared"]);
}

#[test]
fn a_header_is_read_through_an_open_shader() {
    let mut session = Session::new();
    assert_eq!(session.check("a.hlsli", "Real a;"), ["0:0 unknown-type"]);
    session.check("main.hlsl", "typedef float Real;\n#include \"a.hlsli\"\nstatic int b = c;");
    assert_eq!(session.diagnostics("a.hlsli"), NONE);
}

#[test]
fn settings_give_the_options() {
    let settings = json!({ "profile": "ps_6_2", "defines": ["N=2"], "includeFolders": ["include"], "arguments": ["-enable-16bit-types"] });
    let mut session = Session::with(&[("include/a.hlsli", "uint16_t a[N];")], settings);
    assert_eq!(session.check("main.hlsl", "#include <a.hlsli>\n_Static_assert(__SHADER_TARGET_MINOR == 2);"), NONE);
    let change = |settings| json!({ "settings": { "hlslc": settings } });
    session.server.notify("workspace/didChangeConfiguration", change(json!({ "profile": "zz" })));
    assert_eq!(session.diagnostics("main.hlsl"), ["0:0 configuration", "0:9 include-not-found"]);
    session.server.notify("workspace/didChangeConfiguration", change(json!({ "define": [] })));
    let complaint = session.server.receive(|message| message["method"] == "window/showMessage");
    assert!(complaint["params"]["message"].as_str().unwrap().contains("unknown field `define`"));
}

const MANIFEST: &str = r#"version = 1
include = ["include"]
defines = { COUNT = 2 }
[[shader]]
source = "main.hlsl"
entries = { vertex = "vs_6_0", pixel = "ps_6_0" }
permutations = { QUALITY = [1, 2] }
"#;
const SHADER: &str = "typedef float4 Color;\n#include \"colors.hlsli\"\n\
    float4 vertex() : SV_Position { return colors[QUALITY]; }\nfloat4 pixel() { return 0; }";
const PROJECT: [(&str, &str); 3] = [
    ("game/shaders.toml", MANIFEST),
    ("game/main.hlsl", SHADER),
    ("game/include/colors.hlsli", "Color colors[COUNT];"),
];

#[test]
fn a_manifest_gives_the_options_and_entry_points() {
    let mut session = Session::with(&PROJECT, json!({ "profile": "zz" }));
    assert_eq!(session.check("game/main.hlsl", SHADER), ["3:7 missing-semantic"]);
}

#[test]
fn the_defines_of_the_settings_choose_a_permutation() {
    let mut session = Session::with(&PROJECT, json!({ "defines": ["QUALITY=2"] }));
    assert_eq!(session.check("game/main.hlsl", SHADER), ["2:46 index-range"]);
}

#[test]
fn a_manifest_covers_its_headers_and_neighbours() {
    let mut session = Session::with(&PROJECT, Value::Null);
    assert_eq!(session.check("game/include/colors.hlsli", PROJECT[2].1), NONE);
    assert_eq!(session.check("game/new.hlsl", "typedef half Color;\n#include \"colors.hlsli\""), NONE);
}

#[test]
fn a_broken_manifest_is_reported() {
    let mut session = Session::with(&[("shaders.toml", "version = ")], Value::Null);
    assert_eq!(session.check("main.hlsl", "static int a = b;"), ["0:0 configuration", "0:15 undeclared"]);
}

#[test]
fn a_syntax_error_hides_no_other() {
    let found = Session::new().check("main.hlsl", "void f() { 1 +* 2; }\nvoid g() { int a = b; }");
    assert_eq!(found.last().unwrap(), "1:19 undeclared");
    assert_eq!(found.len(), 2);
}

#[test]
fn saving_finds_the_errors_of_lowering() {
    let body = "float a = 0;\n[unroll] for (int i = 0; i < count; i++) a += sin(a + i);";
    for source in [
        format!("int count; float main() : SV_Target {{ {body} return a; }}"),
        format!("int count; RWBuffer<float> b; [numthreads(1, 1, 1)] void main() {{ {body} b[0] = a; }}"),
        format!("int count; RWBuffer<float> b; [numthreads(1, 1, 1)] void Blur() {{ {body} b[0] = a; }}"),
        format!(
            "int count; void Sync() {{ GroupMemoryBarrierWithGroupSync(); }} float4 VS() : SV_Position {{ return 0; }} \
            float PS(float4 at : SV_Position) : SV_Target {{ {body} return a; }}"
        ),
        format!("int count; [shader(\"pixel\")] float other() : SV_Target {{ {body} return a; }}"),
    ] {
        let (mut session, version) = (Session::new(), 1);
        assert_eq!(session.check("main.hlsl", "void main(float x : X) { clip(x); }"), NONE);
        session.server.change(&session.uri("main.hlsl"), version, json!({ "text": source }));
        assert_eq!(session.diagnostics("main.hlsl"), NONE);
        session.server.notify("textDocument/didSave", json!({ "textDocument": { "uri": session.uri("main.hlsl") } }));
        let found = session.diagnostics("main.hlsl");
        assert!(matches!(&found[..], [error] if error.starts_with("1:") && error.contains("unroll")), "{found:?}");
    }
}
