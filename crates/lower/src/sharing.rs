//! Decides when a copy that the language asks for cannot be told from the original, and so need not be made.

use hlslc_hl::{ExprId, ExprKind, FunctionId, LocalId, Stmt, Storage};

use crate::lowerer::Lowerer;

impl Lowerer<'_> {
    /// Whether an `out` or `inout` argument can be the caller's own place.
    pub fn passes_in_place(&mut self, callee: FunctionId, arguments: &[ExprId], index: usize) -> bool {
        self.program.can_pass_in_place(arguments, index, |root| self.is_out_of_reach(root, callee, arguments, index))
    }

    /// Whether an `in` aggregate can be the caller's own: nothing writes either of them until the call ends.
    pub fn can_share(&mut self, callee: FunctionId, arguments: &[ExprId], index: usize) -> bool {
        let (argument, parameter) = (arguments[index], self.program.functions[callee].parameters[index].local);
        self.is_shareable(parameter)
            && (self.program)
                .is_exclusive(arguments, index, argument, |root| self.is_out_of_reach(root, callee, arguments, index))
    }

    /// Whether `local` can stand for `initializer`, because nothing in `scope` writes either of them.
    pub fn can_alias(&self, local: LocalId, initializer: ExprId, scope: &[Stmt]) -> bool {
        /// Smaller copies cost less than searching the scope.
        const SMALLEST_ALIAS: u32 = 32;
        let ExprKind::Local(source) = self.code[self.code.root(initializer)].kind else { return false };
        let is_large = self.types.leaf_count(self.code[initializer].ty) >= SMALLEST_ALIAS;
        is_large
            && source != local
            && self.is_shareable(local)
            && self.is_private(source)
            && !self.may_write_in(scope, source)
    }

    fn is_shareable(&self, local: LocalId) -> bool {
        self.types.numeric(self.code.locals[local].ty).is_none() && !self.summaries.is_written(local)
    }

    fn may_write_in(&self, scope: &[Stmt], local: LocalId) -> bool {
        let mut found = false;
        let mut search = |stmt: &Stmt| found = found || stmt.exprs().any(|expr| self.program.may_write(expr, local));
        scope.iter().for_each(|stmt| self.code.walk_stmt(stmt, &mut search));
        found
    }

    /// Whether neither `callee` nor a call in an argument other than `arguments[index]` can reach the variable `root`.
    fn is_out_of_reach(&mut self, root: ExprKind, callee: FunctionId, arguments: &[ExprId], index: usize) -> bool {
        match root {
            ExprKind::Local(local) => self.is_private(local),
            ExprKind::Global(global) => {
                self.program.globals[global].storage == Storage::Static
                    && !self.is_shared_static(global)
                    && self.summaries.of(callee).statics.binary_search(&global).is_err()
                    && (0..).zip(arguments).all(|(other, &argument)| other == index || self.summaries.is_pure(argument))
            }
            _ => false,
        }
    }
}
