//! Every explanation's example raises its code.

use std::io;

use hlslc::{FileProvider, Options, Severity};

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
