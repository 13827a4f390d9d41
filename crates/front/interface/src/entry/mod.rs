//! Describes an entry point: its properties, and the roles of its parameters.

pub(crate) mod attributes;
mod lookup;
mod ports;
mod properties;
mod rays;

use hlslc_hl::interface::{Entry, Port, Role, StageFunction};
use hlslc_hl::{AttributeKind, FunctionId, Module, Program, TypeId};
use hlslc_source::{Code, Diagnostics, Reported};
use hlslc_spec::Stage;

use attributes::Attributes;
use ports::Connector;

/// A function that is to be an entry point.
pub struct Shader {
    pub function: FunctionId,
    pub stage: Stage,
    pub name: String,
}

impl Shader {
    /// The one that `-E` and `-T` ask for.
    pub fn named_by(Module { program, options, .. }: &Module, diagnostics: &mut Diagnostics) -> Result<Self, Reported> {
        let function = lookup::entry_point(program, &options.entry, diagnostics)?;
        Ok(Shader { function, stage: options.profile.stage, name: options.entry.clone() })
    }
}

/// The stage that `[shader]` gives the function.
pub fn declared_stage(program: &Program, function: FunctionId) -> Option<Stage> {
    Stage::from_name(program.attribute_texts(function, AttributeKind::Shader).last()?)
}

/// Appends `shader` to the entries of `module`. A parameter that is refused only gets a port that connects nothing.
pub fn add_entry(
    module: &mut Module,
    Shader { function: main, stage, name }: Shader,
    diagnostics: &mut Diagnostics,
) -> Result<(), Reported> {
    let program = &module.program;
    let attributes = Attributes { program, function: &program.functions[main] };
    attributes.check_stage(stage, &module.options, diagnostics);
    if module.options.profile.model < stage.first_model() {
        let message = format!("a {} shader needs shader model {}", stage.name(), stage.first_model());
        diagnostics.error(Code::StageModel, attributes.function.result.span, message);
    }
    diagnostics.check()?;

    let patch_constant = attributes.find(AttributeKind::PatchConstantFunc).filter(|_| stage == Stage::Hull);
    let patch_constant =
        patch_constant.map(|named| lookup::patch_constant(program, main, named, diagnostics)).transpose()?;
    let is_for_vulkan = module.options.vulkan.is_some();
    let (properties, span) = (properties::declared(attributes), attributes.function.result.span);
    let mut connector =
        Connector { program, stage, is_for_vulkan, properties, diagnostics, span, is_patch_constant: false };
    let main = if stage.is_ray_tracing() {
        rays::check(program, attributes.function, stage, connector.diagnostics)?;
        StageFunction { function: main, parameters: Vec::new(), result: Port::new(Role::Plain, TypeId::VOID) }
    } else {
        connector.connect(main, false)
    };
    let patch_constant = patch_constant.map(|function| connector.connect(function, true));
    module.interface.entries.push(Entry { name, stage, main, patch_constant, properties: connector.properties });
    Ok(())
}
