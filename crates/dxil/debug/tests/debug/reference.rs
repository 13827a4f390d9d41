//! That Microsoft's tools accept what `-Zi` writes, and the reverse. Without the reference compiler, these tests have nothing to ask.

use std::path::{Path, PathBuf};
use std::process::Command;

use hlslc_container::{Container, PartKind, unwrap};

use crate::{compile, part};

/// The script that runs DXC, if it is beside the project and has been set up.
fn reference() -> Option<PathBuf> {
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../../shared/reference/dxref.py");
    let home = std::env::var_os("DXREF_HOME")
        .map(PathBuf::from)
        .or_else(|| Some(std::env::home_dir()?.join(".cache/dxref")))?;
    (script.exists() && home.join("stamp").exists()).then_some(script)
}

fn scratch(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(name)
}

/// `line` is a command, the name for a file that holds `contents`, and any flags.
fn ask(script: &Path, line: &str, contents: &[u8]) -> String {
    std::fs::write(scratch(line.split(' ').nth(1).unwrap()), contents).unwrap();
    let output = Command::new(script).args(line.split(' ')).current_dir(scratch("")).output().unwrap();
    assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).into_owned()
}

#[test]
fn microsofts_tools_open_the_pdb_and_accept_the_container() {
    let Some(script) = reference() else { return eprintln!("skipped: the reference compiler is not set up") };
    let output = compile("-Zi -Od -Qembed_debug");
    ask(&script, "validate embedded.dxil", &output.object);
    let listing = ask(&script, "disasm shader.pdb", &output.pdb);
    for expected in ["; line:13 col:12", r#"; var:"x" !DIExpression() func:"wave<float>""#, r#"; var:"global.start""#] {
        assert!(listing.contains(expected), "{expected} is not in\n{listing}");
    }
    assert!(ask(&script, "reflect shader.pdb", &output.pdb).contains("\"seed\""));
}

#[test]
fn the_compressed_sources_in_dxcs_pdb_are_read() {
    let Some(script) = reference() else { return eprintln!("skipped: the reference compiler is not set up") };
    let source = "float main() : SV_Target { return A; }";
    ask(&script, "compile theirs.hlsl -T ps_6_0 -DA=2 -Zs -Qpdb_in_private -Fo theirs.dxil", source.as_bytes());
    let pdb = part(&std::fs::read(scratch("theirs.dxil")).unwrap(), PartKind::PRIVATE).unwrap();
    let found = Container::parse(&unwrap(&pdb).unwrap()).unwrap().provenance().unwrap();
    assert_eq!(found.sources.files, [("theirs.hlsl".to_owned(), source.to_owned())]);
    assert!(found.sources.arguments.contains(&("D".to_owned(), "A=2".to_owned())));
    assert_eq!(found.compiler.map(|version| (version.major, version.minor)), Some((1, 9)));
}
