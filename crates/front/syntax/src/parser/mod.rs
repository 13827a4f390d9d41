//! A recursive-descent parser that never backtracks: where C++ is ambiguous it looks ahead and asks what names mean.
//!
//! After an error it skips to the end of the statement or declaration and goes on.

mod annotation;
mod declaration;
mod declarator;
mod effect;
mod expression;
mod extra_brace;
mod lenient;
mod literal;
mod name;
mod record;
mod recovery;
mod specifier;
mod standard;
mod statement;
mod template;

use hlslc_preprocess::{Token, TokenKind};
use hlslc_source::{Code, Diagnostics, Freeze, Interner, Reported, Span, Symbol};
use hlslc_spec::{HlslVersion, Options, Orientation};
use smallvec::SmallVec;

use self::declaration::Place;
pub use self::lenient::parse_leniently;
use self::record::DeferredBody;
pub use self::standard::Standard;
use crate::ast::{Ast, Name};
use crate::scopes::{Meaning, ScopeId, ScopeKind, Scopes};
use crate::words::{Keyword, Word};

/// How deep expressions, statements and declarations may nest. A block under `if` or a loop counts twice.
const MAX_NESTING: u32 = 1024;
const MAX_ERRORS: usize = 20;

type Parsed<T> = Result<T, Reported>;
/// A list on its way to a pool.
type Items<T> = SmallVec<[T; 8]>;

struct Parser<'a> {
    /// The last is `End`, which is never passed.
    tokens: Vec<Token>,
    /// Changed only by [`Parser::seek`].
    position: usize,
    /// A copy of the token at `position`.
    current: Token,
    /// Of the token before the first.
    earlier_span: Option<Span>,
    /// By symbol.
    words: Vec<Word>,
    pack_matrix: &'a [(usize, Orientation)],
    version: HlslVersion,
    names: &'a mut Interner,
    diagnostics: &'a mut Diagnostics,
    ast: Ast,
    scopes: Scopes,
    depth: u32,
    /// How many binary and postfix operators the current statement or declaration has had.
    operators: u32,
    /// How many template argument lists are open within the innermost brackets.
    open_angle_brackets: u32,
    /// The bodies of methods, which wait until their record is complete. `None` outside records.
    deferred_bodies: Option<Vec<DeferredBody>>,
    /// See [`lenient`].
    is_lenient: bool,
    /// So much is missing from the tree that it is not worth checking.
    has_given_up: bool,
    /// Once it has been counted.
    lacks_closing_brace: Option<bool>,
    /// The last error was a function's definition inside another, in a file that lacks a closing brace.
    has_met_next_function: bool,
    /// Where that definition starts, and so the body before it is taken to end.
    unclosed_body_end: Option<usize>,
    /// Whether the source has defined one so far.
    has_namespace: bool,
}

/// A tree, with what it takes to parse more declarations into it.
#[derive(Clone, Default)]
pub struct Syntax {
    pub ast: Ast,
    /// Until it is parsed.
    standard: Standard,
    scopes: Scopes,
    words: Vec<Word>,
    last_span: Option<Span>,
    has_namespace: bool,
}

impl Syntax {
    pub fn new(standard: Standard) -> Self {
        Syntax { standard, ..Syntax::default() }
    }

    /// Parses more of a file. `pack_matrix` gives the token index from which each such pragma holds.
    ///
    /// After most errors there is still a tree, whose sound parts can be checked. No lookahead passes a `;` or a `}`
    /// that ends a declaration, so a file can be parsed in parts that have no errors, with the same outcome.
    pub fn parse(
        mut self,
        tokens: Vec<Token>,
        pack_matrix: &[(usize, Orientation)],
        names: &mut Interner,
        options: &Options,
        diagnostics: &mut Diagnostics,
    ) -> Result<Syntax, Reported> {
        let standard = std::mem::take(&mut self.standard);
        let mut parser = Parser::new(self, tokens, pack_matrix, names, options, diagnostics);
        let standard = parser.standard_declarations(&standard);
        parser.ast.root = parser.declarations(Place::Namespace);
        if !standard.is_empty() {
            let root = [&standard, &parser.ast[parser.ast.root]].concat();
            parser.ast.root = parser.ast.decl_lists.add(root);
        }
        if !parser.at(TokenKind::End) {
            parser.pass_extra_braces();
        }
        if parser.diagnostics.check().is_err() && parser.has_given_up {
            return Err(Reported);
        }
        let last_span = Some(parser.previous_span());
        let Parser { ast, scopes, words, has_namespace, .. } = parser;
        Ok(Syntax { ast, standard: Standard::default(), scopes, words, last_span, has_namespace })
    }
}

impl Freeze for Syntax {
    fn freeze(&mut self) -> usize {
        self.ast.freeze() + self.scopes.freeze() + self.words.capacity() * size_of::<Word>()
    }
}

