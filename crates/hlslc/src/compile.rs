//! The entry point of a compilation, and what it returns.

use std::any::Any;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::time::Duration;

use hlslc_source::{Code, Reported, Severity, SourceMap, Span};

use crate::macro_trace::MacroTrace;
use crate::pipeline::Pipeline;
use crate::{Diagnostic, Error, FileProvider, Location, Options, float_mode};

/// Everything that came of compiling one source.
#[derive(Debug)]
#[non_exhaustive]
pub struct Compilation {
    /// `None` if any diagnostic is an error.
    pub output: Option<Output>,
    /// Errors and warnings, in the order they were found.
    pub diagnostics: Vec<Diagnostic>,
    /// The path of each file that was included, in order of first use.
    pub includes: Vec<String>,
    /// How long each phase took.
    pub times: Vec<(&'static str, Duration)>,
    sources: Arc<SourceMap>,
}

impl Compilation {
    /// The output, or else the diagnostics as an error. The warnings of a success are dropped.
    pub fn into_result(self) -> Result<Output, Error> {
        self.output.ok_or(Error { diagnostics: self.diagnostics })
    }

    /// Where the instruction with this position in [`Output::module`] comes from.
    pub fn locate(&self, position: u32) -> Option<Location<'_>> {
        self.sources.position(position)
    }
}

/// What a successful compilation produces. Whatever does not apply is empty.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Output {
    /// The container; with `-spirv`, the module; else with `-fcgl`, high-level bitcode.
    pub object: Vec<u8>,
    /// The listing, if [`Options::listing`] asked for it; with `-P`, the preprocessed source.
    pub text: String,
    /// The reflection data, as `-Fre` writes it.
    pub reflection: Vec<u8>,
    /// The shader hash, as `-Fsh` writes it.
    pub hash: Vec<u8>,
    /// A container that holds only the root signature, as `-Frs` writes it.
    pub root_signature: Vec<u8>,
    /// The PDB, with `-Zi` or `-Zs`.
    pub pdb: Vec<u8>,
    /// The name by which the container refers to the PDB: the file that `-Fd` names, or else the shader hash.
    pub pdb_name: String,
    /// The module that the object encodes, if it has code.
    pub module: Option<hlslc_dxil::Module>,
}

impl Output {
    /// [`Self::object`] as 32-bit words, which is how Vulkan takes a module.
    pub fn words(&self) -> impl ExactSizeIterator<Item = u32> {
        self.object.as_chunks().0.iter().map(|&bytes| u32::from_le_bytes(bytes))
    }
}

/// Compiles `source`, the bytes of a file in any usual encoding.
///
/// `name` appears in diagnostics and is where the search for includes starts; those are read through `files`.
/// A fault in the compiler itself is returned as the error `internal-compiler-error`.
pub fn compile(name: &str, source: Vec<u8>, options: &Options, files: &dyn FileProvider) -> Compilation {
    conclude(options, |pipeline| pipeline.run(name, source, files, None, None))
}

/// Compiles the file at `path`, which is read through `files` as its includes are.
///
/// ```
/// let options = hlslc::Options::from_arguments(["-T", "ps_6_6"])?;
/// let error = hlslc::compile_file("missing.hlsl", &options, &hlslc::FileSystem).into_result().unwrap_err();
/// assert_eq!(error.diagnostics()[0].code(), "unreadable-file");
/// # Ok::<(), hlslc::ArgumentError>(())
/// ```
pub fn compile_file(path: &str, options: &Options, files: &dyn FileProvider) -> Compilation {
    with_file(path, files, |source| compile(path, source, options, files))
}

pub(crate) fn with_file(
    path: &str,
    files: &dyn FileProvider,
    compile: impl FnOnce(Vec<u8>) -> Compilation,
) -> Compilation {
    let source = guarded(|| files.read(path)).map_err(|message| (Code::InternalCompilerError, message));
    match source.and_then(|read| read.map_err(|error| (Code::UnreadableFile, format!("cannot read '{path}': {error}"))))
    {
        Ok(source) => compile(source),
        Err((code, message)) => {
            let (output, includes, times, sources) = Default::default();
            Compilation {
                output,
                diagnostics: vec![Diagnostic::unplaced_error(code, message)],
                includes,
                times,
                sources,
            }
        }
    }
}

/// Runs a pipeline, and gathers what came of it.
pub(crate) fn conclude(
    options: &Options,
    run: impl FnOnce(&mut Pipeline<'_>) -> Result<Output, Reported>,
) -> Compilation {
    let mut pipeline = Pipeline::new(options);
    for (code, message) in &options.notices {
        pipeline.diagnostics.warning(*code, Span::NONE, message);
    }
    let output = guarded(|| run(&mut pipeline))
        .unwrap_or_else(|message| Err(pipeline.diagnostics.error(Code::InternalCompilerError, Span::NONE, message)));
    let Pipeline { sources, diagnostics, warning_pragmas, macros, undefined_macros, includes, times, .. } = pipeline;
    let sources = Arc::new(sources);
    let macros = MacroTrace { sources: &sources, defined: &macros, undefined: &undefined_macros };
    let diagnostics = options.warnings.finalize(diagnostics.as_slice(), &warning_pragmas, &macros);
    let diagnostics: Vec<_> = diagnostics
        .into_iter()
        .map(|inner| Diagnostic { inner, sources: sources.clone(), look: options.look })
        .collect();
    let output = output.ok().filter(|_| diagnostics.iter().all(|diagnostic| diagnostic.severity() != Severity::Error));
    Compilation { output, diagnostics, includes, times, sources }
}

/// Keeps the caller and the compiler apart: its floating-point mode is set aside, and a panic becomes a message.
pub(crate) fn guarded<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    let result = panic::catch_unwind(AssertUnwindSafe(|| float_mode::with_default(work)));
    result.map_err(|payload| format!("internal compiler error: {}", panic_message(&*payload)))
}

fn panic_message(payload: &(dyn Any + Send)) -> &str {
    let owned = || payload.downcast_ref::<String>().map(String::as_str);
    payload.downcast_ref::<&str>().copied().or_else(owned).unwrap_or("unknown fault")
}
