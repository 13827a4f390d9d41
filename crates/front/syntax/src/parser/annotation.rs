//! Attributes in brackets, and what follows a declarator's colons: semantics, registers and offsets.

use hlslc_preprocess::TokenKind;
use hlslc_source::{Code, List, Symbol};

use super::{Items, Parsed, Parser};
use crate::ast::{Annotation, AnnotationKind, Attribute, Name, Register};
use crate::words::Keyword;

impl Parser<'_> {
    #[inline]
    pub(super) fn attributes(&mut self) -> Parsed<List<Attribute>> {
        self.more_attributes(List::EMPTY)
    }

    /// `earlier`, with any attributes that come next.
    #[inline]
    pub(super) fn more_attributes(&mut self, earlier: List<Attribute>) -> Parsed<List<Attribute>> {
        if self.at(TokenKind::OpenBracket) { self.attribute_groups(earlier) } else { Ok(earlier) }
    }

    fn attribute_groups(&mut self, earlier: List<Attribute>) -> Parsed<List<Attribute>> {
        let mut attributes = Items::from_slice(&self.ast[earlier]);
        while self.eat(TokenKind::OpenBracket) {
            let is_doubled = self.eat(TokenKind::OpenBracket);
            attributes.extend(self.comma_list(TokenKind::CloseBracket, Self::attribute)?);
            if is_doubled {
                self.expect(TokenKind::CloseBracket)?;
            }
        }
        Ok(self.ast.attributes.add(attributes))
    }

    fn attribute(&mut self) -> Parsed<Attribute> {
        let (mut namespace, mut name) = (Symbol::EMPTY, self.any_word()?);
        if self.eat(TokenKind::ColonColon) {
            (namespace, name) = (name.symbol, self.any_word()?);
        }
        let arguments = if self.at(TokenKind::OpenParen) { self.arguments()? } else { List::EMPTY };
        Ok(Attribute { namespace, name, arguments })
    }

    #[inline]
    pub(super) fn annotations(&mut self) -> Parsed<List<Annotation>> {
        if self.at(TokenKind::Colon) { self.annotation_list() } else { Ok(List::EMPTY) }
    }

    fn annotation_list(&mut self) -> Parsed<List<Annotation>> {
        let mut annotations = Items::new();
        while self.eat(TokenKind::Colon) {
            let first = self.token();
            let kind = match self.keyword() {
                Some(Keyword::Register) => AnnotationKind::Register(self.register()?),
                Some(Keyword::PackOffset) => self.pack_offset()?,
                _ if self.next_is(TokenKind::OpenParen) => self.payload_access()?,
                _ => AnnotationKind::Semantic(self.any_word()?.symbol),
            };
            annotations.push(Annotation { kind, span: self.span_from(first) });
        }
        Ok(self.ast.annotations.add(annotations))
    }

    fn invalid_annotation<T>(&mut self, word: Name, message: &str) -> Parsed<T> {
        Err(self.error(Code::InvalidAnnotation, word.span, message))
    }

    fn register(&mut self) -> Parsed<Register> {
        self.advance();
        self.expect(TokenKind::OpenParen)?;
        let mut register = Register { profile: Symbol::EMPTY, slot: None, offset: None, space: None };
        let mut word = self.any_word()?;
        if self.is_profile(word.symbol) {
            self.expect(TokenKind::Comma)?;
            (register.profile, word) = (word.symbol, self.any_word()?);
        }
        let mut space = Some(word);
        if !self.names.text(word.symbol).starts_with("space") {
            register.slot = Some(self.slot(word)?);
            if self.eat(TokenKind::OpenBracket) {
                register.offset = Some(self.enclosed(TokenKind::CloseBracket, Self::conditional)?);
            }
            space = self.eat(TokenKind::Comma).then(|| self.any_word()).transpose()?;
        }
        register.space = space.map(|word| self.space(word)).transpose()?;
        self.expect(TokenKind::CloseParen)?;
        Ok(register)
    }

    /// `ps` or `ps_5_0`, as FXC allowed before a register.
    fn is_profile(&self, word: Symbol) -> bool {
        matches!(self.names.text(word).as_bytes(), [b'v' | b'p' | b'g' | b'h' | b'd' | b'c', b's', ..])
    }

    fn slot(&mut self, word: Name) -> Parsed<(u8, u32)> {
        let split = self.names.text(word.symbol).split_at_checked(1);
        match split.map(|(letter, digits)| (letter.as_bytes()[0].to_ascii_lowercase(), digits)) {
            Some((letter, digits)) if b"bcistu".contains(&letter) => match digits.parse() {
                Ok(number) => Ok((letter, number)),
                Err(_) if digits.is_empty() => Ok((letter, 0)),
                Err(_) => self.invalid_annotation(word, "register number should be an integral numeric string"),
            },
            _ => self.invalid_annotation(
                word,
                "register type is unsupported - available types are 'b', 'c', 'i', 's', 't', 'u'",
            ),
        }
    }

    fn space(&mut self, word: Name) -> Parsed<u32> {
        match self.names.text(word.symbol).strip_prefix("space").map(str::parse) {
            Some(Ok(number)) => Ok(number),
            _ => self.invalid_annotation(
                word,
                "expected space definition with syntax 'spaceX', where X is an integral value",
            ),
        }
    }

    fn pack_offset(&mut self) -> Parsed<AnnotationKind> {
        self.advance();
        self.expect(TokenKind::OpenParen)?;
        let word = self.any_word()?;
        let (b'c', register) = self.slot(word)? else {
            return self.invalid_annotation(word, "packoffset takes a register that starts with 'c'");
        };
        let mut component = 0;
        if self.eat(TokenKind::Dot) {
            let word = self.any_word()?;
            component = match self.names.text(word.symbol) {
                "x" | "r" => 0,
                "y" | "g" => 1,
                "z" | "b" => 2,
                "w" | "a" => 3,
                _ => {
                    return self
                        .invalid_annotation(word, "packoffset component should be one of x, y, z, w, r, g, b, or a");
                }
            };
        }
        self.expect(TokenKind::CloseParen)?;
        Ok(AnnotationKind::PackOffset { register, component })
    }

    fn payload_access(&mut self) -> Parsed<AnnotationKind> {
        let word = self.any_word()?;
        let is_write = match self.names.text(word.symbol) {
            "read" => false,
            "write" => true,
            _ => {
                return self.invalid_annotation(
                    word,
                    "a semantic takes no arguments; did you mean 'register' or 'packoffset'?",
                );
            }
        };
        self.advance();
        let stages = self.comma_list(TokenKind::CloseParen, Self::any_word)?;
        Ok(AnnotationKind::PayloadAccess { is_write, stages: self.ast.names.add(stages) })
    }
}
