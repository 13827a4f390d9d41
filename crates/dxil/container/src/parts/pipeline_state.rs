//! `PSV0`: what the runtime needs to check a pipeline state without reading bitcode.
//!
//! Its records grow with the validator version: at 1.1 (signatures and dependencies), 1.6 and 1.8.

use hlslc_dxil::{Dependencies, EntryPoint, Module, Numbered, Resource, ResourceClass};
use hlslc_dxil::{
    ResourceKind, STREAM_COUNT, ShaderFlags, SignatureElement, Signatures, Stage, StageState, SystemValue,
};

use super::signature::component_number;
use crate::bytes::{Cursor, Put};
use crate::{Error, Part};

/// The size of the first record in each revision of the part.
const INFO_SIZES: [u32; 4] = [24, 36, 48, 52];
/// The validator version that brought each later revision.
const REVISION_VALIDATORS: [u8; 3] = [1, 6, 8];
const ELEMENT_SIZE: u32 = 16;
/// A word of a mask covers eight registers.
const REGISTERS_PER_WORD: u32 = 8;

/// The first record of the part. Fields that its revision lacks are zero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RuntimeInfo<'a> {
    pub revision: usize,
    /// Four words whose meaning depends on the stage.
    pub stage_info: [u32; 4],
    /// The least and greatest number of lanes.
    pub wave_lanes: [u32; 2],
    pub stage: u8,
    pub uses_view_id: bool,
    /// A geometry shader's maximum vertex count; otherwise the patch registers, then a mesh shader's topology.
    pub stage_bytes: [u8; 2],
    /// By signature.
    pub element_counts: [u8; 3],
    pub input_registers: u8,
    pub output_registers: [u8; STREAM_COUNT],
    pub threads: [u32; 3],
    pub entry_name: &'a str,
}

impl<'a> RuntimeInfo<'a> {
    fn of(module: &Module, entry: &'a EntryPoint) -> Self {
        let signatures = &entry.signatures;
        let patch_registers = signatures.patch_or_primitive.register_count(0) as u8;
        RuntimeInfo {
            revision: REVISION_VALIDATORS.into_iter().filter(|&minor| module.has_validator(minor)).count(),
            stage_info: stage_info(module, entry),
            wave_lanes: entry.wave_size.map_or([0, u32::MAX], |size| [size.min, size.max.max(size.min)]),
            stage: entry.stage() as u8,
            uses_view_id: module.flags.contains(ShaderFlags::VIEW_ID),
            stage_bytes: match &entry.state {
                StageState::Geometry(state) => (state.max_vertices as u16).to_le_bytes(),
                StageState::Mesh(state) => [patch_registers, state.topology as u8],
                _ => [patch_registers, 0],
            },
            element_counts: Signatures::KINDS.map(|kind| signatures[kind].elements.len() as u8),
            input_registers: signatures.input.register_count(0) as u8,
            output_registers: std::array::from_fn(|stream| signatures.output.register_count(stream as u8) as u8),
            threads: entry.state.threads(),
            entry_name: &entry.name,
        }
    }

    fn write(&self, part: &mut Vec<u8>, entry_name_offset: u32) {
        part.put(&[INFO_SIZES[self.revision]]);
        let end = part.len() + INFO_SIZES[self.revision] as usize;
        part.put(&self.stage_info);
        part.put(&self.wave_lanes);
        part.extend([self.stage, self.uses_view_id.into()].into_iter().chain(self.stage_bytes));
        part.extend(self.element_counts.into_iter().chain([self.input_registers]).chain(self.output_registers));
        part.put(&self.threads);
        part.put(&[entry_name_offset]);
        part.truncate(end);
    }

