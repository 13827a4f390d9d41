//! Compares what an application sees of two containers: reflection, less what only describes the code.

use hlslc_container::{Container, PartKind};
use hlslc_dxil::{
    EntryPoint, HullState, Module, Resource, SignatureElement, Signatures, StageState, Subobject, SubobjectValue,
};
use hlslc_interp::Slot;
use hlslc_llvm::Type;
use hlslc_reflect::Reflection;
use serde_json::{Value, json};

const MOST_SHOWN: usize = 4;
/// These tell who compiled it, or how well. `uFlags` of a variable is whether it is read.
const IGNORED: [&str; 6] = ["Creator", "InstructionCount", "Statistics", "ReadWriteMask", "uFlags", "uID"];

/// A container without a `module` is what `-Frs` writes.
pub(crate) fn of(bytes: &[u8], container: &Container<'_>, module: Option<&Module>) -> Result<Value, String> {
    let root_signature = container.part(PartKind::ROOT_SIGNATURE).map(|part| part.data.to_vec());
    let mut interface = match Reflection::of_container(bytes) {
        Err(_) if module.is_none() && root_signature.is_some() => json!({}),
        reflection => json!(reflection.map_err(|error| error.to_string())?),
    };
    interface["RootSignature"] = root_signature.into();
    let Some(module) = module else { return Ok(interface) };
    interface["HasCode"] = true.into();
    // Reflection leaves these out, and a run takes its inputs and its wave size as given.
    for Resource { properties, binding, name, .. } in module.resources.iter() {
        let slot = Slot::register(properties.class, binding.space, binding.slot).to_string();
        // Those of a library may have no register yet.
        let resource = if module.entry().is_some() { &slot } else { name };
        let qualifiers = [
            ("globallycoherent", properties.globally_coherent),
            ("reordercoherent", properties.reorder_coherent),
            ("rasterizer order", properties.rasterizer_ordered),
        ];
        qualifiers.iter().filter(|it| it.1).for_each(|it| interface[format!("{} of {resource}", it.0)] = true.into());
    }
    match module.entry() {
        Some(entry) => add_stage(entry, &mut interface),
        None => {
            // The blank keeps a source's names apart from those of reflection.
            for entry in &module.entries {
                add_library_shader(entry, &mut interface[format!("shader {}", entry.name.escape_debug())]);
            }
        }
    }
    // DXC also describes payloads that no shader takes and no ray carries.
    let is_passed = |payload| {
        let is_payload = |&parameter: &_| module.llvm.types.pointee(parameter) == Some(payload);
        module.llvm.live_functions().any(|(_, function)| {
            matches!(module.llvm.types.get(function.ty), Type::Function { params, .. } if params.iter().any(is_payload))
        })
    };
    for (&ty, fields) in module.annotations.payloads.iter().filter(|(ty, _)| is_passed(**ty)) {
        if let Type::Struct { name: Some(name), .. } = module.llvm.types.get(ty) {
            interface[format!("the access to {name}")] =
                json!(Vec::from_iter(fields.iter().map(|it| format!("{it:?}"))).join(", "));
        }
    }
    for Subobject { name, value } in &module.subobjects {
        interface[format!("subobject {name}")] = match value {
            SubobjectValue::RootSignature { local, bytes, .. } => json!({ "IsLocal": local, "RootSignature": bytes }),
            _ => format!("{value:?}").replace('"', "'").into(),
        };
    }
    Ok(interface)
}

/// With what reflection tells only of a shader that has a container to itself.
fn add_library_shader(entry: &EntryPoint, interface: &mut Value) {
    add_stage(entry, interface);
    interface["Stage"] = format!("{:?}", entry.stage()).into();
    interface["RootSignature"] = json!(entry.root_signature);
    interface["State"] = match entry.state {
        StageState::Geometry(state) => format!("{state:?}").into(),
        StageState::Hull(state) => format!("{:?}", HullState { patch_constant_function: None, ..state }).into(),
        StageState::Domain(state) => format!("{state:?}").into(),
        _ => Value::Null,
    };
    for kind in Signatures::KINDS {
        for SignatureElement { name, indices, component, columns, location, stream, .. } in
            &entry.signatures[kind].elements
        {
            let semantic = format!("{}{}", name.to_ascii_uppercase(), indices.first().unwrap_or(&0));
            interface[format!("{kind:?}")][format!("{semantic} in stream {stream}")] =
                format!("{component:?} x {columns} x {} at {location:?}", indices.len()).into();
        }
    }
}

