//! Collects the rules that are broken.

use std::fmt::Arguments;

use hlslc_source::Code;

/// One breach of one rule.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Violation {
    pub code: Code,
    pub message: String,
    /// The source position of the instruction or entry point at fault, or 0.
    pub position: u32,
}

/// More than anyone reads. It also bounds the work of leaving out repeats.
const MAX_VIOLATIONS: usize = 100;

#[derive(Default)]
pub(crate) struct Report {
    /// The position that new violations get.
    pub position: u32,
    violations: Vec<Violation>,
}

impl Report {
    #[cold]
    pub fn add(&mut self, code: Code, message: Arguments<'_>) {
        if self.violations.len() < MAX_VIOLATIONS {
            let violation = Violation { code, message: message.to_string(), position: self.position };
            if !self.violations.contains(&violation) {
                self.violations.push(violation);
            }
        }
    }

    /// Runs `check`, and gives what it reports a position that is found only if there is need.
    pub fn locate(&mut self, position: impl FnOnce() -> u32, check: impl FnOnce(&mut Report)) {
        let count = self.violations.len();
        check(self);
        if self.violations.len() > count {
            let position = position();
            self.violations[count..].iter_mut().for_each(|violation| violation.position = position);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.violations.is_empty()
    }

    /// What `check` reports, with the violations that have a position first.
    pub fn collect(check: impl FnOnce(&mut Report)) -> Vec<Violation> {
        let mut report = Report::default();
        check(&mut report);
        report.violations.sort_by_key(|violation| violation.position == 0);
        report.violations
    }
}

/// Reports a broken rule: `refuse!(report, code, "format", arguments...)`.
macro_rules! refuse {
    ($report:expr, $code:expr, $($message:tt)+) => {
        $report.add($code, format_args!($($message)+))
    };
}

/// Reports a broken rule unless a condition holds: `require!(report, condition, code, "format", arguments...)`.
macro_rules! require {
    ($report:expr, $condition:expr, $code:expr, $($message:tt)+) => {{
        let holds: bool = $condition;
        if !holds {
            refuse!($report, $code, $($message)+);
        }
    }};
}
