//! Runs one client against our library and DXC's, on Linux and under Wine. The calls whose results differ must be
//! exactly those that `docs/contributing/clients.md` lists.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use glob::Pattern;
use xshell::{Cmd, Shell, cmd};

use crate::{existing, wine};

#[derive(clap::Args)]
pub struct Libraries {
    #[arg(value_parser = existing)]
    our_so: PathBuf,
    #[arg(value_parser = existing)]
    dxc_so: PathBuf,
    #[arg(value_parser = existing)]
    our_dll: PathBuf,
    #[arg(value_parser = existing)]
    dxc_dll: PathBuf,
}

/// What the client prints: lines of a label, a colon and a result.
type Results = BTreeSet<String>;

pub fn run(shell: &Shell, libraries: &Libraries) -> Result<()> {
    let listed = listed_differences(&shell.read_file("docs/contributing/clients.md")?)?;
    let sources = &crate::files("crates/dxcompiler/tests/comparison/*.cpp")?;
    let _folder = wine::prepare(shell)?;
    let flags = ["-std=c++17", "-Wall", "-Wextra", "-Werror"];
    cmd!(shell, "c++ {flags...} {sources...} -ldl -o client").run()?;
    cmd!(shell, "x86_64-w64-mingw32-g++ {flags...} {sources...} -static -o client.exe").run()?;

    // DXC prints reports of its own.
    let dxc_linux = results(client(shell, &libraries.dxc_so).ignore_stderr())?;
    let dxc_windows = results(client(shell, &libraries.dxc_dll).ignore_stderr())?;
    let our_linux = try_ours(shell, &libraries.our_so, &libraries.dxc_dll)?;
    let our_windows = try_ours(shell, &libraries.our_dll, &libraries.dxc_dll)?;

    // The build for Linux is an older DXC that cannot sign, so there it is enough to agree with either build.
    let on_linux = &differences(&dxc_linux, &our_linux) & &differences(&dxc_windows, &our_linux);
    let on_windows = differences(&dxc_windows, &our_windows);
    println!("On Linux, {} of {} results differ from DXC's", on_linux.len(), our_linux.len());
    println!("On Windows, {} of {} results differ from DXC's", on_windows.len(), our_windows.len());

    let (labels, mut faults) = (&on_linux | &on_windows, Vec::new());
    let all = [
        ("DXC, Linux", &dxc_linux),
        ("DXC, Windows", &dxc_windows),
        ("ours, Linux", &our_linux),
        ("ours, Windows", &our_windows),
    ];
    for &unlisted in labels.iter().filter(|label| !listed.iter().any(|pattern| pattern.matches(label))) {
        faults.push(format!("A difference is not listed: {unlisted}"));
        for (library, results) in all {
            faults.extend(
                results.iter().filter(|line| label(line) == unlisted).map(|line| format!("  {library}: {line}")),
            );
        }
    }
    let gone = listed.iter().filter(|pattern| !labels.iter().any(|label| pattern.matches(label)));
    faults.extend(gone.map(|pattern| format!("A listed difference is gone: {pattern}")));
    ensure!(faults.is_empty(), "the docs do not list exactly what differs\n{}", faults.join("\n"));
    Ok(())
}

fn client<'a>(shell: &'a Shell, library: &Path) -> Cmd<'a> {
    match library.extension() {
        Some(extension) if extension == "dll" => cmd!(shell, "wine client.exe Z:{library}"),
        _ => shell.cmd(shell.current_dir().join("client")).arg(library),
    }
}

fn results(client: Cmd<'_>) -> Result<Results> {
    Ok(String::from_utf8_lossy(&client.output()?.stdout).lines().map(str::to_owned).collect())
}

/// Our results, after the checks that do not compare.
fn try_ours(shell: &Shell, library: &Path, validator: &Path) -> Result<Results> {
    shell.remove_path("remapped.dxil")?;
    let results = results(client(shell, library))?;
    client(shell, validator).arg("remapped.dxil").run().context("Microsoft's validator refuses the remapped shader")?;
    client(shell, library).arg("--floats").run().context("the floating-point mode matters")?;
    Ok(results)
}

fn label(line: &str) -> &str {
    line.split(':').next().unwrap_or(line)
}

fn differences<'a>(theirs: &'a Results, ours: &'a Results) -> BTreeSet<&'a str> {
    theirs.symmetric_difference(ours).map(|line| label(line)).collect()
}

/// The quotations in the last column of the table.
fn listed_differences(page: &str) -> Result<Vec<Pattern>> {
    let section = page.split("\n## ").find(|section| section.starts_with("Differences from DXC"));
    let rows = section.context("the docs list no differences")?.lines();
    let cells = rows.filter_map(|row| row.strip_suffix(" |")?.rsplit(" | ").next());
    Ok(cells.flat_map(|cell| cell.split('"').skip(1).step_by(2)).map(Pattern::new).collect::<Result<_, _>>()?)
}

#[test]
fn only_the_last_column_of_one_section_lists_calls() {
    let page = "\n## Differences from DXC\n| a \"b\" | c | \"d *\", \"e\" |\n\n## Testing\n| f | \"g\" |";
    assert_eq!(listed_differences(page).unwrap().iter().map(Pattern::as_str).collect::<Vec<_>>(), ["d *", "e"]);
}
