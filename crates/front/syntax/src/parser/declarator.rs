//! Declarations that start with a type: variables, functions, parameters and typedefs.

use hlslc_preprocess::{Token, TokenKind};
use hlslc_source::{Code, List, Reported, Symbol};

use super::declaration::Place;
use super::name::{Expecting, Qualifier};
use super::specifier::Specifiers;
use super::{Items, Parsed, Parser};
use crate::ast::{
    Attribute, Decl, DeclId, DeclKind, Function, Modifiers, Name, Parameter, PathId, TemplateArgument, Variable,
};
use crate::scopes::{Meaning, ScopeId, ScopeKind};
use crate::words::{Keyword, Word};

/// The name being declared, with its qualifier and template arguments.
#[derive(Clone, Copy)]
pub(super) struct DeclaredName {
    pub name: Name,
    pub qualifier: Option<PathId>,
    pub specialization: Option<List<TemplateArgument>>,
    /// The scope that the qualifier names.
    pub owner: Option<ScopeId>,
    /// What the name meant before.
    pub meaning: Meaning,
}

impl DeclaredName {
    pub fn unqualified(name: Name) -> Self {
        DeclaredName { name, qualifier: None, specialization: None, owner: None, meaning: Meaning::Value }
    }

    /// Whether it brings a name into the current scope.
    pub fn is_new(&self) -> bool {
        self.qualifier.is_none() && self.specialization.is_none()
    }

    pub fn apply_to(self, declaration: Decl) -> Decl {
        Decl { qualifier: self.qualifier, specialization: self.specialization, ..declaration }
    }
}

