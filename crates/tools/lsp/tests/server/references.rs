//! References, rename, workspace symbols and semantic tokens. `@` marks each place that is expected.

use serde_json::{Value, json};

use crate::{CURSOR, Session, each, start};

const PROJECT: [(&str, &str); 3] = [
    (
        "shaders.toml",
        "version = 1\nprofile = 'ps_6_0'\n[[shader]]\nsource = 'other.hlsl'\npermutations = { FOG = [false, true] }",
    ),
    ("light.hlsli", "struct Light { float power; };\nstruct Fog { float power; };\nLight sun; Fog fog;"),
    (
        "other.hlsl",
        "#include \"light.hlsli\"\nfloat main() : SV_Target {\n#ifdef FOG\nreturn fog.power * sun.power;\n#endif\nreturn 0; }",
    ),
];

/// As `file line:column`.
fn place(uri: &str, range: &Value) -> String {
    format!("{} {}", uri.rsplit('/').next().unwrap(), start(range))
}

fn references(session: &mut Session, source: &str, with_declaration: bool) -> Vec<String> {
    let response =
        session.respond("references", source, json!({ "context": { "includeDeclaration": with_declaration } }));
    response["result"]
        .as_array()
        .into_iter()
        .flatten()
        .map(|it| place(it["uri"].as_str().unwrap(), &it["range"]))
        .collect()
}

fn rename(session: &mut Session, source: &str, name: &str) -> Result<Vec<String>, String> {
    let response = session.respond("rename", source, json!({ "newName": name }));
    let changes = response["result"]["changes"].as_object().ok_or_else(|| response["error"]["message"].to_string())?;
    Ok(changes
        .iter()
        .flat_map(|(uri, edits)| edits.as_array().unwrap().iter().map(|it| place(uri, &it["range"])))
        .collect())
}

#[test]
fn a_name_is_followed_through_scopes_overloads_templates_and_macros() {
    for marked in [
        "static int a; void f() { int @a; { @^^a++; int a; a++; } } // a",
        "int @g(int a); int g(float a); int @g(int a) { return @^^g(1) + g(1.0f); }",
        "struct A { int @x; }; struct B : A { int m() { return @x; } }; int f(B b, int2 v) { return b.@^^x + v.x; }",
        "namespace A { typedef int @T; } namespace B { typedef int T; } A::@^^T a; B::T b;",
        "interface I { int @^^m(int a); int m(bool a); }; struct A : I { int @m(int a) { return a; } int m(bool a) { return 0; } }; \
            struct B { int m(int a) { return a; } }; int f(A a, B b) { return a.@m(1) + b.m(1); }",
        "interface I { int @m(); }; struct A : I { int @m() { return 1; } }; struct B : A { int @^^m() { return 2; } };",
        "enum class E { @A }; enum class F { A }; static E e = E::@^^A; static F f = F::A;",
        "template<class T> T @id(T a) { return a; } static float b = @^^id(1) + @id(2.0f);",
        "template<class @T> @T f(@^^T a) { return a; } template<class T> T g(T a) { return a; } static int b = f(1) + g(1);",
        "template<class T> struct @S { T a; @S m() { return this; } }; static @^^S<int> s;",
        "struct @S; struct @S { int a; }; StructuredBuffer<@^^S> b; void f() { @S s = (@S)0; }",
        "static int @^^a;\n#define TWICE (2 * @a)\n#if 0\nint f() { return @a + b.a; }\n#endif\nstatic int b = TWICE;",
        "void f() { int @^^a;\n#if 0\n@a++;\n#endif\n}\nvoid g() { int a;\n#if 0\na++;\n#endif\n}",
        "static int @^^a;\n#if 0\nstruct S { int b, a; int m() { return a; } }; int f(S s) { return s.a + @a; }\n#endif",
        "#if 0\nstruct S { half @a; };\n#else\nstruct S { float @^^a; };\n#endif\nfloat f(S s) { return s.@a; }",
        "struct S {\n#if 0\nhalf @a[2];\n#else\nfloat @^^a;\n#endif\n};\n#if 0\nstruct T { int a; };\n#endif",
        "static const int @^^a = 2;\n#if 0\nstruct S { matrix<int, @a, @a> m[@a]; void f(int b = @a); };\n#endif",
        "struct S { int @^^f; };\n#if 0\nstatic float a = 2.f + s.@f;\n#endif",
        "void f(int a) { if (a) { for (;;) {\nint g(int @^^a) { return @a; }",
        "#define ONE(name) float name;\n#define ALL ONE(b) \\\nONE(@a)\ncbuffer C { ALL };\nfloat f() { return @^^a + b; }",
        "Texture2D @^^t0 : register(t0); float f() { return @t0[uint2(0, 0)].x; }",
        "static float @^^COLOR; float f(float c : COLOR) { return @COLOR + c; }",
        "void @^^patch() {} [PatchConstantFunc(\"@patch\")] void f(int patch) {} static string s = \"patch\";",
        "namespace N { void @patch() {} } [patchconstantfunc(\"N::@^^patch\")] void f() {}",
        "void @^^hit() {} TriangleHitGroup group = { \"\", \"@hit\" }; static string s = \"hit\";",
        "void f(int @^^loop) { [loop] while (@loop) {} }",
        "static int @^^a;\n#define SQUARE(a) \\\n(a * a)\n#define PICK(b) (b ? 1 : @a)",
        "#define @^^SLOT t1\nTexture2D image : register(@SLOT);",
        "#define @N 2\n#if @N > 1\nstatic int a[@^^N];\n#endif\n#undef @N",
    ] {
        let (plain, source) = (marked.replace(CURSOR, ""), marked.replace('@', ""));
        let position = |(at, _)| {
            let before = plain[..at].replace('@', "");
            format!("main.hlsl {}:{}", before.matches('\n').count(), before.rsplit('\n').next().unwrap().len())
        };
        let expected = Vec::from_iter(plain.match_indices('@').map(position));
        assert_eq!(references(&mut Session::new(), &source, true), expected, "{marked}");
        assert_eq!(rename(&mut Session::new(), &source, "renamed"), Ok(expected), "{marked}");
    }
}

