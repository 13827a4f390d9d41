//! Rules for a container: that its module is sound, and that its other parts agree with the module.

use hlslc_container::parts::agrees;
use hlslc_container::parts::program::version_word;
use hlslc_container::parts::runtime_data::RuntimeData;
use hlslc_container::{Container, DigestState, Error, PartKind, derived_parts};
use hlslc_dxil::{Module, OpCall, Ops};
use rustc_hash::FxHashSet;

use crate::Report;

/// The parts that only [`derived_parts`] may call for.
const DERIVED_KINDS: [PartKind; 5] = [
    PartKind::FEATURES,
    PartKind::INPUT_SIGNATURE,
    PartKind::OUTPUT_SIGNATURE,
    PartKind::PATCH_SIGNATURE,
    PartKind::PIPELINE_STATE,
];

const OTHER_KINDS: [PartKind; 11] = [
    PartKind::PROGRAM,
    PartKind::DEBUG_PROGRAM,
    PartKind::DEBUG_NAME,
    PartKind::REFLECTION,
    PartKind::HASH,
    PartKind::ROOT_SIGNATURE,
    PartKind::RUNTIME_DATA,
    PartKind::SOURCES,
    PartKind::PRIVATE,
    // The version of the compiler, and resource definitions in their old form.
    PartKind(*b"VERS"),
    PartKind(*b"RDEF"),
];

/// Reports broken rules, and returns what makes the container unreadable.
pub(crate) fn check(bytes: &[u8], report: &mut Report) -> Result<(), Error> {
    let container = Container::parse(bytes)?;
    let is_intact = container.digest_state() != DigestState::Wrong;
    require!(report, is_intact, "container-digest", "the container's digest does not match its contents");
    check_part_kinds(&container, report);
    if let (None, Some(part)) = (container.part(PartKind::PROGRAM), container.part(PartKind::ROOT_SIGNATURE)) {
        crate::root_signature::parse(part.data, report);
        return Ok(());
    }
    let module = container.module()?;
    check_module(&module, report);
    if report.is_empty() {
        check_parts(&container, &module, report)?;
    }
    Ok(())
}

/// Each step trusts what the earlier ones check.
pub(crate) fn check_module(module: &Module, report: &mut Report) {
    if let Err(error) = hlslc_llvm::verify(&module.llvm) {
        refuse!(report, "malformed-module", "{error}");
        return;
    }
    check_op_types(module, report);
    if report.is_empty() {
        crate::check_rules(module, report);
    }
}

fn check_part_kinds(container: &Container<'_>, report: &mut Report) {
    let mut seen = FxHashSet::default();
    for kind in container.parts().iter().map(|part| part.kind) {
        let is_known = DERIVED_KINDS.contains(&kind) || OTHER_KINDS.contains(&kind);
        require!(report, is_known, "container-parts", "the container has an unknown part, {kind}");
        require!(report, seen.insert(kind), "container-parts", "the container has more than one {kind} part");
    }
}

/// Checks the whole type of each operation's function. Those that this compiler declares are right by construction.
fn check_op_types(module: &Module, report: &mut Report) {
    let llvm = &module.llvm;
    let (ops, mut types) = (Ops::new(module.options.native_16bit), llvm.types.clone());
    let mut seen = FxHashSet::default();
    for body in llvm.live_functions().map(|(_, function)| &function.body) {
        for inst in body.placed() {
            if let (Some(OpCall { op, .. }), Some((callee, _))) = (OpCall::of(llvm, body, inst), body.as_call(inst))
                && seen.insert((callee, op.class()))
            {
                let function = &llvm[callee];
                let expected = hlslc_dxil::overload_of(&llvm.types, op, function)
                    .map(|ty| ops.function_type(&mut types, op.class(), ty));
                let (name, op_name) = (&function.name, op.name());
                require!(
                    report,
                    expected == Some(function.ty),
                    "op-function",
                    "`{name}` does not have the type of `{op_name}`"
                );
            }
        }
    }
}

fn check_parts(container: &Container<'_>, module: &Module, report: &mut Report) -> Result<(), Error> {
    let profile = module.profile();
    let has_version = container.require(PartKind::PROGRAM)?.data.starts_with(&version_word(profile).to_le_bytes());
    require!(report, has_version, "container-parts", "the header of the DXIL part does not say {profile}");
    if module.is_library() {
        return RuntimeData::parse(container.require(PartKind::RUNTIME_DATA)?)?.functions().map(drop);
    }
    let (declared, used) = (module.flags.bits(), module.compute_flags().bits());
    require!(
        report,
        declared == used,
        "shader-flags",
        "the shader's flags are {declared:#x}, but its code needs {used:#x}"
    );
    let derived = derived_parts(module);
    for kind in DERIVED_KINDS {
        match (derived.iter().find(|part| part.0 == kind), container.part(kind)) {
            (Some((_, expected)), Some(part)) => {
                require!(
                    report,
                    agrees(part, expected),
                    "container-parts",
                    "the {kind} part does not match the module"
                );
            }
            (Some((_, expected)), None) => {
                require!(report, is_vacuous(kind, expected), "container-parts", "the container has no {kind} part");
            }
            (None, Some(part)) => {
                require!(
                    report,
                    is_vacuous(kind, part.data),
                    "container-parts",
                    "the module has no use for a {kind} part"
                );
            }
            (None, None) => {}
        }
    }
    Ok(())
}

/// Whether a part lists no features or no elements, and so may be left out.
fn is_vacuous(kind: PartKind, data: &[u8]) -> bool {
    match kind {
        PartKind::FEATURES => data.iter().all(|&byte| byte == 0),
        PartKind::PIPELINE_STATE => false,
        _ => data.starts_with(&0u32.to_le_bytes()),
    }
}
