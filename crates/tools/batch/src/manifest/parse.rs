//! Reads a manifest, and refuses whatever it does not understand.

use hlslc_toml_reader::{Document, Item, Number, Result, Table};

use super::template::{Template, is_identifier};
use super::{Define, Entry, Manifest, Shader};

const VERSION: u32 = 1;
const MAX_JOBS: usize = 1 << 20;
const DEFAULT_CACHE: &str = ".hlslc-cache";
const DEFAULT_ENTRY: &str = "main";
const DEFAULT_OUTPUT: &str = "out/{name}.{entry}{permutation}.dxil";

const MANIFEST_KEYS: &[&str] = &["version", "cache", "shader"];
const SHADER_KEYS: &[&str] = &["source", "entry", "entries", "permutations", "exclude"];
/// At the top level these apply to every shader.
const SHARED_KEYS: &[&str] = &["profile", "include", "defines", "arguments", "output"];

pub(super) fn manifest(text: &str) -> Result<Manifest> {
    let document = Document::parse(text)?;
    let root = document.root("a manifest", VERSION)?;
    root.check_keys(&[MANIFEST_KEYS, SHARED_KEYS])?;
    root.require("shader")?;
    let (mut shaders, mut jobs) = (Vec::new(), 0usize);
    for table in root.tables("shader")? {
        let shader = shader(&root, &table)?;
        jobs = jobs.saturating_add(shader.axes.iter().map(Vec::len).fold(shader.entries.len(), usize::saturating_mul));
        if jobs > MAX_JOBS {
            return Err(table.error(format!("with this shader there are more than {MAX_JOBS} permutations")));
        }
        shaders.push(shader);
    }
    Ok(Manifest { cache: root.read("cache", Item::path)?.unwrap_or_else(|| DEFAULT_CACHE.to_owned()), shaders })
}

fn shader(root: &Table<'_>, table: &Table<'_>) -> Result<Shader> {
    table.check_keys(&[SHADER_KEYS, SHARED_KEYS])?;
    let axes: Vec<_> = members(table, "permutations", axis)?;
    let argument = |item: Item<'_>| Template::parse(&item.single_line()?, &axes).map_err(|why| item.error(why));
    let output = match table.get("output").or_else(|| root.get("output")) {
        Some(item) => Template::parse(&item.path()?, &axes).map_err(|why| item.error(why))?,
        None => Template::parse(DEFAULT_OUTPUT, &axes).map_err(|why| table.error(why))?,
    };
    let own_defines = members(table, "defines", define)?;
    let mut defines = members(root, "defines", define)?;
    defines.retain(|shared| own_defines.iter().all(|own| own.name != shared.name));
    defines.extend(own_defines);
    defines.retain(|fixed| axes.iter().all(|axis| axis[0].name != fixed.name));
    Ok(Shader {
        line: table.line,
        source: table.require("source")?.path()?,
        entries: entries(root, table)?,
        include_folders: [table.list("include", Item::path)?, root.list("include", Item::path)?].concat(),
        defines,
        excluded: table.list("exclude", |item| exclusion(item, &axes))?,
        arguments: [root.list("arguments", argument)?, table.list("arguments", argument)?].concat(),
        output,
        axes,
    })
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
