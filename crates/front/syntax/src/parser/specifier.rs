//! Modifiers, base types and array dimensions.

use hlslc_preprocess::{Token, TokenKind};
use hlslc_source::{Code, List};
use hlslc_spec::{HlslVersion, Orientation};

use super::name::Expecting;
use super::{Items, Parsed, Parser};
use crate::ast::{
    Attribute, BaseType, DeclId, Dimension, ExprId, Modifiers, Scalar, Shape, TemplateArgument, Type, TypeId,
};
use crate::scopes::{ScopeId, ScopeKind};
use crate::words::{BuiltinType, Keyword, Word};

const STORAGE: Modifiers = Modifiers::STATIC.union(Modifiers::EXTERN);
/// The modifiers that HLSL has from C++. Only these may follow the type.
const FROM_CPP: Modifiers =
    STORAGE.union(Modifiers::CONST).union(Modifiers::VOLATILE).union(Modifiers::INLINE).union(Modifiers::UNSIGNED);

/// What the declarators of one declaration share.
pub(super) struct Specifiers {
    /// Without dimensions.
    pub ty: Type,
    pub attributes: List<Attribute>,
    pub is_typedef: bool,
    pub is_effect_object: bool,
    /// The members of the type, if they are known.
    pub members: Option<ScopeId>,
    /// A struct or enum that the specifiers declare.
    pub declared: Option<DeclId>,
}

