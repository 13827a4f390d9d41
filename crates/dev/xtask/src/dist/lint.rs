//! The lints and type checks of the code that only `dist` builds.

use anyhow::Result;
use xshell::{Shell, cmd};

use super::platform::MSVC;
use super::{npm, tools};

pub fn run(shell: &Shell) -> Result<()> {
    let packages = ["--package=hlslc-python", "--package=hlslc-wasm", "--package=xtask", "--features=xtask/dist"];
    cmd!(shell, "cargo clippy --locked --no-deps {packages...} -- -D warnings").run()?;
    python(&shell.clone())?;
    let javascript = &npm::with_dependencies(shell, "npm")?;
    cmd!(javascript, "npm run lint").run()?;
    msvc(&shell.clone())
}

fn python(shell: &Shell) -> Result<()> {
    tools::use_python_packages(shell, tools::PYTHON_LINTERS)?;
    shell.change_dir("integrations/python");
    cmd!(shell, "ruff check").run()?;
    cmd!(shell, "ruff format --check").run()?;
    Ok(cmd!(shell, "mypy").run()?)
}

/// It leaves out the language server, whose parser needs Microsoft's C compiler.
fn msvc(shell: &Shell) -> Result<()> {
    tools::use_rust(shell, MSVC)?;
    let packages = ["--package=hlslc-cli", "--package=hlslc-dxcompiler", "--no-default-features"];
    Ok(cmd!(shell, "cargo check --locked {packages...} --target {MSVC}").run()?)
}
