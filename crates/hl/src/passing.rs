//! How arguments are passed, and when an `out` or `inout` argument can do without its temporary.

use crate::{
    AttributeKind, Direction, ExprId, ExprKind, Function, LocalId, Modifiers, Parameter, Program, Type, TypeId, Types,
};

impl Types {
    /// Whether an argument or result of type `ty` is a pointer.
    pub fn is_passed_in_memory(&self, ty: TypeId) -> bool {
        matches!(self.get(ty), Type::Array { .. } | Type::Struct(_) | Type::Object(_))
    }
}

impl Function {
    pub fn is_noinline(&self) -> bool {
        self.attributes.iter().any(|attribute| attribute.kind == AttributeKind::NoInline)
    }
}

impl Program {
    pub fn is_received_by_pointer(&self, parameter: Parameter) -> bool {
        parameter.direction != Direction::In
            || self.types.is_passed_in_memory(self.code.locals[parameter.local].ty)
            || self.is_groupshared(parameter.local)
    }

    pub fn is_groupshared(&self, local: LocalId) -> bool {
        self.code.locals[local].modifiers.contains(Modifiers::GROUPSHARED)
    }

    /// Which argument points to the result, if it is returned in memory: the first, after any `this`.
    pub fn result_position(&self, function: &Function) -> Option<usize> {
        self.types.is_passed_in_memory(function.result.ty).then_some(if function.is_method { 1 } else { 0 })
    }

    /// Each parameter with its position among the arguments.
    pub fn positioned_parameters<'f>(
        &self,
        function: &'f Function,
    ) -> impl Iterator<Item = (usize, Parameter)> + use<'f> {
        let result = self.result_position(function);
        (0..).filter(move |&position| Some(position) != result).zip(function.parameters.iter().copied())
    }

    /// Whether no program can tell if `arguments[index]`, an [`ExprKind::Out`] or [`ExprKind::InOut`], is the place
    /// itself rather than a copy. `is_private` is as for [`Self::is_exclusive`].
    pub fn can_pass_in_place(
        &self,
        arguments: &[ExprId],
        index: usize,
        is_private: impl FnOnce(ExprKind) -> bool,
    ) -> bool {
        let argument = &self.code[arguments[index]];
        let (ExprKind::Out(place) | ExprKind::InOut(place)) = argument.kind else { return false };
        self.code[place].ty == argument.ty && self.is_exclusive(arguments, index, place, is_private)
    }

    /// Whether `place`, in `arguments[index]`, can change during the call only through that argument.
    ///
    /// `is_private` tells whether a local or a global is out of reach of the callee, and of what the other arguments
    /// call. That depends on where the caller keeps it.
    pub fn is_exclusive(
        &self,
        arguments: &[ExprId],
        index: usize,
        place: ExprId,
        is_private: impl FnOnce(ExprKind) -> bool,
    ) -> bool {
        let root = self.code[self.code.root(place)].kind;
        let mut others = arguments.iter().enumerate().filter(|&(other, _)| other != index);
        matches!(root, ExprKind::Local(_) | ExprKind::Global(_))
            && is_private(root)
            && !others.any(|(_, &other)| self.may_write_root(other, root))
    }

    /// Whether evaluating `expr`, or a call that has it as an argument, may write to `local`.
    pub fn may_write(&self, expr: ExprId, local: LocalId) -> bool {
        self.may_write_root(expr, ExprKind::Local(local))
    }

    fn may_write_root(&self, expr: ExprId, root: ExprKind) -> bool {
        let mut found = false;
        self.code.walk_expr(expr, &mut |id| {
            found |= match (self.written_root(id), root) {
                (Some(ExprKind::Local(written)), ExprKind::Local(local)) => written == local,
                (Some(ExprKind::Global(written)), ExprKind::Global(global)) => written == global,
                _ => false,
            }
        });
        found
    }

    /// The root of the place that the node `id` itself may write.
    pub fn written_root(&self, id: ExprId) -> Option<ExprKind> {
        match self.code[id].kind {
            ExprKind::Assign { target, .. }
            | ExprKind::Update { target, .. }
            | ExprKind::Out(target)
            | ExprKind::InOut(target)
            | ExprKind::Reference(target) => Some(self.code[self.code.root(target)].kind),
            _ => None,
        }
    }
}
