//! Links DXIL libraries, of any compiler, into a shader or a library.
//!
//! 1. `merge` copies what the entry point or the exports reach into one module.
//! 2. `inline` gives each of them a body without calls.
//! 3. `handles` and `scalarize` rewrite that body in the form that lowering makes: scalars, flat arrays, `createHandle`.
//! 4. `optimize` and `finish` end as a compile does, with the same passes and register allocation.
//!
//! For debug information, `trace` follows the instructions and variables of the libraries through these steps.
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
mod trace;
mod usage;

use hlslc_dxil as dxil;
use hlslc_source::{Code, Diagnostic, Diagnostics, Reported, Span};
use hlslc_spec::Options;

use library::Library;
use merge::Merged;
pub use trace::{Note, Operand, Record, Site, Trace, TracedFunction, TracedLibrary};

/// Links the `containers`, each given with the name that messages call it by.
///
/// The trace is empty unless `is_traced`.
pub fn link(
    containers: &[(&str, &[u8])],
    options: &Options,
    is_traced: bool,
    diagnostics: &mut Diagnostics,
) -> Result<(dxil::Module, Trace), Reported> {
    let load = |&(name, bytes)| Library::load(name, bytes).map_err(|error| diagnostics.report(error)).ok();
    let libraries: Vec<Library<'_>> = containers.iter().filter_map(load).collect();
    diagnostics.check()?;
    let trace =
        if is_traced { Some(start_trace(containers).map_err(|error| diagnostics.report(error))?) } else { None };
    let merged = merge::merge(&libraries, options, trace, diagnostics)?;
    let traced = merged.trace.iter().flat_map(|trace| &trace.libraries);
    for library in traced.filter(|library| library.is_used && library.debug_module.is_none()) {
        let message = format!("'{}' has no debug information; compile it with -Zi -Qembed_debug", library.name);
        diagnostics.warning(Code::NoDebugInformation, Span::NONE, message);
    }
    complete(merged, options).map_err(|error| diagnostics.report(error))
}

fn start_trace(containers: &[(&str, &[u8])]) -> Result<Trace, Diagnostic> {
    let mut trace = Trace::default();
    for &(name, bytes) in containers {
        let debug_module = library::debug_module(name, bytes)?;
        trace.libraries.push(TracedLibrary { name: name.to_owned(), debug_module, ..Default::default() });
    }
    Ok(trace)
}

fn complete(mut merged: Merged, options: &Options) -> Result<(dxil::Module, Trace), Diagnostic> {
    let mut bodies = inline::inline(&mut merged)?;
    for (_, body) in &mut bodies {
        helper_lanes::restore(&mut merged.target, body);
        handles::make(&mut merged, body);
    }
    optimize::define(&mut merged, bodies, options.optimization_level > 0)?;
    let trace = merged.trace.take().unwrap_or_default();
    Ok((finish::finish(merged, options)?, trace))
}

/// An error of linking, which has no place in any source.
fn error(code: Code, message: String) -> Diagnostic {
    Diagnostic::error(code, Span::NONE, message)
}
