//! Declarations that start with a keyword of their own: namespaces, buffers, `using` and static assertions.

use hlslc_preprocess::{Token, TokenKind};
use hlslc_source::{Code, List, Span, Symbol};

use super::name::Expecting;
use super::{Items, Parsed, Parser};
use crate::ast::{Attribute, Decl, DeclId, DeclKind, Name};
use crate::scopes::{Meaning, ScopeKind};
use crate::words::Keyword;

/// Where a declaration stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Place {
    /// File scope, a namespace or a buffer.
    Namespace,
    Record,
    Block,
}

impl Parser<'_> {
    /// A declaration with nothing but a name, which runs from `first` to the last token read.
    pub(super) fn plain_declaration(&self, first: Token, name: Name, kind: DeclKind) -> Decl {
        let (attributes, annotations, span) = (List::EMPTY, List::EMPTY, self.span_from(first));
        Decl { kind, name, qualifier: None, specialization: None, attributes, annotations, span }
    }

    /// Declarations up to a closing brace or the end of the input.
    pub(super) fn declarations(&mut self, place: Place) -> List<DeclId> {
        let declaration = |this: &mut Self, into: &mut Items<DeclId>| {
            let attributes = this.attributes()?;
            this.declaration(place, attributes, into)
        };
        let declarations = self.sequence(declaration, |_, skipped| skipped);
        self.ast.decl_lists.add(declarations)
    }

    pub(super) fn braced_declarations(&mut self, place: Place) -> Parsed<List<DeclId>> {
        self.expect(TokenKind::OpenBrace)?;
        self.enclosed(TokenKind::CloseBrace, |this| Ok(this.declarations(place)))
    }

    /// Appends what one declaration declares.
    pub(super) fn declaration(
        &mut self,
        place: Place,
        attributes: List<Attribute>,
        into: &mut Items<DeclId>,
    ) -> Parsed<()> {
        let declaration = match self.keyword() {
            Some(Keyword::Namespace) => self.namespace(place)?,
            Some(Keyword::CBuffer | Keyword::TBuffer) if place == Place::Namespace => self.buffer()?,
            Some(Keyword::Using) => self.using()?,
            Some(Keyword::StaticAssert) => self.static_assertion()?,
            Some(Keyword::Template) => return self.template(place, attributes, into),
            Some(Keyword::Technique) => return self.skip_technique(),
            _ if self.eat(TokenKind::Semicolon) => return Ok(()),
            _ => return self.typed_declaration(place, attributes, into),
        };
        let attributes = if attributes.is_empty() { declaration.attributes } else { attributes };
        into.push(self.ast.decls.push(Decl { attributes, ..declaration }));
        Ok(())
    }

    fn namespace(&mut self, place: Place) -> Parsed<Decl> {
        let first = self.advance();
        let name = self.optional_name()?;
        if self.eat(TokenKind::Equal) {
            let target = self.qualified_name(Expecting::Anything)?;
            self.declare(name, target.meaning);
            let kind = DeclKind::NamespaceAlias(self.add_path(target.root, &target.segments));
            self.expect(TokenKind::Semicolon)?;
            return Ok(self.plain_declaration(first, name, kind));
        }
        if place != Place::Namespace {
            let message = "namespaces can only be defined at file or namespace scope";
            return Err(self.error(Code::MisplacedDeclaration, first.span(), message));
        }
        self.has_namespace |= first.span() != Span::NONE;
        self.namespace_body(first, name)
    }

    /// `{ members }`, or `::inner { members }`.
    fn namespace_body(&mut self, first: Token, name: Name) -> Parsed<Decl> {
        let outer = self.scopes.declaring();
        let scope = match self.scopes.own_type(outer, name.symbol) {
            Some(Meaning::Namespace(scope)) => scope,
            _ if name.symbol == Symbol::EMPTY => outer,
            _ => self.scopes.create(ScopeKind::Namespace),
        };
        self.declare(name, Meaning::Namespace(scope));
        let members = self.in_scope(scope, |this| {
            if !this.eat(TokenKind::ColonColon) {
                return this.braced_declarations(Place::Namespace);
            }
            let name = this.name()?;
            let inner = this.nested(|this| this.namespace_body(first, name))?;
            Ok(this.ast.decl_lists.add([this.ast.decls.push(inner)]))
        })?;
        Ok(self.plain_declaration(first, name, DeclKind::Namespace(members)))
    }

    fn buffer(&mut self) -> Parsed<Decl> {
        let is_texture = self.at_keyword(Keyword::TBuffer);
        let first = self.advance();
        let name = self.name()?;
        let annotations = self.annotations()?;
        self.skip_effect_annotation()?;
        let members = self.braced_declarations(Place::Namespace)?;
        Ok(Decl { annotations, ..self.plain_declaration(first, name, DeclKind::Buffer { is_texture, members }) })
    }

    fn using(&mut self) -> Parsed<Decl> {
        let first = self.advance();
        let mut attributes = List::EMPTY;
        let (name, kind) = if self.eat_keyword(Keyword::Namespace) {
            let target = self.qualified_name(Expecting::Anything)?;
            if let Some(members) = target.meaning.members() {
                self.scopes.import(self.scopes.declaring(), members);
            }
            (self.no_name(), DeclKind::UsingNamespace(self.add_path(target.root, &target.segments)))
        } else if self.next_is(TokenKind::Equal) || self.next_is(TokenKind::OpenBracket) {
            let name = self.name()?;
            attributes = self.attributes()?;
            self.expect(TokenKind::Equal)?;
            let specifiers = self.plain_specifiers()?;
            let ty = self.type_with_dimensions(specifiers.ty)?;
            let ty = self.type_with_parameters(ty)?;
            self.declare(name, self.type_meaning(specifiers.members));
            (name, DeclKind::Alias(ty))
        } else {
            let says_type = self.eat_keyword(Keyword::Typename);
            let target = self.qualified_name(Expecting::Anything)?;
            let name = target.segments[target.segments.len() - 1].name;
            self.declare(name, if says_type { Meaning::Type(target.meaning.members()) } else { target.meaning });
            (name, DeclKind::Using(self.add_path(target.root, &target.segments)))
        };
        self.expect(TokenKind::Semicolon)?;
        Ok(Decl { attributes, ..self.plain_declaration(first, name, kind) })
    }

    fn static_assertion(&mut self) -> Parsed<Decl> {
        let name = self.no_name();
        let first = self.advance();
        self.expect(TokenKind::OpenParen)?;
        let condition = self.conditional()?;
        let message = self.eat(TokenKind::Comma).then(|| self.string()).transpose()?;
        self.expect(TokenKind::CloseParen)?;
        self.expect(TokenKind::Semicolon)?;
        Ok(self.plain_declaration(first, name, DeclKind::StaticAssert { condition, message }))
    }
}
