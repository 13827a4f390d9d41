//! How diagnostics and reports look.

use std::io::{self, IsTerminal};
use std::path::Path;
use std::time::Duration;

use hlslc::{Arguments, Compilation, Diagnostic};

use crate::Outputs;
use crate::files::STANDARD_STREAM;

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
        let has_own_format = arguments.has("-fdiagnostics-format=") || arguments.has("-fno-diagnostics-show-option");
        if arguments.diagnostics_as_json {
            Style::Json
        } else if has_own_format
            || arguments.paths.errors.is_some()
            || !(arguments.color == Some(true) || io::stderr().is_terminal())
        {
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
    let line = |(index, path): (usize, &String)| format!("Opening file [{}], stack top [{index}]\n", anchored(path));
    compilation.includes.iter().enumerate().map(line).collect()
}

/// As DXC spells a path: with `./` in front if it is relative.
fn anchored(path: &str) -> String {
    let is_anchored =
        Path::new(path).has_root() || path.starts_with("./") || path.starts_with(".\\") || path.get(1..2) == Some(":");
    [if is_anchored { "" } else { "./" }, path].concat()
}

/// Adds what `-H`, `-ftime-report` and `-ftime-trace` ask for. As in DXC, they are printed as comments of the listing.
pub fn add_reports(arguments: &Arguments, compilation: &Compilation, outputs: &mut Outputs) {
    let mut printed = if arguments.show_includes { include_report(compilation) } else { String::new() };
    if arguments.has("-ftime-report") {
        printed += &time_report(compilation);
    }
    match arguments.paths.time_trace.as_deref() {
        Some(STANDARD_STREAM) => printed += &time_trace(compilation, arguments.trace_granularity),
        Some(path) => outputs.add(Some(path), time_trace(compilation, arguments.trace_granularity).as_bytes()),
        None => {}
    }
    let comments: String = printed.lines().map(|line| format!("; {line}\n")).collect();
    if arguments.paths.object.as_deref() == Some(STANDARD_STREAM) {
        crate::files::complain(&comments);
    } else if !comments.is_empty() {
        outputs.add(Some(STANDARD_STREAM), comments.as_bytes());
    }
}

/// What `-ftime-trace` writes: the phases that last `granularity` or longer, in the Trace Event Format.
pub fn time_trace(compilation: &Compilation, granularity: Duration) -> String {
    let event = |name: &str, start: Duration, length: Duration| {
        let (start, length) = (start.as_micros(), length.as_micros());
        format!("{{ \"pid\":1, \"tid\":0, \"ph\":\"X\", \"ts\":{start}, \"dur\":{length}, \"name\":\"{name}\" }}")
    };
    let (mut events, mut elapsed) = (Vec::new(), Duration::ZERO);
    for &(phase, time) in &compilation.times {
        events.extend((time >= granularity).then(|| event(phase, elapsed, time)));
        elapsed += time;
    }
    events.push(event("total", Duration::ZERO, elapsed));
    format!("{{ \"traceEvents\": [\n{}\n] }}\n", events.join(",\n"))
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
