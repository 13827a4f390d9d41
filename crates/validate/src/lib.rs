//! Internal to hlslc, with no stable interface: the rules of DXIL.
//!
//! [`check_module`] runs on every compile, so it makes one pass over the code and builds no text unless a rule is
//! broken. It assumes well-formed LLVM IR. [`check_container`] assumes nothing.

#[macro_use]
mod report;

mod calls;
mod code;
mod entry;
mod globals;
mod resources;
mod semantics;
mod signature;
mod types;

use hlslc_dxil::Module;

use report::Report;
pub use report::Violation;

/// The rules that a finished module breaks, those with a source position first.
pub fn check_module(module: &Module) -> Vec<Violation> {
    let mut report = Report::default();
    check_rules(module, &mut report);
    report.finish()
}

fn check_rules(module: &Module, report: &mut Report) {
    let mut types = types::TypeRules::new(module);
    let usage = code::check(module, &mut types, report);
    globals::check(module, &usage, &mut types, report);
    resources::check(module, report);
    for entry in &module.entries {
        entry::check(module, entry, report);
        signature::check(module, entry, report);
    }
    calls::check(module, &usage, report);
}
