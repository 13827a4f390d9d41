//! Installs into `target` the tools that a release is built with, at fixed versions.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use super::platform::{GLIBC, Platform, System};
use crate::root;

/// 1.95 miscompiles optimised builds; docs/contributing/architecture.md says how.
const RUST: &str = "1.94.0";

pub const MATURIN: &[&str] = &["maturin==1.17.3"];
pub const ZIG: &[&str] = &["cargo-zigbuild==0.24.1", "ziglang==0.17.1"];
pub const PYTHON_LINTERS: &[&str] = &["mypy==2.5.0", "ruff==0.17.8"];

pub const RUST_REMAPPING: &str = "--remap-path-prefix";

pub const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

fn toolchain() -> PathBuf {
    root().join(format!("target/toolchain-{RUST}"))
}

fn rust_prefix() -> PathBuf {
    if cfg!(windows) { toolchain().join("Library") } else { toolchain() }
}

/// Makes conda-forge's Rust the shell's, with the standard library for `triple` if it has one.
pub fn use_rust(shell: &Shell, triple: &str) -> Result<()> {
    let (prefix, host) = (toolchain(), Platform::host()?);
    let install = |command: &str, packages: &[String]| {
        cmd!(shell, "micromamba {command} --yes --quiet --prefix {prefix} --channel conda-forge {packages...}").run()
    };
    let has_library = |triple: &str| rust_prefix().join("lib/rustlib").join(triple).exists();
    let mut packages = vec![format!("rust={RUST}")];
    if host.system == System::Linux {
        packages.push(format!("sysroot_linux-{}={GLIBC}", host.processor().replace("x86_64", "64")));
    }
    if triple != crate::windows::TARGET {
        packages.push(format!("rust-std-{triple}={RUST}"));
    }
    if !has_library(host.triple) {
        install("create", &packages).context("this needs micromamba")?;
    } else if triple != crate::windows::TARGET && !has_library(triple) {
        install("install", &packages)?;
    }
    put_on_path(shell, &rust_prefix().join("bin"))?;
    // The Cargo that has started this program has named itself.
    shell.set_var("CARGO", rust_prefix().join("bin").join(format!("cargo{}", env::consts::EXE_SUFFIX)));
    Ok(())
}

/// An old C library for this machine, if it runs Linux, to link against.
pub fn sysroot() -> PathBuf {
    toolchain().join(format!("{}-conda-linux-gnu/sysroot", env::consts::ARCH))
}

pub fn llvm(tool: &str) -> Result<PathBuf> {
    Ok(rust_prefix().join(format!("lib/rustlib/{}/bin/llvm-{tool}", Platform::host()?.triple)))
}

/// The flags that keep this machine's folders out of a build. `option` is a compiler's name for that.
pub fn path_remappings(shell: &Shell, option: &str) -> Result<Vec<String>> {
    let cargo_home = shell.var_os("CARGO_HOME").map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(".cargo")));
    let registries = shell.read_dir(cargo_home.context("Cargo has no home")?.join("registry/src"))?;
    // Of two that match, the later applies.
    let names = registries.into_iter().map(|folder| (folder, "/crates")).chain([(root().into(), "/hlslc")]);
    Ok(names.map(|(folder, name)| format!("{option}={}={name}", folder.display())).collect())
}

/// The assertions of the language server's parser name its files.
pub fn remap_c_paths(shell: &Shell) -> Result<()> {
    let flags = path_remappings(shell, "-ffile-prefix-map")?;
    shell.set_var("CC_SHELL_ESCAPED_FLAGS", "1");
    shell.set_var("CFLAGS", Vec::from_iter(flags.iter().map(|flag| format!("{flag:?}"))).join(" "));
    Ok(())
}

/// Cargo's argument that adds `flags` to those of `triple`.
pub fn rust_flags(triple: &str, flags: &[String]) -> String {
    format!("--config=target.{triple}.rustflags = {}", serde_json::Value::from(flags))
}

/// Puts the programs of these packages on the shell's path.
pub fn use_python_packages(shell: &Shell, packages: &[&str]) -> Result<()> {
    let programs = virtual_environment(shell, &root().join("target/python-tools"))?;
    cmd!(shell, "{programs}/python -m pip install --quiet --disable-pip-version-check {packages...}").run()?;
    put_on_path(shell, &programs)
}

/// Makes one unless it exists, and returns the folder of its programs.
pub fn virtual_environment(shell: &Shell, folder: &Path) -> Result<PathBuf> {
    let programs = folder.join(if cfg!(windows) { "Scripts" } else { "bin" });
    if !programs.join(format!("pip{}", env::consts::EXE_SUFFIX)).exists() {
        cmd!(shell, "{PYTHON} -m venv {folder}").run()?;
    }
    Ok(programs)
}

fn put_on_path(shell: &Shell, folder: &Path) -> Result<()> {
    let path = shell.var_os("PATH").unwrap_or_default();
    shell.set_var("PATH", env::join_paths([folder.to_owned()].into_iter().chain(env::split_paths(&path)))?);
    Ok(())
}
