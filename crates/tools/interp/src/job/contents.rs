//! Reads what a buffer or a texture holds, and what is expected of it.

use std::cell::OnceCell;

use hlslc_toml_reader::{Item, Number, Table};

use super::fields::{Assignment, Layout};
use super::format::{Format, Typed};
use super::picture::{Coding, Picture, is_png};
use super::results::{Expected, Results};
use super::storage::{Image, Storage};
use super::{JobError, ReadFile, Result};
use crate::Scalar;

const MAX_TEXTURE_SIZE: u32 = 16_384;
const MAX_MIPS: u32 = 15;
const MAX_VALUES: usize = 1 << 28;
const FLOAT: Format = Format::Float(Scalar::Float);

pub(super) const CONTENT_KEYS: &[&str] =
    &["type", "channels", "data", "file", "fill", "expect", "expect_file", "tolerance", "print", "save"];
const SOURCE_KEYS: &[&str] = &["data", "file", "fill"];
const EXPECTATION_KEYS: &[&str] = &["expect", "expect_file"];

/// Reads the keys of one `[[buffer]]`, `[[texture]]` or `[[target]]`.
pub(super) struct Contents<'a> {
    table: &'a Table<'a>,
    read_file: ReadFile<'a>,
    /// What the shader declares the resource to hold, if that is known.
    layout: Option<Layout>,
    warning: OnceCell<JobError>,
}

fn is_file(item: Item<'_>) -> bool {
    item.key().ends_with("file")
}

fn names_png(item: &Item<'_>) -> bool {
    item.path().is_ok_and(|path| is_png(&path))
}

/// The integer that `item` spells in decimal. In any other base it stands for bits.
fn decimal(item: Item<'_>) -> Option<i128> {
    let is_decimal = !item.spelling().starts_with('0');
    if let (Ok(Number::Integer(integer)), true) = (item.number(), is_decimal) { Some(integer) } else { None }
}

impl<'a> Contents<'a> {
    pub fn new(table: &'a Table<'a>, read_file: ReadFile<'a>, layout: Option<Layout>) -> Self {
        Contents { table, read_file, layout, warning: OnceCell::new() }
    }

    pub fn buffer(mut self) -> Result<Storage> {
        let count = self.table.read("count", |item| item.integer(0..=MAX_VALUES))?;
        match (self.table.read("type", |item| item.choice(Format::NAMES))?, self.layout.clone()) {
            (None, Some(layout)) => self.by_name(layout, count),
            (None, None) => Err(self.table.error(
                "`type` is missing; only a constant or structured buffer that the shader declares, with its \
                 reflection, can do without",
            )),
            (Some(format), _) => {
                self.layout.take_if(|_| self.table.get("channels").is_some());
                self.by_address(format, count)
            }
        }
    }

    /// `size` is that of a target which gives none.
    pub fn texture(self, size: Option<[u32; 3]>, is_target: bool) -> Result<Storage> {
        let table = self.table;
        let picture = |key| table.get(key).filter(names_png).map(|item| self.picture(item)).transpose();
        let (given, expected) = (picture("file")?, picture("expect_file")?);
        let size_of = |picture: &Picture| [picture.size[0], picture.size[1], 1];
        let own_size = table.read("size", |item| item.extent(MAX_TEXTURE_SIZE))?;
        let image = Image {
            size: (own_size.or(given.as_ref().or(expected.as_ref()).map(size_of)).or(size))
                .ok_or_else(|| table.error("`size` is missing"))?,
            layers: table.read("layers", |item| item.integer(1..=MAX_TEXTURE_SIZE))?.unwrap_or(1),
            mips: table.read("mips", |item| item.integer(1..=MAX_MIPS))?.unwrap_or(1),
        };
        let png = ["file", "expect_file", "save"].into_iter().filter_map(|key| table.get(key)).find(names_png);
        if let Some(item) = png.filter(|_| image.size[2] > 1 || image.layers > 1 || image.mips > 1) {
            return Err(item.error("names a PNG, which holds one level of one layer in two dimensions"));
        }
        for (key, picture) in [("file", &given), ("expect_file", &expected)] {
            if let Some([width, height, _]) = picture.as_ref().map(size_of).filter(|&size| size != image.size) {
                let message =
                    format!("has {width} by {height} pixels, but the texture's size is {:?}", &image.size[..2]);
                return Err(table.require(key)?.error(message));
            }
        }
        let is_color = png.is_some() || is_target;
        let optional = |key| if is_color { Ok(table.get(key)) } else { table.require(key).map(Some) };
        let coding = Coding {
            format: optional("type")?.map_or(Ok(FLOAT), |item| item.choice(Format::NAMES))?,
            channels: optional("channels")?.map_or(Ok(4), |item| item.integer(1..=4))?,
            is_srgb: table.read("srgb", Item::boolean)?.unwrap_or(false),
        };
        let count = image.texel_count().saturating_mul(coding.channels);
        let bytes = match given {
            Some(picture) => {
                table.at_most_one(SOURCE_KEYS).map(|_| coding.values(&picture).flat_map(Typed::bytes).collect())?
            }
            None => self.initial(coding.format, Some(count))?.0,
        };
        let expected = self.expectation(|item| match expected {
            Some(picture) => Ok(Expected::Picture(picture)),
            None => self.values(item, coding.format, Some(count)).map(Expected::Values),
        })?;
        let storage = self.storage(coding.format, bytes, expected)?;
        Ok(Storage { image: Some(image), channels: Some(coding.channels), is_srgb: coding.is_srgb, ..storage })
    }

