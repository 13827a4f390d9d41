//! `IDxcCompiler`, `IDxcCompiler2` and `IDxcCompiler3`. The object has no state, so threads may share one.

use hlslc::{Action, Arguments, Compilation, Output, Paths, inspect};
use hlslc_driver::{dependency_rule, include_report, time_report};

use crate::arguments::{Define, command_line, words};
use crate::blob;
use crate::com::platform::WideChar;
use crate::com::{
    AnyBlob, AnyIncludeHandler, Array, Buffer, Class, Com, Count, Guid, Interface, Lent, Out, OutObject, WideString,
    task_copy,
};
use crate::files::Includes;
use crate::result::{Kind, Outcome};
use crate::status::{Failure, Fallible, Status};
use crate::text::wide;
use crate::version::{self, VERSION_INFO, VERSION_INFO_2};

/// What DXC calls a source that has no name.
pub const DEFAULT_SOURCE_NAME: &str = "hlsl.hlsl";
/// These name files that only the command-line program reads or writes, and would otherwise have no effect.
const PROGRAM_ONLY_FLAGS: [&str; 8] = [
    "-extractrootsignature",
    "-setrootsignature",
    "-verifyrootsignature",
    "-setprivate",
    "-getprivate",
    "--emit-header",
    "--emit-rust",
    "--emit-llvm",
];

pub struct Compiler;

impl Class for Compiler {
    const INTERFACES: &[Interface<Self>] = &[
        interface!([Guid::parse("228b4687-5a6a-4730-900c-9702b2203f54")], [Self::compile, Self::disassemble]),
        interface!(
            [Guid::parse("8c210bf3-011f-4422-8d70-6f9acb8db617"), Guid::parse("a005a9d9-b8bb-4594-b5c9-0e633bec4d37")],
            [Self::compile_blob, Self::preprocess_blob, Self::disassemble_blob, Self::compile_with_debug],
        ),
        interface!([VERSION_INFO, VERSION_INFO_2], [version::version, version::flags, version::commit]),
    ];
}

impl Compiler {
    fn compile(
        &self,
        source: Option<&Buffer>,
        arguments: Array<WideString>,
        argument_count: Count,
        handler: Lent<AnyIncludeHandler>,
        interface: Option<&Guid>,
        out: OutObject,
    ) -> Status {
        out.give_as(interface, || {
            let source = source.ok_or(Failure::INVALID_ARGUMENT)?;
            let line = words(arguments.with(argument_count)?)?;
            Ok(Com::new(run(source.code_page.as_file(source.bytes()), &line, handler.get(), true)))
        })
    }

    fn disassemble(&self, object: Option<&Buffer>, interface: Option<&Guid>, out: OutObject) -> Status {
        out.give_as(interface, || {
            Ok(Com::new(match inspect::disassemble(object.ok_or(Failure::INVALID_ARGUMENT)?.bytes()) {
                Ok(listing) => Outcome::success(Kind::Disassembly, blob::utf8(&listing)),
                Err(error) => Outcome::failure(Failure::INVALID_CONTAINER, error),
            }))
        })
    }

    fn compile_blob(
        &self,
        source: Lent<AnyBlob>,
        name: WideString,
        entry: WideString,
        profile: WideString,
        arguments: Array<WideString>,
        argument_count: Count,
        defines: Array<Define>,
        define_count: Count,
        handler: Lent<AnyIncludeHandler>,
        out: OutObject,
    ) -> Status {
        out.give(|| {
            let (arguments, defines) = (arguments.with(argument_count)?, defines.with(define_count)?);
            let line = command_line(name.get(), entry.get(), profile.get(), arguments, defines)?;
            run_on_blob(source, &line, handler, false).map(Com::new)
        })
    }

    fn preprocess_blob(
        &self,
        source: Lent<AnyBlob>,
        name: WideString,
        arguments: Array<WideString>,
        argument_count: Count,
        defines: Array<Define>,
        define_count: Count,
        handler: Lent<AnyIncludeHandler>,
        out: OutObject,
    ) -> Status {
        out.give(|| {
            let (arguments, defines) = (arguments.with(argument_count)?, defines.with(define_count)?);
            let mut line = command_line(name.get(), None, None, arguments, defines)?;
            line.push("-P".to_owned());
            run_on_blob(source, &line, handler, false).map(Com::new)
        })
    }

    fn disassemble_blob(&self, object: Lent<AnyBlob>, out: OutObject) -> Status {
        out.give(|| {
            let listing = inspect::disassemble(object.required()?.bytes()).or(Err(Failure::INVALID_CONTAINER))?;
            Ok(blob::utf8(&listing))
        })
    }

