//! Every flag: its spelling, its line in `--help` and its effect.
//!
//! Any name may start with `-`, `--` or `/`, and within a name `-` and `_` are the same.

use hlslc_debug::Level;
use hlslc_spec::{FlowPreference, Orientation, SignaturePacking};

use super::foreign::UNLISTED;
use super::{Action, Arguments, Paths, values};
use crate::options::Goal;
use crate::prefix_map::PrefixMap;

/// What follows a flag's name. The text is the placeholder in `--help`.
#[derive(Clone, Copy)]
pub(super) enum Takes {
    Nothing,
    /// Joined to the name, or the next argument.
    Value(&'static str),
    /// The next argument, or joined by a blank or `=`.
    SeparateValue(&'static str),
    /// Joined to the name, and possibly empty.
    Suffix(&'static str),
    /// So many further arguments.
    Values(u8),
    /// A further argument for each word of the placeholder.
    Named(&'static str),
}

#[derive(Clone, Copy)]
pub(super) enum Effect {
    Set(fn(&mut Arguments)),
    Store(fn(&mut Arguments, String)),
    Parse(fn(&mut Arguments, &str) -> Result<(), String>),
    /// Takes all the values of a flag that has several.
    ParseAll(fn(&mut Arguments, &[&str]) -> Result<(), String>),
    Path(fn(&mut Paths) -> &mut Option<String>),
    Choose(Action),
    /// Read later by name, or of no consequence to this compiler's output.
    Accept,
    Refuse,
}

pub(super) struct Flag {
    pub name: &'static str,
    /// The name without its dashes in front.
    pub stem: &'static str,
    pub takes: Takes,
    pub help: &'static str,
    effect: Effect,
}

use Effect::{Accept, Choose, Parse, ParseAll, Path, Refuse, Set, Store};
use Takes::{Named, Nothing, SeparateValue, Suffix, Value, Values};

const FILE: Takes = Value("FILE");
const SEPARATE_FILE: Takes = SeparateValue("FILE");

pub(super) const fn flag(name: &'static str, takes: Takes, help: &'static str, effect: Effect) -> Flag {
    let dashes = if name.as_bytes()[1] == b'-' { 2 } else { 1 };
    Flag { name, stem: name.split_at(dashes).1, takes, help, effect }
}

pub(super) const fn accepted(name: &'static str, takes: Takes) -> Flag {
    flag(name, takes, "", Accept)
}

pub(super) const fn refused(name: &'static str, takes: Takes) -> Flag {
    flag(name, takes, "", Refuse)
}

impl Takes {
    pub fn placeholder(self) -> &'static str {
        match self {
            Value(text) | SeparateValue(text) | Suffix(text) | Named(text) => text,
            Nothing | Values(_) => "",
        }
    }
}

impl Flag {
    /// What follows the name in `body`, an argument without its prefix, if that spells this flag.
    pub fn joined_value<'a>(&self, body: &'a str) -> Option<&'a str> {
        let (start, rest) = body.split_at_checked(self.stem.len())?;
        let is_separator = |byte: u8| matches!(byte, b'-' | b'_');
        if !start
            .bytes()
            .zip(self.stem.bytes())
            .all(|(given, wanted)| given == wanted || is_separator(given) && is_separator(wanted))
        {
            return None;
        }
        match self.takes {
            _ if rest.is_empty() => Some(rest),
            Value(_) | Suffix(_) => Some(rest.trim_start()),
            SeparateValue(_) => rest.strip_prefix([' ', '=']).map(str::trim_start),
            Nothing | Values(_) | Named(_) => None,
        }
    }

    pub fn takes_path(&self) -> bool {
        matches!(self.takes.placeholder(), "FILE" | "FOLDER")
    }

    /// Whether it concerns the run that it was given to, such as a file to write, and not the shader.
    pub fn is_about_run(&self) -> bool {
        matches!(self.effect, Path(_) | Choose(_))
            || matches!(self.name, "-Fd" | "-Vn" | "--emit-prefix" | "--explain" | "--jobs")
    }

    /// Whether each use adds to the earlier ones, where other flags replace them.
    pub fn is_cumulative(&self) -> bool {
        matches!(self.name, "-D" | "-I" | "-exports" | "-precise-output" | "--only" | "--pass")
    }

    /// `value` is the last of the `further` words, or else what is joined to the name.
    pub fn apply(&self, arguments: &mut Arguments, value: &str, further: &[&str]) -> Result<(), String> {
        match self.effect {
            Set(set) => set(arguments),
            Store(store) => store(arguments, value.to_owned()),
            Parse(parse) => parse(arguments, value)?,
            ParseAll(parse) => parse(arguments, further).map_err(|problem| format!("{}: {problem}", self.name))?,
            Path(field) => *field(&mut arguments.paths) = Some(value.to_owned()),
            Choose(action) => arguments.choose(action, self.name)?,
            Accept => {}
            Refuse => return Err(format!("{} is not supported", self.name)),
        }
        Ok(())
    }
}

/// The flags that `--help` lists.
pub(super) const SECTIONS: &[(&str, &[Flag])] = &[
    ("Target", TARGET),
    ("Source", SOURCE),
    ("Code generation", CODE_GENERATION),
    ("SPIR-V", super::vulkan::FLAGS),
    ("Output", OUTPUT),
    ("Debug information", DEBUG_INFORMATION),
    ("Diagnostics", DIAGNOSTICS),
    ("Containers", CONTAINERS),
    ("Batches", BATCHES),
];

const FLAG_COUNT: usize = {
    let (mut count, mut section) = (UNLISTED.len(), 0);
    while section < SECTIONS.len() {
        (count, section) = (count + SECTIONS[section].1.len(), section + 1);
    }
    count
};

/// Every flag, and apart from it the first byte of its stem, so that a search touches little memory.
static INDEX: ([u8; FLAG_COUNT], [&Flag; FLAG_COUNT]) = {
    let (mut initials, mut flags) = ([0; FLAG_COUNT], [&UNLISTED[0]; FLAG_COUNT]);
    let (mut count, mut section) = (0, 0);
    while count < FLAG_COUNT {
        let mut rest = if section < SECTIONS.len() { SECTIONS[section].1 } else { UNLISTED };
        while let [flag, later @ ..] = rest {
            (initials[count], flags[count]) = (flag.stem.as_bytes()[0], flag);
            (rest, count) = (later, count + 1);
        }
        section += 1;
    }
    (initials, flags)
};

/// The flags whose stems start with `initial`.
pub(super) fn flags_from(initial: u8) -> impl Iterator<Item = &'static Flag> {
    hlslc_source::search::find_each(initial, &INDEX.0).map(|position| INDEX.1[position])
}

