//! Directives: dispatch, conditional blocks, `#line`, `#error` and `#warning`.
//!
//! `Err` is fatal. A mistake that affects one line is reported and the line skipped.

use hlslc_source::{Code, Reported, Span, Symbol};

use crate::include::Guard;
use crate::literal::unescape;
use crate::preprocessor::Preprocessor;
use crate::token::{Token, TokenKind};

/// An `#if` that has not met its `#endif`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Conditional {
    pub span: Span,
    is_taken: bool,
    has_else: bool,
}

impl Conditional {
    pub fn shifted(self, distance: u32) -> Self {
        Conditional { span: self.span.shifted(distance), ..self }
    }
}

hlslc_spec::named! {
    Directive {
        If = "if",
        IfDefined = "ifdef",
        IfNotDefined = "ifndef",
        ElseIf = "elif",
        Else = "else",
        EndIf = "endif",
        Define = "define",
        Undefine = "undef",
        Include = "include",
        Line = "line",
        Pragma = "pragma",
        Error = "error",
        Warning = "warning",
        Unknown = "",
    }
}

impl Directive {
    fn concerns_only_macros(self) -> bool {
        !matches!(self, Self::Include | Self::Line | Self::Pragma | Self::Error | Self::Warning | Self::Unknown)
    }

    fn from_name(name: &str) -> Directive {
        Directive::named(name).unwrap_or(Self::Unknown)
    }
}

