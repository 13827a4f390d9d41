//! Uniforms that the program writes: a resource, or under `-Gec` anything. Every function uses a static copy instead.
//!
//! Without `-Gec` the copy may be stored to, as by an `inout` argument, but not changed.

use hlslc_hl::{ExprId, ExprKind, FunctionId, GlobalId, Modifiers, Storage, TypeId, Variable};
use hlslc_spec::{HlslVersion, Stage};
use rustc_hash::FxHashMap;

use crate::Checker;

#[derive(Clone, Default)]
pub(crate) struct Uniforms {
    /// Each with the function that writes it, if one does.
    written: Vec<(GlobalId, Option<FunctionId>)>,
    /// Those that uniforms are declared with.
    pub(super) ignored_initializers: FxHashMap<GlobalId, ExprId>,
}

impl Uniforms {
    pub fn writes(&self) -> usize {
        self.written.len()
    }
}

impl Checker<'_> {
    /// What `id` is declared with, even if it is a uniform, which ignores that.
    pub fn written_initializer(&self, id: GlobalId) -> Option<ExprId> {
        self.program.globals[id].initializer.or(self.declared.uniforms.ignored_initializers.get(&id).copied())
    }
    pub fn is_writable_uniform(&self, ty: TypeId) -> bool {
        self.program.types.object(ty).is_some() || self.may_change_uniforms()
    }

    pub fn may_change_uniforms(&self) -> bool {
        self.options.backward_compatible && !self.since(HlslVersion::V2017)
    }

    /// Asks for a copy of the uniform that `place` is in, if it is in one that can be written.
    pub fn note_write(&mut self, place: ExprId) {
        let root = self.program.code.root(place);
        if let ExprKind::Global(global) = self.kind(root)
            && matches!(self.program.globals[global].storage, Storage::Uniform(_))
            && self.is_writable_uniform(self.ty(root))
        {
            self.declared.uniforms.written.push((global, self.frame.function()));
        }
    }

    pub fn copy_written_uniforms(&mut self, roots: &[FunctionId], wants_every_body: bool) {
        let mut written = std::mem::take(&mut self.declared.uniforms.written);
        // With -fcgl, a library has its uncalled functions too.
        let keeps_all = wants_every_body && self.options.profile.stage == Stage::Library;
        if !written.is_empty() && !keeps_all {
            let reached = self.reached_from(roots.to_vec(), |_, _| {});
            written.retain(|(_, writer)| writer.is_none_or(|function| reached.contains(&function)));
        }
        let (mut copies, first_copy) = (FxHashMap::default(), self.program.globals.len());
        for (uniform, _) in written {
            copies.entry(uniform).or_insert_with(|| {
                let (variable, scope) = (self.program.globals[uniform].variable, self.program.globals[uniform].scope);
                let name = self.program.names.intern(&format!("{}.static.copy", self.text(variable.name)));
                let mut modifiers = variable.modifiers;
                modifiers.set(Modifiers::BOUND, !self.may_change_uniforms());
                let copy = self.add_static(Variable { name, modifiers, semantic: None, ..variable }, scope);
                self.program.globals[copy].initializer = Some(self.global(uniform, variable.span));
                copy
            });
        }
        if copies.is_empty() {
            return;
        }
        let code = &mut self.program.code;
        let mut uses = Vec::new();
        let mut note_use = |expr| {
            if let ExprKind::Global(global) = code[expr].kind {
                uses.extend(copies.get(&global).map(|&copy| (expr, copy)));
            }
        };
        for body in self.program.functions.iter().filter_map(|(_, function)| function.body) {
            code.walk_body(body, &mut note_use);
        }
        for initializer in self.program.computed_statics.iter().filter_map(|&id| self.program.globals[id].initializer) {
            code.walk_expr(initializer, &mut note_use);
        }
        self.program.computed_statics.splice(..0, self.program.globals.ids().skip(first_copy));
        for (expr, copy) in uses {
            code.exprs[expr].kind = ExprKind::Global(copy);
        }
    }
}
