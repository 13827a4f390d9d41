//! Rules for the module as a whole: its target, its versions, and what it declares.

use hlslc_dxil::{GROUPSHARED_ADDRESS_SPACE, HELPER_LANE_FLAG, Level, Module, OP_PREFIX, UNVALIDATED, Version};
use hlslc_dxil::{is_known_metadata, unmangled_name, without_arrays};
use hlslc_llvm::{Function, GlobalId, Linkage, Type};
use hlslc_source::Code;

use crate::Report;
use crate::calls::MAX_GROUPSHARED_SIZE;
use crate::code::Usage;
use crate::types::{TypeRules, has_object};

const TRIPLE: &str = "dxil-ms-dx";
const LLVM_PREFIX: &str = "llvm.";
const NEWEST_VALIDATOR: Version = Version::new(1, 9);
const LLVM_METADATA: [&str; 2] = ["llvm.ident", "llvm.module.flags"];
const LIFETIME_PREFIX: &str = "llvm.lifetime.";

pub(crate) fn check(module: &Module, usage: &Usage, types: &mut TypeRules<'_>, report: &mut Report) {
    check_target(module, report);
    for (id, _) in module.llvm.live_globals() {
        check_global(module, id, usage.used_globals[id.index()], types, report);
    }
    check_total_groupshared_size(module, report);
    for (id, function) in module.llvm.live_functions() {
        report.position = function.position;
        check_function(module, function, usage.functions[id.index()].is_called, report);
    }
    report.position = 0;
}

fn check_target(module: &Module, report: &mut Report) {
    require!(report, module.level() == Level::Final, Code::HighLevelModule, "the module is high-level DXIL");
    require!(report, module.llvm.triple == TRIPLE, Code::TargetTriple, "the target triple must be `{TRIPLE}`");
    let (profile, validator) = (module.profile(), module.validator_version);
    require!(
        report,
        validator <= NEWEST_VALIDATOR,
        Code::ValidatorVersion,
        "validator version {validator} is not known"
    );
    let is_supported = validator == UNVALIDATED || profile.is_offline() || profile.dxil_version() <= validator;
    require!(
        report,
        is_supported,
        Code::ValidatorVersion,
        "{profile} needs validator version {}",
        profile.dxil_version()
    );
    require!(report, !module.has_unknown_metadata, Code::UnknownMetadata, "the metadata has a tag that is not known");
    for name in module.llvm.metadata.named.iter().map(|named| &*named.name) {
        let is_known = LLVM_METADATA.contains(&name) || is_known_metadata(name);
        require!(report, is_known, Code::UnknownMetadata, "`!{name}` is not metadata that DXIL defines");
    }
}

fn check_global(module: &Module, id: GlobalId, is_used: bool, types: &mut TypeRules<'_>, report: &mut Report) {
    let (global, name) = (&module.llvm[id], &module.llvm[id].name);
    let resources = || module.resources.in_variable(&module.llvm, id.value());
    if global.linkage == Linkage::Internal || global.address_space == GROUPSHARED_ADDRESS_SPACE {
        types.check_stored(global.ty, report);
    } else if !(module.is_library() && (name == HELPER_LANE_FLAG || resources().next().is_some())) {
        return require!(report, !is_used, Code::ExternalGlobal, "global `{name}` is neither static nor groupshared");
    }
    // A library's resource is also used by the cast in its record.
    let is_cast = || resources().any(|resource| resource.symbol != id.value());
    let is_needed = is_used || module.profile().is_offline() || is_cast();
    require!(report, is_needed, Code::UnusedDeclaration, "global `{name}` is never used");
}

/// Microsoft's validator holds all the shaders of a library together to the limit of one.
fn check_total_groupshared_size(module: &Module, report: &mut Report) {
    if module.is_library() && !module.profile().is_offline() {
        let size = module.groupshared_size(module.llvm.live_globals().map(|(id, _)| id));
        report.position = module.entries.last().map_or(0, |entry| module.llvm[entry.function].position);
        require!(
            report,
            size <= MAX_GROUPSHARED_SIZE,
            Code::GroupsharedSize,
            "the library has {size} bytes of groupshared memory in all; the most is {MAX_GROUPSHARED_SIZE}"
        );
    }
}

fn check_function(module: &Module, function: &Function, is_called: bool, report: &mut Report) {
    let (name, types) = (unmangled_name(&function.name), &module.llvm.types);
    let is_op = function.name.starts_with(OP_PREFIX);
    let is_built_in = is_op || function.name.starts_with(LLVM_PREFIX);
    if function.is_declaration() {
        let is_lifetime = name.starts_with(LIFETIME_PREFIX) && module.profile().has_model(6);
        require!(
            report,
            is_op || is_lifetime || module.is_library(),
            Code::UndefinedFunction,
            "`{name}` is not defined"
        );
        let is_needed = is_called || is_lifetime || module.profile().is_offline();
        require!(report, is_needed, Code::UnusedDeclaration, "`{name}` is declared but never called");
    } else {
        require!(report, !is_built_in, Code::ReservedName, "`{name}` has a prefix that DXIL reserves");
    }
    if is_built_in {
        return;
    }
    require!(report, function.attachments.is_empty(), Code::UnknownMetadata, "`{name}` has metadata of its own");
    let is_trivial = function.body.params.is_empty() && types.fields(function.result).is_empty();
    let passes_object = !is_trivial && !module.profile().is_offline() && has_object(types, function.ty);
    require!(report, !passes_object, Code::FunctionType, "`{name}` takes or returns a resource or another object");
    if module.is_library() {
        return;
    }
    let is_struct =
        |&ty: &_| matches!(types.get(without_arrays(types, types.pointee(ty).unwrap_or(ty))), Type::Struct { .. });
    let takes_struct = function.body.params.iter().any(is_struct);
    require!(report, !takes_struct, Code::FunctionType, "`{name}` takes a struct, as only a library's functions can");
    for (key, value) in function.attributes.function.strings() {
        let is_known = matches!(
            (key.as_str(), value.as_str()),
            ("fp32-denorm-mode", "any" | "ftz" | "preserve") | ("waveops-include-helper-lanes", _)
        );
        require!(report, is_known, Code::FunctionAttribute, "`{name}` has the unknown attribute `{key}={value}`");
    }
}
