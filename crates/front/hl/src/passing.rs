//! How arguments are passed.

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

    /// Whether the place of `argument`, an [`ExprKind::Out`] or [`ExprKind::InOut`], holds just what the parameter does.
    pub fn is_passed_as_it_is(&self, argument: ExprId) -> bool {
        let (ExprKind::Out(place) | ExprKind::InOut(place)) = self.code[argument].kind else { return false };
        self.code[place].ty == self.code[argument].ty && !matches!(self.code[place].kind, ExprKind::BitField { .. })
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
