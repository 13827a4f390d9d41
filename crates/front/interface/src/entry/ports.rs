//! Gives each parameter of a stage's function its role, and completes the entry's properties from them.

use hlslc_hl::interface::{Port, Properties, Role, StageFunction};
use hlslc_hl::{Direction, FunctionId, Modifiers, Object, Program, Scalar, Type, TypeId, Variable};
use hlslc_source::{Code, Diagnostics, Reported, Span};
use hlslc_spec::Stage;
use hlslc_spec::node::NodeFlags;
use hlslc_spec::object::ObjectKind;
use hlslc_spec::pipeline::{InputPrimitive, MeshTopology, STREAM_COUNT, TessellatorOutput, Topology};
use hlslc_spec::semantic::SignaturePoint as Point;

/// Direct3D's limit. Vulkan leaves it to the device.
const MOST_MESH_OUTPUTS: u32 = 256;

/// Each geometry keyword with its primitive and number of vertices.
const PRIMITIVES: [(Modifiers, InputPrimitive, u32); 5] = [
    (Modifiers::POINT, InputPrimitive::POINT, 1),
    (Modifiers::LINE, InputPrimitive::LINE, 2),
    (Modifiers::TRIANGLE, InputPrimitive::TRIANGLE, 3),
    (Modifiers::LINE_ADJACENCY, InputPrimitive::LINE_ADJACENCY, 4),
    (Modifiers::TRIANGLE_ADJACENCY, InputPrimitive::TRIANGLE_ADJACENCY, 6),
];

const MESH_ROLES: [(Modifiers, Role); 4] = [
    (Modifiers::INDICES, Role::Indices),
    (Modifiers::VERTICES, Role::Vertices),
    (Modifiers::PRIMITIVES, Role::Primitives),
    (Modifiers::PAYLOAD, Role::Payload),
];

pub(super) struct Connector<'a> {
    pub program: &'a Program,
    pub stage: Stage,
    pub is_for_vulkan: bool,
    pub properties: Properties,
    pub diagnostics: &'a mut Diagnostics,
    /// Of the function whose parameters are being connected.
    pub span: Span,
    pub is_patch_constant: bool,
}

