//! `llvm.global_ctors`: the functions that give a library's statics their first values.

use hlslc_llvm::{FunctionId, Linkage, TypeId, Value};

use crate::Module;

const LIST: &str = "llvm.global_ctors";
const PRIORITY: u32 = 65535;

impl Module {
    /// The functions that a linker runs at the start of a shader from another library, in order.
    pub fn initializers(&self) -> Vec<FunctionId> {
        let members = |value: Value| value.as_constant().map_or(&[][..], |id| self.llvm.constants.operands(id));
        let items = self.llvm.find_global(LIST).and_then(|list| self.llvm[list].initializer).map_or(&[][..], members);
        items.iter().filter_map(|&item| members(item).get(1)?.as_function()).collect()
    }

    /// Lists `functions`, which take and return nothing, in a module that has no such list yet.
    pub fn set_initializers(&mut self, functions: &[FunctionId]) {
        let Some(&first) = functions.first() else { return };
        let module = &mut self.llvm;
        let data = module.types.pointer(TypeId::I8, 0);
        let item_type = module.types.literal_struct(&[TypeId::I32, module[first].pointer_ty, data], false);
        let (priority, no_data) = (module.constants.i32(PRIORITY), module.constants.zero(&module.types, data));
        let item =
            |function: &FunctionId| module.constants.aggregate(item_type, &[priority, function.value(), no_data]);
        let items: Vec<Value> = functions.iter().map(item).collect();
        let ty = module.types.array(item_type, items.len() as u64);
        let list = module.add_global(LIST, ty, 0);
        (module[list].initializer, module[list].linkage) =
            (Some(module.constants.aggregate(ty, &items)), Linkage::Appending);
    }
}
