//! Reads a manifest, and refuses whatever it does not understand.

use std::path::{Component, Path};

use hlslc::FileProvider;
use hlslc_driver::{Failure, files, flag_values};
use hlslc_toml_reader::{Document, Error, Item, Number, Result, Table};

use super::shader_make::{self, Line};
use super::template::{Template, is_identifier};
use super::{DEFAULT_CACHE, Define, Entry, MAX_JOBS, Manifest, SPIRV_FLAG, Shader, Target};
use crate::HostFiles;

const VERSION: u32 = 1;
const DEFAULT_ENTRY: &str = "main";
const DEFAULT_OUTPUT: &str = "out/{name}.{entry}{permutation}.{extension}";
const DEFAULT_LIST_OUTPUT: &str = "out/{folder}/{name}.{entry}{permutation}.{extension}";
const TARGETS: &[(&str, Target)] = &[("dxil", Target::Dxil), ("spirv", Target::Spirv)];
/// What follows one of these names something in C.
const NAMING_FLAGS: [&str; 3] = ["-Vn", "/Vn", "--emit-prefix"];

const MANIFEST_KEYS: &[&str] = &["version", "cache", "host_structs", "profile", "shader", "shadermake"];
const SHADER_KEYS: &[&str] = &["source", "entry", "entries", "profile", "permutations", "exclude"];
const LIST_KEYS: &[&str] = &["list", "sources", "model"];
/// At the top level these apply to every shader.
const SHARED_KEYS: &[&str] = &["include", "defines", "arguments", "output", "targets"];

/// A `[[shader]]` or a `[[shadermake]]`, and what it inherits.
struct Scope<'a> {
    file: &'a str,
    root: &'a Table<'a>,
    table: &'a Table<'a>,
    command_line: &'a [String],
}

/// A target, and the arguments that only it gets.
type TargetWith<'a> = (Target, Vec<Item<'a>>);

fn in_file(path: &str) -> impl Fn(Error) -> Failure {
    move |error| Failure::Located(format!("{path}:{error}\n"))
}

pub(super) fn manifest(
    path: &str,
    files: &dyn FileProvider,
    command_line: &[String],
) -> std::result::Result<Manifest, Failure> {
    let read = |path: &str| files.read(path).map(hlslc::decode).map_err(|error| files::unreadable(path, &error));
    let is_list = files::has_extension(path, &["cfg"]);
    let as_list = || format!("version = {VERSION}\n[[shadermake]]\nlist = {}", serde_json::json!(path));
    let (text, located) = (if is_list { as_list() } else { read(path)? }, &in_file(path));
    let document = Document::parse(&text).map_err(located)?;
    let root = &document.root("a manifest", VERSION).map_err(located)?;
    let mut manifest = settings(root).map_err(located)?;
    for table in &root.tables("shader").map_err(located)? {
        manifest.shaders.extend(Scope { file: path, root, table, command_line }.shaders().map_err(located)?);
    }
    for table in &root.tables("shadermake").map_err(located)? {
        table.check_keys(&[LIST_KEYS, SHARED_KEYS]).map_err(located)?;
        let list = table.require("list").and_then(Item::path).map_err(located)?;
        let scope = Scope { file: path, root, table, command_line };
        let text = read(&list)?;
        for target in scope.targets().map_err(located)? {
            let macros = scope.macros(&target).map_err(located)?;
            for line in shader_make::lines(&text, target.0, &macros).map_err(in_file(&list))? {
                manifest.shaders.push(scope.listed_shader(&list, line, &target).map_err(located)?);
            }
        }
    }
    if manifest.shaders.is_empty() && has_spirv_flag(command_line) {
        return Err(format!("-spirv leaves nothing to build: no shader of '{path}' has that target").into());
    }
    // Those structs are DXIL's, which a build of the other half must leave as they are.
    if has_spirv_flag(command_line) && manifest.host_files.are_wanted() && lists_dxil(root).map_err(located)? {
        manifest.host_files = HostFiles::default();
    }
    let mut jobs = 0usize;
    for shader in &manifest.shaders {
        jobs = jobs.saturating_add(shader.axes.iter().map(Vec::len).fold(shader.entries.len(), usize::saturating_mul));
        if jobs > MAX_JOBS {
            return Err(shader.locate(format!("with this shader there are more than {MAX_JOBS} permutations").into()));
        }
    }
    Ok(manifest)
}

fn has_spirv_flag(words: &[String]) -> bool {
    words.iter().any(|word| word.trim_start_matches(['-', '/']) == &SPIRV_FLAG[1..])
}

