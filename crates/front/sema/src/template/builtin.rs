//! The built-in templates as arguments of other templates, and the types of functions, which are only ever that.

use hlslc_hl::names::{numeric_template, object_arguments};
use hlslc_hl::{FunctionId, Numeric, Shape, TemplateArgument, Type, TypeId};
use hlslc_source::Span;
use hlslc_spec::object::{ObjectKind, TemplateParameters};
use hlslc_syntax::ast;

use super::arguments::shown_arguments;
use super::{TemplateValue, Values};
use crate::names::ScopeId;
use crate::{Checked, Checker, Qualified};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum BuiltinTemplate {
    Vector,
    Matrix,
    Object(ObjectKind),
}

impl BuiltinTemplate {
    pub fn named(name: &str) -> Option<Self> {
        let kind = ObjectKind::from_name(name).filter(|kind| kind.parameters() != TemplateParameters::None);
        kind.map(BuiltinTemplate::Object)
    }

    pub fn name(self) -> &'static str {
        match self {
            BuiltinTemplate::Vector => "vector",
            BuiltinTemplate::Matrix => "matrix",
            BuiltinTemplate::Object(kind) => kind.name(),
        }
    }

    pub(super) fn parameter_count(self) -> usize {
        match self {
            BuiltinTemplate::Matrix => 3,
            BuiltinTemplate::Vector | BuiltinTemplate::Object(ObjectKind::RayQuery) => 2,
            BuiltinTemplate::Object(kind) => match kind.parameters() {
                TemplateParameters::None | TemplateParameters::Operands => 0,
                TemplateParameters::Texel | TemplateParameters::Element | TemplateParameters::Value => 1,
                TemplateParameters::TexelAndSamples | TemplateParameters::ElementAndCount => 2,
            },
        }
    }

    /// The template and the arguments that make `ty`.
    pub(super) fn of(ty: Type) -> Option<(Self, Values)> {
        let (template, arguments) = match ty {
            Type::Numeric(numeric @ Numeric { shape: Shape::Vector(_), .. }) => {
                (Self::Vector, numeric_template(numeric)?.1)
            }
            Type::Numeric(numeric) => (Self::Matrix, numeric_template(numeric)?.1),
            Type::Object(object) if object.kind.parameters() != TemplateParameters::None => {
                (Self::Object(object.kind), object_arguments(object))
            }
            _ => return None,
        };
        let value = |argument| match argument {
            TemplateArgument::Type(ty) | TemplateArgument::Const(ty) => TemplateValue::Type(Qualified::plain(ty)),
            TemplateArgument::Integer(value) => TemplateValue::Integer(value),
        };
        Some((template, arguments.into_iter().map(value).collect()))
    }
}

impl Checker<'_> {
    pub fn instantiate_builtin(
        &mut self,
        template: BuiltinTemplate,
        values: &[TemplateValue],
        span: Span,
    ) -> Checked<Qualified> {
        match template {
            BuiltinTemplate::Vector => {
                let (scalar, [length]) = self.numeric_arguments(values, span)?;
                Ok(Qualified::plain(self.numeric_type(scalar, Shape::Vector(length))))
            }
            BuiltinTemplate::Matrix => {
                let (scalar, [rows, columns]) = self.numeric_arguments(values, span)?;
                Ok(Qualified::plain(TypeId::matrix(scalar, rows as u8, columns as u8)))
            }
            BuiltinTemplate::Object(kind) => {
                let name = ast::Name { symbol: self.program.names.intern(kind.name()), span };
                self.undeclared_type(name, Some(values.into()))
            }
        }
    }

    /// `parts` are the result and the parameters. The type is a struct that is never defined, so no value can have it.
    pub fn function_type(&mut self, parts: impl Iterator<Item = Qualified>, span: Span) -> TypeId {
        let parts: Values = parts.map(|part| TemplateValue::Type(Qualified::plain(part.ty))).collect();
        if let Some(&known) = self.declared.templates.function_types.get(&parts) {
            return known;
        }
        let name = ast::Name { symbol: self.program.names.intern("function"), span };
        let (id, ty) = self.in_scope(ScopeId::FILE, |checker| checker.add_struct(checker.owner(), name));
        self.program.types[id].template_arguments = shown_arguments(&parts);
        self.declared.templates.function_types.insert(parts, ty);
        ty
    }

    pub fn type_of_function(&mut self, id: FunctionId, span: Span) -> TypeId {
        let parameters = self.explicit_parameters(id).iter().map(|it| self.program.code.locals[it.local].ty);
        let parts: Vec<_> = [self.program.functions[id].result.ty].into_iter().chain(parameters).collect();
        self.function_type(parts.into_iter().map(Qualified::plain), span)
    }
}
