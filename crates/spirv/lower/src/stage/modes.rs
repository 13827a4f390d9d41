//! The execution model and the execution modes of an entry point.

use hlslc_hl::AttributeKind;
use hlslc_hl::interface::{Entry, Properties, Tessellation};
use hlslc_hl::vulkan::{Flags, Subject};
use hlslc_source::Code;
use hlslc_spec::pipeline::{
    GeometryState, InputPrimitive, MeshTopology, Partitioning, TessellatorDomain, TessellatorOutput, Topology,
};
use hlslc_spec::semantic::SystemValue;
use hlslc_spec::{Denorm, Stage};
use spirv::{ExecutionMode as Mode, ExecutionModel as Model};

use crate::lowerer::Lowerer;

const FRONT_STENCIL: Flags = Flags::STENCIL_REF_UNCHANGED_FRONT
    .union(Flags::STENCIL_REF_GREATER_EQUAL_FRONT)
    .union(Flags::STENCIL_REF_LESS_EQUAL_FRONT);
const BACK_STENCIL: Flags = Flags::STENCIL_REF_UNCHANGED_BACK
    .union(Flags::STENCIL_REF_GREATER_EQUAL_BACK)
    .union(Flags::STENCIL_REF_LESS_EQUAL_BACK);

const PIXEL_ATTRIBUTES: [(Flags, Mode); 9] = [
    (Flags::POST_DEPTH_COVERAGE, Mode::PostDepthCoverage),
    (Flags::EARLY_AND_LATE_TESTS, Mode::EarlyAndLateFragmentTestsAMD),
    (Flags::DEPTH_UNCHANGED, Mode::DepthUnchanged),
    (Flags::STENCIL_REF_UNCHANGED_FRONT, Mode::StencilRefUnchangedFrontAMD),
    (Flags::STENCIL_REF_GREATER_EQUAL_FRONT, Mode::StencilRefGreaterFrontAMD),
    (Flags::STENCIL_REF_LESS_EQUAL_FRONT, Mode::StencilRefLessFrontAMD),
    (Flags::STENCIL_REF_UNCHANGED_BACK, Mode::StencilRefUnchangedBackAMD),
    (Flags::STENCIL_REF_GREATER_EQUAL_BACK, Mode::StencilRefGreaterBackAMD),
    (Flags::STENCIL_REF_LESS_EQUAL_BACK, Mode::StencilRefLessBackAMD),
];

const INPUT_PRIMITIVES: [(InputPrimitive, Mode); 5] = [
    (InputPrimitive::POINT, Mode::InputPoints),
    (InputPrimitive::LINE, Mode::InputLines),
    (InputPrimitive::TRIANGLE, Mode::Triangles),
    (InputPrimitive::LINE_ADJACENCY, Mode::InputLinesAdjacency),
    (InputPrimitive::TRIANGLE_ADJACENCY, Mode::InputTrianglesAdjacency),
];

