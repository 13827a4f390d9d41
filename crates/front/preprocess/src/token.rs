//! Preprocessing tokens. Keywords are identifiers here, and numbers are only spellings.

use hlslc_source::{Interner, Span, Symbol};
use logos::Logos;

macro_rules! define_token_kinds {
    ($($name:ident $spelling:literal,)*) => {
        #[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
        pub enum TokenKind {
            #[regex("[A-Za-z_$][A-Za-z0-9_$]*")]
            Identifier,
            /// The pattern finds the start; the lexer reads the rest, as it does for strings and characters.
            #[regex(r"\.?[0-9]")]
            Number,
            #[token("\"")]
            String,
            #[token("'")]
            Character,
            $(#[token($spelling)] $name,)*
            /// A character that starts no token, or a quote that nothing closes.
            Unknown,
            /// The end of the input, of a directive or of a macro argument.
            End,
            /// Marks the place where the macro named by the symbol may expand again.
            MacroEnd,
            /// A use of a parameter in the body of a macro.
            Parameter,
        }

        impl TokenKind {
            pub const COUNT: usize = TokenKind::Parameter as usize + 1;
            pub(crate) const PUNCTUATORS: &[(TokenKind, &str)] = &[$((Self::$name, $spelling),)*];

            /// The text of a punctuator.
            pub fn punctuation(self) -> Option<&'static str> {
                match self {
                    $(Self::$name => Some($spelling),)*
                    _ => None,
                }
            }
        }
    };
}

define_token_kinds! {
    OpenParen "(", CloseParen ")", OpenBracket "[", CloseBracket "]", OpenBrace "{", CloseBrace "}",
    Comma ",", Semicolon ";", Colon ":", ColonColon "::", Question "?", Dot ".", Ellipsis "...", Arrow "->",
    Plus "+", Minus "-", Star "*", Slash "/", Percent "%", Ampersand "&", Pipe "|", Caret "^", Tilde "~", Bang "!",
    PlusPlus "++", MinusMinus "--", AmpersandAmpersand "&&", PipePipe "||", LessLess "<<", GreaterGreater ">>",
    Less "<", Greater ">", LessEqual "<=", GreaterEqual ">=", EqualEqual "==", BangEqual "!=",
    Equal "=", PlusEqual "+=", MinusEqual "-=", StarEqual "*=", SlashEqual "/=", PercentEqual "%=",
    AmpersandEqual "&=", PipeEqual "|=", CaretEqual "^=", LessLessEqual "<<=", GreaterGreaterEqual ">>=",
    Hash "#", HashHash "##",
}

pub(crate) const AFTER_SPACE: u8 = 1;
pub(crate) const STARTS_LINE: u8 = 2;
/// The name of a macro that was met inside its own expansion, and so never expands.
pub(crate) const PAINTED: u8 = 4;

/// A token from a macro's body lies at the name of the outermost macro used; one from an argument, where it is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token {
    pub kind: TokenKind,
    pub(crate) flags: u8,
    /// The length in the source, saturated; for a parameter, its position.
    pub(crate) extent: u16,
    pub start: u32,
    /// The spelling, quotes included. Empty for punctuation.
    pub symbol: Symbol,
}

const _: () = assert!(size_of::<Token>() == 12);

impl Token {
    /// An end that lies in no file.
    pub const END: Token = Token { kind: TokenKind::End, flags: 0, extent: 0, start: 0, symbol: Symbol::EMPTY };

    /// The one token that `spelling` is, in no file.
    pub fn unplaced(spelling: &str, names: &mut Interner) -> Token {
        let Token { kind, symbol, .. } = crate::lexer::Cursor::new(0).next(spelling, names);
        Token { kind, symbol, ..Token::END }
    }

    #[inline]
    pub fn span(self) -> Span {
        Span { start: self.start, end: self.start + u32::from(self.extent) }
    }

    pub fn text(self, names: &Interner) -> &str {
        self.kind.punctuation().unwrap_or_else(|| names.text(self.symbol))
    }

    /// What is left of a punctuator after its first character: `>` of `>>`.
    #[must_use]
    pub fn remainder(self, kind: TokenKind) -> Token {
        Token { kind, start: self.start + 1, extent: self.extent.saturating_sub(1), ..self }
    }

    /// Only of a token that comes straight from a file.
    pub(crate) fn starts_directive(self) -> bool {
        self.kind == TokenKind::Hash && self.has(STARTS_LINE)
    }

    pub(crate) fn has(self, flags: u8) -> bool {
        self.flags & flags != 0
    }

    /// Another token in the same place, with the same space before it.
    pub(crate) fn replaced(self, kind: TokenKind, symbol: Symbol) -> Token {
        Token { kind, symbol, flags: self.flags & !PAINTED, ..self }
    }
}

/// The tokens as written, with one blank wherever there was space between them.
pub(crate) fn spell(tokens: &[Token], names: &Interner) -> String {
    let mut text = String::new();
    for token in tokens {
        if token.has(AFTER_SPACE) && !text.is_empty() {
            text.push(' ');
        }
        text.push_str(token.text(names));
    }
    text
}
