//! A library's subobjects.

use hlslc_dxil::{HitGroupKind, Subobject, SubobjectValue};

const STATE_OBJECT_FLAGS: [(u32, &str); 3] = [
    (0x1, "STATE_OBJECT_FLAG_ALLOW_LOCAL_DEPENDENCIES_ON_EXTERNAL_DEFINITIONS"),
    (0x2, "STATE_OBJECT_FLAG_ALLOW_EXTERNAL_DEPENDENCIES_ON_LOCAL_DEFINITIONS"),
    (0x4, "STATE_OBJECT_FLAG_ALLOW_STATE_OBJECT_ADDITIONS"),
];
const PIPELINE_FLAGS: [(u32, &str); 3] = [
    (0x100, "RAYTRACING_PIPELINE_FLAG_SKIP_TRIANGLES"),
    (0x200, "RAYTRACING_PIPELINE_FLAG_SKIP_PROCEDURAL_PRIMITIVES"),
    (0x400, "RAYTRACING_PIPELINE_FLAG_ALLOW_OPACITY_MICROMAPS"),
];

pub(super) fn print(subobjects: &[Subobject], out: &mut String) {
    if subobjects.is_empty() {
        return;
    }
    comment!(out);
    comment!(out, "Subobjects:");
    comment!(out);
    for Subobject { name, value } in subobjects {
        comment!(out, " {:?} {name} = {{ {} }};", value.kind(), contents(value));
    }
    comment!(out);
}

fn flag_names(flags: u32, names: &[(u32, &str)]) -> String {
    let set: Vec<&str> = names.iter().filter(|(bit, _)| flags & bit != 0).map(|&(_, name)| name).collect();
    if set.is_empty() { flags.to_string() } else { set.join(" | ") }
}

fn contents(value: &SubobjectValue) -> String {
    match value {
        SubobjectValue::StateObjectConfig { flags } => flag_names(*flags, &STATE_OBJECT_FLAGS),
        SubobjectValue::RootSignature { bytes, text, .. } if text.is_empty() => format!("<{} bytes>", bytes.len()),
        SubobjectValue::RootSignature { bytes, text, .. } => format!("<{} bytes>, \"{text}\"", bytes.len()),
        SubobjectValue::Association { subobject, exports } => {
            let quoted: Vec<String> = exports.iter().map(|export| format!("\"{export}\"")).collect();
            format!("\"{subobject}\", {{ {} }} ", quoted.join(", "))
        }
        SubobjectValue::ShaderConfig { max_payload_size, max_attribute_size } => {
            format!("MaxPayloadSizeInBytes = {max_payload_size}, MaxAttributeSizeInBytes = {max_attribute_size}")
        }
        SubobjectValue::PipelineConfig { max_recursion_depth, flags } => {
            let flags = flags.map(|flags| format!(", Flags = {}", flag_names(flags, &PIPELINE_FLAGS)));
            format!("MaxTraceRecursionDepth = {max_recursion_depth}{}", flags.unwrap_or_default())
        }
        SubobjectValue::HitGroup { kind, any_hit, closest_hit, intersection } => {
            let kind = if *kind == HitGroupKind::Triangle { "Triangle" } else { "ProceduralPrimitive" };
            format!(
                "HitGroupType = {kind}, Anyhit = \"{any_hit}\", Closesthit = \"{closest_hit}\", Intersection = \"{intersection}\""
            )
        }
    }
}
