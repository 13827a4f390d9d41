//! Parses half-typed code for an editor, by imagining what is missing rather than dropping the statement.
//!
//! A closing token that is not there counts as read, a missing operand is a name without text, and a dot that no
//! member follows is dropped.

use hlslc_preprocess::{Token, TokenKind};
use hlslc_source::{Diagnostics, Interner, Reported};
use hlslc_spec::{Options, Orientation};

use super::declaration::Place;
use super::{Parsed, Parser, Standard, Syntax};
use crate::ast::{Ast, ExprKind};
use crate::words::Word;

/// As [`Syntax::parse`], but it reports nothing and always gives a tree.
pub fn parse_leniently(
    tokens: Vec<Token>,
    pack_matrix: &[(usize, Orientation)],
    names: &mut Interner,
    options: &Options,
) -> Ast {
    let mut diagnostics = Diagnostics::default();
    // An editor offers all the members of `vk`.
    let standard = Standard::new(&|word| names.find(word).is_some(), &|_| true, options);
    let syntax = Syntax::default();
    let mut parser =
        Parser { is_lenient: true, ..Parser::new(syntax, tokens, pack_matrix, names, options, &mut diagnostics) };
    let mut root = parser.standard_declarations(&standard);
    while !parser.at(TokenKind::End) {
        let declarations = parser.declarations(Place::Namespace);
        root.extend_from_slice(&parser.ast[declarations]);
        parser.eat(TokenKind::CloseBrace);
    }
    parser.ast.root = parser.ast.decl_lists.add(root);
    parser.ast
}

impl Parser<'_> {
    /// Whether the word at `index` cannot be a variable, so that the name before it is an unfinished statement.
    pub(super) fn starts_statement_at(&mut self, index: usize) -> bool {
        matches!(self.word_at(index), Word::Keyword(_)) || self.is_type_at(index)
    }

    #[cold]
    pub(super) fn imagine_token(&mut self, kind: TokenKind) -> Parsed<()> {
        use TokenKind::{CloseBrace, CloseBracket, CloseParen, Colon, Semicolon};
        match kind {
            CloseBrace | CloseBracket | CloseParen | Colon | Semicolon if self.is_lenient => Ok(()),
            CloseBrace if self.ends_unclosed_body() => Err(Reported),
            _ => Err(self.missing(kind)),
        }
    }

    #[cold]
    pub(super) fn imagine_operand(&mut self) -> Parsed<ExprKind> {
        if self.is_lenient { Ok(ExprKind::Name(self.no_name().symbol)) } else { Err(self.expected("an expression")) }
    }
}
