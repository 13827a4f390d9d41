//! Chooses what a library defines for others, and under which names.

use hlslc_dxil::{MANGLED_PREFIX, unmangled_name};
use hlslc_hl::interface::Export;
use hlslc_hl::{AttributeKind, FunctionId, Module, Program};
use hlslc_interface::{Attributes, Shader, declared_stage};
use hlslc_source::{Code, Diagnostics, Reported, Span};
use hlslc_spec::Stage;
use rustc_hash::FxHashSet;

use crate::declare;
use crate::{Entry, entry};

/// The attributes that make a function of a library a shader even without `[shader]`, in order of precedence.
const IMPLIED_STAGES: [(AttributeKind, Stage); 5] = [
    (AttributeKind::MaxVertexCount, Stage::Geometry),
    (AttributeKind::PatchConstantFunc, Stage::Hull),
    (AttributeKind::Domain, Stage::Domain),
    (AttributeKind::ClipPlanes, Stage::Vertex),
    (AttributeKind::EarlyDepthStencil, Stage::Pixel),
];

/// One name that a function is to be defined under, and its stage unless it is for other code to call.
type Offer = (String, Option<Stage>);

/// Fills in the entries and exports of `module`.
pub(crate) fn describe(module: &mut Module, diagnostics: &mut Diagnostics) -> Result<Vec<Entry>, Reported> {
    let mut entries = Vec::new();
    let mut is_found = vec![false; module.options.library.exports.len()];
    let mut taken = FxHashSet::default();
    for function in module.program.functions.ids() {
        let own_stage = stage_of(&module.program, function);
        for (name, stage) in offers(module, function, own_stage, &mut is_found) {
            if !taken.insert(name.clone()) {
                let message = format!("two functions are exported as '{}'", unmangled_name(&name));
                return Err(diagnostics.error(
                    Code::ExportConflict,
                    module.program.functions[function].result.span,
                    message,
                ));
            }
            if let Some(stage) = stage {
                entries.push(entry::describe(module, Shader { function, stage, name }, diagnostics)?);
            } else if !module.options.library.shaders_only {
                module.interface.exports.push(Export { function, name, is_shader_copy: own_stage.is_some() });
            }
        }
    }
    for ((_, wanted), _) in module.options.library.exports.iter().zip(is_found).filter(|(_, is_found)| !is_found) {
        diagnostics.error(
            Code::MissingExport,
            Span::NONE,
            format!("could not find a target for the export '{wanted}'"),
        );
    }
    // A patch constant function is defined with its hull shader.
    let interface = &mut module.interface;
    let patch_functions = || interface.entries.iter().filter_map(|entry| entry.patch_constant.as_ref());
    interface.exports.retain(|export| patch_functions().all(|patch| patch.function != export.function));
    Ok(entries)
}

fn stage_of(program: &Program, function: FunctionId) -> Option<Stage> {
    let attributes = Attributes { program, function: &program.functions[function] };
    let implied = || IMPLIED_STAGES.iter().find(|row| attributes.find(row.0).is_some()).map(|row| row.1);
    declared_stage(program, function).or_else(implied)
}

/// Marks in `is_found` the items of `-exports` that name `id`, whose attributes give it `stage`.
fn offers(module: &Module, id: FunctionId, stage: Option<Stage>, is_found: &mut [bool]) -> Vec<Offer> {
    let (function, options) = (&module.program.functions[id], &module.options.library);
    if function.body.is_none() || (stage.is_none() && !function.is_exported(options)) {
        return Vec::new();
    }
    let (plain, mangled) = (module.program.text(function.result.name), declare::function_name(module, id));
    let has_plain_name = stage.is_some_and(|stage| !stage.is_ray_tracing());
    if options.exports.is_empty() {
        return vec![(if has_plain_name { plain.to_owned() } else { mangled }, stage)];
    }
    // An item with the mangled name takes the function away from those that name all of its overloads.
    let is_singled_out = options.exports.iter().any(|(_, wanted)| *wanted == mangled);
    let mut offers: Vec<Offer> = Vec::new();
    let mut offer = |name: String, stage| {
        if offers.iter().all(|(known, _)| *known != name) {
            offers.push((name, stage));
        }
    };
    for ((exported, wanted), is_found) in options.exports.iter().zip(is_found) {
        *is_found |= wanted == plain || *wanted == mangled;
        if wanted == plain && has_plain_name {
            offer(unmangled_name(exported).to_owned(), stage);
        }
        if *wanted == mangled && exported.starts_with(MANGLED_PREFIX) {
            offer(exported.clone(), stage.filter(|_| !has_plain_name));
        } else if wanted == if is_singled_out { mangled.as_str() } else { plain } {
            offer(mangled.replacen(plain, unmangled_name(exported), 1), stage.filter(|_| !has_plain_name));
        }
    }
    offers
}
