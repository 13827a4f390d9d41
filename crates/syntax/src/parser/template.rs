//! Template headers and arguments.

use hlslc_preprocess::TokenKind;
use hlslc_source::List;
use hlslc_spec::HlslVersion;

use super::declaration::Place;
use super::{Items, Parsed, Parser};
use crate::ast::{Attribute, DeclId, DeclKind, TemplateArgument, TemplateParameter, TemplateParameterKind};
use crate::scopes::{Meaning, ScopeKind};
use crate::words::Keyword;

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
            self.in_new_scope(ScopeKind::Template, |this| {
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
        self.nested(|this| this.declaration(place, attributes, &mut declared))?;
        match declared[..] {
            [only] => Ok(only),
            _ => Err(self.error("misplaced-declaration", first.span(), "a template must declare exactly one name")),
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
            self.in_new_scope(ScopeKind::Template, Self::template_parameters)?;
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
        self.declare_in(self.scopes.current, name, meaning);
        Ok(TemplateParameter { name, kind, default })
    }

    pub(super) fn template_arguments(&mut self) -> Parsed<List<TemplateArgument>> {
        self.expect(TokenKind::Less)?;
        let arguments = self.comma_list(TokenKind::Greater, |this| match this.is_type_at(this.position) {
            true => this.type_name().map(TemplateArgument::Type),
            false => this.conditional().map(TemplateArgument::Value),
        })?;
        Ok(self.ast.template_arguments.add(arguments))
    }
}
