//! A library's subobjects, as DXIL records them.

use hlslc_dxil::{HitGroupKind, Subobject, SubobjectValue};
use hlslc_hl::{self as hl, Module, SubobjectType};
use hlslc_source::{Code, Diagnostics};

use crate::entry::compile_root_signature;

pub(crate) fn describe(module: &Module, diagnostics: &mut Diagnostics) -> Vec<Subobject> {
    let mut subobjects = Vec::new();
    for declared in &module.program.subobjects {
        let name = module.program.text(declared.name).to_owned();
        match value(module, declared) {
            Ok(value) => subobjects.push(Subobject { name, value }),
            Err(problem) => {
                diagnostics.error(Code::Subobject, declared.span, problem);
            }
        }
    }
    subobjects
}

fn value(module: &Module, declared: &hl::Subobject) -> Result<SubobjectValue, String> {
    let text = |index: usize| module.program.text(declared.strings[index]).to_owned();
    let numbers = &declared.numbers;
    let hit_group =
        |kind, intersection| SubobjectValue::HitGroup { kind, any_hit: text(0), closest_hit: text(1), intersection };
    Ok(match declared.ty {
        SubobjectType::StateObjectConfig => {
            SubobjectValue::StateObjectConfig { flags: flags_within(numbers[0], SubobjectValue::STATE_OBJECT_FLAGS)? }
        }
        SubobjectType::GlobalRootSignature | SubobjectType::LocalRootSignature => {
            let (local, text) = (declared.ty == SubobjectType::LocalRootSignature, text(0));
            SubobjectValue::RootSignature { local, bytes: compile_root_signature(&module.options, &text, local)?, text }
        }
        SubobjectType::ExportsAssociation => {
            let exports = text(1).split(';').filter(|name| !name.is_empty()).map(str::to_owned).collect();
            SubobjectValue::Association { subobject: text(0), exports }
        }
        SubobjectType::ShaderConfig => {
            SubobjectValue::ShaderConfig { max_payload_size: numbers[0], max_attribute_size: numbers[1] }
        }
        SubobjectType::PipelineConfig | SubobjectType::PipelineConfigWithFlags => {
            let flags = numbers.get(1).map(|&flags| flags_within(flags, SubobjectValue::PIPELINE_FLAGS)).transpose()?;
            SubobjectValue::PipelineConfig { max_recursion_depth: numbers[0], flags }
        }
        SubobjectType::TriangleHitGroup => hit_group(HitGroupKind::Triangle, String::new()),
        SubobjectType::ProceduralHitGroup => hit_group(HitGroupKind::Procedural, text(2)),
    })
}

fn flags_within(flags: u32, known: u32) -> Result<u32, String> {
    match flags & !known {
        0 => Ok(flags),
        unknown => Err(format!("this subobject has the unknown flags {unknown:#x}")),
    }
}