impl Parser<'_> {
    pub(super) fn declared_name(&mut self, expecting: Expecting) -> Parsed<DeclaredName> {
        let mut name = self.qualified_name(expecting)?;
        let last = name.segments.remove(name.segments.len() - 1);
        let (qualifier, owner) = match name.qualifier {
            Qualifier::None => (None, None),
            Qualifier::Scope(owner) => (Some(self.add_path(name.root, &name.segments)), owner),
        };
        Ok(DeclaredName { name: last.name, qualifier, specialization: last.arguments, owner, meaning: name.meaning })
    }

    /// A scope in which the members of `owner`, and of the scopes around it, are seen.
    pub(super) fn scope_within(&mut self, owner: Option<ScopeId>, kind: ScopeKind) -> ScopeId {
        let scope = self.scopes.create(kind);
        let owners: Items<_> = owner.into_iter().flat_map(|owner| self.scopes.chain(owner)).collect();
        let shared: Items<_> = if owners.is_empty() { Items::new() } else { self.scopes.chain(scope).collect() };
        for owner in owners.into_iter().filter(|owner| !shared.contains(owner)) {
            self.scopes.import(scope, owner);
        }
        scope
    }

    /// The meaning of a type being declared here.
    pub(super) fn type_meaning(&self, members: Option<ScopeId>) -> Meaning {
        if self.scopes.is_in_template_header() { Meaning::TypeTemplate(members) } else { Meaning::Type(members) }
    }

    fn declare_value(&mut self, name: DeclaredName) {
        if name.is_new() {
            let meaning = if self.scopes.is_in_template_header() { Meaning::ValueTemplate } else { Meaning::Value };
            self.refuse_shadowing(name.name);
            self.declare(name.name, meaning);
        }
    }

    pub(super) fn typed_declaration(
        &mut self,
        place: Place,
        attributes: List<Attribute>,
        into: &mut Items<DeclId>,
    ) -> Parsed<()> {
        let first = self.token();
        let follows_name =
            matches!(self.kind_at(self.position + 1), TokenKind::OpenParen | TokenKind::OpenBrace | TokenKind::Equal);
        if follows_name && self.is_plain_value_at(self.position) {
            let message = format!("the declaration of '{}' needs a type", first.text(self.names));
            return Err(self.error_here(Code::MissingType, message));
        }
        let specifiers = if self.at_conversion_operator() {
            self.empty_specifiers(attributes)
        } else {
            self.specifiers(attributes)?
        };
        into.extend(specifiers.declared);
        if self.at(TokenKind::Semicolon) {
            into.extend(self.anonymous_member(place, first, &specifiers));
            if specifiers.declared.is_none() {
                self.diagnostics.warning(
                    Code::MissingDeclarations,
                    specifiers.ty.span,
                    "declaration does not declare anything",
                );
            }
            return self.expect(TokenKind::Semicolon);
        }
        loop {
            let name = self.declarator_name(place)?;
            let is_conversion = name.name.symbol == Symbol::EMPTY && self.at(TokenKind::Identifier);
            if !specifiers.is_typedef && (self.at(TokenKind::OpenParen) || is_conversion) {
                let (function, has_body) = self.function(place, first, &specifiers, name)?;
                into.push(function);
                if has_body {
                    return Ok(());
                }
            } else {
                into.extend(self.variable(place, first, &specifiers, name)?);
            }
            if !self.eat(TokenKind::Comma) {
                return self.expect(TokenKind::Semicolon);
            }
        }
    }

    /// The unnamed field that `struct { ... };` declares inside another struct.
    fn anonymous_member(&mut self, place: Place, first: Token, specifiers: &Specifiers) -> Option<DeclId> {
        let Decl { kind, name, .. } = self.ast[specifiers.declared?];
        if place != Place::Record || name.symbol != Symbol::EMPTY || !matches!(kind, DeclKind::Record(_)) {
            return None;
        }
        let field = Variable { ty: self.ast.types.push(specifiers.ty), initializer: None, bit_width: None };
        let name = Name { span: specifiers.ty.span, ..name };
        let declaration = self.plain_declaration(first, name, DeclKind::Variable(field));
        Some(self.ast.decls.push(declaration))
    }

    /// `operator type` or `Owner::operator type`, which no return type precedes.
    fn at_conversion_operator(&mut self) -> bool {
        let operator = Word::Keyword(Keyword::Operator);
        if self.word_at(self.position) == operator {
            return true;
        }
        let is_qualified = self.next_is(TokenKind::ColonColon) || self.next_is(TokenKind::Less);
        is_qualified && {
            let end = self.peek_name(self.position).1;
            self.word_at(end.saturating_sub(1)) == operator
        }
    }

    fn declarator_name(&mut self, place: Place) -> Parsed<DeclaredName> {
        if self.is_plain_value_at(self.position) {
            return self.any_word().map(DeclaredName::unqualified);
        }
        self.refuse_indirection()?;
        if place == Place::Record && self.at(TokenKind::Colon) {
            return Ok(DeclaredName::unqualified(self.no_name()));
        }
        if self.at(TokenKind::OpenParen)
            && self.is_name_at(self.position + 1)
            && self.peek_name(self.position + 1).0 == Meaning::Value
        {
            self.advance();
            return self.enclosed(TokenKind::CloseParen, |this| this.declared_name(Expecting::Declarator));
        }
        self.declared_name(Expecting::Declarator)
    }

    /// The rest of a variable or typedef. An effect object declares nothing.
    fn variable(
        &mut self,
        place: Place,
        first: Token,
        specifiers: &Specifiers,
        name: DeclaredName,
    ) -> Parsed<Option<DeclId>> {
        let ty = self.type_with_dimensions(specifiers.ty)?;
        let ty = if specifiers.is_typedef { self.type_with_parameters(ty)? } else { ty };
        let attributes = self.more_attributes(specifiers.attributes)?;
        let bit_width = if place == Place::Record && self.at_bit_width() { Some(self.bit_width()?) } else { None };
        let annotations = self.annotations()?;
        let kind = if specifiers.is_typedef {
            self.refuse_shadowing(name.name);
            self.declare(name.name, Meaning::Type(specifiers.members));
            DeclKind::Alias(ty)
        } else {
            // In `struct S {} float3 next;` a variable `float3` would hide the type from the rest of the file.
            if !self.is_name_at(self.position) {
                self.declare_value(name);
            }
            self.skip_effect_annotation()?;
            self.skip_effect_state()?;
            let initializer = match name.owner {
                None => self.optional_initializer()?,
                owner => {
                    let scope = self.scope_within(owner, ScopeKind::Block);
                    self.in_scope(scope, Self::optional_initializer)?
                }
            };
            DeclKind::Variable(Variable { ty, initializer, bit_width })
        };
        if specifiers.is_effect_object {
            self.ignore_effect(name.name.span, "effect object");
            return Ok(None);
        }
        let declaration = Decl { attributes, annotations, ..self.plain_declaration(first, name.name, kind) };
        Ok(Some(self.ast.decls.push(name.apply_to(declaration))))
    }

    pub(super) fn condition_variable(&mut self) -> Parsed<DeclId> {
        let first = self.token();
        let ty = self.plain_specifiers()?.ty;
        let name = self.name()?;
        let ty = self.type_with_dimensions(ty)?;
        self.declare(name, Meaning::Value);
        let Some(initializer) = self.optional_initializer()? else { return Err(self.missing(TokenKind::Equal)) };
        let kind = DeclKind::Variable(Variable { ty, initializer: Some(initializer), bit_width: None });
        Ok(self.ast.decls.push(self.plain_declaration(first, name, kind)))
    }

    /// The rest of a function, and whether that included a body.
    fn function(
        &mut self,
        place: Place,
        first: Token,
        specifiers: &Specifiers,
        name: DeclaredName,
    ) -> Parsed<(DeclId, bool)> {
        self.declare_value(name);
        let scope = self.scope_within(name.owner, ScopeKind::Block);
        let function = self.in_scope(scope, |this| this.signature(specifiers, name.name))?;
        let attributes = self.more_attributes(specifiers.attributes)?;
        let annotations = self.annotations()?;
        let declaration = self.plain_declaration(first, name.name, DeclKind::Function(function));
        let id = self.ast.decls.push(name.apply_to(Decl { attributes, annotations, ..declaration }));
        self.ast.function_count += 1;
        let has_body = self.at(TokenKind::OpenBrace);
        match place {
            _ if !has_body => {}
            Place::Block => {
                self.has_met_next_function = self.lacks_closing_brace();
                if self.has_met_next_function && self.has_lost_to_quote('}') {
                    return Err(Reported);
                }
                return Err(self.error_here(Code::MisplacedDeclaration, "function definition is not allowed here"));
            }
            Place::Record => self.defer_body(id, scope),
            Place::Namespace => self.function_body(id, scope)?,
        }
        Ok((id, has_body))
    }

    pub(super) fn function_body(&mut self, function: DeclId, scope: ScopeId) -> Parsed<()> {
        let body = self.in_scope(scope, Self::body)?;
        let end = self.previous_span();
        let declaration = &mut self.ast.decls[function];
        declaration.span = declaration.span.to(end);
        if let DeclKind::Function(function) = &mut declaration.kind {
            function.body = Some(body);
        }
        Ok(())
    }

    fn signature(&mut self, specifiers: &Specifiers, name: Name) -> Parsed<Function> {
        let is_conversion = name.symbol == Symbol::EMPTY;
        let result = if is_conversion { self.plain_specifiers()?.ty } else { specifiers.ty };
        let parameters = self.parameters()?;
        let is_const = self.modifier_at(self.position) == Some(Modifiers::CONST);
        self.advance_if(is_const);
        Ok(Function {
            return_type: self.type_with_dimensions(result)?,
            parameters,
            body: None,
            is_const,
            is_conversion,
        })
    }

    pub(super) fn parameters(&mut self) -> Parsed<List<Parameter>> {
        self.expect(TokenKind::OpenParen)?;
        if self.next_is(TokenKind::CloseParen) {
            self.eat_keyword(Keyword::Void);
        }
        let parameters = self.comma_list(TokenKind::CloseParen, Self::parameter)?;
        Ok(self.ast.parameters.add(parameters))
    }

    fn parameter(&mut self) -> Parsed<Parameter> {
        if self.at(TokenKind::Ellipsis) {
            return Err(self.unsupported("variadic functions"));
        }
        let specifiers = self.plain_specifiers()?;
        let name = self.optional_name()?;
        let ty = self.type_with_dimensions(specifiers.ty)?;
        let attributes = self.more_attributes(specifiers.attributes)?;
        let annotations = self.annotations()?;
        self.refuse_shadowing(name);
        self.declare(name, Meaning::Value);
        Ok(Parameter { name, ty, default: self.optional_initializer()?, attributes, annotations })
    }
}
