//! From a checked program to the high-level module: decides everything that an application sees of a shader.
//!
//! It finds the entry point, lists the resources, lays out the constant buffers and flattens parameters into
//! signatures. Knows neither syntax nor final DXIL.
//!
//! Internal to hlslc: this crate has no stable interface.

mod constant_buffers;
mod entry;
mod library;
mod payloads;
mod resources;
mod subobjects;

use hlslc_hl::interface::Interface;
use hlslc_hl::layout::LayoutCache;
use hlslc_hl::{Module, Program};
use hlslc_source::{Diagnostics, Reported};
use hlslc_spec::{Options, Stage};

/// Decides the part of the interface that does not depend on an entry point.
pub fn describe_globals(mut program: Program, options: Options, diagnostics: &mut Diagnostics) -> Module {
    let mut interface =
        Interface { layouts: LayoutCache::new(&program.types, options.orientation), ..Interface::default() };
    resources::collect(&mut program, &options, &mut interface, diagnostics);
    constant_buffers::lay_out(&program, options.native_16bit, &mut interface, diagnostics);
    entry::check_attribute_values(&program, &options, diagnostics);
    Module { program, options, interface }
}

/// Decides the interface of `program`, reporting as many independent errors as it can.
pub fn generate(program: Program, options: Options, diagnostics: &mut Diagnostics) -> Result<Module, Reported> {
    let mut module = describe_globals(program, options, diagnostics);
    if module.options.profile.stage == Stage::Library {
        subobjects::describe(&mut module, diagnostics);
        library::describe(&mut module, diagnostics)?;
        payloads::check(&module, diagnostics);
    } else {
        let Module { program, options, interface } = &mut module;
        let shader = entry::Shader::named_by(program, options, diagnostics)?;
        interface.entries.push(entry::describe(program, options, &interface.layouts, shader, diagnostics)?);
    }
    diagnostics.check()?;
    Ok(module)
}
