//! Rules for a container: that its module is sound, and that its other parts agree with the module.

use hlslc_container::parts::compiler_version::CompilerVersion;
use hlslc_container::parts::program::version_word;
use hlslc_container::parts::{agrees, runtime_data};
use hlslc_container::{Container, DigestState, Error, PartKind, derived_parts};
use hlslc_dxil::{Module, OpCall, Ops, ShaderFlags};
use hlslc_llvm::VerifyError;
use hlslc_source::Code;
use rustc_hash::FxHashSet;

use crate::Report;

/// The parts that any container may have besides. The last holds resource definitions in their old form.
const OTHER_KINDS: [PartKind; 7] = [
    PartKind::PROGRAM,
    PartKind::DEBUG_PROGRAM,
    PartKind::DEBUG_NAME,
    PartKind::REFLECTION,
    PartKind::HASH,
    PartKind::PRIVATE,
    PartKind(*b"RDEF"),
];
const LIBRARY_KINDS: [PartKind; 2] = [PartKind::RUNTIME_DATA, PartKind::COMPILER_VERSION];
const HASH_SIZE: usize = 20;

/// The flags that only record an option, and that the code cannot contradict.
const FREE_FLAGS: ShaderFlags = ShaderFlags::DISABLE_MATH_REFACTORING
    .union(ShaderFlags::EARLY_DEPTH_STENCIL)
    .union(ShaderFlags::NATIVE_LOW_PRECISION);

/// Reports broken rules, and returns what makes the container unreadable.
pub(crate) fn check(bytes: &[u8], report: &mut Report) -> Result<(), Error> {
    let container = Container::parse(bytes)?;
    let is_intact = container.digest_state() != DigestState::Wrong;
    require!(report, is_intact, Code::ContainerDigest, "the container's digest does not match its contents");
    check_part_kinds(&container, report);
    if let (None, Some(part)) = (container.part(PartKind::PROGRAM), container.part(PartKind::ROOT_SIGNATURE)) {
        crate::root_signature::parse(part.data, report);
        return Ok(());
    }
    let module = container.module()?;
    // Reading has checked the types.
    check_module(&module, hlslc_llvm::verify_structure(&module.llvm), report);
    if report.is_empty() {
        check_parts(&container, &module, report)?;
    }
    Ok(())
}

/// Each step trusts what the earlier ones check.
pub(crate) fn check_module(module: &Module, verdict: Result<(), VerifyError>, report: &mut Report) {
    if let Err(error) = verdict {
        refuse!(report, Code::MalformedModule, "{error}");
        return;
    }
    crate::metadata::check(module, report);
    check_op_types(module, report);
    if report.is_empty() {
        crate::check_rules(module, true, report);
    }
}

fn check_part_kinds(container: &Container<'_>, report: &mut Report) {
    let mut seen = FxHashSet::default();
    for kind in container.parts().iter().map(|part| part.kind) {
        let is_known = [&PartKind::DERIVED[..], &OTHER_KINDS, &LIBRARY_KINDS, &[PartKind::ROOT_SIGNATURE]]
            .iter()
            .any(|kinds| kinds.contains(&kind));
        require!(report, is_known, Code::ContainerParts, "the container has an unknown part, {kind}");
        require!(report, seen.insert(kind), Code::ContainerParts, "the container has more than one {kind} part");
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
                    Code::OpFunction,
                    "`{name}` does not have the type of `{op_name}`"
                );
            }
        }
    }
}

fn check_parts(container: &Container<'_>, module: &Module, report: &mut Report) -> Result<(), Error> {
    let profile = module.profile();
    for part in container.parts() {
        let (kind, data) = (part.kind, part.data);
        let (is_right, fault) = match kind {
            PartKind::PROGRAM | PartKind::DEBUG_PROGRAM => {
                (data.starts_with(&version_word(profile).to_le_bytes()), "has the header of another profile")
            }
            PartKind::HASH => (data.len() == HASH_SIZE, "is not the size of a hash"),
            PartKind::ROOT_SIGNATURE => (!module.is_library(), "does not belong in a library"),
            _ if LIBRARY_KINDS.contains(&kind) => (module.is_library(), "belongs only in a library"),
            _ => continue,
        };
        require!(report, is_right, Code::ContainerParts, "the {kind} part {fault}");
    }
    container.part(PartKind::COMPILER_VERSION).map(CompilerVersion::parse).transpose()?;
    container.part(PartKind::DEBUG_PROGRAM).map(|part| part.module()).transpose()?;
    let (declared, used) = (module.flags, module.compute_flags());
    require!(
        report,
        declared - FREE_FLAGS == used - FREE_FLAGS,
        Code::ShaderFlags,
        "the shader's flags are {:#x}, but its code needs {:#x}",
        declared.bits(),
        used.bits()
    );
    if module.is_library() {
        let (recorded, derived) = (container.require(PartKind::RUNTIME_DATA)?, runtime_data(module));
        require!(report, recorded.data == derived, Code::ContainerParts, "the RDAT part does not match the module");
    }
    let derived = derived_parts(module);
    for kind in PartKind::DERIVED {
        match (derived.iter().find(|part| part.0 == kind), container.part(kind)) {
            (Some((_, expected)), Some(part)) => {
                require!(
                    report,
                    agrees(part, expected),
                    Code::ContainerParts,
                    "the {kind} part does not match the module"
                );
            }
            (Some((_, expected)), None) => {
                let is_optional = module.is_library() || is_vacuous(kind, expected);
                require!(report, is_optional, Code::ContainerParts, "the container has no {kind} part");
            }
            (None, Some(part)) => {
                require!(
                    report,
                    is_vacuous(kind, part.data) && !module.is_library(),
                    Code::ContainerParts,
                    "the module has no use for a {kind} part"
                );
            }
            (None, None) => {}
        }
    }
    Ok(())
}

/// Whether a part is a signature with no elements, and so may be left out.
fn is_vacuous(kind: PartKind, data: &[u8]) -> bool {
    !matches!(kind, PartKind::FEATURES | PartKind::PIPELINE_STATE) && data.starts_with(&0u32.to_le_bytes())
}
