//! Structs for the CPU that match each buffer byte for byte, and constants for each binding.
//!
//! [`layout`] decides every member and every byte of padding once. The two printers only spell the result.

mod c;
mod layout;
mod names;
mod rust;

use std::collections::HashMap;

use self::layout::Declarations;
use crate::{Error, Reflection, Resources};

/// The structs and binding constants of any number of shaders, to be written as one file.
///
/// What all shaders that have a name agree on is declared once, under that name. Anything else gets the name of its
/// group in front, or that of its shader if the group disagrees too.
#[derive(Default)]
pub struct HostStructs {
    prefix: String,
    shaders: Vec<Shader>,
}

struct Shader {
    group: String,
    name: String,
    resources: Resources,
}

impl HostStructs {
    /// Every struct's name will start with `prefix`, and every constant's with it in upper case.
    pub fn with_prefix(prefix: &str) -> HostStructs {
        HostStructs { prefix: prefix.to_owned(), shaders: Vec::new() }
    }

    /// Adds the shader `name` of `group`, such as one permutation of a source.
    pub fn add(&mut self, group: &str, name: &str, reflection: &Reflection) -> Result<(), Error> {
        let resources = reflection.resources();
        let is_typed = |buffer: &crate::Buffer| {
            (buffer.size == 0 || !buffer.variables.is_empty()) && buffer.variables.iter().all(|it| it.ty.is_some())
        };
        if resources.bindings.iter().any(|binding| binding.name.is_empty()) || !resources.buffers.iter().all(is_typed) {
            return Err(Error::Stripped);
        }
        self.shaders.push(Shader { group: group.to_owned(), name: name.to_owned(), resources: resources.clone() });
        Ok(())
    }

    /// A header for C11 and C++11, whose static assertions check every offset and size.
    pub fn to_c_header(&self) -> String {
        c::print(&self.declarations())
    }

    /// Rust items to `include!` or to use as a module, whose constant assertions check every offset and size.
    pub fn to_rust(&self) -> String {
        rust::print(&self.declarations())
    }

    fn declarations(&self) -> Declarations {
        let meanings = Vec::from_iter(self.shaders.iter().map(|shader| Declarations::meanings(&shader.resources)));
        // By a group, or `None` for all, and a name: what it means, unless the shaders disagree.
        let mut agreed = HashMap::new();
        for (shader, meanings) in self.shaders.iter().zip(&meanings) {
            for (name, meaning) in meanings {
                for scope in [None, Some(shader.group.as_str())] {
                    agreed.entry((scope, name)).or_insert(Some(meaning)).take_if(|known| *known != meaning);
                }
            }
        }
        let mut declarations = Declarations::default();
        for (shader, meanings) in self.shaders.iter().zip(&meanings) {
            let qualifier = |name| match [None, Some(shader.group.as_str())].map(|scope| agreed[&(scope, name)]) {
                [Some(_), _] => self.prefix.clone(),
                [_, Some(_)] => format!("{}{} ", self.prefix, shader.group),
                _ => format!("{}{} ", self.prefix, shader.name),
            };
            declarations.add(&shader.resources, meanings.keys().map(|name| (name.clone(), qualifier(name))).collect());
        }
        declarations
    }
}

impl Reflection {
    fn host_structs(&self) -> Result<HostStructs, Error> {
        let mut structs = HostStructs::default();
        structs.add("", "", self).map(|()| structs)
    }

    /// [`HostStructs::to_c_header`] for this shader alone.
    pub fn to_c_header(&self) -> Result<String, Error> {
        Ok(self.host_structs()?.to_c_header())
    }

    /// [`HostStructs::to_rust`] for this shader alone.
    pub fn to_rust(&self) -> Result<String, Error> {
        Ok(self.host_structs()?.to_rust())
    }
}
