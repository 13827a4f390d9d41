//! `--batch` and `--watch`.

use std::path::Path;

use hlslc::Arguments;
use hlslc_batch::{Batch, Depfile, HostFiles, Report, manifest};
use hlslc_driver::files::{self, Inputs};
use hlslc_driver::{Failure, Style};

/// `words` are the whole command line.
pub fn run(arguments: &Arguments, words: &[String], inputs: &Inputs) -> Result<(), Failure> {
    let given = arguments.input.as_deref().unwrap_or(manifest::FILE_NAME);
    let path = if Path::new(given).is_dir() { Path::new(given).join(manifest::FILE_NAME) } else { given.into() };
    // The paths in a command list start from the current folder, and those in a manifest from its own.
    let (folder, name) = match manifest::is_command_list(given) {
        true => (None, given.into()),
        false => (path.parent(), path.file_name().unwrap_or_default().to_string_lossy()),
    };
    let absolute = |path: &String| Some(std::path::absolute(path).ok()?.to_string_lossy().into_owned());
    let response_files = inputs.paths().iter().filter_map(absolute).collect();
    // Each job then has the same command line, and so the same output, wherever the build was started.
    let folder = folder.filter(|folder| !folder.as_os_str().is_empty());
    let absolute_folder = std::path::absolute(folder.unwrap_or(Path::new(".")))?;
    folder.map_or(Ok(()), std::env::set_current_dir).map_err(|error| files::unreadable(given, &error))?;

    let mut batch = Batch::new(&name);
    batch.arguments = Arguments::without_batch_flags(words);
    batch.other_inputs = response_files;
    batch.threads = arguments.threads.unwrap_or(batch.threads);
    batch.patterns = arguments.job_patterns.clone();
    batch.gives_reasons = arguments.has("--why");
    let (header, rust) = (arguments.paths.cpp_structs.clone(), arguments.paths.rust_structs.clone());
    batch.host_files = HostFiles { header, rust, prefix: arguments.struct_prefix.clone() };
    batch.depfile = arguments.paths.dependencies.clone().map(|path| Depfile {
        path,
        target: arguments.paths.dependency_target.clone(),
        has_empty_rules: arguments.has("-MP"),
    });
    batch.style = Style::of(arguments);
    let folder = folder.filter(|_| batch.style != Style::Json);
    if arguments.has("--list") {
        return files::print(&batch.list()?);
    }
    if arguments.has("--watch") {
        return batch.watch(&absolute_folder, |built| show(built, folder).map(drop));
    }
    if show(batch.build(), folder)? { Ok(()) } else { Err(Failure::Shown) }
}

/// Says whether every job succeeded.
fn show(built: Result<Report, Failure>, folder: Option<&Path>) -> Result<bool, Failure> {
    let (messages, summary, has_succeeded) = match built {
        Ok(report) => (report.messages.clone(), report.summary(), report.is_success()),
        Err(failure) => (failure.into_text(), String::new(), false),
    };
    // Editors know this line from Make, and resolve the paths that follow by it.
    if let Some(folder) = folder.filter(|_| !messages.is_empty()) {
        files::complain(&format!("hlslc: Entering directory '{}'\n", folder.display()));
    }
    files::complain(&messages);
    files::print(&summary).map(|()| has_succeeded)
}
