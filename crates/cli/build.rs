//! Links the program statically on GNU/Linux where the C library allows it: the dynamic loader takes longer than a
//! typical shader does.
//!
//! `crt-static` cannot do this, as it applies to a whole build, procedural macros and shared libraries included. Instead
//! each shared library that the standard library asks for is shadowed by a linker script that names its archives.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

const SHARED_LIBRARIES: [&str; 7] = ["c", "dl", "gcc_s", "m", "pthread", "rt", "util"];
const ARCHIVES: [&str; 4] = ["libc.a", "libm.a", "libgcc.a", "libgcc_eh.a"];

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rerun-if-env-changed=HLSLC_LINK_DYNAMICALLY");
    hlslc_link_order::arrange("bins")?;
    let Some(archives) =
        wants_static_link().then(|| ARCHIVES.iter().map(|name| find_archive(name)).collect()).flatten()
    else {
        return Ok(());
    };
    let folder = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    write_scripts(&folder, archives)?;
    for argument in [&format!("-L{}", folder.display()), "-static", "-no-pie"] {
        println!("cargo::rustc-link-arg-bins={argument}");
    }
    Ok(())
}

fn wants_static_link() -> bool {
    let overrides = ["HLSLC_LINK_DYNAMICALLY", "CARGO_FEATURE_LLVM"];
    hlslc_link_order::has_default_gnu_linker()
        && overrides.iter().all(|name| env::var_os(name).is_none_or(|value| value.is_empty()))
}

/// The quoted path of an archive that the system's linker driver knows.
fn find_archive(name: &str) -> Option<String> {
    let output = Command::new("cc").arg(format!("-print-file-name={name}")).output().ok()?;
    let path = String::from_utf8(output.stdout).ok()?.trim().to_owned();
    Path::new(&path).is_absolute().then(|| format!("\"{path}\""))
}

fn write_scripts(folder: &Path, archives: Vec<String>) -> io::Result<()> {
    let script = format!("GROUP({})\n", archives.join(" "));
    SHARED_LIBRARIES.iter().try_for_each(|name| fs::write(folder.join(format!("lib{name}.so")), &script))
}
