//! Template arguments: checking them, filling in defaults and binding them to parameters.

use hlslc_hl::{self as hl, Number, TypeId};
use hlslc_source::{Code, List, Span, Symbol};
use hlslc_syntax::ast::{self, BaseType, TemplateArgument, TemplateParameterKind};

use super::{BuiltinTemplate, Pattern, TemplateName, TemplateValue, Values};
use crate::inquiry::Sighting;
use crate::names::{Dependence, Entity, ScopeId, Wanted};
use crate::{Checked, Checker, Qualified};

impl Checker<'_> {
    /// The arguments of a declared template, where a template's bare name may stand for itself.
    pub fn template_arguments(&mut self, written: List<TemplateArgument>) -> Checked<Values> {
        self.ast[written].iter().map(|&argument| self.template_argument(argument)).collect()
    }

    /// Arguments that are all types or constants.
    pub fn template_values(&mut self, written: List<TemplateArgument>) -> Checked<Values> {
        let ast = self.ast;
        let value = |&argument| match (self.template_argument(argument)?, argument) {
            (TemplateValue::Template(template), TemplateArgument::Type(ty)) => {
                self.default_instance(template, self.ast[ty].span).map(TemplateValue::Type)
            }
            (TemplateValue::Enumerator(value, _), _) => Ok(TemplateValue::Integer(value)),
            (value, _) => Ok(value),
        };
        ast[written].iter().map(value).collect()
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
    pub(super) fn template_argument(&mut self, written: TemplateArgument) -> Checked<TemplateValue> {
        let path = match written {
            TemplateArgument::Type(ty) => match self.ast[ty] {
                ast::Type { base, modifiers, dimensions, .. } if modifiers.is_empty() && dimensions.is_empty() => {
                    let builtin = |template| Ok(TemplateValue::Template(TemplateName::Builtin(template)));
                    match base {
                        BaseType::Named(path) => path,
                        BaseType::Vector(arguments) if arguments.is_empty() => return builtin(BuiltinTemplate::Vector),
                        BaseType::Matrix(arguments) if arguments.is_empty() => return builtin(BuiltinTemplate::Matrix),
                        _ => return self.resolve_type(ty).map(TemplateValue::Type),
                    }
                }
                _ => return self.resolve_type(ty).map(TemplateValue::Type),
            },
            TemplateArgument::Value(expr) => match self.ast[expr].kind {
                ast::ExprKind::Path(path) => path,
                _ => return self.check_expr(expr).and_then(|value| self.constant_argument(value)),
            },
        };
        let resolved = self.resolve_path(path, Wanted::Anything)?;
        let builtin =
            || BuiltinTemplate::named(self.text(resolved.name.symbol)).filter(|_| resolved.arguments.is_none());
        match (resolved.entity.or_else(|| builtin().map(Entity::BuiltinTemplate)), written) {
            (Some(Entity::Template(template)), _) => Ok(TemplateValue::Template(TemplateName::Declared(template))),
            (Some(Entity::BuiltinTemplate(template)), _) => {
                Ok(TemplateValue::Template(TemplateName::Builtin(template)))
            }
            (Some(Entity::Tag(_) | Entity::Alias(_)), _) | (None, TemplateArgument::Type(_)) => {
                self.named_type(resolved).map(TemplateValue::Type)
            }
            _ => self.named_value(resolved).and_then(|value| self.constant_argument(value)),
        }
    }

    fn constant_argument(&mut self, value: hl::ExprId) -> Checked<TemplateValue> {
        let (integer, ty) = (self.required_integer(value, "a template argument")?, self.ty(value));
        Ok(if self.is_enum(ty) { TemplateValue::Enumerator(integer, ty) } else { TemplateValue::Integer(integer) })
    }

    /// The type that a template's bare name stands for.
    pub fn default_instance(&mut self, template: TemplateName, span: Span) -> Checked<Qualified> {
        match template {
            TemplateName::Builtin(template) => self.instantiate_builtin(template, &[], span),
            TemplateName::Declared(template) => {
                let has_only_defaults = self.declared.templates[template].default(self.ast, 0).is_some();
                let made = has_only_defaults.then(|| self.instantiate(template, &[], span)).transpose()?;
                made.and_then(Entity::as_type).ok_or_else(|| {
                    let name = self.text(self.ast[self.declared.templates[template].primary.decl].name.symbol);
                    self.error(Code::TemplateArguments, span, format!("'{name}' needs template arguments"))
                })
            }
        }
    }

    /// Binds the first `count` parameters of `pattern` to what is `given` for them, or else to their defaults.
    pub(super) fn bind_parameters(
        &mut self,
        pattern: Pattern,
        count: usize,
        given: &[Option<TemplateValue>],
        span: Span,
    ) -> Checked<(ScopeId, Values)> {
        if given.len() > count {
            return self.fail(Code::TemplateArguments, span, "too many template arguments");
        }
        let (parameters, scope) =
            (&self.ast[pattern.parameters][..count], self.declared.scopes.resume_in_template(pattern.vantage, true));
        let is_alias = matches!(self.ast[pattern.decl].kind, ast::DeclKind::Alias(_));
        let values = self.elsewhere(scope, |checker| {
            let bind = |(index, parameter): (usize, &ast::TemplateParameter)| {
                let value = match (given.get(index).copied().flatten(), parameter.default) {
                    (Some(value), _) => value,
                    (None, Some(default)) => checker.template_argument(default)?,
                    (None, None) => return checker.fail(Code::TemplateArguments, span, "too few template arguments"),
                };
                let (entity, value) =
                    checker.convert_argument(parameter, if is_alias { value } else { value.canonical() }, span)?;
                checker.bind_parameter(parameter, entity);
                Ok(value)
            };
            parameters.iter().enumerate().map(bind).collect::<Checked<_>>()
        })?;
        Ok((scope, values))
    }

    fn bind_parameter(&mut self, parameter: &ast::TemplateParameter, entity: Entity) {
        let name = parameter.name.symbol;
        if name == Symbol::EMPTY {
            return;
        }
        self.observe(parameter.name.span, Sighting::Declared(name, entity));
        self.declared.scopes.bind(self.scope(), name, entity);
        if let TemplateParameterKind::Value(ty) = parameter.kind {
            let dependence = self.type_dependence(ty).max(Dependence::Value);
            self.declared.scopes.set_dependence(self.scope(), name, dependence);
        }
    }

    /// What the parameter's name is to mean, and the value in the one form that identifies it.
    pub(super) fn convert_argument(
        &mut self,
        parameter: &ast::TemplateParameter,
        value: TemplateValue,
        span: Span,
    ) -> Checked<(Entity, TemplateValue)> {
        Ok(match (parameter.kind, value) {
            (TemplateParameterKind::Type, TemplateValue::Type(ty)) => {
                // `#pragma pack_matrix` does not reach a matrix through a parameter.
                let orientation = ty.orientation.or(Some(self.options.orientation));
                (Entity::Alias(Qualified { orientation, ..ty }), value.canonical())
            }
            (TemplateParameterKind::Type, TemplateValue::Template(template)) => {
                let ty = self.default_instance(template, span)?;
                return self.convert_argument(parameter, TemplateValue::Type(ty), span);
            }
            (
                TemplateParameterKind::Value(written),
                TemplateValue::Integer(integer) | TemplateValue::Enumerator(integer, _),
            ) => {
                let ty = self.resolve_type(written)?.ty;
                let number = self.parameter_number(integer, ty, self.ast[written].span)?;
                let converted = match value {
                    TemplateValue::Enumerator(_, own) if own == ty => value,
                    _ if !self.is_enum(ty) => TemplateValue::Integer(number.to_i64()),
                    _ => {
                        let message = format!("this template argument must be a '{}'", self.type_name(ty));
                        return self.fail(Code::TemplateArguments, span, message);
                    }
                };
                (Entity::Constant { bits: number.bits, ty }, converted)
            }
            (TemplateParameterKind::Template, TemplateValue::Template(template)) => match template {
                TemplateName::Declared(template) => (Entity::Template(template), value),
                TemplateName::Builtin(template) => (Entity::BuiltinTemplate(template), value),
            },
            (kind, _) => {
                let expected = match kind {
                    TemplateParameterKind::Type => "a type",
                    TemplateParameterKind::Value(_) => "a constant",
                    TemplateParameterKind::Template => "a template",
                };
                let message = format!("template parameter '{}' needs {expected}", self.text(parameter.name.symbol));
                return self.fail(Code::TemplateArguments, span, message);
            }
        })
    }

    pub(super) fn parameter_number(&mut self, integer: i64, ty: TypeId, span: Span) -> Checked<Number> {
        match self.numeric(ty) {
            Some(hl::Numeric { scalar, shape: hl::Shape::Scalar }) if !scalar.is_float() => {
                Ok(Number::literal(integer).convert(scalar))
            }
            _ => self.fail(
                Code::TemplateArguments,
                span,
                format!("a template parameter cannot have type '{}'", self.type_name(ty)),
            ),
        }
    }
}

/// The arguments as later phases see them, for naming.
pub(super) fn shown_arguments(values: &[TemplateValue]) -> Vec<hl::TemplateArgument> {
    let shown = |value: &TemplateValue| match *value {
        TemplateValue::Type(qualified) if qualified.is_const => hl::TemplateArgument::Const(qualified.ty),
        TemplateValue::Type(qualified) => hl::TemplateArgument::Type(qualified.ty),
        TemplateValue::Integer(integer) | TemplateValue::Enumerator(integer, _) => {
            hl::TemplateArgument::Integer(integer)
        }
        TemplateValue::Template(template) => hl::TemplateArgument::Integer(match template {
            TemplateName::Declared(template) => template.index() as i64,
            TemplateName::Builtin(BuiltinTemplate::Vector) => -1,
            TemplateName::Builtin(BuiltinTemplate::Matrix) => -2,
            TemplateName::Builtin(BuiltinTemplate::Object(kind)) => -3 - kind as i64,
        }),
    };
    values.iter().map(shown).collect()
}
