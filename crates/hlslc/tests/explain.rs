//! Every code is explained, and every explanation's example raises its code.

use std::collections::BTreeSet;
use std::path::Path;
use std::{fs, io};

use hlslc::{FileProvider, Options, Severity};

/// The crates that report diagnostics.
const REPORTERS: [&str; 11] = [
    "dxil/bind",
    "dxil/d3d12",
    "front/interface",
    "dxil/export",
    "hlslc",
    "dxil/link",
    "dxil/lower",
    "front/preprocess",
    "front/sema",
    "front/syntax",
    "dxil/validate",
];

/// Strings in those crates that only look like codes.
const NOT_CODES: [&str; 7] = [
    "dxil-ms-dx",
    "fp32-denorm-mode",
    "waveops-include-helper-lanes",
    "hlsl-hlemit",
    "hlsl-hlensure",
    "no-error",
    "rerun-if-changed",
];

const EXAMPLE_NAME: &str = "example.hlsl";

struct OnlyItself<'a>(&'a str);

impl FileProvider for OnlyItself<'_> {
    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        if path.ends_with(EXAMPLE_NAME) { Ok(self.0.into()) } else { Err(io::ErrorKind::NotFound.into()) }
    }
}

/// What the example of `code` raises, unless that is the code and no other error.
fn example_fault(code: &str) -> Option<String> {
    let text = hlslc::explain(code).unwrap();
    let lines: Vec<_> = text.lines().filter_map(|line| line.strip_prefix("    ")).collect();
    let arguments = lines.first()?.strip_prefix("// ").unwrap_or("-T lib_6_6");
    let (source, options) = (lines.join("\n"), Options::from_arguments(arguments.split(' ')).unwrap());
    let found = hlslc::compile(EXAMPLE_NAME, source.clone().into(), &options, &OnlyItself(&source)).diagnostics;
    let is_right = found.iter().any(|diagnostic| diagnostic.code() == code)
        && found.iter().all(|diagnostic| diagnostic.code() == code || diagnostic.severity() != Severity::Error);
    (!is_right).then(|| format!("{code}: {:?}", found.iter().map(|it| (it.code(), it.message())).collect::<Vec<_>>()))
}

#[test]
fn each_example_raises_its_code() {
    let faults: Vec<_> = hlslc::codes().filter_map(example_fault).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

/// Adds every string in kebab case, and every other that is the first argument of a call that reports.
fn collect_codes(path: &Path, codes: &mut BTreeSet<String>) {
    if path.is_dir() && !path.ends_with("arguments") {
        return fs::read_dir(path).unwrap().for_each(|entry| collect_codes(&entry.unwrap().path(), codes));
    }
    let Some(text) = path.extension().filter(|it| *it == "rs").map(|_| fs::read_to_string(path).unwrap()) else {
        return;
    };
    let lines = text.lines().take_while(|line| *line != "#[cfg(test)]").filter(|line| !line.trim().starts_with("//"));
    let text: String = lines.map(str::trim).collect();
    let pieces: Vec<_> = text.split('"').collect();
    for (before, word) in pieces.iter().zip(&pieces[1..]) {
        let is_word = |part: &str| {
            part.starts_with(char::is_lowercase) && part.chars().all(|it| it.is_lowercase() || it.is_numeric())
        };
        let is_reported = ["error(", "fail(", "warning("].iter().any(|call| before.ends_with(call));
        if word.trim_start_matches('#').split('-').all(is_word) && (word.contains('-') || is_reported) {
            codes.insert((*word).to_owned());
        }
    }
}

#[test]
fn the_explained_codes_are_those_in_the_source() {
    let mut used = BTreeSet::from(["counter", "derivatives"].map(str::to_owned));
    for name in REPORTERS {
        collect_codes(&Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(name).join("src"), &mut used);
    }
    used.retain(|word| !NOT_CODES.contains(&word.as_str()));
    let explained: BTreeSet<_> = hlslc::codes().map(str::to_owned).collect();
    assert_eq!(explained.len(), hlslc::codes().count(), "a code is explained twice");
    let unmatched: Vec<_> = used.symmetric_difference(&explained).collect();
    assert!(unmatched.is_empty(), "not both reported and explained in src/explain: {unmatched:?}");
}
