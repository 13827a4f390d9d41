//! The entry point of assembling, which makes a container of a listing.

use hlslc_container::{Container, Written, listing};
use hlslc_dxil::{Level, Module};
use hlslc_llvm::bitcode;
use hlslc_source::{Code, Diagnostics, Reported, SourceMap, Span, Text, decode};
use hlslc_validate::Violation;

use crate::compile::conclude;
use crate::inspect::{BITCODE_MAGIC, root_signature_container};
use crate::{Compilation, Options, Output, stack};

/// Makes a container of a listing, or of bare bitcode. `name` is what diagnostics call it.
///
/// The code and its metadata are kept as they are written, and the other parts are derived from them. Unless `-Vd` is
/// among the options, the container is validated and signed. High-level DXIL gives bitcode, as `-fcgl` does.
///
/// ```
/// use hlslc::{FileSystem, Options, inspect};
///
/// let options = Options::from_arguments(["-T", "ps_6_6"])?;
/// let source = "float main(float x : X) : SV_Target { return x * 3; }";
/// let container = hlslc::compile("a.hlsl", source.into(), &options, &FileSystem).into_result()?.object;
///
/// let listing = inspect::disassemble(&container)?.replace("3.000000e+00", "5.0");
/// let options = Options::from_arguments(["--assemble"])?;
/// let patched = hlslc::assemble("a.ll", listing.into(), &options).into_result()?.object;
/// assert!(inspect::disassemble(&patched)?.contains("5.000000e+00"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn assemble(name: &str, source: Vec<u8>, options: &Options) -> Compilation {
    conclude(options, |pipeline| {
        let (sources, diagnostics) = (&mut pipeline.sources, &mut pipeline.diagnostics);
        let assembled = stack::run(stack::FOR_MODULES, || {
            let llvm = read(name, source, sources, diagnostics)?;
            let mut module = Module::load(llvm).map_err(|error| malformed(name, &error, diagnostics))?;
            options.passes.iter().for_each(|&pass| hlslc_bind::run_pass(pass, &mut module));
            match module.level() {
                Level::High => Ok(high_level_output(&module, options)),
                Level::Final => package(module, options, diagnostics),
            }
        });
        assembled.map_err(|error| diagnostics.error(Code::OutOfMemory, Span::NONE, error.to_string()))?
    })
}

fn read(
    name: &str,
    source: Vec<u8>,
    sources: &mut SourceMap,
    diagnostics: &mut Diagnostics,
) -> Result<hlslc_llvm::Module, Reported> {
    if source.starts_with(BITCODE_MAGIC) {
        let llvm = bitcode::read(&source).map_err(|error| malformed(name, &error, diagnostics))?;
        return hlslc_llvm::verify(&llvm).map(|()| llvm).map_err(|error| malformed(name, &error, diagnostics));
    }
    if Container::parse(&source).is_ok() {
        return Err(malformed(name, &"this is a container already; -dumpbin gives its listing", diagnostics));
    }
    let file = sources.add(name.into(), Text::new(decode(source)), Span::NONE);
    let file = sources.file(file.ok_or_else(|| malformed(name, &"a listing holds less than 4 GB", diagnostics))?);
    hlslc_llvm::parse(&file.text, file.start).map_err(|error| match error.span.start {
        0 => malformed(name, &error, diagnostics),
        start => diagnostics.error(Code::MalformedModule, Span { start, end: error.span.end }, error.message),
    })
}

/// Reports a fault that is in no one place.
fn malformed(name: &str, fault: &dyn std::fmt::Display, diagnostics: &mut Diagnostics) -> Reported {
    diagnostics.error(Code::MalformedModule, Span::NONE, format!("in '{name}': {fault}"))
}

fn high_level_output(module: &Module, options: &Options) -> Output {
    let text = if options.listing { listing::module_listing(module) } else { String::new() };
    Output { object: bitcode::write(&module.llvm, &bitcode::WriteOptions::default()), text, ..Output::default() }
}

fn package(module: Module, options: &Options, diagnostics: &mut Diagnostics) -> Result<Output, Reported> {
    // No validator knows a library that is only for linking.
    let validates = options.language.validates && !module.profile().is_offline();
    // What drivers get is checked before it is written, while its instructions still know their lines.
    let mut program = module.clone();
    program.strip_debug();
    if validates {
        refuse(hlslc_validate::check_untrusted_module(&program), diagnostics)?;
    }
    let root_signature = module.root_signature.as_deref().map(root_signature_container).unwrap_or_default();
    let write_options = hlslc_container::WriteOptions { sign: validates, ..options.write_options() };
    let Written { container: object, reflection, hash } = hlslc_container::wrap(module, &write_options);
    if validates {
        refuse(hlslc_validate::check_container(&object), diagnostics)?;
    }
    let listed = options.listing.then(|| listing::container_listing(&Container::parse(&object)?)).transpose();
    let text = listed
        .map_err(|error| diagnostics.error(Code::MalformedModule, Span::NONE, error.to_string()))?
        .unwrap_or_default();
    let (hash, module) = (hash.to_vec(), Some(program));
    Ok(Output { object, text, reflection, hash, root_signature, module, ..Output::default() })
}

fn refuse(violations: Vec<Violation>, diagnostics: &mut Diagnostics) -> Result<(), Reported> {
    for Violation { code, position, message, .. } in violations {
        diagnostics.error(code, Span::at(position), message);
    }
    diagnostics.check()
}
