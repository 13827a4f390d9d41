//! Decides how a document is compiled: as a manifest or the client's settings say, and a header through a shader.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use hlslc::analysis::Unit;
use hlslc::{ArgumentError, FileProvider, Options, Severity};
use hlslc_batch::manifest::{self, Define, Job, Manifest, Shader};
use serde::Deserialize;

use crate::workspace::{Document, Files, Workspace};
use crate::{paths, text};

/// A library of the newest model accepts the code of every stage.
const DEFAULT_PROFILE: &str = "lib_6_9";
const SPIRV: &str = "-spirv";
/// Each stage, and a word that its shaders have.
const STAGES: [(&str, Option<&str>); 8] = [
    ("ps", None),
    ("vs", None),
    ("cs", Some("numthreads")),
    ("as", Some("DispatchMesh")),
    ("ms", Some("outputtopology")),
    ("gs", Some("maxvertexcount")),
    ("hs", Some("patchconstantfunc")),
    ("ds", Some("domain")),
];
/// Each costs a check for every stage.
const MOST_GUESSED_ENTRIES: usize = 16;
const SHADER_EXTENSIONS: [&str; 2] = ["hlsl", "fx"];

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub(crate) struct Settings {
    profile: Option<String>,
    /// Each as `NAME` or `NAME=value`.
    defines: Vec<String>,
    include_folders: Vec<String>,
    arguments: Vec<String>,
}

/// One way to compile a file.
pub(crate) struct Build {
    pub source: PathBuf,
    /// Where the relative paths in the options start.
    folder: PathBuf,
    pub options: Options,
    pub has_entry: bool,
    arguments: Vec<String>,
}

/// How to compile a document.
pub(crate) struct Plan {
    /// One for each entry point, and never empty.
    pub builds: Vec<Build>,
    /// What is wrong with the manifest or the settings.
    pub problems: Vec<String>,
}

impl Build {
    fn new(source: PathBuf, folder: &Path, arguments: Vec<String>, has_entry: bool) -> Result<Build, ArgumentError> {
        let options = Options::from_arguments(&arguments)?;
        Ok(Build { source, folder: folder.to_owned(), options, has_entry, arguments })
    }

    /// The whole compiles to try for a source that has no entry point from a manifest, in a list for each entry point
    /// that it may have. Any of a list that succeeds clears it.
    ///
    /// Where the settings leave the profile open, each is tried as the stages that accept its declaration.
    pub fn guesses(&self, workspace: &Workspace) -> Vec<Vec<Build>> {
        let files = self.files(workspace);
        let unit = self.read(&files);
        let has = |word| unit.offsets_of(word).next().is_some();
        let accepted = |more: &[&str]| {
            let arguments = self.arguments.iter().cloned().chain(more.iter().map(|&word| word.to_owned())).collect();
            let build = Build::new(self.source.clone(), &self.folder, arguments, true).ok()?;
            let is_sound = build.read(&files).check(true).iter().all(|it| it.severity != Severity::Error);
            is_sound.then_some(build)
        };
        let is_open = workspace.settings.profile.is_none() && !has("shader");
        let text = files.find(&unit.sources, &self.source).map_or("", |file| &file.text);
        let uncalled = possible_entries(text).filter(|name| unit.offsets_of(name).count() == 1);
        let entries = Some(self.options.entry()).filter(|&entry| has(entry)).into_iter().chain(uncalled);
        let entries = BTreeSet::from_iter(entries.filter(|_| is_open).take(MOST_GUESSED_ENTRIES));
        let as_each_stage = |entry| {
            let stages = STAGES.iter().filter(|(_, word)| word.is_none_or(has));
            let profiles = stages.map(|(stage, _)| DEFAULT_PROFILE.replace("lib", stage));
            Vec::from_iter(profiles.filter_map(|profile| accepted(&["-T", &profile, "-E", entry])))
        };
        let mut guesses = Vec::from_iter(entries.into_iter().map(as_each_stage).filter(|all| !all.is_empty()));
        if guesses.is_empty() {
            guesses.push(Vec::from_iter(accepted(&[])));
        }
        guesses
    }

    /// The value of each `-D` or `-I`.
    pub fn values_of(&self, flag: char) -> impl Iterator<Item = &str> {
        hlslc_driver::flag_values(&self.arguments, flag)
    }

    /// Whether its options define the macro `name`.
    pub fn defines(&self, name: &str) -> bool {
        self.values_of('D').any(|text| text.split('=').next() == Some(name))
    }

    pub fn files<'a>(&'a self, workspace: &'a Workspace) -> Files<'a> {
        Files { workspace, folder: &self.folder, replaced: None }
    }

