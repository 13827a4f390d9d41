//! Writes `RDAT`. A validator rebuilds the part and compares bytes, so every string and array has one right place.

mod nodes;
mod shaders;

use std::collections::{BTreeSet, HashMap};

use hlslc_dxil::{self as dxil, Module, Resource, ShaderFlags, Stage, StageState, Subobject, SubobjectValue};
use hlslc_llvm::{FunctionId, Op};

use super::runtime_data::{FUNCTIONS, INDEX_ARRAYS, NO_ARRAY, RAW_BYTES, RESOURCES, STRINGS, SUBOBJECTS};
use crate::bytes::Put;

const FORMAT_VERSION: u32 = 0x10;
/// The validator from which a function's record has wave sizes and a reference to more about its shader.
const LONG_FUNCTIONS_VALIDATOR: u8 = 8;
const SHADER_TABLES_VALIDATOR: u8 = 9;

/// What earlier validators do not record for a function.
const LATER_FLAGS: ShaderFlags =
    ShaderFlags::USES_DERIVATIVES.union(ShaderFlags::REQUIRES_GROUP).union(ShaderFlags::MESH_DERIVATIVES);

const GLOBALLY_COHERENT: u32 = 0x1;
const HAS_COUNTER: u32 = 0x2;
const RASTERIZER_ORDERED: u32 = 0x4;
const HAS_ATOMIC64: u32 = 0x10;
const REORDER_COHERENT: u32 = 0x20;

/// Bytes in which equal runs are stored once.
#[derive(Default)]
struct Pool {
    bytes: Vec<u8>,
    offsets: HashMap<Vec<u8>, u32>,
}

impl Pool {
    fn add(&mut self, run: Vec<u8>) -> u32 {
        *self.offsets.entry(run).or_insert_with_key(|run| {
            self.bytes.extend(run);
            (self.bytes.len() - run.len()) as u32
        })
    }
}

#[derive(Default)]
struct Pools {
    strings: Pool,
    arrays: Pool,
    raw: Pool,
    shaders: shaders::Tables,
}

/// What the code of one function refers to, sorted.
struct References {
    /// Positions in the table of resources.
    resources: BTreeSet<u32>,
    /// The functions that it leaves to the linker.
    externals: BTreeSet<FunctionId>,
}

/// The `RDAT` part of a library.
pub fn write(module: &Module) -> Vec<u8> {
    let mut pools = Pools::default();
    pools.string("");
    let resources = table(module.resources.iter().map(|resource| pools.resource(resource).to_vec()));

    let defined = module.llvm.defined_functions();
    let defined: Vec<_> = defined.map(|(id, _)| (id, references(module, id))).collect();
    let externals: BTreeSet<_> = defined.iter().flat_map(|(_, used)| &used.externals).collect();
    externals.into_iter().for_each(|&id| _ = pools.string(&module.llvm[id].name));
    let functions = table(defined.iter().map(|(id, used)| pools.function(module, *id, used)));
    let subobjects = table(module.subobjects.iter().map(|subobject| pools.subobject(subobject).to_vec()));

    let mut shaders: Vec<_> =
        pools.shaders.into_iter().map(|(kind, records)| (kind, table(records.into_iter()))).collect();
    shaders.sort_by_key(|&(kind, _)| nodes::section_rank(kind));
    let common = [
        (STRINGS, pools.strings.bytes),
        (RESOURCES, resources),
        (FUNCTIONS, functions),
        (INDEX_ARRAYS, pools.arrays.bytes),
        (RAW_BYTES, pools.raw.bytes),
        (SUBOBJECTS, subobjects),
    ];
    assemble(common.into_iter().chain(shaders).collect())
}

/// A mask of the stages that the module's validator knows.
fn known_stages(module: &Module) -> u32 {
    let newest = [(8, Stage::Node), (5, Stage::Amplification)].into_iter().find(|row| module.has_validator(row.0));
    (2 << newest.map_or(Stage::Callable, |row| row.1) as u32) - 1
}

fn flag_word(flags: &[(bool, u32)]) -> u32 {
    flags.iter().filter(|flag| flag.0).map(|flag| flag.1).sum()
}

fn assemble(mut sections: Vec<(u32, Vec<u8>)>) -> Vec<u8> {
    sections.retain(|(_, contents)| !contents.is_empty());
    let (mut header, mut rest) = (Vec::new(), Vec::new());
    header.put(&[FORMAT_VERSION, sections.len() as u32]);
    let start = header.len() + sections.len() * size_of::<u32>();
    for (kind, mut contents) in sections {
        contents.align();
        header.put(&[(start + rest.len()) as u32]);
        rest.put(&[kind, contents.len() as u32]);
        rest.extend(contents);
    }
    [header, rest].concat()
}

fn table(records: impl Iterator<Item = Vec<u32>>) -> Vec<u8> {
    let (records, mut bytes) = (records.collect::<Vec<_>>(), Vec::new());
    if let Some(first) = records.first() {
        bytes.put(&[records.len() as u32, size_of_val(&first[..]) as u32]);
        bytes.put(&records.concat());
    }
    bytes
}

