//! Which functions and statics can run. No other may affect the output.

use crate::effects::{Actions, Analysis};
use crate::{ExprId, ExprKind, FunctionId, GlobalId, Module, Program, Storage};

/// Each is listed once, in the order in which it is met.
#[derive(Default)]
struct Reach {
    functions: Vec<FunctionId>,
    statics: Vec<GlobalId>,
    /// By the index of a global.
    is_used: Vec<bool>,
}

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
        let reach = program.reach(interface.roots(), Some(interface.eager_statics.clone()));
        (interface.reachable, interface.statics, interface.is_named) = (reach.functions, reach.statics, reach.is_used);
    }

    /// Those of the statics that count.
    pub fn initializers(&self) -> impl Iterator<Item = ExprId> {
        self.interface.statics.iter().filter_map(|&id| self.program.globals[id].initializer)
    }
}

impl Program {
    /// `roots`, and every function that they call directly or through others.
    pub fn functions_reached_from(&self, roots: &[FunctionId]) -> Vec<FunctionId> {
        self.reach(roots.iter().copied(), None).functions
    }

    /// Follows calls from `roots`. Given `statics` to start from, it also follows each static into its initialiser.
    fn reach(&self, roots: impl Iterator<Item = FunctionId>, statics: Option<Vec<GlobalId>>) -> Reach {
        let mut is_called = vec![false; self.functions.len()];
        let mut is_used = vec![statics.is_none(); self.globals.len()];
        let mut reach = Reach { statics: statics.unwrap_or_default(), ..Reach::default() };
        reach.statics.iter().for_each(|id| is_used[id.index()] = true);
        reach.functions.extend(roots.filter(|root| !std::mem::replace(&mut is_called[root.index()], true)));
        let (mut functions, mut statics) = (0, 0);
        loop {
            let (function, global) = (reach.functions.get(functions).copied(), reach.statics.get(statics).copied());
            let mut note = |expr: ExprId| match self.code[expr].kind {
                ExprKind::Call { function, .. } if !std::mem::replace(&mut is_called[function.index()], true) => {
                    reach.functions.push(function);
                }
                ExprKind::Global(id) if !std::mem::replace(&mut is_used[id.index()], true) => {
                    reach.statics.extend((self.globals[id].storage == Storage::Static).then_some(id));
                }
                _ => {}
            };
            if let Some(id) = global {
                self.globals[id].initializer.into_iter().for_each(|value| self.code.walk_expr(value, &mut note));
                statics += 1;
            } else if let Some(id) = function {
                self.code.walk_body(self.functions[id].body.unwrap_or_default(), &mut note);
                functions += 1;
            } else {
                return Reach { is_used, ..reach };
            }
        }
    }
}