    pub fn read<'a>(&'a self, files: &Files<'a>) -> Unit<'a> {
        let name = self.source.to_string_lossy();
        Unit::read(
            &name,
            hlslc::decode(files.read(&name).unwrap_or_default()),
            &self.options,
            files,
            &files.workspace.session,
        )
    }

    fn includes(&self, workspace: &Workspace, header: &Path) -> bool {
        let files = self.files(workspace);
        files.find(&self.read(&files).sources, header).is_some()
    }
}

/// The nearest manifest above a file.
struct Project {
    folder: PathBuf,
    manifest: Manifest,
}

impl Project {
    fn around(workspace: &Workspace, file: &Path) -> Option<Result<Project, String>> {
        file.ancestors().skip(1).find_map(|folder| {
            let files = Files { workspace, folder, replaced: None };
            let parsed =
                folder.join(manifest::FILE_NAME).is_file().then(|| Manifest::load(manifest::FILE_NAME, &files, &[]))?;
            let parsed = parsed.map_err(|failure| failure.into_text().trim_end().to_owned());
            Some(parsed.map(|manifest| Project { folder: folder.to_owned(), manifest }))
        })
    }

    fn source_of(&self, shader: &Shader) -> PathBuf {
        paths::resolve(&self.folder, &shader.source)
    }

    /// The shaders whose source is the file that the workspace knows as `path`.
    fn shaders_at<'a>(&'a self, workspace: &'a Workspace, path: &'a Path) -> impl Iterator<Item = &'a Shader> {
        let is_alike = move |source: &PathBuf| {
            let names = [source, path].map(|path| path.file_name().unwrap_or_default());
            names[0].eq_ignore_ascii_case(names[1])
        };
        // Asking the system about every source would slow each keystroke.
        self.manifest.shaders.iter().filter(move |shader| {
            Some(self.source_of(shader)).filter(is_alike).is_some_and(|it| it == path || workspace.known_as(it) == path)
        })
    }

    /// For each entry point, the first permutation that agrees with the client's defines, or else the first of all.
    fn builds(&self, shader: &Shader, settings: &Settings) -> Vec<Result<Build, String>> {
        let agrees = |job: &Job| job.permutation().all(|define| settings.allows(define));
        let jobs = shader
            .entries
            .iter()
            .filter_map(|entry| shader.jobs_of(entry).find(agrees).or_else(|| shader.jobs_of(entry).next()));
        jobs.map(|job| self.build(job)).collect()
    }

    fn build(&self, job: Job) -> Result<Build, String> {
        let build = Build::new(self.source_of(job.shader), &self.folder, job.arguments(&[]), true);
        build.map_err(|error| format!("{}:{}: {error}", job.shader.file, job.shader.line))
    }

    /// For a file that the manifest does not list: the include folders, defines and target that all its shaders have.
    fn shared_arguments(&self) -> Vec<String> {
        let Some((first, others)) = self.manifest.shaders.split_first() else { return Vec::new() };
        let folders = first.include_folders.iter().filter(|it| others.iter().all(|to| to.include_folders.contains(it)));
        let defines = first.defines.iter().filter(|it| others.iter().all(|other| other.defines.contains(it)));
        let folders = folders.map(|folder| format!("-I{}", self.folder.join(folder).display()));
        let target = self
            .manifest
            .shaders
            .iter()
            .all(|shader| shader.target == manifest::Target::Spirv)
            .then(|| SPIRV.to_owned());
        let defines = defines.filter_map(|it| Some(format!("-D{}={}", it.name, it.value.as_ref()?)));
        folders.chain(defines).chain(target).collect()
    }
}

impl Settings {
    fn allows(&self, define: &Define) -> bool {
        let mut given = self.defines.iter().map(|text| text.split_once('=').unwrap_or((text, "1")));
        given.all(|(name, value)| name != define.name || define.value.as_deref() == Some(value))
    }

    fn command_line(&self) -> Vec<String> {
        let profile = ["-T", self.profile.as_deref().unwrap_or(DEFAULT_PROFILE)].map(str::to_owned);
        let defines = self.defines.iter().map(|define| format!("-D{define}"));
        let folders = self.include_folders.iter().map(|folder| format!("-I{folder}"));
        profile.into_iter().chain(defines).chain(folders).chain(self.arguments.iter().cloned()).collect()
    }
}

impl Plan {
    pub fn of(workspace: &Workspace, document: &Document) -> Plan {
        Plan::of_source(workspace, document.includer.as_ref().unwrap_or(&document.path))
    }

