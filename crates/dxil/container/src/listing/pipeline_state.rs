//! The summary of the `PSV0` part.

use hlslc_dxil::{InputPrimitive, Stage};

use super::name_at;
use crate::parts::pipeline_state::RuntimeInfo;

const DOMAINS: [&str; 4] = ["invalid", "isoline", "tri", "quad"];
const TESSELLATOR_OUTPUTS: [&str; 5] = ["invalid", "point", "line", "triangle_cw", "triangle_ccw"];
const PRIMITIVES: [&str; 8] = ["invalid", "point", "line", "triangle", "invalid", "invalid", "lineadj", "triangleadj"];
const TOPOLOGIES: [&str; 6] = ["invalid", "point", "invalid", "line", "invalid", "triangle"];
const MESH_TOPOLOGIES: [&str; 3] = ["undefined", "line", "triangle"];

pub(super) fn print(info: &RuntimeInfo<'_>, stage: Stage, out: &mut String) {
    comment!(out);
    comment!(out, "Pipeline Runtime Information: ");
    comment!(out);
    out.push_str(";PSVRuntimeInfo:\n");
    print_stage(info, stage, out);
    if info.revision >= 2 && matches!(stage, Stage::Compute | Stage::Mesh | Stage::Amplification) {
        let [x, y, z] = info.threads;
        comment!(out, "NumThreads=({x},{y},{z})");
    }
    let [least, greatest] = info.wave_lanes;
    if least == greatest {
        comment!(out, "WaveSize={least}");
    } else {
        comment!(out, "MinimumExpectedWaveLaneCount: {least}");
        comment!(out, "MaximumExpectedWaveLaneCount: {greatest}");
    }
    if info.revision >= 1 {
        comment!(out, "UsesViewID: {}", info.uses_view_id);
        for (name, count) in ["Input", "Output", "PatchConstOrPrim"].into_iter().zip(info.element_counts) {
            comment!(out, "Sig{name}Elements: {count}");
        }
        comment!(out, "SigInputVectors: {}", info.input_registers);
        for (stream, count) in info.output_registers.into_iter().enumerate() {
            comment!(out, "SigOutputVectors[{stream}]: {count}");
        }
    }
    if info.revision >= 3 {
        comment!(out, "EntryFunctionName: {}", info.entry_name);
    }
    comment!(out);
}

fn print_stage(info: &RuntimeInfo<'_>, stage: Stage, out: &mut String) {
    let [first, second, third, fourth] = info.stage_info;
    let (initial, rest) = stage.name().split_at(1);
    comment!(out, "{}{rest} Shader", initial.to_ascii_uppercase());
    match stage {
        Stage::Vertex => comment!(out, "OutputPositionPresent={}", first as u8),
        Stage::Hull => {
            comment!(out, "InputControlPointCount={first}");
            comment!(out, "OutputControlPointCount={second}");
            comment!(out, "Domain={}", name_at(&DOMAINS, third));
            comment!(out, "OutputPrimitive={}", name_at(&TESSELLATOR_OUTPUTS, fourth));
        }
        Stage::Domain => {
            comment!(out, "InputControlPointCount={first}");
            comment!(out, "OutputPositionPresent={}", second as u8);
        }
        Stage::Geometry => {
            match InputPrimitive(first).control_points() {
                Some(points) => comment!(out, "InputPrimitive=patch{points}"),
                None => comment!(out, "InputPrimitive={}", name_at(&PRIMITIVES, first)),
            }
            comment!(out, "OutputTopology={}", name_at(&TOPOLOGIES, second));
            comment!(out, "OutputStreamMask={third}");
            comment!(out, "OutputPositionPresent={}", fourth as u8);
        }
        Stage::Pixel => {
            let [writes_depth, is_per_sample, ..] = first.to_le_bytes();
            comment!(out, "DepthOutput={writes_depth}");
            comment!(out, "SampleFrequency={is_per_sample}");
        }
        Stage::Mesh if info.revision >= 1 => {
            comment!(out, "MeshOutputTopology={}", name_at(&MESH_TOPOLOGIES, info.stage_bytes[1].into()));
        }
        _ => {}
    }
}
