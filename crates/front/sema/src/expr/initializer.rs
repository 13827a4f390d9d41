//! Initialisers, constructors and casts.

use hlslc_hl::{Coherence, ExprId, ExprKind, Type, TypeId};
use hlslc_source::{Code, List, Span};
use hlslc_syntax::ast;

use crate::types::Qualified;
use crate::{Checked, Checker};

impl Checker<'_> {
    /// The value of a variable declared as `ty`. For an array without a length, its type has one.
    pub fn check_initializer(&mut self, written: ast::ExprId, ty: TypeId, name: Span) -> Checked<ExprId> {
        let ast::Expr { kind, span } = self.ast[written];
        let ast::ExprKind::InitializerList(items) = kind else {
            let value = self.check_expr(written)?;
            self.lint_initializer(written, value);
            return if self.ty(value) == ty { Ok(value) } else { self.convert_at(value, ty, name) };
        };
        let mut parts = Vec::with_capacity(items.len());
        self.check_list_items(items, &mut parts)?;
        if let ([only], TypeId::STRING) = (&parts[..], ty) {
            return self.convert(*only, ty);
        }
        let count = self.count_elements(&parts)?;
        let ty = match self.program.types.get(ty) {
            Type::Array { element, length: None } => {
                let each = self.padded_count(element);
                let length = count.div_ceil(each.max(1)).clamp(1, u32::MAX.into());
                self.program.types.intern(Type::Array { element, length: Some(length as u32) })
            }
            _ => ty,
        };
        self.require_element_count(count, ty, span)?;
        self.construct(&mut parts, ty, span)
    }

    /// Inner braces mean nothing in HLSL.
    pub fn check_list_items(&mut self, items: List<ast::ExprId>, parts: &mut Vec<ExprId>) -> Checked<()> {
        let mut outcome = Ok(());
        for &item in &self.ast[items] {
            let checked = match self.ast[item].kind {
                ast::ExprKind::InitializerList(inner) => self.check_list_items(inner, parts),
                _ => self.check_expr(item).map(|part| parts.push(part)),
            };
            outcome = outcome.and(checked);
        }
        outcome
    }

    fn count_elements(&mut self, parts: &[ExprId]) -> Checked<u64> {
        let mut count = 0u64;
        for &part in parts {
            let ty = self.ty(part);
            if matches!(ty, TypeId::VOID | TypeId::STRING) {
                return self.fail(
                    Code::NoConversion,
                    self.span(part),
                    format!("'{}' has no elements", self.type_name(ty)),
                );
            }
            count = count.saturating_add(self.element_count(ty));
        }
        Ok(count)
    }

    fn require_element_count(&mut self, given: u64, ty: TypeId, span: Span) -> Checked<()> {
        let needed = self.element_count(ty);
        if (given == needed || given == self.padded_count(ty)) && given < u32::MAX.into() {
            return Ok(());
        }
        let amount = if given < needed { "few" } else { "many" };
        let message = format!("too {amount} elements for '{}': expected {needed}, found {given}", self.type_name(ty));
        self.fail(Code::ElementCount, span, message)
    }

    pub(super) fn check_constructor(
        &mut self,
        ty: ast::TypeId,
        arguments: List<ast::ExprId>,
        span: Span,
    ) -> Checked<ExprId> {
        let ty = self.cast_type(ty);
        let mut arguments = self.check_arguments(arguments)?;
        self.call_constructor(ty?, &mut arguments, span)
    }

    pub(super) fn call_constructor(
        &mut self,
        spelled: Qualified,
        arguments: &mut [ExprId],
        span: Span,
    ) -> Checked<ExprId> {
        let ty = spelled.ty;
        self.require_complete(ty, span)?;
        if arguments.is_empty()
            && let Some(empty) = self.empty_hit_object(ty, span)
        {
            return Ok(empty);
        }
        if self.numeric(ty).is_none() && (arguments.len() != 1 || matches!(ty, TypeId::VOID | TypeId::STRING)) {
            let message = format!("'{}' has no constructor; only numeric types do", self.type_name(ty));
            return self.fail(Code::NoConstructor, span, message);
        }
        let count = self.count_elements(arguments)?;
        self.require_element_count(count, ty, span)?;
        let (only, value) = (arguments.first().copied(), self.construct(arguments, ty, span)?);
        Ok(self.as_spelled(value, only, spelled))
    }

    /// Completes the `value` of a cast or a constructor, which may be its `operand` itself.
    fn as_spelled(&mut self, value: ExprId, operand: Option<ExprId>, spelled: Qualified) -> ExprId {
        if self.is_matrix_or_array_of_them(spelled.ty) {
            self.program.cast_orientations.insert(value, spelled.orientation);
        }
        if spelled.coherence != Coherence::None {
            return self.held_as(value, spelled);
        }
        if operand == Some(value) { self.as_value(value) } else { value }
    }

    pub(super) fn check_cast(&mut self, ty: ast::TypeId, operand: ast::ExprId, span: Span) -> Checked<ExprId> {
        let spelled = self.cast_type(ty).and_then(|it| self.require_complete(it.ty, self.ast[ty].span).map(|()| it));
        let operand = self.check_expr(operand);
        let (spelled, operand) = (spelled?, operand?);
        let ty = spelled.ty;
        if ty != TypeId::VOID {
            let converted = self.user_conversion(operand, ty, span);
            let value = converted.unwrap_or_else(|| self.convert_explicitly(operand, ty, span))?;
            return Ok(self.as_spelled(value, Some(operand), spelled));
        }
        let (operand, none) = (self.settle(operand), self.nothing(span));
        Ok(self.add(ExprKind::Sequence(operand, none), ty, span))
    }
}