impl Lowerer<'_> {
    /// `None` for a stage that Vulkan lacks.
    pub(super) fn execution_model(&self, stage: Stage) -> Option<Model> {
        Some(match stage {
            Stage::Pixel => Model::Fragment,
            Stage::Vertex => Model::Vertex,
            Stage::Geometry => Model::Geometry,
            Stage::Hull => Model::TessellationControl,
            Stage::Domain => Model::TessellationEvaluation,
            Stage::Compute => Model::GLCompute,
            Stage::RayGeneration => Model::RayGenerationKHR,
            Stage::Intersection => Model::IntersectionKHR,
            Stage::AnyHit => Model::AnyHitKHR,
            Stage::ClosestHit => Model::ClosestHitKHR,
            Stage::Miss => Model::MissKHR,
            Stage::Callable => Model::CallableKHR,
            Stage::Mesh if self.has_nv_meshes() => Model::MeshNV,
            Stage::Mesh => Model::MeshEXT,
            Stage::Amplification if self.has_nv_meshes() => Model::TaskNV,
            Stage::Amplification => Model::TaskEXT,
            Stage::Library | Stage::Node => return None,
        })
    }

    fn mode(&mut self, mode: Mode, literals: &[u32]) {
        let function = self.target.function;
        self.target.spirv.execution_mode(function, mode, literals);
    }

    pub(super) fn add_execution_modes(&mut self, entry: &Entry) {
        let Properties { threads, geometry, tessellation, mesh, .. } = entry.properties;
        match entry.stage {
            Stage::Pixel => self.pixel_modes(entry),
            Stage::Geometry => self.geometry_modes(geometry),
            Stage::Hull => self.hull_modes(tessellation),
            Stage::Domain => self.domain_mode(tessellation.domain),
            Stage::Compute | Stage::Amplification => self.mode(Mode::LocalSize, &threads),
            Stage::Mesh => {
                self.mode(Mode::LocalSize, &threads);
                match (mesh.topology, tessellation.output) {
                    (MeshTopology::Line, _) => self.mode(Mode::OutputLinesEXT, &[]),
                    (MeshTopology::Triangle, _) => self.mode(Mode::OutputTrianglesEXT, &[]),
                    (_, TessellatorOutput::Point) => self.mode(Mode::OutputPoints, &[]),
                    _ => self.error(Code::AttributeValue, "a mesh shader outputs a point, line or triangle topology"),
                }
                self.mode(Mode::OutputVertices, &[mesh.max_vertices]);
                self.mode(Mode::OutputPrimitivesEXT, &[mesh.max_primitives]);
            }
            _ => {}
        }
        if matches!(entry.stage, Stage::Compute | Stage::Amplification | Stage::Mesh) && threads.contains(&0) {
            self.error(Code::AttributeValue, "a group needs at least one thread along each axis");
        }
        self.common_modes(entry);
        self.note_ignored(entry);
    }

    /// Warns of what DXC drops too.
    fn note_ignored(&mut self, entry: &Entry) {
        let function = &self.walk.program.functions[entry.main.function];
        for attribute in &function.attributes {
            let message = match attribute.kind {
                AttributeKind::WaveSize => "WaveSize is ignored: in Vulkan the pipeline chooses the size of a subgroup",
                AttributeKind::ClipPlanes => "clipplanes is ignored with -spirv; write SV_ClipDistance instead",
                _ => continue,
            };
            self.diagnostics.warning(Code::IgnoredAttributes, attribute.span, message);
        }
        if entry.properties.geometry.stream_mask() > 1 {
            let message = "with -spirv, the vertices of all streams go to the first";
            self.diagnostics.warning(Code::IgnoredAttributes, function.result.span, message);
        }
    }

    fn common_modes(&mut self, entry: &Entry) {
        if self.options.ieee_strict {
            self.mode(Mode::SignedZeroInfNanPreserve, &[u32::BITS]);
        }
        match self.options.denorm {
            Some(Denorm::Preserve) => self.mode(Mode::DenormPreserve, &[u32::BITS]),
            Some(Denorm::FlushToZero) => self.mode(Mode::DenormFlushToZero, &[u32::BITS]),
            Some(Denorm::Any) | None => {}
        }
        let mut attributes = self.program.functions[entry.main.function].attributes.iter();
        let includes_helpers =
            entry.stage == Stage::Pixel && attributes.any(|it| it.kind == AttributeKind::WaveOpsIncludeHelperLanes);
        if includes_helpers || self.target.options.maximal_reconvergence {
            self.mode(Mode::MaximallyReconvergesKHR, &[]);
        }
        if includes_helpers {
            self.mode(Mode::RequireFullQuadsKHR, &[]);
        }
        let function = self.target.function;
        for &mode in &self.walk.program.vulkan.of(Subject::Function(entry.main.function)).execution_modes {
            self.target.spirv.execution_mode_with(function, mode, &[]);
        }
    }

    fn pixel_modes(&mut self, entry: &Entry) {
        self.mode(Mode::OriginUpperLeft, &[]);
        if entry.properties.early_depth_stencil {
            self.mode(Mode::EarlyFragmentTests, &[]);
        }
        let flags = self.program.vulkan.of(Subject::Function(entry.main.function)).flags;
        PIXEL_ATTRIBUTES.iter().filter(|row| flags.contains(row.0)).for_each(|row| self.mode(row.1, &[]));
        if [FRONT_STENCIL, BACK_STENCIL].iter().any(|&face| (flags & face).bits().count_ones() > 1) {
            self.error(Code::ConflictingAttributes, "each face can have only one vk::stencil_ref attribute");
        }
        let interface = self.target.stages.interface.clone();
        let mut depths = interface.outputs.iter().filter(|value| value.is_depth());
        let Some(&depth) = depths.next() else { return };
        self.mode(Mode::DepthReplacing, &[]);
        match depth {
            _ if depths.next().is_some() => self.error(Code::SemanticOverlap, "a pixel shader has only one depth"),
            SystemValue::Depth => {}
            _ if flags.contains(Flags::DEPTH_UNCHANGED) => {
                self.error(Code::ConflictingAttributes, "vk::depth_unchanged applies only to SV_Depth");
            }
            SystemValue::DepthLessEqual => self.mode(Mode::DepthLess, &[]),
            _ => self.mode(Mode::DepthGreater, &[]),
        }
    }

    fn geometry_modes(&mut self, geometry: GeometryState) {
        self.mode(Mode::OutputVertices, &[geometry.max_vertices]);
        self.mode(Mode::Invocations, &[geometry.instances]);
        match INPUT_PRIMITIVES.iter().find(|row| row.0 == geometry.primitive) {
            Some(&(_, mode)) => self.mode(mode, &[]),
            None => self.error(Code::ParameterStage, "a geometry shader must take points, lines or triangles"),
        }
        let topology = geometry.topology();
        match topology {
            _ if geometry.streams.iter().any(|other| ![topology, Topology::Undefined].contains(other)) => {
                self.error(Code::StreamTopology, "all streams must have the same kind of primitive");
            }
            Topology::Undefined => self.error(Code::StreamTopology, "a geometry shader needs an output stream"),
            Topology::PointList => self.mode(Mode::OutputPoints, &[]),
            Topology::LineList | Topology::LineStrip => self.mode(Mode::OutputLineStrip, &[]),
            Topology::TriangleList | Topology::TriangleStrip => self.mode(Mode::OutputTriangleStrip, &[]),
        }
    }

    fn domain_mode(&mut self, domain: TessellatorDomain) {
        match domain {
            TessellatorDomain::Isoline => self.mode(Mode::Isolines, &[]),
            TessellatorDomain::Triangle => self.mode(Mode::Triangles, &[]),
            TessellatorDomain::Quad => self.mode(Mode::Quads, &[]),
            TessellatorDomain::Undefined => {}
        }
    }

    fn hull_modes(&mut self, tessellation: Tessellation) {
        self.domain_mode(tessellation.domain);
        match tessellation.partitioning {
            Partitioning::Integer => self.mode(Mode::SpacingEqual, &[]),
            Partitioning::FractionalEven => self.mode(Mode::SpacingFractionalEven, &[]),
            Partitioning::FractionalOdd => self.mode(Mode::SpacingFractionalOdd, &[]),
            Partitioning::Pow2 => self.error(Code::Unsupported, "Vulkan has no pow2 partitioning"),
            Partitioning::Undefined => {}
        }
        match tessellation.output {
            TessellatorOutput::Point => self.mode(Mode::PointMode, &[]),
            TessellatorOutput::TriangleCw => self.mode(Mode::VertexOrderCw, &[]),
            TessellatorOutput::TriangleCcw => self.mode(Mode::VertexOrderCcw, &[]),
            TessellatorOutput::Line => {}
            TessellatorOutput::Undefined => {
                self.error(Code::AttributeValue, "a hull shader's triangles need a winding")
            }
        }
        self.mode(Mode::OutputVertices, &[tessellation.output_control_points]);
    }
}
