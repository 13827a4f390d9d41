//! The lints and tests, grouped by what they need installed.

use std::path::Path;

use anyhow::Result;
use xshell::{Shell, cmd};

pub fn basics(shell: &Shell) -> Result<()> {
    cmd!(shell, "cargo fmt --all --check").run()?;
    cmd!(shell, "cargo clippy --locked --all-targets -- -D warnings").run()?;
    Ok(cmd!(shell, "cargo test --locked").run()?)
}

pub fn with_tools(shell: &Shell) -> Result<()> {
    let others = crate::integrations::TESTS;
    Ok(cmd!(shell, "cargo test --locked --test builds --test neovim -- --ignored --skip {others}").run()?)
}

pub fn with_llvm(shell: &Shell) -> Result<()> {
    let packages = ["-p", "hlslc-cli", "-p", "hlslc-llvm-bridge"];
    cmd!(shell, "cargo clippy --locked {packages...} --features llvm --all-targets -- -D warnings").run()?;
    Ok(cmd!(shell, "cargo test --locked -p hlslc-cli --features llvm --test lit").run()?)
}

pub fn release(shell: &Shell, lit: &Path) -> Result<()> {
    cmd!(shell, "cargo build --locked --release").run()?;
    match lit.extension() {
        Some(extension) if extension == "py" => cmd!(shell, "python3 {lit}"),
        _ => shell.cmd(lit),
    }
    .args(["--succinct", "--verbose", "tests"])
    .run()?;
    shell.set_var("HLSLC_LIBRARY_FOLDER", crate::root().join("target/release"));
    cmd!(shell, "cargo test --locked --test clients -- --include-ignored --skip threads").run()?;
    // It measures the memory of the process, and so runs alone.
    Ok(cmd!(shell, "cargo test --locked --test clients -- --ignored threads").run()?)
}

pub fn with_reference(shell: &Shell) -> Result<()> {
    Ok(cmd!(shell, "cargo test --locked --test linking --test debug -- --ignored").run()?)
}
