//! `cargo xtask`: what developers and CI run. It installs no system packages; `.ci/run` does that for Debian.

mod check;
mod comparison;
#[cfg(feature = "dist")]
mod dist;
mod integrations;
mod round_trip;
mod training;
mod tuning;
mod windows;
mod wine;

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Parser;
use xshell::Shell;

#[derive(Parser)]
#[command(name = "cargo xtask", about = "Checks, special builds and comparisons")]
enum Task {
    /// Check formatting and lints, and run the tests that need only Rust
    Check,
    /// Test with Ninja, Make and Neovim
    CheckTools,
    /// Lint and test the files for CMake, MSBuild, Bazel and VS Code, with the tools that .ci/integrations installs
    CheckIntegrations(integrations::Choice),
    /// Test the feature `llvm`, with LLVM 14
    CheckLlvm,
    /// Test a release build under LLVM's lit, and through the clients of the library, slangc among them
    CheckRelease {
        /// The lit script
        #[arg(long, default_value = "lit")]
        lit: PathBuf,
    },
    /// Run the tests that ask DXC
    CheckReference,
    /// Cross-build hlslc.exe and dxcompiler.dll with MinGW, into target/x86_64-pc-windows-gnu
    BuildWindows {
        /// Arguments for `cargo build`
        #[arg(allow_hyphen_values = true)]
        arguments: Vec<String>,
    },
    /// Check under Wine that the Windows build gives the same bytes as the Linux program
    CheckWindows(windows::Builds),
    /// Run one client against our library and DXC's, and check that the docs list exactly what differs
    CompareLibraries(comparison::Libraries),
    /// Check that each shader of a list is the same after listing, assembling and listing again
    RoundTrip(round_trip::Cases),
    /// Build into target/profile-guided/release, optimised for the paths that the samples and tests take
    BuildProfileGuided {
        /// The llvm-profdata of the LLVM that `rustc -vV` names [default: that of `rustup component add llvm-tools`]
        #[arg(long)]
        profdata: Option<PathBuf>,
    },
    /// Build the archives and packages of a release into target/dist
    #[cfg(feature = "dist")]
    Dist(dist::Choice),
    /// Install what `dist` has built outside the project, and check that it gives the same bytes as the program
    #[cfg(feature = "dist")]
    CheckDist(dist::check::Choice),
    /// Check the lints and types of the bindings, and the types of the build with Microsoft's toolchain
    #[cfg(feature = "dist")]
    LintDist,
    /// Rewrite the list of functions that the linker puts side by side, with Valgrind
    ListHotFunctions,
}

fn main() -> Result<()> {
    let (task, shell) = (Task::parse(), &Shell::new()?);
    shell.change_dir(root());
    match task {
        Task::Check => check::basics(shell),
        Task::CheckTools => check::with_tools(shell),
        Task::CheckIntegrations(choice) => integrations::check(shell, &choice),
        Task::CheckLlvm => check::with_llvm(shell),
        Task::CheckRelease { lit } => check::release(shell, &lit),
        Task::CheckReference => check::with_reference(shell),
        Task::BuildWindows { arguments } => windows::build(shell, &arguments),
        Task::CheckWindows(builds) => windows::check(shell, &builds),
        Task::CompareLibraries(libraries) => comparison::run(shell, &libraries),
        Task::RoundTrip(cases) => round_trip::run(shell, &cases),
        Task::BuildProfileGuided { profdata } => tuning::build_profile_guided(shell, profdata),
        #[cfg(feature = "dist")]
        Task::Dist(choice) => dist::build(shell, &choice),
        #[cfg(feature = "dist")]
        Task::CheckDist(choice) => dist::check::run(shell, &choice),
        #[cfg(feature = "dist")]
        Task::LintDist => dist::lint::run(shell),
        Task::ListHotFunctions => tuning::list_hot_functions(shell),
    }
}

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(3).expect("this crate is in crates/dev")
}

/// The files of the project that match `pattern`, in order.
fn files(pattern: &str) -> Result<Vec<PathBuf>> {
    let root = glob::Pattern::escape(&root().to_string_lossy());
    Ok(glob::glob(&format!("{root}/{pattern}"))?.collect::<Result<_, _>>()?)
}

/// Reads a path argument, which must exist and stays valid in any folder.
fn existing(path: &str) -> std::io::Result<PathBuf> {
    Path::new(path).canonicalize()
}
