//! Outline, folding and selection ranges.

use serde_json::Value;

use crate::{Session, start};

const SOURCE: &str = "\
// Two lines
// of comment.
#define COUNT 2
cbuffer Frame : register(b0) {
    float time, weights[COUNT];
}
#if UNDEFINED
struct S { void m() {} };
#else
Texture2D t;
#endif
float f(float é) {
    float local = max(é, ^^time) +
    return;
}
void g() {}
";

/// As `name(children)`.
fn outline(symbols: &Value) -> String {
    let show = |symbol: &Value| match outline(&symbol["children"]) {
        children if children.is_empty() => symbol["name"].as_str().unwrap().to_owned(),
        children => format!("{}({children})", symbol["name"].as_str().unwrap()),
    };
    symbols.as_array().unwrap().iter().map(show).collect::<Vec<_>>().join(" ")
}

#[test]
fn the_outline_has_every_branch_and_survives_errors() {
    assert_eq!(outline(&Session::new().ask("documentSymbol", SOURCE)), "COUNT Frame(time weights) S(m) t f g");
}

#[test]
fn the_outline_goes_on_after_deep_parentheses() {
    let source = format!("int a = {}1{}; void g() {{}}^^", "(".repeat(9000), ")".repeat(9000));
    assert_eq!(outline(&Session::new().ask("documentSymbol", &source)), "a g");
}

#[test]
fn the_outline_goes_on_after_branches_that_each_open_a_brace() {
    let source =
        "void f() {\n#if A\nif (a) {\n#elif B\n#if C\nb++;\n#endif\nif (b) {\n#else\n{\n#endif\n} }\nvoid g() {}^^";
    assert_eq!(outline(&Session::new().ask("documentSymbol", source)), "f g");
}

#[test]
fn comments_blocks_and_conditionals_fold() {
    let folds = Session::new().ask("foldingRange", SOURCE);
    let lines: Vec<_> =
        folds.as_array().unwrap().iter().map(|it| format!("{}-{}", it["startLine"], it["endLine"])).collect();
    assert_eq!(lines, ["0-1", "3-4", "6-7", "8-9", "11-13"]);
}

#[test]
fn selections_grow_outwards() {
    let selections = Session::new().ask("selectionRange", SOURCE);
    let outwards = std::iter::successors(selections.get(0), |selection| selection.get("parent"));
    let starts: Vec<_> = outwards.map(|selection| start(&selection["range"])).collect();
    assert_eq!(starts[..3], ["12:25", "12:21", "12:18"]);
    assert_eq!(starts[starts.len() - 3..], ["11:17", "11:0", "0:0"]);
}
