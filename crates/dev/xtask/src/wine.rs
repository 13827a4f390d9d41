//! Running Rust programs for Windows under Wine.

use anyhow::Result;
use xshell::{Shell, TempDir, cmd};

/// Rust's standard library needs this function of Windows 10, which Wine 8 lacks.
const RANDOM_NUMBERS: &str = "
char SystemFunction036(void *, unsigned long);
int ProcessPrng(void *bytes, unsigned long long size) { return SystemFunction036(bytes, size); }
";

/// Moves the shell to a new folder from which `wine` runs such programs.
pub fn prepare(shell: &Shell) -> Result<TempDir> {
    let folder = shell.create_temp_dir()?;
    shell.change_dir(folder.path());
    let prefix = shell.var_os("WINEPREFIX").unwrap_or_else(|| crate::root().join("target/wine").into());
    shell.set_var("WINEPREFIX", shell.create_dir(prefix)?);
    shell.set_var("WINEDEBUG", "-all");
    shell.set_var("WINEDLLOVERRIDES", "mscoree,mshtml,winedbg.exe=");
    cmd!(shell, "x86_64-w64-mingw32-gcc -shared -x c - -o bcryptprimitives.dll").stdin(RANDOM_NUMBERS).run()?;
    // Otherwise each program would start Wine's services again. It fails if they are running.
    cmd!(shell, "wineserver --persistent=5").ignore_status().run()?;
    Ok(folder)
}
