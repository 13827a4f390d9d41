//! `IDxcCompiler`, `IDxcCompiler2` and `IDxcCompiler3`. The object has no state, so threads may share one.

use hlslc::{Action, Arguments, inspect};
use hlslc_container::{Container, PartKind};
use hlslc_driver::report::{DEFAULT_SOURCE_NAME, parse};

use crate::arguments::{Define, command_line, words};
use crate::com::platform::WideChar;
use crate::com::{
    AnyBlob, AnyIncludeHandler, Array, Buffer, Class, Com, Count, Guid, Interface, Lent, Out, OutObject, Ref,
    WideString, task_copy,
};
use crate::files::Includes;
use crate::result::{Kind, Outcome, RESULT_IDS};
use crate::status::{Failure, Fallible, Status};
use crate::text::{CodePage, wide};
use crate::version::{self, VERSION_INFO, VERSION_INFO_2, VERSION_INFO_3};
use crate::{blob, outputs, session};

/// What DXC calls the result of `IDxcCompiler::Preprocess`.
const PREPROCESSED_NAME: &str = "preprocessed.hlsl";
/// A result has no such outputs.
const TEXT_FILE_FLAGS: [&str; 2] = ["-Fc", "-Fh"];

pub struct Compiler;

impl Class for Compiler {
    const INTERFACES: &[Interface<Self>] = &[
        interface!([Guid::parse("228b4687-5a6a-4730-900c-9702b2203f54")], [Self::compile, Self::disassemble]),
        interface!(
            [Guid::parse("8c210bf3-011f-4422-8d70-6f9acb8db617"), Guid::parse("a005a9d9-b8bb-4594-b5c9-0e633bec4d37")],
            [Self::compile_blob, Self::preprocess_blob, Self::disassemble_blob, Self::compile_with_debug],
        ),
        interface!([VERSION_INFO, VERSION_INFO_2], [version::version, version::flags, version::commit]),
        interface!([VERSION_INFO_3], [version::description]),
    ];
}

impl Compiler {
    fn compile(
        &self,
        source: Ref<Buffer>,
        arguments: Array<WideString>,
        argument_count: Count<WideString>,
        handler: Lent<AnyIncludeHandler>,
        interface: Ref<Guid>,
        out: OutObject,
    ) -> Status {
        give_result(&out, &interface, || {
            let (source, line) = (source.required()?, words(arguments.with(argument_count)?)?);
            Ok(run(source.bytes(), source.code_page, &line, handler.get(), true))
        })
    }

    fn disassemble(&self, object: Ref<Buffer>, interface: Ref<Guid>, out: OutObject) -> Status {
        give_result(&out, &interface, || Ok(Outcome::success(Kind::Disassembly, listing(object.required()?.bytes())?)))
    }

    fn compile_blob(
        &self,
        source: Lent<AnyBlob>,
        name: WideString,
        entry: WideString,
        profile: WideString,
        arguments: Array<WideString>,
        argument_count: Count<WideString>,
        defines: Array<Define>,
        define_count: Count<Define>,
        handler: Lent<AnyIncludeHandler>,
        out: OutObject,
    ) -> Status {
        out.required()?.give(|| {
            let (arguments, defines) = (arguments.with(argument_count)?, defines.with(define_count)?);
            let line = command_line(name.get(), entry.get(), Some(profile.required()?), arguments, defines)?;
            run_on_blob(source, &line, handler, false).map(Com::new)
        })
    }

    fn preprocess_blob(
        &self,
        source: Lent<AnyBlob>,
        name: WideString,
        arguments: Array<WideString>,
        argument_count: Count<WideString>,
        defines: Array<Define>,
        define_count: Count<Define>,
        handler: Lent<AnyIncludeHandler>,
        out: OutObject,
    ) -> Status {
        out.required()?.give(|| {
            let (arguments, defines) = (arguments.with(argument_count)?, defines.with(define_count)?);
            let mut line = command_line(name.get(), None, None, arguments, defines)?;
            line.extend(["-P", "-Fi", PREPROCESSED_NAME].map(str::to_owned));
            run_on_blob(source, &line, handler, false).map(Com::new)
        })
    }

