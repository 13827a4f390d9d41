//! A manifest: sources, their entry points and their permutations, which multiply out to command lines.
//!
//! Paths are relative to the manifest's folder, unless they are absolute.

mod command_list;
mod parse;
mod shader_make;
mod template;

use std::path::Path;

use hlslc::FileProvider;
use hlslc_driver::{Failure, files};

use self::template::Template;
use crate::HostFiles;

/// The name under which tools look for a manifest.
pub const FILE_NAME: &str = "shaders.toml";
pub(crate) const NOT_COMPILING: &str = "these arguments ask for something other than compiling";
const DEFAULT_CACHE: &str = ".hlslc-cache";
const MAX_JOBS: usize = 1 << 20;
const SPIRV_FLAG: &str = "-spirv";

#[derive(Clone, Debug)]
pub struct Manifest {
    /// The folder of the cache.
    pub cache: String,
    pub host_files: HostFiles,
    pub shaders: Vec<Shader>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Target {
    #[default]
    Dxil,
    Spirv,
}

/// One `[[shader]]`, line of a ShaderMake list or command, for one target, with the manifest's top-level settings merged in.
#[derive(Clone, Debug, Default)]
pub struct Shader {
    /// The manifest or the list that has it.
    pub file: String,
    /// Where it is in that file, from 1.
    pub line: usize,
    pub source: String,
    /// What `{name}` stands for.
    pub name: String,
    /// What `{folder}` stands for.
    pub folder: String,
    pub target: Target,
    /// Never empty.
    pub entries: Vec<Entry>,
    pub include_folders: Vec<String>,
    pub defines: Vec<Define>,
    /// For each macro of `permutations`, its one or more values.
    pub axes: Vec<Vec<Define>>,
    /// A permutation is left out if it has all the values in one of these.
    excluded: Vec<Vec<Define>>,
    arguments: Vec<Template>,
    output: Template,
    /// Whether `-fvk-t-shift` and its like are left out.
    ignores_shifts: bool,
    /// From a command list: all its arguments, in place of those that the fields above would give.
    pub command: Option<Vec<String>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub name: String,
    pub profile: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Define {
    pub name: String,
    /// `None` leaves the macro undefined.
    pub value: Option<String>,
}

/// One permutation of one entry point: a single compile.
#[derive(Clone, Copy, Debug)]
pub struct Job<'a> {
    pub shader: &'a Shader,
    pub entry: &'a Entry,
    /// Counts the permutations from 0, excluded ones too. The last axis changes fastest.
    pub index: usize,
}

pub fn is_command_list(path: &str) -> bool {
    files::has_extension(path, &[command_list::EXTENSION])
}

/// Puts a failure that has no place of its own on a line.
fn locate(file: &str, line: usize, failure: Failure) -> Failure {
    match failure {
        Failure::Message(message) => Failure::Located(format!("{file}:{line}: error: {message}\n")),
        located => located,
    }
}

impl Manifest {
    /// Reads a manifest, a ShaderMake list or a command list, going by the extension of `path`. `arguments` will follow
    /// those of every job.
    pub fn load(path: &str, files: &dyn FileProvider, arguments: &[String]) -> Result<Manifest, Failure> {
        if !is_command_list(path) {
            return parse::manifest(path, files, arguments);
        }
        let read = |path: &str| files.read(path).map_err(|error| files::unreadable(path, &error));
        Ok(Manifest {
            cache: Path::new(path).with_file_name(DEFAULT_CACHE).to_string_lossy().into_owned(),
            host_files: HostFiles::default(),
            shaders: command_list::shaders(path, &hlslc::decode(read(path)?), &read, arguments)?,
        })
    }

    pub fn jobs(&self) -> impl Iterator<Item = Job<'_>> {
        self.shaders.iter().flat_map(Shader::jobs)
    }
}

impl Shader {
    /// One with no settings yet.
    fn new(file: &str, line: usize, source: &str) -> Shader {
        let path = Path::new(source);
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let folder = parse::plain_folder(&path.with_file_name(""));
        Shader { file: file.to_owned(), line, source: source.to_owned(), name, folder, ..Shader::default() }
    }
    /// Puts a failure that has no place of its own on this shader's line.
    pub fn locate(&self, failure: Failure) -> Failure {
        locate(&self.file, self.line, failure)
    }

    pub fn jobs(&self) -> impl Iterator<Item = Job<'_>> {
        self.entries.iter().flat_map(|entry| self.jobs_of(entry))
    }

    pub fn jobs_of<'a>(&'a self, entry: &'a Entry) -> impl DoubleEndedIterator<Item = Job<'a>> {
        let count = self.axes.iter().map(Vec::len).product();
        (0..count).map(move |index| Job { shader: self, entry, index }).filter(|job| !job.is_excluded())
    }
}

impl<'a> Job<'a> {
    /// The value that each axis takes.
    pub fn permutation(self) -> impl Iterator<Item = &'a Define> {
        let mut stride: usize = self.shader.axes.iter().map(Vec::len).product();
        self.shader.axes.iter().map(move |axis| {
            stride /= axis.len();
            &axis[self.index / stride % axis.len()]
        })
    }

    /// Where the container goes.
    pub fn output(self) -> String {
        self.shader.output.expand(self).replace("/./", "/")
    }

    /// The whole command line that does this job when it is run in the manifest's folder, with `further` at its end.
    pub fn arguments(self, further: &[String]) -> Vec<String> {
        let Job { shader, entry, .. } = self;
        if let Some(command) = &shader.command {
            return [command, further].concat();
        }
        let mut words: Vec<_> = ["-T", &entry.profile, "-E", &entry.name].map(str::to_owned).into();
        for Define { name, value } in shader.defines.iter().chain(self.permutation()) {
            words.extend(value.as_deref().map(|value| ["-D", name, "=", value].concat()));
        }
        words.extend(shader.include_folders.iter().flat_map(|folder| ["-I".to_owned(), folder.clone()]));
        let folder = if shader.source.starts_with('-') { "./" } else { "" };
        words.extend([[folder, &shader.source].concat(), "-Fo".to_owned(), self.output()]);
        words.extend(shader.arguments.iter().map(|argument| argument.expand(self)));
        words.extend((shader.target == Target::Spirv).then(|| SPIRV_FLAG.to_owned()));
        words.extend_from_slice(further);
        let is_shift = |word: &String| word.starts_with("-fvk-") && word.ends_with("-shift");
        while let Some(at) = shader.ignores_shifts.then(|| words.iter().position(is_shift)).flatten() {
            words.drain(at..words.len().min(at + ["flag", "shift", "space"].len()));
        }
        words
    }

    fn is_excluded(self) -> bool {
        let is_chosen = |value: &Define| self.permutation().any(|chosen| chosen == value);
        self.shader.excluded.iter().any(|values| values.iter().all(is_chosen))
    }
}

/// As in `pbr.hlsl, main, SHADOWS=1`, and `SPIR-V` after that if it is the target.
impl std::fmt::Display for Job<'_> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "{}, {}", self.shader.source, self.entry.name)?;
        let mut defined = self.permutation().filter_map(|define| Some((&define.name, define.value.as_ref()?)));
        defined.try_for_each(|(name, value)| write!(out, ", {name}={value}"))?;
        out.write_str(if self.shader.target == Target::Spirv { ", SPIR-V" } else { "" })
    }
}
