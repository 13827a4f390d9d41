//! DXC's command line, read from one table of flags.

mod check;
mod table;
mod values;

use std::fmt::{self, Write};

use hlslc_debug::{Argument, Level};

use self::table::{Flag, SECTIONS, Takes};
use crate::Options;

/// A whole command line.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Arguments {
    /// What to do.
    pub action: Action,
    /// The source or container to do it to.
    pub input: Option<String>,
    /// How to compile.
    pub options: Options,
    /// The other files named.
    pub paths: Paths,
    /// `-Vn`: the name of the array in the `-Fh` header.
    pub variable_name: Option<String>,
    /// `--text`: reflect as tables rather than JSON.
    pub as_text: bool,
    /// `--time-report`
    pub report_times: bool,
    /// `-H`: list the included files.
    pub show_includes: bool,
    /// `-MD`: write a depfile as well as compiling.
    pub write_dependencies: bool,
    /// `-fdiagnostics-color` or its opposite.
    pub color: Option<bool>,
    /// `--diagnostics-format json`
    pub diagnostics_as_json: bool,
    /// The name of every flag, for the rules that concern several.
    given: Vec<&'static str>,
}

/// What a command line asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// Compile the input.
    Compile,
    /// `-P`
    Preprocess,
    /// `-M`: list what the input includes, as a Make rule.
    Dependencies,
    /// `--reflect`
    Reflect,
    /// `-dumpbin`
    Disassemble,
    /// `--rewrite`
    Rewrite,
    /// `--validate`
    Validate,
    /// `--run`
    Run,
    /// `--help`
    Help,
    /// `--version`
    Version,
}

/// The files that flags name.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Paths {
    /// `-Fo`
    pub object: Option<String>,
    /// `-Fc`
    pub listing: Option<String>,
    /// `-Fh`
    pub object_header: Option<String>,
    /// `-Fe`
    pub errors: Option<String>,
    /// `-Fi`
    pub preprocessed: Option<String>,
    /// `-MF`
    pub dependencies: Option<String>,
    /// `-MT`
    pub dependency_target: Option<String>,
    /// `-Fre`
    pub reflection: Option<String>,
    /// `-Frs`
    pub root_signature: Option<String>,
    /// `-Fsh`
    pub hash: Option<String>,
    /// `--emit-header`
    pub cpp_structs: Option<String>,
    /// `--emit-rust`
    pub rust_structs: Option<String>,
    /// `--emit-llvm`
    pub llvm_bitcode: Option<String>,
    /// `-setrootsignature`
    pub set_root_signature: Option<String>,
    /// `-verifyrootsignature`
    pub verify_root_signature: Option<String>,
    /// `-setprivate`
    pub set_private_data: Option<String>,
    /// `-getprivate`
    pub get_private_data: Option<String>,
}

/// Why a command line cannot be used.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ArgumentError(String);

impl fmt::Display for ArgumentError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for ArgumentError {}

impl Arguments {
    /// Reads a command line, without the program's name and with response files already expanded.
    pub fn parse(words: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Arguments, ArgumentError> {
        let mut arguments = Arguments {
            action: Action::Compile,
            input: None,
            options: Options::new(),
            paths: Paths::default(),
            variable_name: None,
            as_text: false,
            report_times: false,
            show_includes: false,
            write_dependencies: false,
            color: None,
            diagnostics_as_json: false,
            given: Vec::new(),
        };
        let words: Vec<_> = words.into_iter().collect();
        let words = words.iter().map(AsRef::as_ref).filter(|word| !word.is_empty());
        let mut unread = words.clone();
        while let Some(word) = unread.next() {
            arguments.read(word, &mut unread).map_err(ArgumentError)?;
        }
        if arguments.options.debug.level != Level::None {
            arguments.options.debug.arguments = recorded(words);
        }
        arguments.check().map_err(ArgumentError)?;
        Ok(arguments)
    }

    /// The flags, as `--help` lists them.
    pub fn help() -> String {
        let mut text = String::new();
        for (title, flags) in SECTIONS {
            let _ = writeln!(text, "\n{title}:");
            for flag in *flags {
                let usage = format!("{} {}", flag.name, flag.takes.placeholder());
                let _ = writeln!(text, "  {usage:31} {}", flag.help);
            }
        }
        text
    }

    /// Whether the flag with this name in `--help` was given.
    pub fn has(&self, flag: &str) -> bool {
        self.given.contains(&flag)
    }

    fn read<'a>(&mut self, word: &'a str, rest: &mut dyn Iterator<Item = &'a str>) -> Result<(), String> {
        let Some((flag, joined)) = find_flag(word) else {
            if word.starts_with('-') && word != "-" {
                return Err(format!("unknown argument '{word}'; --help lists the options"));
            }
            return match self.input.replace(word.to_owned()) {
                Some(first) => Err(format!("more than one input file, or an unknown option: '{first}' and '{word}'")),
                None => Ok(()),
            };
        };
        let mut next = || rest.next().ok_or_else(|| format!("{} needs a value", flag.name));
        let value = match flag.takes {
            Takes::Value(_) | Takes::SeparateValue(_) if joined.is_empty() => next()?,
            Takes::Values(count) => (0..count).try_fold("", |_, _| next())?,
            _ => joined,
        };
        self.given.push(flag.name);
        flag.apply(self, value)
    }
}

/// The flags of a valid command line, in the form that debug information keeps them.
fn recorded<'a>(mut words: impl Iterator<Item = &'a str>) -> Vec<Argument> {
    let mut arguments = Vec::new();
    while let Some(word) = words.next() {
        let Some((flag, joined)) = find_flag(word) else { continue };
        let (suffix, value, count) = match flag.takes {
            Takes::Suffix(_) | Takes::Nothing => (joined, "", 1),
            Takes::Values(count) => ("", words.next().unwrap_or_default(), count),
            _ if joined.is_empty() => ("", words.next().unwrap_or_default(), 1),
            _ => ("", joined, 1),
        };
        arguments.push(Argument { name: format!("{}{suffix}", flag.stem), value: value.to_owned() });
        let further = words.by_ref().take(usize::from(count) - 1);
        arguments.extend(further.map(|value| Argument { name: String::new(), value: value.to_owned() }));
    }
    arguments
}

/// The flag with the longest name that `word` spells, and the value joined to it.
fn find_flag(word: &str) -> Option<(&'static Flag, &str)> {
    let body = word.strip_prefix("--").or_else(|| word.strip_prefix(['-', '/']))?;
    let initial = body.as_bytes().first();
    let matches = table::flags()
        .filter(|flag| flag.stem.as_bytes().first() == initial)
        .filter_map(|flag| Some((flag, flag.joined_value(body)?)));
    let (flag, joined) = matches.max_by_key(|(flag, _)| flag.stem.len())?;
    // `/Data/a.hlsl` is a path, although it could define `ata/a.hlsl`. `/Fo/tmp/a` and `/I../a` are not.
    let name = joined.split('=').next().unwrap_or_default();
    let is_path = word.starts_with('/') && name.contains('/') && !flag.takes_path();
    (!is_path && (joined.is_empty() || !word.starts_with("--") || body.contains('='))).then_some((flag, joined))
}
