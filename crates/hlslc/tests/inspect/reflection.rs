//! The numbers here are those that D3D12 reflection gives for the same source.

use hlslc::reflect::*;
use hlslc_container::{Container, PartKind, assemble};
use hlslc_dxil::{Level, Module};

use crate::{MATERIAL, compile};

fn shader_of(bytes: &[u8]) -> Shader {
    let Reflection::Shader(shader) = Reflection::of_container(bytes).unwrap() else { panic!("not a shader") };
    shader
}

fn material(flags: &str) -> Shader {
    shader_of(&compile(MATERIAL, &format!("-T ps_6_0 {flags}")).object)
}

#[test]
fn bindings_come_by_class_with_their_shapes() {
    use BindingKind::*;
    let resources = material("").resources;
    let kinds: Vec<_> = resources.bindings.iter().map(|binding| binding.kind).collect();
    assert_eq!(kinds, [CBuffer, Sampler, Structured, Texture, Texture, TBuffer, RwStructured]);
    let describe = |name| {
        let binding = resources.binding(name).unwrap();
        (binding.space, binding.bind_point, binding.bind_count, binding.flags, binding.return_type, binding.num_samples)
    };
    assert_eq!(describe("Material"), (1, 2, 1, 1, ReturnType::None, 0));
    assert_eq!(describe("comparison"), (0, 0, 1, 2, ReturnType::None, 0));
    assert_eq!(describe("depths"), (3, 0, 0, 4, ReturnType::UNorm, 4));
    assert_eq!(describe("particles").5, 56);
    assert_eq!(describe("shadows").5, u32::MAX);
    assert!(resources.binding("absent").is_none());
}

#[test]
fn variables_have_offsets_unpadded_sizes_and_usage() {
    let resources = material("").resources;
    let names: Vec<_> = resources.buffers.iter().map(|buffer| (&*buffer.name, buffer.size)).collect();
    assert_eq!(names, [("Material", 208), ("results[0]", 12), ("particles", 56), ("Table", 48)]);
    let variables = &resources.buffer("Material").unwrap().variables;
    let layout: Vec<_> =
        variables.iter().map(|variable| (variable.start_offset, variable.size, variable.is_used())).collect();
    let used = [(0, 4), (4, 12), (16, 40), (56, 4), (64, 44), (112, 92)].map(|(offset, size)| (offset, size, true));
    assert_eq!(layout, [&used[..], &[(204, 4, false)]].concat());
    assert_eq!(resources.variable("last").unwrap().0.kind, BufferKind::TBuffer);
}

#[test]
fn types_describe_matrices_structs_and_bit_fields() {
    let resources = material("").resources;
    let shape = |ty: &Type| (ty.name.clone(), ty.class, ty.rows, ty.columns, ty.elements, ty.offset);
    let lights = resources.variable("lights").unwrap().1.ty.as_ref().unwrap();
    assert_eq!(shape(lights), ("Light".into(), TypeClass::Struct, 1, 8, 2, 0));
    assert_eq!(shape(lights.member("spread").unwrap()), ("float2x2".into(), TypeClass::ColumnMajorMatrix, 2, 2, 0, 16));
    assert_eq!(
        shape(lights.member("").unwrap().member("shadow").unwrap()),
        ("dword".into(), TypeClass::BitField, 1, 5, 0, 3)
    );
    let particle = resources.buffer("particles").unwrap().variable("$Element").unwrap().ty.as_ref().unwrap();
    assert_eq!(particle.members.iter().map(|member| member.ty.offset).collect::<Vec<_>>(), [0, 16, 24, 48]);
}

#[test]
fn a_struct_loses_letters_only_from_its_d3d_name() {
    let source =
        "struct scene { float x; }; ConstantBuffer<scene> scenes[2]; float main() : SV_Target { return scenes[1].x; }";
    let resources = shader_of(&compile(source, "-T ps_6_0").object).resources;
    let ty = resources.buffers[0].variables[0].ty.as_ref().unwrap();
    assert_eq!((&*ty.name, &*ty.declared_name, ty.elements), ("ene", "scene", 1));
}

#[test]
fn parameters_have_a_row_for_each_index() {
    let shader = material("");
    let row = |parameter: &Parameter| {
        (
            parameter.semantic_name.clone(),
            parameter.semantic_index,
            parameter.register,
            parameter.mask,
            parameter.read_write_mask,
        )
    };
    let expected = [("SV_POSITION", 0, 0, 15, 0), ("UV", 3, 1, 3, 3), ("UV", 4, 2, 3, 3), ("INDEX", 0, 3, 1, 1)];
    assert!(shader.input_parameters.iter().map(row).eq(expected.map(|row| (
        row.0.to_owned(),
        row.1,
        row.2,
        row.3,
        row.4
    ))));
    assert_eq!(row(&shader.output_parameters[0]), ("SV_TARGET".into(), 1, 1, 15, 0));
    assert_eq!((shader.version, shader.requires_flags, shader.statistics["tex_cmp"]), (0x60, 2, 1));
}

