//! A folder of shaders to run the program in.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

pub const HLSLC: &str = env!("CARGO_BIN_EXE_hlslc");

/// Eight jobs, and four distinct programs, as `UNUSED` changes nothing.
pub const MANIFEST: &str = "version = 1
include = ['include']
[[shader]]
source = 'tint.hlsl'
profile = 'ps_6_6'
permutations = { STEPS = [1, 20], FOG = [false, true], UNUSED = [false, true] }
output = 'out/{index}.dxil'
";

const SHADER: &str = r#"#include "scale.hlsli"
#ifdef FOG
#include "fog.hlsli"
#else
static const float fog = 0;
#endif
float main(float x : X) : SV_Target { return x * scale * STEPS + fog; }
"#;

pub struct Project {
    folder: TempDir,
}

/// What a finished process said.
pub struct Run {
    pub is_success: bool,
    pub output: String,
    pub errors: String,
}

pub fn finish(command: &mut Command) -> Run {
    let done = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    Run { is_success: done.status.success(), output: text(&done.stdout), errors: text(&done.stderr) }
}

/// The jobs compiled, reused, up to date and failed, by the last line that a batch printed.
pub fn counts(summary: &str) -> [usize; 4] {
    let numbers = summary.lines().last().unwrap_or_default().split(' ').filter_map(|word| word.parse().ok());
    numbers.collect::<Vec<_>>().try_into().unwrap_or_else(|_| panic!("no counts in {summary:?}"))
}

pub fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

impl Project {
    pub fn new() -> Project {
        Project::named("hlslc é ")
    }

    /// For a tool that cannot work in just any folder.
    #[cfg(target_os = "linux")]
    pub fn with_plain_path() -> Project {
        Project::named("hlslc-")
    }

    fn named(prefix: &str) -> Project {
        let project = Project { folder: TempDir::with_prefix(prefix).unwrap() };
        project.write("shaders.toml", MANIFEST);
        project.write("tint.hlsl", SHADER);
        project.write("include/scale.hlsli", "static const float scale = 2;");
        project.write("include/fog.hlsli", "static const float fog = 0.25;");
        project
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Replaces a file in one step, as editors do.
    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path("saving"), contents).unwrap();
        fs::rename(self.path("saving"), self.path(name)).unwrap();
    }

    /// Saves a file so that it is newer than any output, however coarse the clock, but is not from the future.
    pub fn edit(&self, name: &str, contents: impl AsRef<[u8]>) {
        let now = || {
            self.write("clock", "now");
            fs::metadata(self.path("clock")).and_then(|found| found.modified()).unwrap()
        };
        let before = now();
        while now() == before {
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        self.write(name, contents);
    }

    /// Gives the program another name in this folder, and returns its path.
    pub fn link_as(&self, name: &str) -> String {
        let link = self.path(name).with_extension(std::env::consts::EXE_EXTENSION);
        #[cfg(unix)]
        std::os::unix::fs::symlink(HLSLC, &link).unwrap();
        #[cfg(not(unix))]
        fs::copy(HLSLC, &link).unwrap();
        link.to_str().unwrap().to_owned()
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    /// The name and contents of everything in `out`.
    pub fn outputs(&self) -> BTreeMap<String, Vec<u8>> {
        let entries = fs::read_dir(self.path("out")).into_iter().flatten().flatten();
        entries.map(|entry| (entry.file_name().into_string().unwrap(), fs::read(entry.path()).unwrap())).collect()
    }

    /// The path and contents of every file.
    pub fn everything(&self) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
        files_under(self.folder.path()).into_iter().map(|path| (path.clone(), fs::read(path).ok())).collect()
    }

    /// `arguments` are separated by blanks.
    pub fn command(&self, program: &str, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command.args(arguments.split_whitespace()).current_dir(self.folder.path());
        command
    }

    /// Gives the standard output of a program that must succeed.
    pub fn succeed(&self, program: &str, arguments: &[&str]) -> String {
        let run = finish(self.command(program, "").args(arguments));
        assert!(run.is_success, "{program} {arguments:?}\n{}{}", run.output, run.errors);
        run.output
    }

    pub fn run(&self, arguments: &str) -> Run {
        finish(&mut self.command(HLSLC, arguments))
    }

    /// Runs a batch that must have nothing to complain of, and gives its [`counts`].
    pub fn build(&self, arguments: &str) -> [usize; 4] {
        let run = self.run(&format!("--batch {arguments}"));
        assert!(run.is_success && run.errors.is_empty(), "{}{}", run.errors, run.output);
        counts(&run.output)
    }
}
