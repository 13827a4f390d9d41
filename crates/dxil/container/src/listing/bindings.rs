//! The table of resource bindings.

use hlslc_dxil::{Resource, ResourceClass, ResourceKind, ResourceProperties, Resources, UNBOUNDED};

use super::name_at;

/// By class: the type, and the prefixes of the id and the register.
const CLASSES: [[&str; 3]; 4] =
    [["texture", "T", "t"], ["UAV", "U", "u"], ["cbuffer", "CB", "cb"], ["sampler", "S", "s"]];
const DIMENSIONS: [&str; 19] = [
    "invalid",
    "1d",
    "2d",
    "2dMS",
    "3d",
    "cube",
    "1darray",
    "2darray",
    "2darrayMS",
    "cubearray",
    "buf",
    "rawbuf",
    "structbuf",
    "NA",
    "NA",
    "tbuffer",
    "ras",
    "fbtex2d",
    "fbtex2darray",
];

pub(super) fn print(resources: &Resources, out: &mut String) {
    comment!(out);
    comment!(out, "Resource Bindings:");
    comment!(out);
    comment!(out, "Name                                 Type  Format         Dim      ID      HLSL Bind  Count");
    comment!(out, "------------------------------ ---------- ------- ----------- ------- -------------- ------");
    for Resource { id, name, binding, properties, .. } in resources.iter() {
        let [class, id_prefix, register_prefix] = CLASSES[properties.class as usize];
        let space = if binding.space == 0 { String::new() } else { format!(",space{}", binding.space) };
        let (id, register) = (format!("{id_prefix}{id}"), format!("{register_prefix}{}{space}", binding.slot));
        let count = if binding.count == UNBOUNDED { "unbounded".to_owned() } else { binding.count.to_string() };
        let (format, dimension) = (format(properties), dimension(properties));
        comment!(out, "{name:31}{class:>10}{format:>8}{dimension:>12}{id:>8}{register:>15}{count:>6}");
    }
    comment!(out);
}

fn format(properties: &ResourceProperties) -> &'static str {
    match properties.kind {
        _ if matches!(properties.class, ResourceClass::CBuffer | ResourceClass::Sampler) => "NA",
        ResourceKind::RawBuffer => "byte",
        ResourceKind::StructuredBuffer => "struct",
        _ => properties.recorded_component().format_name(),
    }
}

fn dimension(properties: &ResourceProperties) -> String {
    let name = match properties.kind {
        _ if properties.class == ResourceClass::CBuffer => "NA",
        ResourceKind::RawBuffer | ResourceKind::StructuredBuffer if properties.class == ResourceClass::Srv => "r/o",
        ResourceKind::RawBuffer | ResourceKind::StructuredBuffer if properties.has_counter => "r/w+cnt",
        ResourceKind::RawBuffer | ResourceKind::StructuredBuffer => "r/w",
        kind => name_at(&DIMENSIONS, kind as u32),
    };
    if properties.kind.is_multisampled() && properties.sample_count != 0 {
        format!("{name}{}", properties.sample_count)
    } else {
        name.to_owned()
    }
}
