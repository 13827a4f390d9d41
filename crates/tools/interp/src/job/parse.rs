//! Reads a job file, and refuses whatever it does not understand.

use hlslc_toml_reader::{Document, Item, Table};

use super::format::{Format, Typed};
use super::sampler::{ADDRESS_MODES, COMPARISONS, FILTERS, Sampler};
use super::storage::{Image, Results, Storage};
use super::{Binding, Job, ReadFile, Result, Shader, Target};
use crate::{Settings, Slot};

const VERSION: u32 = 1;
const MAX_GROUPS: u32 = 65_535;
const MAX_TEXTURE_SIZE: u32 = 16_384;
const MAX_MIPS: u32 = 15;
const MAX_VALUES: usize = 1 << 28;
const MIN_WAVE_SIZE: u32 = 4;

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
];
const TARGET_KEYS: &[&str] = &["name", "register", "space", "heap"];
const CONTENT_KEYS: &[&str] = &["type", "channels", "data", "file", "fill"];
const RESULT_KEYS: &[&str] = &["expect", "expect_file", "tolerance", "print", "save"];
const BUFFER_KEYS: &[&str] = &["count", "counter", "expect_counter"];
const TEXTURE_KEYS: &[&str] = &["size", "layers", "mips"];
const SAMPLER_KEYS: &[&str] =
    &["filter", "min_filter", "mag_filter", "mip_filter", "address", "compare", "lod_bias", "min_lod", "max_lod"];
const ALLOWABLE: &[(&str, ())] = &[("out-of-range", ()), ("uninitialized", ())];

pub(super) fn job(text: &str, read_file: ReadFile<'_>) -> Result<Job> {
    let document = Document::parse(text)?;
    let root = document.root("a job file", VERSION)?;
    root.check_keys(&[JOB_KEYS])?;

    let buffers =
        root.tables("buffer")?.into_iter().map(|table| Ok((target(&table, "tub")?, buffer(&table, read_file)?)));
    let textures =
        root.tables("texture")?.into_iter().map(|table| Ok((target(&table, "tu")?, texture(&table, read_file)?)));
    let samplers = root.tables("sampler")?.into_iter().map(|table| Ok((target(&table, "s")?, sampler(&table)?)));
    let allowable = |item: Item<'_>| item.choice(ALLOWABLE).and_then(|()| item.string());
    Ok(Job {
        shader: shader(root.one_of(&["shader", "source"])?)?,
        arguments: root.list("arguments", Item::single_line)?,
        groups: root.read("groups", |item| item.extent(MAX_GROUPS))?.unwrap_or([1; 3]),
        wave_size: root.read("wave_size", wave_size)?,
        step_limit: root
            .read("step_limit", |item| item.integer(1..=u64::MAX))?
            .unwrap_or(Settings::default().step_limit),
        allowed: root.list("allow", allowable)?,
        resources: buffers.chain(textures).collect::<Result<_>>()?,
        samplers: samplers.collect::<Result<_>>()?,
    })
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

/// The values of a list, or of the file that a string names.
fn values(item: Item<'_>, format: Format, read_file: ReadFile<'_>) -> Result<Vec<Typed>> {
    if !item.key().ends_with("file") {
        return item.flattened()?.into_iter().map(|value| format.read(value)).collect();
    }
    let path = item.path()?;
    let bytes = read_file(&path).map_err(|error| item.error(format!("names {path}, which cannot be read: {error}")))?;
    let size = format.scalar().bytes();
    if !bytes.len().is_multiple_of(size) {
        return Err(item.error(format!("has {} bytes, which is not a whole number of {size}-byte values", bytes.len())));
    }
    Ok(format.split(&bytes).collect())
}

/// What buffers and textures share. `count` is the number of values, if something other than the data gives it.
fn storage(table: &Table<'_>, count: Option<usize>, read_file: ReadFile<'_>) -> Result<Storage> {
    let format = table.require("type")?.choice(Format::NAMES)?;
    let sized = |item: Item<'_>, count: Option<usize>| match (values(item, format, read_file)?, count) {
        (values, Some(count)) if values.len() != count => {
            Err(item.error(format!("has {} values, but the resource holds {count}", values.len())))
        }
        (values, _) => Ok(values),
    };
    let bytes: Vec<u8> = match (table.at_most_one(&["data", "file", "fill"])?, count) {
        (_, Some(count)) if count > MAX_VALUES => return Err(table.error(format!("more than {MAX_VALUES} values"))),
        (Some(item), _) if item.key() != "fill" => sized(item, count)?.into_iter().flat_map(Typed::bytes).collect(),
        (Some(fill), Some(count)) => format.read(fill)?.bytes().collect::<Vec<_>>().repeat(count),
        (None, Some(count)) => vec![0; count * format.scalar().bytes()],
        (_, None) => return Err(table.error("one of `data`, `file`, `count` is needed")),
    };
    let expected = table.at_most_one(&["expect", "expect_file"])?;
    let count = bytes.len() / format.scalar().bytes();
    let tolerance = |item: Item<'_>| {
        item.float().ok().filter(|&value| value >= 0.0).ok_or_else(|| item.must_be("a number from 0 up"))
    };
    let results = Results {
        expected: expected.map(|item| Ok((sized(item, Some(count))?, item.line()))).transpose()?,
        expected_counter: table.read("expect_counter", |item| Ok((item.integer(0..=u32::MAX)?, item.line())))?,
        tolerance: table.read("tolerance", tolerance)?.unwrap_or(0.0),
        print: table.read("print", Item::boolean)?,
        save: table.read("save", Item::path)?,
    };
    let channels = table.read("channels", |item| item.integer(1..=4))?;
    let counter = table.read("counter", |item| item.integer(0..=u32::MAX))?;
    Ok(Storage { format, channels, image: None, bytes, counter, results })
}

fn buffer(table: &Table<'_>, read_file: ReadFile<'_>) -> Result<Storage> {
    table.check_keys(&[TARGET_KEYS, CONTENT_KEYS, BUFFER_KEYS, RESULT_KEYS])?;
    storage(table, table.read("count", |item| item.integer(0..=MAX_VALUES))?, read_file)
}

fn texture(table: &Table<'_>, read_file: ReadFile<'_>) -> Result<Storage> {
    table.check_keys(&[TARGET_KEYS, CONTENT_KEYS, TEXTURE_KEYS, RESULT_KEYS])?;
    let image = Image {
        size: table.require("size")?.extent(MAX_TEXTURE_SIZE)?,
        layers: table.read("layers", |item| item.integer(1..=MAX_TEXTURE_SIZE))?.unwrap_or(1),
        mips: table.read("mips", |item| item.integer(1..=MAX_MIPS))?.unwrap_or(1),
    };
    let count = image.texel_count().saturating_mul(table.require("channels")?.integer(1..=4)?);
    Ok(Storage { image: Some(image), ..storage(table, Some(count), read_file)? })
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
