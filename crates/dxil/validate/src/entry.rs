//! The limits on what an entry point declares for its stage.

use std::ops::RangeInclusive;

use hlslc_dxil::{EntryPoint, GeometryState, HullState, MeshState, Module, NodeLaunch, NodePort, NodeState};
use hlslc_dxil::{InputPrimitive, Topology, WaveSize};
use hlslc_dxil::{Partitioning, Signature, Stage, StageState, SystemValue, TessellatorDomain, TessellatorOutput};
use hlslc_llvm::TypeId;
use hlslc_source::Code;

use crate::Report;

pub(crate) const MAX_PAYLOAD_SIZE: u64 = 16384;
const MAX_CONTROL_POINTS: u32 = 32;
const MAX_HULL_OUTPUT_SCALARS: u64 = 3968;
const TESS_FACTORS: RangeInclusive<f32> = 1.0..=64.0;
const MAX_GEOMETRY_VERTICES: u32 = 1024;
const MAX_GEOMETRY_INSTANCES: u32 = 32;
const MAX_GEOMETRY_OUTPUT_SCALARS: u64 = 1024;
const MAX_MESH_ELEMENTS: u32 = 256;
const MAX_MESH_REGISTERS: u32 = 32;
const MAX_MESH_OUTPUT_SIZE: u64 = 32 * 1024;
const MAX_MESH_PAYLOAD_AND_OUTPUT_SIZE: u64 = 47 * 1024;
/// Mesh outputs are allocated for this many vertices or primitives at a time.
const MESH_ALLOCATION_UNIT: u64 = 32;
const WAVE_SIZES: RangeInclusive<u32> = 4..=128;

/// The most threads of a group along each axis, and in all.
type ThreadLimits = ([u32; 3], u32);
const COMPUTE_THREADS: ThreadLimits = ([1024, 1024, 64], 1024);
const MESH_THREADS: ThreadLimits = ([128, 128, 128], 128);

pub(crate) fn check(module: &Module, entry: &EntryPoint, report: &mut Report) {
    check_function(module, entry, report);
    match &entry.state {
        StageState::Compute { threads } => check_threads(*threads, COMPUTE_THREADS, report),
        StageState::Amplification { threads, .. } => check_threads(*threads, MESH_THREADS, report),
        StageState::Mesh(mesh) => check_mesh(entry, mesh, report),
        StageState::Geometry(geometry) => check_geometry(entry, geometry, report),
        StageState::Hull(hull) => check_hull(entry, hull, report),
        StageState::Domain(domain) => {
            check_range(
                "the number of input control points",
                domain.input_control_points,
                0..=MAX_CONTROL_POINTS,
                report,
            );
            check_domain(entry, domain.domain, report);
        }
        StageState::Node(node) => check_node(node, report),
        StageState::Pixel { .. } | StageState::Vertex | StageState::Ray(_) => {}
    }
    if let Some(size) = entry.wave_size {
        check_wave_size(module, entry.stage(), size, report);
    }
}

fn check_function(module: &Module, entry: &EntryPoint, report: &mut Report) {
    let (function, name) = (&module.llvm[entry.function], &entry.name);
    require!(report, !function.is_declaration(), Code::EntryFunction, "entry point `{name}` has no body");
    require!(report, function.result == TypeId::VOID, Code::EntryFunction, "entry point `{name}` must return nothing");
    let (types, params) = (&module.llvm.types, &function.body.params);
    if let Some(patch) = entry.state.patch_constant_function().map(|id| &module.llvm[id]) {
        let is_plain = patch.result == TypeId::VOID && patch.body.params.is_empty();
        require!(
            report,
            is_plain,
            Code::EntryFunction,
            "the patch constant function of `{name}` must take and return nothing"
        );
    }
    let count = match &entry.state {
        StageState::Ray(ray) => usize::from(ray.has_payload()) + usize::from(ray.has_attributes()),
        _ => 0,
    };
    let is_struct = |&ty: &TypeId| types.pointee(ty).is_some_and(|pointee| types.struct_name(pointee).is_some());
    let has_params = params.len() == count && params.iter().all(is_struct);
    require!(
        report,
        has_params,
        Code::EntryFunction,
        "entry point `{name}` must take {count} structs and nothing else"
    );
    if let StageState::Ray(ray) = &entry.state {
        for (pointee, declared) in
            params.iter().filter_map(|&ty| types.pointee(ty)).zip([ray.payload_size, ray.attribute_size])
        {
            let size = u64::from(module.size_of(pointee));
            require!(
                report,
                size <= declared.into(),
                Code::PayloadSize,
                "a parameter of `{name}` has {size} bytes, but {declared} are declared"
            );
        }
    }
}

