//! The files of `integrations/`, in the tools that they are for. `cargo xtask check-integrations` runs these tests.

mod bazel;
mod cmake;
mod msbuild;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use regex_lite::Regex;

use crate::project::{HLSLC, Project, files_under};

const VERSION: &str = env!("CARGO_PKG_VERSION");

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn copy_folder(from: &Path, to: &Path) {
    for file in files_under(from) {
        let copy = to.join(file.strip_prefix(from).unwrap());
        fs::create_dir_all(copy.parent().unwrap()).unwrap();
        fs::copy(file, copy).unwrap();
    }
}

/// One compilation of a file in `hlsl-samples`.
struct Sample {
    source: String,
    profile: String,
    options: Vec<String>,
}

impl Sample {
    fn compile(&self, project: &Project) -> Vec<u8> {
        let words = [&self.source, "-T", &self.profile, "-Fo", "alone"].into_iter();
        project.succeed(HLSLC, &Vec::from_iter(words.chain(self.options.iter().map(String::as_str))));
        project.read("alone")
    }
}

/// Copies the samples into the project, and reads their `RUN` lines.
fn samples(project: &Project) -> Vec<Sample> {
    copy_folder(&root().join("hlsl-samples"), &project.path("hlsl-samples"));
    let (mut samples, run_line) = (Vec::new(), Regex::new(r"// RUN: %hlslc -T (\S+)(.*?) %s").unwrap());
    for path in BTreeSet::from_iter(files_under(&project.path("hlsl-samples"))) {
        let source = path.strip_prefix(project.path("")).unwrap().to_str().unwrap();
        samples.extend(run_line.captures_iter(&fs::read_to_string(&path).unwrap()).map(|found| Sample {
            source: source.to_owned(),
            profile: found[1].to_owned(),
            options: found[2].split_whitespace().map(str::to_owned).collect(),
        }));
    }
    assert!(samples.len() > 10);
    samples
}

/// The unpacked archive that `HLSLC_PREFIX` names, or else the debug build, laid out as one in the project.
fn prefix(project: &Project) -> String {
    if let Ok(prefix) = std::env::var("HLSLC_PREFIX") {
        return prefix;
    }
    let prefix = project.path("hlslc");
    for (from, to) in [
        ("crates/dxcompiler/include", "include"),
        ("integrations/bazel", "share/hlslc/bazel"),
        ("integrations/cmake", "lib/cmake/hlslc"),
        ("integrations/msbuild", "share/hlslc/msbuild"),
    ] {
        copy_folder(&root().join(from), &prefix.join(to));
    }
    fs::create_dir(prefix.join("bin")).unwrap();
    for (name, folder) in [("hlslc", "bin"), ("libdxcompiler.so", "lib"), ("libdxcompiler.a", "lib")] {
        std::os::unix::fs::symlink(Path::new(HLSLC).with_file_name(name), prefix.join(folder).join(name)).unwrap();
    }
    prefix.to_str().unwrap().to_owned()
}

#[test]
fn all_have_the_version_of_the_program() {
    for (file, text) in [
        ("bazel/MODULE.bazel", format!("version = \"{VERSION}\"")),
        ("vscode/package.json", format!("\"version\": \"{VERSION}\"")),
        ("cmake/hlslc-config-version.cmake", format!("set(PACKAGE_VERSION {VERSION})")),
    ] {
        assert!(fs::read_to_string(root().join("integrations").join(file)).unwrap().contains(&text), "{file}");
    }
}
