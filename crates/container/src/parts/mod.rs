//! The contents of each kind of part.

pub mod pipeline_state;
pub mod program;
pub mod runtime_data;
pub mod signature;

use hlslc_dxil::{Module, SignatureKind};

use crate::PartKind;

/// The parts that follow from a module's metadata alone, in their order: `SFI0` and, outside a library, the
/// signatures and `PSV0`. A validator rebuilds them and compares.
pub fn derived_parts(module: &Module) -> Vec<(PartKind, Vec<u8>)> {
    let mut parts = Vec::with_capacity(10);
    parts.push((PartKind::FEATURES, module.flags.features().to_le_bytes().to_vec()));
    if let Some(entry) = module.entry() {
        for (kind, part_kind) in signature::PARTS {
            if kind != SignatureKind::PatchOrPrimitive || !entry.signatures[kind].elements.is_empty() {
                parts.push((part_kind, signature::write(module, entry, kind)));
            }
        }
        parts.push((PartKind::PIPELINE_STATE, pipeline_state::write(module, entry)));
    }
    parts
}
