//! The commands of the manual work as they are written, and the links of all pages lead somewhere.

use std::fs;
use std::path::{Path, PathBuf};

use regex_lite::Regex;

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn pages_in(folders: &[&str]) -> Vec<PathBuf> {
    let files = folders.iter().flat_map(|folder| fs::read_dir(root().join(folder)).unwrap());
    files.map(|entry| entry.unwrap().path()).filter(|path| path.extension().is_some_and(|it| it == "md")).collect()
}

/// In a folder that has the samples, each block whose first line is a comment with a file's name is saved, any other
/// `hlsl` block is compiled, and each `sh` block is run. hlslc stands in for `dxc`.
#[cfg(unix)]
fn follow(page: &Path) -> Result<usize, String> {
    use std::os::unix::fs::symlink;

    let folder = tempfile::tempdir().unwrap();
    let programs = folder.path().join("bin");
    fs::create_dir(&programs).unwrap();
    for name in ["hlsl-samples", "grammar"] {
        symlink(root().join(name), folder.path().join(name)).unwrap();
    }
    for name in ["hlslc", "dxc"] {
        symlink(env!("CARGO_BIN_EXE_hlslc"), programs.join(name)).unwrap();
    }
    let path = format!("{}:{}", programs.display(), std::env::var("PATH").unwrap());
    let (text, file_name) = (fs::read_to_string(page).unwrap(), Regex::new(r"^(?:#|//) ([\w-]+\.\w+)\n").unwrap());
    let mut count = 0;
    for (language, code) in text.split("\n```").skip(1).step_by(2).filter_map(|block| block.split_once('\n')) {
        let script = match (file_name.captures(code), language) {
            (Some(found), _) => {
                fs::write(folder.path().join(&found[1]), code).unwrap();
                continue;
            }
            (_, "hlsl") => {
                fs::write(
                    folder.path().join("excerpt.hlsl"),
                    format!("{code}\n[numthreads(1, 1, 1)] void test() {{}}"),
                )
                .unwrap();
                &format!("hlslc -T cs_6_6 -E test excerpt.hlsl {}", if code.contains("vk::") { "-spirv" } else { "" })
            }
            (_, "sh") => code,
            _ => continue,
        };
        let mut shell = std::process::Command::new("sh");
        shell.args(["-ec", script]).env("PATH", &path).env("HOME", folder.path()).current_dir(&folder);
        let done = shell.output().unwrap();
        if !done.status.success() {
            return Err(format!("{}:\n{code}\n{}", page.display(), String::from_utf8_lossy(&done.stderr)));
        }
        count += 1;
    }
    Ok(count)
}

#[test]
#[cfg(unix)]
fn commands_run() {
    let outcomes = Vec::from_iter(pages_in(&[".", "docs"]).iter().map(|page| follow(page)));
    let failures = Vec::from_iter(outcomes.iter().filter_map(|outcome| outcome.clone().err()));
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    assert!(outcomes.into_iter().flatten().sum::<usize>() > 10);
}

/// As GitHub makes them of headings.
fn anchors(text: &str) -> impl Iterator<Item = String> {
    let headings = text.lines().filter(|line| line.starts_with('#')).map(|line| line.trim_start_matches('#').trim());
    let is_dropped = |character: char| !character.is_alphanumeric() && !matches!(character, ' ' | '-' | '_');
    headings.map(move |heading| heading.to_lowercase().replace(is_dropped, "").replace(' ', "-"))
}

#[test]
fn links_lead_somewhere() {
    let (link, code) =
        (Regex::new(r"\]\(([^):#]*)(?:#([^)]*))?\)").unwrap(), Regex::new(r"(?s)```.*?```|`[^`]*`").unwrap());
    let mut broken = Vec::new();
    for page in pages_in(&[".", "docs", "docs/contributing", "tests"]) {
        for found in link.captures_iter(&code.replace_all(&fs::read_to_string(&page).unwrap(), "")) {
            let target = if found[1].is_empty() { page.clone() } else { page.with_file_name(&found[1]) };
            let has =
                |anchor: &str| fs::read_to_string(&target).is_ok_and(|text| anchors(&text).any(|it| it == anchor));
            if !found.get(2).map_or(target.exists(), |anchor| has(anchor.as_str())) {
                broken.push(format!("{}: {}", page.display(), &found[0]));
            }
        }
    }
    assert!(broken.is_empty(), "{}", broken.join("\n"));
}
