//! What each output flag writes.

use std::path::Path;

use hlslc::reflect::{HostStructs, Reflection};
use hlslc::{Action, Arguments, Output, Paths, inspect};

use crate::build_files;
use crate::files::{self, STANDARD_STREAM};
use crate::{Failure, Outputs};

const NO_DEPFILE_NAME: &str = "-MD needs a file to name the depfile after; give -MF FILE";

/// Reads a file that a flag names.
pub type Read<'a> = &'a dyn Fn(&str) -> Result<Vec<u8>, Failure>;

/// A command line that names an input, ready to be carried out.
pub struct Request {
    pub arguments: Arguments,
    pub input: String,
    /// The contents of the files that `-setrootsignature` and `-verifyrootsignature` name.
    new_root_signature: Option<Vec<u8>>,
    expected_root_signature: Option<Vec<u8>>,
}

impl Request {
    /// Reads the files that flags name, and sets the options that depend on where the outputs go.
    pub fn new(mut arguments: Arguments, read: Read<'_>) -> Result<Request, Failure> {
        let input = files::input_path(&arguments)?.to_owned();
        // The drop-in library takes both: there `-Fd` alone only puts a name in the container.
        if arguments.has("-Fd") && !arguments.has("-Zi") && !arguments.has("-Zs") {
            return Err("-Fd needs -Zi or -Zs".into());
        }
        if arguments.wide_text {
            return Err("-encoding can only be utf8 on the command line".into());
        }
        if !arguments.has("-Fd") && !arguments.has("-Qpdb_in_private") {
            arguments.options.embed_debug_information();
        }
        let has_other_result = ["-Fd", "-getprivate", "-verifyrootsignature"].iter().any(|flag| arguments.has(flag));
        let Arguments { action, options, paths, .. } = &mut arguments;
        options.listing = matches!(action, Action::Compile | Action::Link | Action::Assemble)
            && (paths.listing.is_some() || first_output(paths).is_none() && !has_other_result);
        let contents = |path: &Option<String>| path.as_deref().map(read).transpose();
        options.container.private_data = contents(&paths.set_private_data)?;
        let new_root_signature = contents(&paths.set_root_signature)?;
        let expected_root_signature = contents(&paths.verify_root_signature)?;
        Ok(Request { arguments, input, new_root_signature, expected_root_signature })
    }

    /// Whether [`Self::outputs`] reads [`Output::module`], and so needs an output straight from the compiler.
    pub fn needs_module(&self) -> bool {
        let paths = &self.arguments.paths;
        paths.cpp_structs.is_some() || paths.rust_structs.is_some() || paths.llvm_bitcode.is_some()
    }

    /// The files of a successful compile.
    pub fn outputs(&self, output: &Output, includes: &[String]) -> Result<Outputs, Failure> {
        let paths = &self.arguments.paths;
        let mut outputs = Outputs::default();
        match self.arguments.action {
            Action::Dependencies => {}
            Action::Preprocess => outputs.add(paths.preprocessed.as_deref(), output.text.as_bytes()),
            _ => self.add_compiled(output, &mut outputs)?,
        }
        self.add_depfile(includes, &mut outputs)?;
        Ok(outputs)
    }

    fn add_compiled(&self, output: &Output, outputs: &mut Outputs) -> Result<(), Failure> {
        let Arguments { options, paths, .. } = &self.arguments;
        let container = self.add_container(output.object.clone(), outputs)?;
        self.add_host_structs(|| Ok(output.reflect()?), outputs)?;
        outputs.add(paths.listing.as_deref().or(options.listing.then_some(STANDARD_STREAM)), output.text.as_bytes());
        let pdb_path = self.arguments.has("-Fd").then(|| [options.pdb_folder(), &output.pdb_name].concat());
        for (path, bytes, what) in [
            (&paths.reflection, &output.reflection, "reflection data"),
            (&paths.hash, &output.hash, "shader hash"),
            (&pdb_path, &output.pdb, "PDB"),
        ] {
            if let (Some(path), true) = (path, bytes.is_empty()) {
                return Err(format!("there is no {what} to write to '{path}'").into());
            }
            outputs.add(path.as_deref(), bytes);
        }
        // As in DXC, a build may ask all its shaders for a root signature, and gets those that there are.
        if let Some(path) = &paths.root_signature {
            let attached = self.new_root_signature.as_ref().map(|_| inspect::root_signature(&container)).transpose()?;
            let bytes = attached.as_ref().unwrap_or(&output.root_signature);
            outputs.add((!bytes.is_empty()).then_some(path), bytes);
        }
        if let Some(path) = &paths.llvm_bitcode {
            outputs.add(Some(path), &modern_bitcode(output)?);
        }
        Ok(())
    }

