//! The actions on a container, and the flags that also apply to one that has just been compiled.

use std::io::Write;

use hlslc::reflect::Reflection;
use hlslc::{Action, Arguments, inspect};

use crate::compile::Outputs;
use crate::{Failure, build_files, files};

const EXTRACT_ROOT_SIGNATURE: &str = "-extractrootsignature";

pub fn run(mut arguments: Arguments) -> Result<(), Failure> {
    arguments.options.container.private_data =
        arguments.paths.set_private_data.as_deref().map(files::read).transpose()?;
    let (input, paths) = (files::input_path(&arguments)?, &arguments.paths);
    let mut container = files::read(input)?;
    match arguments.action {
        Action::Validate => return inspect::validate(&container).map_err(show(input)),
        Action::Rewrite if paths.object.is_none() => return Err("--rewrite needs an output file: give -Fo FILE".into()),
        Action::Rewrite => container = inspect::rewrite(&container, &arguments.options).map_err(show(input))?,
        _ if paths.object.is_some() => {
            container = inspect::edit_parts(&container, &arguments.options).map_err(show(input))?
        }
        _ => {}
    }
    let mut outputs = Outputs::default();
    let container = add_container(&arguments, container, &mut outputs)?;
    type Extract = fn(&[u8]) -> Result<Vec<u8>, inspect::Error>;
    let extracts: [(_, Extract); 4] = [
        (&paths.reflection, inspect::reflection_data),
        (&paths.root_signature, inspect::root_signature),
        (&paths.hash, inspect::shader_hash),
        (&paths.listing, |container| inspect::disassemble(container).map(String::into_bytes)),
    ];
    for (path, extract) in extracts.into_iter().filter(|(path, _)| path.is_some()) {
        outputs.add(path.as_deref(), &extract(&container).map_err(show(input))?);
    }
    let reflect = || Reflection::of_container(&container).map_err(|error| show(input)(error.into()));
    add_host_structs(&arguments, reflect, &mut outputs)?;
    if outputs.is_empty() && paths.verify_root_signature.is_none() {
        return files::print(&match arguments.action {
            Action::Reflect if arguments.as_text => reflect()?.to_text(),
            Action::Reflect => reflect()?.to_json(),
            _ => inspect::disassemble(&container).map_err(show(input))?,
        });
    }
    outputs.write()
}

/// Applies the root signature flags, adds what `-Fo`, `-Fh` and `-getprivate` ask for, and returns the container.
pub fn add_container(arguments: &Arguments, mut container: Vec<u8>, outputs: &mut Outputs) -> Result<Vec<u8>, Failure> {
    let (input, paths) = (files::input_path(arguments)?, &arguments.paths);
    if let Some(path) = &paths.set_root_signature {
        container = inspect::set_root_signature(&container, &files::read(path)?).map_err(show(path))?;
    }
    if let Some(path) = &paths.verify_root_signature {
        inspect::verify_root_signature(&container, &files::read(path)?).map_err(show(path))?;
        files::print("root signature verification succeeded.\n")?;
    }
    if let Some(path) = &paths.get_private_data {
        outputs.add(Some(path), &inspect::private_data(&container).map_err(show(input))?);
    }
    if arguments.has(EXTRACT_ROOT_SIGNATURE) {
        let path = paths.object.as_deref().ok_or("-extractrootsignature needs an output file: give -Fo FILE")?;
        outputs.add(Some(path), &inspect::root_signature(&container).map_err(show(input))?);
    } else {
        outputs.add(paths.object.as_deref(), &container);
    }
    if let Some(path) = &paths.object_header {
        let name = arguments.variable_name.clone().unwrap_or_else(|| format!("g_{}", arguments.options.entry()));
        outputs.add(Some(path), build_files::c_array(&name, &container)?.as_bytes());
    }
    Ok(container)
}

/// Adds what `--emit-header` and `--emit-rust` ask for. `reflect` runs only if either does.
pub fn add_host_structs(
    arguments: &Arguments,
    reflect: impl FnOnce() -> Result<Reflection, Failure>,
    outputs: &mut Outputs,
) -> Result<(), Failure> {
    let (header, rust) = (arguments.paths.cpp_structs.as_deref(), arguments.paths.rust_structs.as_deref());
    if header.or(rust).is_some() {
        let reflection = reflect()?;
        outputs.add(header, reflection.to_c_header().as_bytes());
        outputs.add(rust, reflection.to_rust().as_bytes());
    }
    Ok(())
}

/// Shows each problem as an error in the file at `path`.
fn show(path: &str) -> impl Fn(inspect::Error) -> Failure {
    move |error| {
        for problem in error.problems() {
            // With standard error gone there is nowhere left to complain, and the status still tells.
            let _ = writeln!(std::io::stderr(), "{path}: error: {problem}");
        }
        Failure::Shown
    }
}
