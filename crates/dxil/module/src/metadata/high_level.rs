//! What only a high-level module has: `dx.fnprops` and `dx.options`.

use hlslc_llvm::{FunctionId, MdId};

use super::nodes;
use super::reader::{Cursor, Operand, Result, expected};
use super::writer::{Emit, Operands, Writer, byte};
use crate::{DomainState, EntryPoint, GeometryState, HullState, InputPrimitive, MeshState, ModuleOptions, RayState};
use crate::{SignaturePacking, Stage, StageState};

/// One node of `dx.fnprops`: the function, its stage, and the stage's state laid flat.
pub(super) struct FunctionProperties<'a>(pub &'a EntryPoint);

impl Emit for FunctionProperties<'_> {
    fn emit(&self, writer: &mut Writer<'_>) -> Option<MdId> {
        let EntryPoint { function, state, .. } = self.0;
        let mut record = Operands::default();
        record.extend(writer, &[function, &(state.stage() as u32)]);
        if matches!(state.stage(), Stage::Compute | Stage::Mesh | Stage::Amplification | Stage::Node) {
            state.threads().into_iter().for_each(|count| record.push(writer, count));
        }
        match state {
            StageState::Vertex | StageState::Compute { .. } => {}
            StageState::Pixel { early_depth_stencil } => record.push(writer, early_depth_stencil),
            StageState::Geometry(state) => {
                record.extend(writer, &[&(state.primitive.0 as u8), &state.max_vertices, &state.instances]);
                state.streams.into_iter().for_each(|topology| record.push(writer, byte(topology)));
            }
            StageState::Hull(state) => {
                record.push(writer, state.patch_constant_function);
                record.extend(writer, &[&byte(state.domain), &byte(state.partitioning), &byte(state.output)]);
                record.extend(
                    writer,
                    &[&state.input_control_points, &state.output_control_points, &state.max_tess_factor],
                );
            }
            StageState::Domain(state) => record.extend(writer, &[&byte(state.domain), &state.input_control_points]),
            StageState::Mesh(state) => {
                record.extend(
                    writer,
                    &[&state.max_vertices, &state.max_primitives, &byte(state.topology), &state.payload_size],
                );
            }
            StageState::Amplification { payload_size, .. } => record.push(writer, payload_size),
            StageState::Ray(state) => {
                let sizes = [(state.has_payload(), state.payload_size), (state.has_attributes(), state.attribute_size)];
                sizes.into_iter().filter(|size| size.0).for_each(|size| record.push(writer, size.1));
            }
            StageState::Node(state) => nodes::emit_flat(state, &mut record, writer),
        }
        record.finish(writer)
    }
}

/// The entry point of a node of `dx.fnprops`, named after its function.
pub(super) fn load_function_properties(operand: Operand<'_>) -> Result<EntryPoint> {
    let mut record = operand.operands()?;
    let function: FunctionId = record.next()?;
    let state = load_state(&mut record)?;
    if !record.is_done() {
        return Err(expected(&format!("{} fewer operands", record.remaining())));
    }
    Ok(EntryPoint::new(function, operand.reader.llvm[function].name.clone(), state))
}

fn load_state(record: &mut Cursor<'_>) -> Result<StageState> {
    Ok(match record.next()? {
        Stage::Library => return Err(expected("the kind of a shader").at(1)),
        Stage::Vertex => StageState::Vertex,
        Stage::Pixel => StageState::Pixel { early_depth_stencil: record.next()? },
        Stage::Compute => StageState::Compute { threads: record.triple()? },
        Stage::Geometry => StageState::Geometry(GeometryState {
            primitive: InputPrimitive(record.next()?),
            max_vertices: record.next()?,
            instances: record.next()?,
            streams: [record.next()?, record.next()?, record.next()?, record.next()?],
        }),
        Stage::Hull => StageState::Hull(HullState {
            patch_constant_function: record.next()?,
            domain: record.next()?,
            partitioning: record.next()?,
            output: record.next()?,
            input_control_points: record.next()?,
            output_control_points: record.next()?,
            max_tess_factor: record.next()?,
        }),
        Stage::Domain => {
            StageState::Domain(DomainState { domain: record.next()?, input_control_points: record.next()? })
        }
        Stage::Mesh => StageState::Mesh(MeshState {
            threads: record.triple()?,
            max_vertices: record.next()?,
            max_primitives: record.next()?,
            topology: record.next()?,
            payload_size: record.next()?,
        }),
        Stage::Amplification => StageState::Amplification { threads: record.triple()?, payload_size: record.next()? },
        Stage::Node => StageState::Node(Box::new(nodes::load_flat(record)?)),
        stage => {
            let mut state = RayState { stage, payload_size: 0, attribute_size: 0 };
            state.payload_size = if state.has_payload() { record.next()? } else { 0 };
            state.attribute_size = if state.has_attributes() { record.next()? } else { 0 };
            StageState::Ray(state)
        }
    })
}

const PACKING_SHIFT: u32 = 4;
const PACKINGS: [Option<SignaturePacking>; 4] =
    [None, Some(SignaturePacking::PrefixStable), Some(SignaturePacking::Optimized), None];
const MINIMUM_PRECISION: u32 = 1 << 6;
/// DXC 1.9 sets this bit in every module.
const ALWAYS_SET: u32 = 1 << 31;
const NO_AUTO_BINDING_SPACE: u32 = u32::MAX;

fn switches(options: &mut ModuleOptions) -> [(&mut bool, u32); 9] {
    [
        (&mut options.default_row_major, 0),
        (&mut options.ieee_strict, 1),
        (&mut options.all_resources_bound, 2),
        (&mut options.disable_optimizations, 3),
        (&mut options.dx9_compatible, 7),
        (&mut options.fxc_compatible, 8),
        (&mut options.legacy_resource_reservation, 9),
        (&mut options.zero_store_lifetimes, 10),
        (&mut options.resources_may_alias, 11),
    ]
}

/// The two words of `dx.options`.
pub(super) fn encode_options(mut options: ModuleOptions) -> [u32; 2] {
    let packing = PACKINGS.iter().position(|&packing| packing == options.packing).unwrap_or(0) as u32;
    let fixed = ALWAYS_SET | packing << PACKING_SHIFT | if options.native_16bit { 0 } else { MINIMUM_PRECISION };
    let bits = switches(&mut options).into_iter().fold(fixed, |bits, (on, bit)| bits | u32::from(*on) << bit);
    [bits, options.auto_binding_space.unwrap_or(NO_AUTO_BINDING_SPACE)]
}

pub(super) fn decode_options(bits: u32, space: Option<u32>) -> ModuleOptions {
    let mut options = ModuleOptions {
        packing: PACKINGS[(bits >> PACKING_SHIFT) as usize % PACKINGS.len()],
        native_16bit: bits & MINIMUM_PRECISION == 0,
        auto_binding_space: space.filter(|&space| space != NO_AUTO_BINDING_SPACE),
        ..Default::default()
    };
    switches(&mut options).into_iter().for_each(|(on, bit)| *on = bits >> bit & 1 != 0);
    options
}
