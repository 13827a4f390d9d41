//! Which statics have their values before any initialiser runs.

use hlslc_hl::effects::Analysis;
use hlslc_hl::{ExprId, ExprKind, GlobalId, Modifiers, Storage};
use rustc_hash::FxHashSet;

use crate::Checker;

impl Checker<'_> {
    /// Gives the static `id` its place in the order of initialisation. `is_folded` tells that `value` is constant.
    pub fn schedule_initializer(&mut self, id: GlobalId, value: ExprId, is_folded: bool) {
        let is_const = self.program.globals[id].variable.modifiers.contains(Modifiers::CONST);
        // A cast of one constant may be too large to fold.
        let is_filled = matches!(self.kind(value), ExprKind::Convert(only) if self.as_number(only).is_some());
        if !(is_folded || is_filled || (is_const && self.is_timeless(value, id))) {
            self.program.computed_statics.push(id);
            if self.is_instantiating() || self.is_in_instance(self.program.globals[id].scope) {
                self.declared.constants.instances.insert(id);
            }
        } else if is_const {
            self.declared.constants.timeless.insert(id);
        }
    }

    /// Moves each instance of a template before the first static whose initialiser uses it. It may have been made only
    /// with the body of a function, at the end of the file.
    pub fn schedule_instances(&mut self) {
        let instances = &self.declared.constants.instances;
        if instances.is_empty() {
            return;
        }
        let (program, mut order, mut met) = (&self.program, Vec::new(), FxHashSet::default());
        let effects = Analysis::new(program);
        let mut pending: Vec<_> = program.computed_statics.iter().rev().map(|&id| (id, false)).collect();
        while let Some((id, is_ready)) = pending.pop() {
            if is_ready {
                order.push(id);
            } else if met.insert(id) {
                let used = effects.of_exprs(program.globals[id].initializer).statics;
                pending.push((id, true));
                pending.extend(used.into_iter().rev().filter(|it| instances.contains(it)).map(|it| (it, false)));
            }
        }
        self.program.computed_statics = order;
    }

    /// Whether `value` gives the same whenever it is evaluated, once the statics before `id` have their values. So
    /// `normalize(float3(1, 2, 3))` is never seen unset, though only the lowering folds it.
    fn is_timeless(&self, value: ExprId, id: GlobalId) -> bool {
        let may_vary = |part| match self.kind(part) {
            _ if self.program.types.has_object(self.ty(part)) => true,
            ExprKind::Global(source) => match self.program.globals[source].storage {
                Storage::Uniform(_) => self.is_writable_uniform(self.ty(part)),
                Storage::Static => source >= id || !self.declared.constants.timeless.contains(&source),
                Storage::Groupshared => true,
            },
            _ => false,
        };
        !self.has_effects(value) && !self.program.code.any_expr(value, &may_vary)
    }
}
