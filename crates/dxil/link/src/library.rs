//! Reads one input.

use hlslc_container::{Container, DigestState, PartKind};
use hlslc_dxil::{self as dxil, Level, Resource};
use hlslc_llvm::{self as llvm, FunctionId, GlobalId};
use hlslc_source::{Code, Diagnostic};
use rustc_hash::FxHashMap;

use crate::error;

pub struct Library<'a> {
    pub name: &'a str,
    /// Well-formed, with its reflection and without debug information.
    pub module: dxil::Module,
    /// The functions that give statics their first values.
    pub initializers: Vec<FunctionId>,
    /// By variable, each resource and its position in the library's lists.
    pub resources: FxHashMap<GlobalId, (Resource, usize)>,
}

impl<'a> Library<'a> {
    pub fn load(name: &'a str, bytes: &[u8]) -> Result<Self, Diagnostic> {
        let module = read(bytes).map_err(|problem| unreadable(name, &problem.to_string()))?;
        if !module.is_library() || module.level() != Level::Final {
            let message = format!("'{name}' is not a library: it was compiled for {}", module.profile());
            return Err(error(Code::NotALibrary, message));
        }
        let variables = module
            .resources
            .iter()
            .enumerate()
            .filter_map(|(position, resource)| Some((module.variable_of(resource)?, (resource.clone(), position))));
        Ok(Library { name, initializers: module.initializers(), resources: variables.collect(), module })
    }
}

fn read(bytes: &[u8]) -> Result<dxil::Module, Box<dyn std::error::Error>> {
    let container = Container::parse(bytes)?;
    if container.digest_state() == DigestState::Wrong {
        return Err("its digest does not match its contents".into());
    }
    let mut module = container.module()?;
    if module.has_unknown_metadata {
        return Err("its metadata has tags that this version does not know".into());
    }
    module.strip_debug();
    llvm::verify(&module.llvm)?;
    if let Some(reflection) = container.reflection_module()? {
        module.restore_reflection(&reflection);
    }
    Ok(module)
}

/// The module with debug information that a library may have beside its code.
pub fn debug_module(name: &str, bytes: &[u8]) -> Result<Option<dxil::Module>, Diagnostic> {
    let read = || Container::parse(bytes)?.part(PartKind::DEBUG_PROGRAM).map(|part| part.module()).transpose();
    let module = read().map_err(|problem| unreadable(name, &problem.to_string()))?;
    Ok(module.filter(|module| !module.debug_compile_units().is_empty()))
}

pub fn unreadable(name: &str, problem: &str) -> Diagnostic {
    error(Code::MalformedLibrary, format!("cannot read the library '{name}': {problem}"))
}
