//! The statics of functions that are not inlined into an entry point.
//!
//! Such a function computes for itself a static that is always the same: a constant, or a resource. Any other is
//! *shared*: a variable of the module, in columns as groupshared memory is. Each entry point begins by initialising
//! all of those. A library also has a *constructor* that does so, which the linker runs for other libraries' shaders.

use hlslc_hl::effects::{Actions, Effects};
use hlslc_hl::{FunctionId, GlobalId, Modifiers};
use hlslc_llvm::{self as llvm, Attribute, Attributes, Linkage};
use hlslc_source::Span;
use hlslc_walk::Start;

use crate::lowerer::Lowerer;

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
    pub(super) fn static_accesses(&mut self, roots: &[FunctionId]) -> Accesses {
        let mut is_written = vec![false; self.program.globals.len()];
        for effects in self.effects_from(roots) {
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
        let is_repeatable = !is_variable
            && global.initializer.is_some()
            && !actions.intersects(Actions::UNMOVABLE | Actions::READS_STATE);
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
                Access::Shared => self.share_static(id),
                Access::Repeated => pending.extend(self.effects.of_exprs(self.program.globals[id].initializer).statics),
                Access::Constant | Access::Impossible => {}
            }
        }
        Ok(())
    }

    /// Defines the constructor, if it has anything to do.
    pub(super) fn define_constructor(&mut self) {
        let has_effects = self.effects.of_exprs(self.module.initializers()).actions.contains(Actions::WRITES);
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
}