#[rustfmt::skip]
const TARGET: &[Flag] = &[
    flag("-T", Value("PROFILE"), "Stage and shader model, such as ps_6_6; or rootsig_1_0, rootsig_1_1",
        Parse(values::set_profile)),
    flag("-E", Value("NAME"), "Entry point, main by default; for a root signature profile, the macro",
        Store(|to, name| to.options.language.entry = name)),
    flag("-validator-version", SeparateValue("1.N"), "Write for an older validator than 1.9",
        Parse(|to, text| values::validator_version(text).map(|version| to.options.language.validator_version = version))),
    flag("-Vd", Nothing, "Do not validate or sign the container", Set(|to| to.options.language.validates = false)),
    flag("-rootsig-define", SeparateValue("MACRO"), "Take the root signature from a macro",
        Store(|to, name| to.options.preprocessor.root_signature_macro = Some(name))),
    flag("-force-rootsig-ver", Value("PROFILE"), "Root signature version, rootsig_1_1 by default",
        Parse(|to, text| values::root_signature_version(text).map(|version| to.options.language.root_signature_version = version))),
];

#[rustfmt::skip]
const SOURCE: &[Flag] = &[
    flag("-D", Value("NAME[=VALUE]"), "Define a macro", Store(|to, define| to.options.preprocessor.defines.push(define))),
    flag("-I", Value("FOLDER"), "Search a folder for includes",
        Store(|to, folder| to.options.preprocessor.include_directories.push(folder))),
    flag("-HV", Value("YEAR"), "HLSL version: 2016, 2017, 2018, 2021 (the default) or 202x",
        Parse(|to, text| values::hlsl_version(text).map(|version| to.options.language.hlsl_version = version))),
    flag("-enable-16bit-types", Nothing, "Make half and the min-precision types 16 bits wide",
        Set(|to| to.options.language.native_16bit = true)),
    flag("-Zpr", Nothing, "Store matrices by row", Set(|to| to.options.language.orientation = Orientation::RowMajor)),
    flag("-Zpc", Nothing, "Store matrices by column (the default)", Accept),
    flag("-Gec", Nothing, "Accept Direct3D 9 semantics and writes to globals",
        Set(|to| to.options.language.backward_compatible = true)),
    flag("-flegacy-macro-expansion", Nothing, "Expand the operands of ## first, as FXC does",
        Set(|to| to.options.preprocessor.legacy_macro_expansion = true)),
    flag("-ignore-line-directives", Nothing, "Ignore #line", Set(|to| to.options.preprocessor.ignore_line_directives = true)),
];

