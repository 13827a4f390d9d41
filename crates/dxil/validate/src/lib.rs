//! Internal to hlslc, with no stable interface: the rules of DXIL.
//!
//! [`check_module`] runs on every compile, so it makes one pass over the code and builds no text unless a rule is
//! broken. It assumes well-formed LLVM IR. [`check_container`] assumes nothing.

#[macro_use]
mod report;

mod calls;
mod code;
mod constant_buffers;
mod container;
mod entry;
mod globals;
mod metadata;
mod resources;
mod root_signature;
mod semantics;
mod signature;
mod types;

use hlslc_dxil::Module;
use hlslc_source::Code;

use report::Report;
pub use report::Violation;

/// The rules that a finished module breaks, those with a source position first.
///
/// The layouts of constant buffers have rules only where the program keeps its reflection, as a library always does.
pub fn check_module(module: &Module, keeps_reflection: bool) -> Vec<Violation> {
    Report::collect(|report| check_rules(module, keeps_reflection || module.is_library(), report))
}

/// As [`check_module`], for a module that this compiler did not make, and which may not be well formed.
pub fn check_untrusted_module(module: &Module) -> Vec<Violation> {
    Report::collect(|report| container::check_module(module, hlslc_llvm::verify(&module.llvm), report))
}

/// The rules that a container from any compiler breaks. It need not be signed, but a digest must be right.
pub fn check_container(bytes: &[u8]) -> Vec<Violation> {
    Report::collect(|report| {
        if let Err(error) = container::check(bytes, report) {
            refuse!(report, Code::MalformedContainer, "{error}");
        }
    })
}

/// What keeps the serialised `root_signature` from serving `module`.
pub fn check_root_signature(module: &Module, root_signature: &[u8]) -> Vec<Violation> {
    Report::collect(|report| root_signature::check(module, root_signature, report))
}

fn check_rules(module: &Module, keeps_reflection: bool, report: &mut Report) {
    let mut types = types::TypeRules::new(module);
    let usage = code::check(module, &mut types, report);
    globals::check(module, &usage, &mut types, report);
    resources::check(module, keeps_reflection, report);
    for entry in &module.entries {
        report.position = module.llvm[entry.function].position;
        entry::check(module, entry, report);
        signature::check(module, entry, report);
    }
    calls::check(module, &usage, report);
    if let Some(bytes) = &module.root_signature {
        report.position = module.entry().map_or(0, |entry| module.llvm[entry.function].position);
        root_signature::check(module, bytes, report);
    }
}