fn check_range(what: &str, value: u32, range: RangeInclusive<u32>, report: &mut Report) {
    let (least, most) = (range.start(), range.end());
    require!(report, range.contains(&value), Code::StageLimit, "{what} is {value}, but must be from {least} to {most}");
}

fn check_total(what: &str, total: u64, most: u64, report: &mut Report) {
    require!(report, total <= most, Code::StageLimit, "{what} is {total}, but must be at most {most}");
}

fn check_threads(threads: [u32; 3], (limits, most): ThreadLimits, report: &mut Report) {
    let names = ["the width of the thread group", "the height of the thread group", "the depth of the thread group"];
    for ((name, count), limit) in names.into_iter().zip(threads).zip(limits) {
        check_range(name, count, 1..=limit, report);
    }
    let total = threads.into_iter().fold(1u64, |total, count| total.saturating_mul(count.into()));
    check_total("the number of threads in a group", total, most.into(), report);
}

/// The components that the elements of `stream` cover.
fn scalar_count(signature: &Signature, stream: u8) -> u64 {
    let elements = signature.elements.iter().filter(|element| element.stream == stream);
    elements.map(|element| u64::from(element.rows()) * u64::from(element.columns)).sum()
}

fn check_mesh(entry: &EntryPoint, mesh: &MeshState, report: &mut Report) {
    const SCALAR_SIZE: u64 = 4;
    check_threads(mesh.threads, MESH_THREADS, report);
    check_range("the number of output vertices", mesh.max_vertices, 0..=MAX_MESH_ELEMENTS, report);
    check_range("the number of output primitives", mesh.max_primitives, 0..=MAX_MESH_ELEMENTS, report);
    let (vertices, primitives) = (&entry.signatures.output, &entry.signatures.patch_or_primitive);
    let registers = u64::from(vertices.register_count(0)) + u64::from(primitives.register_count(0));
    check_total("the number of vertex and primitive registers", registers, MAX_MESH_REGISTERS.into(), report);
    let size_of = |signature, count: u32| {
        (SCALAR_SIZE * scalar_count(signature, 0))
            .saturating_mul(u64::from(count).next_multiple_of(MESH_ALLOCATION_UNIT))
    };
    let output_size = size_of(vertices, mesh.max_vertices).saturating_add(size_of(primitives, mesh.max_primitives));
    check_total("the size of the mesh's outputs", output_size, MAX_MESH_OUTPUT_SIZE, report);
    check_total("the size of the payload", mesh.payload_size.into(), MAX_PAYLOAD_SIZE, report);
    let total = output_size.saturating_add(mesh.payload_size.into());
    check_total("the size of the payload and outputs", total, MAX_MESH_PAYLOAD_AND_OUTPUT_SIZE, report);
}

fn check_geometry(entry: &EntryPoint, geometry: &GeometryState, report: &mut Report) {
    check_range("the number of output vertices", geometry.max_vertices, 0..=MAX_GEOMETRY_VERTICES, report);
    check_range("the number of instances", geometry.instances, 1..=MAX_GEOMETRY_INSTANCES, report);
    let is_known = geometry.primitive.control_points() <= Some(MAX_CONTROL_POINTS)
        && !(InputPrimitive::TRIANGLE.0 + 1..InputPrimitive::LINE_ADJACENCY.0).contains(&geometry.primitive.0);
    require!(report, is_known, Code::StageState, "the input primitive is not known");
    match geometry.topology() {
        Topology::PointList => {}
        Topology::LineStrip | Topology::TriangleStrip => {
            let is_single = geometry.stream_mask() == 1;
            require!(
                report,
                is_single,
                Code::StageState,
                "a shader with more than the first stream must output points"
            );
        }
        _ => refuse!(report, Code::StageState, "the output must be points, a line strip or a triangle strip"),
    }
    let per_vertex: u64 =
        (0..geometry.streams.len() as u8).map(|stream| scalar_count(&entry.signatures.output, stream)).sum();
    let total = per_vertex.saturating_mul(geometry.max_vertices.into());
    check_total("the number of components in all output vertices", total, MAX_GEOMETRY_OUTPUT_SCALARS, report);
}

