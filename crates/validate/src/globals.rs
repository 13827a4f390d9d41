//! Rules for the module as a whole: its target, its versions, and what it declares.

use hlslc_dxil::{GROUPSHARED_ADDRESS_SPACE, Level, Module, OP_PREFIX, UNVALIDATED, Version, is_known_metadata};
use hlslc_llvm::{Function, Global, Linkage};

use crate::Report;
use crate::code::Usage;
use crate::types::TypeRules;

const TRIPLE: &str = "dxil-ms-dx";
const LLVM_PREFIX: &str = "llvm.";
const NEWEST_VALIDATOR: Version = Version::new(1, 9);
const FUNCTION_ATTRIBUTE_KEYS: [&str; 3] = ["fp32-denorm-mode", "waveops-include-helper-lanes", "dx.wave-sensitive"];

pub(crate) fn check(module: &Module, usage: &Usage, types: &mut TypeRules<'_>, report: &mut Report) {
    check_target(module, report);
    for (id, global) in module.llvm.live_globals() {
        check_global(module, global, usage.used_globals[id.index()], types, report);
    }
    for (id, function) in module.llvm.live_functions() {
        check_function(module, function, usage.functions[id.index()].is_called, report);
    }
}

fn check_target(module: &Module, report: &mut Report) {
    require!(report, module.level() == Level::Final, "high-level-module", "the module is high-level DXIL");
    require!(report, module.llvm.triple == TRIPLE, "target-triple", "the target triple must be `{TRIPLE}`");
    let (profile, validator) = (module.profile(), module.validator_version);
    require!(report, validator <= NEWEST_VALIDATOR, "validator-version", "validator version {validator} is not known");
    let is_supported = validator == UNVALIDATED || profile.is_offline() || profile.dxil_version() <= validator;
    require!(report, is_supported, "validator-version", "{profile} needs validator version {}", profile.dxil_version());
    require!(report, !module.has_unknown_metadata, "unknown-metadata", "the metadata has a tag that is not known");
    for name in module.llvm.metadata.named.iter().map(|named| &*named.name) {
        let is_known = name.starts_with(LLVM_PREFIX) || is_known_metadata(name);
        require!(report, is_known, "unknown-metadata", "`!{name}` is not metadata that DXIL defines");
    }
}

fn check_global(module: &Module, global: &Global, is_used: bool, types: &mut TypeRules<'_>, report: &mut Report) {
    let name = &global.name;
    let is_variable = global.linkage == Linkage::Internal || global.address_space == GROUPSHARED_ADDRESS_SPACE;
    if module.is_library() && !is_variable {
        return;
    }
    require!(report, is_variable, "external-global", "global `{name}` is neither static nor groupshared");
    require!(report, is_used || module.is_library(), "unused-declaration", "global `{name}` is never used");
    types.check(global.pointer_ty, report);
}

fn check_function(module: &Module, function: &Function, is_called: bool, report: &mut Report) {
    let name = &function.name;
    let is_built_in = name.starts_with(OP_PREFIX) || name.starts_with(LLVM_PREFIX);
    if function.is_declaration() {
        require!(report, is_built_in || module.is_library(), "undefined-function", "`{name}` is not defined");
        require!(report, is_called || !is_built_in, "unused-declaration", "`{name}` is declared but never called");
        return;
    }
    require!(report, !is_built_in, "reserved-name", "`{name}` has a prefix that DXIL reserves");
    for (key, _) in function.attributes.function.strings() {
        let is_known = module.is_library() || FUNCTION_ATTRIBUTE_KEYS.contains(&key.as_str());
        require!(report, is_known, "function-attribute", "`{name}` has the unknown attribute `{key}`");
    }
}