    fn of_source(workspace: &Workspace, source: &Path) -> Plan {
        let mut problems = Vec::new();
        let project = Project::around(workspace, source).and_then(|found| found.map_err(|it| problems.push(it)).ok());
        let listed = project.iter().flat_map(|project| {
            project.shaders_at(workspace, source).flat_map(|shader| project.builds(shader, &workspace.settings))
        });
        let mut builds: Vec<_> = listed.filter_map(|build| build.map_err(|it| problems.push(it)).ok()).collect();
        if builds.is_empty() {
            let mut shared = project.map(|project| project.shared_arguments()).unwrap_or_default();
            shared.extend(workspace.at(source).filter(|it| needs_vulkan(&it.text)).map(|_| SPIRV.to_owned()));
            let build = |arguments| Build::new(source.to_owned(), &workspace.folder, arguments, false);
            builds.push(build([shared, workspace.settings.command_line()].concat()).unwrap_or_else(|error| {
                problems.push(format!("in the language server's settings: {error}"));
                build(Settings::default().command_line()).expect("the default profile exists")
            }));
        }
        Plan { builds, problems }
    }
}

/// The functions at the top level of a source, but for those that take and give nothing and have no attribute, which
/// any stage would accept.
fn possible_entries(text: &str) -> impl Iterator<Item = &str> {
    let (mut depth, mut head) = (0u32, Vec::new());
    text::pieces(text).filter_map(move |(_, piece)| {
        let is_outside = depth == 0;
        depth = (depth + u32::from(piece == "{")).saturating_sub(u32::from(piece == "}"));
        head.extend(is_outside.then_some(piece));
        let head = if matches!(piece, "{" | ";") { std::mem::take(&mut head) } else { return None };
        // An attribute has no type before its name.
        let is_word = |piece: &str| piece.starts_with(text::is_word_character);
        let name = head.windows(3).rfind(|it| is_word(it[0]) && is_word(it[1]) && it[2] == "(")?[1];
        let is_bare = matches!(head[..], [.., "void", _, "(", ")", "{"]) && !head.contains(&"]");
        (piece == "{" && !is_bare).then_some(name)
    })
}

/// Whether a source names what only `-spirv` declares, and does not ask first.
fn needs_vulkan(text: &str) -> bool {
    (text.contains("vk::") || text.contains("SubpassInput")) && !text.contains("__spirv__")
}

/// Those of the open documents, and of the manifests around them and in the workspace's folder. An entry point is built in
/// its first and last permutation, which between them take most branches of `#if`.
pub(crate) fn all_builds(workspace: &Workspace) -> Vec<Build> {
    let files = workspace.documents.keys().cloned().chain([workspace.folder.join(manifest::FILE_NAME)]);
    let projects = files.filter_map(|file| Project::around(workspace, &file)?.ok());
    let projects: BTreeMap<_, _> = projects.map(|project| (project.folder.clone(), project)).collect();
    let mut builds = Vec::from_iter(workspace.documents.values().flat_map(|it| Plan::of(workspace, it).builds));
    for project in projects.values() {
        let entries = project.manifest.shaders.iter().flat_map(|it| it.entries.iter().map(move |entry| (it, entry)));
        let jobs =
            entries.flat_map(|(shader, entry)| [shader.jobs_of(entry).next(), shader.jobs_of(entry).next_back()]);
        builds.extend(jobs.flatten().filter_map(|job| project.build(job).ok()));
    }
    let mut seen = HashSet::new();
    builds.retain(|build| seen.insert((build.source.clone(), build.arguments.clone())));
    builds
}

pub(crate) fn is_shader(path: &Path) -> bool {
    hlslc_driver::files::has_extension(path, &SHADER_EXTENSIONS)
}

/// A shader that includes the file at `path`, unless that is compiled on its own. Open ones are tried first.
pub(crate) fn find_includer(workspace: &Workspace, path: &Path) -> Option<PathBuf> {
    let project = Project::around(workspace, path).and_then(Result::ok);
    let shaders = || project.iter().flat_map(|project| project.manifest.shaders.iter().map(move |it| (project, it)));
    if project.as_ref().is_some_and(|project| project.shaders_at(workspace, path).next().is_some()) {
        return None;
    }
    let open = workspace.documents.keys().filter(|source| is_shader(source) && !is_shader(path));
    let open = open.filter_map(|source| Plan::of_source(workspace, source).builds.into_iter().next());
    let listed = shaders().filter_map(|(project, it)| project.builds(it, &workspace.settings).into_iter().next()?.ok());
    open.chain(listed).find(|build| build.includes(workspace, path)).map(|build| build.source)
}