fn check_hull(entry: &EntryPoint, hull: &HullState, report: &mut Report) {
    check_range("the number of input control points", hull.input_control_points, 0..=MAX_CONTROL_POINTS, report);
    check_range("the number of output control points", hull.output_control_points, 1..=MAX_CONTROL_POINTS, report);
    let has_source = hull.input_control_points != 0 || entry.signatures.input.elements.is_empty();
    require!(report, has_source, Code::StageState, "the hull shader has inputs but no input control points");
    let total = scalar_count(&entry.signatures.output, 0).saturating_mul(hull.output_control_points.into());
    check_total("the number of components in all output control points", total, MAX_HULL_OUTPUT_SCALARS, report);
    let factor = hull.max_tess_factor;
    require!(
        report,
        TESS_FACTORS.contains(&factor),
        Code::StageLimit,
        "`maxtessfactor` is {factor}, but must be from 1 to 64"
    );
    require!(
        report,
        hull.partitioning != Partitioning::Undefined,
        Code::StageState,
        "the hull shader has no partitioning"
    );
    let suits_domain = match hull.output {
        TessellatorOutput::Undefined => false,
        TessellatorOutput::Point => true,
        output => (output == TessellatorOutput::Line) == (hull.domain == TessellatorDomain::Isoline),
    };
    require!(report, suits_domain, Code::StageState, "the output topology does not suit the domain");
    check_domain(entry, hull.domain, report);
}

fn check_domain(entry: &EntryPoint, domain: TessellatorDomain, report: &mut Report) {
    let (edges, inside) = match domain {
        TessellatorDomain::Undefined => return refuse!(report, Code::StageState, "the shader has no domain"),
        TessellatorDomain::Isoline => (2, 0),
        TessellatorDomain::Triangle => (3, 1),
        TessellatorDomain::Quad => (4, 2),
    };
    for (value, rows) in [(SystemValue::TessFactor, edges), (SystemValue::InsideTessFactor, inside)] {
        let element = entry.signatures.patch_or_primitive.elements.iter().find(|element| element.system_value == value);
        let is_right = element.map_or(rows == 0 || entry.stage() == Stage::Domain, |element| {
            element.rows() == rows && element.columns == 1
        });
        require!(report, is_right, Code::TessFactors, "the domain needs {rows} scalars of `{}`", value.name());
    }
}

fn check_node(node: &NodeState, report: &mut Report) {
    check_threads(node.threads, COMPUTE_THREADS, report);
    require!(report, node.launch != NodeLaunch::Invalid, Code::StageState, "the node has no launch type");
    require!(report, node.inputs.len() <= 1, Code::StageState, "a node takes at most one input record");
    let suits_launch = |input: &NodePort| node.launch.takes(hlslc_spec::node::NodeFlags(input.flags));
    require!(
        report,
        node.inputs.iter().all(suits_launch),
        Code::StageState,
        "the node's input record does not suit its launch type"
    );
}

fn check_wave_size(module: &Module, stage: Stage, WaveSize { min, max, preferred }: WaveSize, report: &mut Report) {
    require!(
        report,
        matches!(stage, Stage::Compute | Stage::Node),
        Code::WaveSize,
        "a {} shader has no wave size",
        stage.name()
    );
    let first_minor = if max == 0 { 6 } else { 8 };
    require!(
        report,
        module.profile().has_model(first_minor),
        Code::WaveSize,
        "this wave size needs shader model 6.{first_minor}"
    );
    let is_size = |size: u32| size.is_power_of_two() && WAVE_SIZES.contains(&size);
    let are_sizes = is_size(min) && [max, preferred].into_iter().all(|size| size == 0 || is_size(size));
    require!(report, are_sizes, Code::WaveSize, "a wave size must be a power of two from 4 to 128");
    let is_ordered = (max == 0 || min <= max) && (preferred == 0 || (min..=max).contains(&preferred));
    require!(report, is_ordered, Code::WaveSize, "the preferred wave size must lie between the least and the most");
}
