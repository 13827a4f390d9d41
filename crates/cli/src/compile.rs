//! Compiles or preprocesses one source, shows the diagnostics and writes what was asked for.

use std::fmt::Write as _;
use std::io::{self, IsTerminal, Write};
use std::path::Path;

use hlslc::{Action, Arguments, Compilation, FileSystem, Output};

use crate::{Failure, build_files, files, inspect};

pub fn run(mut arguments: Arguments) -> Result<(), Failure> {
    let prints_listing = arguments.action == Action::Compile && !names_an_output(&arguments);
    arguments.options.listing = prints_listing || arguments.paths.listing.is_some();
    if !arguments.has("-Fd") && !arguments.has("-Qpdb_in_private") {
        arguments.options.embed_debug_information();
    }
    arguments.options.container.private_data =
        arguments.paths.set_private_data.as_deref().map(files::read).transpose()?;
    let input = files::input_path(&arguments)?;
    let compilation = hlslc::compile(input, files::read(input)?, &arguments.options, &FileSystem);
    show_messages(&arguments, &compilation)?;
    let output = compilation.output.as_ref().ok_or(Failure::Shown)?;
    let mut outputs = Outputs::default();
    match arguments.action {
        Action::Compile => add_compiled(&arguments, output, prints_listing, &mut outputs)?,
        Action::Preprocess => outputs.add(
            arguments.paths.preprocessed.as_deref().or(arguments.paths.object.as_deref()).or(Some("-")),
            output.text.as_bytes(),
        ),
        _ => {}
    }
    if let Some(path) = dependency_path(&arguments, input) {
        let target =
            arguments.paths.object.as_ref().or(arguments.paths.object_header.as_ref()).map_or(input, String::as_str);
        outputs.add(Some(&path), build_files::make_rule(target, input, &compilation.includes).as_bytes());
    }
    outputs.write()
}

fn names_an_output(arguments: &Arguments) -> bool {
    let paths = &arguments.paths;
    [&paths.object, &paths.listing, &paths.object_header, &paths.cpp_structs, &paths.rust_structs, &paths.llvm_bitcode]
        .iter()
        .any(|path| path.is_some())
}

/// The files of one run, which are written together once nothing else can fail.
#[derive(Default)]
pub struct Outputs(Vec<(String, Vec<u8>)>);

impl Outputs {
    pub fn add(&mut self, path: Option<&str>, bytes: &[u8]) {
        self.0.extend(path.map(|path| (path.to_owned(), bytes.to_vec())));
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn write(self) -> Result<(), Failure> {
        files::write_all(&self.0.iter().map(|(path, bytes)| (path.as_str(), bytes.as_slice())).collect::<Vec<_>>())
    }
}

fn add_compiled(
    arguments: &Arguments,
    output: &Output,
    prints_listing: bool,
    outputs: &mut Outputs,
) -> Result<(), Failure> {
    let paths = &arguments.paths;
    inspect::add_container(arguments, output.object.clone(), outputs)?;
    inspect::add_host_structs(arguments, || Ok(output.reflect()?), outputs)?;
    outputs.add(paths.listing.as_deref().or(prints_listing.then_some("-")), output.text.as_bytes());
    let pdb_path = arguments.has("-Fd").then(|| [arguments.options.pdb_folder(), &output.pdb_name].concat());
    for (path, bytes, what) in [
        (&paths.reflection, &output.reflection, "reflection data"),
        (&paths.root_signature, &output.root_signature, "root signature"),
        (&paths.hash, &output.hash, "shader hash"),
        (&pdb_path, &output.pdb, "PDB"),
    ] {
        if let (Some(path), true) = (path, bytes.is_empty()) {
            return Err(format!("there is no {what} to write to '{path}'").into());
        }
        outputs.add(path.as_deref(), bytes);
    }
    if let Some(path) = &paths.llvm_bitcode {
        outputs.add(Some(path), &modern_bitcode(output)?);
    }
    Ok(())
}

#[cfg(feature = "llvm")]
fn modern_bitcode(output: &Output) -> Result<Vec<u8>, Failure> {
    let module = output.module.as_ref().ok_or("this profile has no code for --emit-llvm to write")?;
    Ok(hlslc_llvm_bridge::modern_bitcode(&module.llvm)?)
}

#[cfg(not(feature = "llvm"))]
fn modern_bitcode(_: &Output) -> Result<Vec<u8>, Failure> {
    Err("--emit-llvm needs a build of hlslc with the `llvm` feature".into())
}

fn dependency_path(arguments: &Arguments, input: &str) -> Option<String> {
    let beside = |path: &str| Path::new(path).with_extension("d").to_string_lossy().into_owned();
    let implied = || match arguments.action {
        Action::Dependencies => Some("-".to_owned()),
        _ => arguments.write_dependencies.then(|| beside(arguments.paths.object.as_deref().unwrap_or(input))),
    };
    arguments.paths.dependencies.clone().or_else(implied)
}

pub fn show_messages(arguments: &Arguments, compilation: &Compilation) -> Result<(), Failure> {
    let mut text = String::new();
    for include in compilation.includes.iter().filter(|_| arguments.show_includes) {
        let _ = writeln!(text, "; Opening file [{include}]");
    }
    for diagnostic in &compilation.diagnostics {
        let is_drawn =
            arguments.paths.errors.is_none() && (arguments.color == Some(true) || io::stderr().is_terminal());
        let color =
            arguments.color.unwrap_or_else(|| std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty()));
        text += &match is_drawn {
            _ if arguments.diagnostics_as_json => diagnostic.to_json() + "\n",
            true => diagnostic.draw(color),
            false => diagnostic.to_string(),
        };
    }
    if arguments.report_times {
        let total = ("total", compilation.times.iter().map(|phase| phase.1).sum());
        for (phase, time) in compilation.times.iter().chain([&total]) {
            let _ = writeln!(text, "{phase:12}{:9.3} ms", time.as_secs_f64() * 1e3);
        }
    }
    match &arguments.paths.errors {
        Some(path) => files::write(path, text.as_bytes()),
        // With standard error gone there is nowhere left to complain, and the status still tells.
        None => io::stderr().write_all(text.as_bytes()).or(Ok(())),
    }
}