/// Whether `targets` names DXIL for any shader.
fn lists_dxil(root: &Table<'_>) -> Result<bool> {
    for table in root.tables("shader")?.iter().chain(&root.tables("shadermake")?) {
        let scope = Scope { file: "", root, table, command_line: &[] };
        if scope.inherited("targets").is_some() && scope.targets()?.iter().any(|target| target.0 == Target::Dxil) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// A manifest without its shaders.
fn settings(root: &Table<'_>) -> Result<Manifest> {
    root.check_keys(&[MANIFEST_KEYS, SHARED_KEYS])?;
    root.get("shadermake").map_or_else(|| root.require("shader"), Ok)?;
    let host_files = root.read("host_structs", |item| {
        let table = item.table()?;
        table.check_keys(&[&["header", "rust", "prefix"]])?;
        let (header, rust) = (table.read("header", Item::path)?, table.read("rust", Item::path)?);
        Ok(HostFiles { header, rust, prefix: table.read("prefix", Item::single_line)? })
    })?;
    let cache = root.read("cache", Item::path)?.unwrap_or_else(|| DEFAULT_CACHE.to_owned());
    Ok(Manifest { cache, host_files: host_files.unwrap_or_default(), shaders: Vec::new() })
}

/// The plain folders of a path, so that what is put under it stays in the folder of outputs.
pub(super) fn plain_folder(path: &Path) -> String {
    let names = path.components().filter(|part| matches!(part, Component::Normal(_)));
    let names = Vec::from_iter(names.map(|name| name.as_os_str().to_string_lossy()));
    if names.is_empty() { ".".to_owned() } else { names.join("/") }
}

impl<'a> Scope<'a> {
    fn inherited(&self, key: &str) -> Option<Item<'a>> {
        self.table.get(key).or_else(|| self.root.get(key))
    }

    fn arguments(&self) -> Result<Vec<Item<'a>>> {
        Ok([self.root.list("arguments", Ok)?, self.table.list("arguments", Ok)?].concat())
    }

    fn words(&self) -> Result<Vec<String>> {
        self.arguments()?.into_iter().map(Item::single_line).chain(self.command_line.iter().cloned().map(Ok)).collect()
    }

    fn defines(&self) -> Result<Vec<Define>> {
        let own = members(self.table, "defines", define)?;
        let mut defines = members(self.root, "defines", define)?;
        defines.retain(|shared| own.iter().all(|own| own.name != shared.name));
        Ok([defines, own].concat())
    }

    /// The names of the macros that all its jobs for a target have.
    fn macros(&self, (_, own_arguments): &TargetWith<'_>) -> Result<Vec<String>> {
        let words = own_arguments.iter().map(|item| item.single_line()).chain(self.words()?.into_iter().map(Ok));
        let words: Vec<_> = words.collect::<Result<_>>()?;
        let given = flag_values(&words, 'D').filter_map(|text| text.split('=').next().map(str::to_owned));
        Ok(self.defines()?.into_iter().filter_map(|define| define.value.and(Some(define.name))).chain(given).collect())
    }

    /// With `-spirv` among the arguments, that is the only one.
    fn targets(&self) -> Result<Vec<TargetWith<'a>>> {
        let wants_spirv = has_spirv_flag(&self.words()?);
        let mut targets = match self.inherited("targets").map(|item| (item, item.table())) {
            None => vec![(if wants_spirv { Target::Spirv } else { Target::Dxil }, Vec::new())],
            Some((_, Ok(table))) => {
                table.check_keys(&[&Vec::from_iter(TARGETS.iter().map(|target| target.0))])?;
                let given = TARGETS.iter().filter(|target| table.get(target.0).is_some());
                given.map(|&(name, target)| Ok((target, table.list(name, Ok)?))).collect::<Result<_>>()?
            }
            Some((list, _)) => {
                list.elements()?.map(|it| Ok((it.choice(TARGETS)?, Vec::new()))).collect::<Result<_>>()?
            }
        };
        if let Some(item) = self.inherited("targets").filter(|_| targets.is_empty()) {
            return Err(item.error("is empty"));
        }
        targets.retain(|target| !wants_spirv || target.0 == Target::Spirv);
        // The command line may pick the SPIR-V half of a manifest, but the manifest must agree with itself.
        match self.inherited("targets").filter(|_| targets.is_empty() && !has_spirv_flag(self.command_line)) {
            Some(item) => Err(item.error("lacks \"spirv\", but `arguments` has -spirv")),
            None => Ok(targets),
        }
    }

    fn shaders(&self) -> Result<Vec<Shader>> {
        let table = self.table;
        table.check_keys(&[SHADER_KEYS, SHARED_KEYS])?;
        let (axes, source) = (members(table, "permutations", axis)?, table.require("source")?.path()?);
        let shader = |target: &TargetWith<'_>| {
            Ok(Shader {
                entries: entries(self.root, table)?,
                excluded: table.list("exclude", |item| exclusion(item, &axes))?,
                ..self.shader(&source, axes.clone(), target, DEFAULT_OUTPUT)?
            })
        };
        self.targets()?.iter().map(shader).collect()
    }

    fn listed_shader(&self, list: &str, line: Line, target: &TargetWith<'_>) -> Result<Shader> {
        let mut shader = self.shader(&line.source, line.axes, target, DEFAULT_LIST_OUTPUT)?;
        let sources = self.table.read("sources", Item::path)?.map_or(Path::new(list).with_file_name(""), Into::into);
        let model = line.model.or(self.table.read("model", Item::single_line)?);
        let model = model.as_deref().unwrap_or(shader_make::DEFAULT_MODEL);
        let profile = format!("{}_{model}", line.stage);
        shader.arguments.extend(shader_make::implied_argument(model).map(Template::literal));
        shader.name.insert_str(shader.name.find('.').unwrap_or(shader.name.len()), &line.suffix);
        shader.arguments.extend(line.arguments.into_iter().map(Template::literal));
        Ok(Shader {
            file: list.to_owned(),
            line: line.number,
            source: sources.join(&line.source).to_string_lossy().replace('\\', "/"),
            folder: line.folder.map_or(shader.folder, |folder| plain_folder(Path::new(&folder))),
            entries: vec![Entry { name: line.entry.unwrap_or_else(|| DEFAULT_ENTRY.to_owned()), profile }],
            ignores_shifts: line.ignores_shifts,
            ..shader
        })
    }

    /// A shader with what the shared keys give it, and no entry point yet.
    fn shader(
        &self,
        source: &str,
        axes: Vec<Vec<Define>>,
        (target, own_arguments): &TargetWith<'_>,
        default_output: &str,
    ) -> Result<Shader> {
        let (root, table) = (self.root, self.table);
        let (mut arguments, mut follows_naming_flag) = (Vec::new(), false);
        for item in self.arguments()?.iter().chain(own_arguments) {
            let text = item.single_line()?;
            let mut template = Template::parse(&text, &axes).map_err(|why| item.error(why))?;
            template.is_identifier = follows_naming_flag || NAMING_FLAGS.iter().any(|flag| text.starts_with(flag));
            follows_naming_flag = NAMING_FLAGS.contains(&text.as_str());
            arguments.push(template);
        }
        let output = match self.inherited("output") {
            Some(item) => Template::parse(&item.path()?, &axes).map_err(|why| item.error(why))?,
            None => Template::parse(default_output, &axes).map_err(|why| table.error(why))?,
        };
        let mut defines = self.defines()?;
        defines.retain(|fixed| axes.iter().all(|axis| axis[0].name != fixed.name));
        Ok(Shader {
            target: *target,
            include_folders: [table.list("include", Item::path)?, root.list("include", Item::path)?].concat(),
            defines,
            axes,
            arguments,
            output,
            ..Shader::new(self.file, table.line, source)
        })
    }
}

