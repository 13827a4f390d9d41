//! The contents of each kind of part.

pub mod compiler_version;
pub mod pipeline_state;
pub mod program;
mod record_order;
pub mod runtime_data;
mod runtime_tables;
pub mod signature;
pub mod source_info;

use hlslc_dxil::{Module, SignatureKind};

use crate::{Part, PartKind};
pub use runtime_tables::write as runtime_data;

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

/// Whether `part` says what `derived`, from [`derived_parts`], does.
///
/// DXC leaves the order of signature records that share a name and a register to its platform's sort, so they may
/// come in any order.
pub fn agrees(part: Part<'_>, derived: &[u8]) -> bool {
    fn sorted_rows(part: Part<'_>) -> Option<Vec<signature::Row<'_>>> {
        let mut rows = signature::read(part).ok()?;
        rows.chunk_by_mut(|a, b| (a.stream, a.register, a.name) == (b.stream, b.register, b.name))
            .for_each(|tied| tied.sort_by_key(|row| (row.mask, row.index)));
        Some(rows)
    }
    let is_signature = signature::PARTS.iter().any(|row| row.1 == part.kind);
    part.data == derived
        || is_signature
            && part.data.len() == derived.len()
            && sorted_rows(part) == sorted_rows(Part { data: derived, ..part })
}

/// The parts that only a library has, in their order.
pub(crate) fn library_parts(module: &Module) -> impl Iterator<Item = (PartKind, Vec<u8>)> {
    let version = module.has_validator(8).then(|| (PartKind::COMPILER_VERSION, compiler_version::write()));
    version.into_iter().chain([(PartKind::RUNTIME_DATA, runtime_data(module))])
}
