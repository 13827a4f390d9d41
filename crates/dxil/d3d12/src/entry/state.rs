//! An entry's properties as the state that DXIL records, held to D3D12's limits.

use hlslc_dxil::{DomainState, HullState, MeshState, RayState, StageState, Topology};
use hlslc_hl::interface::{Entry, MeshOutputs, Properties, Role};
use hlslc_hl::layout::Rules;
use hlslc_hl::{Module, Variable};
use hlslc_interface::Attributes;
use hlslc_source::{Code, Diagnostics};
use hlslc_spec::Stage;

pub(super) fn describe(module: &Module, entry: &Entry, diagnostics: &mut Diagnostics) -> StageState {
    let Properties { threads, early_depth_stencil, geometry, tessellation, mesh, .. } = entry.properties;
    let (program, layout) = (&module.program, module.layout(Rules::Buffer));
    let function = &program.functions[entry.main.function];
    let mut variables = function.parameters.iter().map(|parameter| &program.code.locals[parameter.local]);
    let size = |variable: &Variable| layout.size(variable.ty, variable.storing.orientation);
    match entry.stage {
        Stage::Vertex => StageState::Vertex,
        Stage::Pixel => StageState::Pixel { early_depth_stencil },
        Stage::Compute => StageState::Compute { threads },
        Stage::Amplification => StageState::Amplification { threads, payload_size: 0 },
        Stage::Mesh => {
            let payload = variables.zip(&entry.main.parameters).rfind(|(_, port)| port.role == Role::Payload);
            let payload_size = payload.map_or(0, |(variable, _)| size(variable));
            let MeshOutputs { topology, max_vertices, max_primitives } = mesh;
            StageState::Mesh(MeshState { threads, max_vertices, max_primitives, topology, payload_size })
        }
        Stage::Geometry => {
            let active = || geometry.streams.iter().filter(|&&topology| topology != Topology::Undefined);
            if active().count() > 1 && active().any(|&topology| topology != Topology::PointList) {
                let message = "with several streams, each must be a PointStream";
                diagnostics.error(Code::StreamTopology, function.result.span, message);
            }
            StageState::Geometry(geometry)
        }
        Stage::Domain => {
            for (variable, _) in variables.zip(&entry.main.parameters).filter(|(_, port)| port.role == Role::InputPatch)
            {
                diagnostics.error(
                    Code::ParameterStage,
                    variable.span,
                    "a domain shader cannot have a parameter of this kind",
                );
            }
            StageState::Domain(DomainState {
                domain: tessellation.domain,
                input_control_points: tessellation.input_control_points.unwrap_or(0),
            })
        }
        Stage::Hull => StageState::Hull(HullState {
            patch_constant_function: None,
            input_control_points: tessellation.input_control_points.unwrap_or(1),
            output_control_points: tessellation.output_control_points,
            domain: tessellation.domain,
            partitioning: tessellation.partitioning,
            output: tessellation.output,
            max_tess_factor: tessellation.max_factor,
        }),
        Stage::Node => StageState::Node(Box::new(super::nodes::state(Attributes { program, function }, layout))),
        stage => {
            let [payload_size, attribute_size] = std::array::from_fn(|_| variables.next().map_or(0, size));
            StageState::Ray(RayState { stage, payload_size, attribute_size })
        }
    }
}
