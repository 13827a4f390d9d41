//! What a build has to say. It follows the order of the manifest, whichever thread finished first.

use std::collections::{BTreeSet, HashSet};
use std::fmt::Write;
use std::time::Duration;

use hlslc::Diagnostic;
use hlslc_driver::files::without_dots;
use hlslc_driver::{Approved, Style};
use serde::{Deserialize, Serialize};

use crate::cache::ledger::Record;
use crate::digest::Digest;
use crate::manifest::Job;

const MACRO_NOTE: &str = "in the expansion of";

/// How a job ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Compiled,
    /// Its preprocessed input was compiled for another job, or in an earlier build.
    Reused,
    UpToDate,
    Failed,
}

const STATUSES: [(Status, &str); 4] = [
    (Status::Compiled, "compiled"),
    (Status::Reused, "reused"),
    (Status::UpToDate, "up to date"),
    (Status::Failed, "failed"),
];

/// A diagnostic as it is shown.
#[derive(Clone, Serialize, Deserialize)]
pub struct Message {
    /// The same for one fault in a header, whichever files led to it.
    pub identity: Digest,
    pub text: String,
}

impl Message {
    pub fn of(diagnostic: &Diagnostic, style: Style) -> Message {
        let text = style.render(diagnostic);
        // A misspelt name in a macro is reported wherever that is used.
        let is_misspelt = matches!(diagnostic.code(), "undeclared" | "unknown-type");
        let in_macro = diagnostic.notes().filter(|note| is_misspelt && note.0.starts_with(MACRO_NOTE));
        let Some(at) = in_macro.last().and_then(|note| note.1).or(diagnostic.location()) else {
            return Message::plain(text);
        };
        let place = format!("{}:{}:{}", without_dots(at.file).display(), at.line, at.column);
        Message { identity: Digest::of_value((place, diagnostic.severity() as u8, diagnostic.message())), text }
    }

    pub fn plain(text: String) -> Message {
        Message { identity: Digest::of(text.as_bytes()), text }
    }
}

pub struct Outcome {
    pub status: Status,
    pub record: Record,
    /// Outputs that would replace a file of unknown origin, and so wait until all inputs of the build are known.
    pub held: Option<Approved>,
}

#[derive(Debug, Default)]
pub struct Report {
    /// Each distinct diagnostic, with the first job that has it. Paths are relative to the manifest's folder.
    pub messages: String,
    /// For `--why`: a line for each job that was out of date.
    pub(crate) reasons: String,
    /// Every file that the jobs which succeeded have written or left as it was.
    pub(crate) outputs: Vec<String>,
    /// Every file that those jobs have read, if a depfile is wanted.
    pub(crate) inputs: BTreeSet<String>,
    /// Whether something failed that is no job.
    pub(crate) has_other_failure: bool,
    failed_jobs: Vec<String>,
    counts: [usize; STATUSES.len()],
    pub time: Duration,
}

impl Report {
    pub(crate) fn new(jobs: &[Job<'_>], outcomes: &[Outcome], style: Style) -> Report {
        let (mut report, mut shown) = (Report::default(), HashSet::new());
        for (&job, &Outcome { status, ref record, .. }) in jobs.iter().zip(outcomes) {
            let new: Vec<_> =
                record.basis.messages.iter().filter(|it| shown.insert(it.identity)).map(|it| &it.text).collect();
            report.add_messages(job, &new, style);
            report.outputs.extend(record.outputs.iter().map(|output| output.0.clone()));
            report.counts[status as usize] += 1;
            report.failed_jobs.extend((status == Status::Failed).then(|| job.to_string()));
        }
        report
    }

    fn add_messages(&mut self, job: Job<'_>, messages: &[&String], style: Style) {
        for message in messages {
            match message.strip_prefix('{').filter(|_| style == Style::Json) {
                Some(members) => {
                    _ = write!(self.messages, "{{\"job\":{},{members}", serde_json::json!(job.to_string()))
                }
                None => self.messages += message,
            }
        }
        if style != Style::Json && !messages.is_empty() {
            let _ = writeln!(self.messages, "hlslc: note: while compiling {job}");
        }
    }

    pub fn count(&self, status: Status) -> usize {
        self.counts[status as usize]
    }

    pub fn is_success(&self) -> bool {
        self.failed_jobs.is_empty() && !self.has_other_failure
    }

    /// A line for each job that failed, and one with the counts.
    pub fn summary(&self) -> String {
        let failures: String = self.failed_jobs.iter().map(|job| format!("failed: {job}\n")).collect();
        let counts = STATUSES.map(|(status, word)| format!("{} {word}", self.count(status)));
        format!("{}{failures}{} in {:.2} s\n", self.reasons, counts.join(", "), self.time.as_secs_f64())
    }
}
