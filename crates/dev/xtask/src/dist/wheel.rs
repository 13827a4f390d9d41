//! The wheel of one platform. Its `hlslc` command is the program itself, which starts far sooner than Python does.

use anyhow::Result;
use xshell::cmd;

use super::native::Builder;
use super::platform::System;
use super::tools;
use crate::root;

pub fn build(builder: &Builder, program: &[u8]) -> Result<()> {
    let (shell, platform, arguments) = (&builder.shell.clone(), builder.platform, &builder.arguments);
    tools::use_python_packages(shell, tools::MATURIN)?;
    shell.change_dir("integrations/python");
    shell.remove_path("staged")?;
    shell.write_file("staged/README.md", shell.read_file(root().join("docs/python.md"))?)?;
    for (name, bytes) in builder.licences("hlslc-python")? {
        shell.write_file(format!("staged/licenses/{name}"), bytes)?;
    }
    let script = shell.current_dir().join("staged/data/scripts").join(platform.program());
    shell.write_file(&script, program)?;
    #[cfg(unix)]
    std::fs::set_permissions(script, std::os::unix::fs::PermissionsExt::from_mode(0o755))?;

    crate::files(&platform.wheels())?.iter().try_for_each(|earlier| shell.remove_path(earlier))?;
    let compatibility: &[&str] = match platform.system {
        System::Linux if builder.is_plain => &["--compatibility=linux", "--auditwheel=skip"],
        System::Linux => &["--compatibility=manylinux2014", "--auditwheel=check"],
        _ => &[],
    };
    let (out, target, zig) = (super::folder(), builder.target(), builder.uses_zig().then_some("--zig"));
    let maturin = cmd!(shell, "maturin build --out {out} {compatibility...} {target...} {zig...} {arguments...} --");
    maturin.args(builder.library_flags()).run()?;
    Ok(shell.remove_path("staged")?)
}
