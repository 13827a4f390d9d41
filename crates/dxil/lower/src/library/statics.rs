//! The statics of functions that are not inlined into an entry point.
//!
//! Such a function computes for itself a static that is always the same: a constant, or a resource. Any other is
//! *shared*: a variable of the module, in columns as groupshared memory is. Each entry point begins by initialising
//! all of those. A library also has a *constructor* that does so, which the linker runs for other libraries' shaders.

use std::collections::BTreeMap;

use hlslc_hl::effects::{Actions, Effects};
use hlslc_hl::{FunctionId, GlobalId, Modifiers, Type, TypeId, Types};
use hlslc_llvm::{self as llvm, Attribute, Attributes, Linkage, Value};
use hlslc_source::Span;

use crate::lowerer::{Leaves, Lowerer};
use crate::variables::Start;

const CONSTRUCTOR_PREFIX: &str = "_GLOBAL__sub_I_";

/// How a function that is no entry point gets at a static.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Access {
    /// Its value depends on nothing that the shader is given or changes.
    Constant,
    /// It holds objects, which its initialiser gives again each time.
    Repeated,
    Shared,
    /// It holds objects that may change, and memory cannot hold those.
    Impossible,
}

/// The [`Access`] to each global.
pub(super) struct Accesses(Vec<Access>);

impl Lowerer<'_> {
    /// `roots` are all the functions that run without being called.
    pub(super) fn static_accesses(&mut self, roots: &[FunctionId]) -> Accesses {
        let mut is_written = vec![false; self.program.globals.len()];
        let initializers = self.program.globals.iter().filter_map(|(_, global)| global.initializer);
        let at_start = self.effects.of_exprs(initializers).into();
        for effects in roots.iter().map(|&root| self.effects.of_function(root)).chain([at_start]) {
            effects.written_statics.iter().for_each(|id| is_written[id.index()] = true);
        }
        let mut accesses = vec![Access::Impossible; is_written.len()];
        for id in self.program.initialization_order() {
            accesses[id.index()] = self.access(id, &is_written, &accesses);
        }
        Accesses(accesses)
    }

    /// `earlier` has the accesses to the globals that are initialised before `id`, and `Impossible` for the others.
    fn access(&mut self, id: GlobalId, is_written: &[bool], earlier: &[Access]) -> Access {
        let global = &self.program.globals[id];
        let Effects { actions, statics: sources, .. } = self.effects.of_exprs(global.initializer);
        let is_fixed = sources.iter().chain([&id]).all(|global| !is_written[global.index()]);
        let all_sources =
            |holds: fn(&Access) -> bool| is_fixed && sources.iter().all(|source| holds(&earlier[source.index()]));
        if !self.types.has_object(global.variable.ty) {
            let is_constant = actions.is_empty() && all_sources(|&source| source == Access::Constant);
            return if is_constant { Access::Constant } else { Access::Shared };
        }
        // A resource that is neither `static` nor `const`, but has an initialiser, is another name for that.
        let is_variable = global.variable.modifiers & (Modifiers::STATIC | Modifiers::CONST) == Modifiers::STATIC;
        let is_repeatable = !is_variable && global.initializer.is_some() && !actions.contains(Actions::WRITES);
        if is_repeatable && all_sources(|&source| source != Access::Impossible) {
            Access::Repeated
        } else {
            Access::Impossible
        }
    }

    /// Shares the statics that `function` needs, or else gives one that cannot be shared.
    pub(super) fn share_statics(&mut self, function: FunctionId, accesses: &Accesses) -> Result<(), GlobalId> {
        let mut pending = self.effects.of_function(function).statics.clone();
        if let Some(&id) = pending.iter().find(|id| accesses.0[id.index()] == Access::Impossible) {
            return Err(id);
        }
        let mut is_seen = vec![false; accesses.0.len()];
        while let Some(id) = pending.pop() {
            match accesses.0[id.index()] {
                _ if std::mem::replace(&mut is_seen[id.index()], true) => {}
                Access::Shared => _ = self.library.shared_statics.entry(id).or_default(),
                Access::Repeated => pending.extend(self.effects.of_exprs(self.program.globals[id].initializer).statics),
                Access::Constant | Access::Impossible => {}
            }
        }
        Ok(())
    }

    pub fn is_shared_static(&self, id: GlobalId) -> bool {
        self.library.shared_statics.contains_key(&id)
    }

    pub fn has_shared_statics(&self) -> bool {
        !self.library.shared_statics.is_empty()
    }

    /// Gives a shared static its first value. Constants need no code: they initialise the variable itself, unless it
    /// `is_met_early` by an initialiser, for which it must still be zero.
    pub fn initialize_shared_static(&mut self, id: GlobalId, is_met_early: bool) {
        let Some(initializer) = self.program.globals[id].initializer else { return };
        let leaves = self.value(initializer);
        if !is_met_early && leaves.iter().all(|leaf| leaf.is_constant()) {
            self.library.shared_statics.insert(id, leaves);
        } else {
            let place = self.static_place(id);
            self.store(&place, &leaves);
        }
    }

    /// Defines the constructor, if it has anything to do.
    pub(super) fn define_constructor(&mut self) {
        let initializers = self.program.globals.iter().filter_map(|(_, global)| global.initializer);
        let has_effects = self.effects.of_exprs(initializers).actions.contains(Actions::WRITES);
        if !has_effects && !self.has_shared_statics() {
            return;
        }
        let spell = |letter: char| if letter.is_ascii_alphanumeric() || letter == '.' { letter } else { '_' };
        let file = self.options.library.file_name.chars().map(spell);
        let name = self.internal_name(CONSTRUCTOR_PREFIX.chars().chain(file).collect());
        let ty = self.builder.module.types.function(llvm::TypeId::VOID, &[]);
        let attributes = Attributes::of(&[Attribute::AlwaysInline, Attribute::NoUnwind]);
        let constructor = self.builder.module.add_function(name, ty, attributes);
        self.builder.module[constructor].linkage = Linkage::Internal;
        self.leave_stage();
        self.set_span(Span::NONE);
        self.define_body(constructor, Start::Constructor, |_| None);
        if self.builder.module[constructor].body.placed().nth(1).is_some() {
            self.with_target(|_, target| target.set_initializers(&[constructor]));
        } else {
            self.builder.module[constructor].removed = true;
        }
    }

    /// Gives the variables of shared statics their constant first values, once all of them exist.
    pub(super) fn preset_shared_statics(&mut self) {
        for (id, leaves) in std::mem::take(&mut self.library.shared_statics) {
            let mut columns = BTreeMap::new();
            split_into_columns(self.types, self.program.globals[id].variable.ty, 0, &leaves, &mut columns);
            for (column, mut constants) in columns {
                let Some(variable) = self.groupshared.column(id, column).and_then(Value::as_global) else { continue };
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
            for (index, field) in (0..).zip(&types[id].fields) {
                let (start, end) = (types[id].leaf_offset(index), types[id].leaf_offset(index + 1));
                split_into_columns(
                    types,
                    field.variable.ty,
                    first + start,
                    &leaves[start as usize..end as usize],
                    columns,
                );
            }
        }
        Type::Array { element, .. } => leaves
            .chunks(types.leaf_count(element) as usize)
            .for_each(|chunk| split_into_columns(types, element, first, chunk, columns)),
        _ => columns.entry(first).or_default().extend_from_slice(leaves),
    }
}
