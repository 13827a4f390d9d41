//! Finds or builds the library, and runs its clients.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;

/// The shared library, with the static one beside it. `HLSLC_LIBRARY_FOLDER` chooses a build that is already there.
pub static LIBRARY: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = std::env::var_os("HLSLC_LIBRARY_FOLDER").map_or_else(build, PathBuf::from);
    folder.join(format!("{DLL_PREFIX}dxcompiler{DLL_SUFFIX}"))
});

/// Cargo does not build a `cdylib` for tests, so this does, beside the folder that holds the test.
fn build() -> PathBuf {
    let test = std::env::current_exe().unwrap();
    let folder = test.ancestors().nth(2).unwrap();
    let profile = folder.file_name().filter(|&name| name != "debug").unwrap_or("dev".as_ref());
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--quiet", "--package", env!("CARGO_PKG_NAME"), "--profile"]).arg(profile);
    succeed(cargo.arg("--target-dir").arg(folder.parent().unwrap()));
    folder.to_owned()
}

/// What a program prints.
pub fn succeed(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}: {}\n{}", output.status, String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}
