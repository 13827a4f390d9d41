//! Compiles the program and the libraries for one platform.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use xshell::{Cmd, Shell, cmd};

use super::platform::{GLIBC, MACOS, Platform, System};
use super::{Choice, tools};
use crate::{root, tuning, windows};

const PROFILE: &str = "shipped";
/// Stands in for Apple's SDK, by naming what `--watch` imports. Zig knows only the C library.
const FRAMEWORKS: &str = "crates/dev/xtask/frameworks";

pub struct Builder {
    /// Has the toolchain on its path.
    pub shell: Shell,
    pub platform: Platform,
    pub is_quick: bool,
    /// Shares the developer's toolchain and `target/debug`, and so runs only on machines like this one.
    pub is_plain: bool,
    /// What every `cargo rustc` is told.
    pub arguments: Vec<String>,
    outputs: PathBuf,
}

impl Builder {
    pub fn new(shell: &Shell, platform: Platform, choice: &Choice) -> Result<Builder> {
        let (shell, triple, is_plain) = (shell.clone(), platform.triple, choice.quick && platform.is_host());
        let (arguments, outputs) = (vec!["--locked".to_owned()], root().join("target/debug"));
        let mut builder = Builder { shell, platform, is_quick: choice.quick, is_plain, arguments, outputs };
        if is_plain {
            cmd!(builder.shell, "cargo build --locked").run()?;
            return Ok(builder);
        }
        let shell = &builder.shell;
        ensure!(platform.is_host() || platform.system != System::Msvc, "{triple} can only be built on Windows");
        tools::use_rust(shell, triple)?;
        cmd!(shell, "cargo fetch --locked").run()?;
        // Otherwise the features, and with them the names of functions, would depend on the package. The profile, which
        // is the program's, would not fit the libraries. The setting is unstable, but the toolchain is fixed.
        shell.set_var("RUSTC_BOOTSTRAP", "1");
        shell.set_var("CARGO_UNSTABLE_FEATURE_UNIFICATION", "true");
        shell.set_var("CARGO_RESOLVER_FEATURE_UNIFICATION", "workspace");
        let mut flags = tools::path_remappings(shell, tools::RUST_REMAPPING)?;
        if platform.system != System::Msvc {
            tools::remap_c_paths(shell)?;
        }
        match platform.system {
            System::MinGw => {
                builder.arguments.extend(windows::standard_library(shell)?);
                flags.push("-Clink-arg=-Wl,--no-insert-timestamp".to_owned());
            }
            // Otherwise the program would need Visual C++'s redistributable.
            System::Msvc => flags.extend(["-Ctarget-feature=+crt-static", "-Clink-arg=/Brepro"].map(String::from)),
            System::MacOs => {
                // Otherwise Zig and the C compiler would ask for a recent one.
                shell.set_var("MACOSX_DEPLOYMENT_TARGET", MACOS);
                if builder.uses_zig() && shell.var_os("SDKROOT").is_none() {
                    flags.push(format!("-Lframework={}", root().join(FRAMEWORKS).display()));
                }
            }
            System::Linux => {}
        }
        if builder.uses_zig() {
            tools::use_python_packages(shell, tools::ZIG)?;
        }
        let (profile, folder) = if choice.quick { ("dev", "debug") } else { (PROFILE, PROFILE) };
        builder.arguments.extend([format!("--profile={profile}"), tools::rust_flags(triple, &flags)]);
        builder.outputs = root().join("target").join(triple).join(folder);
        if platform.is_host() {
            let profile = super::folder().join(platform.stem() + ".profdata");
            if !choice.keep_profile {
                builder.train(&profile)?;
            }
            builder.arguments.push(tools::rust_flags(triple, &[format!("-Cprofile-use={}", profile.display())]));
        }
        Ok(builder)
    }

    pub fn uses_zig(&self) -> bool {
        !self.platform.is_host() && self.platform.system != System::MinGw
    }

    /// Cargo's `--target`, if the build has one.
    pub fn target(&self) -> Option<String> {
        (!self.is_plain).then(|| format!("--target={}", self.platform.triple))
    }