#[test]
fn every_source_of_reflection_agrees() {
    let output = compile(MATERIAL, "-T ps_6_0");
    let reflection = Reflection::of_container(&output.object).unwrap();
    assert_eq!(output.reflect().unwrap(), reflection);
    assert_eq!(Reflection::of_container(&output.reflection).unwrap(), reflection);
    assert_eq!(Reflection::of_container(&pdb(&output.object)).unwrap(), reflection);
    assert_eq!(serde_json::from_str::<Reflection>(&reflection.to_json()).unwrap(), reflection);
    let container = Container::parse(&output.object).unwrap();
    assert_eq!(Reflection::of_part(&container, container.parts().len() - 1).unwrap(), reflection);
    assert_eq!(Reflection::of_part(&container, 0).unwrap_err().to_string(), "a SFI0 part holds no module");
    assert_eq!(Reflection::of_part(&container, 99).unwrap_err().to_string(), "the container has no part number 99");
}

/// A multi-stream file whose sixth stream is `container`.
fn pdb(container: &[u8]) -> Vec<u8> {
    const BLOCK: usize = 512;
    let block = |prefix: &[u8], words: &[usize]| {
        let mut bytes: Vec<u8> =
            prefix.iter().copied().chain(words.iter().flat_map(|&word| (word as u32).to_le_bytes())).collect();
        bytes.resize(BLOCK, 0);
        bytes
    };
    let directory: Vec<usize> =
        [6, 0, 0, 0, 0, 0, container.len()].into_iter().chain(3..3 + container.len().div_ceil(BLOCK)).collect();
    let header = block(b"Microsoft C/C++ MSF 7.00\r\n\x1aDS\0\0\0", &[BLOCK, 0, 0, directory.len() * 4, 0, 1]);
    [header, block(b"", &[2]), block(b"", &directory), container.to_vec()].concat()
}

#[test]
fn old_containers_get_their_usage_from_the_code() {
    let (old, new) = (material("-validator-version 1.4 -Qstrip_reflect -Qkeep_reflect_in_dxil"), material(""));
    let usage =
        |shader: &Shader| shader.resources.buffers[0].variables.iter().map(Variable::is_used).collect::<Vec<_>>();
    assert_eq!(usage(&old), usage(&new));
    assert_eq!(old.input_parameters, new.input_parameters);
}

#[test]
fn a_stripped_container_has_bindings_without_names() {
    let stripped = Reflection::Shader(material("-Qstrip_reflect"));
    assert_eq!(stripped.resources().bindings.len(), 7);
    assert!(stripped.resources().bindings.iter().all(|binding| binding.name.is_empty()));
    assert_eq!(serde_json::from_str::<Reflection>(&stripped.to_json()).unwrap(), stripped);
}

/// Runtime data with one constant buffer, a function `b` that uses it and doubles, and a compute shader `a`.
fn runtime_data(resource_count: u32) -> Vec<u8> {
    const NONE: u32 = u32::MAX;
    let sections: [(u32, Vec<u32>); 4] = [
        (1, vec![u32::from_le_bytes(*b"b\0a\0")]),
        (2, vec![1, 0]),
        (3, [vec![resource_count, 12], [2, 13, 0].repeat(resource_count as usize)].concat()),
        (4, vec![2, 36, 0, 0, 0, NONE, 6, 0, 0, 1, 0, 2, 2, NONE, NONE, 5, 0, 0, 0, 0]),
    ];
    let mut words = vec![0x10, 4, 0, 0, 0, 0];
    for (index, (kind, contents)) in sections.into_iter().enumerate() {
        words[2 + index] = words.len() as u32 * 4;
        words.extend([kind, contents.len() as u32 * 4].into_iter().chain(contents));
    }
    words.into_iter().flat_map(u32::to_le_bytes).collect()
}

#[test]
fn a_library_lists_its_functions_by_name_with_what_each_uses() {
    let shader = compile("float scale; float main() : SV_Target { return scale; }", "-T ps_6_3").module.unwrap();
    let mut module = Module::new(
        Level::Final,
        hlslc_dxil::Profile { stage: hlslc_dxil::Stage::Library, ..shader.profile() },
        shader.options,
    );
    (module.llvm, module.resources, module.annotations) = (shader.llvm, shader.resources, shader.annotations);
    let options = hlslc_container::WriteOptions { contents: &Default::default(), sign: true, extra_parts: &[] };
    let written = hlslc_container::write(&mut module, &options).container;
    let reflect = |resource_count| {
        let (container, data) = (Container::parse(&written).unwrap(), runtime_data(resource_count));
        let others = container.parts().iter().filter(|part| part.kind != PartKind::RUNTIME_DATA);
        let parts = others.map(|part| (part.kind, part.data));
        Reflection::of_container(&assemble(parts.chain([(PartKind::RUNTIME_DATA, &data[..])]), true))
    };
    let Ok(Reflection::Library(library)) = reflect(1) else { panic!("not a library") };
    let summary =
        |function: &Function| (function.version, function.required_feature_flags, function.resources.buffers.len());
    assert_eq!(library.functions.iter().map(summary).collect::<Vec<_>>(), [(0x5_0063, 0, 0), (0x6_0063, 1, 1)]);
    assert!(library.function("b").unwrap().resources.variable("scale").is_some());
    assert_eq!(reflect(2), Err(Error::ResourcesDisagree));
}
