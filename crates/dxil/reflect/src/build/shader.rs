//! A single shader's state and signatures.

use hlslc_container::parts::{program, signature};
use hlslc_dxil::{
    ComponentType, Counter, EntryPoint, InputPrimitive, Module, Numbered, SignatureKind, StageState, SystemValue,
};

use super::buffers::OwnedBuffer;
use super::{creator, requires_flags};
use crate::{Parameter, RegisterType, Shader};

const FEATURE_LEVEL_12_0: u32 = 0xC000;

pub(super) fn build(module: &Module, entry: &EntryPoint, buffers: Vec<OwnedBuffer>) -> Shader {
    let counted = Counter::ALL.into_iter().filter(|&counter| module.counters[counter] != 0);
    let mut shader = Shader {
        version: program::version_word(module.profile()),
        profile: module.profile().to_string(),
        entry_point: entry.name.clone(),
        creator: creator(module),
        tessellator_domain: entry.state.domain().number(),
        instruction_count: module.counters[Counter::Instructions],
        statistics: counted.map(|counter| (counter.name().to_owned(), module.counters[counter])).collect(),
        requires_flags: requires_flags(module.flags.features(), Some(&entry.state)),
        min_feature_level: FEATURE_LEVEL_12_0,
        thread_group_size: entry.state.threads(),
        input_parameters: parameters(module, entry, SignatureKind::Input),
        output_parameters: parameters(module, entry, SignatureKind::Output),
        patch_constant_parameters: parameters(module, entry, SignatureKind::PatchOrPrimitive),
        resources: super::resources(module, buffers),
        ..Default::default()
    };
    match &entry.state {
        StageState::Geometry(state) => {
            shader.input_primitive = state.primitive.0;
            shader.output_topology = state.topology().number();
            shader.max_output_vertices = state.max_vertices;
            shader.instance_count = state.instances;
        }
        StageState::Hull(state) => {
            shader.input_primitive = InputPrimitive::patch(state.input_control_points).0;
            shader.control_points = state.output_control_points;
            shader.tessellator_output = state.output.number();
            shader.partitioning = state.partitioning.number();
        }
        StageState::Domain(state) => shader.control_points = state.input_control_points,
        _ => {}
    }
    shader
}

fn parameters(module: &Module, entry: &EntryPoint, kind: SignatureKind) -> Vec<Parameter> {
    let mut parameters = Vec::new();
    for element in &entry.signatures[kind].elements {
        let used = element.to_register_mask(element.usage_mask);
        parameters.extend(signature::rows(module, entry, kind, element).map(|row| Parameter {
            semantic_name: match element.system_value {
                SystemValue::Arbitrary => row.name.to_owned(),
                _ => row.name.to_ascii_uppercase(),
            },
            semantic_index: row.index,
            register: row.register,
            // DXC calls both factors of an isoline its detail, which is the second.
            system_value_type: signature::system_value_number(element.system_value, entry.state.domain(), 1),
            component_type: match element.component {
                ComponentType::I1 | ComponentType::U16 | ComponentType::U32 => RegisterType::Uint32,
                ComponentType::I16 | ComponentType::I32 => RegisterType::Int32,
                ComponentType::F16 | ComponentType::F32 => RegisterType::Float32,
                _ => RegisterType::Unknown,
            },
            mask: row.mask,
            read_write_mask: if kind == SignatureKind::Input { used } else { !used & 0xF },
            stream: row.stream,
            min_precision: signature::min_precision_number(element.component),
        }));
    }
    parameters
}