    /// Applies the root signature flags, adds what `-Fo`, `-Fh` and `-getprivate` ask for, and returns the container.
    pub fn add_container(&self, mut container: Vec<u8>, outputs: &mut Outputs) -> Result<Vec<u8>, Failure> {
        let (Arguments { options, paths, variable_name, .. }, input) = (&self.arguments, &self.input);
        if let (Some(path), Some(bytes)) = (&paths.set_root_signature, &self.new_root_signature) {
            container = inspect::set_root_signature(&container, bytes).map_err(Failure::in_container(path))?;
        }
        if let (Some(path), Some(bytes)) = (&paths.verify_root_signature, &self.expected_root_signature) {
            inspect::verify_root_signature(&container, bytes).map_err(Failure::in_container(path))?;
            outputs.add(Some(STANDARD_STREAM), b"root signature verification succeeded.\n");
        }
        if let Some(path) = &paths.get_private_data {
            outputs.add(Some(path), &inspect::private_data(&container).map_err(Failure::in_container(input))?);
        }
        if self.arguments.has("-extractrootsignature") {
            let path = paths.object.as_deref().ok_or("-extractrootsignature needs an output file: give -Fo FILE")?;
            outputs.add(Some(path), &inspect::root_signature(&container).map_err(Failure::in_container(input))?);
        } else {
            outputs.add(paths.object.as_deref(), &container);
        }
        if let Some(path) = &paths.object_header {
            let name = variable_name.clone().unwrap_or_else(|| format!("g_{}", options.entry()));
            outputs.add(Some(path), build_files::c_array(&name, &container)?.as_bytes());
        }
        Ok(container)
    }

    /// Adds what `--emit-header` and `--emit-rust` ask for. `reflect` runs only if either does.
    pub fn add_host_structs(
        &self,
        reflect: impl FnOnce() -> Result<Reflection, Failure>,
        outputs: &mut Outputs,
    ) -> Result<(), Failure> {
        let paths = &self.arguments.paths;
        let (header, rust) = (paths.cpp_structs.as_deref(), paths.rust_structs.as_deref());
        if header.or(rust).is_some() {
            let mut structs = HostStructs::with_prefix(self.arguments.struct_prefix.as_deref().unwrap_or_default());
            structs.add("", "", &reflect()?).map_err(|error| Failure::in_container(&self.input)(error.into()))?;
            outputs.add(header, structs.to_c_header().as_bytes());
            outputs.add(rust, structs.to_rust().as_bytes());
        }
        Ok(())
    }

    fn add_depfile(&self, includes: &[String], outputs: &mut Outputs) -> Result<(), Failure> {
        let Request { arguments, input, .. } = self;
        let path = match &arguments.paths.dependencies {
            _ if !arguments.wants_dependencies() => return Ok(()),
            Some(path) => path.clone(),
            None if !arguments.has("-MD") => STANDARD_STREAM.to_owned(),
            // Standard input has no name to go by.
            None if input == STANDARD_STREAM => depfile_beside(first_output(&arguments.paths).ok_or(NO_DEPFILE_NAME)?),
            None => depfile_beside(arguments.files_in(input).last().ok_or(NO_DEPFILE_NAME)?),
        };
        outputs.add(Some(&path), build_files::dependency_rule(arguments, input, includes)?.as_bytes());
        Ok(())
    }
}

/// The value of each `-D` or `-I` among `words`.
pub fn flag_values(words: &[String], flag: char) -> impl Iterator<Item = &str> {
    words.iter().enumerate().filter_map(move |(index, word)| {
        let joined = word.strip_prefix(['-', '/'])?.strip_prefix(flag)?.trim_start();
        if joined.is_empty() { words.get(index + 1).map(String::as_str) } else { Some(joined) }
    })
}

/// `path` with the extension of a depfile.
pub fn depfile_beside(path: &str) -> String {
    Path::new(path).with_extension("d").to_string_lossy().into_owned()
}

/// The main one of the outputs.
pub fn first_output(paths: &Paths) -> Option<&String> {
    [&paths.object, &paths.object_header, &paths.listing, &paths.cpp_structs, &paths.rust_structs, &paths.llvm_bitcode]
        .into_iter()
        .find_map(Option::as_ref)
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
