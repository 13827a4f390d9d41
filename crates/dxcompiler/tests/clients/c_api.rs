//! Builds and runs `c_api.c`, with the C compiler that Rust links with.

use std::path::Path;
use std::process::Command;

use crate::built::{LIBRARY, succeed};

const PACKAGE: &str = env!("CARGO_MANIFEST_DIR");

fn run_linked_with(library: &Path) {
    let folder = tempfile::tempdir().unwrap();
    let program = folder.path().join("client");
    let mut cc = Command::new("cc");
    cc.current_dir(PACKAGE).args(["-std=c99", "-pedantic", "-Wall", "-Wextra", "-Werror", "-Iinclude"]);
    succeed(cc.arg("tests/clients/c_api.c").arg(library).args(["-lm", "-lpthread", "-ldl", "-o"]).arg(&program));

    let (sample, flags) = (format!("{PACKAGE}/../../hlsl-samples/pbr.hlsl"), ["-T", "ps_6_6"]);
    let options = hlslc::Options::from_arguments(flags).unwrap();
    let expected = hlslc::compile_file(&sample, &options, &hlslc::FileSystem).into_result().unwrap().object;
    let printed = succeed(Command::new(program).arg(sample).args(flags));
    assert!(printed == expected.iter().map(|byte| format!("{byte:02x}")).collect::<String>());
}

#[test]
fn shared() {
    run_linked_with(&LIBRARY);
}

#[test]
fn statically_linked() {
    run_linked_with(&LIBRARY.with_extension("a"));
}

#[test]
fn the_example_of_the_manual_runs() {
    let (folder, root) = (tempfile::tempdir().unwrap(), Path::new(PACKAGE).join("../.."));
    let page = std::fs::read_to_string(root.join("docs/c-api.md")).unwrap();
    let (source, program) = (folder.path().join("example.c"), folder.path().join("example"));
    std::fs::write(&source, page.split("```c\n").nth(1).unwrap().split("```").next().unwrap()).unwrap();
    succeed(Command::new("cc").arg(source).arg(format!("-I{PACKAGE}/include")).arg(&*LIBRARY).arg("-o").arg(&program));
    let run = Command::new(program).current_dir(root).output().unwrap();
    assert!(run.status.success() && run.stdout.starts_with(b"DXBC"));
}
