//! The part of a stage's state that attributes declare. Parameters add the rest.

use hlslc_dxil::{DomainState, GeometryState, HullState, MeshState, StageState, WaveSize};
use hlslc_hl::layout::Layout;
use hlslc_hl::{AttributeArgument, AttributeKind as Kind};
use hlslc_spec::Stage;

use super::attributes::{Attributes, DOMAINS, PARTITIONINGS, TOPOLOGIES, integer_argument};

const DEFAULT_MAX_TESS_FACTOR: f32 = 64.0;

pub(super) fn declared(attributes: Attributes, stage: Stage, layout: Layout<'_>) -> StageState {
    let threads = attributes.triple(Kind::NumThreads).unwrap_or_default();
    let domain = attributes.choice(Kind::Domain, DOMAINS);
    let (output, topology) = attributes.choice(Kind::OutputTopology, TOPOLOGIES);
    match stage {
        Stage::Pixel => StageState::Pixel { early_depth_stencil: attributes.find(Kind::EarlyDepthStencil).is_some() },
        Stage::Compute => StageState::Compute { threads },
        Stage::Amplification => StageState::Amplification { threads, payload_size: 0 },
        Stage::Mesh => StageState::Mesh(MeshState { threads, topology, ..MeshState::default() }),
        Stage::Domain => StageState::Domain(DomainState { domain, input_control_points: 0 }),
        Stage::Geometry => StageState::Geometry(GeometryState {
            max_vertices: attributes.integer(Kind::MaxVertexCount).unwrap_or(0),
            instances: attributes.integer(Kind::Instance).unwrap_or(1),
            ..GeometryState::default()
        }),
        Stage::Hull => StageState::Hull(HullState {
            patch_constant_function: None,
            input_control_points: 1,
            output_control_points: attributes.integer(Kind::OutputControlPoints).unwrap_or(0),
            domain,
            partitioning: attributes.choice(Kind::Partitioning, PARTITIONINGS),
            output,
            max_tess_factor: max_tess_factor(attributes),
        }),
        Stage::Node => StageState::Node(Box::new(super::nodes::state(attributes, layout))),
        _ => StageState::Vertex,
    }
}

fn max_tess_factor(attributes: Attributes) -> f32 {
    match attributes.find(Kind::MaxTessFactor).and_then(|attribute| attribute.arguments.first()) {
        Some(&AttributeArgument::Float(value)) => value as f32,
        Some(&AttributeArgument::Integer(value)) => value as f32,
        _ => DEFAULT_MAX_TESS_FACTOR,
    }
}

pub(super) fn wave_size(attributes: Attributes) -> Option<WaveSize> {
    let attribute = attributes.find(Kind::WaveSize)?;
    let [min, max, preferred] = [0, 1, 2].map(|position| integer_argument(attribute, position));
    Some(if max == min { WaveSize { min, max: 0, preferred: 0 } } else { WaveSize { min, max, preferred } })
}
