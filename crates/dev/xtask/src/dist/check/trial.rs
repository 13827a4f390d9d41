//! What a package is tested on.

use std::path::Path;

use anyhow::{Result, ensure};
use serde_json::json;
use xshell::{Cmd, Shell, TempDir};

use crate::dist::name_of;
use crate::{root, training};

/// Every compile writes to this name, as debug information records it.
const OUTPUT: &str = "found";

/// A new folder with the samples, and `cases.json`, which lists what the program makes of them.
pub struct Trial<'a> {
    pub shell: Shell,
    pub program: &'a Path,
    /// The source and the other arguments of each compile, and its object.
    pub cases: Vec<(Vec<String>, Vec<u8>)>,
    _folder: TempDir,
}

impl<'a> Trial<'a> {
    pub fn new(shell: &Shell, program: &'a Path) -> Result<Trial<'a>> {
        let (shell, folder) = (shell.clone(), shell.create_temp_dir()?);
        shell.change_dir(folder.path());
        copy_folder(&shell, "hlsl-samples", "hlsl-samples")?;
        let (mut cases, mut listed) = (Vec::new(), Vec::new());
        for job in training::samples()? {
            let source = format!("hlsl-samples/{}", name_of(&job.source));
            for variant in training::VARIANTS {
                let options = job.options.iter().map(String::as_str).chain(variant.iter().copied());
                let line = Vec::from_iter(
                    [source.as_str()].into_iter().chain(options).chain(["-Fo", OUTPUT]).map(String::from),
                );
                match shell.cmd(program).args(&line).output() {
                    Err(_) if variant.contains(&"-spirv") => continue,
                    outcome => outcome?,
                };
                let (object, expected) = (shell.read_binary_file(OUTPUT)?, format!("expected-{}", cases.len()));
                shell.write_file(&expected, &object)?;
                listed.push(
                    json!({ "source": source, "profile": line[2], "arguments": line[3..], "expected": expected }),
                );
                cases.push((line, object));
            }
        }
        shell.write_file("cases.json", json!(listed).to_string())?;
        Ok(Trial { shell, program, cases, _folder: folder })
    }

    pub fn compare<'s>(&'s self, what: &str, command: impl Fn() -> Cmd<'s>) -> Result<()> {
        for (line, expected) in &self.cases {
            self.shell.remove_path(OUTPUT)?;
            command().args(line).quiet().run()?;
            ensure!(self.shell.read_binary_file(OUTPUT)? == *expected, "{what} differs: {}", line.join(" "));
        }
        println!("{what} gives the program's bytes in {} compilations", self.cases.len());
        Ok(())
    }
}

pub fn copy_folder(shell: &Shell, from: &str, to: &str) -> Result<()> {
    for path in crate::files(&format!("{from}/**/*"))?.iter().filter(|path| path.is_file()) {
        shell.write_file(Path::new(to).join(path.strip_prefix(root().join(from))?), shell.read_binary_file(path)?)?;
    }
    Ok(())
}