impl Parser<'_> {
    #[inline]
    pub(super) fn modifier_at(&self, index: usize) -> Option<Modifiers> {
        let Word::Modifier { modifiers, is_contextual } = self.word_at(index) else { return None };
        (!is_contextual || self.kind_at(index + 1) == TokenKind::Identifier).then_some(modifiers)
    }

    /// Whether the token at `index` can only start a type.
    pub(super) fn is_type_keyword_at(&self, index: usize) -> bool {
        use Keyword::{Auto, Class, Decltype, Enum, Interface, Struct, Typename, Void};
        matches!(
            self.word_at(index),
            Word::Keyword(Auto | Class | Decltype | Enum | Interface | Struct | Typename | Void)
        ) || self.modifier_at(index).is_some()
    }

    /// Whether a type starts at `index`, rather than an expression such as `float2(0, 1)`.
    pub(super) fn is_type_at(&mut self, index: usize) -> bool {
        if !matches!(self.kind_at(index), TokenKind::Identifier | TokenKind::ColonColon) {
            return false;
        }
        let (is_type, end) = match self.word_at(index) {
            Word::Keyword(Keyword::Typename) => (true, self.peek_name(index + 1).1),
            Word::Modifier { modifiers: Modifiers::UNSIGNED, .. } => (true, index + 1),
            Word::Keyword(Keyword::Decltype) => {
                let (meaning, end) = self.peek_name(index);
                (meaning.is_type() || self.is_name_at(end), end)
            }
            _ if self.is_type_keyword_at(index) => return true,
            _ => {
                let (meaning, end) = self.peek_name(index);
                (meaning.is_type(), end)
            }
        };
        is_type && self.kind_at(end) != TokenKind::OpenParen
    }

    /// A type with no declarator, as in a cast.
    pub(super) fn type_name(&mut self) -> Parsed<TypeId> {
        let ty = self.plain_specifiers()?.ty;
        if ty.modifiers.intersects(STORAGE) {
            return Err(self.error(Code::MisplacedModifier, ty.span, "'static' and 'extern' are not part of a type"));
        }
        self.type_with_dimensions(ty)
    }

    /// `result` alone, or the type of a function if parameters follow.
    pub(super) fn type_with_parameters(&mut self, result: TypeId) -> Parsed<TypeId> {
        if !self.at(TokenKind::OpenParen) {
            return Ok(result);
        }
        let parameters = self.in_new_scope(ScopeKind::Block, Self::parameters)?;
        let types = [result].into_iter().chain(self.ast[parameters].iter().map(|parameter| parameter.ty));
        let parts: Items<_> = types.map(TemplateArgument::Type).collect();
        let (base, span) = (
            BaseType::Function(self.ast.template_arguments.add(parts)),
            self.ast[result].span.to(self.previous_span()),
        );
        Ok(self.ast.types.push(Type {
            base,
            modifiers: Modifiers::NONE,
            dimensions: List::EMPTY,
            pack_matrix: None,
            span,
        }))
    }

    /// Whether a type and a list of parameters start at `index`, rather than a value such as `int(2.5)`.
    pub(super) fn is_function_type_at(&mut self, mut index: usize) -> bool {
        if self.word_at(index) == Word::Keyword(Keyword::Typename) {
            index += 1;
        }
        let (meaning, end) = self.peek_name(index);
        meaning.is_type()
            && self.kind_at(end) == TokenKind::OpenParen
            && (self.kind_at(end + 1) == TokenKind::CloseParen || self.is_type_at(end + 1))
    }

    /// Specifiers that declare nothing.
    pub(super) fn plain_specifiers(&mut self) -> Parsed<Specifiers> {
        let specifiers = self.specifiers(List::EMPTY)?;
        if specifiers.is_typedef || specifiers.declared.is_some() {
            return Err(self.error(Code::MisplacedDeclaration, specifiers.ty.span, "a type cannot be declared here"));
        }
        self.refuse_indirection()?;
        Ok(specifiers)
    }

    pub(super) fn refuse_indirection(&mut self) -> Parsed<()> {
        match self.token().kind {
            TokenKind::Star => Err(self.unsupported("pointers")),
            TokenKind::Ampersand | TokenKind::AmpersandAmpersand => Err(self.unsupported("references")),
            _ => Ok(()),
        }
    }

    /// Reads any dimensions, and adds `element` with them to the tree.
    pub(super) fn type_with_dimensions(&mut self, element: Type) -> Parsed<TypeId> {
        if !self.at(TokenKind::OpenBracket) {
            return Ok(self.ast.types.push(element));
        }
        let mut dimensions = Items::new();
        while self.at(TokenKind::OpenBracket) && !self.next_is(TokenKind::OpenBracket) {
            let open = self.advance();
            let length =
                self.enclosed(TokenKind::CloseBracket, |this| this.optional_expression(TokenKind::CloseBracket))?;
            dimensions.push(Dimension { length, span: self.span_from(open) });
        }
        let dimensions = self.ast.dimensions.add(dimensions);
        Ok(self.ast.types.push(Type { dimensions, ..element }))
    }

    fn pack_matrix_in_force(&self) -> Option<Orientation> {
        let passed = self.pack_matrix.partition_point(|pragma| pragma.0 <= self.position);
        self.pack_matrix[..passed].last().map(|pragma| pragma.1)
    }

    /// Specifiers of the type `void` that start at the current token.
    pub(super) fn empty_specifiers(&self, attributes: List<Attribute>) -> Specifiers {
        let ty = Type {
            base: BaseType::Void,
            modifiers: Modifiers::NONE,
            dimensions: List::EMPTY,
            pack_matrix: self.pack_matrix_in_force(),
            span: self.token().span(),
        };
        Specifiers { ty, attributes, is_typedef: false, is_effect_object: false, members: None, declared: None }
    }

    pub(super) fn specifiers(&mut self, attributes: List<Attribute>) -> Parsed<Specifiers> {
        let first = self.token();
        let mut specifiers = self.empty_specifiers(attributes);
        self.modifiers(&mut specifiers)?;
        while self.at(TokenKind::OpenBracket) {
            specifiers.attributes = self.more_attributes(specifiers.attributes)?;
            self.modifiers(&mut specifiers)?;
        }
        let is_bare_unsigned = specifiers.ty.modifiers.contains(Modifiers::UNSIGNED) && !self.at_unsigned_base();
        specifiers.ty.base = match is_bare_unsigned {
            true => BaseType::Numeric(Scalar::Int, Shape::Scalar),
            false => self.base_type(&mut specifiers)?,
        };
        // DXC has looked one token past the type by the time it reads the pragma's state.
        specifiers.ty.pack_matrix = self.pack_matrix_in_force();
        self.trailing_modifiers(&mut specifiers)?;
        specifiers.ty.span = self.span_from(first);
        self.apply_unsigned(&mut specifiers.ty, first)?;
        Ok(specifiers)
    }

    fn at_unsigned_base(&mut self) -> bool {
        self.at(TokenKind::Identifier) && self.peek_name(self.position).0.is_type()
    }

    #[inline]
    fn modifiers(&mut self, specifiers: &mut Specifiers) -> Parsed<()> {
        while let Word::Modifier { .. } | Word::Keyword(Keyword::Typedef) = self.word_at(self.position) {
            match self.modifier_at(self.position) {
                Some(modifier) => self.add_modifier(specifiers, modifier)?,
                None if self.eat_keyword(Keyword::Typedef) => specifiers.is_typedef = true,
                None => break,
            }
        }
        Ok(())
    }

    #[inline]
    fn trailing_modifiers(&mut self, specifiers: &mut Specifiers) -> Parsed<()> {
        let start = self.position;
        self.modifiers(specifiers)?;
        let is_misplaced = |&index: &usize| self.modifier_at(index).is_some_and(|found| !FROM_CPP.contains(found));
        let Some(index) = (start..self.position).find(is_misplaced) else { return Ok(()) };
        let keyword = self.tokens[index];
        let message = format!("'{}' is a modifier, and must come before the type", keyword.text(self.names));
        Err(self.error(Code::MisplacedModifier, keyword.span(), message))
    }

    fn add_modifier(&mut self, specifiers: &mut Specifiers, modifier: Modifiers) -> Parsed<()> {
        if specifiers.ty.modifiers.intersects(modifier) {
            self.repeated_modifier(modifier)?;
        }
        specifiers.ty.modifiers |= modifier;
        if specifiers.ty.modifiers.contains(STORAGE) {
            return Err(self.error_here(Code::ConflictingModifiers, "'static' and 'extern' cannot be combined"));
        }
        self.advance();
        Ok(())
    }

    #[cold]
    fn repeated_modifier(&mut self, modifier: Modifiers) -> Parsed<()> {
        const WARNED: Modifiers = Modifiers::ROW_MAJOR.union(Modifiers::COLUMN_MAJOR).union(Modifiers::LINEAR);
        let (span, message) = (self.token().span(), format!("'{}' is repeated", self.token().text(self.names)));
        if modifier.intersects(Modifiers::IN | Modifiers::OUT) {
            return Err(self.error(Code::ConflictingModifiers, span, message));
        } else if FROM_CPP.contains(modifier) {
            self.diagnostics.warning(Code::DuplicateDeclSpecifier, span, message);
        } else if WARNED.contains(modifier) {
            self.diagnostics.warning(Code::IgnoredAttributes, span, message);
        }
        Ok(())
    }

    fn base_type(&mut self, specifiers: &mut Specifiers) -> Parsed<BaseType> {
        let is_global_builtin = self.at(TokenKind::ColonColon) && self.builtin_type_at(self.position + 1).is_some();
        self.advance_if(is_global_builtin);
        let builtin = self.builtin_type_at(self.position);
        specifiers.is_effect_object = builtin == Some(BuiltinType::Effect);
        let base = match (builtin, self.keyword()) {
            (Some(BuiltinType::Numeric(scalar, shape)), _) => BaseType::Numeric(scalar, shape),
            (Some(BuiltinType::String), _) => BaseType::String,
            (Some(builtin @ (BuiltinType::Vector | BuiltinType::Matrix)), _) => {
                self.advance();
                let arguments = if self.at(TokenKind::Less) { self.template_arguments()? } else { List::EMPTY };
                return Ok(if builtin == BuiltinType::Vector {
                    BaseType::Vector(arguments)
                } else {
                    BaseType::Matrix(arguments)
                });
            }
            (_, Some(Keyword::Void)) => BaseType::Void,
            (_, Some(Keyword::Auto)) => {
                if self.version < HlslVersion::V202x {
                    self.diagnostics.warning(
                        Code::Hlsl202xExtensions,
                        self.token().span(),
                        "'auto' is an extension of HLSL 202x",
                    );
                }
                BaseType::Auto
            }
            (_, Some(Keyword::Struct | Keyword::Class | Keyword::Interface)) => return self.record(specifiers),
            (_, Some(Keyword::Enum)) => return self.enumeration(specifiers),
            (_, Some(Keyword::Decltype))
                if self.kind_at(self.after_parentheses(self.position + 1)) != TokenKind::ColonColon =>
            {
                return self.decltype_operand().map(BaseType::Decltype);
            }
            _ => return self.named_type(specifiers, false),
        };
        self.advance();
        Ok(base)
    }

    pub(super) fn decltype_operand(&mut self) -> Parsed<ExprId> {
        self.advance();
        self.expect(TokenKind::OpenParen)?;
        self.enclosed(TokenKind::CloseParen, Self::expression)
    }

    /// A name `is_tagged` after `struct`, `class`, `interface` or `enum`.
    pub(super) fn named_type(&mut self, specifiers: &mut Specifiers, is_tagged: bool) -> Parsed<BaseType> {
        let says_type = self.eat_keyword(Keyword::Typename) || is_tagged;
        if !self.is_name_at(self.position) && !self.at(TokenKind::ColonColon) && !self.at_keyword(Keyword::Decltype) {
            return Err(self.expected("a type"));
        }
        let start = self.position;
        let name = self.qualified_name(Expecting::Type)?;
        if name.segments.len() > 1 && !self.scopes.template_parameters.is_empty() {
            self.require_disambiguation(&name, start, says_type)?;
        }
        specifiers.members = name.meaning.members();
        Ok(BaseType::Named(self.add_path(name.root, &name.segments)))
    }

    fn apply_unsigned(&mut self, ty: &mut Type, first: Token) -> Parsed<()> {
        let (BaseType::Numeric(scalar, _), true) = (&mut ty.base, ty.modifiers.contains(Modifiers::UNSIGNED)) else {
            return Ok(());
        };
        *scalar = match *scalar {
            Scalar::Int => Scalar::Uint,
            Scalar::Int16 => Scalar::Uint16,
            Scalar::Int32 => Scalar::Uint32,
            Scalar::Int64 => Scalar::Uint64,
            Scalar::Min16Int => Scalar::Min16Uint,
            Scalar::Uint | Scalar::Dword | Scalar::Uint16 | Scalar::Uint32 | Scalar::Uint64 | Scalar::Min16Uint => {
                *scalar
            }
            _ => return Err(self.error(Code::ModifierType, self.span_from(first), "this type cannot be unsigned")),
        };
        ty.modifiers = ty.modifiers.difference(Modifiers::UNSIGNED);
        Ok(())
    }
}
