//! How diagnostics and reports look.

use std::io::{self, IsTerminal};

use hlslc::{Arguments, Compilation, Diagnostic};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Plain,
    Json,
    Drawn,
    Colored,
}

impl Style {
    /// What suits the flags and standard error.
    pub fn of(arguments: &Arguments) -> Style {
        let allows_color = || std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        if arguments.diagnostics_as_json {
            Style::Json
        } else if arguments.paths.errors.is_some() || !(arguments.color == Some(true) || io::stderr().is_terminal()) {
            Style::Plain
        } else if arguments.color.unwrap_or_else(allows_color) {
            Style::Colored
        } else {
            Style::Drawn
        }
    }

    /// Whole lines.
    pub fn render(self, diagnostic: &Diagnostic) -> String {
        match self {
            Style::Plain => diagnostic.to_string(),
            Style::Json => diagnostic.to_json() + "\n",
            Style::Drawn => diagnostic.draw(false),
            Style::Colored => diagnostic.draw(true),
        }
    }
}

/// What `-H` shows.
pub fn include_report(compilation: &Compilation) -> String {
    compilation.includes.iter().map(|include| format!("; Opening file [{include}]\n")).collect()
}

/// What `--time-report` shows.
pub fn time_report(compilation: &Compilation) -> String {
    let total = ("total", compilation.times.iter().map(|phase| phase.1).sum());
    let phases = compilation.times.iter().chain([&total]);
    // No floats: this runs in the floating-point mode of whoever calls the drop-in library.
    phases
        .map(|(phase, time)| format!("{phase:12}{:5}.{:03} ms\n", time.as_millis(), time.as_micros() % 1000))
        .collect()
}
