//! Which functions and statics can run. No other may affect the output.

use std::collections::VecDeque;

use crate::effects::{Actions, Analysis};
use crate::{ExprId, ExprKind, Function, FunctionId, GlobalId, LocalId, Module, Program, StmtKind, Storage};

impl Module {
    /// Finds the functions and statics of the interface, once it has its entries and exports.
    pub fn find_reachable(&mut self) {
        let (program, interface, mut analysis) = (&self.program, &mut self.interface, None);
        let has_effects = |&id: &GlobalId| {
            let analysis = analysis.get_or_insert_with(|| Analysis::new(program));
            let effects = analysis.of_exprs(program.globals[id].initializer);
            effects.actions.contains(Actions::WRITES) || !effects.written_statics.is_empty()
        };
        interface.eager_statics = program.computed_statics.iter().copied().filter(has_effects).collect();
        let (mut statics, mut is_named) = (interface.eager_statics.clone(), vec![false; program.globals.len()]);
        statics.iter().for_each(|id| is_named[id.index()] = true);
        let mut reads = vec![0; program.globals.len()];
        let initializers = statics.iter().filter_map(|&id| program.globals[id].initializer).collect();
        interface.reachable = program.reach(interface.roots(), initializers, |expr| {
            if let ExprKind::Assign { target, .. } | ExprKind::Out(target) = program.code[expr].kind
                && let ExprKind::Global(id) = program.code[program.code.root(target)].kind
            {
                reads[id.index()] -= 1;
            }
            let ExprKind::Global(id) = program.code[expr].kind else { return None };
            reads[id.index()] += 1;
            let is_new = !std::mem::replace(&mut is_named[id.index()], true);
            if !is_new || program.globals[id].storage != Storage::Static {
                return None;
            }
            statics.push(id);
            program.globals[id].initializer
        });
        (interface.statics, interface.is_named, interface.reads) = (statics, is_named, reads);
    }

    /// Those of the statics that count.
    pub fn initializers(&self) -> impl Iterator<Item = ExprId> {
        self.interface.statics.iter().filter_map(|&id| self.program.globals[id].initializer)
    }
}

impl Program {
    /// Visits the parameters of `function`, and the variables that its statements declare.
    pub fn for_each_local(&self, function: &Function, mut visit: impl FnMut(LocalId)) {
        function.parameters.iter().for_each(|parameter| visit(parameter.local));
        self.code.walk_stmts(function.body.unwrap_or_default(), &mut |stmt| {
            if let StmtKind::Declare { local, .. } = stmt.kind {
                visit(local);
            }
        });
    }

    /// `roots`, and every function that they call directly or through others.
    pub fn reachable_functions(&self, roots: &[FunctionId]) -> Vec<FunctionId> {
        self.reach(roots.iter().copied(), VecDeque::new(), |_| None)
    }

    /// The functions that `roots` and `exprs` lead to, each once and in the order in which it is met. `visit` sees every
    /// expression on the way, and may give another to follow.
    pub fn reach(
        &self,
        roots: impl Iterator<Item = FunctionId>,
        mut exprs: VecDeque<ExprId>,
        mut visit: impl FnMut(ExprId) -> Option<ExprId>,
    ) -> Vec<FunctionId> {
        let mut is_called = vec![false; self.functions.len()];
        let mut is_new = |id: &FunctionId| !std::mem::replace(&mut is_called[id.index()], true);
        let (mut functions, mut followed) = (Vec::from_iter(roots.filter(&mut is_new)), 0);
        loop {
            let next = (exprs.pop_front(), functions.get(followed).copied());
            let mut note = |expr: ExprId| {
                if let ExprKind::Call { function, .. } = self.code[expr].kind {
                    functions.extend(Some(function).filter(&mut is_new));
                }
                visit(expr).into_iter().for_each(|other| exprs.push_back(other));
            };
            match next {
                (Some(expr), _) => self.code.walk_expr(expr, &mut note),
                (None, Some(id)) => {
                    self.code.walk_body(self.functions[id].body.unwrap_or_default(), &mut note);
                    followed += 1;
                }
                (None, None) => return functions,
            }
        }
    }
}