#[rustfmt::skip]
const CODE_GENERATION: &[Flag] = &[
    flag("-Od", Nothing, "Optimise only as far as valid DXIL needs", Set(|to| to.options.language.optimization_level = 0)),
    flag("-O0", Nothing, "The same as -Od", Set(|to| to.options.language.optimization_level = 0)),
    flag("-O1", Nothing, "The same as -O3", Set(|to| to.options.language.optimization_level = 1)),
    flag("-O2", Nothing, "The same as -O3", Set(|to| to.options.language.optimization_level = 2)),
    flag("-O3", Nothing, "Optimise fully (the default)", Set(|to| to.options.language.optimization_level = 3)),
    flag("-Gis", Nothing, "Keep IEEE floating-point behaviour", Set(|to| to.options.language.ieee_strict = true)),
    flag("-Gfa", Nothing, "Avoid branches", Set(|to| to.options.language.flow_preference = Some(FlowPreference::Avoid))),
    flag("-Gfp", Nothing, "Prefer branches", Set(|to| to.options.language.flow_preference = Some(FlowPreference::Prefer))),
    flag("-denorm", Value("MODE"), "Denormal floats: any, preserve or ftz",
        Parse(|to, text| values::denorm(text).map(|mode| to.options.language.denorm = Some(mode)))),
    flag("-precise-output", SeparateValue("SEMANTIC"), "Treat an output as precise",
        Store(|to, semantic| to.options.language.precise_outputs.push(semantic))),
    flag("-pack-prefix-stable", Nothing, "Pack signatures in order of declaration (the default)", Accept),
    flag("-pack-optimized", Nothing, "Pack signatures as tightly as possible",
        Set(|to| to.options.language.signature_packing = SignaturePacking::Optimized)),
    flag("-all-resources-bound", Nothing, "Promise that every resource is bound",
        Set(|to| to.options.language.all_resources_bound = true)),
    flag("-res-may-alias", Nothing, "Assume that UAVs and SRVs may overlap", Set(|to| to.options.language.resources_may_alias = true)),
    flag("--no-shortcuts", Nothing, "", Set(|to| to.options.language.takes_shortcuts = false)),
    flag("-exports", SeparateValue("NAMES"), "Export only these from a library: name[,name...][=function][;...]",
        Parse(|to, text| values::exports(text).map(|names| to.options.language.library.exports.extend(names)))),
    flag("-link", Nothing, "Link the libraries that the input lists, as in \"a.dxil;b.dxil\"", Choose(Action::Link)),
    flag("-export-shaders-only", Nothing, "Export only the shaders of a library",
        Set(|to| to.options.language.library.shaders_only = true)),
    flag("-default-linkage", SeparateValue("LINKAGE"), "Whether a library's functions are internal or external",
        Parse(|to, text| values::is_external(text).map(|is| to.options.language.library.external_by_default = is))),
    flag("-enable-payload-qualifiers", Nothing, "Record payload access qualifiers (the default from lib_6_7)",
        Set(|to| _ = to.options.language.library.payload_qualifiers.get_or_insert(true))),
    flag("-disable-payload-qualifiers", Nothing, "Ignore payload access qualifiers",
        Set(|to| to.options.language.library.payload_qualifiers = Some(false))),
    flag("-auto-binding-space", SeparateValue("SPACE"), "The space of resources that name no register",
        Parse(|to, text| values::space(text).map(|space| to.options.language.auto_binding_space = Some(space)))),
    flag("-flegacy-resource-reservation", Nothing, "Keep the registers of unused resources free, as FXC does",
        Set(|to| to.options.language.legacy_resource_reservation = true)),
    flag("-fhlsl-unused-resource-bindings", SeparateValue("POLICY"), "strip (the default), or reserve-all to give unused resources their registers too",
        Parse(|to, text| values::reserves_unused(text).map(|does| to.options.language.reserves_unused_resources = does))),
];

