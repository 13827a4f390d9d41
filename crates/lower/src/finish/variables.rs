//! A library's resources, which are global variables until it is linked.

use hlslc_dxil::{self as dxil, UNBOUNDED};
use hlslc_hl as hl;
use hlslc_hl::interface::Origin;
use hlslc_llvm::{CastOp, GlobalId, TypeId, Value};

use super::handles::ANNOTATING_MODEL;
use super::usage::Kept;

/// Declares the variable of a resource of type `ty`, and gives it with the symbol that metadata names it by.
/// An array has one dimension, as the indices of handles do.
pub fn declare(module: &hl::Module, target: &mut dxil::Module, kept: &Kept, ty: TypeId) -> (GlobalId, Value) {
    let resource = &module.interface.resources[kept.resource];
    let name = match resource.origin {
        Origin::Global(global) if !resource.holds_constants() => module.global_name(global),
        _ => kept.name.clone(),
    };
    let holds_handles = target.profile().has_model(ANNOTATING_MODEL);
    let llvm = &mut target.llvm;
    let object = dxil::without_arrays(&llvm.types, ty);
    let element = if holds_handles { dxil::handle_type(&mut llvm.types) } else { object };
    let length = if kept.binding.count == UNBOUNDED { 0 } else { kept.binding.count.into() };
    let [declared, stored] =
        [object, element].map(|one| if object == ty { one } else { llvm.types.array(one, length) });

    let is_taken = llvm.find_global(&name).is_some() || llvm.find_function(&name).is_some();
    let name = if is_taken { format!("{name}.{}", llvm.globals.len()) } else { name };
    let variable = llvm.add_global(name, stored, 0);
    llvm[variable].is_constant = true;
    let pointer = llvm.types.pointer(declared, 0);
    let symbol =
        if holds_handles { llvm.constants.cast(CastOp::BitCast, variable.value(), pointer) } else { variable.value() };
    (variable, symbol)
}
