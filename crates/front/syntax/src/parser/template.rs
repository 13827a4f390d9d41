//! Template headers and arguments.

use hlslc_preprocess::TokenKind;
use hlslc_source::{Code, Diagnostic, List, Symbol};
use hlslc_spec::HlslVersion;

use super::declaration::Place;
use super::name::QualifiedName;
use super::{Items, Parsed, Parser};
use crate::ast::{Attribute, DeclId, DeclKind, Name, TemplateArgument, TemplateParameter, TemplateParameterKind};
use crate::scopes::{Meaning, ScopeKind};
use crate::words::{Keyword, Word};

impl Parser<'_> {
    pub(super) fn template(
        &mut self,
        place: Place,
        attributes: List<Attribute>,
        into: &mut Items<DeclId>,
    ) -> Parsed<()> {
        self.require_version(HlslVersion::V2021, "templates")?;
        let first = self.advance();
        let (declaration, kind) = if self.at(TokenKind::Less) {
            self.in_template_scope(|this| {
                let parameters = this.template_parameters()?;
                let declaration = this.templated_declaration(place, attributes)?;
                Ok((declaration, DeclKind::Template { parameters, declaration }))
            })?
        } else {
            let declaration = self.templated_declaration(place, attributes)?;
            (declaration, DeclKind::Instantiation(declaration))
        };
        let template = self.plain_declaration(first, self.ast[declaration].name, kind);
        into.push(self.ast.decls.push(template));
        Ok(())
    }

    fn templated_declaration(&mut self, place: Place, attributes: List<Attribute>) -> Parsed<DeclId> {
        let (attributes, first, mut declared) = (self.more_attributes(attributes)?, self.token(), Items::new());
        let is_typedef = self.at_keyword(Keyword::Typedef);
        self.nested(|this| this.declaration(place, attributes, &mut declared))?;
        match declared[..] {
            [only] if !is_typedef => Ok(only),
            [_] => {
                Err(self.error(Code::InvalidTemplate, first.span(), "a typedef cannot be a template; write 'using'"))
            }
            _ => Err(self.error(Code::MisplacedDeclaration, first.span(), "a template must declare exactly one name")),
        }
    }

    fn template_parameters(&mut self) -> Parsed<List<TemplateParameter>> {
        self.expect(TokenKind::Less)?;
        let parameters = self.comma_list(TokenKind::Greater, Self::template_parameter)?;
        Ok(self.ast.template_parameters.add(parameters))
    }

    fn template_parameter(&mut self) -> Parsed<TemplateParameter> {
        let is_template = self.eat_keyword(Keyword::Template);
        if is_template {
            self.in_template_scope(Self::template_parameters)?;
        }
        // `typename T::Kind value` is a value of a dependent type.
        let is_type = matches!(self.keyword(), Some(Keyword::Typename | Keyword::Class))
            && self.peek_name(self.position + 1).1 <= self.position + 2;
        self.advance_if(is_type);
        let (kind, meaning) = match (is_template, is_type) {
            (true, true) => (TemplateParameterKind::Template, Meaning::TypeTemplate(None)),
            (true, false) => return Err(self.expected("'class'")),
            (false, true) => (TemplateParameterKind::Type, Meaning::Type(None)),
            (false, false) => (TemplateParameterKind::Value(self.type_name()?), Meaning::Value),
        };
        if self.at(TokenKind::Ellipsis) {
            return Err(self.unsupported("variadic templates"));
        }
        let name = self.optional_name()?;
        let default = match self.eat(TokenKind::Equal) {
            false => None,
            true if is_type => Some(TemplateArgument::Type(self.type_name()?)),
            true => Some(TemplateArgument::Value(self.conditional()?)),
        };
        self.refuse_shadowing(name);
        self.scopes.template_parameters.extend(Some(name).filter(|name| name.symbol != Symbol::EMPTY));
        self.declare_in(self.scopes.current, name, meaning);
        Ok(TemplateParameter { name, kind, default })
    }

    pub(super) fn template_arguments(&mut self) -> Parsed<List<TemplateArgument>> {
        self.expect(TokenKind::Less)?;
        let arguments = self.comma_list(TokenKind::Greater, |this| {
            if !this.is_type_at(this.position) && !this.is_function_type_at(this.position) {
                return this.conditional().map(TemplateArgument::Value);
            }
            let ty = this.type_name()?;
            this.type_with_parameters(ty).map(TemplateArgument::Type)
        })?;
        Ok(self.ast.template_arguments.add(arguments))
    }

    fn in_template_scope<T>(&mut self, parse: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.scopes.template_parameters.len();
        let parsed = self.in_new_scope(ScopeKind::Template, parse);
        self.scopes.template_parameters.truncate(outer);
        parsed
    }

    pub(super) fn template_parameter_named(&self, symbol: Symbol) -> Option<Name> {
        self.scopes.template_parameters.iter().find(|parameter| parameter.symbol == symbol).copied()
    }

    /// Nothing in a template may take the name of one of its parameters.
    #[inline]
    pub(super) fn refuse_shadowing(&mut self, name: Name) {
        if let Some(parameter) = self.template_parameter_named(name.symbol) {
            let message = format!("'{}' already names a template parameter", self.names.text(name.symbol));
            let error = Diagnostic::error(Code::Redefinition, name.span, message);
            self.diagnostics.report(error.with_label(parameter.span, "the parameter is declared here"));
        }
    }

    /// The index of the last `::` of the name just read from `start`, if what comes before it depends on a parameter.
    fn dependent_qualifier_end(&self, start: usize, last: Name) -> Option<usize> {
        let is_last =
            |index: usize| self.tokens[index].symbol == last.symbol && self.tokens[index].start == last.span.start;
        let end = (start..self.position).find(|&index| is_last(index))?.checked_sub(1)?;
        let mut qualifier = self.tokens.get(start..end)?.iter();
        qualifier.any(|token| self.template_parameter_named(token.symbol).is_some()).then_some(end)
    }

    /// As in C++, a member of a type that depends on a parameter must be said to be a type or a template.
    pub(super) fn require_disambiguation(&mut self, name: &QualifiedName, start: usize, says_type: bool) -> Parsed<()> {
        let last = name.segments[name.segments.len() - 1];
        let Some(end) = self.dependent_qualifier_end(start, last.name) else { return Ok(()) };
        // The template's own members are known without help.
        let is_own = self.template_parameter_named(name.segments[0].name.symbol).is_none()
            && self.scopes.find(last.name.symbol, true).is_some();
        let keyword = match last.arguments {
            _ if is_own => return Ok(()),
            Some(_) if self.word_at(end) != Word::Keyword(Keyword::Template) => "template",
            _ if !says_type && self.is_name_at(self.position) => "typename",
            _ => return Ok(()),
        };
        let member = self.names.text(last.name.symbol);
        let message = format!("'{member}' depends on a template parameter, so it needs the keyword '{keyword}'");
        Err(self.error(Code::DependentName, last.name.span, message))
    }
}
