//! Sources at and past the limits, on a thread with a small stack, and names that try to leave their place.

use hlslc::{Compilation, FileSystem, Options};

const SMALL_STACK: usize = 512 << 10;

fn compile(body: &str, declarations: &str) -> Compilation {
    let source = format!("{declarations}\nfloat main(float x : X) : SV_Target {{\n{body}\nreturn x; }}");
    let options = Options::from_arguments(["-T", "ps_6_6"]).unwrap();
    let work = move || hlslc::compile("deep.hlsl", source.into(), &options, &FileSystem);
    std::thread::Builder::new().stack_size(SMALL_STACK).spawn(work).unwrap().join().unwrap()
}

fn nested(open: &str, inner: &str, close: &str, depth: usize) -> String {
    open.repeat(depth) + inner + &close.repeat(depth)
}

fn chain(count: usize, link: impl Fn(usize, usize) -> String) -> String {
    (1..=count).map(|index| link(index, index - 1)).collect()
}

/// `shape` gives the body and the declarations for a depth.
fn check(shape: impl Fn(usize) -> (String, String), within: usize, past: usize, code: &str) {
    let (body, declarations) = shape(within);
    compile(&body, &declarations).into_result().unwrap();
    let (body, declarations) = shape(past);
    let codes: Vec<_> = compile(&body, &declarations).diagnostics.iter().map(|error| error.code()).collect();
    assert_eq!(codes, [code]);
}

#[test]
fn expressions_and_statements() {
    for (open, close) in [("(", ")"), ("- ", ""), ("sin(", ")"), ("(float)", ""), ("x > 0 ? 1 : ", "")] {
        check(
            |depth| (format!("x = {};", nested(open, "x", close, depth)), String::new()),
            1000,
            2000,
            "nesting-limit",
        );
    }
    check(|depth| (nested("if (x > 1) ", "x = sin(x);", "", depth), String::new()), 1000, 2000, "nesting-limit");
}

#[test]
fn macros_and_conditions() {
    let calls = |depth| (format!("x = {};", nested("SAME(", "x", ")", depth)), "#define SAME(x) x".to_owned());
    check(calls, 120, 130, "macro-limit");
    check(
        |depth| (String::new(), format!("#if {}\n#endif", nested("(", "1", ")", depth))),
        120,
        130,
        "invalid-condition",
    );
}

#[test]
fn types_and_templates() {
    let structs = |depth| chain(depth, |outer, inner| format!("struct S{outer} {{ S{inner} inner; }};"));
    let shape =
        |depth| (format!("x = (float)(S{depth})x;"), "struct S0 { float value; };".to_owned() + &structs(depth));
    check(shape, 1000, 1100, "type-depth");
    let counter = "template<int N> struct Count { static const int value = Count<N - 1>::value + 1; };
        template<> struct Count<0> { static const int value = 0; };";
    check(|depth| (format!("x = Count<{depth}>::value;"), counter.to_owned()), 250, 300, "template-limit");
}

#[test]
fn long_chains_have_no_limit_of_depth() {
    let functions = chain(3000, |outer, inner| format!("float f{outer}(float x) {{ return f{inner}(x); }}"));
    compile("x = f3000(x);", &("float f0(float x) { return x; }".to_owned() + &functions)).into_result().unwrap();
}

#[test]
fn errors_are_counted_and_then_cut_short() {
    let diagnostics = compile(&"x = missing;\n".repeat(1000), "").diagnostics;
    assert_eq!((diagnostics.len(), diagnostics[200].code()), (201, "too-many-errors"));
}

#[test]
fn a_name_cannot_end_a_comment_of_the_listing() {
    let mut options = Options::from_arguments(["-T", "vs_6_6", "-Zi", "-Fd", "one\ntwo.pdb"]).unwrap();
    options.listing = true;
    let output = hlslc::compile("a.hlsl", "void main() {}".into(), &options, &FileSystem).into_result().unwrap();
    assert!(output.text.contains("; shader debug name: one\\0Atwo.pdb\n"));
}

#[test]
fn a_read_of_a_constant_table_does_not_cost_its_length() {
    let table =
        format!("static const float noise[] = {{ {} }};", chain(40_000, |index, _| format!("{},", index % 251)));
    let reads = chain(1000, |index, _| format!("x += noise[x + {index}];"));
    let listing = hlslc::inspect::disassemble(&compile(&reads, &table).into_result().unwrap().object).unwrap();
    assert_eq!(
        (listing.matches("constant [40000 x float]").count(), listing.matches(" = load float").count()),
        (1, 1000)
    );
}