    fn disassemble_blob(&self, object: Lent<AnyBlob>, out: OutObject) -> Status {
        out.required()?.give(|| listing(object.required()?.bytes()))
    }

    fn compile_with_debug(
        &self,
        source: Lent<AnyBlob>,
        name: WideString,
        entry: WideString,
        profile: WideString,
        arguments: Array<WideString>,
        argument_count: Count<WideString>,
        defines: Array<Define>,
        define_count: Count<Define>,
        handler: Lent<AnyIncludeHandler>,
        out: OutObject,
        debug_name: Out<*const WideChar>,
        debug_blob: OutObject,
    ) -> Status {
        debug_name.set_if_wanted(std::ptr::null());
        debug_blob.set_if_wanted(None);
        out.required()?.give(|| {
            let (arguments, defines) = (arguments.with(argument_count)?, defines.with(define_count)?);
            let line = command_line(name.get(), entry.get(), Some(profile.required()?), arguments, defines)?;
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
    Ok(run(source.bytes(), source.code_page(), line, handler.get(), takes_pdb))
}

fn give_result(out: &OutObject, interface: &Ref<Guid>, make: impl FnOnce() -> Fallible<Outcome>) -> Status {
    let is_result = RESULT_IDS.contains(interface.required()?);
    out.required()?.give_as(interface, || if is_result { make().map(Com::new) } else { Err(Failure::INVALID_ARGUMENT) })
}

fn listing(bytes: &[u8]) -> Fallible<Com> {
    hlslc_allocator::Recycler::enable_for_thread();
    inspect::disassemble(bytes).map(blob::long_utf8).map_err(|_| match Container::parse(bytes) {
        Ok(container) if container.part(PartKind::PROGRAM).is_none() => Failure::MISSING_PROGRAM,
        Err(_) if bytes.starts_with(b"DXBC") => Failure::INVALID_CONTAINER,
        _ => Failure::GENERAL,
    })
}

/// As in DXC, a caller that cannot take a PDB gets the debug information in the container.
fn run(
    source: &[u8],
    code_page: CodePage,
    line: &[String],
    handler: Option<&AnyIncludeHandler>,
    takes_pdb: bool,
) -> Outcome {
    hlslc_allocator::Recycler::enable_for_thread();
    match parse(line, &[Action::Compile, Action::Preprocess, Action::Dependencies], &TEXT_FILE_FLAGS) {
        Ok(mut arguments) => {
            if !takes_pdb {
                arguments.options.embed_debug_information();
            }
            let files =
                Includes { handler, code_page: if arguments.wide_text { CodePage::WIDE } else { CodePage::UNKNOWN } };
            let outcome = compile(code_page.as_file(source, files.code_page), arguments, &files);
            outcome.unwrap_or_else(|problem| Outcome::failure(Failure::GENERAL, problem))
        }
        Err(problem) => Outcome::failure(Failure::INVALID_ARGUMENT, problem),
    }
}

fn compile(source: Vec<u8>, mut arguments: Arguments, files: &Includes<'_>) -> Result<Outcome, String> {
    let attachment = |path: &Option<String>| path.as_deref().map(|path| files.attachment(path)).transpose();
    arguments.options.container.private_data = attachment(&arguments.paths.set_private_data)?;
    let root_signature = attachment(&arguments.paths.set_root_signature)?;
    let name = arguments.input.as_deref().filter(|name| !name.is_empty()).unwrap_or(DEFAULT_SOURCE_NAME);
    let mut compilation = session::compile(name, source, &arguments.options, files);
    if let (Some(output), Some(root_signature), Action::Compile) =
        (&mut compilation.output, root_signature, arguments.action)
    {
        output.object =
            inspect::set_root_signature(&output.object, &root_signature).map_err(|error| error.to_string())?;
        output.root_signature = inspect::root_signature(&output.object).map_err(|error| error.to_string())?;
    }
    outputs::of_compilation(compilation, name, &arguments)
}
