//! Structs, classes, interfaces and enums.

use hlslc_preprocess::TokenKind;
use hlslc_source::{Code, List, Symbol};
use hlslc_spec::HlslVersion;

use super::declaration::Place;
use super::declarator::DeclaredName;
use super::name::Expecting;
use super::specifier::Specifiers;
use super::{Items, Parsed, Parser};
use crate::ast::{BaseType, Decl, DeclId, DeclKind, Enum, Enumerator, ExprId, Mention, Record, RecordKind, TypeId};
use crate::scopes::{Meaning, ScopeId, ScopeKind};
use crate::words::{Keyword, Word};

/// A method's body may use members declared after it, so it is parsed when the outermost record ends.
pub(super) struct DeferredBody {
    function: DeclId,
    scope: ScopeId,
    position: usize,
}

impl Parser<'_> {
    /// Reads the name after `struct` or `enum`. `None`, with nothing read, if it only refers to an earlier type.
    fn tag_name(&mut self) -> Parsed<Option<DeclaredName>> {
        if !self.is_name_at(self.position) && !self.at(TokenKind::ColonColon) {
            return Ok(Some(DeclaredName::unqualified(self.no_name())));
        }
        let end = self.peek_name(self.position).1;
        match self.kind_at(end) {
            TokenKind::OpenBrace | TokenKind::Colon | TokenKind::Semicolon => {
                if self.next_is(TokenKind::ColonColon) && self.template_parameter_named(self.token().symbol).is_some() {
                    let message = "a member of a template parameter cannot be declared";
                    return Err(self.error_here(Code::MisplacedDeclaration, message));
                }
                self.declared_name(Expecting::Type).map(Some)
            }
            _ => Ok(None),
        }
    }

    /// Declares a struct or enum, and gives a new scope for the members that this declaration has.
    fn declare_tag(&mut self, name: DeclaredName) -> ScopeId {
        let scope = self.scope_within(name.owner, ScopeKind::Members);
        let earlier = if name.is_new() {
            self.scopes.own_type(self.scopes.declaring(), name.name.symbol)
        } else {
            Some(name.meaning)
        };
        match earlier.and_then(Meaning::members) {
            // Which specialisation a use means is sema's business, so the first declaration answers for all.
            Some(first) => self.scopes.import(first, scope),
            None if name.is_new() => self.declare(name.name, self.type_meaning(Some(scope))),
            None => {}
        }
        self.refuse_shadowing(name.name);
        scope
    }

    fn finish_tag(&mut self, specifiers: &mut Specifiers, scope: ScopeId, declaration: Decl) -> BaseType {
        let id = self.ast.decls.push(declaration);
        (specifiers.declared, specifiers.members) = (Some(id), Some(scope));
        BaseType::Defined(id)
    }

    pub(super) fn record(&mut self, specifiers: &mut Specifiers) -> Parsed<BaseType> {
        let kind = match self.keyword() {
            Some(Keyword::Class) => RecordKind::Class,
            Some(Keyword::Interface) => RecordKind::Interface,
            _ => RecordKind::Struct,
        };
        let first = self.advance();
        let attributes = self.attributes()?;
        let Some(name) = self.tag_name()? else {
            let base = self.named_type(specifiers, true)?;
            if let BaseType::Named(path) = base {
                self.ast.paths[path].follows_record_keyword = true;
            }
            return Ok(base);
        };
        let scope = self.declare_tag(name);
        let bases = if self.eat(TokenKind::Colon) { self.bases(scope)? } else { List::EMPTY };
        let is_forward = self.at(TokenKind::Semicolon) && bases.is_empty() && name.name.symbol != Symbol::EMPTY;
        let members = if is_forward { None } else { Some(self.members(scope)?) };
        let declaration = self.plain_declaration(first, name.name, DeclKind::Record(Record { kind, bases, members }));
        Ok(self.finish_tag(specifiers, scope, name.apply_to(Decl { attributes, ..declaration })))
    }

    fn bases(&mut self, derived: ScopeId) -> Parsed<List<TypeId>> {
        let mut bases = Items::new();
        loop {
            let base = self.nested(Self::plain_specifiers)?;
            let ty = self.ast.types.push(base.ty);
            let is_dependent =
                self.ast.any_name(Mention::Type(ty), &mut |name| self.template_parameter_named(name).is_some());
            self.scopes.add_base(derived, base.members, is_dependent);
            bases.push(ty);
            if !self.eat(TokenKind::Comma) {
                return Ok(self.ast.type_lists.add(bases));
            }
        }
    }

    fn members(&mut self, scope: ScopeId) -> Parsed<List<DeclId>> {
        let is_outermost = self.deferred_bodies.is_none();
        self.deferred_bodies.get_or_insert_default();
        let members = self.in_scope(scope, |this| this.braced_declarations(Place::Record));
        let Some(bodies) = self.deferred_bodies.take_if(|_| is_outermost) else { return members };
        let (members, end) = (members?, self.position);
        for body in bodies {
            self.seek(body.position);
            self.nested(|this| this.function_body(body.function, body.scope))?;
        }
        self.seek(end);
        Ok(members)
    }

    pub(super) fn defer_body(&mut self, function: DeclId, scope: ScopeId) {
        self.deferred_bodies.get_or_insert_default().push(DeferredBody { function, scope, position: self.position });
        self.skip_braces();
    }

    /// After a field's colon, a lone identifier is a semantic and anything else a width.
    pub(super) fn at_bit_width(&self) -> bool {
        use TokenKind::{Colon, Comma, Equal, Identifier, OpenParen, Semicolon};
        let (operand, after) = (self.position + 1, self.kind_at(self.position + 2));
        let is_annotation = self.kind_at(operand) == Identifier
            && self.word_at(operand) != Word::Keyword(Keyword::SizeOf)
            && matches!(after, Colon | Comma | Equal | OpenParen | Semicolon);
        self.at(Colon) && !is_annotation
    }

    pub(super) fn bit_width(&mut self) -> Parsed<ExprId> {
        self.require_version(HlslVersion::V2021, "bit fields")?;
        self.advance();
        self.conditional()
    }

    pub(super) fn enumeration(&mut self, specifiers: &mut Specifiers) -> Parsed<BaseType> {
        self.require_version(HlslVersion::V2017, "enums")?;
        let first = self.advance();
        let is_scoped = self.eat_keyword(Keyword::Class) || self.eat_keyword(Keyword::Struct);
        let Some(name) = self.tag_name()? else {
            if self.is_plain_value_at(self.position) {
                let message = format!("no enum named '{}' has been defined", self.token().text(self.names));
                return Err(self.error_here(Code::UnknownType, message));
            }
            return self.named_type(specifiers, true);
        };
        let scope = self.declare_tag(name);
        let underlying = self.eat(TokenKind::Colon).then(|| self.nested(Self::type_name)).transpose()?;
        let mut enumerators = None;
        if !self.at(TokenKind::Semicolon) {
            self.expect(TokenKind::OpenBrace)?;
            let home = if is_scoped { scope } else { self.scopes.declaring() };
            let list =
                self.comma_list(TokenKind::CloseBrace, |this| this.in_scope(scope, |this| this.enumerator(home)))?;
            enumerators = Some(self.ast.enumerators.add(list));
        }
        let declaration =
            self.plain_declaration(first, name.name, DeclKind::Enum(Enum { is_scoped, underlying, enumerators }));
        Ok(self.finish_tag(specifiers, scope, name.apply_to(declaration)))
    }

    fn enumerator(&mut self, home: ScopeId) -> Parsed<Enumerator> {
        let name = self.name()?;
        let value = self.eat(TokenKind::Equal).then(|| self.conditional()).transpose()?;
        self.declare_in(home, name, Meaning::Value);
        Ok(Enumerator { name, value })
    }
}
