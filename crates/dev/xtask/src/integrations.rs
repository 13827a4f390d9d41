//! Checks the files for build systems and VS Code in the tools that they are for.

use anyhow::Result;
use xshell::{Shell, cmd};

/// The filter that selects their tests among those of `builds`.
pub const TESTS: &str = "integrations::";

#[derive(clap::Args)]
pub struct Choice {
    /// Also try the extension in code-server, with Chromium
    #[arg(long)]
    editor: bool,
}

pub fn check(shell: &Shell, choice: &Choice) -> Result<()> {
    cmd!(shell, "buildifier -mode=check -lint=warn -r integrations/bazel").run()?;
    let modules = crate::files("integrations/cmake/*.cmake")?;
    cmd!(shell, "cmake-lint --line-width 120 --tab-size 4 -- {modules...}").run()?;
    cmd!(shell, "cargo build --locked --package hlslc-dxcompiler").run()?;
    cmd!(shell, "cargo test --locked --test builds {TESTS} -- --ignored").run()?;
    check_extension(shell, choice)
}

fn check_extension(shell: &Shell, choice: &Choice) -> Result<()> {
    let scratch = shell.create_temp_dir()?;
    let vsix = scratch.path().join("hlslc.vsix");
    shell.change_dir("integrations/vscode");
    cmd!(shell, "npm ci --no-audit --no-fund").run()?;
    cmd!(shell, "npm run lint").run()?;
    cmd!(shell, "npm run package -- --out {vsix}").run()?;
    if choice.editor {
        let program = crate::root().join("target/debug/hlslc");
        cmd!(shell, "npm test").env("HLSLC_PROGRAM", program).env("HLSLC_VSIX", vsix).run()?;
    }
    Ok(())
}
