//! Copies what the roots reach, from every library, into one module.
//!
//! Everything is copied on first use, so declarations can disagree only if the linked code uses both. Names may repeat
//! in the result until `finish` makes them unique.

mod bodies;
mod groupshared;
mod resources;
mod roots;
mod symbols;
mod types;
mod values;

use std::collections::VecDeque;

use hlslc_dxil::{self as dxil, Level, ModuleOptions, ResourceClass};
use hlslc_llvm::{FunctionId, GlobalId, MdId, TypeId, Value};
use hlslc_source::{Code, Diagnostic, Diagnostics, Reported};
use hlslc_spec::Options;
use rustc_hash::FxHashMap;

use crate::error;
use crate::library::{Library, unreadable};
use crate::shapes::LeafCounts;
use crate::trace::Trace;
pub use resources::Kept;

/// Types, constants and metadata nest deeper than this only in a damaged file.
const MAX_DEPTH: u32 = 256;
const FIRST_NATIVE_16BIT_MODEL: u8 = 2;

pub struct Merged {
    pub target: dxil::Module,
    /// The functions that the result shows, each with its names.
    pub exports: Vec<(FunctionId, Vec<String>)>,
    /// The functions that give statics their first values.
    pub initializers: Vec<FunctionId>,
    /// Not yet in `target`. The id in a `createHandle` is an index into this list.
    pub resources: Vec<Kept>,
    /// The resource that each variable stands for, until no code names the variable.
    pub resource_variables: FxHashMap<GlobalId, usize>,
    /// The constant that keeps wave operations inside their loops, as long as it is not folded.
    pub break_condition: Option<GlobalId>,
    pub counts: LeafCounts,
    /// Only for debug information.
    pub trace: Option<Trace>,
}

/// Something of one library, which is given by its position among the inputs.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Of<T>(usize, T);

struct Merger<'a> {
    libraries: &'a [Library<'a>],
    diagnostics: &'a mut Diagnostics,
    merged: Merged,
    definitions: FxHashMap<&'a str, Of<FunctionId>>,
    /// The functions that no library defines.
    declarations: FxHashMap<&'a str, FunctionId>,
    /// Functions whose bodies are yet to be copied.
    pending: VecDeque<(Of<FunctionId>, FunctionId)>,
    /// By library, whether any of its functions is used.
    is_used: Vec<bool>,
    types: FxHashMap<Of<TypeId>, TypeId>,
    /// The different structs that libraries have under each name.
    namesakes: FxHashMap<&'a str, Vec<TypeId>>,
    values: FxHashMap<Of<Value>, Value>,
    metadata: FxHashMap<Of<MdId>, MdId>,
    resources: resources::Index<'a>,
    groupshared: groupshared::Pieces<'a>,
    depth: u32,
}

pub fn merge(
    libraries: &[Library<'_>],
    options: &Options,
    trace: Option<Trace>,
    diagnostics: &mut Diagnostics,
) -> Result<Merged, Reported> {
    let target = new_module(libraries, options).map_err(|error| diagnostics.report(error))?;
    let (exports, initializers, resources, resource_variables, break_condition, counts) = Default::default();
    let (declarations, pending, types, namesakes, values, metadata, index, depth) = Default::default();
    let mut merger = Merger {
        libraries,
        definitions: symbols::definitions(libraries, diagnostics)?,
        diagnostics,
        merged: Merged { target, exports, initializers, resources, resource_variables, break_condition, counts, trace },
        declarations,
        pending,
        is_used: vec![false; libraries.len()],
        types,
        namesakes,
        values,
        metadata,
        resources: index,
        groupshared: groupshared::pieces(libraries),
        depth,
    };
    merger.copy_roots(options).map_err(|error| merger.diagnostics.report(error))?;
    if let Some(trace) = &mut merger.merged.trace {
        for (index, library) in libraries.iter().enumerate() {
            trace.match_symbols(index, &library.module.llvm, |symbol| merger.values.get(&Of(index, symbol)).copied());
        }
    }
    merger.diagnostics.check().map(|()| merger.merged)
}

fn new_module(libraries: &[Library<'_>], options: &Options) -> Result<dxil::Module, Diagnostic> {
    let native = libraries.iter().find(|library| library.module.options.native_16bit);
    if let Some(library) = native.filter(|_| !options.profile.has_model(FIRST_NATIVE_16BIT_MODEL)) {
        let message = format!("'{}' was compiled with -enable-16bit-types, which needs shader model 6.2", library.name);
        return Err(error(Code::PrecisionConflict, message));
    }
    let may_alias = |Library { module, .. }: &Library<'_>| {
        module.options.resources_may_alias && !module.resources[ResourceClass::Uav].is_empty()
    };
    let recorded = ModuleOptions {
        native_16bit: options.native_16bit || native.is_some(),
        resources_may_alias: options.resources_may_alias || libraries.iter().any(may_alias),
        ..options.into()
    };
    let mut target = dxil::Module::new(Level::Final, options.profile, recorded);
    target.validator_version = options.validator_version;
    // Defined first, so that no library's struct can take the name.
    dxil::handle_type(&mut target.llvm.types);
    Ok(target)
}

impl<'a> Merger<'a> {
    fn source(&self, library: usize) -> &'a dxil::Module {
        &self.libraries[library].module
    }

    fn malformed(&self, library: usize, problem: &str) -> Diagnostic {
        unreadable(self.libraries[library].name, problem)
    }

    /// Says that two libraries declare `what` differently.
    fn conflict(&self, code: Code, what: &str, libraries: [usize; 2], difference: &str) -> Diagnostic {
        let [first, second] = libraries.map(|library| self.libraries[library].name);
        error(code, format!("'{first}' and '{second}' disagree on {difference} of {what}"))
    }

    /// Runs `copy` one level deeper.
    fn nested<T>(
        &mut self,
        library: usize,
        copy: impl FnOnce(&mut Self) -> Result<T, Diagnostic>,
    ) -> Result<T, Diagnostic> {
        if self.depth == MAX_DEPTH {
            return Err(self.malformed(library, "a type or a constant is nested too deeply"));
        }
        self.depth += 1;
        let copied = copy(self);
        self.depth -= 1;
        copied
    }
}