impl Connector<'_> {
    /// Where plain parameters are read, and where they and the result are written, if the stage has such outputs.
    fn plain_points(&self) -> (Point, Option<Point>) {
        match self.stage {
            Stage::Hull if self.is_patch_constant => (Point::PatchConstantIn, Some(Point::PatchConstantOut)),
            Stage::Vertex => (Point::VertexIn, Some(Point::VertexOut)),
            Stage::Hull => (Point::HullIn, Some(Point::HullControlPointOut)),
            Stage::Domain => (Point::DomainIn, Some(Point::DomainOut)),
            Stage::Pixel => (Point::PixelIn, Some(Point::PixelOut)),
            Stage::Geometry => (Point::GeometryIn, None),
            Stage::Mesh => (Point::MeshIn, None),
            Stage::Amplification => (Point::AmplificationIn, None),
            _ => (Point::ComputeIn, None),
        }
    }

    fn error(&mut self, code: Code, span: Span, message: impl Into<String>) -> Reported {
        self.diagnostics.error(code, span, message)
    }

    pub fn connect(&mut self, function: FunctionId, is_patch_constant: bool) -> StageFunction {
        let (declared, refused) = (&self.program.functions[function], Port::new(Role::Plain, TypeId::VOID));
        (self.span, self.is_patch_constant) = (declared.result.span, is_patch_constant);
        let result = self.plain(&declared.result, Direction::Out).unwrap_or(refused);
        let mut parameters = Vec::with_capacity(declared.parameters.len());
        for parameter in &declared.parameters {
            let variable = &self.program.code.locals[parameter.local];
            let port = self.parameter(variable, parameter.direction, &parameters);
            parameters.push(port.unwrap_or(refused));
        }
        StageFunction { function, parameters, result }
    }

    fn parameter(&mut self, variable: &Variable, direction: Direction, earlier: &[Port]) -> Result<Port, Reported> {
        let object = self.program.types.object(variable.ty);
        if let (Some(flags), Stage::Node) = (object.and_then(|object| object.kind.node_flags()), self.stage) {
            return Ok(Port::new(node_role(flags, earlier), variable.ty));
        }
        let primitive = PRIMITIVES.iter().find(|row| variable.modifiers.contains(row.0));
        let mesh_role = MESH_ROLES.iter().find(|row| variable.modifiers.contains(row.0));
        let port = match (object, primitive, mesh_role) {
            (Some(patch), ..) if patch.kind.is_patch() => self.patch(variable, direction, patch),
            (Some(stream), ..) if stream.kind.is_stream() => self.stream(variable, stream),
            (_, Some(&(_, primitive, count)), _) => self.input_primitive(variable, primitive, count),
            (.., Some(&(_, role))) => self.mesh(variable, role),
            _ => self.plain(variable, direction),
        }?;
        let may_repeat = matches!(port.role, Role::Plain | Role::InputPrimitive);
        if !may_repeat && earlier.iter().any(|other| other.role == port.role) {
            let is_patch = matches!(port.role, Role::InputPatch | Role::OutputPatch);
            return Err(self.error(
                Code::RepeatedParameter,
                if is_patch { self.span } else { variable.span },
                "only one parameter of this kind is allowed",
            ));
        }
        Ok(port)
    }

    fn misplaced(&mut self, variable: &Variable) -> Reported {
        let message = format!("a {} shader cannot have a parameter of this kind", self.stage.name());
        self.error(Code::ParameterStage, variable.span, message)
    }

    fn require(&mut self, stage: Stage, variable: &Variable) -> Result<(), Reported> {
        if self.stage == stage { Ok(()) } else { Err(self.misplaced(variable)) }
    }

    fn plain(&mut self, variable: &Variable, direction: Direction) -> Result<Port, Reported> {
        let (mut port, (input, output)) = (Port::new(Role::Plain, variable.ty), self.plain_points());
        if direction == Direction::InOut && self.is_patch_constant {
            return Err(self.error(
                Code::ParameterDirection,
                self.span,
                "a patch constant function cannot have an inout parameter",
            ));
        }
        if self.program.types.is_open_array(variable.ty) && !self.program.types.has_object(variable.ty) {
            return Err(self.error(Code::ArraySize, variable.span, "an array that is an input or output needs a size"));
        }
        if direction != Direction::Out {
            port.input = Some(input);
        }
        if direction != Direction::In && self.program.types.leaf_count(variable.ty) != 0 {
            let Some(point) = output else {
                let message = format!("a {} shader cannot return values or have plain outputs", self.stage.name());
                return Err(self.error(Code::ParameterDirection, variable.span, message));
            };
            port.output = Some(point);
        }
        Ok(port)
    }

    fn patch(&mut self, variable: &Variable, direction: Direction, patch: Object) -> Result<Port, Reported> {
        let role = if patch.kind == ObjectKind::InputPatch { Role::InputPatch } else { Role::OutputPatch };
        if direction != Direction::In {
            return Err(self.error(Code::ParameterDirection, variable.span, "a patch can only be an input"));
        }
        if patch.count == 0 {
            return Err(self.error(Code::PatchSize, variable.span, "a patch needs at least one control point"));
        }
        let tessellation = self.properties.tessellation;
        let point = match (self.stage, role) {
            (Stage::Hull, Role::InputPatch) if self.is_patch_constant => {
                self.check_patch_size(patch, tessellation.input_control_points.unwrap_or(1))?;
                Point::HullControlPointIn
            }
            (Stage::Hull, _) if self.is_patch_constant => {
                self.check_patch_size(patch, tessellation.output_control_points)?;
                Point::HullControlPointOut
            }
            (Stage::Hull, Role::InputPatch) | (Stage::Domain, _) => {
                self.properties.tessellation.input_control_points = Some(patch.count);
                if self.stage == Stage::Hull { Point::HullControlPointIn } else { Point::DomainControlPointIn }
            }
            (Stage::Geometry, Role::InputPatch) => {
                self.set_primitive(variable, InputPrimitive::patch(patch.count))?;
                Point::GeometryVertexIn
            }
            _ => return Err(self.misplaced(variable)),
        };
        Ok(Port { input: Some(point), ..Port::new(role, patch.element) })
    }

    fn check_patch_size(&mut self, patch: Object, expected: u32) -> Result<(), Reported> {
        if patch.count == expected {
            return Ok(());
        }
        let message = format!(
            "this {} has {} control points, but the hull shader's has {expected}",
            patch.kind.name(),
            patch.count
        );
        Err(self.error(Code::PatchMismatch, self.span, message))
    }

    fn set_primitive(&mut self, variable: &Variable, primitive: InputPrimitive) -> Result<(), Reported> {
        self.require(Stage::Geometry, variable)?;
        let geometry = &mut self.properties.geometry;
        if ![InputPrimitive::default(), primitive].contains(&std::mem::replace(&mut geometry.primitive, primitive)) {
            return Err(self.error(
                Code::PrimitiveConflict,
                variable.span,
                "an earlier parameter takes another kind of primitive",
            ));
        }
        Ok(())
    }

    fn fixed_array(&mut self, variable: &Variable) -> Result<(TypeId, u32), Reported> {
        match self.program.types.get(variable.ty) {
            Type::Array { element, length: Some(length) } => Ok((element, length)),
            _ => Err(self.error(
                Code::ParameterNotArray,
                variable.span,
                "this parameter must be an array of a fixed length",
            )),
        }
    }

    fn input_primitive(
        &mut self,
        variable: &Variable,
        primitive: InputPrimitive,
        count: u32,
    ) -> Result<Port, Reported> {
        self.set_primitive(variable, primitive)?;
        let (vertex, length) = self.fixed_array(variable)?;
        if length != count {
            let message = format!("this primitive has {count} vertices, but the array has {length}");
            return Err(self.error(Code::PrimitiveSize, variable.span, message));
        }
        Ok(Port { input: Some(Point::GeometryVertexIn), ..Port::new(Role::InputPrimitive, vertex) })
    }

    fn stream(&mut self, variable: &Variable, object: Object) -> Result<Port, Reported> {
        self.require(Stage::Geometry, variable)?;
        let geometry = &mut self.properties.geometry;
        let Some(stream) = geometry.streams.iter().position(|&topology| topology == Topology::Undefined) else {
            return Err(self.error(
                Code::RepeatedParameter,
                variable.span,
                format!("at most {STREAM_COUNT} streams are allowed"),
            ));
        };
        geometry.streams[stream] = match object.kind {
            ObjectKind::PointStream => Topology::PointList,
            ObjectKind::LineStream => Topology::LineStrip,
            _ => Topology::TriangleStrip,
        };
        Ok(Port { output: Some(Point::GeometryOut), ..Port::new(Role::Stream(stream as u8), object.element) })
    }

    fn mesh(&mut self, variable: &Variable, role: Role) -> Result<Port, Reported> {
        self.require(Stage::Mesh, variable)?;
        if role == Role::Payload {
            return Ok(Port::new(role, variable.ty));
        }
        let (element, length) = self.fixed_array(variable)?;
        if length > MOST_MESH_OUTPUTS && !self.is_for_vulkan {
            let message = format!("a mesh shader outputs at most {MOST_MESH_OUTPUTS} vertices and as many primitives");
            return Err(self.error(Code::MeshOutputSize, variable.span, message));
        }
        let mesh = &mut self.properties.mesh;
        if role == Role::Vertices {
            mesh.max_vertices = length;
        } else if ![0, length].contains(&std::mem::replace(&mut mesh.max_primitives, length)) {
            let message = "the indices and the primitives must have one length";
            return Err(self.error(Code::MeshOutputSize, variable.span, message));
        }
        let mut port = Port::new(role, element);
        match role {
            Role::Vertices => port.output = Some(Point::MeshOut),
            Role::Primitives => port.output = Some(Point::MeshPrimitiveOut),
            _ => self.check_indices(variable, element)?,
        }
        Ok(port)
    }

    fn check_indices(&mut self, variable: &Variable, element: TypeId) -> Result<(), Reported> {
        let (wanted, name) = match self.properties.mesh.topology {
            MeshTopology::Line => (TypeId::vector(Scalar::Uint32, 2), "uint2"),
            // Only Vulkan has meshes of points.
            _ if self.is_for_vulkan && self.properties.tessellation.output == TessellatorOutput::Point => {
                (TypeId::UINT, "uint")
            }
            _ => (TypeId::vector(Scalar::Uint32, 3), "uint3"),
        };
        if element == wanted {
            return Ok(());
        }
        Err(self.error(Code::MeshIndexType, variable.span, format!("this topology needs indices of type {name}")))
    }
}

/// The role of a node's parameter with these flags, given the ports before it.
fn node_role(flags: NodeFlags, earlier: &[Port]) -> Role {
    let is_input = flags.has(NodeFlags::INPUT);
    let is_alike = |port: &&Port| matches!(port.role, Role::Node { is_input: other, .. } if other == is_input);
    Role::Node { is_input, index: earlier.iter().filter(is_alike).count() as u32 }
}
