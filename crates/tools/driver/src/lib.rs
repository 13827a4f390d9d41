//! Turns what the compiler returns into the files and messages that a command line asks for. A single compile and a
//! batch both go through here, which is why they write the same bytes.
//!
//! Internal to hlslc: this crate has no stable interface.

mod build_files;
pub mod command;
mod destination;
pub mod files;
pub mod host;
mod identity;
mod messages;
mod outputs;
pub mod report;
mod request;
pub mod response_file;
mod staging;

pub use build_files::{dependency_rule, make_rule};
pub use identity::{Clash, clashes, describe_lost_input};
pub use messages::{Style, add_reports, include_report, time_report, time_trace};
pub use outputs::{Approved, Outputs};
pub use request::{Read, Request, depfile_beside, first_output, flag_values};
pub use staging::remove_leftovers;

/// Why a command fails.
#[derive(Debug)]
pub enum Failure {
    /// The diagnostics have been shown.
    Shown,
    /// Whole lines, each of which names a file.
    Located(String),
    Message(String),
}

impl Failure {
    /// Each problem as an error in the file at `path`.
    pub fn in_container(path: &str) -> impl Fn(hlslc::inspect::Error) -> Failure {
        move |error| {
            Failure::Located(error.problems().iter().map(|problem| format!("{path}: error: {problem}\n")).collect())
        }
    }

    /// What is left to show.
    pub fn into_text(self) -> String {
        match self {
            Failure::Shown => String::new(),
            Failure::Located(text) => text,
            Failure::Message(message) => format!("hlslc: error: {message}\n"),
        }
    }
}

impl<T: std::fmt::Display> From<T> for Failure {
    fn from(message: T) -> Self {
        Failure::Message(message.to_string())
    }
}
