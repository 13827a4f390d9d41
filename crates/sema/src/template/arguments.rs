//! Template arguments: checking them, filling in defaults and binding them to parameters.

use hlslc_hl::{self as hl, Number, TypeId};
use hlslc_source::{List, Span, Symbol};
use hlslc_syntax::ast::{self, BaseType, TemplateArgument, TemplateParameterKind};

use super::{Pattern, TemplateId, TemplateValue, Values};
use crate::names::{Entity, Resolved, ScopeId, Wanted};
use crate::{Checked, Checker, Qualified};

impl Checker<'_> {
    pub fn template_values(&mut self, written: List<TemplateArgument>) -> Checked<Values> {
        self.ast[written].iter().map(|&argument| self.template_value(argument)).collect()
    }

    /// The arguments of a built-in template, which needs complete types.
    pub fn builtin_template_values(&mut self, written: List<TemplateArgument>) -> Checked<Values> {
        let values = self.template_values(written)?;
        for (argument, value) in self.ast[written].iter().zip(&values) {
            if let (&TemplateArgument::Type(written), TemplateValue::Type(qualified)) = (argument, value) {
                self.require_complete(qualified.ty, self.ast[written].span)?;
                self.check_type_depth(self.type_depth(qualified.ty), self.ast[written].span)?;
            }
        }
        Ok(values)
    }

    /// The parser cannot tell whether a name that depends on a parameter is a type, so either form may be either.
    fn template_value(&mut self, written: TemplateArgument) -> Checked<TemplateValue> {
        let path = match written {
            TemplateArgument::Type(ty) => match self.ast[ty] {
                ast::Type { base: BaseType::Named(path), modifiers, dimensions, .. }
                    if modifiers.is_empty() && dimensions.is_empty() =>
                {
                    path
                }
                _ => return self.resolve_type(ty).map(TemplateValue::Type),
            },
            TemplateArgument::Value(expr) => match self.ast[expr].kind {
                ast::ExprKind::Path(path) => path,
                _ => return self.integer_value(expr, "a template argument").map(TemplateValue::Integer),
            },
        };
        let resolved = self.resolve_path(path, Wanted::Anything)?;
        match (resolved.entity, written) {
            (Some(Entity::Template(template)), _) => Ok(TemplateValue::Template(template)),
            (Some(Entity::Tag(_) | Entity::Alias(_)), _) | (None, TemplateArgument::Type(_)) => {
                self.named_type(resolved).map(TemplateValue::Type)
            }
            _ => {
                let value = self.named_value(resolved)?;
                self.required_integer(value, "a template argument").map(TemplateValue::Integer)
            }
        }
    }

    pub fn has_only_defaults(&self, template: TemplateId) -> bool {
        self.ast[self.templates[template].first.parameters].iter().all(|parameter| parameter.default.is_some())
    }

    /// Binds each parameter of `pattern` to what is `given` for it, or else to its default.
    pub(super) fn bind_parameters(
        &mut self,
        pattern: Pattern,
        given: &[Option<TemplateValue>],
        span: Span,
    ) -> Checked<(ScopeId, Values)> {
        let parameters = &self.ast[pattern.parameters];
        if given.len() > parameters.len() {
            return self.fail("template-arguments", span, "too many template arguments");
        }
        let scope = self.scopes.add_template_block(pattern.scope, pattern.horizon);
        let values = self.elsewhere(scope, |checker| {
            let bind = |(index, parameter): (usize, &ast::TemplateParameter)| {
                let value = match (given.get(index).copied().flatten(), parameter.default) {
                    (Some(value), _) => value,
                    (None, Some(default)) => checker.template_value(default)?,
                    (None, None) => return checker.fail("template-arguments", span, "too few template arguments"),
                };
                checker.bind_parameter(parameter, value, span)
            };
            parameters.iter().enumerate().map(bind).collect::<Checked<_>>()
        })?;
        Ok((scope, values))
    }

    /// Returns the value in the one form that identifies it.
    fn bind_parameter(
        &mut self,
        parameter: &ast::TemplateParameter,
        value: TemplateValue,
        span: Span,
    ) -> Checked<TemplateValue> {
        let (entity, value) = match (parameter.kind, value) {
            (TemplateParameterKind::Type, TemplateValue::Type(Qualified { ty, is_const, .. })) => {
                let canonical = Qualified { is_const, ..Qualified::plain(ty) };
                // `#pragma pack_matrix` does not reach a matrix through a parameter.
                let orientation = Some(self.options.orientation);
                (Entity::Alias(Qualified { orientation, ..canonical }), TemplateValue::Type(canonical))
            }
            (TemplateParameterKind::Type, TemplateValue::Template(template)) if self.has_only_defaults(template) => {
                let resolved = Resolved::simple(Some(Entity::Template(template)), ast::Name { span, ..parameter.name });
                let ty = self.named_type(resolved)?;
                return self.bind_parameter(parameter, TemplateValue::Type(ty), span);
            }
            (TemplateParameterKind::Value(written), TemplateValue::Integer(integer)) => {
                let ty = self.resolve_type(written)?.ty;
                let number = self.parameter_number(integer, ty, self.ast[written].span)?;
                (Entity::Constant { bits: number.bits, ty }, TemplateValue::Integer(number.to_i64()))
            }
            (TemplateParameterKind::Template, TemplateValue::Template(template)) => (Entity::Template(template), value),
            (kind, _) => {
                let expected = match kind {
                    TemplateParameterKind::Type => "a type",
                    TemplateParameterKind::Value(_) => "a constant",
                    TemplateParameterKind::Template => "a template",
                };
                let message = format!("template parameter '{}' needs {expected}", self.text(parameter.name.symbol));
                return self.fail("template-arguments", span, message);
            }
        };
        if parameter.name.symbol != Symbol::EMPTY {
            self.scopes.bind(self.scope, parameter.name.symbol, entity);
        }
        Ok(value)
    }

    pub(super) fn parameter_number(&mut self, integer: i64, ty: TypeId, span: Span) -> Checked<Number> {
        match self.numeric(ty) {
            Some(hl::Numeric { scalar, shape: hl::Shape::Scalar }) if !scalar.is_float() => {
                Ok(Number::literal(integer).convert(scalar))
            }
            _ => self.fail(
                "template-arguments",
                span,
                format!("a template parameter cannot have type '{}'", self.type_name(ty)),
            ),
        }
    }
}

/// The arguments as later phases see them, for naming.
pub(super) fn shown_arguments(values: &[TemplateValue]) -> Vec<hl::TemplateArgument> {
    let shown = |value: &TemplateValue| match *value {
        TemplateValue::Type(qualified) => hl::TemplateArgument::Type(qualified.ty),
        TemplateValue::Integer(integer) => hl::TemplateArgument::Integer(integer),
        TemplateValue::Template(template) => hl::TemplateArgument::Integer(template.index() as i64),
    };
    values.iter().map(shown).collect()
}