    fn file(&self, item: Item<'_>) -> Result<Vec<u8>> {
        let path = item.path()?;
        (self.read_file)(&path).map_err(|error| item.error(format!("names {path}, which cannot be read: {error}")))
    }

    /// A file of values that have `size` bytes each.
    fn file_of(&self, item: Item<'_>, size: usize) -> Result<Vec<u8>> {
        let bytes = self.file(item)?;
        let ragged =
            || item.error(format!("has {} bytes, which is not a whole number of {size}-byte values", bytes.len()));
        if bytes.len().is_multiple_of(size) { Ok(bytes) } else { Err(ragged()) }
    }

    fn picture(&self, item: Item<'_>) -> Result<Picture> {
        Picture::decode(&self.file(item)?).map_err(|error| item.error(format!("cannot be read as a PNG: {error}")))
    }

    fn expectation(&self, read: impl FnOnce(Item<'_>) -> Result<Expected>) -> Result<Option<(Expected, usize)>> {
        self.table.at_most_one(EXPECTATION_KEYS)?.map(|item| Ok((read(item)?, item.line()))).transpose()
    }

    fn storage(&self, format: Format, bytes: Vec<u8>, expected: Option<(Expected, usize)>) -> Result<Storage> {
        let table = self.table;
        let tolerance = |item: Item<'_>| {
            item.float().ok().filter(|&value| value >= 0.0).ok_or_else(|| item.must_be("a number from 0 up"))
        };
        let results = Results {
            expected,
            expected_counter: table.read("expect_counter", |item| Ok((item.integer(0..=u32::MAX)?, item.line())))?,
            tolerance: table.read("tolerance", tolerance)?.unwrap_or(0.0),
            print: table.read("print", Item::boolean)?,
            save: table.read("save", Item::path)?,
        };
        let channels = table.read("channels", |item| item.integer(1..=4))?;
        let counter = table.read("counter", |item| item.integer(0..=u32::MAX))?;
        let (image, layout, is_srgb, untyped) = Default::default();
        let warning = self.warning.get().cloned();
        Ok(Storage { format, channels, image, layout, is_srgb, bytes, untyped, counter, warning, results })
    }

