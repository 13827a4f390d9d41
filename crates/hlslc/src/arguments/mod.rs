//! DXC's command line, read from one table of flags.

mod check;
mod files;
mod foreign;
mod table;
mod values;
mod vulkan;
mod words;

use std::fmt::Write;
use std::num::NonZeroUsize;
use std::time::Duration;

use hlslc_debug::Level;
use hlslc_spec::Version;
use hlslc_spec::vulkan::VulkanOptions;

use self::table::{BATCHES, SECTIONS};
use self::words::{Phrase, effective_phrases};
use crate::Options;

/// A whole command line.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Arguments {
    /// What to do.
    pub action: Action,
    /// The source or container to do it to: as in DXC, the last word that is not an option.
    pub input: Option<String>,
    /// The earlier words that are not options.
    pub stray_words: Vec<String>,
    /// How to compile.
    pub options: Options,
    /// The other files named.
    pub paths: Paths,
    /// `-Vn`: the name of the array in the `-Fh` header.
    pub variable_name: Option<String>,
    /// `--emit-prefix`: what the names of host structs and their constants start with.
    pub struct_prefix: Option<String>,
    /// `--text`: reflect as tables rather than JSON.
    pub as_text: bool,
    /// `--time-report` or `-ftime-report`
    pub report_times: bool,
    /// `-ftime-trace-granularity=`: shorter phases are left out of the trace.
    pub trace_granularity: Duration,
    /// `-H`: list the included files.
    pub show_includes: bool,
    /// `-fdiagnostics-color` or its opposite.
    pub color: Option<bool>,
    /// `--diagnostics-format json`
    pub diagnostics_as_json: bool,
    /// `-encoding wide`: text is in `wchar_t`s.
    pub wide_text: bool,
    /// `--only`
    pub job_patterns: Vec<String>,
    /// `--jobs`
    pub threads: Option<NonZeroUsize>,
    /// The name of every flag, for the rules that concern several.
    given: Vec<&'static str>,
    /// The flag that chose the action.
    action_flag: Option<&'static str>,
    /// The shader model that `-T` named, if it is older than 6.0.
    promoted_model: Option<Version>,
    /// What `-opt-enable` and `-opt-disable` have said so far.
    toggles: Vec<(String, bool)>,
    /// Whether `-spirv` is among the flags, read yet or not.
    is_for_spirv: bool,
    /// What the `-fvk-` and `-fspv-` flags have said so far.
    vulkan: VulkanOptions,
}

/// What a command line asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// Compile the input.
    Compile,
    /// `-recompile`: compile what the input has recorded.
    Recompile,
    /// `-link`: the input lists libraries, with `;` between them.
    Link,
    /// `-P`
    Preprocess,
    /// `-M`: list what the input includes, as a Make rule.
    Dependencies,
    /// `--reflect`
    Reflect,
    /// `-dumpbin`
    Disassemble,
    /// `--assemble`
    Assemble,
    /// `--rewrite`
    Rewrite,
    /// `--validate`
    Validate,
    /// `--compare`: the stray word with the input.
    Compare,
    /// `--run`
    Run,
    /// `--batch` or `--watch`
    Batch,
    /// `--lsp`
    LanguageServer,
    /// `--persistent-worker`
    Worker,
    /// `--explain`, whose code is the input.
    Explain,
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
    /// `-Fi`, or else what `-P` writes.
    pub preprocessed: Option<String>,
    /// `-ftime-trace=`, or `-` for `-ftime-trace`.
    pub time_trace: Option<String>,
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
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ArgumentError(String);

