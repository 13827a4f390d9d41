//! Reads a job file, and refuses whatever it does not understand.

use hlslc_toml_reader::{Document, Item, Table};

use super::bindings::Bindings;
use super::contents::{CONTENT_KEYS, Contents};
use super::sampler::{ADDRESS_MODES, COMPARISONS, FILTERS, Sampler};
use super::storage::Storage;
use super::{Binding, Declared, Job, ReadFile, Result, Shader, Target};
use crate::{Settings, Slot};

const VERSION: u32 = 1;
const MAX_GROUPS: u32 = 65_535;
pub(super) const MIN_WAVE_SIZE: u32 = 4;

const JOB_KEYS: &[&str] = &[
    "version",
    "shader",
    "source",
    "arguments",
    "groups",
    "wave_size",
    "step_limit",
    "allow",
    "buffer",
    "texture",
    "sampler",
    "target",
    "inputs",
];
const TARGET_KEYS: &[&str] = &["name", "register", "space", "heap"];
const BUFFER_KEYS: &[&str] = &["count", "counter", "expect_counter"];
const IMAGE_KEYS: &[&str] = &["size", "srgb"];
const TEXTURE_KEYS: &[&str] = &["layers", "mips"];
const SAMPLER_KEYS: &[&str] =
    &["filter", "min_filter", "mag_filter", "mip_filter", "address", "compare", "lod_bias", "min_lod", "max_lod"];
const ALLOWABLE: &[(&str, ())] = &[("out-of-range", ()), ("uninitialized", ())];

impl Job<'_> {
    pub fn parse(text: &str) -> Result<Job<'_>> {
        let document = Document::parse(text)?;
        let root = root(&document)?;
        root.check_keys(&[JOB_KEYS])?;
        root.at_most_one(&["target", "groups"])?;
        let allowable = |item: Item<'_>| item.choice(ALLOWABLE).and_then(|()| item.string());
        Ok(Job {
            shader: shader(root.one_of(&["shader", "source"])?)?,
            profile: if root.get("target").is_some() { "ps_6_6" } else { "cs_6_6" },
            arguments: root.list("arguments", Item::single_line)?,
            groups: root.read("groups", |item| item.extent(MAX_GROUPS))?.unwrap_or([1; 3]),
            wave_size: root.read("wave_size", wave_size)?,
            step_limit: root
                .read("step_limit", |item| item.integer(1..=u64::MAX))?
                .unwrap_or(Settings::default().step_limit),
            allowed: root.list("allow", allowable)?,
            document,
        })
    }

    /// Reads the resources and samplers.
    pub fn bind<'a>(&self, declared: Declared<'a>, read_file: ReadFile<'_>) -> Result<Bindings<'a>> {
        let root = root(&self.document)?;
        let buffers = root.tables("buffer")?.into_iter().map(|table| {
            table.check_keys(&[TARGET_KEYS, CONTENT_KEYS, BUFFER_KEYS])?;
            let target = target(&table, "tub")?;
            let layout = declared.layout_at(target.resolve(declared.resources)?);
            Ok((target, Contents::new(&table, read_file, layout).buffer()?))
        });
        let textures = root.tables("texture")?.into_iter().map(|table| {
            table.check_keys(&[TARGET_KEYS, CONTENT_KEYS, IMAGE_KEYS, TEXTURE_KEYS])?;
            Ok((target(&table, "tu")?, Contents::new(&table, read_file, None).texture(None, false)?))
        });
        let samplers = root.tables("sampler")?.into_iter().map(|table| Ok((target(&table, "s")?, sampler(&table)?)));
        Bindings::new(
            buffers.chain(textures).collect::<Result<_>>()?,
            samplers.collect::<Result<_>>()?,
            declared.resources,
        )
    }
}

pub(super) fn root<'a>(document: &'a Document<'a>) -> Result<Table<'a>> {
    document.root("a job file", VERSION)
}

/// The render targets, which all have the size of the first. That has `size` unless it gives its own.
pub(super) fn targets(
    root: &Table<'_>,
    mut size: Option<[u32; 3]>,
    read_file: ReadFile<'_>,
) -> Result<Vec<(Target, Storage)>> {
    let mut targets = Vec::new();
    for (index, table) in root.tables("target")?.iter().enumerate() {
        table.check_keys(&[CONTENT_KEYS, IMAGE_KEYS])?;
        let storage = Contents::new(table, read_file, None).texture(size, true)?;
        let own_size = storage.image.map(|image| image.size);
        if index > 0 && own_size != size || own_size.is_some_and(|size| size[2] > 1) {
            return Err(table.error("all targets must have one size, in two dimensions"));
        }
        size = own_size;
        targets.push((Target { binding: Binding::Name(format!("SV_Target{index}")), line: table.line }, storage));
    }
    Ok(targets)
}

fn shader(item: Item<'_>) -> Result<Shader> {
    if item.key() == "shader" {
        return item.path().map(Shader::File);
    }
    // TOML drops a line break that follows the opening quotes.
    let starts_below = item.spelling().trim_start_matches(['"', '\'']).starts_with(['\r', '\n']);
    Ok(Shader::Source("\n".repeat(item.line() - usize::from(!starts_below)) + &item.string()?))
}

fn wave_size(item: Item<'_>) -> Result<(u32, usize)> {
    let size = item.integer(MIN_WAVE_SIZE..=Settings::MAX_WAVE_SIZE)?;
    if size.is_power_of_two() { Ok((size, item.line())) } else { Err(item.must_be("a power of two")) }
}

/// `classes` are the letters that its register may have.
fn target(table: &Table<'_>, classes: &str) -> Result<Target> {
    let item = table.one_of(&["name", "register", "heap"])?;
    table.at_most_one(&["name", "heap", "space"])?;
    let binding = match item.key() {
        "name" => Binding::Name(item.string()?),
        "heap" if classes == "s" => Binding::Slot(Slot::SamplerHeap(item.integer(0..=u32::MAX)?)),
        "heap" => Binding::Slot(Slot::ResourceHeap(item.integer(0..=u32::MAX)?)),
        _ => {
            let register = item.string()?.to_ascii_lowercase();
            let parsed = classes.chars().find_map(|class| Some((class, register.strip_prefix(class)?.parse().ok()?)));
            let examples: Vec<_> = classes.chars().map(|class| format!("\"{class}0\"")).collect();
            let (class, index) = parsed.ok_or_else(|| item.must_be(format!("like {}", examples.join(" or "))))?;
            let space = table.read("space", |space| space.integer(0..=u32::MAX))?.unwrap_or(0);
            Binding::Slot(Slot::Register { class, space, index })
        }
    };
    Ok(Target { binding, line: table.line })
}

fn sampler(table: &Table<'_>) -> Result<Sampler> {
    table.check_keys(&[TARGET_KEYS, SAMPLER_KEYS])?;
    let filter = |key| table.read(key, |item| item.choice(FILTERS));
    let all = filter("filter")?.unwrap_or_default();
    Ok(Sampler {
        min_filter: filter("min_filter")?.unwrap_or(all),
        mag_filter: filter("mag_filter")?.unwrap_or(all),
        mip_filter: filter("mip_filter")?.unwrap_or(all),
        address: table.read("address", |item| item.choice(ADDRESS_MODES))?.unwrap_or_default(),
        comparison: table.read("compare", |item| item.choice(COMPARISONS))?,
        lod_bias: table.read("lod_bias", Item::float)?.unwrap_or(0.0),
        min_lod: table.read("min_lod", Item::float)?.unwrap_or(0.0),
        max_lod: table.read("max_lod", Item::float)?.unwrap_or(f64::MAX),
    })
}
