//! The npm package.

use anyhow::{Result, ensure};
use serde_json::Value;
use xshell::{Shell, cmd};

use super::{VERSION, notices, tools};
use crate::root;

pub const TARGET: &str = "wasm32-unknown-unknown";

pub fn build(shell: &Shell) -> Result<()> {
    let shell = &with_dependencies(shell, "npm")?;
    let manifest: Value = serde_json::from_str(&shell.read_file("package.json")?)?;
    ensure!(manifest["version"] == VERSION, "integrations/npm/package.json does not have the version {VERSION}");
    tools::use_rust(shell, TARGET)?;
    cmd!(shell, "cargo fetch --locked").run()?;
    let flags = tools::rust_flags(TARGET, &tools::path_remappings(shell, tools::RUST_REMAPPING)?);
    cmd!(shell, "cargo build --locked --package hlslc-wasm --profile small --target {TARGET} {flags}").run()?;

    let staged = shell.create_temp_dir()?;
    let (library, out) = (staged.path().join("lib"), super::folder());
    cmd!(shell, "npm run build -- --outDir {library}").run()?;
    shell.change_dir(staged.path());
    shell.copy_file(root().join(format!("target/{TARGET}/small/hlslc_wasm.wasm")), "lib/hlslc.wasm")?;
    shell.copy_file(root().join("docs/javascript.md"), "README.md")?;
    shell.copy_file(root().join("integrations/npm/package.json"), "package.json")?;
    let licences = {
        let _in_project = shell.push_dir(root());
        notices::files(shell, TARGET, &["hlslc-wasm"], "")?
    };
    licences.into_iter().try_for_each(|(name, bytes)| shell.write_file(name, bytes))?;
    Ok(cmd!(shell, "npm pack --silent --pack-destination {out}").run()?)
}

/// A shell in a folder of `integrations`, whose packages have been installed.
pub fn with_dependencies(shell: &Shell, folder: &str) -> Result<Shell> {
    let shell = shell.clone();
    shell.change_dir(root().join("integrations").join(folder));
    cmd!(shell, "npm ci --no-audit --no-fund").run()?;
    Ok(shell)
}
