//! The corpus, which `tree-sitter test` also runs and updates, and the queries.

use std::fs;
use std::path::{Path, PathBuf};

use hlslc_tree_sitter::{FOLDS_QUERY, HIGHLIGHTS_QUERY, LANGUAGE, OUTLINE_QUERY};
use tree_sitter::{Parser, Query, QueryCursor, StreamingIterator, Tree};

fn parse(text: &str) -> Tree {
    let mut parser = Parser::new();
    parser.set_language(&LANGUAGE.into()).unwrap();
    parser.parse(text, None).unwrap()
}

/// Each file in a folder, with its text.
fn files_in(folder: &str) -> Vec<(PathBuf, String)> {
    let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap();
    let paths = entries.map(|entry| entry.unwrap().path()).filter(|path| path.is_file());
    paths.map(|path| (path.clone(), fs::read_to_string(path).unwrap().replace("\r\n", "\n"))).collect()
}

/// Each capture as `name text`.
fn captures(query: &str, text: &str) -> Vec<String> {
    let (query, tree, mut found) = (Query::new(&LANGUAGE.into(), query).unwrap(), parse(text), Vec::new());
    QueryCursor::new().captures(&query, tree.root_node(), text.as_bytes()).for_each(|(matched, index)| {
        let capture = matched.captures()[*index];
        found.push(format!("{} {}", query.capture_names()[capture.index as usize], &text[capture.node.byte_range()]));
    });
    found
}

#[test]
fn the_corpus_gives_its_trees() {
    for (_, text) in files_in("test/corpus") {
        let parts: Vec<_> = text.split("===\n").skip(1).collect();
        for [title, case] in parts.as_chunks().0 {
            let (source, tree) = case.split_once("\n---\n").unwrap();
            let expected = tree.split_whitespace().collect::<Vec<_>>().join(" ");
            assert_eq!(parse(source).root_node().to_sexp(), expected, "{title}");
        }
    }
}

#[test]
fn the_samples_parse_as_they_are_written() {
    for (path, text) in [files_in("../../hlsl-samples"), files_in("../../hlsl-samples/include")].concat() {
        let is_shader = path.extension().is_some_and(|extension| extension == "hlsl" || extension == "hlsli");
        assert!(!is_shader || !parse(&text).root_node().has_error(), "{}", path.display());
    }
}

#[test]
fn highlights_know_what_hlsl_adds() {
    let text = "Texture2D t : register(t0); [numthreads(1, 1, 1)] void f(out vertices V v[3] : A) { t.Load(0); }";
    let found = captures(HIGHLIGHTS_QUERY, text);
    for expected in [
        "type.builtin Texture2D",
        "constant.builtin t0",
        "attribute numthreads",
        "function f",
        "keyword.modifier vertices",
        "attribute A",
        "function.method.call Load",
    ] {
        assert!(found.iter().any(|capture| capture == expected), "{expected} is not in {found:?}");
    }
}

#[test]
fn the_outline_has_no_locals() {
    let found = captures(OUTLINE_QUERY, "cbuffer C { float a[2]; } static int b = 1; void f(int p) { int local; }");
    let names: Vec<_> = found.iter().filter_map(|capture| capture.strip_prefix("name ")).collect();
    assert_eq!(names, ["C", "a", "b", "f"]);
}

#[test]
fn bodies_and_comments_fold() {
    assert_eq!(captures(FOLDS_QUERY, "/* a */ struct S { int b; };"), ["fold /* a */", "fold { int b; }"]);
}
