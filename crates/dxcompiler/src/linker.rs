//! `IDxcLinker`: keeps a copy of each registered library, and links any of them.

use std::collections::BTreeMap;
use std::sync::RwLock;

use hlslc::{Action, Arguments};
use hlslc_container::{Container, PartKind};

use crate::arguments::{command_line, words};
use crate::com::{AnyBlob, Array, Class, Com, Count, Guid, Interface, Lent, OutObject, WideString};
use crate::compiler::{add_compiled, outcome_of, parse};
use crate::result::Outcome;
use crate::status::{Failure, Fallible, Status};

#[derive(Default)]
pub struct Linker(RwLock<BTreeMap<String, Vec<u8>>>);

impl Class for Linker {
    const INTERFACES: &[Interface<Self>] =
        &[interface!([Guid::parse("f1b5be2a-62dd-4327-a1c2-42ac1e1e78e6")], [Self::register, Self::link])];
}

impl Linker {
    fn register(&self, name: WideString, library: Lent<AnyBlob>) -> Status {
        let (name, bytes) = (name.required()?, library.required()?.bytes());
        let has_program = Container::parse(bytes).is_ok_and(|container| container.part(PartKind::PROGRAM).is_some());
        let mut libraries = self.0.write()?;
        if !has_program || libraries.contains_key(&name) {
            return Err(Failure::INVALID_ARGUMENT);
        }
        libraries.insert(name, bytes.to_vec());
        Ok(())
    }

    fn link(
        &self,
        entry: WideString,
        profile: WideString,
        names: Array<WideString>,
        name_count: Count,
        arguments: Array<WideString>,
        argument_count: Count,
        out: OutObject,
    ) -> Status {
        out.give(|| {
            let names = words(names.with(name_count)?)?;
            let mut line =
                command_line(None, entry.get(), Some(profile.required()?), arguments.with(argument_count)?, &[])?;
            line.push("-link".to_owned());
            self.run(&names, &line).map(Com::new)
        })
    }

    fn run(&self, names: &[String], line: &[String]) -> Fallible<Outcome> {
        hlslc_allocator::Recycler::enable_for_thread();
        let Arguments { options, paths, .. } = match parse(line, &[Action::Link]) {
            Ok(arguments) => arguments,
            Err(problem) => return Ok(Outcome::failure(Failure::INVALID_ARGUMENT, problem)),
        };
        let (registered, mut libraries) = (self.0.read()?, Vec::new());
        for name in names {
            let Some(bytes) = registered.get(name) else {
                return Ok(Outcome::failure(Failure::GENERAL, format!("no library is registered as '{name}'")));
            };
            libraries.push((name.as_str(), bytes.as_slice()));
        }
        let linked = hlslc::link(&libraries, &options);
        let mut outcome = outcome_of(&linked, &paths);
        add_compiled(&mut outcome, linked.output.unwrap_or_default(), paths);
        Ok(outcome)
    }
}
