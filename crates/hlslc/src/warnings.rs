//! Decides whether each warning is dropped, shown or made an error.

use hlslc_preprocess::{WarningAction, WarningPragmas};
use hlslc_source::{Diagnostic, Severity};

/// Names that stand for several warnings.
const GROUPS: &[(&str, &[&str])] = &[
    (
        "conversion",
        &["literal-conversion", "constant-conversion", "bool-conversion", "enum-conversion", "float-conversion"],
    ),
    ("unused", &["unused-value", "unused-comparison", "unused-result", "unused-variable"]),
    ("unused-value", &["unused-comparison", "unused-result"]),
    ("parentheses", &["parentheses-equality", "logical-op-parentheses", "shift-op-parentheses", "dangling-else"]),
    ("attributes", &["unknown-attributes", "ignored-attributes"]),
    ("pragmas", &["unknown-pragmas", "ignored-pragmas"]),
];

/// Warnings that are errors unless an option or a pragma says otherwise.
const ERRORS_BY_DEFAULT: &[&str] = &["hlsl-barrier"];

#[derive(Clone, Debug, Default)]
pub(crate) struct WarningOptions {
    /// `-no-warnings`
    pub ignore_all: bool,
    /// `-WX`
    pub as_errors: bool,
    /// What follows each `-W`, in order.
    pub switches: Vec<String>,
}

fn covers(name: &str, code: &str) -> bool {
    name == code || name == "everything" || GROUPS.iter().any(|group| group.0 == name && group.1.contains(&code))
}

impl WarningOptions {
    /// The severity that a diagnostic ends up with, unless it is to be dropped.
    pub fn severity(&self, diagnostic: &Diagnostic, pragmas: &WarningPragmas) -> Option<Severity> {
        if diagnostic.severity == Severity::Error {
            return Some(Severity::Error);
        }
        let (is_enabled, is_error) = self.command_line_state(diagnostic.code);
        match pragmas.rules_at(diagnostic.span).find(|rule| covers(rule.0, diagnostic.code)).map(|rule| rule.1) {
            Some(WarningAction::Error) => Some(Severity::Error),
            Some(WarningAction::Ignore) => None,
            None if !is_enabled => None,
            _ if self.ignore_all => None,
            _ => Some(if is_error { Severity::Error } else { Severity::Warning }),
        }
    }

    /// Whether the command line leaves a warning on, and whether it makes it an error.
    fn command_line_state(&self, code: &str) -> (bool, bool) {
        let (mut is_enabled, mut all_are_errors, mut is_error) =
            (true, self.as_errors, ERRORS_BY_DEFAULT.contains(&code).then_some(true));
        for switch in &self.switches {
            let (name, is_on) = switch.strip_prefix("no-").map_or((switch.as_str(), true), |name| (name, false));
            match name.strip_prefix("error=") {
                Some(name) if covers(name, code) => (is_enabled, is_error) = (is_enabled || is_on, Some(is_on)),
                None if name == "error" => all_are_errors = is_on,
                None if covers(name, code) => is_enabled = is_on,
                _ => {}
            }
        }
        (is_enabled, is_error.unwrap_or(all_are_errors))
    }
}
