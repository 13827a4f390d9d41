//! The build for Windows, and the check that it gives the same bytes as that for Linux.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use xshell::{Cmd, Shell, cmd};

use crate::{existing, root, training, wine};

pub const TARGET: &str = "x86_64-pc-windows-gnu";

pub fn build(shell: &Shell, arguments: &[String]) -> Result<()> {
    let library = standard_library(shell)?;
    Ok(cmd!(shell, "cargo build --target {TARGET} -p hlslc-cli -p hlslc-dxcompiler {library...} {arguments...}")
        .run()?)
}

/// The arguments that give Cargo a standard library. Where the toolchain has none for the target, it is built from
/// conda-forge's copy of the source.
pub fn standard_library(shell: &Shell) -> Result<Vec<String>> {
    if shell.path_exists(cmd!(shell, "rustc --print target-libdir --target {TARGET}").read()?) {
        return Ok(Vec::new());
    }
    let version = cmd!(shell, "rustc --version").read()?;
    let version = version.split(' ').nth(1).context("rustc tells no version")?;
    let prefix = root().join(format!("target/rust-src-{version}"));
    let (library, startup) = (prefix.join("lib/rustlib/src/rust/library"), prefix.join("startup"));
    shell.set_var("RUSTC_BOOTSTRAP", "1");
    if !startup.join("rsend.o").exists() {
        cmd!(
            shell,
            "micromamba create --yes --quiet --no-deps --prefix {prefix} --channel conda-forge rust-src={version}"
        )
        .run()?;
        // Every program is linked with these two objects, which -Zbuild-std does not make.
        for name in ["rsbegin", "rsend"] {
            cmd!(
                shell,
                "rustc --target {TARGET} --emit obj --cap-lints allow --out-dir {startup} {library}/rtstartup/{name}.rs"
            )
            .run()?;
        }
    }
    shell.set_var("__CARGO_TESTS_ONLY_SRC_ROOT", library);
    Ok(vec!["-Zbuild-std".into(), format!("--config=target.{TARGET}.rustflags = ['-L', '{}']", startup.display())])
}

#[derive(clap::Args)]
pub struct Builds {
    /// The program for Linux
    #[arg(value_parser = existing)]
    pub linux: PathBuf,
    /// The folder of the build for Windows
    #[arg(value_parser = existing)]
    pub windows: PathBuf,
    /// A program written for Microsoft's dxcompiler.dll, which takes `compile FILE ARGUMENTS... -Fo OUTPUT`
    #[arg(value_parser = existing)]
    pub host: Option<PathBuf>,
}

pub fn check(shell: &Shell, builds: &Builds) -> Result<()> {
    let _folder = wine::prepare(shell)?;
    for sample in crate::files("hlsl-samples/**/*")?.iter().filter(|path| path.is_file()) {
        shell.write_file(sample.strip_prefix(root().join("hlsl-samples"))?, shell.read_binary_file(sample)?)?;
    }
    for name in ["hlslc.exe", "dxcompiler.dll"] {
        shell.copy_file(builds.windows.join(name), name)?;
    }
    if let Some(host) = &builds.host {
        shell.copy_file(host, "host.exe")?;
    }
    let jobs = command_lines(shell)?;
    for job in &jobs {
        check_job(shell, builds, job)?;
    }
    check_batch(shell, &builds.linux, &jobs)?;
    check_c_api(shell, &builds.linux, Path::new("dxcompiler.dll"), &[])?;
    let system = ["-lole32", "-loleaut32", "-lntdll", "-luserenv", "-lws2_32"];
    check_c_api(shell, &builds.linux, &builds.windows.join("libdxcompiler.a"), &system)?;
    println!("{} compilations give the same bytes on Windows", jobs.len());
    Ok(())
}

/// Each is a source, `-T`, a profile and any other arguments.
fn command_lines(shell: &Shell) -> Result<Vec<Vec<String>>> {
    // Far deeper than the stack of a Windows program holds.
    let (calls, ends) = ("abs(".repeat(900), ")".repeat(900));
    shell.write_file("deep.hlsl", format!("float main(float x : X) : SV_Target {{ return {calls}x{ends}; }}"))?;
    let mut lines = vec![["deep.hlsl", "-T", "ps_6_6"].map(str::to_owned).to_vec()];
    for job in training::samples()? {
        let name = job.source.file_name().unwrap_or_default().to_string_lossy().into_owned();
        lines.push([vec![name], job.options].concat());
    }
    Ok(lines)
}

fn check_job(shell: &Shell, builds: &Builds, job: &[String]) -> Result<()> {
    let object = |program: Cmd<'_>| -> Result<Vec<u8>> {
        shell.remove_path("out.dxil")?;
        program.args(job).args(["-Fo", "out.dxil"]).quiet().run()?;
        Ok(shell.read_binary_file("out.dxil")?)
    };
    let expected = object(shell.cmd(&builds.linux))?;
    ensure!(object(cmd!(shell, "wine hlslc.exe"))? == expected, "hlslc.exe differs: {}", job.join(" "));
    if builds.host.is_some() {
        ensure!(object(cmd!(shell, "wine host.exe compile"))? == expected, "dxcompiler.dll differs: {}", job.join(" "));
    }
    Ok(())
}

fn check_batch(shell: &Shell, linux: &Path, jobs: &[Vec<String>]) -> Result<()> {
    let mut manifest = "version = 1\n".to_owned();
    for (index, job) in jobs.iter().enumerate() {
        let arguments = [&["-Zi", "-Qembed_debug"].map(str::to_owned), &job[3..]].concat();
        writeln!(manifest, "[[shader]]\nsource = {:?}\nprofile = {:?}", job[0], job[2])?;
        writeln!(manifest, "output = \"out/{index}.dxil\"\narguments = {arguments:?}")?;
    }
    shell.write_file("shaders.toml", manifest)?;
    let objects = |program: Cmd<'_>| -> Result<Vec<Vec<u8>>> {
        shell.remove_path("out")?;
        shell.remove_path(".hlslc-cache")?;
        program.run()?;
        (0..jobs.len()).map(|index| Ok(shell.read_binary_file(format!("out/{index}.dxil"))?)).collect()
    };
    let expected = objects(cmd!(shell, "{linux} --batch"))?;
    ensure!(objects(cmd!(shell, "wine hlslc.exe --batch --jobs 4"))? == expected, "a batch differs");
    let again = cmd!(shell, "wine hlslc.exe --batch").output()?;
    let report = String::from_utf8([again.stdout, again.stderr].concat())?;
    ensure!(report.contains(&format!("{} up to date", jobs.len())), "a second batch did work again: {report}");
    Ok(())
}

fn check_c_api(shell: &Shell, linux: &Path, library: &Path, system: &[&str]) -> Result<()> {
    let folder = root().join("crates/dxcompiler");
    cmd!(
        shell,
        "x86_64-w64-mingw32-gcc -I {folder}/include {folder}/tests/clients/c_api.c {library} {system...} -o client.exe"
    )
    .run()?;
    let object = cmd!(shell, "{linux} pbr.hlsl -T ps_6_6 -Fo -").output()?.stdout;
    let expected: String = object.iter().map(|byte| format!("{byte:02x}")).collect();
    let found = cmd!(shell, "wine client.exe pbr.hlsl -T ps_6_6").read()?;
    ensure!(found == expected, "the C API in {} differs", library.display());
    Ok(())
}
