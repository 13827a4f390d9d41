//! Reads `RDAT`: the tables that describe a library's functions, resources and subobjects to the runtime.

use hlslc_dxil::{HitGroupKind, Numbered, ResourceClass, Resources, Subobject, SubobjectKind, SubobjectValue};

use crate::bytes::Cursor;
use crate::{Error, Part};

pub(super) const STRINGS: u32 = 1;
pub(super) const INDEX_ARRAYS: u32 = 2;
pub(super) const RESOURCES: u32 = 3;
pub(super) const FUNCTIONS: u32 = 4;
pub(super) const RAW_BYTES: u32 = 5;
pub(super) const SUBOBJECTS: u32 = 6;
pub(super) const NO_ARRAY: u32 = u32::MAX;
/// Records may share strings and arrays. What they hold once copied out may be this many times the part's size.
const MAX_EXPANSION: usize = 256;

/// A function that a library defines.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Function<'a> {
    /// The mangled name.
    pub name: &'a str,
    pub unmangled_name: &'a str,
    /// The class and id of each resource that it uses.
    pub resources: Vec<(ResourceClass, u32)>,
    /// The number of its [`hlslc_dxil::Stage`].
    pub stage: u32,
    /// The optional features that it needs.
    pub features: u64,
}

/// The tables of an `RDAT` part. Those that are absent are empty.
#[derive(Clone, Debug, Default)]
pub struct RuntimeData<'a> {
    strings: Cursor<'a>,
    index_arrays: Cursor<'a>,
    raw_bytes: Cursor<'a>,
    resources: Vec<Cursor<'a>>,
    functions: Vec<Cursor<'a>>,
    subobjects: Vec<Cursor<'a>>,
    allowance: std::cell::Cell<usize>,
}

impl<'a> RuntimeData<'a> {
    pub fn parse(part: Part<'a>) -> Result<Self, Error> {
        let mut header = part.cursor();
        let [_version, count] = header.words("the header of the runtime data")?;
        let mut data =
            RuntimeData { allowance: part.data.len().saturating_mul(MAX_EXPANSION).into(), ..Default::default() };
        for mut entry in header.records(count, 4, "the offsets of the runtime data")? {
            let mut section = part.cursor().at(entry.word("an offset")?);
            let [kind, size] = section.words("a section's header")?;
            data.spend(section, size as usize)?;
            let contents = section.take(size as usize, "a section of the runtime data")?;
            match kind {
                STRINGS => data.strings = contents,
                INDEX_ARRAYS => data.index_arrays = contents,
                RAW_BYTES => data.raw_bytes = contents,
                RESOURCES => data.resources = table(contents)?,
                FUNCTIONS => data.functions = table(contents)?,
                SUBOBJECTS => data.subobjects = table(contents)?,
                _ => {}
            }
        }
        Ok(data)
    }

    pub fn resource_count(&self) -> usize {
        self.resources.len()
    }

    pub fn functions(&self) -> Result<Vec<Function<'a>>, Error> {
        self.functions.iter().map(|&record| self.function(record)).collect()
    }

    pub fn subobjects(&self) -> Result<Vec<Subobject>, Error> {
        self.subobjects.iter().map(|&record| self.subobject(record)).collect()
    }

    fn spend(&self, at: Cursor<'_>, bytes: usize) -> Result<(), Error> {
        let left = self.allowance.get().checked_sub(bytes);
        left.map(|left| self.allowance.set(left))
            .ok_or_else(|| at.error("the runtime data refers to the same bytes too often"))
    }

    fn string(&self, offset: u32) -> Result<&'a str, Error> {
        let text = self.strings.at(offset).string()?;
        self.spend(self.strings.at(offset), text.len()).map(|()| text)
    }

    fn indices(&self, position: u32) -> Result<Vec<u32>, Error> {
        if position == NO_ARRAY {
            return Ok(Vec::new());
        }
        let mut array = self.index_arrays.at(position.saturating_mul(4));
        let count = array.word("an array's length")?;
        self.spend(array, count as usize)?;
        array.records(count, 4, "an array of indices")?.map(|mut index| index.word("an index")).collect()
    }

    fn function(&self, mut record: Cursor<'_>) -> Result<Function<'a>, Error> {
        let [name, unmangled_name, resources, _callees, stage, _payload, _attributes, low, high] =
            record.words("a function")?;
        let resource = |index: u32| {
            let mut resource = *self
                .resources
                .get(index as usize)
                .ok_or_else(|| record.error("a function uses an unknown resource"))?;
            let [class, _kind, id] = resource.words("a resource")?;
            Ok((*Resources::CLASSES.get(class as usize).ok_or_else(|| resource.error("unknown resource class"))?, id))
        };
        Ok(Function {
            name: self.string(name)?,
            unmangled_name: self.string(unmangled_name)?,
            resources: self.indices(resources)?.into_iter().map(resource).collect::<Result<_, Error>>()?,
            stage,
            features: u64::from(high) << 32 | u64::from(low),
        })
    }

    fn subobject(&self, mut record: Cursor<'_>) -> Result<Subobject, Error> {
        let [kind, name, first, second, third, fourth] = record.words("a subobject")?;
        let string = |offset| self.string(offset).map(str::to_owned);
        let value = match SubobjectKind::from_number(kind)
            .ok_or_else(|| record.error(format!("unknown subobject kind {kind}")))?
        {
            SubobjectKind::StateObjectConfig => SubobjectValue::StateObjectConfig { flags: first },
            kind @ (SubobjectKind::GlobalRootSignature | SubobjectKind::LocalRootSignature) => {
                self.spend(record, second as usize)?;
                let bytes = self.raw_bytes.at(first).take(second as usize, "a root signature")?.rest().to_vec();
                SubobjectValue::RootSignature {
                    local: kind == SubobjectKind::LocalRootSignature,
                    bytes,
                    text: String::new(),
                }
            }
            SubobjectKind::SubobjectToExportsAssociation => SubobjectValue::Association {
                subobject: string(first)?,
                exports: self.indices(second)?.into_iter().map(string).collect::<Result<_, _>>()?,
            },
            SubobjectKind::RaytracingShaderConfig => {
                SubobjectValue::ShaderConfig { max_payload_size: first, max_attribute_size: second }
            }
            SubobjectKind::RaytracingPipelineConfig => {
                SubobjectValue::PipelineConfig { max_recursion_depth: first, flags: None }
            }
            SubobjectKind::RaytracingPipelineConfig1 => {
                SubobjectValue::PipelineConfig { max_recursion_depth: first, flags: Some(second) }
            }
            SubobjectKind::HitGroup => SubobjectValue::HitGroup {
                kind: HitGroupKind::from_number(first).ok_or_else(|| record.error("unknown kind of hit group"))?,
                any_hit: string(second)?,
                closest_hit: string(third)?,
                intersection: string(fourth)?,
            },
        };
        Ok(Subobject { name: string(name)?, value })
    }
}

fn table(mut section: Cursor<'_>) -> Result<Vec<Cursor<'_>>, Error> {
    let [count, stride] = section.words("a table's header")?;
    Ok(section.records(count, stride, "a table")?.collect())
}
