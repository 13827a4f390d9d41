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

use std::collections::HashSet;

use hlslc_hl::interface::{Export, Interface};
use hlslc_hl::layout::LayoutCache;
use hlslc_hl::{Module, Program};
use hlslc_source::{Code, Diagnostics, Reported, Span};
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
    let is_library = module.options.profile.stage == Stage::Library;
    if !is_library {
        add_entry(module, Shader::named_by(module, diagnostics)?, diagnostics)?;
    }
    let has_exports = module.options.has_vulkan_exports();
    let mut taken = HashSet::new();
    for function in module.program.functions.ids().filter(|_| is_library || has_exports) {
        let declared = &module.program.functions[function];
        let stage = declared_stage(&module.program, function).filter(|_| is_library);
        if declared.body.is_none() || (stage.is_none() && !(declared.is_export && has_exports)) {
            continue;
        }
        let name = module.program.text(declared.result.name).to_owned();
        if !taken.insert((declared.result.name, stage)) {
            let message = format!("two functions are exported as '{name}'");
            return Err(diagnostics.error(Code::ExportConflict, declared.result.span, message));
        }
        match stage {
            Some(stage) => add_entry(module, Shader { function, stage, name }, diagnostics)?,
            None => module.interface.exports.push(Export { function, name, is_shader_copy: false }),
        }
    }
    if module.interface.entries.is_empty() && module.interface.exports.is_empty() {
        let message = "the library has no function with [shader]; exports need -fspv-target-env=universal1.5";
        diagnostics.error(Code::MissingEntry, Span::NONE, message);
    }
    complete(module, diagnostics)
}

/// Does what needs all entries and exports, and fails if any error has been reported.
pub fn complete(module: &mut Module, diagnostics: &mut Diagnostics) -> Result<(), Reported> {
    if module.options.profile.stage == Stage::Library {
        payloads::check(module, diagnostics);
    }
    module.find_reachable();
    diagnostics.check()
}
