//! Adds resources to a module. Those of a library are global variables until it is linked.

use hlslc_dxil::{self as dxil, ResourceKind, UNBOUNDED};
use hlslc_llvm::{CastOp, TypeId, Value};
use rustc_hash::FxHashSet;

use crate::Kept;
use crate::handles::{ANNOTATING_MODEL, HANDLE_ALIGNMENT};

/// The names that the variable of a resource must not have.
pub struct TakenNames(FxHashSet<String>);

impl TakenNames {
    pub fn of(target: &dxil::Module) -> TakenNames {
        let globals = target.llvm.live_globals().map(|(_, global)| &global.name);
        let functions = target.llvm.live_functions().map(|(_, function)| &function.name);
        TakenNames(globals.chain(functions).take_while(|_| target.is_library()).cloned().collect())
    }
}

impl<Key> Kept<Key> {
    /// Lists the resource, of type `ty`, in `target`. A library also gets a variable for it.
    pub fn add_to(
        &mut self,
        target: &mut dxil::Module,
        ty: TypeId,
        taken: &mut TakenNames,
        variable_name: impl FnOnce(&Self) -> String,
    ) {
        let symbol = if target.is_library() {
            let mut name = variable_name(self);
            while !taken.0.insert(name.clone()) {
                name += &format!(".{}", target.llvm.globals.len());
            }
            self.declare(target, ty, name)
        } else {
            target.llvm.constants.undef(target.llvm.types.pointer(ty, 0))
        };
        let mut properties = self.properties;
        if properties.kind == ResourceKind::TBuffer {
            properties.component = dxil::ComponentType::U32;
        }
        self.id = target.resources.add(self.name.clone(), symbol, self.binding, properties);
    }

    /// Gives the symbol that metadata names the variable by. An array has one dimension, as the indices of handles do.
    fn declare(&mut self, target: &mut dxil::Module, ty: TypeId, name: String) -> Value {
        let holds_handles = target.profile().has_model(ANNOTATING_MODEL);
        let llvm = &mut target.llvm;
        let object = dxil::without_arrays(&llvm.types, ty);
        let element = if holds_handles { dxil::handle_type(&mut llvm.types) } else { object };
        let length = if self.binding.count == UNBOUNDED { 0 } else { self.binding.count.into() };
        let [declared, stored] =
            [object, element].map(|one| if object == ty { one } else { llvm.types.array(one, length) });

        let variable = llvm.add_global(name, stored, 0);
        (llvm[variable].is_constant, llvm[variable].align) = (true, HANDLE_ALIGNMENT);
        self.variable = Some(variable);
        let pointer = llvm.types.pointer(declared, 0);
        if holds_handles { llvm.constants.cast(CastOp::BitCast, variable.value(), pointer) } else { variable.value() }
    }
}
