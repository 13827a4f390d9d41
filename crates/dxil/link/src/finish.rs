//! Binds the resources that are still used, names the symbols, and derives what follows from the code.

use hlslc_bind::{Registers, TakenNames};
use hlslc_dxil::{self as dxil, unmangled_name};
use hlslc_llvm::{self as llvm, FunctionId, Linkage};
use hlslc_source::{Code, Diagnostic};
use hlslc_spec::Options;
use rustc_hash::FxHashSet;

use crate::merge::Merged;
use crate::{error, handles, usage};

pub fn finish(mut merged: Merged, options: &Options) -> Result<dxil::Module, Diagnostic> {
    check_signatures(&merged.target)?;
    remove_resource_variables(&mut merged)?;
    export(&mut merged);
    bind_resources(&mut merged, options.auto_binding_space)?;
    let mut target = merged.target;
    if target.is_library() {
        target.set_initializers(&merged.initializers);
    }
    target.finish();
    target.prune_annotations();
    make_names_unique(&mut target.llvm)?;
    llvm::verify(&target.llvm)
        .map_err(|problem| error(Code::MalformedLibrary, format!("the linked code is invalid: {problem}")))?;
    Ok(target)
}

fn remove_resource_variables(merged: &mut Merged) -> Result<(), Diagnostic> {
    merged.target.remove_unused_globals();
    let used = merged.resource_variables.iter().filter(|&(&variable, _)| !merged.target.llvm[variable].removed);
    used.map(|(_, &index)| index).min().map_or(Ok(()), |index| {
        let name = &merged.resources[index].name;
        Err(error(
            Code::AmbiguousResource,
            format!("a use of the resource '{name}' cannot be followed to one descriptor"),
        ))
    })
}

/// Gives each export its first name, and makes a copy for each other.
fn export(merged: &mut Merged) {
    let target = &mut merged.target;
    let is_library = target.is_library();
    for function in target.entries.iter().filter_map(|entry| entry.state.patch_constant_function()) {
        target.llvm[function].linkage = Linkage::External;
    }
    for (function, names) in std::mem::take(&mut merged.exports) {
        for (position, name) in names.into_iter().enumerate() {
            let mut named = function;
            if position != 0 {
                named = FunctionId(target.llvm.functions.len() as u32);
                target.llvm.functions.push(target.llvm[function].clone());
                target.clone_function_properties(function, named);
            }
            let entries = target.entries.iter_mut().filter(|entry| is_library && entry.function == named);
            entries.for_each(|entry| entry.name.clone_from(&name));
            (target.llvm[named].name, target.llvm[named].linkage) = (name, Linkage::External);
        }
    }
}

fn bind_resources(merged: &mut Merged, space: Option<u32>) -> Result<(), Diagnostic> {
    let handles = usage::scan(merged)?;
    let Merged { target, resources, .. } = merged;
    let mut order: Vec<usize> = handles.iter().map(|handle| handle.kept).collect();
    order.sort_unstable_by_key(|&index| (resources[index].resource.rank, index));
    order.dedup();
    let mut registers = Registers::default();
    registers.take_written(resources, &order)?;
    let mut taken = TakenNames::of(target);
    for index in order {
        let resource = &mut resources[index];
        // A library leaves the choice to a later link, unless it is given a space.
        if let Some(space) = space.or((!target.is_library()).then_some(0)) {
            registers.allocate(resource, space)?;
        }
        resource.add_to(target, resource.resource.ty, &mut taken, |resource| resource.resource.variable_name.clone());
    }
    hlslc_bind::bind_handles(target, resources, &handles);
    Ok(())
}

/// Only `lib_6_x` can pass a resource to or from a function.
fn check_signatures(target: &dxil::Module) -> Result<(), Diagnostic> {
    let mut functions =
        target.llvm.live_functions().filter(|(_, function)| !function.name.starts_with(dxil::OP_PREFIX));
    match functions.find(|&(id, _)| !target.profile().is_offline() && handles::is_passed_to(target, id)) {
        Some((_, function)) => {
            let (name, profile) = (unmangled_name(&function.name), target.profile());
            let message =
                format!("'{name}' takes or returns a resource, so {profile} cannot export it or leave it undefined");
            Err(error(Code::ObjectAcrossLibraries, message))
        }
        None => Ok(()),
    }
}

/// What other libraries can see keeps its name. The rest gets a number if it must.
fn make_names_unique(module: &mut llvm::Module) -> Result<(), Diagnostic> {
    let functions = module.functions.iter_mut().filter(|function| !function.removed);
    let globals = module.globals.iter_mut().filter(|global| !global.removed);
    let functions = functions.map(|function| (function.linkage == Linkage::Internal, true, &mut function.name));
    let globals = globals.map(|global| (global.linkage == Linkage::Internal, false, &mut global.name));
    let mut symbols: Vec<_> = functions.chain(globals).collect();
    symbols.sort_by_key(|&(is_internal, ..)| is_internal);
    let mut taken = FxHashSet::default();
    for (position, (is_internal, is_function, name)) in symbols.into_iter().enumerate() {
        while !taken.insert(name.clone()) {
            if is_function && !is_internal {
                return Err(error(
                    Code::ExportConflict,
                    format!("two functions are exported as '{}'", unmangled_name(name)),
                ));
            }
            *name += &format!(".{position}");
        }
    }
    Ok(())
}
