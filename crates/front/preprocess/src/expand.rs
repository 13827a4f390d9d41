//! Macro expansion: arguments, substitution, `#`, `##` and rescanning.

use std::ops::Range;

use hlslc_source::{Code, Reported, Symbol};

use crate::lexer::scan;
use crate::literal::quote;
use crate::macros::{Macro, MacroKind};
use crate::preprocessor::Preprocessor;
use crate::token::{AFTER_SPACE, PAINTED, STARTS_LINE, Token, TokenKind};

const MAX_ARGUMENT_DEPTH: u32 = 128;
/// The budget for one use of a macro in the source, in tokens; a pasted or quoted byte counts as one.
const MAX_PRODUCED_TOKENS: usize = 1 << 23;
/// The same for all uses together. Metaprogramming libraries produce far more tokens than they leave.
pub(crate) const MAX_PRODUCED_IN_ALL: usize = 1 << 26;

/// The arguments of one use of a macro. Ranges index `tokens`.
#[derive(Default)]
struct Arguments {
    tokens: Vec<Token>,
    written: Vec<Range<usize>>,
    expanded: Vec<Option<Range<usize>>>,
    /// The position of the variadic parameter.
    variadic: Option<usize>,
    /// Whether the call has nothing for it, not even an empty argument.
    omits_variadic: bool,
}

