//! Decides whether each warning is dropped, shown or made an error, and readies diagnostics for showing.

use hlslc_preprocess::{WarningAction, WarningPragmas};
use hlslc_source::{Code, Diagnostic, Severity, Span};
use rustc_hash::FxHashSet;

use crate::macro_trace::MacroTrace;

/// Off unless asked for.
const EXTRA: &[Code] = &[
    Code::UnusedVariable,
    Code::UnassignedVariable,
    Code::Shadow,
    Code::FloatConversion,
    Code::DoublePromotion,
    Code::IntegerDivision,
    Code::ElementBounds,
];

/// Off until `-Wuninitialized` is named, although that is on.
const UNINITIALIZED: &[Code] = &[Code::UninitializedRead, Code::SometimesUninitialized];

/// Errors unless `-Wno-error=` or `-Wno-` says otherwise.
const ERRORS_BY_DEFAULT: &[Code] = &[
    Code::HlslAvailability,
    Code::HlslBarrier,
    Code::LostWrite,
    Code::ReturnType,
    Code::WaveSizeRange,
    Code::WritePastEnd,
];

/// These concern command lines that DXC takes, so `-WX` leaves them warnings.
const OF_COMMAND_LINE: &[Code] = &[Code::IgnoredOption, Code::ProfilePromotion];

/// Not given for code that a macro yields, where the author may have had no choice.
const NOT_IN_MACROS: &[Code] = &[
    Code::UnusedValue,
    Code::UnusedComparison,
    Code::ParenthesesEquality,
    Code::LogicalOpParentheses,
    Code::BitwiseOpParentheses,
    Code::EmptyBody,
];

const PARENTHESES: &[Code] = &[
    Code::ParenthesesEquality,
    Code::LogicalOpParentheses,
    Code::BitwiseOpParentheses,
    Code::ShiftOpParentheses,
    Code::DanglingElse,
];

/// Names that stand for several warnings.
const GROUPS: &[(&str, &[Code])] = &[
    ("extra", EXTRA),
    ("uninitialized", UNINITIALIZED),
    ("all", UNINITIALIZED),
    ("most", UNINITIALIZED),
    ("conversion", &[Code::LiteralConversion, Code::ConstantConversion, Code::FloatConversion]),
    ("unused", &[Code::UnusedValue, Code::UnusedComparison, Code::UnusedResult, Code::UnusedVariable]),
    ("unused-value", &[Code::UnusedComparison, Code::UnusedResult]),
    ("parentheses", PARENTHESES),
    ("attributes", &[Code::UnknownAttributes, Code::IgnoredAttributes]),
    ("attribute-statement", &[Code::WaveSizeRange]),
    ("pragmas", &[Code::UnknownPragmas, Code::IgnoredPragmas]),
];

/// Tracing a diagnostic looks at every macro, so only so many are traced.
const MOST_TRACED: usize = 200;
const MOST_ERRORS: usize = 200;

#[derive(Clone, Debug, Default)]
pub(crate) struct WarningOptions {
    /// `-no-warnings`
    pub ignore_all: bool,
    /// `-WX`
    pub as_errors: bool,
    /// What follows each `-W`, in order.
    pub switches: Vec<String>,
}

fn covers(name: &str, code: Code) -> bool {
    name == code.name() || name == "everything" || GROUPS.iter().any(|group| group.0 == name && group.1.contains(&code))
}

fn off_by_default() -> impl Iterator<Item = Code> {
    EXTRA.iter().chain(UNINITIALIZED).copied()
}

/// A paragraph for a warning that is not simply on by default.
pub(crate) fn unusual_default(code: Code) -> Option<String> {
    let group = if EXTRA.contains(&code) { "extra" } else { "uninitialized" };
    let is_off = off_by_default().any(|off| off == code);
    let extra = is_off.then(|| format!("\nThis warning is off unless -W{code} or -W{group} is given.\n"));
    extra.or(ERRORS_BY_DEFAULT
        .contains(&code)
        .then(|| format!("\nThis is an error unless -Wno-error={code} is given.\n")))
}

