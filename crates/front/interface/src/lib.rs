//! From a checked program to the high-level module: describes what an application sees of it, for any target.
//!
//! It lists the resources and the members of constant blocks, finds the entry points, checks their attributes and gives
//! their parameters roles. What semantics and registers mean is left to each target.
//!
//! Internal to hlslc: this crate has no stable interface.

mod constant_buffers;
mod entry;
mod payloads;
mod resources;

pub use entry::attributes::{Attributes, Choices, integer_argument, text_argument, unknown_choice};
pub use entry::{Shader, add_entry, declared_stage};

use hlslc_hl::interface::{Entry, Export, Interface};
use hlslc_hl::layout::LayoutCache;
use hlslc_hl::{Module, Program};
use hlslc_source::{Diagnostics, Reported};
use hlslc_spec::{Options, Stage};

/// Describes the part of the interface that does not depend on an entry point.
pub fn describe_globals(mut program: Program, options: Options, diagnostics: &mut Diagnostics) -> Module {
    let mut interface =
        Interface { layouts: LayoutCache::new(&program.types, options.orientation), ..Interface::default() };
    resources::collect(&mut program, &mut interface, diagnostics);
    constant_buffers::lay_out(&program, options.native_16bit, &mut interface, diagnostics);
    entry::attributes::check_values(&program, &options, diagnostics);
    Module { program, options, interface }
}

/// Adds the entry point, or the shaders and exported functions of a library, under their names in the source.
///
/// A target that chooses and names them itself calls [`add_entry`] and [`complete`] instead.
pub fn describe_entries(module: &mut Module, diagnostics: &mut Diagnostics) -> Result<(), Reported> {
    if module.options.profile.stage != Stage::Library {
        add_entry(module, Shader::named_by(module, diagnostics)?, diagnostics)?;
        return complete(module, diagnostics);
    }
    for function in module.program.functions.ids() {
        let declared = &module.program.functions[function];
        let name = || module.program.text(declared.result.name).to_owned();
        match declared_stage(&module.program, function) {
            _ if declared.body.is_none() => {}
            Some(stage) => add_entry(module, Shader { function, stage, name: name() }, diagnostics)?,
            None if declared.is_export => {
                module.interface.exports.push(Export { function, name: name(), is_shader_copy: false })
            }
            None => {}
        }
    }
    complete(module, diagnostics)
}

/// Does what needs all entries and exports, and fails if any error has been reported.
pub fn complete(module: &mut Module, diagnostics: &mut Diagnostics) -> Result<(), Reported> {
    if module.options.profile.stage == Stage::Library {
        payloads::check(module, diagnostics);
    }
    let Module { program, interface, .. } = module;
    let exports = interface.exports.iter().map(|export| export.function);
    let roots = interface.entries.iter().flat_map(Entry::functions).chain(exports);
    let initializers = program.globals.iter().filter_map(|(_, global)| global.initializer);
    interface.reachable = program.functions_reached(roots, initializers);
    diagnostics.check()
}
