//! Hover, definition, completion and signature help.

use serde_json::Value;

use crate::{Session, each, start};

/// Without the fences around the code.
fn hover(source: &str) -> String {
    let result = Session::new().ask("hover", source);
    result["contents"]["value"].as_str().unwrap_or_default().replace("```hlsl\n", "").replace("\n```", "")
}

fn definition(source: &str) -> Vec<String> {
    let result = Session::new().ask("definition", source);
    result.as_array().into_iter().flatten().map(|location| start(&location["range"])).collect()
}

fn completions(source: &str) -> Vec<String> {
    each(&Session::new().ask("completion", source), "label").into_iter().map(str::to_owned).collect()
}

#[track_caller]
fn assert_offers(source: &str, present: &[&str], absent: &[&str]) {
    let offered = completions(source);
    for name in present.iter().chain(absent) {
        assert_eq!(offered.iter().any(|label| label == name), present.contains(name), "'{name}' in {source}");
    }
}

/// The active signature, with its active parameter between `«` and `»`.
fn signature(source: &str) -> String {
    let help = Session::new().ask("signatureHelp", source);
    let index = |value: &Value| value.as_u64().unwrap() as usize;
    let signature = &help["signatures"][index(&help["activeSignature"])];
    let mut label = signature["label"].as_str().unwrap().to_owned();
    let bounds = &signature["parameters"][index(&help["activeParameter"])]["label"];
    label.insert(index(&bounds[1]), '»');
    label.insert(index(&bounds[0]), '«');
    label
}

#[test]
fn hover_shows_types() {
    for (source, expected) in [
        ("void f(float3 a : A) { ^^a; }", "float3 a : A"),
        ("void f(float3 a) { a.z^^y; }", "float2 zy"),
        ("typedef half2 T; static const T ^^a[2] = { 1, 2, 3, 4 };", "static const half2 a[2]"),
        ("int g(int a); int g(out float a); void f(float b) { ^^g(b); }", "int g(out float a)"),
        ("void f(float3 a) { ^^lerp(a, 1, 0.5); }", "float3 lerp(float3 x, float3 y, float3 s)"),
        ("Texture2D<float2> t; void f() { t.^^Load(0); }", "float2 Load(int3 location)"),
        ("enum E { A = 4, B }; static E e = ^^B;", "E B = 5"),
        ("template<typename T> T f(T a) { return ^^a; } static uint b = f(1u);", "uint a"),
        ("template<typename T> T ^^f(T a, int b) { return a; }", "template<T> T f(T a, int b)"),
        ("#define TWICE(x) (2 * x)\nstatic int a = ^^TWICE(1);", "#define TWICE(x) (2 * x)"),
        ("/// Doubles.\n[noinline]\nint f(int a);\nstatic int b = ^^f(1);", "int f(int a)\n\nDoubles."),
        ("/* 😀 */ static int größe; static int a = grö^^ße;", "static int größe"),
        ("static int a; // ^^a", ""),
        ("static int a; static int b = c.^^a;", ""),
    ] {
        assert_eq!(hover(source), expected, "{source}");
    }
}

#[test]
fn hover_shows_places_in_constant_buffers() {
    let light = "struct Light { float2 a; float3 color; };";
    for (source, expected) in [
        ("cbuffer C { float2 a; float3 ^^b; }", "In `C`: offset 16, size 12 bytes"),
        ("cbuffer C { float a[2] : packoffset(c2); } void f() { ^^a; }", "In `C`: offset 32, size 20 bytes"),
        ("cbuffer C { float a; row_major float2x3 ^^m; }", "In `C`: offset 16, size 28 bytes"),
        ("float a; float ^^b;", "In `$Globals`: offset 4, size 4 bytes"),
        (
            &format!("{light} cbuffer C {{ int i; Light l; }} void f() {{ l.^^color; }}"),
            "In `C`: offset 32, size 12 bytes",
        ),
        (&format!("{light} ConstantBuffer<Light> l; void f() {{ l.^^color; }}"), "In `l`: offset 16, size 12 bytes"),
        ("struct S { float a, ^^b; }; ConstantBuffer<S> s;", "In `s`: offset 4, size 4 bytes"),
        ("cbuffer ^^C { float4 a; float b; }", "Size: 20 bytes"),
    ] {
        assert_eq!(hover(source).lines().last(), Some(expected), "{source}");
    }
}

#[test]
fn hover_works_among_errors() {
    for source in [
        "#include \"missing\"\nvoid f(float2 a) { ^^a; }",
        "void f() { float2 a = g(1, ; int b\n ^^a.; }",
        "void f(float2 a) { if (^^a.x > ",
        "} Unknown u; void f() { 1 +* 2; float2 a = u; ^^a; }",
        "struct S { Unknown u; float2 a; }; void f(S s) { s.^^a; }",
    ] {
        assert_eq!(hover(source), "float2 a", "{source}");
    }
}

