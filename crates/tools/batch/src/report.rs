//! What a build has to say. It follows the order of the manifest, whichever thread finished first.

use std::collections::HashSet;
use std::fmt::Write;
use std::time::Duration;

use hlslc_driver::{Approved, Style};

use crate::cache::ledger::Record;
use crate::manifest::Job;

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
    failed_jobs: Vec<String>,
    counts: [usize; STATUSES.len()],
    pub time: Duration,
}

impl Report {
    pub(crate) fn new(jobs: &[Job<'_>], outcomes: &[Outcome], style: Style) -> Report {
        let (mut report, mut shown) = (Report::default(), HashSet::new());
        for (&job, &Outcome { status, ref record, .. }) in jobs.iter().zip(outcomes) {
            let new: Vec<_> = record.basis.messages.iter().filter(|&message| shown.insert(message)).collect();
            report.add_messages(job, &new, style);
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

    /// A line for each job that failed, and one with the counts.
    pub fn summary(&self) -> String {
        let failures: String = self.failed_jobs.iter().map(|job| format!("failed: {job}\n")).collect();
        let counts = STATUSES.map(|(status, word)| format!("{} {word}", self.count(status)));
        format!("{failures}{} in {:.2} s\n", counts.join(", "), self.time.as_secs_f64())
    }
}