    pub fn read(part: Part<'a>) -> Result<Self, Error> {
        let mut cursor = part.cursor();
        let size = cursor.word("the size of the runtime information")?;
        let mut record = cursor.take(size as usize, "the runtime information")?;
        let revision = INFO_SIZES[1..].iter().filter(|&&needed| size >= needed).count();
        let (stage_info, wave_lanes) = (record.words("the stage's state")?, record.words("the wave sizes")?);
        let mut info = RuntimeInfo { revision, stage_info, wave_lanes, ..Default::default() };
        if revision >= 1 {
            let [stage, uses_view_id] = record.array("the stage")?;
            (info.stage, info.uses_view_id) = (stage, uses_view_id != 0);
            (info.stage_bytes, info.element_counts) = (record.array("the stage's state")?, record.array("the counts")?);
            ([info.input_registers], info.output_registers) =
                (record.array("the counts")?, record.array("the counts")?);
        }
        if revision >= 2 {
            info.threads = record.words("the thread counts")?;
        }
        if revision >= 3 {
            info.entry_name = string_table(cursor)?.at(record.word("the entry's name")?).string()?;
        }
        Ok(info)
    }
}

/// The strings, given a cursor at the resources that precede them.
fn string_table(mut cursor: Cursor<'_>) -> Result<Cursor<'_>, Error> {
    let resource_count = cursor.word("the number of resources")?;
    if resource_count != 0 {
        let stride = cursor.word("the size of a resource")?;
        cursor.take((resource_count as usize).saturating_mul(stride as usize), "the resources")?;
    }
    let size = cursor.word("the size of the string table")?;
    cursor.take(size as usize, "the string table")
}

fn stage_info(module: &Module, entry: &EntryPoint) -> [u32; 4] {
    let (input, output) = (&entry.signatures.input, &entry.signatures.output);
    let has_position = u32::from(output.contains(SystemValue::Position));
    match &entry.state {
        StageState::Vertex => [has_position, 0, 0, 0],
        StageState::Hull(state) => {
            [state.input_control_points, state.output_control_points, state.domain.number(), state.output.number()]
        }
        StageState::Domain(state) => [state.input_control_points, has_position, state.domain.number(), 0],
        StageState::Geometry(state) => {
            [state.primitive.0, state.topology().number(), state.stream_mask().max(1), has_position]
        }
        StageState::Pixel { .. } => {
            [u32::from_le_bytes([(output.depth_count() != 0).into(), input.is_per_sample().into(), 0, 0]), 0, 0, 0]
        }
        StageState::Mesh(state) => {
            let shared_bytes = module.groupshared_size(module.llvm.live_globals().map(|(id, _)| id));
            let shared_bytes = shared_bytes.try_into().unwrap_or(u32::MAX);
            [shared_bytes, 0, state.payload_size, state.max_vertices & 0xFFFF | state.max_primitives << 16]
        }
        StageState::Amplification { payload_size, .. } => [*payload_size, 0, 0, 0],
        _ => [0; 4],
    }
}

pub(crate) fn write(module: &Module, entry: &EntryPoint) -> Vec<u8> {
    let info = RuntimeInfo::of(module, entry);
    let mut tables = ElementTables { strings: vec![0], ..Default::default() };
    Signatures::KINDS
        .iter()
        .flat_map(|&kind| &entry.signatures[kind].elements)
        .for_each(|element| tables.add(module, element));
    let entry_name_offset = if info.revision >= 3 { tables.add_string(&entry.name) } else { 0 };

    let mut part = Vec::with_capacity(512);
    info.write(&mut part, entry_name_offset);
    part.put(&[module.resources.len() as u32]);
    if !module.resources.is_empty() {
        let words = if info.revision >= 2 { 6 } else { 4 };
        part.put(&[words as u32 * 4]);
        module.resources.iter().for_each(|resource| part.put(&resource_record(resource)[..words]));
    }
    if info.revision >= 1 {
        tables.write(&mut part);
        write_dependencies(module, entry.stage(), &info, &mut part);
    }
    part
}

fn resource_record(Resource { binding, properties, has_atomic64, .. }: &Resource) -> [u32; 6] {
    let view = match properties.kind {
        ResourceKind::StructuredBuffer => 2 + u32::from(properties.has_counter),
        ResourceKind::RawBuffer | ResourceKind::AccelerationStructure => 1,
        _ => 0,
    };
    let resource_type = match properties.class {
        ResourceClass::Sampler => 1,
        ResourceClass::CBuffer => 2,
        ResourceClass::Srv => 3 + view,
        ResourceClass::Uav => 6 + view,
    };
    [resource_type, binding.space, binding.slot, binding.last_slot(), properties.kind as u32, (*has_atomic64).into()]
}

/// The signature elements, and the names and semantic indices that they point to.
#[derive(Default)]
struct ElementTables {
    strings: Vec<u8>,
    indices: Vec<u32>,
    records: Vec<u8>,
}

impl ElementTables {
    fn add_string(&mut self, text: &str) -> u32 {
        let offset = self.strings.len() as u32;
        self.strings.extend(text.bytes().chain([0]));
        offset
    }

    fn add_indices(&mut self, indices: &[u32]) -> u32 {
        let found = self.indices.windows(indices.len().max(1)).position(|window| window == indices);
        found.unwrap_or_else(|| {
            self.indices.extend(indices);
            self.indices.len() - indices.len()
        }) as u32
    }

    fn add(&mut self, module: &Module, element: &SignatureElement) {
        const IS_ALLOCATED: u8 = 1 << 6;
        let has_name = element.system_value == SystemValue::Arbitrary && !element.name.is_empty();
        let (name, indices) =
            (if has_name { self.add_string(&element.name) } else { 0 }, self.add_indices(&element.indices));
        let (row, start) =
            element.location.map_or((0, 0), |location| (location.row as u8, IS_ALLOCATED | location.column << 4));
        self.records.put(&[name, indices]);
        self.records.extend([element.rows() as u8, row, element.columns | start, element.system_value as u8]);
        let (component, stream_and_mask) =
            (component_number(module, element.component), element.stream << 4 | element.dynamic_mask & 0xF);
        self.records.extend([component as u8, element.interpolation as u8, stream_and_mask, 0]);
    }

    fn write(mut self, part: &mut Vec<u8>) {
        self.strings.align();
        part.put(&[self.strings.len() as u32]);
        part.extend(self.strings);
        part.put(&[self.indices.len() as u32]);
        part.put(&self.indices);
        if !self.records.is_empty() {
            part.put(&[ELEMENT_SIZE]);
            part.extend(self.records);
        }
    }
}

/// Writes the masks of outputs that depend on `SV_ViewID`, then the tables of dependencies on inputs.
fn write_dependencies(module: &Module, stage: Stage, info: &RuntimeInfo<'_>, part: &mut Vec<u8>) {
    let (state, patch_registers) = (&module.view_id_state, info.stage_bytes[0]);
    let mask_words = |registers: u8| u32::from(registers).div_ceil(REGISTERS_PER_WORD);
    let to_patch = matches!(stage, Stage::Hull | Stage::Mesh).then_some((&state.to_patch, patch_registers));
    let from_inputs = || state.streams.iter().zip(info.output_registers).chain(to_patch);
    let mut words = Vec::with_capacity(64);
    for (table, output_registers) in from_inputs().filter(|_| info.uses_view_id) {
        hlslc_dxil::push_mask(&mut words, table.on_view_id, mask_words(output_registers));
    }
    let mut push_table = |table: &Dependencies, input_registers: u8, output_registers: u8| {
        for input in 0..usize::from(input_registers) * 4 {
            hlslc_dxil::push_mask(
                &mut words,
                table.on_input.get(input).copied().unwrap_or(0),
                mask_words(output_registers),
            );
        }
    };
    from_inputs().for_each(|(table, output_registers)| push_table(table, info.input_registers, output_registers));
    if stage == Stage::Domain {
        push_table(&state.from_patch, patch_registers, info.output_registers[0]);
    }
    part.put(&words);
}