fn add_stage(entry: &EntryPoint, interface: &mut Value) {
    interface["ThreadGroupSize"] = json!(entry.state.threads());
    interface["WaveSize"] = entry.wave_size.as_ref().map(|size| format!("{size:?}")).into();
    match &entry.state {
        StageState::Pixel { early_depth_stencil } => {
            interface["EarlyDepthStencil"] = (*early_depth_stencil).into();
            for element in &entry.signatures.input.elements {
                let index = element.indices.first().unwrap_or(&0);
                let semantic = format!("{}{index}", element.name.to_ascii_uppercase());
                interface["Interpolation"][semantic] = format!("{:?}", element.interpolation).into();
            }
        }
        StageState::Hull(hull) => interface["MaxTessFactor"] = hull.max_tess_factor.into(),
        StageState::Mesh(mesh) => {
            interface["OutputVertices"] = mesh.max_vertices.into();
            interface["OutputPrimitives"] = mesh.max_primitives.into();
            interface["OutputTopology"] = format!("{:?}", mesh.topology).into();
            interface["PayloadSize"] = mesh.payload_size.into();
        }
        StageState::Amplification { payload_size, .. } => interface["PayloadSize"] = (*payload_size).into(),
        StageState::Ray(ray) => {
            interface["PayloadSize"] = ray.payload_size.into();
            interface["AttributeSize"] = ray.attribute_size.into();
        }
        StageState::Node(node) => interface["Node"] = format!("{node:?}").replace('"', "'").into(),
        _ => {}
    }
}

/// `None` if there are none.
pub(crate) fn differences(reference: &Value, subject: &Value) -> Option<String> {
    let mut found = Vec::new();
    add_differences("", reference, subject, &mut found);
    let more = found.len().saturating_sub(MOST_SHOWN);
    found.truncate(MOST_SHOWN);
    found.extend((more > 0).then(|| format!("and {more} more")));
    (!found.is_empty()).then(|| found.join("; "))
}

/// The fields of an object, or the items of a list by their names. Namesakes are numbered.
fn parts(value: &Value) -> Option<Vec<(String, &Value)>> {
    if let Value::Object(fields) = value {
        let compared = fields.iter().filter(|(key, _)| !IGNORED.contains(&key.as_str()));
        return Some(compared.map(|(key, field)| (key.clone(), field)).collect());
    }
    let (mut parts, mut counts) = (Vec::new(), rustc_hash::FxHashMap::<String, usize>::default());
    for item in value.as_array()? {
        let semantic = || Some(format!("{}{}", item["SemanticName"].as_str()?, item["SemanticIndex"]));
        let name = item["Name"].as_str().map(str::to_owned).or_else(semantic)?;
        let count = *counts.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1);
        parts.push((if count == 1 && !name.is_empty() { name } else { format!("{name}#{count}") }, item));
    }
    Some(parts)
}

fn add_differences(path: &str, reference: &Value, subject: &Value, found: &mut Vec<String>) {
    let (Some(expected), Some(actual)) = (parts(reference), parts(subject)) else {
        let describe = || match path {
            "RootSignature" => "the root signatures differ".to_owned(),
            _ if path.ends_with(".RootSignature") => format!("{path} differs"),
            _ => format!("{path} is {subject}, not {reference}"),
        };
        return found.extend((reference != subject).then(describe));
    };
    let inner = |name: &str| if path.is_empty() { name.to_owned() } else { format!("{path}.{name}") };
    for (name, part) in &expected {
        match actual.iter().find(|other| other.0 == *name) {
            Some((_, other)) => add_differences(&inner(name), part, other, found),
            None => found.push(format!("{} is missing", inner(name))),
        }
    }
    let added = actual.iter().filter(|(name, _)| expected.iter().all(|other| other.0 != *name));
    found.extend(added.map(|(name, _)| format!("{} is new", inner(name))));
}
