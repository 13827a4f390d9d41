//! Holds `rules.txt` true: it has every rule of DXIL, and each edit there raises its code.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use hlslc::Options;

/// In the list that the table was made from, without those for linear algebra, which share a row.
const RULE_COUNT: usize = 282;

fn read(path: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/dxil_rules").join(path)).expect(path)
}

fn rows(table: &str) -> impl Iterator<Item = Vec<&str>> {
    table.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).map(|line| line.split(" | ").collect())
}

fn edited(listing: String, edit: &&str) -> String {
    match edit.split_at(2) {
        ("+ ", code) => listing.replacen("ret void", &format!("{code}\nret void"), 1),
        ("^ ", declarations) => format!("{listing}{declarations}\n"),
        _ => {
            let (old, new) = edit.split_once(" =>").expect(edit);
            assert!(listing.contains(old), "nothing matches `{edit}`");
            listing.replace(old, new.trim_start())
        }
    }
}

fn raised_codes(listing: String) -> Vec<String> {
    let options = Options::from_arguments(["--assemble"]).unwrap();
    let diagnostics = hlslc::assemble("edited.ll", listing.into(), &options).diagnostics;
    diagnostics.iter().map(|diagnostic| diagnostic.code().to_owned()).collect()
}

#[test]
fn every_rule_has_one_row() {
    let table = read("rules.txt");
    let rules: Vec<&str> = rows(&table).flat_map(|row| row[0].split(' ')).filter(|rule| !rule.ends_with('*')).collect();
    assert_eq!([rules.len(), BTreeSet::from_iter(&rules).len()], [RULE_COUNT; 2]);
}

#[test]
fn each_row_raises_its_code() {
    let (table, unit_tests) = (read("rules.txt"), read("../../../dxil/validate/tests/rules.rs"));
    for row in rows(&table).filter(|row| row[1] != "-") {
        let [rules, code, subject, edits @ ..] = &row[..] else { panic!("{row:?} is too short") };
        assert!(hlslc::explain(code).is_some(), "{rules}: there is no code `{code}`");
        if let Some(name) = subject.strip_prefix("test ") {
            let body = unit_tests.split("#[test]").find(|test| test.contains(&format!("fn {name}()")));
            assert!(body.is_some_and(|body| body.contains(code)), "{rules}: `{name}` does not test `{code}`");
        } else {
            let listing = read(&format!("{subject}.ll"));
            assert_eq!(raised_codes(listing.clone()), [""; 0], "{subject}.ll must be valid");
            let raised = raised_codes(edits.iter().fold(listing, edited));
            assert!(raised.iter().any(|other| other == code), "{rules}: {raised:?} lacks `{code}`");
        }
    }
}
