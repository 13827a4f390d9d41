//! What only a high-level module has: `dx.fnprops` and `dx.options`.

use hlslc_llvm::{FunctionId, MdId};

use super::layouts::Flat;
use super::nodes;
use super::reader::{Load, Operand, Result, expected, load_as};
use super::writer::{Emit, Operands, Writer, emit_as};
use crate::{EntryPoint, GeometryState, InputPrimitive, MeshState, ModuleOptions};
use crate::{SignaturePacking, StageState};

/// One node of `dx.fnprops`: the function, its stage, and the stage's state laid flat.
pub(super) struct FunctionProperties<'a>(pub &'a EntryPoint);

impl Emit for FunctionProperties<'_> {
    fn emit(&self, writer: &mut Writer<'_>) -> Option<MdId> {
        let EntryPoint { function, state, .. } = self.0;
        let mut record = Operands::default();
        record.extend(writer, &[function, &(state.stage() as u32)]);
        flat_state(&mut state.clone(), &mut Flat::Emitting(&mut record, writer)).expect("only loading fails");
        record.finish(writer)
    }
}

/// The entry point of a node of `dx.fnprops`, named after its function.
pub(super) fn load_function_properties(operand: Operand<'_>) -> Result<EntryPoint> {
    let mut record = operand.operands()?;
    let function: FunctionId = record.next()?;
    let mut state = StageState::new(record.next()?).ok_or_else(|| expected("the kind of a shader").at(1))?;
    flat_state(&mut state, &mut Flat::Loading(&mut record))?;
    record.expect_end()?;
    Ok(EntryPoint::new(function, operand.reader.llvm[function].name.clone(), state))
}

fn flat_state(state: &mut StageState, record: &mut Flat<'_, '_>) -> Result<()> {
    match state {
        StageState::Vertex => record,
        StageState::Pixel { early_depth_stencil } => record.field(early_depth_stencil)?,
        StageState::Compute { threads } => record.fields(threads)?,
        StageState::Geometry(GeometryState { primitive, max_vertices, instances, streams }) => {
            streams.iter_mut().try_fold(record.field(primitive)?.fields([max_vertices, instances])?, Flat::byte)?
        }
        StageState::Hull(hull) => {
            record.field(&mut hull.patch_constant_function)?;
            record.byte(&mut hull.domain)?.byte(&mut hull.partitioning)?.byte(&mut hull.output)?;
            record.fields([&mut hull.input_control_points, &mut hull.output_control_points])?;
            record.field(&mut hull.max_tess_factor)?
        }
        StageState::Domain(state) => record.byte(&mut state.domain)?.field(&mut state.input_control_points)?,
        StageState::Mesh(MeshState { threads, max_vertices, max_primitives, topology, payload_size }) => {
            record.fields(threads)?.fields([max_vertices, max_primitives])?.byte(topology)?.field(payload_size)?
        }
        StageState::Amplification { threads, payload_size } => record.fields(threads)?.field(payload_size)?,
        StageState::Ray(ray) => {
            record.fields(ray.has_payload().then_some(&mut ray.payload_size))?;
            record.fields(ray.has_attributes().then_some(&mut ray.attribute_size))?
        }
        StageState::Node(node) => nodes::flat_node(node, record)?,
    };
    Ok(())
}

emit_as! { InputPrimitive: |primitive, writer| (primitive.0 as u8).emit(writer); }
load_as! { InputPrimitive: |operand| operand.load().map(InputPrimitive); }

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
