//! The macro table, and `#define`.

use std::ops::Index;

use hlslc_source::{Arena, Code, Diagnostic, Interner, List, Pool, Reported, Span, Symbol, define_id};
use rustc_hash::FxHashMap;

use crate::predefined::{DYNAMIC_MACROS, Dynamic};
use crate::preprocessor::Preprocessor;
use crate::token::{AFTER_SPACE, Token, TokenKind};

define_id!(pub(crate) MacroId);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MacroKind {
    Object,
    /// The last of the parameters of a variadic macro takes the remaining arguments.
    Function {
        parameters: u16,
        is_variadic: bool,
    },
    Dynamic(Dynamic),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Macro {
    pub kind: MacroKind,
    pub body: List<Token>,
    pub span: Span,
}

#[derive(Clone, Copy, Default)]
struct Slot {
    definition: Option<MacroId>,
    is_expanding: bool,
}

/// What each name meant when it was first looked at.
pub(crate) type Looked = FxHashMap<Symbol, Option<MacroId>>;

#[derive(Default)]
pub(crate) struct Macros {
    /// By symbol.
    slots: Vec<Slot>,
    definitions: Arena<MacroId, Macro>,
    /// The name of each.
    pub defined_names: Vec<Symbol>,
    pub bodies: Pool<Token>,
    /// What `#pragma push_macro` saved.
    saved: Vec<(Symbol, Option<MacroId>)>,
    /// The next value of `__COUNTER__`.
    pub counter: u32,
    /// How many tokens expansion has produced.
    pub produced: usize,
    /// How many it may have produced when the current use of a macro ends.
    pub budget: usize,
    /// How many arguments are being expanded, one inside the other.
    pub depth: u32,
    /// For a call that spans lines, from the offset of its name to that of its end, where `__LINE__` in its body is.
    pub call_ends: FxHashMap<u32, u32>,
    /// `defined` is an operator.
    pub in_condition: bool,
    /// Kept while the outcome of a [stretch](crate::reuse) depends on macros alone.
    looked: Option<Looked>,
}

impl Index<MacroId> for Macros {
    type Output = Macro;

    fn index(&self, id: MacroId) -> &Macro {
        &self.definitions[id]
    }
}

impl Macros {
    pub fn new(names: &mut Interner) -> Self {
        const TYPICAL_MACROS: usize = 192;
        let mut macros = Macros {
            slots: vec![Slot::default(); TYPICAL_MACROS],
            definitions: Arena::with_capacity(TYPICAL_MACROS),
            ..Macros::default()
        };
        for &(name, dynamic) in DYNAMIC_MACROS {
            let definition = Macro { kind: MacroKind::Dynamic(dynamic), body: List::EMPTY, span: Span::NONE };
            macros.define(names.intern(name), definition);
        }
        macros
    }

    /// The quick test on every token. It also holds for the operators that look like macros. It is not watched.
    #[inline]
    pub fn may_be_defined(&self, name: Symbol) -> bool {
        // The last slot is always vacant, and answers for all later symbols without a branch.
        self.slots[name.index().min(self.slots.len() - 1)].definition.is_some()
    }

    pub fn is_defined(&mut self, name: Symbol) -> bool {
        self.get(name).is_some_and(|definition| definition.kind != MacroKind::Dynamic(Dynamic::Defined))
    }

    #[inline]
    pub fn get(&mut self, name: Symbol) -> Option<Macro> {
        if self.looked.is_some() {
            self.note_look(name);
        }
        self.peek(name)
    }

    /// As [`Macros::get`], but not watched.
    #[inline]
    pub fn peek(&self, name: Symbol) -> Option<Macro> {
        self.id_of(name).map(|id| self.definitions[id])
    }

    #[inline]
    pub fn id_of(&self, name: Symbol) -> Option<MacroId> {
        self.slots.get(name.index())?.definition
    }

    #[inline(never)]
    fn note_look(&mut self, name: Symbol) {
        let id = self.id_of(name);
        if let Some(looked) = self.looked.as_mut().filter(|_| name != Symbol::EMPTY) {
            looked.entry(name).or_insert(id);
        }
    }

    pub fn start_watching(&mut self) {
        self.looked = Some(Looked::default());
    }

    pub fn stop_watching(&mut self) -> Option<Looked> {
        self.looked.take()
    }

    /// The name of a macro, as a token at its definition.
    pub fn name_token(&self, name: Symbol) -> Option<Token> {
        let Span { start, end } = self.peek(name)?.span;
        Some(Token { kind: TokenKind::Identifier, flags: 0, extent: (end - start) as u16, start, symbol: name })
    }

    pub fn define(&mut self, name: Symbol, definition: Macro) {
        self.defined_names.push(name);
        self.slot(name).definition = Some(self.definitions.push(definition));
    }

    pub fn undefine(&mut self, name: Symbol) {
        self.slot(name).definition = None;
    }

    pub fn save(&mut self, name: Symbol) {
        let definition = self.slot(name).definition;
        self.saved.push((name, definition));
    }

    pub fn restore(&mut self, name: Symbol) {
        if let Some(position) = self.saved.iter().rposition(|saved| saved.0 == name) {
            self.slot(name).definition = self.saved.remove(position).1;
        }
    }

    pub fn is_expanding(&self, name: Symbol) -> bool {
        self.slots.get(name.index()).is_some_and(|slot| slot.is_expanding)
    }

    pub fn set_expanding(&mut self, name: Symbol, is_expanding: bool) {
        self.slot(name).is_expanding = is_expanding;
    }

    fn slot(&mut self, name: Symbol) -> &mut Slot {
        if self.slots.len() <= name.index() + 1 {
            self.slots.resize(name.index() + 2, Slot::default());
        }
        &mut self.slots[name.index()]
    }

    fn are_identical(&self, first: Macro, second: Macro) -> bool {
        let essence = |(index, token): (usize, &Token)| (token.kind, token.symbol, index > 0 && token.has(AFTER_SPACE));
        let body = |definition: Macro| self.bodies[definition.body].iter().enumerate().map(essence);
        first.kind == second.kind && body(first).eq(body(second))
    }
}

impl Preprocessor<'_> {
    /// Reads the name after `#define`, `#undef`, `#ifdef` or `#ifndef`.
    pub(crate) fn macro_name(&mut self) -> Result<Token, Reported> {
        let name = self.next_in_line();
        match name.kind {
            TokenKind::Identifier => Ok(name),
            TokenKind::End => Err(self.error(Code::InvalidMacro, name, "macro name missing")),
            _ => Err(self.error(Code::InvalidMacro, name, "macro name must be an identifier")),
        }
    }

    /// Reads the name of a macro that is about to be redefined or undefined.
    fn changed_macro_name(&mut self, change: &str) -> Result<Token, Reported> {
        let name = self.macro_name()?;
        match self.macros.get(name.symbol).map(|old| old.kind) {
            Some(MacroKind::Dynamic(Dynamic::Defined)) => {
                return Err(self.error(Code::InvalidMacro, name, "'defined' cannot be used as a macro name"));
            }
            Some(MacroKind::Dynamic(_)) => {
                self.diagnostics.warning(Code::BuiltinMacroRedefined, name.span(), format!("{change} builtin macro"));
                self.macros.undefine(name.symbol);
            }
            _ => {}
        }
        Ok(name)
    }

    pub(crate) fn undefine(&mut self) -> Result<(), Reported> {
        let name = self.changed_macro_name("undefining")?;
        self.macros.undefine(name.symbol);
        self.output.undefined_macros.push(name.span());
        self.expect_line_end("undef");
        Ok(())
    }

    pub(crate) fn define(&mut self) -> Result<(), Reported> {
        let name = self.changed_macro_name("redefining")?;
        let mut token = self.next_in_line();
        let (mut kind, mut parameters) = (MacroKind::Object, Vec::new());
        if token.kind == TokenKind::OpenParen && !token.has(AFTER_SPACE) {
            let is_variadic = self.macro_parameters(&mut parameters)?;
            kind = MacroKind::Function { parameters: parameters.len() as u16, is_variadic };
            token = self.next_in_line();
        }
        let body = self.macro_body(token, &parameters);
        let definition = Macro { kind, body, span: name.span() };
        self.check_operators(definition)?;
        if let Some(old) = self.macros.get(name.symbol).filter(|&old| !self.macros.are_identical(old, definition)) {
            let message = format!("'{}' macro redefined", self.text(name.symbol));
            let warning = Diagnostic::warning(Code::MacroRedefined, name.span(), message);
            self.diagnostics.report(warning.with_label(old.span, "previous definition is here"));
        }
        self.macros.define(name.symbol, definition);
        self.output.macros.push(definition.span);
        Ok(())
    }

    /// Reads up to the closing parenthesis, and says whether the macro is variadic.
    fn macro_parameters(&mut self, parameters: &mut Vec<Symbol>) -> Result<bool, Reported> {
        loop {
            let mut token = self.next_in_line();
            match token.kind {
                TokenKind::CloseParen if parameters.is_empty() => return Ok(false),
                TokenKind::Ellipsis => parameters.push(self.names.intern("__VA_ARGS__")),
                TokenKind::Identifier if parameters.contains(&token.symbol) => {
                    let message = format!("duplicate macro parameter name '{}'", self.text(token.symbol));
                    return Err(self.error(Code::InvalidMacro, token, message));
                }
                TokenKind::Identifier if parameters.len() < usize::from(u16::MAX - 1) => {
                    parameters.push(token.symbol);
                    token = self.next_in_line();
                }
                _ => return Err(self.error(Code::InvalidMacro, token, "invalid token in macro parameter list")),
            }
            let is_variadic = token.kind == TokenKind::Ellipsis;
            if is_variadic {
                token = self.next_in_line();
            }
            match token.kind {
                TokenKind::CloseParen => return Ok(is_variadic),
                TokenKind::Comma if !is_variadic => {}
                _ => return Err(self.error(Code::InvalidMacro, token, "missing ')' in macro parameter list")),
            }
        }
    }

    fn macro_body(&mut self, first: Token, parameters: &[Symbol]) -> List<Token> {
        let frame = &mut self.frame;
        let rest = std::iter::repeat_with(|| frame.cursor.next_in_line(&frame.text, self.names));
        let tokens = std::iter::once(first).chain(rest).take_while(|token| token.kind != TokenKind::End);
        self.macros.bodies.add(tokens.map(|token| match parameters.iter().position(|&name| name == token.symbol) {
            Some(position) => Token { kind: TokenKind::Parameter, extent: position as u16, ..token },
            None => token,
        }))
    }

    fn check_operators(&mut self, definition: Macro) -> Result<(), Reported> {
        let body = &self.macros.bodies[definition.body];
        let paste = [body.first(), body.last()].into_iter().flatten().find(|end| end.kind == TokenKind::HashHash);
        if let Some(&paste) = paste {
            return Err(self.error(Code::InvalidMacro, paste, "'##' cannot appear at either end of a macro expansion"));
        }
        let lacks_parameter = |&index: &usize| {
            body[index].kind == TokenKind::Hash && body.get(index + 1).is_none_or(|t| t.kind != TokenKind::Parameter)
        };
        match (0..body.len()).find(lacks_parameter) {
            Some(index) if definition.kind != MacroKind::Object => {
                Err(self.error(Code::InvalidMacro, body[index], "'#' is not followed by a macro parameter"))
            }
            _ => Ok(()),
        }
    }
}