    fn cargo(&self, package: &str) -> Cmd<'_> {
        let (shell, arguments) = (&self.shell, &self.arguments);
        let cargo = if self.uses_zig() { "cargo-zigbuild" } else { "cargo" };
        let is_versioned = self.uses_zig() && self.platform.system == System::Linux;
        let target = self.target().map(|target| if is_versioned { format!("{target}.{GLIBC}") } else { target });
        cmd!(shell, "{cargo} rustc --package {package} {target...} {arguments...}")
    }

    fn train(&self, profile: &std::path::Path) -> Result<()> {
        let (shell, triple, folder) = (&self.shell, self.platform.triple, root().join("target/instrumented"));
        let counts = folder.join("counts");
        shell.remove_path(&counts)?;
        let flags = tools::rust_flags(triple, &[format!("-Cprofile-generate={}", counts.display())]);
        self.cargo("hlslc-cli").args(["--bin=hlslc", &flags, "--target-dir"]).arg(&folder).run()?;
        tuning::exercise(shell, &folder.join(triple).join(PROFILE).join(self.platform.program()), &folder)?;
        Ok(shell.cmd(tools::llvm("profdata")?).args(["merge", "--output"]).arg(profile).arg(counts).run()?)
    }

    pub fn program(&self) -> Result<Vec<u8>> {
        if !self.is_plain {
            self.cargo("hlslc-cli").arg("--bin=hlslc").run()?;
        }
        Ok(self.shell.read_binary_file(self.outputs.join(self.platform.program()))?)
    }

    /// Each with its path in an archive.
    pub fn libraries(&self) -> Result<Vec<(String, Vec<u8>)>> {
        let name = match self.platform.system {
            System::Linux => Some("-Clink-arg=-Wl,-soname,libdxcompiler.so"),
            System::MacOs => Some("-Clink-arg=-Wl,-install_name,@rpath/libdxcompiler.dylib"),
            System::Msvc | System::MinGw => None,
        };
        if !self.is_plain {
            self.cargo("hlslc-dxcompiler").args(["--lib", "--"]).args(name).args(self.library_flags()).run()?;
            self.require_old_glibc()?;
        }
        let read = |&path: &&str| {
            let bytes = self.shell.read_binary_file(self.outputs.join(super::name_of(path.as_ref())))?;
            Ok((path.to_owned(), bytes))
        };
        self.platform.libraries().iter().map(read).collect()
    }

    fn require_old_glibc(&self) -> Result<()> {
        if self.platform.system != System::Linux {
            return Ok(());
        }
        let files = ["hlslc", "libdxcompiler.so"].map(|name| self.outputs.join(name));
        let listing = self.shell.cmd(tools::llvm("readobj")?).arg("--version-info").args(files).read()?;
        let numbers = |version: &str| Vec::from_iter(version.split('.').map(|it| it.parse().unwrap_or(u32::MAX)));
        for version in listing.lines().filter_map(|line| line.trim().strip_prefix("Name: GLIBC_")) {
            ensure!(numbers(version) <= numbers(GLIBC), "the build needs glibc {version}, and not just {GLIBC}");
        }
        Ok(())
    }

    /// A build on Linux links the program statically, which needs the machine's own linker.
    pub fn is_native_linux(&self) -> bool {
        self.platform.is_host() && self.platform.system == System::Linux && !self.is_plain
    }

    /// What `rustc` is told for a shared library alone.
    pub fn library_flags(&self) -> Vec<String> {
        let sysroot = tools::sysroot().display().to_string();
        let old_glibc = [
            format!("-Clink-arg=--sysroot={sysroot}"),
            format!("-Clink-arg=-B{sysroot}/usr/lib64"),
            format!("-Lnative={sysroot}/usr/lib64"),
        ];
        if self.is_native_linux() { old_glibc.into() } else { Vec::new() }
    }

    /// The licences of a package that has the program and the crate `library`, each with its name.
    pub fn licences(&self, library: &str) -> Result<Vec<(String, Vec<u8>)>> {
        let runtime = match self.platform.system {
            System::Linux if self.is_native_linux() => super::notices::for_static_glibc(&self.shell)?,
            System::MinGw => super::notices::FOR_MINGW.to_owned(),
            _ => String::new(),
        };
        super::notices::files(&self.shell, self.platform.triple, &["hlslc-cli", library], &runtime)
    }
}
