//! A compile or a link for a caller in another language, who gives DXC's arguments and gets the outputs in memory.

use hlslc::{Action, Arguments, Compilation, Diagnostic, Error, FileProvider, Output, Session};

/// What DXC calls a source that has no name.
pub const DEFAULT_SOURCE_NAME: &str = "hlsl.hlsl";
/// These name files that only the command-line program reads or writes, and would otherwise have no effect.
const PROGRAM_ONLY_FLAGS: [&str; 6] =
    ["-extractrootsignature", "-verifyrootsignature", "-getprivate", "--emit-header", "--emit-rust", "--emit-llvm"];
/// These name files that are read through an `IDxcIncludeHandler`.
pub const ATTACHING_FLAGS: [&str; 2] = ["-setprivate", "-setrootsignature"];

/// What came of a call. Wrong arguments are among its diagnostics.
#[derive(Default)]
pub struct Report {
    pub diagnostics: Vec<Diagnostic>,
    pub includes: Vec<String>,
    pub output: Option<Output>,
}

/// What to compile.
pub struct Source<'a> {
    /// With `None`, the arguments may give the name.
    pub name: Option<&'a str>,
    /// With `None`, the named file is read.
    pub contents: Option<Vec<u8>>,
}

impl Report {
    pub fn compile(session: Option<&Session>, line: &[String], source: Source<'_>, files: &dyn FileProvider) -> Report {
        let compile = |Arguments { input, options, .. }| {
            if source.name.is_some() {
                refuse_input(input.as_deref())?;
            }
            let name = source.name.or(input.as_deref());
            Ok(match (source.contents, name.unwrap_or(DEFAULT_SOURCE_NAME), session) {
                (Some(contents), name, Some(session)) => session.compile(name, contents, &options, files),
                (Some(contents), name, None) => hlslc::compile(name, contents, &options, files),
                _ if name.is_none() => return Err("there is neither a source nor the name of a file".to_owned()),
                (None, path, Some(session)) => session.compile_file(path, &options, files),
                (None, path, None) => hlslc::compile_file(path, &options, files),
            })
        };
        Report::of(parse(line, &[Action::Compile, Action::Preprocess], &ATTACHING_FLAGS).and_then(compile))
    }

    /// Each library has the name that diagnostics call it by.
    pub fn link(line: &[String], libraries: &[(&str, &[u8])]) -> Report {
        let link = |Arguments { input, options, .. }| {
            refuse_input(input.as_deref()).map(|()| hlslc::link(libraries, &options))
        };
        Report::of(parse(&[&["-link".to_owned()], line].concat(), &[Action::Link], &ATTACHING_FLAGS).and_then(link))
    }

    pub fn refusal(problem: String) -> Report {
        Report { diagnostics: Error::invalid_argument(problem).diagnostics().to_vec(), ..Report::default() }
    }

    fn of(outcome: Result<Compilation, String>) -> Report {
        outcome.map_or_else(Report::refusal, |Compilation { diagnostics, includes, output, .. }| Report {
            diagnostics,
            includes,
            output,
        })
    }
}

fn refuse_input(input: Option<&str>) -> Result<(), String> {
    input.map_or(Ok(()), |word| Err(format!("the argument '{word}' is not an option")))
}

/// Reads a command line that must ask for one of `actions`, and may not have the flags in `refused`.
pub fn parse(line: &[String], actions: &[Action], refused: &[&str]) -> Result<Arguments, String> {
    let arguments = Arguments::parse(line).map_err(|error| error.to_string())?;
    if let Some(flag) = PROGRAM_ONLY_FLAGS.iter().chain(refused).find(|flag| arguments.has(flag)) {
        return Err(format!("{flag} needs the hlslc program; the library does not take it"));
    }
    match arguments.action {
        action if actions.contains(&action) => Ok(arguments),
        _ => Err("these arguments need the hlslc program; the library compiles, or preprocesses with -P".to_owned()),
    }
}