impl Preprocessor<'_> {
    /// Whether the directive whose `#` has just been read only tests or changes macros.
    pub(crate) fn next_directive_concerns_only_macros(&mut self) -> bool {
        let name = { self.frame.cursor }.next_in_line(&self.frame.text, self.names);
        Directive::from_name(self.text(name.symbol)).concerns_only_macros()
    }

    /// Carries out the directive whose `#` has just been read.
    pub(crate) fn directive(&mut self) -> Result<(), Reported> {
        let name = self.next_in_line();
        let directive = Directive::from_name(self.text(name.symbol));
        if !matches!(directive, Directive::If | Directive::IfNotDefined) {
            self.frame.guard.see_content();
        }
        if !directive.concerns_only_macros() {
            self.macros.stop_watching();
        }
        let outcome = match directive {
            Directive::If | Directive::IfDefined | Directive::IfNotDefined => {
                return self.open_conditional(name, directive);
            }
            Directive::ElseIf | Directive::Else | Directive::EndIf => {
                return if self.next_branch(name, directive)? { Ok(()) } else { self.skip_branches() };
            }
            Directive::Include => return self.include(name),
            Directive::Pragma => {
                if self.is_at_mark() {
                    self.frame.cursor.message(&self.frame.text);
                    return Ok(());
                }
                let tokens = self.rest_of_line();
                return self.pragma(&tokens);
            }
            Directive::Line => return self.line_directive(name, None),
            Directive::Unknown if name.kind == TokenKind::Number => return self.line_directive(name, Some(name)),
            Directive::Unknown if name.kind == TokenKind::End => Ok(()),
            Directive::Unknown => Err(self.error(Code::UnknownDirective, name, "invalid preprocessing directive")),
            Directive::Define => self.define(),
            Directive::Undefine => self.undefine(),
            Directive::Error => {
                let message = self.frame.cursor.message(&self.frame.text);
                Err(self.error(Code::ErrorDirective, name, message))
            }
            Directive::Warning => {
                let message = self.frame.cursor.message(&self.frame.text);
                self.diagnostics.warning(Code::HashWarnings, name.span(), message);
                Ok(())
            }
        };
        if outcome.is_err() {
            self.skip_line();
        }
        Ok(())
    }

    /// Whether a pragma is `#pragma mark`, whose label is plain text.
    fn is_at_mark(&mut self) -> bool {
        let name = { self.frame.cursor }.next_in_line(&self.frame.text, self.names);
        self.text(name.symbol) == "mark"
    }

    pub(crate) fn expect_line_end(&mut self, directive: &str) {
        let token = self.next_in_line();
        if token.kind != TokenKind::End {
            self.diagnostics.warning(
                Code::ExtraTokens,
                token.span(),
                format!("extra tokens at end of #{directive} directive"),
            );
            self.skip_line();
        }
    }

    fn open_conditional(&mut self, name: Token, directive: Directive) -> Result<(), Reported> {
        let (is_taken, undefined_macro) = if directive == Directive::If {
            let tokens = self.rest_of_line();
            (self.evaluate_condition(name, &tokens)?, self.negated_defined(&tokens))
        } else {
            let tested = self.macro_name()?.symbol;
            let is_negated = directive == Directive::IfNotDefined;
            self.expect_line_end(if is_negated { "ifndef" } else { "ifdef" });
            (self.macros.is_defined(tested) != is_negated, is_negated.then_some(tested))
        };
        match (self.frame.guard, undefined_macro) {
            (Guard::Unseen, Some(tested)) => self.frame.guard = Guard::Inside(tested),
            _ => self.frame.guard.see_content(),
        }
        self.conditionals.push(Conditional { span: name.span(), is_taken, has_else: false });
        if is_taken { Ok(()) } else { self.skip_branches() }
    }

    /// The `X` of `!defined(X)` or `!defined X`.
    fn negated_defined(&self, tokens: &[Token]) -> Option<Symbol> {
        let (&[bang, operator, name] | &[bang, operator, _, name, _]) = tokens else { return None };
        let is_plain = tokens.len() == 3 || tokens[2].kind == TokenKind::OpenParen;
        (is_plain && bang.kind == TokenKind::Bang && self.text(operator.symbol) == "defined").then_some(name.symbol)
    }

    /// Handles `#elif`, `#else` or `#endif`, and says whether the text after it is to be read.
    fn next_branch(&mut self, name: Token, directive: Directive) -> Result<bool, Reported> {
        let open = &mut self.conditionals[self.frame.outer_conditionals..];
        let is_outermost = open.len() == 1;
        let Some(conditional) = open.last_mut() else {
            return Err(self.error(
                Code::UnbalancedConditional,
                name,
                format!("#{} without #if", self.text(name.symbol)),
            ));
        };
        if is_outermost {
            self.frame.guard.leave_conditional(directive == Directive::EndIf);
        }
        if directive == Directive::EndIf {
            self.conditionals.pop();
            self.expect_line_end("endif");
            return Ok(true);
        }
        if std::mem::replace(&mut conditional.has_else, directive == Directive::Else) {
            return Err(self.error(
                Code::UnbalancedConditional,
                name,
                format!("#{} after #else", self.text(name.symbol)),
            ));
        }
        if conditional.is_taken {
            return Ok(false);
        }
        let is_taken = if directive == Directive::Else {
            self.expect_line_end("else");
            true
        } else {
            let tokens = self.rest_of_line();
            self.evaluate_condition(name, &tokens)?
        };
        if let Some(conditional) = self.conditionals.last_mut() {
            conditional.is_taken = is_taken;
        }
        Ok(is_taken)
    }

    /// Skips text, without lexing it, up to the branch to take or past the `#endif`.
    fn skip_branches(&mut self) -> Result<(), Reported> {
        let mut depth = 0u32;
        while self.frame.cursor.skip_to_directive(&self.frame.text) {
            let name = self.next_in_line();
            match Directive::from_name(self.text(name.symbol)) {
                Directive::If | Directive::IfDefined | Directive::IfNotDefined => depth += 1,
                Directive::EndIf if depth > 0 => depth -= 1,
                branch @ (Directive::ElseIf | Directive::Else | Directive::EndIf)
                    if depth == 0 && self.next_branch(name, branch)? =>
                {
                    break;
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// `#line 10 "name"`, or `# 10 "name"` with its `number` already read.
    fn line_directive(&mut self, name: Token, number: Option<Token>) -> Result<(), Reported> {
        let tokens: Vec<_> = number.into_iter().chain(self.rest_of_line()).collect();
        let tokens = self.expand_all(&tokens)?;
        let Some(line) = tokens.first().and_then(|token| token.text(self.names).parse().ok()) else {
            return Err(self.error(Code::InvalidLineDirective, name, "#line directive requires a positive integer"));
        };
        let file = match tokens.get(1) {
            None => None,
            Some(file) if file.kind == TokenKind::String => Some(unescape(self.text(file.symbol)).into()),
            Some(&other) => return Err(self.error(Code::InvalidLineDirective, other, "invalid filename for #line")),
        };
        if !self.settings.ignore_line_directives {
            self.sources.add_line_directive(self.frame.cursor.offset(), line, file);
        }
        Ok(())
    }
}