impl<'a> Parser<'a> {
    fn new(
        Syntax { mut ast, mut scopes, mut words, last_span, has_namespace, .. }: Syntax,
        tokens: Vec<Token>,
        pack_matrix: &'a [(usize, Orientation)],
        names: &'a mut Interner,
        options: &Options,
        diagnostics: &'a mut Diagnostics,
    ) -> Self {
        assert!(tokens.last().is_some_and(|token| token.kind == TokenKind::End));
        ast.start_part(tokens.len());
        scopes.expect_symbols(names.count());
        words.extend(names.symbols().skip(words.len()).map(|symbol| Word::classify(names.text(symbol))));
        if let Some(symbol) = names.find("static_assert").filter(|_| options.hlsl_version >= HlslVersion::V202x) {
            words[symbol.index()] = Word::Keyword(Keyword::StaticAssert);
        }
        Parser {
            ast,
            earlier_span: last_span,
            current: tokens[0],
            tokens,
            position: 0,
            words,
            pack_matrix,
            version: options.hlsl_version,
            scopes,
            names,
            diagnostics,
            depth: 0,
            operators: 0,
            open_angle_brackets: 0,
            deferred_bodies: None,
            is_lenient: false,
            has_given_up: false,
            lacks_closing_brace: None,
            has_met_next_function: false,
            unclosed_body_end: None,
            has_namespace,
        }
    }

    #[inline]
    fn token(&self) -> Token {
        self.current
    }

    #[inline]
    fn seek(&mut self, position: usize) {
        (self.position, self.current) = (position, self.tokens[position]);
    }

    #[inline]
    fn kind_at(&self, index: usize) -> TokenKind {
        self.tokens.get(index).map_or(TokenKind::End, |token| token.kind)
    }

    #[inline]
    fn at(&self, kind: TokenKind) -> bool {
        self.token().kind == kind
    }

    fn next_is(&self, kind: TokenKind) -> bool {
        self.kind_at(self.position + 1) == kind
    }

    #[inline]
    fn advance(&mut self) -> Token {
        let token = self.token();
        self.advance_if(token.kind != TokenKind::End);
        token
    }

    #[inline]
    fn eat(&mut self, kind: TokenKind) -> bool {
        self.advance_if(self.at(kind))
    }

    /// Adding the condition as a number would be shorter, but rustc 1.95 miscompiles that in optimised builds.
    #[inline]
    fn advance_if(&mut self, condition: bool) -> bool {
        if condition {
            self.seek(self.position + 1);
        }
        condition
    }

    #[inline]
    fn expect(&mut self, kind: TokenKind) -> Parsed<()> {
        if self.eat(kind) { Ok(()) } else { self.imagine_token(kind) }
    }

    /// A missing semicolon is reported at the end of what it should follow.
    #[cold]
    fn missing(&mut self, kind: TokenKind) -> Reported {
        if kind == TokenKind::Semicolon && !self.at(TokenKind::Unknown) {
            return self.error(Code::UnexpectedToken, Span::at(self.previous_span().end), "expected ';'");
        }
        self.expected(&format!("'{}'", kind.punctuation().unwrap_or_default()))
    }

    #[cold]
    fn expected(&mut self, what: &str) -> Reported {
        let token = self.token();
        let is_reserved = self.at_keyword(Keyword::Reserved);
        let text = token.text(self.names);
        let (code, message) = match (token.kind, text.chars().next()) {
            _ if is_reserved => (Code::ReservedKeyword, format!("'{text}' is a reserved keyword in HLSL")),
            (TokenKind::Unknown, Some(quote @ ('"' | '\''))) => {
                (Code::UnterminatedLiteral, format!("missing terminating {quote} character"))
            }
            (TokenKind::Unknown, Some(character)) => {
                (Code::StrayCharacter, hlslc_preprocess::describe_stray(character))
            }
            (TokenKind::End, _) => (Code::UnexpectedToken, format!("expected {what} at the end of the input")),
            _ => (Code::UnexpectedToken, format!("expected {what} before '{text:.40}'")),
        };
        self.error_here(code, message)
    }

    #[cold]
    fn error(&mut self, code: Code, span: Span, message: impl Into<String>) -> Reported {
        // Once the input has been given up, the constructs still open have nothing to add.
        if self.at(TokenKind::End) && self.diagnostics.error_count() > 0 {
            return Reported;
        }
        if self.diagnostics.error_count() + 1 >= MAX_ERRORS && !self.is_lenient {
            self.give_up();
        }
        self.diagnostics.error(code, span, message)
    }

    fn error_here(&mut self, code: Code, message: impl Into<String>) -> Reported {
        self.error(code, self.token().span(), message)
    }

    fn unsupported(&mut self, what: &str) -> Reported {
        self.error_here(Code::NotHlsl, format!("{what} are unsupported in HLSL"))
    }

    fn require_version(&mut self, version: HlslVersion, what: &str) -> Parsed<()> {
        if self.version >= version {
            return Ok(());
        }
        Err(self.error_here(Code::LanguageVersion, format!("{what} need -HV {} or later", version.name())))
    }

    fn give_up(&mut self) {
        self.has_given_up = true;
        self.seek(self.tokens.len() - 1);
    }

    fn limit_exceeded(&mut self, message: String) -> Reported {
        let reported = self.error_here(Code::NestingLimit, message);
        self.give_up();
        reported
    }

