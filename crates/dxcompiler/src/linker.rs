//! `IDxcLinker`: keeps a copy of each registered library, and links any of them.

use std::collections::BTreeMap;
use std::sync::RwLock;

use hlslc::Action;
use hlslc_container::{Container, PartKind};
use hlslc_driver::report::{ATTACHING_FLAGS, parse};

use crate::arguments::{command_line, words};
use crate::com::{AnyBlob, Array, Class, Com, Count, Guid, Interface, Lent, OutObject, WideString};
use crate::outputs;
use crate::result::{Kind, Outcome};
use crate::status::{Failure, Fallible, Status};

/// The role of the array that names them.
enum Libraries {}

#[derive(Default)]
pub struct Linker(RwLock<BTreeMap<String, Vec<u8>>>);

impl Class for Linker {
    const INTERFACES: &[Interface<Self>] =
        &[interface!([Guid::parse("f1b5be2a-62dd-4327-a1c2-42ac1e1e78e6")], [Self::register, Self::link])];
}

impl Linker {
    fn register(&self, name: WideString, library: Lent<AnyBlob>) -> Status {
        let (name, bytes) = (name.required()?, library.required()?.bytes());
        Container::parse(bytes)?.part(PartKind::PROGRAM).ok_or(Failure::MISSING_PROGRAM)?;
        let mut libraries = self.0.write()?;
        if libraries.contains_key(&name) {
            return Err(Failure::INVALID_ARGUMENT);
        }
        libraries.insert(name, bytes.to_vec());
        Ok(())
    }

    fn link(
        &self,
        entry: WideString,
        profile: WideString,
        names: Array<WideString, Libraries>,
        name_count: Count<WideString, Libraries>,
        arguments: Array<WideString>,
        argument_count: Count<WideString>,
        out: OutObject,
    ) -> Status {
        out.give(|| {
            let names = words(names.with(name_count)?)?;
            if names.is_empty() {
                return Err(Failure::INVALID_ARGUMENT);
            }
            let mut line =
                command_line(None, entry.get(), Some(profile.required()?), arguments.with(argument_count)?, &[])?;
            line.push("-link".to_owned());
            self.run(&names, &line).map(Com::new)
        })
    }

    fn run(&self, names: &[String], line: &[String]) -> Fallible<Outcome> {
        hlslc_allocator::Recycler::enable_for_thread();
        let mut arguments = match parse(line, &[Action::Link], &ATTACHING_FLAGS) {
            Ok(arguments) => arguments,
            Err(problem) => return Ok(Outcome::failure(Failure::INVALID_ARGUMENT, problem)),
        };
        // As in DXC, `-Zi` puts debug information in the container.
        arguments.options.embed_debug_information();
        let (registered, mut libraries) = (self.0.read()?, Vec::new());
        for name in names {
            let Some(bytes) = registered.get(name) else {
                return Ok(Outcome::failure(Failure::GENERAL, format!("no library is registered as '{name}'"))
                    .with_primary(Kind::Object));
            };
            libraries.push((name.as_str(), bytes.as_slice()));
        }
        Ok(outputs::of_link(hlslc::link(&libraries, &arguments.options), &arguments))
    }
}