    /// A buffer whose values go by the names and types of the shader. `count` is that of its elements.
    fn by_name(&self, layout: Layout, count: Option<usize>) -> Result<Storage> {
        let count = if layout.is_structured { count } else { Some(1) };
        let sized = |item: Item<'_>, found: usize, count: Option<usize>| match count.filter(|&count| count != found) {
            Some(count) => Err(item.error(format!("has {found} elements, but the buffer holds {count}"))),
            None => Ok(found),
        };
        let filled = |values: Vec<Assignment>, count: usize| {
            let mut bytes = vec![0; count * layout.stride];
            values.iter().for_each(|given| given.leaf.set(&mut bytes, given.value));
            bytes
        };
        let bytes = match (self.table.at_most_one(SOURCE_KEYS)?, count) {
            _ if count.unwrap_or(1).saturating_mul(layout.stride) > MAX_VALUES * size_of::<u32>() => {
                return Err(self.too_large());
            }
            (Some(item), _) if is_file(item) => {
                let bytes = self.file_of(item, layout.stride)?;
                sized(item, bytes.len() / layout.stride, count).map(|_| bytes)?
            }
            (Some(item), _) if item.key() == "data" => {
                let (values, found) = layout.read(item)?;
                filled(values, sized(item, found, count)?)
            }
            (Some(fill), Some(count)) => filled(layout.read_element(fill)?, 1).repeat(count),
            (None, Some(count)) => filled(Vec::new(), count),
            (_, None) => return Err(self.lacks_size()),
        };
        let expected = self.expectation(|item| {
            let (values, found) = if is_file(item) {
                let bytes = self.file_of(item, layout.stride)?;
                (layout.values_in(&bytes, item.line()), bytes.len() / layout.stride)
            } else {
                layout.read(item)?
            };
            sized(item, found, Some(bytes.len() / layout.stride)).map(|_| Expected::Fields(values))
        })?;
        Ok(Storage { layout: Some(layout), ..self.storage(Format::Mixed, bytes, expected)? })
    }

    /// A buffer whose values all have one `format`. `count` is their number, if something other than the data gives it.
    fn by_address(&self, format: Format, count: Option<usize>) -> Result<Storage> {
        let (bytes, untyped) = self.initial(format, count)?;
        let count = Some(bytes.len() / format.scalar().bytes());
        let expected = self.expectation(|item| self.values(item, format, count).map(Expected::Values))?;
        Ok(Storage { untyped, ..self.storage(format, bytes, expected)? })
    }

    fn too_large(&self) -> JobError {
        self.table.error(format!("more than {MAX_VALUES} values"))
    }

    fn lacks_size(&self) -> JobError {
        self.table.error("one of `data`, `file`, `count` is needed")
    }

    /// The bytes before the run, and [`Storage::untyped`].
    fn initial(&self, format: Format, count: Option<usize>) -> Result<(Vec<u8>, Vec<bool>)> {
        let source = self.table.at_most_one(SOURCE_KEYS)?;
        let mut bytes = Vec::new();
        match (source, count) {
            (_, Some(count)) if count > MAX_VALUES => return Err(self.too_large()),
            (Some(item), _) if item.key() != "fill" => {
                bytes.extend(self.values(item, format, count)?.into_iter().flat_map(Typed::bytes));
            }
            (Some(fill), Some(count)) => {
                let period = self.layout.as_ref().map_or(1, |layout| layout.stride).min(count.max(1));
                let values = (0..period).map(|index| self.value(fill, format, index)).collect::<Result<Vec<_>>>()?;
                bytes.extend(values.into_iter().cycle().take(count).flat_map(Typed::bytes));
            }
            (None, Some(count)) => bytes.resize(count * format.scalar().bytes(), 0),
            (_, None) => return Err(self.lacks_size()),
        }
        let untyped = match source.filter(|&item| format == Format::Mixed && self.layout.is_none() && !is_file(item)) {
            Some(data) if data.key() == "data" => data.flattened()?.into_iter().map(is_small_integer).collect(),
            Some(fill) => vec![is_small_integer(fill); count.unwrap_or(0)],
            None => Vec::new(),
        };
        Ok((bytes, untyped))
    }

    /// The values of a list, or of the file that a string names.
    fn values(&self, item: Item<'_>, format: Format, count: Option<usize>) -> Result<Vec<Typed>> {
        let values: Vec<_> = if is_file(item) {
            format.split(&self.file_of(item, format.scalar().bytes())?).collect()
        } else {
            let items = item.flattened()?.into_iter().enumerate();
            items.map(|(index, item)| self.value(item, format, index)).collect::<Result<_>>()?
        };
        match count.filter(|&count| count != values.len()) {
            Some(count) => Err(item.error(format!("has {} values, but the resource holds {count}", values.len()))),
            None => Ok(values),
        }
    }

    /// The value with this index. One that the shader would take for another number is converted or warned of.
    fn value(&self, item: Item<'_>, format: Format, index: usize) -> Result<Typed> {
        let value = format.read(item)?;
        let field = self.layout.as_ref().and_then(|layout| layout.leaf_at(index * format.scalar().bytes()));
        let Some((path, leaf)) = field.filter(|_| value.bits != 0) else { return Ok(value) };
        let is_misread = match (value.format, leaf.format()) {
            (Format::Float(given), Format::Float(declared)) => given != declared,
            // Integers may hold floats for `asfloat` or `f16tof32`, but a `3` among other fields is meant as a count.
            (Format::Float(_), _) => {
                let is_uniform = self.layout.as_ref().is_some_and(Layout::is_of_scalars);
                format == Format::Mixed || !is_uniform && decimal(item).is_some()
            }
            (_, FLOAT) if format == Format::Mixed && is_small_integer(item) => return FLOAT.read(item),
            (_, FLOAT) if is_small_integer(item) => true,
            // Under an integer type, and in hexadecimal, they are the bits of the float.
            (_, Format::Float(_)) => format == Format::Mixed && decimal(item).is_some(),
            _ => false,
        };
        // A wrong expectation fails by itself.
        if is_misread && item.key() != "expect" {
            self.warning.get_or_init(|| {
                item.error(format!(
                    "has {} where the shader reads the {} `{}`, which gets its bits and not its value; leave out `type` \
                     and give the fields by name, or write the bits as a hexadecimal integer",
                    item.spelling(),
                    leaf.base.label(),
                    path.trim_start_matches('.'),
                ))
            });
        }
        Ok(value)
    }
}

/// Whether the bits of this integer would make a denormal or a NaN, which nobody means who writes it in decimal.
fn is_small_integer(item: Item<'_>) -> bool {
    decimal(item).is_some_and(|integer| integer.unsigned_abs() < f32::MIN_POSITIVE.to_bits().into())
}