#[rustfmt::skip]
const OUTPUT: &[Flag] = &[
    flag("-Fo", FILE, "Write the container", Path(|paths| &mut paths.object)),
    flag("-Fc", FILE, "Write the listing", Path(|paths| &mut paths.listing)),
    flag("-Fh", FILE, "Write the container as a C array", Path(|paths| &mut paths.object_header)),
    flag("-Vn", Value("NAME"), "Name that array", Store(|to, name| to.variable_name = Some(name))),
    flag("-Fre", SEPARATE_FILE, "Write the reflection data", Path(|paths| &mut paths.reflection)),
    flag("-Frs", SEPARATE_FILE, "Write the root signature", Path(|paths| &mut paths.root_signature)),
    flag("-Fsh", SEPARATE_FILE, "Write the shader hash", Path(|paths| &mut paths.hash)),
    flag("--emit-header", SEPARATE_FILE, "Write C++ structs that match the buffers", Path(|paths| &mut paths.cpp_structs)),
    flag("--emit-rust", SEPARATE_FILE, "Write Rust structs that match the buffers", Path(|paths| &mut paths.rust_structs)),
    flag("--emit-prefix", SeparateValue("PREFIX"), "Start the names in those two with a prefix",
        Store(|to, prefix| to.struct_prefix = Some(prefix))),
    flag("--emit-llvm", SEPARATE_FILE, "Write modern LLVM bitcode (needs the llvm feature)", Path(|paths| &mut paths.llvm_bitcode)),
    flag("-fcgl", Nothing, "Stop at high-level DXIL", Set(|to| to.options.goal = to.options.goal.min(Goal::HighLevel))),
    flag("-P", Nothing, "Stop after preprocessing, and write SOURCE.i", Choose(Action::Preprocess)),
    flag("-Fi", FILE, "Name the output of -P; - prints it", Path(|paths| &mut paths.preprocessed)),
    flag("-M", Nothing, "Only list the includes, as a Make rule", Choose(Action::Dependencies)),
    flag("-MD", Nothing, "Write that rule to SOURCE.d while compiling", Accept),
    flag("-MF", FILE, "Write that rule to this file", Path(|paths| &mut paths.dependencies)),
    flag("-MT", FILE, "Name the target of that rule", Path(|paths| &mut paths.dependency_target)),
    flag("-MP", Nothing, "Add an empty rule for each include, which Make needs when one is deleted", Accept),
];

#[rustfmt::skip]
const DEBUG_INFORMATION: &[Flag] = &[
    flag("-Zi", Nothing, "Record line tables, sources and arguments", Set(|to| to.options.debug.level = Level::Lines)),
    flag("-Zs", Nothing, "Record only sources and arguments", Set(|to| to.options.debug.level = Level::Sources)),
    flag("-Fd", FILE, "Write the PDB; into a folder if FILE ends with a slash", Store(|to, path| to.options.debug.path = Some(path))),
    flag("-Qembed_debug", Nothing, "Keep the debug module in the container", Set(|to| to.options.debug.embed = true)),
    flag("-Qsource_in_debug_module", Nothing, "Keep the PDB's sources in its module", Set(|to| to.options.debug.sources_in_module = true)),
    flag("-Qpdb_in_private", Nothing, "Keep the PDB in the container as private data", Set(|to| to.options.debug.pdb_in_private_data = true)),
    flag(PrefixMap::FLAG, Suffix("OLD=NEW"), "Record paths in the folder OLD as if they were in NEW",
        Parse(|to, text| to.options.prefix_map.add(text))),
    flag("-recompile", Nothing, "Compile what a container or a PDB has recorded", Choose(Action::Recompile)),
    flag("-Zss", Nothing, "Hash the sources and arguments as well as the code", Set(|to| to.options.debug.hash_sources = true)),
    flag("-Zsb", Nothing, "Hash only the code (the default)", Set(|to| to.options.debug.always_name = true)),
];

#[rustfmt::skip]
const DIAGNOSTICS: &[Flag] = &[
    flag("-WX", Nothing, "Treat warnings as errors", Set(|to| to.options.warnings.as_errors = true)),
    flag("-W", Suffix("[no-][error=]NAME"), "Turn one warning on or off, or into an error",
        Store(|to, switch| to.options.warnings.switches.push(switch))),
    flag("-no-warnings", Nothing, "Show no warnings", Set(|to| to.options.warnings.ignore_all = true)),
    flag("-Fe", FILE, "Write errors and warnings to a file", Path(|paths| &mut paths.errors)),
    flag("-fdiagnostics-color", Nothing, "Draw diagnostics in colour, even off a terminal", Set(|to| to.color = Some(true))),
    flag("-fno-diagnostics-color", Nothing, "Never use colour", Set(|to| to.color = Some(false))),
    flag("--diagnostics-format", SeparateValue("text|json"), "Write each diagnostic as text, or as a line of JSON",
        Parse(|to, text| values::is_json(text).map(|is_json| to.diagnostics_as_json = is_json))),
    flag("-fdiagnostics-format=", Suffix("FORM"), "Spell places as clang (the default), msvc or vi does", Store(values::set_place_format)),
    flag("-fno-diagnostics-show-option", Nothing, "Leave out the code of each diagnostic", Set(|to| to.options.look.hides_codes = true)),
    flag("-Qunused-arguments", Nothing, "Pass over unknown options", Accept),
    flag("-H", Nothing, "List the included files", Set(|to| to.show_includes = true)),
    flag("--time-report", Nothing, "Show the time that each phase took", Set(|to| to.report_times = true)),
    flag("-ftime-report", Nothing, "The same, on standard output", Set(|to| to.report_times = true)),
    flag("-ftime-trace", Nothing, "Print those times as a trace for Chrome or Perfetto", Set(|to| to.paths.time_trace = Some("-".to_owned()))),
    flag("-ftime-trace=", Suffix("FILE"), "Write that trace to a file", Path(|paths| &mut paths.time_trace)),
    flag("--run", Nothing, "Run a job file's compute or pixel shader on the CPU", Choose(Action::Run)),
    flag("--lsp", Nothing, "Serve an editor over the Language Server Protocol", Choose(Action::LanguageServer)),
    flag("--explain", SeparateValue("CODE"), "Show the rule behind an error or a warning",
        Parse(|to, code| to.choose(Action::Explain, "--explain").map(|()| to.input = Some(code.to_owned())))),
    flag("--help", Nothing, "Show this list", Choose(Action::Help)),
    flag("--version", Nothing, "Show the version", Choose(Action::Version)),
];

