//! Chooses what a library defines for others, and under which names.

use hlslc_hl::interface::Export;
use hlslc_hl::{Function, FunctionId, Module};
use hlslc_source::{Diagnostics, Reported, Span};
use hlslc_spec::Stage;
use hlslc_spec::dxil_op::StageSet;

use crate::entry;

/// What a mangled name has before the plain one.
const MANGLED_PREFIX: &str = "\u{1}?";

/// Fills in the entries and exports of `module`.
pub(crate) fn describe(module: &mut Module, diagnostics: &mut Diagnostics) -> Result<(), Reported> {
    let mut is_found = vec![false; module.options.library.exports.len()];
    for function in module.program.functions.ids() {
        let stage = entry::declared_stage(&module.program, function);
        if !is_visible(module, &module.program.functions[function], stage) {
            continue;
        }
        for name in exported_names(module, function, stage, &mut is_found) {
            let Module { program, options, interface } = &mut *module;
            let mut taken = interface.entries.iter().map(|entry| &entry.name);
            if taken.any(|other| *other == name) || interface.exports.iter().any(|other| other.name == name) {
                let message = format!("two functions are exported as '{}'", hlslc_dxil::unmangled_name(&name));
                return Err(diagnostics.error("export-conflict", program.functions[function].result.span, message));
            }
            match stage {
                Some(stage) => {
                    let shader = entry::Shader { function, stage, name };
                    interface.entries.push(entry::describe(program, options, &interface.layouts, shader, diagnostics)?);
                }
                None => interface.exports.push(Export { function, name }),
            }
        }
    }
    for ((_, wanted), _) in module.options.library.exports.iter().zip(is_found).filter(|(_, is_found)| !is_found) {
        if !is_patch_constant_name(module, wanted) {
            diagnostics.error(
                "missing-export",
                Span::NONE,
                format!("could not find a target for the export '{wanted}'"),
            );
        }
    }
    // A patch constant function is defined with its hull shader.
    let interface = &mut module.interface;
    let patch_functions = || interface.entries.iter().filter_map(|entry| entry.patch_constant.as_ref());
    interface.exports.retain(|export| patch_functions().all(|patch| patch.function != export.function));
    Ok(())
}

fn is_patch_constant_name(module: &Module, name: &str) -> bool {
    let mut patch_functions = module.interface.entries.iter().filter_map(|entry| entry.patch_constant.as_ref());
    patch_functions.any(|patch| module.program.text(module.program.functions[patch.function].result.name) == name)
}

fn is_visible(module: &Module, function: &Function, stage: Option<Stage>) -> bool {
    let options = &module.options.library;
    function.body.is_some() && (stage.is_some() || (function.is_exported(options) && !options.shaders_only))
}

/// Marks in `is_found` the items of `-exports` that name `function`.
fn exported_names(module: &Module, function: FunctionId, stage: Option<Stage>, is_found: &mut [bool]) -> Vec<String> {
    let plain = module.program.text(module.program.functions[function].result.name);
    let is_mangled = stage.is_none_or(|stage| StageSet::RAYS.contains(stage));
    let own = if is_mangled { module.function_name(function) } else { plain.to_owned() };
    let requests = &module.options.library.exports;
    if requests.is_empty() {
        return vec![own];
    }
    let mut names = Vec::new();
    for ((exported, internal), is_found) in requests.iter().zip(is_found) {
        if internal != plain && *internal != own {
            continue;
        }
        *is_found = true;
        let keeps_signature = is_mangled && !exported.starts_with(MANGLED_PREFIX);
        let name = if keeps_signature { own.replacen(plain, exported, 1) } else { exported.clone() };
        if !names.contains(&name) {
            names.push(name);
        }
    }
    names
}
