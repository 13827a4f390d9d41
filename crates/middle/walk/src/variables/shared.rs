//! The statics that several functions of the output share: variables of the module, in columns as groupshared memory is.

use std::collections::BTreeMap;
use std::rc::Rc;

use hlslc_hl::effects::Effects;
use hlslc_hl::{FunctionId, GlobalId, Type, TypeId, Types};
use hlslc_llvm::{self as llvm, Value};

use crate::{Leaves, Target, Walk};

const MOST_UNSHARED_LEAVES: u32 = 2048;

impl<'a, T: Target<'a>> Walk<'a, T> {
    /// Call it before any function is built.
    pub fn share_static(&mut self, id: GlobalId) {
        self.variables.shared_statics.entry(id).or_default();
    }

    /// What all code does. `roots` are the functions that run without being called.
    pub fn effects_from(&self, roots: &[FunctionId]) -> impl Iterator<Item = Rc<Effects>> {
        let at_start = self.effects.of_exprs(self.module.initializers()).into();
        roots.iter().map(|&root| self.effects.of_function(root)).chain([at_start])
    }

    /// Shares the largest statics that change. In memory of the module, their first values and loops cost nothing.
    pub fn share_large_statics(&mut self, roots: &[FunctionId]) {
        for &id in &self.module.interface.statics {
            let ty = self.program.globals[id].variable.ty;
            if self.types.leaf_count(ty) > MOST_UNSHARED_LEAVES
                && !self.types.has_object(ty)
                && self.effects_from(roots).any(|effects| effects.written_statics.contains(&id))
            {
                self.share_static(id);
            }
        }
    }

    pub fn is_shared_static(&self, id: GlobalId) -> bool {
        self.variables.shared_statics.contains_key(&id)
    }

    pub fn has_shared_statics(&self) -> bool {
        !self.variables.shared_statics.is_empty()
    }

    /// Gives a shared static its first value. Constants need no code: they initialise the variable itself, unless it
    /// `is_met_early` by an initialiser, for which it must still be zero.
    pub fn initialize_shared_static(&mut self, id: GlobalId, is_met_early: bool) {
        let Some(initializer) = self.program.globals[id].initializer else { return };
        let leaves = self.value(initializer);
        if !is_met_early && leaves.iter().all(|leaf| leaf.is_constant()) {
            self.variables.shared_statics.insert(id, leaves);
        } else {
            let place = self.static_place(id);
            self.store(&place, &leaves);
        }
    }

    /// Gives the variables that shared statics have so far their constant first values.
    pub fn preset_shared_statics(&mut self) {
        for (id, leaves) in self.variables.shared_statics.clone() {
            let mut columns = BTreeMap::new();
            split_into_columns(self.types, self.program.globals[id].variable.ty, 0, &leaves, &mut columns);
            for (column, mut constants) in columns {
                let Some(variable) = self.columns.get(id, column).and_then(Value::as_global) else { continue };
                constants.retain(|&mut constant| !self.is_filler(constant));
                let members: Vec<_> = constants.iter().map(|&constant| self.widen_bool(constant)).collect();
                let module = &mut self.builder.module;
                let ty = module[variable].ty;
                let is_array = matches!(module.types.get(ty), llvm::Type::Array { .. });
                module[variable].initializer =
                    Some(if is_array { module.constants.aggregate(ty, &members) } else { members[0] });
            }
        }
    }
}

/// Sorts `leaves`, a value of type `ty` or nothing, into the columns from `first` on.
fn split_into_columns(types: &Types, ty: TypeId, first: u32, leaves: &[Value], columns: &mut BTreeMap<u32, Leaves>) {
    match types.get(ty) {
        _ if leaves.is_empty() => {}
        Type::Struct(id) => {
            for (field, range) in types[id].field_leaves() {
                split_into_columns(types, field.ty, first + range.start as u32, &leaves[range], columns);
            }
        }
        Type::Array { element, .. } => leaves
            .chunks(types.leaf_count(element) as usize)
            .for_each(|chunk| split_into_columns(types, element, first, chunk, columns)),
        _ => columns.entry(first).or_default().extend_from_slice(leaves),
    }
}
