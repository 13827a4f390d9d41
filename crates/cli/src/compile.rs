//! Compiles or preprocesses one source, shows the diagnostics and writes what was asked for.

use std::fmt::Write;

use hlslc::{Arguments, Compilation, FileSystem};
use hlslc_driver::{Failure, Request, Style, files};

pub fn run(arguments: Arguments) -> Result<(), Failure> {
    let request = Request::new(arguments, &files::read)?;
    let Request { arguments, input, .. } = &request;
    let compilation = hlslc::compile(input, files::read(input)?, &arguments.options, &FileSystem);
    show_messages(arguments, &compilation)?;
    request.outputs(compilation.output.as_ref().ok_or(Failure::Shown)?, &compilation.includes)?.write()
}

pub fn show_messages(arguments: &Arguments, compilation: &Compilation) -> Result<(), Failure> {
    let mut text = String::new();
    for include in compilation.includes.iter().filter(|_| arguments.show_includes) {
        let _ = writeln!(text, "; Opening file [{include}]");
    }
    if !compilation.diagnostics.is_empty() {
        let style = Style::of(arguments);
        text.extend(compilation.diagnostics.iter().map(|diagnostic| style.render(diagnostic)));
    }
    if arguments.report_times {
        let total = ("total", compilation.times.iter().map(|phase| phase.1).sum());
        for (phase, time) in compilation.times.iter().chain([&total]) {
            let _ = writeln!(text, "{phase:12}{:9.3} ms", time.as_secs_f64() * 1e3);
        }
    }
    match &arguments.paths.errors {
        Some(path) => files::write(path, text.as_bytes())?,
        None => files::complain(&text),
    }
    Ok(())
}
