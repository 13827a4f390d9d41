//! For build scripts: has the linker put the functions that a compile runs side by side, and merge identical ones.
//!
//! A compile runs most of its code once, so each page of code costs a fault in a new process and a miss in a running
//! one. `cargo xtask list-hot-functions` writes the list. A stale list costs a little speed and nothing else.
//!
//! Internal to hlslc: this crate has no stable interface.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs, io};

/// Mangled names, the most often needed first.
const HOT_FUNCTIONS: &str = include_str!("../hot-functions.txt");

/// Tells Cargo how to link the `targets` of the calling package: `bins` or `cdylib`.
pub fn arrange(targets: &str) -> io::Result<()> {
    if setting("PROFILE") != "release" || !has_default_gnu_linker() {
        return Ok(());
    }
    let folder = PathBuf::from(setting("OUT_DIR"));
    let script = folder.join("layout.ld");
    fs::write(&script, linker_script(HOT_FUNCTIONS))?;
    for argument in [format!("-T{}", script.display()), "-Wl,--icf=all".to_owned()] {
        if linker_takes(&argument, &folder)? {
            println!("cargo::rustc-link-arg-{targets}={argument}");
        }
    }
    Ok(())
}

/// Whether this is a native build for GNU/Linux. Custom linkers and flags, such as sanitisers, are the builder's own
/// business.
pub fn has_default_gnu_linker() -> bool {
    let is_native_gnu = setting("TARGET") == setting("HOST") && setting("TARGET").ends_with("-linux-gnu");
    let flags = setting("CARGO_ENCODED_RUSTFLAGS");
    let is_harmless = |flag: &str| ["-Cprofile-use=", "--remap-path-prefix="].iter().any(|it| flag.starts_with(it));
    let has_own_flags = flags.split('\x1f').any(|flag| !flag.is_empty() && !is_harmless(flag));
    is_native_gnu && !has_own_flags && setting("RUSTC_LINKER").is_empty()
}

fn setting(name: &str) -> String {
    env::var(name).unwrap_or_default()
}

/// The hash that ends a name changes with the toolchain and the features, so each name is given once more without it.
fn linker_script(functions: &str) -> String {
    const HASH_BYTES: usize = "0123456789abcdefE".len();
    let stems: Vec<_> = functions.lines().map(|name| &name[..name.len() - HASH_BYTES]).collect();
    let gather = |section: &str, prefixes: &[&str], place: &str| {
        let mut script = format!("SECTIONS {{ {section} : {{\n");
        for name in functions.lines().chain(stems.iter().copied()) {
            script.extend(prefixes.iter().map(|prefix| format!("*({section}{prefix}{name}*)\n")));
        }
        script + &format!("}} }} INSERT {place};\n")
    };
    // A function's jump tables are in sections named after it, as its code is.
    gather(".text", &[".", ".unlikely.", ".hot."], "AFTER .init")
        + &gather(".rodata", &[".", "..Lswitch.table."], "BEFORE .eh_frame_hdr")
}

/// Which linker `rustc` uses depends on how it was built, so this links an empty program to find out.
fn linker_takes(argument: &str, folder: &Path) -> io::Result<bool> {
    fs::write(folder.join("empty.rs"), "fn main() {}")?;
    let mut rustc = Command::new(setting("RUSTC"));
    rustc.current_dir(folder).arg("empty.rs").arg(format!("-Clink-arg={argument}")).stderr(Stdio::null());
    Ok(rustc.status()?.success())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_script_gathers_code_and_tables_in_the_order_of_the_list() {
        let script = linker_script("b17h0000000000000000E\na17h1111111111111111E\n");
        let patterns = [".text.b17h0000", ".text.unlikely.a17h1111", ".text.b17h*", ".text.a17h*", ".rodata.b17h0000"];
        assert!(patterns.map(|pattern| script.find(pattern).unwrap()).is_sorted());
    }

    #[test]
    fn no_listed_name_can_break_the_script() {
        let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"_.$".contains(&byte);
        assert!(HOT_FUNCTIONS.lines().all(|name| name.starts_with("_ZN") && name.bytes().all(is_plain)));
    }
}
