//! The actions on a container.

use hlslc::reflect::Reflection;
use hlslc::{Action, Arguments, inspect};

use super::deliver;
use crate::files::{self, Inputs, STANDARD_STREAM};
use crate::{Failure, Outputs, Request};

type Extract = fn(&[u8]) -> Result<Vec<u8>, inspect::Error>;

/// Checks every file given, also after one has failed.
pub fn validate(arguments: &Arguments, inputs: &Inputs) -> Result<(), Failure> {
    let paths = arguments.stray_words.iter().map(String::as_str).chain([files::input_path(arguments)?]);
    let problem = |path| inputs.load(path).and_then(|bytes| check(path, &bytes)).err();
    let problems: String = paths.filter_map(problem).map(Failure::into_text).collect();
    let made = if problems.is_empty() { Ok(Outputs::default()) } else { Err(Failure::Located(problems)) };
    deliver::outcome(arguments, None, made, inputs)
}

pub fn check(path: &str, container: &[u8]) -> Result<(), Failure> {
    if inspect::is_spirv(container) {
        return Err(format!("'{path}' is SPIR-V, which spirv-val checks").into());
    }
    inspect::validate(container).map_err(Failure::in_container(path))
}

pub fn run(request: Request, inputs: &Inputs) -> Result<(), Failure> {
    let made = outputs(&request, inputs.load(&request.input)?);
    deliver::outcome(&request.arguments, None, made, inputs)
}

fn outputs(request: &Request, mut container: Vec<u8>) -> Result<Outputs, Failure> {
    let Arguments { action, options, paths, as_text, .. } = &request.arguments;
    let located = &Failure::in_container(&request.input);
    let is_written = paths.object.is_some() || paths.object_header.is_some();
    match action {
        Action::Rewrite if !is_written => return Err("--rewrite needs an output file: give -Fo FILE".into()),
        Action::Rewrite => container = inspect::rewrite(&container, options).map_err(located)?,
        _ if is_written => container = inspect::edit_parts(&container, options).map_err(located)?,
        _ => {}
    }
    let mut outputs = Outputs::default();
    let container = request.add_container(container, &mut outputs)?;
    let extracts: [(_, Extract); 4] = [
        (&paths.reflection, inspect::reflection_data),
        (&paths.root_signature, inspect::root_signature),
        (&paths.hash, inspect::shader_hash),
        (&paths.listing, |container| inspect::disassemble(container).map(String::into_bytes)),
    ];
    for (path, extract) in extracts.into_iter().filter(|(path, _)| path.is_some()) {
        outputs.add(path.as_deref(), &extract(&container).map_err(located)?);
    }
    let reflect = || Reflection::of_container(&container).map_err(|error| located(error.into()));
    request.add_host_structs(reflect, &mut outputs)?;
    if outputs.is_empty() {
        let text = match action {
            Action::Reflect if *as_text => reflect()?.to_text(),
            Action::Reflect => reflect()?.to_json(),
            _ => inspect::disassemble(&container).map_err(located)?,
        };
        outputs.add(Some(STANDARD_STREAM), text.as_bytes());
    }
    Ok(outputs)
}
