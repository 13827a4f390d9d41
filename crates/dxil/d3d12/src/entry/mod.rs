//! Describes an entry point: its stage state, its signatures and its root signature.

mod elements;
mod flatten;
mod legacy_semantics;
pub(crate) mod nodes;
mod state;

use hlslc_container::root_signature;
use hlslc_hl::interface::{self as neutral, Role};
use hlslc_hl::{AttributeKind, Module, Program, Variable};
use hlslc_interface::{Attributes, Shader, text_argument};
use hlslc_source::{Code, Diagnostics, Reported};
use hlslc_spec::semantic::SignaturePoint;
use hlslc_spec::{Options, Stage};

use crate::{Entry, Port, StageFunction};
use elements::{Crossing, SignatureBuilder};

/// Adds `shader` to the entries of `module`, and describes it.
pub(crate) fn describe(module: &mut Module, shader: Shader, diagnostics: &mut Diagnostics) -> Result<Entry, Reported> {
    let Shader { function, stage, .. } = shader;
    if module.options.backward_compatible {
        legacy_semantics::rename(&mut module.program, function, stage, diagnostics);
    }
    let attributes = Attributes { program: &module.program, function: &module.program.functions[function] };
    if attributes.find(AttributeKind::Shader).is_none() {
        nodes::check(attributes, stage, diagnostics);
    }
    hlslc_interface::add_entry(module, shader, diagnostics)?;

    let Module { program, options, interface } = &*module;
    let entry = interface.entries.last().expect("one was just added");
    let attributes = Attributes { program, function: &program.functions[function] };
    let state = state::describe(module, entry, diagnostics);
    let mut signatures = SignatureBuilder::new(program, options, diagnostics);
    let main = connect(program, &entry.main, false, &mut signatures);
    let patch_constant = entry.patch_constant.as_ref().map(|stage| connect(program, stage, true, &mut signatures));
    let clip_planes = signatures.add_clip_planes(attributes);
    let (signatures, element_spans) = signatures.finish();
    let root_signature = root_signature(attributes, stage, options, diagnostics)?;
    let (name, wave_size) = (entry.name.clone(), entry.properties.wave_size);
    Ok(Entry { name, main, patch_constant, state, wave_size, clip_planes, root_signature, signatures, element_spans })
}

/// The result's elements come before those of the parameters.
fn connect(
    program: &Program,
    ports: &neutral::StageFunction,
    is_patch_constant: bool,
    signatures: &mut SignatureBuilder,
) -> StageFunction {
    let declared = &program.functions[ports.function];
    let mut connect_port = |variable: &Variable, &neutral::Port { role, ty, input, output }: &neutral::Port| {
        let stream = if let Role::Stream(number) = role { number } else { 0 };
        let (function_span, is_shared) = (declared.result.span, is_patch_constant && role != Role::Plain);
        let mut slots = |point: Option<SignaturePoint>| {
            let crossing = point.map(|point| Crossing { variable, ty, point, stream, function_span, is_shared });
            crossing.map_or_else(Vec::new, |crossing| signatures.add(crossing))
        };
        Port { role, inputs: slots(input), outputs: slots(output) }
    };
    let result = connect_port(&declared.result, &ports.result);
    let variables = declared.parameters.iter().map(|parameter| &program.code.locals[parameter.local]);
    let parameters = variables.zip(&ports.parameters).map(|(variable, port)| connect_port(variable, port)).collect();
    StageFunction { function: ports.function, parameters, result }
}

fn root_signature(
    attributes: Attributes,
    stage: Stage,
    options: &Options,
    diagnostics: &mut Diagnostics,
) -> Result<Option<Vec<u8>>, Reported> {
    let Some(attribute) = attributes.find(AttributeKind::RootSignature) else { return Ok(None) };
    if stage.is_ray_tracing() {
        let message = "a ray-tracing shader takes its root signature from a subobject, not from an attribute";
        return Err(diagnostics.error(Code::AttributeStage, attribute.span, message));
    }
    let compiled = compile_root_signature(options, text_argument(attributes.program, attribute), false);
    compiled.map(Some).map_err(|message| diagnostics.error(Code::RootSignature, attribute.span, message))
}

pub(crate) fn compile_root_signature(options: &Options, text: &str, is_local: bool) -> Result<Vec<u8>, String> {
    let version = root_signature::Version::from_minor(options.root_signature_version.minor);
    let compile = if is_local { root_signature::compile_local } else { root_signature::compile };
    compile(text, version).map_err(|error| format!("root signature error - {error}"))
}
