//! The actions on a container.

use hlslc::reflect::Reflection;
use hlslc::{Action, Arguments, inspect};
use hlslc_driver::{Failure, Outputs, Request, files};

type Extract = fn(&[u8]) -> Result<Vec<u8>, inspect::Error>;

pub fn run(arguments: Arguments) -> Result<(), Failure> {
    let request = Request::new(arguments, &files::read)?;
    let Arguments { action, options, paths, as_text, .. } = &request.arguments;
    let located = &Failure::in_container(&request.input);
    let mut container = files::read(&request.input)?;
    match action {
        Action::Validate => return inspect::validate(&container).map_err(located),
        Action::Rewrite if paths.object.is_none() => return Err("--rewrite needs an output file: give -Fo FILE".into()),
        Action::Rewrite => container = inspect::rewrite(&container, options).map_err(located)?,
        _ if paths.object.is_some() => container = inspect::edit_parts(&container, options).map_err(located)?,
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
        return files::print(&match action {
            Action::Reflect if *as_text => reflect()?.to_text(),
            Action::Reflect => reflect()?.to_json(),
            _ => inspect::disassemble(&container).map_err(located)?,
        });
    }
    outputs.write()
}
