//! Links DXIL libraries, of any compiler, into a shader or a library.
//!
//! 1. `merge` copies what the entry point or the exports reach into one module.
//! 2. `inline` gives each of them a body without calls.
//! 3. `handles` and `scalarize` rewrite that body in the form that lowering makes: scalars, flat arrays, `createHandle`.
//! 4. `optimize` and `finish` end as a compile does, with the same passes and register allocation.
//!
//! Inputs are not trusted: each is verified as LLVM IR, and each call of an operation is checked against its type.
//!
//! Internal to hlslc: this crate has no stable interface.

mod finish;
mod handles;
mod helper_lanes;
mod inline;
mod library;
mod merge;
mod optimize;
mod scalarize;
mod shapes;
mod usage;

use hlslc_dxil as dxil;
use hlslc_source::{Diagnostic, Diagnostics, Reported, Span};
use hlslc_spec::Options;

use library::Library;
use merge::Merged;

/// Links the `containers`, each given with the name that messages call it by.
pub fn link(
    containers: &[(&str, &[u8])],
    options: &Options,
    diagnostics: &mut Diagnostics,
) -> Result<dxil::Module, Reported> {
    let load = |&(name, bytes)| Library::load(name, bytes).map_err(|error| diagnostics.report(error)).ok();
    let libraries: Vec<Library<'_>> = containers.iter().filter_map(load).collect();
    diagnostics.check()?;
    let merged = merge::merge(&libraries, options, diagnostics)?;
    complete(merged, options).map_err(|error| diagnostics.report(error))
}

fn complete(mut merged: Merged, options: &Options) -> Result<dxil::Module, Diagnostic> {
    let mut bodies = inline::inline(&mut merged)?;
    for (_, body) in &mut bodies {
        helper_lanes::restore(&mut merged.target, body);
        handles::make(&mut merged, body);
    }
    optimize::define(&mut merged, bodies, options.optimization_level > 0)?;
    finish::finish(merged, options)
}

/// An error of linking, which has no place in any source.
fn error(code: &'static str, message: String) -> Diagnostic {
    Diagnostic::error(code, Span::NONE, message)
}
