//! Puts a container around a module that came from text, whose metadata stays as it is written there.

use hlslc_dxil::Module;
use hlslc_llvm::{MdKind, bitcode};

use crate::parts::program;
use crate::write::{package, reflection_part};
use crate::{PartKind, WriteOptions, Written, digest};

/// As in DXC, the `DXIL` part keeps any names and annotations, and debug information moves to a part of its own unless
/// it is stripped. Nothing is validated.
pub fn wrap(mut module: Module, options: &WriteOptions<'_>) -> Written {
    let encode = |module: &Module| bitcode::write(&module.llvm, &bitcode::WriteOptions::default());
    module.clear_metadata_of_parts();
    let mut debug_program = None;
    if has_debug_information(&module) {
        debug_program = (!options.contents.strip_debug).then(|| program::write(module.profile(), &encode(&module)));
        module.strip_debug();
    }
    let code = encode(&module);
    let name = crate::pdb_name_part(&crate::default_pdb_name(&digest::md5(&code)));
    let mut extra_parts = options.extra_parts.to_vec();
    if let Some(debug_program) = &debug_program {
        extra_parts.push((PartKind::DEBUG_PROGRAM, debug_program));
        extra_parts.extend(module.has_validator(1).then_some((PartKind::DEBUG_NAME, &name[..])));
    }
    module.counters = module.compute_counters();
    let reflection = reflection_part(&mut module);
    package(&module, &code, &reflection, &WriteOptions { extra_parts: &extra_parts, ..*options })
}

fn has_debug_information(module: &Module) -> bool {
    let mut attachments = module.llvm.functions.iter().flat_map(|function| function.body.attachments.values());
    !module.debug_compile_units().is_empty() || attachments.any(|list| list.iter().any(|it| it.0 == MdKind::DBG))
}
