//! Fits a build to the compilations that stand for real use.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::{Cmd, Shell, cmd};

use crate::training::{self, Job};

/// What only a few tests run is not worth a place.
const FEWEST_USES: u32 = 8;
const BATCH_ROUNDS: u32 = 10;

pub fn build_profile_guided(shell: &Shell, profdata: Option<PathBuf>) -> Result<()> {
    let libraries = PathBuf::from(cmd!(shell, "rustc --print target-libdir").read()?);
    let profdata = profdata.unwrap_or_else(|| libraries.join("../bin/llvm-profdata"));
    cmd!(shell, "{profdata} merge --version")
        .read()
        .context("run `rustup component add llvm-tools`, or give --profdata")?;

    let folder = crate::root().join("target/profile-guided");
    let (counts, profile) = (folder.join("counts"), folder.join("hlslc.profdata"));
    // Both builds name the same packages, so that their functions have the same names.
    let build = |flag: &str, path: &Path| {
        let build =
            cmd!(shell, "cargo build --locked --release --target-dir {folder} -p hlslc-cli -p hlslc-dxcompiler");
        build.env("CARGO_ENCODED_RUSTFLAGS", format!("-C{flag}={}", path.display())).run()
    };
    shell.remove_path(&counts)?;
    build("profile-generate", &counts)?;
    exercise(shell, &folder.join("release/hlslc"), &folder)?;
    cmd!(shell, "{profdata} merge --output {profile} {counts}").run()?;
    Ok(build("profile-use", &profile)?)
}

/// Runs an instrumented program on every job, as often as it counts. The outputs go to `folder`.
pub fn exercise(shell: &Shell, program: &Path, folder: &Path) -> Result<()> {
    for job in training::samples_and_tests()? {
        for _ in 0..job.weight {
            train(shell.cmd(program), &job, folder)?;
        }
    }
    exercise_batches_and_tools(shell, program, &folder.join("batch"))
}

/// Single compilations run neither a session nor the readers of containers, which would then be built for size.
fn exercise_batches_and_tools(shell: &Shell, program: &Path, folder: &Path) -> Result<()> {
    let (samples, mut commands) = (training::samples()?, String::new());
    for (index, job) in samples.iter().enumerate() {
        for (number, variant) in training::VARIANTS.iter().enumerate() {
            let (options, variant, source) = (job.options.join(" "), variant.join(" "), job.source.display());
            writeln!(commands, "{options} {variant} -Fo {index}.{number}\n\t{source}")?;
        }
    }
    for _ in 0..BATCH_ROUNDS {
        shell.remove_path(folder)?;
        let _in_folder = shell.push_dir(shell.create_dir(folder)?);
        shell.write_file("samples.commands", &commands)?;
        cmd!(shell, "{program} --batch samples.commands --jobs 1").ignore_status().output()?;
        for index in 0..samples.len() {
            for action in ["-dumpbin", "--reflect", "--validate"] {
                shell.cmd(program).arg(action).arg(format!("{index}.0")).output()?;
            }
        }
    }
    Ok(())
}

pub fn list_hot_functions(shell: &Shell) -> Result<()> {
    cmd!(shell, "cargo build --locked --release").run()?;
    let folder = shell.create_temp_dir()?;
    let (trace, mut uses) = (folder.path().join("trace"), BTreeMap::<String, u32>::new());
    for job in training::samples_and_tests()? {
        let valgrind = cmd!(shell, "valgrind --tool=callgrind --demangle=no --compress-strings=no");
        train(
            valgrind.arg(format!("--callgrind-out-file={}", trace.display())).arg("target/release/hlslc"),
            &job,
            folder.path(),
        )?;
        for name in shell.read_file(&trace)?.lines().filter_map(rust_function).collect::<BTreeSet<_>>() {
            *uses.entry(name.to_owned()).or_default() += job.weight;
        }
    }
    let mut hot: Vec<_> = uses.into_iter().filter(|&(_, uses)| uses >= FEWEST_USES).collect();
    // Coarse ranks keep the list stable, and the functions of a module together.
    hot.sort_by_key(|&(_, uses)| Reverse(uses.isqrt() / 3));
    let list: String = hot.into_iter().map(|(name, _)| name + "\n").collect();
    Ok(shell.write_file("crates/dev/link-order/hot-functions.txt", list)?)
}

/// A failed compilation trains as well as any.
fn train(program: Cmd<'_>, job: &Job, folder: &Path) -> Result<()> {
    program.args(&job.options).arg(&job.source).arg("-Fo").arg(folder.join("training.out")).ignore_status().output()?;
    Ok(())
}

/// The mangled name on a line of a trace, without what Callgrind and LLVM append to it.
fn rust_function(line: &str) -> Option<&str> {
    const HASH: &str = "17h0123456789abcdefE";
    let name = line.strip_prefix("fn=").filter(|name| name.starts_with("_ZN"))?;
    let name = name.get(..name.rfind("17h")? + HASH.len())?;
    name.ends_with('E').then_some(name)
}

#[test]
fn only_rust_names_are_listed() {
    assert_eq!(rust_function("fn=_ZN1a17h0123456789abcdefE.llvm.1'2"), Some("_ZN1a17h0123456789abcdefE"));
    assert_eq!(rust_function("fn=memcpy"), None);
}
