//! Decides when a copy that the language asks for cannot be told from the original, and so need not be made.

use hlslc_hl::{ExprId, ExprKind, FunctionId, LocalId, Stmt, Storage};

use crate::lowerer::Lowerer;

impl Lowerer<'_> {
    /// Whether an `out` or `inout` argument can be the caller's own place.
    pub fn passes_in_place(&mut self, callee: FunctionId, arguments: &[ExprId], index: usize) -> bool {
        let (ExprKind::Out(place) | ExprKind::InOut(place)) = self.code[arguments[index]].kind else { return false };
        self.code[place].ty == self.code[arguments[index]].ty && self.is_exclusive(callee, arguments, index, place)
    }

    /// Whether an `in` aggregate can be the caller's own: nothing writes either of them until the call ends.
    pub fn can_share(&mut self, callee: FunctionId, arguments: &[ExprId], index: usize) -> bool {
        let (argument, parameter) = (arguments[index], self.program.functions[callee].parameters[index].local);
        self.is_shareable(parameter) && self.is_exclusive(callee, arguments, index, argument)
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

    /// Whether `place`, in `arguments[index]`, can change during the call only through that argument.
    fn is_exclusive(&mut self, callee: FunctionId, arguments: &[ExprId], index: usize, place: ExprId) -> bool {
        let mut others = arguments.iter().enumerate().filter(|&(other, _)| other != index).map(|(_, &other)| other);
        match self.code[self.code.root(place)].kind {
            ExprKind::Local(local) => {
                self.is_private(local) && !others.any(|other| self.program.may_write(other, local))
            }
            ExprKind::Global(global) => {
                self.program.globals[global].storage == Storage::Static
                    && self.summaries.of(callee).statics.binary_search(&global).is_err()
                    && others.all(|other| self.summaries.is_pure(other))
            }
            _ => false,
        }
    }
}
