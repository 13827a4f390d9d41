//! The properties that attributes declare. Parameters add the rest.

use hlslc_hl::interface::{MeshOutputs, Properties, Tessellation};
use hlslc_hl::{AttributeArgument, AttributeKind as Kind};
use hlslc_spec::pipeline::{GeometryState, WaveSize};

use super::attributes::{Attributes, DOMAINS, PARTITIONINGS, TOPOLOGIES, integer_argument};

const DEFAULT_MAX_TESS_FACTOR: f32 = 64.0;

pub(super) fn declared(attributes: Attributes) -> Properties {
    let (output, topology) = attributes.choice(Kind::OutputTopology, TOPOLOGIES);
    Properties {
        threads: attributes.triple(Kind::NumThreads).unwrap_or_default(),
        wave_size: wave_size(attributes),
        early_depth_stencil: attributes.find(Kind::EarlyDepthStencil).is_some(),
        geometry: GeometryState {
            max_vertices: attributes.integer(Kind::MaxVertexCount).unwrap_or(0),
            instances: attributes.integer(Kind::Instance).unwrap_or(1),
            ..GeometryState::default()
        },
        tessellation: Tessellation {
            input_control_points: None,
            output_control_points: attributes.integer(Kind::OutputControlPoints).unwrap_or(0),
            domain: attributes.choice(Kind::Domain, DOMAINS),
            partitioning: attributes.choice(Kind::Partitioning, PARTITIONINGS),
            output,
            max_factor: max_tess_factor(attributes),
        },
        mesh: MeshOutputs { topology, max_vertices: 0, max_primitives: 0 },
    }
}

fn max_tess_factor(attributes: Attributes) -> f32 {
    match attributes.find(Kind::MaxTessFactor).and_then(|attribute| attribute.arguments.first()) {
        Some(&AttributeArgument::Float(value)) => value as f32,
        _ => DEFAULT_MAX_TESS_FACTOR,
    }
}

fn wave_size(attributes: Attributes) -> Option<WaveSize> {
    let attribute = attributes.find(Kind::WaveSize)?;
    let [min, max, preferred] = [0, 1, 2].map(|position| integer_argument(attribute, position));
    Some(if max == min { WaveSize { min, max: 0, preferred: 0 } } else { WaveSize { min, max, preferred } })
}
