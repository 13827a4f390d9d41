//! That Microsoft's tools accept what `-Zi` writes. Without the reference compiler, these tests have nothing to ask.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::compile;

/// The script that runs DXC, if it is beside the project and has been set up.
fn reference() -> Option<PathBuf> {
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/reference/dxref.py");
    let home = std::env::var_os("DXREF_HOME")
        .map(PathBuf::from)
        .or_else(|| Some(std::env::home_dir()?.join(".cache/dxref")))?;
    (script.exists() && home.join("stamp").exists()).then_some(script)
}

fn ask(script: &Path, command: &str, name: &str, contents: &[u8]) -> String {
    let file = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    std::fs::write(&file, contents).unwrap();
    let output = Command::new(script).arg(command).arg(&file).output().unwrap();
    assert!(output.status.success(), "{command} {name}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).into_owned()
}

#[test]
fn microsofts_tools_open_the_pdb_and_accept_the_container() {
    let Some(script) = reference() else { return eprintln!("skipped: the reference compiler is not set up") };
    let output = compile("-Zi -Od -Qembed_debug");
    ask(&script, "validate", "embedded.dxil", &output.object);
    let listing = ask(&script, "disasm", "shader.pdb", &output.pdb);
    for expected in ["; line:13 col:12", r#"; var:"x" !DIExpression() func:"wave<float>""#, r#"; var:"global.start""#] {
        assert!(listing.contains(expected), "{expected} is not in\n{listing}");
    }
    assert!(ask(&script, "reflect", "shader.pdb", &output.pdb).contains("\"seed\""));
}
