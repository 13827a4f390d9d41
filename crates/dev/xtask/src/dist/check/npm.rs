//! Tests the npm package in Node and in Chromium.

use anyhow::Result;
use xshell::cmd;

use super::trial::{Trial, copy_folder};
use crate::dist::{self, VERSION, name_of};
use crate::root;

pub fn check(trial: &Trial<'_>) -> Result<()> {
    let (shell, package) = (&trial.shell, dist::folder().join(format!("hlslc-{VERSION}.tgz")));
    shell.write_file("package.json", r#"{ "private": true, "type": "module" }"#)?;
    cmd!(shell, "npm install --offline --no-audit --no-fund {package}").run()?;
    let command = shell.current_dir().join("node_modules/.bin/hlslc");
    trial.compare("the npm package's command", || shell.cmd(&command))?;
    copy_folder(shell, "integrations/npm/tests", "tests")?;
    shell.copy_file(root().join("docs/javascript.md"), "manual.md")?;
    let tests =
        crate::files("integrations/npm/tests/*.test.js")?.into_iter().map(|it| format!("tests/{}", name_of(&it)));
    Ok(cmd!(shell, "node --test {tests...}").run()?)
}