#[test]
fn definitions_follow_scopes_and_overloads() {
    for (source, expected) in [
        ("static int a; void f() { int a; { ^^a; } }", "0:29"),
        ("int g(int a); int g(float a); void f() { ^^g(1.0f); }", "0:18"),
        ("int g();\nvoid f() { ^^g(); }\nint g() { return 1; }", "2:4"),
        ("struct B { int a; }; struct D : B {}; void f(D d) { d.^^a; }", "0:15"),
        ("namespace N { typedef int T; } typedef uint T; N::^^T a;", "0:26"),
        ("struct S;\nstruct S {};\n^^S s;", "1:7"),
        ("enum class E { A }; static E e = E::^^A;", "0:15"),
        ("#define A 1\n#undef A\n#define A 2\nstatic int a = ^^A;\n#undef A\n#define A 3", "2:8"),
    ] {
        assert_eq!(definition(source), [expected], "{source}");
    }
    assert!(definition("static float a = ^^sin(1.0);").is_empty());
}

#[test]
fn definitions_lead_into_headers() {
    let mut session = Session::with(&[("a.hlsli", "\n/* é */ void g();")], Value::Null);
    for (source, expected) in [("#include \"a.hlsli\"\nvoid f() { ^^g(); }", "1:13"), ("#include \"a.^^hlsli\"", "0:0")]
    {
        let location = &session.ask("definition", source)[0];
        assert_eq!(
            (location["uri"].as_str().unwrap(), &*start(&location["range"])),
            (&*session.uri("a.hlsli"), expected)
        );
    }
}

#[test]
fn completion_offers_members() {
    let types = "struct B { int a; }; struct S : B { float2 b; void m(); }; ConstantBuffer<B> c; RWBuffer<int> r;";
    assert_eq!(completions(&format!("{types} void f(S s[2]) {{ for (int i = 0; i < s[i].^^\n }}")), ["a", "b", "m"]);
    assert_eq!(completions(&format!("{types} void f() {{ int d = max(1, c.^^\n float e; }}")), ["a"]);
    assert_eq!(completions(&format!("{types} void f(S s) {{ s.b.^^ }}")), ["x", "y", "xy", "r", "g", "rg"]);
    assert_eq!(completions("void f(float1x2 m) { m._^^"), ["_m00", "_m01"]);
    assert_eq!(completions("enum class E { A, B }; static E e = E::^^"), ["A", "B"]);
    assert_offers(&format!("{types} void f() {{ r.^^ }}"), &["Load", "GetDimensions"], &["Sample", "sin"]);
    assert_offers(&format!("{types} void f(GroupNodeInputRecords<B> n) {{ n.^^"), &["Get", "Count"], &["Load"]);
    assert_offers("static float a = 1.^^", &[], &["a", "sin"]);
}

#[test]
fn completion_offers_what_is_in_scope() {
    let source = "#define M 1\nstatic int g; void f(int p) { { int hidden; } int before; b^^\n int after; }";
    assert_offers(
        source,
        &[
            "M",
            "g",
            "f",
            "p",
            "before",
            "saturate",
            "float3",
            "Texture2D",
            "RAY_FLAG_NONE",
            "RayDesc",
            "ResourceDescriptorHeap",
        ],
        &["hidden", "after", "Sample"],
    );
    assert_offers("struct S {};\n^^", &["S", "cbuffer"], &[]);
    assert_offers("// ^^", &[], &["sin"]);
}

#[test]
fn completion_offers_semantics() {
    assert_offers("struct S { float4 a : ^^", &["SV_Position", "TEXCOORD"], &["sin"]);
    assert_offers("float4 f() : SV_T^^ { return 0; }", &["SV_Target"], &["sin"]);
    assert_offers("static int a = true ? 1 : ^^", &["sin"], &["SV_Target"]);
}

#[test]
fn signature_help_follows_the_cursor() {
    let overloads = "void g(int a); void g(float2 a, out int b);";
    assert_eq!(
        signature(&format!("{overloads} void f() {{ g(float2(1, 2), ^^\n int c; }}")),
        "void g(float2 a, «out int b»)"
    );
    assert_eq!(signature(&format!("{overloads} void f(int c) {{ g(^^1, c); }}")), "void g(«float2 a», out int b)");
    assert_eq!(signature("void f() { lerp(1, float2(3, ^^"), "T lerp(T x, «T y», T s)");
    assert_eq!(
        signature("TextureCube<float3> t; SamplerState s; void f() { t.Sample(s, ^^); }"),
        "float3 Sample(SamplerState sampler, «float3 location», [float clamp], [out uint status])"
    );
    assert_eq!(signature("#define M(a, b) a\nstatic int c = M(1, ^^"), "#define M(a, «b») a");
}

#[test]
fn the_vk_namespace_is_known_to_a_source_that_names_it() {
    assert_offers("[[vk::binding(0), vk::^^]] Texture2D t;", &["image_format", "binding"], &["ReadClock"]);
    assert_offers("void f() { vk::^^ }", &["ReadClock", "BufferPointer", "DeviceScope"], &["binding"]);
    assert_offers("struct S { int a; }; void f(vk::BufferPointer<S> p) { p.Get().^^ }", &["a"], &[]);
    assert_offers("SubpassInput s; void f() { s.^^ }", &["SubpassLoad"], &["Sample"]);
    assert_eq!(signature("void f() { vk::ReadClock(^^); }"), "uint64_t ReadClock(«uint scope»)");
}