/// Each value of the table at `key`, which need not be there.
fn members<'a, T>(table: &Table<'a>, key: &str, read: impl FnMut(Item<'a>) -> Result<T>) -> Result<Vec<T>> {
    table.get(key).map_or(Ok(Vec::new()), |item| item.table()?.in_order().into_iter().map(read).collect())
}

fn entries(root: &Table<'_>, table: &Table<'_>) -> Result<Vec<Entry>> {
    table.at_most_one(&["entries", "entry"])?;
    table.at_most_one(&["entries", "profile"])?;
    if let Some(list) = table.get("entries") {
        let entry = |item: Item<'_>| Ok(Entry { name: item.key().to_owned(), profile: item.single_line()? });
        let entries = members(table, "entries", entry)?;
        return if entries.is_empty() { Err(list.error("is empty")) } else { Ok(entries) };
    }
    let profile = root.get("profile").filter(|_| table.get("profile").is_none());
    let profile = profile.map_or_else(|| table.one_of(&["profile", "entries"]), Ok)?.single_line()?;
    let name = table.read("entry", Item::single_line)?.unwrap_or_else(|| DEFAULT_ENTRY.to_owned());
    Ok(vec![Entry { name, profile }])
}

fn define(item: Item<'_>) -> Result<Define> {
    if !is_identifier(item.key()) {
        return Err(item.error("cannot name a macro"));
    }
    let value = match (item.boolean(), item.number()) {
        (Ok(is_defined), _) => is_defined.then(|| "1".to_owned()),
        (_, Ok(Number::Integer(integer))) => Some(integer.to_string()),
        (_, Ok(Number::Float(float))) if float.is_finite() => Some(item.spelling().replace('_', "")),
        _ if item.string().is_ok() => Some(item.single_line()?),
        _ => return Err(item.must_be("a number, a string, true or false")),
    };
    Ok(Define { name: item.key().to_owned(), value })
}

fn axis(item: Item<'_>) -> Result<Vec<Define>> {
    let values: Vec<_> = item.elements()?.map(define).collect::<Result<_>>()?;
    if values.is_empty() { Err(item.error("has no values")) } else { Ok(values) }
}

fn exclusion(item: Item<'_>, axes: &[Vec<Define>]) -> Result<Vec<Define>> {
    let value = |item: Item<'_>| {
        let value = define(item)?;
        let is_known = axes.iter().flatten().any(|known| *known == value);
        if is_known { Ok(value) } else { Err(item.error(format!("is never {} in `permutations`", item.spelling()))) }
    };
    let values: Vec<_> = item.table()?.in_order().into_iter().map(value).collect::<Result<_>>()?;
    if values.is_empty() { Err(item.error("has an empty table, which would exclude everything")) } else { Ok(values) }
}
