//! `dx.entryPoints` of a final module: each entry's record and its tagged properties.

use hlslc_llvm::{FunctionId, MdId};

use super::layouts::{Tagged, records};
use super::nodes;
use super::reader::{Integers, Load, Operand, Result, expected, load_as};
use super::writer::{Emit, Operands, Writer, bytes, emit_as};
use crate::{DomainState, EntryPoint, GeometryState, HullState, MeshState, Numbered, Resources};
use crate::{ShaderFlags, Signatures, Stage, StageState, WaveSize};

const FLAGS: u32 = 0;
const GEOMETRY: u32 = 1;
const DOMAIN: u32 = 2;
const HULL: u32 = 3;
const THREADS: u32 = 4;
const AUTO_BINDING_SPACE: u32 = 5;
const PAYLOAD_SIZE: u32 = 6;
const ATTRIBUTE_SIZE: u32 = 7;
const STAGE: u32 = 8;
const MESH: u32 = 9;
const AMPLIFICATION: u32 = 10;
/// The tag of an entry point's one wave size, in shader models 6.6 and 6.7.
pub const WAVE_SIZE: u32 = 11;
const ROOT_SIGNATURE: u32 = 12;
/// The tag of its range of wave sizes, from shader model 6.8.
pub const WAVE_RANGE: u32 = 23;
const GROUPSHARED_LIMIT: u32 = 24;

/// What a record says about the whole module: a shader's only record, or a library's first.
#[derive(Default)]
pub(super) struct ModuleProperties {
    pub flags: ShaderFlags,
    pub auto_binding_space: Option<u32>,
}

/// One node of `dx.entryPoints`.
pub(super) struct Record<'a> {
    pub entry: Option<&'a EntryPoint>,
    pub resources: Option<MdId>,
    pub properties: ModuleProperties,
}

impl Emit for Record<'_> {
    fn emit(&self, writer: &mut Writer<'_>) -> Option<MdId> {
        let ModuleProperties { mut flags, auto_binding_space } = self.properties;
        if let Some(EntryPoint { state: StageState::Pixel { early_depth_stencil }, .. }) = self.entry {
            flags.set(ShaderFlags::EARLY_DEPTH_STENCIL, *early_depth_stencil);
        }
        let mut tags = Operands::default();
        tags.tag_if(!flags.is_empty(), writer, FLAGS, flags.bits());
        if let Some(entry) = self.entry {
            tags.tag_if(writer.profile.stage == Stage::Library, writer, STAGE, entry.stage() as u32);
            emit_state(entry, &mut tags, writer);
        }
        if let Some(space) = auto_binding_space.filter(|_| writer.profile.has_model(3)) {
            tags.tag(writer, AUTO_BINDING_SPACE, [space]);
        }
        if let Some(root_signature) = self.entry.and_then(|entry| entry.root_signature.as_ref()) {
            tags.tag(writer, ROOT_SIGNATURE, bytes(root_signature));
        }
        let name = self.entry.map_or("", |entry| &entry.name);
        let (function, signatures) = self.entry.map(|entry| (entry.function, &entry.signatures)).unzip();
        (function, name, signatures, self.resources, tags.finish_or_null(writer)).emit(writer)
    }
}

fn emit_state(entry: &EntryPoint, tags: &mut Operands, writer: &mut Writer<'_>) {
    match &entry.state {
        StageState::Pixel { .. } | StageState::Vertex => {}
        StageState::Geometry(state) => tags.tag(writer, GEOMETRY, state),
        StageState::Hull(state) => tags.tag(writer, HULL, state),
        StageState::Domain(state) => tags.tag(writer, DOMAIN, state),
        StageState::Compute { threads } => {
            tags.tag(writer, THREADS, threads);
            emit_wave_size(entry.wave_size, tags, writer);
        }
        StageState::Mesh(state) => tags.tag(writer, MESH, state),
        StageState::Amplification { threads, payload_size } => tags.tag(writer, AMPLIFICATION, (threads, payload_size)),
        StageState::Ray(state) => {
            tags.tag_if(state.has_payload(), writer, PAYLOAD_SIZE, state.payload_size);
            tags.tag_if(state.has_attributes(), writer, ATTRIBUTE_SIZE, state.attribute_size);
        }
        StageState::Node(state) => {
            tags.tag(writer, nodes::LAUNCH, state.launch);
            emit_wave_size(entry.wave_size, tags, writer);
            state.emit_tags(tags, writer);
            tags.tag(writer, THREADS, state.threads);
        }
    }
    if let Some(limit) = entry.groupshared_limit {
        tags.tag(writer, GROUPSHARED_LIMIT, limit);
    }
}