impl Arguments {
    /// Reads a command line, without the program's name and with response files already expanded.
    pub fn parse(words: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Arguments, ArgumentError> {
        let words: Vec<_> = words.into_iter().collect();
        let words: Vec<_> = words.iter().map(AsRef::as_ref).collect();
        Arguments::of_phrases(&effective_phrases(&words)).map_err(ArgumentError)
    }

    /// The compile that `words` ask for with `-recompile`. Its options are the `recorded` ones, and then their own.
    ///
    /// Only `words` say what is read and written, whatever has been recorded.
    pub fn parse_after(recorded: &[String], words: &[String]) -> Result<Arguments, ArgumentError> {
        let [recorded, words] = [recorded, words].map(|words| Vec::from_iter(words.iter().map(String::as_str)));
        let (mut phrases, given) = (effective_phrases(&recorded), effective_phrases(&words));
        let own = Arguments::of_phrases(&given).map_err(ArgumentError)?;
        let keeps = |flag: &table::Flag| !flag.is_about_run() && !own.has_rival_of(flag.name);
        phrases.retain(|phrase| phrase.flag.is_some_and(keeps));
        phrases.extend(given.into_iter().filter(|phrase| !phrase.is("-recompile")));
        let Arguments { options, given: mut flags, .. } = Arguments::of_phrases(&phrases).map_err(ArgumentError)?;
        flags.retain(|flag| own.has(flag) || matches!(*flag, "-Zi" | "-Zs" | "-Qpdb_in_private"));
        Ok(Arguments { action: Action::Compile, options, given: flags, ..own })
    }

    fn of_phrases(phrases: &[Phrase<'_>]) -> Result<Arguments, String> {
        let mut arguments = Arguments {
            action: Action::Compile,
            input: None,
            stray_words: Vec::new(),
            options: Options::new(),
            paths: Paths::default(),
            variable_name: None,
            struct_prefix: None,
            as_text: false,
            report_times: false,
            show_includes: false,
            trace_granularity: Duration::ZERO,
            color: None,
            diagnostics_as_json: false,
            wide_text: false,
            job_patterns: Vec::new(),
            threads: None,
            given: Vec::new(),
            action_flag: None,
            promoted_model: None,
            toggles: Vec::new(),
            is_for_spirv: phrases.iter().any(|phrase| phrase.is("-spirv")),
            vulkan: VulkanOptions::default(),
        };
        let passes_unknown = phrases.iter().any(|phrase| phrase.is("-Qunused-arguments"));
        phrases.iter().try_for_each(|phrase| arguments.read(phrase, passes_unknown))?;
        if arguments.options.debug.level != Level::None {
            arguments.options.debug.arguments = words::recorded(phrases, &arguments.options.prefix_map);
        }
        let after_preprocess = phrases.iter().skip_while(|phrase| !phrase.is("-P") && !phrase.is("-Po")).nth(1);
        let named = after_preprocess.filter(|phrase| phrase.flag.is_none() && !phrase.is_unknown_flag());
        arguments.settle_files(named.map(|phrase| phrase.words[0]))?;
        arguments.check()?;
        Ok(arguments)
    }

    /// The flags, as `--help` lists them.
    pub fn help() -> String {
        let mut text = String::new();
        for (title, flags) in SECTIONS {
            let _ = writeln!(text, "\n{title}:");
            for flag in *flags {
                let usage = [flag.name, flag.takes.placeholder()].join(if flag.name.ends_with('=') { "" } else { " " });
                let _ = writeln!(text, "  {usage:31} {}", flag.help);
            }
        }
        text
    }

    /// What a batch passes on to each compile: a valid command line without its input, the flags of batches, and
    /// those of host structs and of a named depfile, which a batch writes for all its jobs together.
    pub fn without_batch_flags(words: &[String]) -> Vec<String> {
        let words: Vec<_> = words.iter().map(String::as_str).collect();
        let phrases = effective_phrases(&words);
        let names_depfile = phrases.iter().any(|phrase| phrase.is("-MF"));
        let is_own = |name| {
            matches!(name, "--emit-header" | "--emit-rust" | "--emit-prefix")
                || names_depfile && matches!(name, "-MF" | "-MT" | "-MP")
                || BATCHES.iter().any(|it| it.name == name)
        };
        let is_passed = |phrase: &Phrase<'_>| phrase.flag.is_some_and(|flag| !is_own(flag.name));
        phrases.into_iter().filter(is_passed).flat_map(|phrase| phrase.words).map(|&word| word.to_owned()).collect()
    }

    /// Whether the flag with this name in `--help` was given.
    pub fn has(&self, flag: &str) -> bool {
        self.given.contains(&flag)
    }

    /// Help and the version are shown whatever else is asked for, and `-P` wins over `-M`, as in DXC.
    fn choose(&mut self, action: Action, flag: &'static str) -> Result<(), String> {
        match (self.action_flag, self.action, action) {
            (_, Action::Help | Action::Version, _) | (_, Action::Preprocess, Action::Dependencies) => return Ok(()),
            (_, _, Action::Help | Action::Version) | (_, Action::Dependencies, Action::Preprocess) => {}
            (Some(earlier), chosen, _) if chosen != action => {
                return Err(format!("{earlier} and {flag} cannot be used together"));
            }
            _ => {}
        }
        (self.action, self.action_flag) = (action, Some(flag));
        Ok(())
    }

    fn read(&mut self, phrase: &Phrase<'_>, passes_unknown: bool) -> Result<(), String> {
        let word = phrase.words[0];
        let Some(flag) = phrase.flag else {
            if !phrase.is_unknown_flag() {
                self.stray_words.extend(self.input.replace(word.to_owned()));
            } else if !passes_unknown {
                return Err(format!("unknown argument '{word}'; --help lists the options"));
            }
            return Ok(());
        };
        self.given.push(flag.name);
        flag.apply(self, phrase.value().ok_or_else(|| format!("{} needs a value", flag.name))?, &phrase.words[1..])
    }
}
