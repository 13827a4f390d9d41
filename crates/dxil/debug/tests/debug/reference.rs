//! That Microsoft's tools accept what `-Zi` writes, and the reverse.

use std::path::{Path, PathBuf};
use std::process::Command;

use hlslc_container::{Container, PartKind, unwrap};

use crate::{compile, part};

fn scratch(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(name)
}

/// `line` is a command, the name for a file that holds `contents`, and any flags.
fn ask(line: &str, contents: &[u8]) -> String {
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../../shared/reference/dxref.py");
    std::fs::write(scratch(line.split(' ').nth(1).unwrap()), contents).unwrap();
    let output = Command::new(script).args(line.split(' ')).current_dir(scratch("")).output().unwrap();
    assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).into_owned()
}

#[test]
#[ignore = "needs DXC, as ../shared/reference/setup installs it"]
fn microsofts_tools_open_the_pdb_and_accept_the_container() {
    let output = compile("-Zi -Od -Qembed_debug");
    ask("validate embedded.dxil", &output.object);
    let listing = ask("disasm shader.pdb", &output.pdb);
    for expected in ["; line:13 col:12", r#"; var:"x" !DIExpression() func:"wave<float>""#, r#"; var:"global.start""#] {
        assert!(listing.contains(expected), "{expected} is not in\n{listing}");
    }
    assert!(ask("reflect shader.pdb", &output.pdb).contains("\"seed\""));
}

#[test]
#[ignore = "needs DXC, as ../shared/reference/setup installs it"]
fn the_compressed_sources_in_dxcs_pdb_are_read() {
    let source = "float main() : SV_Target { return A; }";
    ask("compile theirs.hlsl -T ps_6_0 -DA=2 -Zs -Qpdb_in_private -Fo theirs.dxil", source.as_bytes());
    let pdb = part(&std::fs::read(scratch("theirs.dxil")).unwrap(), PartKind::PRIVATE).unwrap();
    let found = Container::parse(&unwrap(&pdb).unwrap()).unwrap().provenance().unwrap();
    assert_eq!(found.sources.files, [("theirs.hlsl".to_owned(), source.to_owned())]);
    assert!(found.sources.arguments.contains(&("D".to_owned(), "A=2".to_owned())));
    assert_eq!(found.compiler.map(|version| (version.major, version.minor)), Some((1, 9)));
}
