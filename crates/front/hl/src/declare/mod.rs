//! High-level types and resources as LLVM types, annotations and DXIL records, under DXC's names.
//!
//! A type is declared and annotated when it is first asked for, so a compile pays only for what it keeps.

mod annotation;
mod function;
mod host;
mod mangle;
mod names;
mod node;
mod resource;
mod types;

pub use annotation::component_type;
pub use function::address_space_of;
pub use names::{is_class, numeric_template, object_arguments, scalar_name};
pub use types::{holds_element, level_member, memory_scalar_type, scalar_type};

use hlslc_llvm as llvm;
use rustc_hash::FxHashMap;

use crate::{Module, StructId, TypeId};

/// Declares the types of one high-level module in one DXIL module, which each call must be given.
pub struct Declarer<'a> {
    module: &'a Module,
    /// Structs and objects.
    memory_types: FxHashMap<TypeId, llvm::TypeId>,
    host_structs: FxHashMap<StructId, host::HostType>,
}

impl<'a> Declarer<'a> {
    pub fn new(module: &'a Module) -> Self {
        Declarer { module, memory_types: FxHashMap::default(), host_structs: FxHashMap::default() }
    }
}
