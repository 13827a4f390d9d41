//! Statics: variables that begin with the entry point.

use crate::trace::Subject;
use hlslc_hl::{ExprId, ExprKind, FunctionId, GlobalId, Storage, TypeId};
use hlslc_source::Code;

use super::Binding;
use crate::expression::Operand;
use crate::place::{Place, Root};
use crate::{Leaves, Target, Walk};

#[derive(Clone, Copy, Default)]
struct Use {
    is_needed: bool,
    is_written: bool,
    /// An initialiser may get at it before its own has given it a value.
    is_met_early: bool,
}

/// How a function of the output comes to run, which decides the statics that it initialises.
#[derive(Clone, Copy)]
pub enum Start {
    /// It begins an invocation, so it also initialises the shared statics and those whose initialisers have effects.
    Entry(FunctionId),
    /// As an entry point that goes on to call the second function, with the same statics.
    Both(FunctionId, FunctionId),
    /// As an entry point with no code of its own.
    Constructor,
    /// Another function calls it.
    Call(FunctionId),
}

impl Start {
    pub fn function(self) -> Option<FunctionId> {
        match self {
            Start::Entry(function) | Start::Both(function, _) | Start::Call(function) => Some(function),
            Start::Constructor => None,
        }
    }
}

impl<'a, T: Target<'a>> Walk<'a, T> {
    /// Initialises, in order, the statics that a function needs.
    pub fn initialize_statics(&mut self, start: Start) {
        let mut uses = self.static_uses(start);
        if let Some(span) = self.summaries.oversized {
            self.set_span(span);
            return self.give_up(Code::ValueTooLarge, "this value exceeds the limit of 1,048,576 scalars");
        }
        let order = self.variables.initialization_order.clone();
        order.iter().for_each(|id| self.variables.statics[id.index()] = None);
        if self.has_shared_statics() {
            self.note_early_meetings(&mut uses);
        }
        let program = self.program;
        let needed = || order.iter().filter(|id| uses[id.index()].is_needed).map(|&id| (id, &program.globals[id]));
        // An earlier initialiser may read or write a later static, which is zero until then.
        for (id, global) in needed().filter(|(id, _)| uses[id.index()].is_written) {
            if self.is_shared_static(id) || self.types.is_open_array(global.variable.ty) {
                continue;
            }
            let zero = self.zero_initialized(global.variable.ty);
            let variable = self.create_variable(global.variable.ty, &zero, false, global.variable.modifiers);
            self.variables.list[variable].is_static = true;
            self.variables.statics[id.index()] = Some(Binding::Variable(variable));
        }
        for (id, global) in needed() {
            self.set_span(global.variable.span);
            match (self.variables.statics[id.index()], global.initializer) {
                _ if self.is_shared_static(id) => self.initialize_shared_static(id, uses[id.index()].is_met_early),
                (Some(_), None) => {}
                (Some(binding), Some(initializer)) => {
                    let leaves = self.value(initializer);
                    self.store(&self.bound_place(binding), &leaves);
                }
                (None, _) => {
                    let initial = match global.initializer {
                        Some(initializer) => self.operand(initializer),
                        None => Operand::Leaves(self.zero_initialized(global.variable.ty)),
                    };
                    self.variables.statics[id.index()] =
                        Some(self.create_storage(&global.variable, Some(initial), true));
                }
            }
            if let (Some(_), Some(binding)) = (&self.tracer, self.variables.statics[id.index()]) {
                self.trace_binding(Subject::Static(id), binding);
            }
        }
    }

    /// By the index of a global.
    fn static_uses(&mut self, start: Start) -> Vec<Use> {
        let mut uses = vec![Use::default(); self.program.globals.len()];
        let mut summaries = Vec::from_iter(start.function().map(|function| self.summaries.of(function)));
        if let Start::Both(_, second) = start {
            summaries.push(self.summaries.of(second));
        }
        let is_call = matches!(start, Start::Call(_));
        let candidates = self.variables.shared_statics.keys().chain(&self.module.interface.eager_statics);
        for &id in candidates.take_while(|_| !is_call) {
            if let Some(initializer) = self.program.globals[id].initializer {
                uses[id.index()].is_needed = true;
                summaries.push(self.summaries.of_exprs([initializer]));
            }
        }
        while let Some(summary) = summaries.pop() {
            summary.effects.written_statics.iter().for_each(|id| uses[id.index()].is_written = true);
            for &id in &summary.effects.statics {
                if !self.is_shared_static(id) && !std::mem::replace(&mut uses[id.index()].is_needed, true) {
                    let initializer = self.program.globals[id].initializer.filter(|&expr| !self.is_constant(expr));
                    summaries.extend(initializer.map(|initializer| self.summaries.of_exprs([initializer])));
                }
            }
        }
        uses
    }

    fn note_early_meetings(&self, uses: &mut [Use]) {
        let mut is_met = vec![false; uses.len()];
        for &id in &self.program.computed_statics {
            let met = self.effects.of_exprs(self.program.globals[id].initializer).statics;
            met.iter().for_each(|other| is_met[other.index()] = true);
            uses[id.index()].is_met_early = is_met[id.index()];
        }
    }

    fn is_constant(&self, expr: ExprId) -> bool {
        matches!(self.code[expr].kind, ExprKind::Constant(_))
    }

    fn zero_initialized(&mut self, ty: TypeId) -> Leaves {
        let mut leaves = self.uninitialized(ty);
        for leaf in &mut leaves {
            if self.builder.is_undef(*leaf) && !self.is_handle(*leaf) && !self.is_filler(*leaf) {
                *leaf = self.builder.zero(self.builder.type_of(*leaf));
            }
        }
        leaves
    }

    pub fn static_place(&mut self, id: GlobalId) -> Place {
        let global = &self.program.globals[id];
        debug_assert_eq!(global.storage, Storage::Static);
        if self.is_shared_static(id) {
            return Place::of(Root::Static(id), &global.variable);
        }
        match self.variables.statics[id.index()] {
            Some(binding) => self.bound_place(binding),
            None => {
                let zero = self.zero_initialized(global.variable.ty);
                self.temporary(global.variable.ty, &zero)
            }
        }
    }
}
