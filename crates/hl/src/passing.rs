//! How arguments are passed, and when an `out` or `inout` argument can do without its temporary.

use crate::{Direction, ExprId, ExprKind, Function, LocalId, Modifiers, Parameter, Program, Type, TypeId, Types};

impl Types {
    /// Whether an argument or result of type `ty` is a pointer.
    pub fn is_passed_in_memory(&self, ty: TypeId) -> bool {
        matches!(self.get(ty), Type::Array { .. } | Type::Struct(_) | Type::Object(_))
    }
}

impl Program {
    pub fn is_received_by_pointer(&self, parameter: Parameter) -> bool {
        let variable = &self.code.locals[parameter.local];
        parameter.direction != Direction::In
            || self.types.is_passed_in_memory(variable.ty)
            || variable.modifiers.contains(Modifiers::GROUPSHARED)
    }

    /// Whether no program can tell if `arguments[index]`, an [`ExprKind::Out`] or [`ExprKind::InOut`] in a call made by
    /// `caller`, is the place itself rather than a copy: it is part of a local that the callee cannot otherwise reach.
    pub fn can_pass_in_place(&self, caller: Option<&Function>, arguments: &[ExprId], index: usize) -> bool {
        let code = &self.code;
        let (ExprKind::Out(place) | ExprKind::InOut(place)) = code[arguments[index]].kind else { return false };
        let ExprKind::Local(local) = code[code.root(place)].kind else { return false };
        let is_this = caller.is_some_and(|caller| caller.is_method && caller.parameters[0].local == local);
        let is_groupshared = code.locals[local].modifiers.contains(Modifiers::GROUPSHARED);
        let mut others = arguments.iter().enumerate().filter(|&(other, _)| other != index);
        code[place].ty == code[arguments[index]].ty
            && !is_this
            && !is_groupshared
            && !others.any(|(_, &other)| self.may_write(other, local))
    }

    /// Whether evaluating `expr`, or a call that has it as an argument, may write to `local`.
    pub fn may_write(&self, expr: ExprId, local: LocalId) -> bool {
        let mut found = false;
        self.code.walk_expr(expr, &mut |id| {
            found |= matches!(self.written_root(id), Some(ExprKind::Local(written)) if written == local);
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
