//! Goes on after a syntax error, and notes what the skipped code may have declared, so that its uses are not errors too.

use hlslc_preprocess::{Token, TokenKind};

use super::{Items, Parsed, Parser};
use crate::ast::{DeclId, DeclKind, Name};
use crate::words::{Keyword, Word};

impl Parser<'_> {
    /// Parses `item` up to a closing brace or the end. What fails is `skipped`, as an [unparsed](DeclKind::Unparsed)
    /// declaration.
    pub(super) fn sequence<T>(
        &mut self,
        mut item: impl FnMut(&mut Self, &mut Items<T>) -> Parsed<()>,
        skipped: impl Fn(&mut Self, DeclId) -> T,
    ) -> Items<T> {
        let mut items = Items::new();
        while !matches!(self.token().kind, TokenKind::CloseBrace | TokenKind::End) {
            let (start, sound) = (self.position, items.len());
            self.operators = 0;
            if item(self, &mut items).is_err() {
                if let Some(decl) = self.skip_failure(start) {
                    // What came before the error may have been misread, as a function is without its `(`.
                    items.truncate(sound);
                    items.push(skipped(self, decl));
                }
                if self.ends_unclosed_body() && self.scopes.is_in_block() {
                    break;
                }
            } else if self.position == start {
                // Only a statement that was imagined whole is this short.
                self.advance();
            } else if self.is_lenient && self.ends_unclosed_body() && self.scopes.is_in_block() {
                break;
            }
        }
        items
    }

    /// An editor would rather know the names that a half-typed line mentions, so it gets no declaration.
    #[cold]
    fn skip_failure(&mut self, start: usize) -> Option<DeclId> {
        if std::mem::take(&mut self.has_met_next_function) {
            self.unclosed_body_end = Some(start);
            self.seek(start);
        }
        if self.ends_unclosed_body() && self.scopes.is_in_block() {
            return None;
        }
        // A type that was taken for a local one would be missed by the code that follows.
        let can_resume = self.ends_unclosed_body() && self.position > start && !self.declares_types(start);
        if !can_resume && !self.at(TokenKind::End) {
            self.skip_construct(start);
            self.skip_rest_of_closed_body();
        }
        // Once the tree is given up, each open construct would only search the rest of the input again.
        if self.is_lenient || self.has_given_up {
            return None;
        }
        // There is no telling which names a namespace would have brought.
        self.has_given_up |=
            (start..self.position).any(|index| self.word_at(index) == Word::Keyword(Keyword::Namespace));
        let names = self.possible_declarators(start);
        let (first, kind) = (self.tokens[start], DeclKind::Unparsed(self.ast.names.add(names)));
        Some(self.ast.decls.push(self.plain_declaration(first, self.no_name(), kind)))
    }

    /// The names from `start` on that stand where a declared one could.
    fn possible_declarators(&self, start: usize) -> Vec<Name> {
        use Keyword::{Case, Do, Else, Return};
        let is_enum = (start..self.position).any(|index| self.word_at(index) == Word::Keyword(Keyword::Enum));
        let (mut names, mut parentheses) = (Vec::new(), 0);
        for (index, token) in (start..).zip(&self.tokens[start..self.position]) {
            match token.kind {
                TokenKind::OpenParen => parentheses += 1,
                TokenKind::CloseParen => parentheses -= 1,
                TokenKind::Unknown => {
                    let words = self.lost_to_quote(*token).split(|it: char| !it.is_alphanumeric() && it != '_');
                    let known = words.filter(|word| !word.is_empty()).filter_map(|word| self.names.find(word));
                    let plain = known.filter(|&symbol| self.word_of(symbol) == Word::Plain);
                    names.extend(plain.map(|symbol| Name { symbol, span: token.span() }));
                }
                _ if !self.is_name_at(index) || matches!(self.word_at(index), Word::Type(_)) => {}
                _ => {
                    let may_be_declared = match self.kind_at(index.saturating_sub(1)) {
                        _ if is_enum => true,
                        _ if index == start => !self.scopes.is_in_block(),
                        TokenKind::Identifier => {
                            !matches!(self.word_at(index - 1), Word::Keyword(Case | Do | Else | Return))
                        }
                        TokenKind::Comma => parentheses <= 0,
                        TokenKind::Star | TokenKind::Ampersand => {
                            self.kind_at(index.saturating_sub(2)) == TokenKind::Identifier
                        }
                        TokenKind::Equal | TokenKind::OpenParen | TokenKind::OpenBracket | TokenKind::Dot => false,
                        kind => !is_arithmetic(kind) && kind != TokenKind::Semicolon,
                    };
                    names.extend(may_be_declared.then(|| Name { symbol: token.symbol, span: token.span() }));
                }
            }
        }
        names
    }

    pub(super) fn lacks_closing_brace(&mut self) -> bool {
        let count = |kind| self.tokens.iter().filter(|token| token.kind == kind).count();
        *self.lacks_closing_brace.get_or_insert_with(|| count(TokenKind::OpenBrace) > count(TokenKind::CloseBrace))
    }

    /// The code that `token` has swallowed, if it is a quote that never closes.
    fn lost_to_quote(&self, token: Token) -> &str {
        let text = if token.kind == TokenKind::Unknown { token.text(self.names) } else { "" };
        text.strip_prefix(['"', '\'']).and_then(|line| line.split("//").next()).unwrap_or_default().trim_end()
    }

    /// Whether the error about such a quote explains why `brace` is missing.
    pub(super) fn has_lost_to_quote(&self, brace: char) -> bool {
        let is_reported = self.diagnostics.error_count() > 0;
        is_reported
            && self.tokens[..self.position].iter().rev().any(|&token| self.lost_to_quote(token).ends_with(brace))
    }

    pub(super) fn ends_unclosed_body(&self) -> bool {
        self.unclosed_body_end == Some(self.position)
    }

    fn declares_types(&self, start: usize) -> bool {
        use Keyword::{Class, Enum, Interface, Struct, Template, Typedef, Using};
        (start + 1..self.position).any(|index| {
            matches!(self.word_at(index), Word::Keyword(Class | Enum | Interface | Struct | Template | Typedef | Using))
        })
    }

    /// Moves past the statement or declaration that began at `start` and failed at the current token.
    fn skip_construct(&mut self, start: usize) {
        let failure = self.position;
        self.seek(start);
        let mut parentheses = 0;
        loop {
            match self.token().kind {
                TokenKind::End | TokenKind::CloseBrace => return,
                TokenKind::OpenBrace => self.skip_braces(),
                TokenKind::Unknown if self.lost_to_quote(self.token()).ends_with([';', '{', '}']) => _ = self.advance(),
                kind => {
                    self.advance();
                    match kind {
                        TokenKind::OpenParen => parentheses += 1,
                        TokenKind::CloseParen => parentheses -= 1,
                        _ => {}
                    }
                    if kind != TokenKind::Semicolon
                        || (parentheses > 0 && self.word_at(start) == Word::Keyword(Keyword::For))
                    {
                        continue;
                    }
                }
            }
            if self.position > failure && !self.at_keyword(Keyword::Else) {
                return;
            }
        }
    }
}

fn is_arithmetic(kind: TokenKind) -> bool {
    matches!(kind, TokenKind::Plus | TokenKind::Minus | TokenKind::Slash | TokenKind::Percent | TokenKind::Less)
}
