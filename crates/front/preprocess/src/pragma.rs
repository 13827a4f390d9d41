//! Pragmas. As in DXC, unknown ones are ignored.

use std::collections::BTreeMap;

use hlslc_source::{Code, Reported, Span};
use hlslc_spec::Orientation;

use crate::literal::unescape;
use crate::preprocessor::Preprocessor;
use crate::token::{Token, TokenKind, spell};

/// What to make of a warning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WarningAction {
    Ignore,
    Warn,
    Error,
}

#[derive(Debug)]
struct Rule {
    name: String,
    action: WarningAction,
    /// The rule that was newest before this one.
    previous: Option<usize>,
}

/// What `#pragma dxc diagnostic` says at each place in the source.
#[derive(Debug, Default)]
pub struct WarningPragmas {
    rules: Vec<Rule>,
    newest: Option<usize>,
    pushed: Vec<Option<usize>>,
    /// The newest rule from each offset on. Every file and every return from one starts a region.
    regions: BTreeMap<u32, Option<usize>>,
}

impl WarningPragmas {
    /// The warning names and actions in force at `span`, newest first.
    pub fn rules_at(&self, span: Span) -> impl Iterator<Item = (&str, WarningAction)> {
        self.rules_from(self.regions.range(..=span.start).next_back().and_then(|region| *region.1))
    }

    /// Every name that a pragma turns on.
    pub fn enabled_names(&self) -> impl Iterator<Item = &str> {
        self.rules.iter().filter(|rule| rule.action != WarningAction::Ignore).map(|rule| rule.name.as_str())
    }

    fn rules_from(&self, newest: Option<usize>) -> impl Iterator<Item = (&str, WarningAction)> {
        let rule = |index: Option<usize>| index.map(|index| &self.rules[index]);
        std::iter::successors(rule(newest), move |newer| rule(newer.previous))
            .map(|rule| (rule.name.as_str(), rule.action))
    }

    /// Each offset from which other rules are in force, with those rules.
    pub(crate) fn changes(&self) -> impl Iterator<Item = (u32, Vec<(&str, WarningAction)>)> {
        let mut current = None;
        let changed =
            self.regions.iter().filter(move |&(_, &newest)| std::mem::replace(&mut current, newest) != newest);
        changed.map(|(&offset, &newest)| (offset, self.rules_from(newest).collect()))
    }

    pub(crate) fn shift(&mut self, distance: u32) {
        self.regions = self.regions.iter().map(|(&offset, &newest)| (offset + distance, newest)).collect();
    }

    pub(crate) fn resume_at(&mut self, offset: u32) {
        self.regions.insert(offset, self.newest);
    }

    fn add(&mut self, name: &str, action: WarningAction) {
        let replaced = self.newest.map(|index| &self.rules[index]).filter(|rule| rule.name == name);
        let previous = replaced.map_or(self.newest, |rule| rule.previous);
        self.rules.push(Rule { name: name.to_owned(), action, previous });
        self.newest = Some(self.rules.len() - 1);
    }
}

impl Preprocessor<'_> {
    pub(crate) fn pragma(&mut self, tokens: &[Token]) -> Result<(), Reported> {
        let Some((&name, operands)) = tokens.split_first() else { return Ok(()) };
        match self.text(name.symbol) {
            "once" => {
                self.include_only_once();
                return Ok(());
            }
            "pack_matrix" => self.pack_matrix_pragma(name, operands)?,
            "dxc" | "clang" | "GCC" => self.diagnostic_pragma(operands),
            "message" => {
                let expanded = self.expand_all(operands)?;
                self.diagnostics.warning(Code::HashPragmaMessages, name.span(), self.joined_strings(&expanded));
            }
            action @ ("push_macro" | "pop_macro") => {
                let is_push = action == "push_macro";
                let name = self.joined_strings(operands);
                let name = self.names.intern(&name);
                if is_push { self.macros.save(name) } else { self.macros.restore(name) }
            }
            _ => {}
        }
        if self.settings.for_printing {
            self.output.pragmas.push((self.output.tokens.len(), name.start, spell(tokens, self.names)));
        }
        Ok(())
    }

    fn joined_strings(&self, tokens: &[Token]) -> String {
        let strings = tokens.iter().filter(|token| token.kind == TokenKind::String);
        strings.map(|token| unescape(self.text(token.symbol))).collect()
    }

    fn pack_matrix_pragma(&mut self, name: Token, operands: &[Token]) -> Result<(), Reported> {
        let expanded = self.expand_all(operands)?;
        let words: Vec<_> = expanded.iter().map(|token| token.text(self.names)).collect();
        let orientation = match words[..] {
            ["(", "row_major", ")"] => Orientation::RowMajor,
            ["(", "column_major", ")"] => Orientation::ColumnMajor,
            _ => {
                let message = "expected '(row_major)' or '(column_major)' after '#pragma pack_matrix' - ignored";
                self.diagnostics.warning(Code::IgnoredPragmas, name.span(), message);
                return Ok(());
            }
        };
        self.output.pack_matrix.push((self.output.tokens.len(), orientation));
        Ok(())
    }

    fn diagnostic_pragma(&mut self, operands: &[Token]) {
        let [group, verb, options @ ..] = operands else { return };
        if self.text(group.symbol) != "diagnostic" {
            return;
        }
        let option = self.joined_strings(options);
        let warnings = &mut self.output.warnings;
        match (self.names.text(verb.symbol), option.strip_prefix("-W")) {
            ("push", _) => warnings.pushed.push(warnings.newest),
            ("pop", _) if !warnings.pushed.is_empty() => warnings.newest = warnings.pushed.pop().flatten(),
            ("ignored", Some(name)) => warnings.add(name, WarningAction::Ignore),
            ("warning", Some(name)) => warnings.add(name, WarningAction::Warn),
            ("error" | "fatal", Some(name)) => warnings.add(name, WarningAction::Error),
            ("pop", _) => self.diagnostics.warning(Code::UnknownPragmas, verb.span(), "no matching push for this pop"),
            _ => {
                let message =
                    "expected 'push', 'pop', or 'ignored', 'warning' or 'error' and an option such as \"-Wconversion\"";
                self.diagnostics.warning(Code::UnknownPragmas, verb.span(), message);
            }
        }
        self.output.warnings.resume_at(verb.start);
    }
}
