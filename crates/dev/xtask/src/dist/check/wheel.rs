//! Tests the wheel in a virtual environment.

use anyhow::{Result, bail};
use xshell::cmd;

use super::trial::{Trial, copy_folder};
use crate::dist::platform::Platform;
use crate::dist::tools;
use crate::root;

pub fn check(trial: &Trial<'_>, platform: Platform) -> Result<()> {
    let shell = &trial.shell;
    let [wheel] = &crate::files(&platform.wheels())?[..] else { bail!("run `cargo xtask dist wheel` first") };
    let programs = tools::virtual_environment(shell, &shell.current_dir().join("environment"))?;
    cmd!(shell, "{programs}/python -m pip install --quiet --disable-pip-version-check --no-index {wheel}").run()?;
    trial.compare("the wheel's command", || shell.cmd(programs.join("hlslc")))?;
    copy_folder(shell, "integrations/python/tests", "tests")?;
    shell.copy_file(root().join("docs/python.md"), "manual.md")?;
    Ok(cmd!(shell, "{programs}/python -m unittest discover --start-directory tests").run()?)
}