    #[inline]
    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth == MAX_NESTING {
            return Err(self.limit_exceeded(format!("the code nests more than {MAX_NESTING} levels deep")));
        }
        self.depth += 1;
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }

    fn in_scope<T>(&mut self, scope: ScopeId, parse: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.scopes.current, scope);
        let parsed = parse(self);
        self.scopes.current = outer;
        parsed
    }

    fn in_new_scope<T>(&mut self, kind: ScopeKind, parse: impl FnOnce(&mut Self) -> T) -> T {
        let scope = self.scopes.create(kind);
        self.in_scope(scope, parse)
    }

    /// Parses what lies between brackets, of which the opening one has been read.
    #[inline]
    fn enclosed<T>(&mut self, close: TokenKind, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let outer = self.open_angle_brackets;
        self.open_angle_brackets = if close == TokenKind::Greater { outer + 1 } else { 0 };
        let parsed = self.nested(parse);
        self.open_angle_brackets = outer;
        let parsed = parsed?;
        if close == TokenKind::Greater { self.close_angle_bracket() } else { self.expect(close) }.map(|()| parsed)
    }

    /// Items between commas, up to and including `close`. A comma may end a list in braces.
    fn comma_list<T>(&mut self, close: TokenKind, mut item: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Items<T>> {
        self.enclosed(close, |this| {
            let mut items = Items::new();
            let is_empty = this.at(close) || (close == TokenKind::Greater && this.at(TokenKind::GreaterGreater));
            let mut has_more = !is_empty;
            while has_more {
                items.push(item(this)?);
                has_more = this.eat(TokenKind::Comma) && !(close == TokenKind::CloseBrace && this.at(close));
            }
            Ok(items)
        })
    }

    fn close_angle_bracket(&mut self) -> Parsed<()> {
        let rest = match self.token().kind {
            TokenKind::GreaterGreater => TokenKind::Greater,
            TokenKind::GreaterEqual => TokenKind::Equal,
            TokenKind::GreaterGreaterEqual => TokenKind::GreaterEqual,
            _ => return self.expect(TokenKind::Greater),
        };
        self.current = self.current.remainder(rest);
        self.tokens[self.position] = self.current;
        Ok(())
    }

    /// Moves from an opening brace to just past its partner, or to the end.
    fn skip_braces(&mut self) {
        let mut depth = 0;
        loop {
            match self.advance().kind {
                TokenKind::OpenBrace => depth += 1,
                TokenKind::CloseBrace if depth > 1 => depth -= 1,
                TokenKind::CloseBrace | TokenKind::End => return,
                _ => {}
            }
        }
    }

    fn previous_span(&self) -> Span {
        match self.tokens.get(self.position.wrapping_sub(1)) {
            Some(token) => token.span(),
            None => self.earlier_span.unwrap_or(self.current.span()),
        }
    }

    /// From `first` to the last token read.
    fn span_from(&self, first: Token) -> Span {
        first.span().to(self.previous_span())
    }

    #[inline]
    fn word_of(&self, symbol: Symbol) -> Word {
        self.words.get(symbol.index()).copied().unwrap_or(Word::Plain)
    }

    /// `Plain` also for a token that is no identifier.
    #[inline]
    fn word_at(&self, index: usize) -> Word {
        self.tokens.get(index).map_or(Word::Plain, |token| self.word_of(token.symbol))
    }

    #[inline]
    fn keyword(&self) -> Option<Keyword> {
        if let Word::Keyword(keyword) = self.word_of(self.current.symbol) { Some(keyword) } else { None }
    }

    fn at_keyword(&self, keyword: Keyword) -> bool {
        self.keyword() == Some(keyword)
    }

    fn eat_keyword(&mut self, keyword: Keyword) -> bool {
        self.advance_if(self.at_keyword(keyword))
    }

    fn is_name_at(&self, index: usize) -> bool {
        self.kind_at(index) == TokenKind::Identifier && self.word_at(index).is_name()
    }

    #[inline]
    fn name(&mut self) -> Parsed<Name> {
        if self.is_name_at(self.position) { self.any_word() } else { Err(self.expected("an identifier")) }
    }

    /// An identifier, even if it is a keyword.
    #[inline]
    fn any_word(&mut self) -> Parsed<Name> {
        let token = self.token();
        match self.eat(TokenKind::Identifier) {
            true => Ok(Name { symbol: token.symbol, span: token.span() }),
            false => Err(self.expected("an identifier")),
        }
    }

    #[inline]
    fn optional_name(&mut self) -> Parsed<Name> {
        if self.is_name_at(self.position) { self.any_word() } else { Ok(self.no_name()) }
    }

    fn no_name(&self) -> Name {
        Name { symbol: Symbol::EMPTY, span: self.token().span() }
    }

    fn declare(&mut self, name: Name, meaning: Meaning) {
        self.declare_in(self.scopes.declaring(), name, meaning);
    }

    fn declare_in(&mut self, scope: ScopeId, name: Name, meaning: Meaning) {
        let hides_builtin = matches!(self.word_of(name.symbol), Word::Type(_));
        self.scopes.declare(scope, name.symbol, meaning, hides_builtin);
    }
}