#[test]
fn references_and_rename_reach_the_shaders_and_permutations_of_a_manifest() {
    let mut session = Session::with(&PROJECT, Value::Null);
    let source = "#include \"light.hlsli\"\nstatic float a = sun.^^power;";
    let all = ["light.hlsli 0:21", "main.hlsl 1:21", "other.hlsl 3:23"];
    assert_eq!(references(&mut session, source, false), all[1..]);
    assert_eq!(rename(&mut session, source, "intensity").unwrap(), all);
}

#[test]
fn rename_reaches_headers_that_no_build_includes_unless_they_are_for_cpp() {
    let files = [
        ("debug/view.hlsli", "#include \"more.hlsli\"\nfloat view() { return gain; }"),
        ("debug/more.hlsli", "float more() { return gain; }"),
        ("host.h", "int gain;"),
    ];
    let source = "static float ^^gain;\n#ifndef __cplusplus\n#if DEBUG\n#include <view.hlsli>\n#endif\n\
        #else\n#include \"host.h\"\n#endif";
    let mut session = Session::with(&files, json!({ "includeFolders": ["debug"] }));
    assert_eq!(
        rename(&mut session, source, "boost").unwrap(),
        ["more.hlsli 0:22", "view.hlsli 1:22", "main.hlsl 0:13"]
    );
    assert_eq!(
        each(&session.server.request("workspace/symbol", json!({ "query": "more" }))["result"], "name"),
        ["more"]
    );
}

#[test]
fn a_branch_is_for_cpp_only_if_its_condition_needs_it() {
    for (start, is_reached) in [
        ("#if !defined(__cplusplus) && !DEBUG\n#else", true),
        ("#if defined(__cplusplus) || !DEBUG\n#else", true),
        ("#if DEBUG // unlike __cplusplus", true),
        ("#ifdef __cplusplus // not HLSL!", false),
        ("#if defined(__cplusplus) && !DEBUG", false),
        ("#ifndef __cplusplus\n#elif DEBUG", false),
        ("/*\n#if DEBUG", false),
    ] {
        let mut session = Session::with(&[("view.h", "float view() { return gain; }")], Value::Null);
        let source = format!("static float ^^gain;\n{start}\n#include \"view.h\"\n#endif // */");
        assert_eq!(rename(&mut session, &source, "boost").unwrap().len(), 1 + usize::from(is_reached), "{start}");
    }
}

#[test]
#[cfg(unix)]
fn a_header_behind_a_link_is_the_same_header() {
    let other = PROJECT[2].1.replace("light.hlsli", "link/light.hlsli");
    let mut session = Session::with(&[PROJECT[0], PROJECT[1], ("other.hlsl", &other)], Value::Null);
    let _ = std::os::unix::fs::symlink(".", session.folder.join("link"));
    session.check("light.hlsli", &format!("// Unsaved\n{}", PROJECT[1].1));
    let source = "#include \"light.hlsli\"\nstatic float a = sun.^^power;";
    let all = ["light.hlsli 1:21", "main.hlsl 1:21", "other.hlsl 3:23"];
    assert_eq!(rename(&mut session, source, "intensity").unwrap(), all);
}

