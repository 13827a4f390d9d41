//! Turns optimised code into a whole DXIL module: keeps the resources that are used, and binds them.
//!
//! What is unused gets no register, so the strength of dead-code removal shows in the bindings.

mod allocation;
mod fields;
mod usage;

use hlslc_bind::TakenNames;
use hlslc_d3d12::declare::{self, Declarer};
use hlslc_dxil::{self as dxil};
use hlslc_hl as hl;
use hlslc_hl::GlobalId;
use hlslc_hl::interface::Origin;
use hlslc_llvm as llvm;
use hlslc_source::{Code, Diagnostics, Reported, Span};

use crate::stage::LoweredEntry;
use usage::{Kept, Usage};

/// `used_constants` says, by the index of a global, whether the code reads it from a block or from `$Globals`.
pub fn finish(
    module: &hl::Module,
    d3d: &hlslc_d3d12::Interface,
    mut declarer: Declarer,
    target: &mut dxil::Module,
    entries: &[LoweredEntry],
    used_constants: &[bool],
    diagnostics: &mut Diagnostics,
) -> Result<(), Reported> {
    for (entry, lowered) in d3d.entries.iter().zip(entries) {
        entry.add_to(target, lowered.main, lowered.patch_constant);
    }
    target.subobjects.clone_from(&d3d.subobjects);
    if let Err(error) = target.pack_signatures() {
        let spans = d3d.entries.iter().flat_map(|entry| &entry.element_spans[error.kind as usize]);
        return Err(diagnostics.error(
            Code::SignatureTooLarge,
            spans.last().copied().unwrap_or(Span::NONE),
            error.to_string(),
        ));
    }

    let functions = functions_in_order(target, entries);
    let Usage { mut kept, handles } = usage::scan(module, &mut target.llvm, functions.into_iter(), diagnostics)?;
    let order = usage::listing_order(module, &kept);
    allocation::allocate_registers(module, &mut kept, &order).map_err(|error| diagnostics.report(error))?;
    let mut taken = TakenNames::of(target);
    for index in order {
        add_resource(module, &mut declarer, target, &mut kept[index], &mut taken, used_constants);
    }
    hlslc_bind::bind_handles(target, &kept, &handles);
    if target.profile().is_offline() {
        crate::library::store_resources_as_variables(target);
    }
    target.finish();
    Ok(())
}

/// Every defined function. A single shader comes first.
fn functions_in_order(target: &dxil::Module, entries: &[LoweredEntry]) -> Vec<llvm::FunctionId> {
    let defined = target.llvm.defined_functions();
    let mut functions: Vec<_> = defined.map(|(id, _)| id).collect();
    if let (false, [entry]) = (target.is_library(), entries) {
        functions.sort_by_key(|&function| function != entry.main);
    }
    functions
}

/// Gives `kept` its id, and in a library its variable.
fn add_resource(
    module: &hl::Module,
    declarer: &mut Declarer,
    target: &mut dxil::Module,
    kept: &mut Kept,
    taken: &mut TakenNames,
    used_constants: &[bool],
) {
    let ty = declarer.resource_type(target, kept.resource);
    let resource = &module.interface.resources[kept.resource];
    if let Origin::Block { members, .. } = &resource.origin {
        let fields = &mut target.annotations.structs[&ty].fields;
        let (types, has_every_member) = (&module.program.types, fields.len() == members.len());
        let is_object =
            |member: GlobalId| types.object(types.innermost(module.program.globals[member].variable.ty)).is_some();
        for (field, member) in
            fields.iter_mut().zip(members.iter().filter(|&&member| has_every_member || !is_object(member)))
        {
            field.used = used_constants[member.index()];
        }
    }
    kept.add_to(target, ty, taken, |kept| match resource.origin {
        Origin::Global(global) if !resource.holds_constants() => declare::global_name(module, global),
        _ => kept.name.clone(),
    });
}
