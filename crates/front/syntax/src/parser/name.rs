//! Qualified names: parsing them, and looking ahead to see what they mean.

use hlslc_preprocess::TokenKind;
use hlslc_source::Symbol;
use hlslc_spec::HlslVersion;

use super::{Items, Parsed, Parser};
use crate::ast::{Name, Path, PathId, PathRoot, Segment};
use crate::scopes::{Meaning, ScopeId, Scopes};
use crate::words::{BuiltinType, Keyword, Word};

/// Where the next segment of a name is looked up.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Qualifier {
    None,
    /// `None` if the members are not known, as those of a template parameter are not.
    Scope(Option<ScopeId>),
}

/// A name that has been read, with its segments not yet in the tree.
pub(super) struct QualifiedName {
    pub root: PathRoot,
    pub segments: Items<Segment>,
    /// Where the last segment was looked up, and what it means there.
    pub qualifier: Qualifier,
    pub meaning: Meaning,
}

/// What the last segment of a name is known to be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Expecting {
    Anything,
    /// A type, so `<` after it opens template arguments.
    Type,
    /// The name of a declaration, where `<` opens an effect annotation unless the name is a template.
    Declarator,
}

impl Parser<'_> {
    /// Whether the token at `index` is a whole name, and of nothing but a value. Most names are, and skip all lookup.
    #[inline]
    pub(super) fn is_plain_value_at(&self, index: usize) -> bool {
        let Some([name, next]) = self.tokens.get(index..).and_then(<[_]>::first_chunk) else { return false };
        name.kind == TokenKind::Identifier
            && next.kind != TokenKind::ColonColon
            && matches!(self.word_of(name.symbol), Word::Plain)
            && !self.scopes.needs_lookup(name.symbol)
    }

    /// The built-in type that a word names here, unless a declaration hides it.
    #[inline]
    pub(super) fn builtin_type_at(&mut self, index: usize) -> Option<BuiltinType> {
        let Word::Type(builtin) = self.word_at(index) else { return None };
        self.scopes.find(self.tokens[index].symbol, false).is_none().then_some(builtin)
    }

    fn meaning_of(&mut self, qualifier: Qualifier, name: Symbol, skip_values: bool) -> Meaning {
        let declared = match qualifier {
            Qualifier::None => self.scopes.find(name, skip_values),
            Qualifier::Scope(scope) => scope
                .and_then(|scope| self.scopes.find_in(scope, name, skip_values))
                .or_else(|| self.scopes.guess_member(scope, name)),
        };
        let sees_builtins = matches!(qualifier, Qualifier::None | Qualifier::Scope(Some(Scopes::GLOBAL)));
        declared.unwrap_or_else(|| match self.word_of(name) {
            Word::Type(BuiltinType::Vector | BuiltinType::Matrix | BuiltinType::Object { is_template: true })
                if sees_builtins =>
            {
                Meaning::TypeTemplate(None)
            }
            Word::Type(_) if sees_builtins => Meaning::Type(None),
            _ => Meaning::Value,
        })
    }

    /// What the name that starts at `index` means, and the index after it. Nothing is consumed.
    pub(super) fn peek_name(&mut self, mut index: usize) -> (Meaning, usize) {
        match self.word_at(index) {
            _ if self.is_plain_value_at(index) => return (Meaning::Value, index + 1),
            Word::Type(BuiltinType::Numeric(..)) if self.builtin_type_at(index).is_some() => {
                return (Meaning::Type(None), index + 1);
            }
            _ => {}
        }
        let mut qualifier = Qualifier::None;
        if self.kind_at(index) == TokenKind::ColonColon {
            (qualifier, index) = (Qualifier::Scope(Some(Scopes::GLOBAL)), index + 1);
        } else if self.word_at(index) == Word::Keyword(Keyword::Decltype) {
            index = self.after_parentheses(index + 1);
            if self.kind_at(index) != TokenKind::ColonColon {
                return (Meaning::Type(None), index);
            }
            (qualifier, index) = (Qualifier::Scope(None), index + 1);
        }
        loop {
            let says_template = qualifier != Qualifier::None && self.word_at(index) == Word::Keyword(Keyword::Template);
            if says_template {
                index += 1;
            }
            if self.kind_at(index) != TokenKind::Identifier {
                return (Meaning::Value, index);
            }
            let is_qualifier = self.kind_at(index + 1) == TokenKind::ColonColon;
            let meaning = self.meaning_of(qualifier, self.tokens[index].symbol, is_qualifier);
            index += 1;
            if self.kind_at(index) == TokenKind::Less && (says_template || meaning.is_template()) {
                index = self.after_angle_brackets(index).unwrap_or(index);
            }
            if self.kind_at(index) != TokenKind::ColonColon {
                return (meaning, index);
            }
            (qualifier, index) = (Qualifier::Scope(meaning.members()), index + 1);
        }
    }

    /// The index after the `)` that closes the `(` at `open`, or else that of what shows that none does.
    pub(super) fn after_parentheses(&self, open: usize) -> usize {
        let (mut index, mut depth) = (open, 0);
        loop {
            match self.kind_at(index) {
                TokenKind::OpenParen => depth += 1,
                _ if depth == 0 => return index,
                TokenKind::CloseParen if depth == 1 => return index + 1,
                TokenKind::CloseParen => depth -= 1,
                TokenKind::Semicolon | TokenKind::OpenBrace | TokenKind::CloseBrace | TokenKind::End => return index,
                _ => {}
            }
            index += 1;
        }
    }

    /// The index after the `>` that closes the `<` at `open`, or that of a `>>` whose first half does.
    pub(super) fn after_angle_brackets(&mut self, open: usize) -> Option<usize> {
        /// Bounds the work on input that opens angle brackets and never closes them.
        const MAX_LOOKAHEAD: usize = 4096;
        let (mut angles, mut brackets) = (1, 0u32);
        for index in open + 1..open + MAX_LOOKAHEAD {
            match self.kind_at(index) {
                TokenKind::OpenParen | TokenKind::OpenBracket => brackets += 1,
                TokenKind::CloseParen | TokenKind::CloseBracket => brackets = brackets.checked_sub(1)?,
                TokenKind::Semicolon | TokenKind::OpenBrace | TokenKind::CloseBrace | TokenKind::End => return None,
                _ if brackets > 0 => {}
                TokenKind::Less if self.may_be_template_at(index - 1) => angles += 1,
                TokenKind::Greater => angles -= 1,
                TokenKind::GreaterGreater if self.kind_at(index + 1) == TokenKind::Number => {}
                TokenKind::GreaterGreater if angles == 1 && self.open_angle_brackets == 0 => {}
                TokenKind::GreaterGreater if angles == 1 => return Some(index),
                TokenKind::GreaterGreater => angles -= 2,
                _ => {}
            }
            if angles == 0 {
                return Some(index + 1);
            }
        }
        None
    }

    fn may_be_template_at(&self, index: usize) -> bool {
        matches!(self.word_at(index), Word::Type(_))
            || self.scopes.was_template(self.tokens[index].symbol)
            || self.word_at(index - 1) == Word::Keyword(Keyword::Template)
    }

    pub(super) fn qualified_name(&mut self, expecting: Expecting) -> Parsed<QualifiedName> {
        let (root, mut qualifier) = if self.at_keyword(Keyword::Decltype) {
            let operand = self.decltype_operand()?;
            self.expect(TokenKind::ColonColon)?;
            (PathRoot::Decltype(operand), Qualifier::Scope(None))
        } else if self.eat(TokenKind::ColonColon) {
            (PathRoot::Global, Qualifier::Scope(Some(Scopes::GLOBAL)))
        } else {
            (PathRoot::Unqualified, Qualifier::None)
        };
        let mut segments = Items::new();
        loop {
            let says_template = qualifier != Qualifier::None && self.eat_keyword(Keyword::Template);
            let name = self.name_or_operator(expecting == Expecting::Declarator)?;
            let skip_values = expecting == Expecting::Type || self.at(TokenKind::ColonColon);
            let meaning = self.meaning_of(qualifier, name.symbol, skip_values);
            let is_template = says_template || meaning.is_template() || expecting == Expecting::Type;
            let has_arguments = is_template && self.at(TokenKind::Less) && !self.at_effect_annotation(expecting);
            segments.push(Segment { name, arguments: has_arguments.then(|| self.template_arguments()).transpose()? });
            if !self.eat(TokenKind::ColonColon) {
                return Ok(QualifiedName { root, segments, qualifier, meaning });
            }
            qualifier = Qualifier::Scope(meaning.members());
        }
    }

    fn at_effect_annotation(&mut self, expecting: Expecting) -> bool {
        expecting == Expecting::Declarator && self.after_angle_brackets(self.position).is_none()
    }

    /// Puts segments that have been read into the tree.
    pub(super) fn add_path(&mut self, root: PathRoot, segments: &[Segment]) -> PathId {
        let first = segments.first().map_or(self.previous_span(), |segment| segment.name.span);
        let path = Path {
            root,
            follows_record_keyword: false,
            segments: self.ast.segments.add(segments.iter().copied()),
            span: first.to(self.previous_span()),
        };
        self.ast.paths.push(path)
    }

    /// An identifier or `operator+`. In a declarator `operator` may come alone, with its type left unread.
    pub(super) fn name_or_operator(&mut self, allows_conversion: bool) -> Parsed<Name> {
        let first = self.token();
        if !self.at_keyword(Keyword::Operator) {
            return self.name();
        }
        self.require_version(HlslVersion::V2021, "overloaded operators")?;
        self.advance();
        if allows_conversion && self.at(TokenKind::Identifier) {
            return Ok(Name { symbol: Symbol::EMPTY, span: first.span() });
        }
        let Some(operator) = self.token().kind.punctuation() else { return Err(self.expected("an operator")) };
        let mut spelling = ["operator", operator].concat();
        let close = match self.advance().kind {
            TokenKind::OpenParen => Some(TokenKind::CloseParen),
            TokenKind::OpenBracket => Some(TokenKind::CloseBracket),
            _ => None,
        };
        if let Some(close) = close {
            self.expect(close)?;
            spelling.extend(close.punctuation());
        }
        Ok(Name { symbol: self.names.intern(&spelling), span: self.span_from(first) })
    }
}