#[test]
fn a_rename_that_would_change_the_program_is_refused() {
    for (source, name, reason) in [
        ("static int b; int f() { int ^^a = 1; return a + b; }", "b", "something else is called 'b'"),
        ("static int ^^a; int f() { int b = 1; return a + b; }", "b", "something else is called 'b'"),
        ("static int ^^a;\n#define TIMES(b) (b * a)", "b", "something else is called 'b'"),
        ("struct S { int ^^x; };\n#define FIRST(v) v.x", "y", "main.hlsl:2 is in code that is not"),
        (
            "struct A { int ^^a1; };\n#if 0\nstruct B { int a1; } b;\nb.a1\n#endif",
            "y",
            "main.hlsl:4 is in code that is not",
        ),
        ("#define TWICE (2 * a)\nstatic int ^^a; int f(int a) { return TWICE; }", "b", "something else is called"),
        ("#define TWICE (2 * b)\nstatic int b; int f(int ^^a) { return TWICE; }", "b", "something else is called"),
        ("static int ^^a;\n#if 0\nint f() { int b = 1; return a + b; }\n#endif", "b", "something else is called"),
        (
            "interface I { int ^^m(); };\n#if 0\nclass A : I { int m() { return 1; } };\n#endif",
            "n",
            "main.hlsl:3 is in code",
        ),
        ("static int ^^a, b;", "b", "redefinition"),
        ("static int ^^a;", "while", "would break"),
        ("static int ^^a;", "1 a", "not an identifier"),
        ("static float a = ^^sin(1.0);", "b", "no name here"),
        ("struct A { int ^^x; }; struct B { int x; };\n#if 0\nc.x\n#endif", "y", "main.hlsl:3 is in code that is not"),
    ] {
        let error = rename(&mut Session::new(), source, name).unwrap_err();
        assert!(error.contains(reason), "{source}: {error}");
    }
}

#[test]
fn a_macro_that_the_manifest_sets_keeps_its_name() {
    let manifest = PROJECT[0].1.replace("other", "main");
    let mut session = Session::with(&[("shaders.toml", &manifest)], Value::Null);
    let source = "#ifndef FOG\n#define ^^FOG 0\n#endif\nfloat main() : SV_Target { return FOG; }";
    let error = rename(&mut session, source, "MIST").unwrap_err();
    assert!(error.contains("define 'FOG' as a macro"), "{error}");
}

#[test]
fn an_entry_point_in_a_header_keeps_its_name() {
    let shaders = "[[shader]]\nsource = 'all.hlsl'\nentries = { first = 'ps_6_0' }\n\
        [[shader]]\nsource = 'more.hlsl'\nentries = { first = 'ps_6_0', second = 'ps_6_0', third = 'ps_6_0' }";
    let (manifest, include) = (format!("version = 1\n{shaders}"), "#include \"main.hlsl\"");
    let mut session =
        Session::with(&[("shaders.toml", &manifest), ("all.hlsl", include), ("more.hlsl", include)], Value::Null);
    let error = rename(&mut session, "void first() {} void ^^second() {} void third() {}", "other").unwrap_err();
    assert!(error.contains("would break") && error.contains("more.hlsl"), "{error}");
}

#[test]
fn workspace_symbols_come_from_files_that_are_not_open() {
    let mut session = Session::with(&PROJECT, Value::Null);
    let found = &session.server.request("workspace/symbol", json!({ "query": "PwR" }))["result"];
    assert_eq!((each(found, "name"), each(found, "containerName")), (vec!["power"; 2], vec!["Light", "Fog"]));
    assert_eq!(found[1]["location"]["uri"], session.uri("light.hlsli"));
}

#[test]
fn tokens_say_what_each_name_is() {
    let source =
        "#define N 1\nstruct S { int m; }; static S g;\n/* é */ int f(int p) { int l = N; return abs(g.m + p + l); }";
    let legend = crate::connect().0.request("initialize", json!({}))["result"]["capabilities"]["semanticTokensProvider"]["legend"].take();
    let data: Vec<usize> =
        serde_json::from_value(Session::new().ask("semanticTokens/full", source)["data"].take()).unwrap();
    let (mut line, mut column) = (0, 0);
    let shown = data.chunks(5).map(|token| {
        (line, column) = (line + token[0], token[1] + if token[0] == 0 { column } else { 0 });
        let word = String::from_iter(source.lines().nth(line).unwrap().chars().skip(column).take(token[2]));
        format!("{word}:{}{}", legend["tokenTypes"][token[3]].as_str().unwrap(), token[4])
    });
    let expected = "N:macro0 S:type1 m:property1 S:type0 g:variable5 f:function1 p:parameter1 l:variable1 N:macro0 \
        abs:function2 g:variable4 m:property0 p:parameter0 l:variable0";
    assert_eq!(Vec::from_iter(shown).join(" "), expected);
}
