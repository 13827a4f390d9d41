//! Compiles or preprocesses one source, shows the diagnostics and writes what was asked for.

use std::mem::ManuallyDrop;

use hlslc::{Arguments, Compilation, FileSystem};
use hlslc_driver::{Failure, Request, Style, files, include_report, time_report};

pub fn run(arguments: Arguments) -> Result<(), Failure> {
    let request = Request::new(arguments, &files::read)?;
    let Request { arguments, input, .. } = &request;
    // The process is about to end, which frees it sooner.
    let compilation = ManuallyDrop::new(hlslc::compile(input, files::read(input)?, &arguments.options, &FileSystem));
    show_messages(arguments, &compilation)?;
    request.outputs(compilation.output.as_ref().ok_or(Failure::Shown)?, &compilation.includes)?.write()
}

pub fn show_messages(arguments: &Arguments, compilation: &Compilation) -> Result<(), Failure> {
    let mut text = if arguments.show_includes { include_report(compilation) } else { String::new() };
    if !compilation.diagnostics.is_empty() {
        let style = Style::of(arguments);
        text.extend(compilation.diagnostics.iter().map(|diagnostic| style.render(diagnostic)));
    }
    if arguments.report_times {
        text += &time_report(compilation);
    }
    match &arguments.paths.errors {
        Some(path) => files::write(path, text.as_bytes())?,
        None => files::complain(&text),
    }
    Ok(())
}