fn references(module: &Module, function: FunctionId) -> References {
    let (llvm, body) = (&module.llvm, &module.llvm[function].body);
    let loads = body.placed().filter(|&inst| matches!(body[inst].op, Op::Load { .. }));
    let loaded = loads.map(|load| hlslc_llvm::pointer_root(llvm, body, body.operands(load)[0]));
    let resources = loaded.flat_map(|variable| module.resources.positions_in(llvm, variable)).collect();

    let is_external = |&callee: &FunctionId| {
        let name = &llvm[callee].name;
        llvm[callee].is_declaration() && !name.starts_with(dxil::OP_PREFIX) && !name.starts_with("llvm.")
    };
    References { resources, externals: body.callees().filter(is_external).collect() }
}

impl Pools {
    fn string(&mut self, text: &str) -> u32 {
        self.strings.add([text.as_bytes(), &[0]].concat())
    }

    fn array(&mut self, words: &[u32]) -> u32 {
        let mut run = Vec::new();
        run.put(&[words.len() as u32]);
        run.put(words);
        self.arrays.add(run) / size_of::<u32>() as u32
    }

    fn optional_array(&mut self, words: &[u32]) -> u32 {
        if words.is_empty() { NO_ARRAY } else { self.array(words) }
    }

    fn resource(&mut self, resource: &Resource) -> [u32; 8] {
        let Resource { id, binding, properties, .. } = *resource;
        let flags = [
            (properties.globally_coherent, GLOBALLY_COHERENT),
            (properties.has_counter, HAS_COUNTER),
            (properties.rasterizer_ordered, RASTERIZER_ORDERED),
            (resource.has_atomic64, HAS_ATOMIC64),
            (properties.reorder_coherent, REORDER_COHERENT),
        ];
        let flags = flag_word(&flags);
        let name = self.string(&resource.name);
        [
            properties.class as u32,
            properties.kind as u32,
            id,
            binding.space,
            binding.slot,
            binding.last_slot(),
            name,
            flags,
        ]
    }

    fn function(&mut self, module: &Module, id: FunctionId, used: &References) -> Vec<u32> {
        let (name, entry, needs) = (&module.llvm[id].name, module.entry_of(id), module.recorded_requirements(id));
        let mut record = vec![self.string(name), self.string(dxil::unmangled_name(name))];
        let externals: Vec<_> = used.externals.iter().map(|&callee| self.string(&module.llvm[callee].name)).collect();
        record.extend([self.optional_array(&Vec::from_iter(used.resources.clone())), self.optional_array(&externals)]);
        let stage = entry.map_or(Stage::Library, dxil::EntryPoint::stage);
        record.extend(match entry.map(|entry| &entry.state) {
            Some(StageState::Ray(ray)) => [stage as u32, ray.payload_size, ray.attribute_size],
            _ => [stage as u32, 0, 0],
        });
        let features = (needs.flags - LATER_FLAGS.when(!module.has_validator(LONG_FUNCTIONS_VALIDATOR))).features();
        let target = super::program::version_word(dxil::Profile { stage, model: needs.model });
        record.extend([features as u32, (features >> u32::BITS) as u32, needs.stages.0 & known_stages(module), target]);
        if module.has_validator(LONG_FUNCTIONS_VALIDATOR) {
            let lanes = entry.and_then(|entry| entry.wave_size).unwrap_or_default();
            let described = entry.filter(|_| stage == Stage::Node || module.has_validator(SHADER_TABLES_VALIDATOR));
            let flags = described.map_or(0, |entry| shaders::flags(entry, needs.flags));
            let shader = described.map_or(NO_ARRAY, |entry| self.shader(module, entry));
            record.extend([lanes.min | lanes.max.max(lanes.min) << u8::BITS | flags << u16::BITS, shader]);
        }
        record
    }

    fn subobject(&mut self, subobject: &Subobject) -> [u32; 6] {
        let name = self.string(&subobject.name);
        let [first, second, third, fourth] = match &subobject.value {
            SubobjectValue::StateObjectConfig { flags } => [*flags, 0, 0, 0],
            SubobjectValue::RootSignature { bytes, .. } => [self.raw.add(bytes.clone()), bytes.len() as u32, 0, 0],
            SubobjectValue::Association { subobject, exports } => {
                let subobject = self.string(subobject);
                let exports: Vec<_> = exports.iter().map(|export| self.string(export)).collect();
                [subobject, self.array(&exports), 0, 0]
            }
            SubobjectValue::ShaderConfig { max_payload_size, max_attribute_size } => {
                [*max_payload_size, *max_attribute_size, 0, 0]
            }
            SubobjectValue::PipelineConfig { max_recursion_depth, flags } => {
                [*max_recursion_depth, flags.unwrap_or(0), 0, 0]
            }
            SubobjectValue::HitGroup { kind, any_hit, closest_hit, intersection } => {
                [*kind as u32, self.string(any_hit), self.string(closest_hit), self.string(intersection)]
            }
        };
        [subobject.value.kind() as u32, name, first, second, third, fourth]
    }
}