#[rustfmt::skip]
const CONTAINERS: &[Flag] = &[
    flag("--reflect", Nothing, "Print a container's reflection as JSON", Choose(Action::Reflect)),
    flag("--text", Nothing, "Print it as tables instead", Set(|to| to.as_text = true)),
    flag("-dumpbin", Nothing, "Print a container's listing", Choose(Action::Disassemble)),
    flag("--assemble", Nothing, "Make a container of a listing", Choose(Action::Assemble)),
    flag("--pass", SeparateValue("NAME"), "First run one of the optimiser's passes on that listing, to test it",
        Parse(|to, name| values::pass(name).map(|pass| to.options.passes.push(pass)))),
    flag("--validate", Nothing, "Check each container given", Choose(Action::Validate)),
    flag("--compare", Nothing, "Tell whether two containers, or those in two folders, bind and compute alike", Choose(Action::Compare)),
    flag("--rewrite", Nothing, "Rebuild and sign a container", Choose(Action::Rewrite)),
    flag("--rename-resources", SeparateValue("PREFIX"), "Put a prefix before each resource's name",
        Store(|to, prefix| to.options.container.resource_prefix = Some(prefix))),
    flag("-Qstrip_reflect", Nothing, "Leave out reflection", Set(|to| to.options.container.strip_reflection = true)),
    flag("-Qstrip_debug", Nothing, "Leave out debug information", Set(|to| to.options.container.strip_debug = true)),
    flag("-Qstrip_rootsignature", Nothing, "Leave out the root signature", Set(|to| to.options.container.strip_root_signature = true)),
    flag("-Qstrip_priv", Nothing, "Leave out private data", Set(|to| to.options.container.strip_private_data = true)),
    flag("-setrootsignature", FILE, "Attach the root signature in a file", Path(|paths| &mut paths.set_root_signature)),
    flag("-extractrootsignature", Nothing, "Write only the root signature to -Fo", Accept),
    flag("-verifyrootsignature", FILE, "Check the shader against a root signature", Path(|paths| &mut paths.verify_root_signature)),
    flag("-setprivate", FILE, "Attach a file as private data", Path(|paths| &mut paths.set_private_data)),
    flag("-getprivate", FILE, "Write the private data", Path(|paths| &mut paths.get_private_data)),
];

#[rustfmt::skip]
pub(super) const BATCHES: &[Flag] = &[
    flag("--batch", Nothing, "Build the shaders of a manifest (shaders.toml by default) or a ShaderMake list", Choose(Action::Batch)),
    flag("--watch", Nothing, "Do so again whenever a file changes", Choose(Action::Batch)),
    flag("--only", SeparateValue("PATTERN"), "Build only the jobs that have this in their line of --list; * is any text",
        Parse(|to, pattern| to.choose(Action::Batch, "--only").map(|()| to.job_patterns.push(pattern.to_owned())))),
    flag("--list", Nothing, "Show each job, its output and its state, and build nothing", Choose(Action::Batch)),
    flag("--why", Nothing, "Say why each job that is built was out of date", Choose(Action::Batch)),
    flag("--persistent-worker", Nothing, "Compile for Bazel, over its JSON worker protocol", Choose(Action::Worker)),
    flag("--jobs", SeparateValue("N"), "Use so many threads, not one for each core",
        Parse(|to, text| values::thread_count(text).map(|count| to.threads = Some(count)))),
];
