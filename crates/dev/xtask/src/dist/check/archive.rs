//! Tests an archive on this machine, under QEMU or under Wine.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use xshell::{Cmd, cmd};

use super::trial::Trial;
use crate::dist::platform::{GLIBC, Platform, System};
use crate::dist::{self, CHECKSUMS, checksum_line, tools};
use crate::{root, windows};

const CLIENTS: &str = r#"
cmake_minimum_required(VERSION 3.21)
project(client C)
find_package(hlslc REQUIRED)
set(CMAKE_MSVC_RUNTIME_LIBRARY MultiThreaded)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "$<1:${hlslc_DIR}/../../../bin>")
foreach(kind shared static)
    add_executable(${kind} c_api.c)
    target_link_libraries(${kind} PRIVATE hlslc::${kind} $<$<BOOL:${UNIX}>:m>)
endforeach()
"#;

pub fn check(trial: &Trial<'_>, platform: Platform) -> Result<()> {
    let (shell, archive) = (&trial.shell, std::fs::File::open(dist::folder().join(platform.archive()))?);
    match platform.is_windows() {
        true => zip::ZipArchive::new(archive)?.extract(shell.current_dir())?,
        false => tar::Archive::new(flate2::read::GzDecoder::new(archive)).unpack(shell.current_dir())?,
    }
    let prefix = shell.current_dir().join(platform.stem());
    for line in shell.read_file(prefix.join(CHECKSUMS))?.split_inclusive('\n') {
        let path = line.trim_end().split_once("  ").context("a checksum names no file")?.1;
        ensure!(checksum_line(path, &shell.read_binary_file(prefix.join(path))?) == line, "{path} is damaged");
    }
    let program = prefix.join("bin").join(platform.program());
    match platform.system {
        _ if platform.is_host() => {
            trial.compare("the archive's program", || shell.cmd(&program))?;
            check_with_cmake(trial, &prefix)?;
            if platform.is_windows() { Ok(()) } else { check_libraries(trial, &prefix) }
        }
        System::Linux if cfg!(target_os = "linux") => check_under_qemu(trial, platform, &prefix),
        System::MinGw if cfg!(target_os = "linux") => {
            shell.copy_file(prefix.join("lib/libdxcompiler.a"), prefix.join("bin"))?;
            let builds = windows::Builds { linux: trial.program.to_owned(), windows: prefix.join("bin"), host: None };
            windows::check(shell, &builds)
        }
        _ => {
            println!("the archive for {} is whole, but cannot be run here", platform.triple);
            Ok(())
        }
    }
}

fn c_client() -> PathBuf {
    root().join("crates/dxcompiler/tests/clients/c_api.c")
}

/// The clients go beside the program, where Windows finds the DLL.
fn check_with_cmake(trial: &Trial<'_>, prefix: &Path) -> Result<()> {
    let shell = &trial.shell;
    shell.copy_file(c_client(), shell.create_dir("client")?)?;
    shell.write_file("client/CMakeLists.txt", CLIENTS)?;
    cmd!(shell, "cmake -S client -B client/build -DCMAKE_PREFIX_PATH={prefix}").run()?;
    cmd!(shell, "cmake --build client/build --config Debug").run()?;
    ["shared", "static"]
        .into_iter()
        .try_for_each(|kind| compare_client(trial, &format!("hlslc::{kind}"), shell.cmd(prefix.join("bin").join(kind))))
}

/// Through pkg-config, and in a C++ project that also builds shaders.
fn check_libraries(trial: &Trial<'_>, prefix: &Path) -> Result<()> {
    let (shell, client, folder) = (&trial.shell, c_client(), trial.shell.current_dir());
    shell.set_var("PKG_CONFIG_PATH", prefix.join("lib/pkgconfig"));
    let flags = cmd!(shell, "pkg-config --cflags --libs --static hlslc").read()?;
    let static_library = prefix.join("lib/libdxcompiler.a").display().to_string();
    for (name, flags) in [("shared", flags.clone()), ("static", flags.replace("-ldxcompiler", &static_library))] {
        let flags = flags.split_whitespace();
        cmd!(shell, "cc {client} {flags...} -Wl,-rpath,{prefix}/lib -o {name}").run()?;
        compare_client(trial, &format!("the {name} library"), shell.cmd(folder.join(name)))?;
    }
    let _in_project = shell.push_dir(root());
    Ok(cmd!(shell, "cargo test --locked --test builds against_the_package -- --ignored")
        .env("HLSLC_PREFIX", prefix)
        .run()?)
}

/// The C library is where Debian's cross packages have it.
fn check_under_qemu(trial: &Trial<'_>, platform: Platform, prefix: &Path) -> Result<()> {
    let (shell, client, processor) = (&trial.shell, c_client(), platform.processor());
    let qemu = || cmd!(shell, "qemu-{processor} -L /usr/{processor}-linux-gnu");
    trial.compare("the archive's program under QEMU", || qemu().arg(prefix.join("bin/hlslc")))?;
    tools::use_python_packages(shell, tools::ZIG)?;
    let cc = cmd!(shell, "python -m ziglang cc -target {processor}-linux-gnu.{GLIBC} {client} -I {prefix}/include");
    cc.arg(prefix.join("lib/libdxcompiler.so")).args(["-lm", "-o", "shared"]).run()?;
    let library_path = format!("LD_LIBRARY_PATH={}/lib", prefix.display());
    compare_client(trial, "the shared library under QEMU", qemu().args(["-E", &library_path, "./shared"]))
}

/// `command` runs `c_api.c`.
fn compare_client(trial: &Trial<'_>, what: &str, command: Cmd<'_>) -> Result<()> {
    let (line, expected) = trial.cases.first().context("there are no samples")?;
    let expected: String = expected.iter().map(|byte| format!("{byte:02x}")).collect();
    ensure!(command.args(line).read()? == expected, "{what} differs");
    println!("{what} gives the program's bytes");
    Ok(())
}