impl WarningOptions {
    /// Whether the command line or a pragma may turn on a warning that is off by default.
    pub fn wants_extra(&self, pragmas: &WarningPragmas) -> bool {
        let switches = self.switches.iter().map(|switch| switch.strip_prefix("error=").unwrap_or(switch));
        switches.chain(pragmas.enabled_names()).any(|name| off_by_default().any(|code| covers(name, code)))
    }

    /// The diagnostics as they are shown: each once, with its final severity and the macros that it comes from.
    pub fn finalize(&self, found: &[Diagnostic], pragmas: &WarningPragmas, macros: &MacroTrace) -> Vec<Diagnostic> {
        let (mut seen, mut shown) = (FxHashSet::default(), Vec::new());
        let mut errors = 0;
        for diagnostic in found {
            if errors == MOST_ERRORS {
                shown.push(Diagnostic::error(
                    Code::TooManyErrors,
                    Span::NONE,
                    format!("only the first {MOST_ERRORS} errors are shown"),
                ));
                break;
            }
            let Some(severity) = self.severity(diagnostic, pragmas) else { continue };
            let may_trace = seen.len() < MOST_TRACED;
            let is_excused = || {
                NOT_IN_MACROS.contains(&diagnostic.code) && (!may_trace || macros.is_in_macro(diagnostic.span.start))
            };
            if seen.insert((diagnostic.span, &diagnostic.message)) && !is_excused() {
                let mut labels = if may_trace { macros.notes(diagnostic) } else { Vec::new() };
                labels.extend_from_slice(&diagnostic.labels);
                if severity == Severity::Error {
                    errors += 1;
                }
                shown.push(Diagnostic { severity, labels, message: diagnostic.message.clone(), ..*diagnostic });
            }
        }
        shown
    }

    /// The severity that a diagnostic ends up with, unless it is to be dropped.
    fn severity(&self, diagnostic: &Diagnostic, pragmas: &WarningPragmas) -> Option<Severity> {
        if diagnostic.severity == Severity::Error {
            return Some(Severity::Error);
        }
        let (is_enabled, is_error) = self.command_line_state(diagnostic.code);
        let is_error = match pragmas.rules_at(diagnostic.span).find(|rule| covers(rule.0, diagnostic.code)) {
            Some((_, WarningAction::Error)) => return Some(Severity::Error),
            Some((_, WarningAction::Ignore)) => return None,
            None if !is_enabled => return None,
            None if ERRORS_BY_DEFAULT.contains(&diagnostic.code) && is_error != Some(false) => {
                return Some(Severity::Error);
            }
            _ => is_error.unwrap_or(self.all_are_errors() && !OF_COMMAND_LINE.contains(&diagnostic.code)),
        };
        (!self.ignore_all).then_some(if is_error { Severity::Error } else { Severity::Warning })
    }

    fn all_are_errors(&self) -> bool {
        let last = self.switches.iter().rfind(|switch| matches!(switch.as_str(), "error" | "no-error"));
        last.map_or(self.as_errors, |switch| switch == "error")
    }

    /// Whether the command line leaves a warning on, and what it says of making that one an error.
    fn command_line_state(&self, code: Code) -> (bool, Option<bool>) {
        let (mut is_enabled, mut is_error) = (off_by_default().all(|off| off != code), None);
        for switch in &self.switches {
            let (name, is_on) = switch.strip_prefix("no-").map_or((switch.as_str(), true), |name| (name, false));
            match name.strip_prefix("error=") {
                Some(name) if covers(name, code) => (is_enabled, is_error) = (is_enabled || is_on, Some(is_on)),
                None if covers(name, code) => is_enabled = is_on,
                _ => {}
            }
        }
        (is_enabled, is_error)
    }
}
