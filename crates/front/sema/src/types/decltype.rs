//! `__decltype`, and the other operands that are never evaluated.

use hlslc_hl::{self as hl, Coherence, Direction, ExprId, ExprKind, Modifiers, Storage};
use hlslc_source::Span;
use hlslc_syntax::ast;

use super::Qualified;
use crate::{Checked, Checker};

/// Whether the expression being checked will run.
#[derive(Default)]
pub(crate) struct Evaluation {
    is_unevaluated: bool,
    /// The whole operand of `__decltype`.
    typed_call: Option<Span>,
}

impl Checker<'_> {
    /// Whether this is the operand of `sizeof` or `__decltype`.
    pub fn is_unevaluated(&self) -> bool {
        self.frame.evaluation.is_unevaluated
    }

    /// Whether only the type of the call at `span` is asked for, so that its result need not be defined.
    pub fn is_typed_call(&self, span: Span) -> bool {
        self.frame.evaluation.typed_call == Some(span)
    }
    /// Calls in what `step` checks are not made, and instantiate no bodies.
    pub fn unevaluated<T>(&mut self, step: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.frame.evaluation.is_unevaluated, true);
        let result = step(self);
        self.frame.evaluation.is_unevaluated = outer;
        result
    }

    /// As in C++: a name has the type that it is declared with, and any other place is a reference.
    pub fn declared_type(&mut self, written: ast::ExprId) -> Checked<Qualified> {
        use ast::ExprKind::{Member, MemberPath, Name, Path};
        if let Some(function) = self.named_function(written)? {
            return Ok(Qualified::plain(self.type_of_function(function, self.ast[written].span)));
        }
        let outer = self.frame.evaluation.typed_call.replace(self.without_parentheses(written).span);
        let value = self.unevaluated(|checker| checker.check_expr(written));
        self.frame.evaluation.typed_call = outer;
        let (value, is_name) =
            (value?, matches!(self.ast[written].kind, Name(_) | Path(_) | Member { .. } | MemberPath { .. }));
        if let Some(declared) = self.variable_named(value).filter(|_| is_name) {
            return Ok(declared);
        }
        let (ty, is_reference) = (self.ty(value), self.is_lvalue(value));
        let root = self.variable_named(self.program.code.root(value)).filter(|_| self.program.types.has_object(ty));
        Ok(Qualified {
            orientation: self.program.declared_orientation(value).filter(|_| self.is_matrix_or_array_of_them(ty)),
            is_const: is_reference && self.is_const_place(value),
            is_reference,
            coherence: root.map_or(Coherence::None, |root| root.coherence),
            ..Qualified::plain(ty)
        })
    }

    fn variable_named(&self, value: ExprId) -> Option<Qualified> {
        let (variable, is_uniform, is_reference) = match self.kind(value) {
            ExprKind::Local(local) => {
                let mut parameters = self.frame.function().into_iter().flat_map(|id| self.explicit_parameters(id));
                let is_output =
                    parameters.any(|parameter| parameter.local == local && parameter.direction != Direction::In);
                (&self.program.code.locals[local], false, is_output)
            }
            ExprKind::Global(global) => {
                let hl::Global { variable, storage, .. } = &self.program.globals[global];
                (variable, matches!(storage, Storage::Uniform(_)) && !self.program.types.has_object(variable.ty), false)
            }
            ExprKind::Member { base, field } => {
                (&self.program.types.as_struct(self.ty(base))?.fields[field as usize].variable, false, false)
            }
            ExprKind::BitField { .. } => return Some(Qualified::plain(self.ty(value))),
            _ => return None,
        };
        Some(Qualified {
            orientation: self.is_matrix_or_array_of_them(variable.ty).then_some(variable.storing.orientation),
            normalization: variable.storing.normalization,
            is_const: is_uniform || variable.modifiers.contains(Modifiers::CONST),
            is_reference,
            ty: variable.ty,
            coherence: variable.modifiers.coherence(),
        })
    }

    pub fn is_lvalue(&self, value: ExprId) -> bool {
        match self.kind(value) {
            ExprKind::Local(_) | ExprKind::Global(_) | ExprKind::ResourceElement { .. } | ExprKind::ViewContents(_) => {
                true
            }
            ExprKind::Index { base, .. } => self.numeric(self.ty(base)).is_some() || self.is_lvalue(base),
            ExprKind::Swizzle { base, components } => !components.has_repeats() && self.is_lvalue(base),
            ExprKind::Member { base, .. } | ExprKind::BitField { unit: base, .. } => self.is_lvalue(base),
            ExprKind::Update { yields_old, .. } => !yields_old,
            _ => false,
        }
    }
}
