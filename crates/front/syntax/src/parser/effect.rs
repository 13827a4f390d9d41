//! The syntax of the old effects framework, which is skipped with a warning.

use hlslc_preprocess::TokenKind;
use hlslc_source::{Code, Span};

use super::{Parsed, Parser};
use crate::words::{Keyword, Word};

impl Parser<'_> {
    pub(super) fn ignore_effect(&mut self, span: Span, what: &str) {
        self.diagnostics.warning(Code::EffectsSyntax, span, format!("{what} ignored - effect syntax is deprecated"));
    }

    pub(super) fn skip_technique(&mut self) -> Parsed<()> {
        self.ignore_effect(self.token().span(), "effect technique");
        while !matches!(self.token().kind, TokenKind::OpenBrace | TokenKind::End) {
            self.advance();
        }
        self.skip_effect_block()
    }

    /// `< int name = 1; >` after a declarator.
    pub(super) fn skip_effect_annotation(&mut self) -> Parsed<()> {
        if !self.at(TokenKind::Less) {
            return Ok(());
        }
        self.ignore_effect(self.token().span(), "possible effect annotation");
        self.advance();
        while !self.at(TokenKind::Greater) && !self.at(TokenKind::GreaterEqual) {
            while !self.eat(TokenKind::Semicolon) {
                if self.advance().kind == TokenKind::End {
                    return Err(self.missing(TokenKind::Greater));
                }
            }
        }
        self.close_angle_bracket()
    }

    /// `{ states }` or `= sampler_state { states }` after a declarator.
    pub(super) fn skip_effect_state(&mut self) -> Parsed<()> {
        if self.at(TokenKind::OpenBrace) {
            self.ignore_effect(self.token().span(), "effect state block");
        } else if self.at(TokenKind::Equal) && self.word_at(self.position + 1) == Word::Keyword(Keyword::SamplerState) {
            self.ignore_effect(self.token().span(), "effect sampler_state assignment");
            self.seek(self.position + 2);
        } else {
            return Ok(());
        }
        self.skip_effect_block()
    }

    fn skip_effect_block(&mut self) -> Parsed<()> {
        if !self.at(TokenKind::OpenBrace) {
            return Err(self.missing(TokenKind::OpenBrace));
        }
        self.skip_braces();
        if self.kind_at(self.position - 1) == TokenKind::CloseBrace {
            Ok(())
        } else {
            Err(self.missing(TokenKind::CloseBrace))
        }
    }
}