impl Preprocessor<'_> {
    /// The next token that is not the name of a macro to expand.
    pub(crate) fn next_expanded(&mut self) -> Result<Token, Reported> {
        loop {
            let token = self.next_unexpanded()?;
            if let Some(token) = self.expand(token)? {
                return Ok(token);
            }
        }
    }

    /// What `token` stands for, unless that is a replacement, which is then pending.
    #[inline]
    pub(crate) fn expand(&mut self, token: Token) -> Result<Option<Token>, Reported> {
        match self.macros.get(token.symbol).filter(|_| !token.has(PAINTED)) {
            Some(definition) => self.expand_macro(token, definition),
            None => Ok(Some(token)),
        }
    }

    fn expand_macro(&mut self, name: Token, definition: Macro) -> Result<Option<Token>, Reported> {
        if self.macros.is_expanding(name.symbol) {
            return Ok(Some(Token { flags: name.flags | PAINTED, ..name }));
        }
        self.renew_budget();
        let arguments = match definition.kind {
            MacroKind::Object => Arguments::default(),
            MacroKind::Function { .. } if !self.next_is_open_parenthesis() => return Ok(Some(name)),
            MacroKind::Function { parameters, is_variadic } => {
                self.collect_arguments(name, parameters.into(), is_variadic)?
            }
            MacroKind::Dynamic(dynamic) => return self.expand_dynamic(name, dynamic),
        };
        self.substitute(name, definition, arguments).map(|()| None)
    }

    /// Expands `tokens` on their own, as an argument or the rest of a directive is.
    pub(crate) fn expand_all(&mut self, tokens: &[Token]) -> Result<Vec<Token>, Reported> {
        let Some(&last) = tokens.last() else { return Ok(Vec::new()) };
        if self.macros.depth == MAX_ARGUMENT_DEPTH {
            let message = format!("macro arguments nest more than {MAX_ARGUMENT_DEPTH} levels deep");
            return Err(self.error(Code::MacroLimit, last, message));
        }
        self.renew_budget();
        self.spend(tokens.len(), last)?;
        self.macros.depth += 1;
        self.pending.push(last.replaced(TokenKind::End, Symbol::EMPTY));
        self.pending.extend(tokens.iter().rev());
        let mut expanded = Vec::with_capacity(tokens.len());
        loop {
            let token = self.next_expanded()?;
            if token.kind == TokenKind::End {
                self.macros.depth -= 1;
                return Ok(expanded);
            }
            expanded.push(token);
        }
    }

    /// Does nothing inside an expansion.
    fn renew_budget(&mut self) {
        if self.pending.is_empty() {
            self.macros.budget = MAX_PRODUCED_IN_ALL.min(self.macros.produced + MAX_PRODUCED_TOKENS);
        }
    }

    fn spend(&mut self, amount: usize, at: Token) -> Result<(), Reported> {
        self.macros.produced += amount;
        if self.macros.produced <= self.macros.budget {
            return Ok(());
        }
        Err(self.error(Code::MacroLimit, at, "macros expand to too many tokens"))
    }

    fn next_is_open_parenthesis(&self) -> bool {
        match self.pending.iter().rfind(|token| token.kind != TokenKind::MacroEnd) {
            Some(token) => token.kind == TokenKind::OpenParen,
            None => self.frame.cursor.peek(&self.frame.text) == Some(b'('),
        }
    }

    /// The tokens between the parentheses that must follow `name`.
    pub(crate) fn parenthesized(&mut self, name: Token) -> Result<Vec<Token>, Reported> {
        if !self.next_is_open_parenthesis() {
            return Err(self.error(
                Code::MacroArguments,
                name,
                format!("missing '(' after '{}'", self.text(name.symbol)),
            ));
        }
        Ok(self.collect_arguments(name, 1, true)?.tokens)
    }

    fn collect_arguments(&mut self, name: Token, parameters: usize, is_variadic: bool) -> Result<Arguments, Reported> {
        let mut arguments = Arguments { variadic: is_variadic.then(|| parameters - 1), ..Arguments::default() };
        let (mut start, mut depth) = (0, 0u32);
        let mut spans_lines = self.next_unexpanded()?.has(STARTS_LINE);
        loop {
            let mut token = self.next_unexpanded()?;
            spans_lines |= token.has(STARTS_LINE);
            let takes_commas = arguments.variadic == Some(arguments.written.len());
            match token.kind {
                TokenKind::End => {
                    return Err(self.error(Code::MacroArguments, name, "unterminated function-like macro invocation"));
                }
                TokenKind::CloseParen if depth == 0 => {
                    if spans_lines && token.start > name.start {
                        self.macros.call_ends.insert(name.start, token.start);
                    }
                    break;
                }
                TokenKind::Comma if depth == 0 && !takes_commas => {
                    arguments.written.push(start..arguments.tokens.len());
                    start = arguments.tokens.len();
                    continue;
                }
                TokenKind::OpenParen => depth += 1,
                TokenKind::CloseParen => depth -= 1,
                _ if self.macros.is_expanding(token.symbol) => token.flags |= PAINTED,
                _ => {}
            }
            arguments.tokens.push(token);
        }
        if parameters > 0 || !arguments.tokens.is_empty() {
            arguments.written.push(start..arguments.tokens.len());
        }
        arguments.omits_variadic = parameters == 1 && arguments.tokens.is_empty();
        if arguments.variadic == Some(arguments.written.len()) {
            arguments.written.push(0..0);
            arguments.omits_variadic = true;
        }
        if arguments.written.len() != parameters {
            let amount = if arguments.written.len() < parameters { "few" } else { "many" };
            let message = format!("too {amount} arguments provided to macro '{}'", self.text(name.symbol));
            return Err(self.error(Code::MacroArguments, name, message));
        }
        arguments.expanded.resize(parameters, None);
        Ok(arguments)
    }

    fn expanded_argument(&mut self, arguments: &mut Arguments, position: usize) -> Result<Range<usize>, Reported> {
        if let Some(range) = &arguments.expanded[position] {
            return Ok(range.clone());
        }
        let mut range = arguments.written[position].clone();
        if arguments.tokens[range.clone()].iter().any(|token| self.macros.get(token.symbol).is_some()) {
            let expanded = self.expand_all(&arguments.tokens[range])?;
            range = arguments.tokens.len()..arguments.tokens.len() + expanded.len();
            arguments.tokens.extend(expanded);
        }
        arguments.expanded[position] = Some(range.clone());
        Ok(range)
    }

    /// Makes the replacement of the macro used at `name` pending.
    fn substitute(&mut self, name: Token, definition: Macro, mut arguments: Arguments) -> Result<(), Reported> {
        // The replacement is built in place above its end marker, and then reversed.
        self.pending.push(name.replaced(TokenKind::MacroEnd, name.symbol));
        let base = self.pending.len();
        let (mut index, mut operand_start, mut is_pasted) = (0, base, false);
        while index < definition.body.len() {
            if self.macros.bodies[definition.body][index].kind == TokenKind::HashHash {
                (index, is_pasted) = (index + 1, true);
                continue;
            }
            let start = self.pending.len();
            let operand = self.macros.bodies[definition.body][index];
            index += self.push_operand(name, definition, index, &mut arguments)?;
            self.spend(self.pending.len() - start + 1, name)?;
            if !std::mem::take(&mut is_pasted) {
                operand_start = start;
            } else if start > operand_start {
                let is_variadic =
                    operand.kind == TokenKind::Parameter && arguments.variadic == Some(operand.extent.into());
                if !is_variadic || self.pending[start - 1].kind != TokenKind::Comma {
                    self.paste(start)?;
                } else if arguments.omits_variadic {
                    // `, ## __VA_ARGS__` pastes nothing, and drops the comma if there are no arguments.
                    self.pending.pop();
                }
            }
        }
        if let Some(first) = self.pending.get_mut(base) {
            first.flags = first.flags & PAINTED | name.flags;
        } else if let Some(next) = self.pending.iter_mut().rfind(|token| token.kind != TokenKind::MacroEnd) {
            next.flags |= name.flags & AFTER_SPACE;
        }
        self.pending[base..].reverse();
        self.macros.set_expanding(name.symbol, true);
        Ok(())
    }

    /// Appends what the body stands for at `index`, and says how many of its tokens that took.
    fn push_operand(
        &mut self,
        name: Token,
        definition: Macro,
        index: usize,
        arguments: &mut Arguments,
    ) -> Result<usize, Reported> {
        let body = &self.macros.bodies[definition.body];
        let token = body[index];
        let placed = Token { start: name.start, extent: name.extent, ..token };
        match token.kind {
            TokenKind::Hash if definition.kind != MacroKind::Object => {
                let written = arguments.written[usize::from(body[index + 1].extent)].clone();
                let string = quote(&crate::token::spell(&arguments.tokens[written], self.names));
                self.spend(string.len(), name)?;
                self.pending.push(placed.replaced(TokenKind::String, self.names.intern(&string)));
                return Ok(2);
            }
            TokenKind::Parameter => {
                let is_paste = |index: usize| body.get(index).is_some_and(|token| token.kind == TokenKind::HashHash);
                let is_pasted = is_paste(index + 1) || is_paste(index.wrapping_sub(1));
                let range = match is_pasted && !self.settings.legacy_macro_expansion {
                    true => arguments.written[usize::from(token.extent)].clone(),
                    false => self.expanded_argument(arguments, token.extent.into())?,
                };
                let start = self.pending.len();
                self.pending.extend_from_slice(&arguments.tokens[range]);
                if let Some(first) = self.pending.get_mut(start) {
                    first.flags = first.flags & !(AFTER_SPACE | STARTS_LINE) | token.flags;
                }
            }
            _ => self.pending.push(placed),
        }
        Ok(1)
    }

    /// Joins the pending token at `right`, if there is one, to the one before it.
    fn paste(&mut self, right: usize) -> Result<(), Reported> {
        let left = self.pending[right - 1];
        let Some(second) = self.pending.get(right) else { return Ok(()) };
        let text = [left.text(self.names), second.text(self.names)].concat();
        self.spend(text.len(), left)?;
        let (kind, length) = scan(&text);
        if length < text.len() {
            self.error(
                Code::InvalidTokenPaste,
                left,
                format!("pasting formed '{text}', an invalid preprocessing token"),
            );
            return self.check_error_limit();
        }
        let symbol = if kind.punctuation().is_some() { Symbol::EMPTY } else { self.names.intern(&text) };
        self.pending[right - 1] = left.replaced(kind, symbol);
        self.pending.remove(right);
        Ok(())
    }
}