fn emit_wave_size(size: Option<WaveSize>, tags: &mut Operands, writer: &mut Writer<'_>) {
    match size {
        Some(size) if writer.profile.has_model(8) => tags.tag(writer, WAVE_RANGE, size),
        Some(size) => tags.tag(writer, WAVE_SIZE, [size.min]),
        None => {}
    }
}

emit_as! {
    GeometryState: |state, writer| {
        [state.primitive.0, state.max_vertices, state.stream_mask(), state.topology().number(), state.instances].emit(writer)
    };
}

load_as! {
Stage: |operand| operand.number("shader kind", Stage::from_number);
GeometryState: |operand| {
    let mut record = operand.exactly(5)?;
    let (primitive, max_vertices) = (record.next()?, record.next()?);
    let (mask, topology) = (record.next()?, record.next()?);
    let mut state = GeometryState { primitive, max_vertices, instances: record.next()?, ..Default::default() };
    state.set_streams(mask, topology);
    Ok(state)
};
}

records! {
    HullState {
        patch_constant_function, input_control_points, output_control_points,
        domain, partitioning, output, max_tess_factor
    }
    DomainState { domain, input_control_points }
    WaveSize { min, max, preferred }
    MeshState { threads, max_vertices, max_primitives, topology, payload_size }
}

/// What one node of `dx.entryPoints` holds.
type Loaded = (Option<EntryPoint>, Option<Resources>, ModuleProperties);

pub(super) fn load_record(operand: Operand<'_>, profile_stage: Stage) -> Result<Loaded> {
    let mut record = operand.exactly(5)?;
    let (function, name): (Option<FunctionId>, String) = (record.next()?, record.next()?);
    let (signatures, resources): (Option<Signatures>, _) = (record.next()?, record.next()?);
    record.with(|tags| {
        let mut entry = match function {
            Some(function) => Some(EntryPoint::new(function, name, initial_state(tags, profile_stage)?)),
            None => None,
        };
        let mut properties = ModuleProperties::default();
        tags.tags(|tag, value| {
            match (tag, &mut entry) {
                (FLAGS, _) => properties.flags = ShaderFlags::from_bits_retain(value.load()?),
                (AUTO_BINDING_SPACE, _) => properties.auto_binding_space = Some(value.exactly(1)?.next()?),
                (_, Some(entry)) => return load_tag(entry, tag, value),
                (_, None) => return Ok(false),
            }
            Ok(true)
        })?;
        if let Some(entry) = &mut entry {
            entry.signatures = signatures.unwrap_or_default();
            if let StageState::Pixel { early_depth_stencil } = &mut entry.state {
                *early_depth_stencil = properties.flags.contains(ShaderFlags::EARLY_DEPTH_STENCIL);
            }
        }
        Ok((entry, resources, properties))
    })
}

/// The blank state of the stage that the tags name, or else of the profile's.
fn initial_state(tags: Operand<'_>, mut stage: Stage) -> Result<StageState> {
    tags.tags(|tag, value| {
        if tag == STAGE {
            stage = value.load()?;
        }
        Ok(true)
    })?;
    StageState::new(stage).ok_or_else(|| expected("the shader kind of a library's entry point"))
}

fn load_tag(entry: &mut EntryPoint, tag: u32, value: Operand<'_>) -> Result<bool> {
    match (tag, &mut entry.state) {
        (STAGE, _) => {}
        (GEOMETRY, StageState::Geometry(state)) => *state = value.load()?,
        (DOMAIN, StageState::Domain(state)) => *state = value.load()?,
        (HULL, StageState::Hull(state)) => *state = value.load()?,
        (MESH, StageState::Mesh(state)) => *state = value.load()?,
        (THREADS, StageState::Compute { threads }) => *threads = value.load()?,
        (THREADS, StageState::Node(state)) => state.threads = value.load()?,
        (AMPLIFICATION, StageState::Amplification { threads, payload_size }) => {
            let mut record = value.exactly(2)?;
            (*threads, *payload_size) = (record.next()?, record.next()?);
        }
        (PAYLOAD_SIZE, StageState::Ray(state)) => state.payload_size = value.load()?,
        (ATTRIBUTE_SIZE, StageState::Ray(state)) => state.attribute_size = value.load()?,
        (WAVE_SIZE, _) => entry.wave_size = Some(WaveSize { min: value.exactly(1)?.next()?, max: 0, preferred: 0 }),
        (WAVE_RANGE, _) => entry.wave_size = Some(value.load()?),
        (GROUPSHARED_LIMIT, _) => entry.groupshared_limit = Some(value.load()?),
        (ROOT_SIGNATURE, _) => entry.root_signature = Some(value.load::<Integers>()?.into_bytes()),
        (nodes::LAUNCH, StageState::Node(state)) => state.launch = value.load()?,
        (_, StageState::Node(state)) => return state.load_tag(tag, value),
        _ => return Ok(false),
    }
    Ok(true)
}
