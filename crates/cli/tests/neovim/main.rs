//! Drives `hlslc --lsp` from a real editor.

use std::path::Path;
use std::process::Command;

#[test]
#[ignore = "needs Neovim 0.11 or later"]
fn neovim_shows_diagnostics_hover_and_definitions() {
    let package = Path::new(env!("CARGO_MANIFEST_DIR"));
    let output = Command::new("nvim")
        .args(["--clean", "--headless", "-n", "-l"])
        .arg(package.join("tests/neovim/session.lua"))
        .arg(env!("CARGO_BIN_EXE_hlslc"))
        .arg(package.join("../../docs/editors.md"))
        .current_dir(package.join("../../hlsl-samples"))
        .env("XDG_STATE_HOME", env!("CARGO_TARGET_TMPDIR"))
        .output()
        .expect("nvim is on the PATH");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}