    fn compile_with_debug(
        &self,
        source: Lent<AnyBlob>,
        name: WideString,
        entry: WideString,
        profile: WideString,
        arguments: Array<WideString>,
        argument_count: Count,
        defines: Array<Define>,
        define_count: Count,
        handler: Lent<AnyIncludeHandler>,
        out: OutObject,
        debug_name: Out<*const WideChar>,
        debug_blob: OutObject,
    ) -> Status {
        debug_name.set_if_wanted(std::ptr::null());
        debug_blob.set_if_wanted(None);
        out.give(|| {
            let (arguments, defines) = (arguments.with(argument_count)?, defines.with(define_count)?);
            let line = command_line(name.get(), entry.get(), profile.get(), arguments, defines)?;
            let outcome = run_on_blob(source, &line, handler, debug_blob.is_wanted())?;
            if let Some((pdb, name)) = outcome.named(Kind::Pdb) {
                if debug_name.is_wanted() {
                    debug_name.set(task_copy(&wide(name))?)?;
                }
                debug_blob.set_if_wanted(Some(pdb));
            }
            Ok(Com::new(outcome))
        })
    }
}

fn run_on_blob(
    source: Lent<AnyBlob>,
    line: &[String],
    handler: Lent<AnyIncludeHandler>,
    takes_pdb: bool,
) -> Fallible<Outcome> {
    let source = source.required()?;
    Ok(run(source.code_page().as_file(source.bytes()), line, handler.get(), takes_pdb))
}

/// As in DXC, a caller that cannot take a PDB gets the debug information in the container.
fn run(source: Vec<u8>, line: &[String], handler: Option<&AnyIncludeHandler>, takes_pdb: bool) -> Outcome {
    hlslc_allocator::Recycler::enable_for_thread();
    let mut arguments = match parse(line, &[Action::Compile, Action::Preprocess, Action::Dependencies]) {
        Ok(arguments) => arguments,
        Err(problem) => return Outcome::failure(Failure::INVALID_ARGUMENT, problem),
    };
    if !takes_pdb {
        arguments.options.embed_debug_information();
    }
    let Arguments { action, ref input, ref options, show_includes, report_times, .. } = arguments;
    let paths = arguments.paths.clone();
    let name = input.as_deref().unwrap_or(DEFAULT_SOURCE_NAME);
    let mut compilation = hlslc::compile(name, source, options, &Includes(handler));
    let mut outcome = outcome_of(&compilation, &paths);
    // As in DXC, a source with errors still has a primary output, which is empty.
    let output = compilation.output.take().unwrap_or_default();
    match action {
        Action::Preprocess => outcome.add(Kind::Hlsl, blob::utf8(&output.text), paths.preprocessed),
        Action::Dependencies => match dependency_rule(&arguments, name, &compilation.includes) {
            Ok(rule) => outcome.add(Kind::Text, blob::utf8(&rule), paths.dependencies),
            Err(problem) => return Outcome::failure(Failure::GENERAL, problem),
        },
        _ => add_compiled(&mut outcome, output, paths),
    }
    let remarks = if show_includes { include_report(&compilation) } else { String::new() };
    outcome.add(Kind::Remarks, blob::utf8(&remarks), None);
    if report_times {
        outcome.add(Kind::TimeReport, blob::utf8(&time_report(&compilation)), None);
    }
    outcome
}

/// The status and the messages.
pub fn outcome_of(compilation: &Compilation, paths: &Paths) -> Outcome {
    let messages: String = compilation.diagnostics.iter().map(ToString::to_string).collect();
    let status = compilation.output.as_ref().map(drop).ok_or(Failure::GENERAL);
    Outcome::new(status, &messages, paths.errors.clone())
}

/// Reads a command line that must ask for one of `actions`.
pub fn parse(line: &[String], actions: &[Action]) -> Result<Arguments, String> {
    let arguments = Arguments::parse(line).map_err(|error| error.to_string())?;
    if let Some(flag) = PROGRAM_ONLY_FLAGS.iter().find(|flag| arguments.has(flag)) {
        return Err(format!("{flag} needs the hlslc program; the library does not take it"));
    }
    match arguments.action {
        action if actions.contains(&action) => Ok(arguments),
        _ => Err("these arguments need the hlslc program; the library compiles, or preprocesses with -P".to_owned()),
    }
}

pub fn add_compiled(outcome: &mut Outcome, output: Output, paths: Paths) {
    outcome.add(Kind::Object, blob::binary(output.object), paths.object);
    let outputs = [
        (Kind::Pdb, output.pdb, Some(output.pdb_name)),
        (Kind::ShaderHash, output.hash, paths.hash),
        (Kind::Reflection, output.reflection, paths.reflection),
        (Kind::RootSignature, output.root_signature, paths.root_signature),
    ];
    for (kind, bytes, name) in outputs.into_iter().filter(|output| !output.1.is_empty()) {
        outcome.add(kind, blob::binary(bytes), name);
    }
}
