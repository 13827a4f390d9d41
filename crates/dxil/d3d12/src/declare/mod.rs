//! High-level types and resources as LLVM types, annotations and DXIL records, under DXC's names.
//!
//! A type is declared and annotated when it is first asked for, so a compile pays only for what it keeps.

mod annotation;
mod function;
mod hints;
mod host;
mod mangle;
mod node;
mod resource;
mod types;

pub use annotation::component_type;
pub use function::{add_function_attributes, address_space_of};
pub use hints::{hint_branch, hint_loop};
pub use mangle::{function_name, global_name};
pub use node::node_info;
pub use resource::{object_properties, resource_properties};
pub use types::{holds_element, level_member, numeric_type};

use std::cell::OnceCell;

use hlslc_llvm as llvm;
use rustc_hash::FxHashMap;

use hlslc_hl::{Module, StructId, TypeId};

/// Declares the types of one high-level module in one DXIL module, which each call must be given.
pub struct Declarer<'a> {
    module: &'a Module,
    /// Structs and objects.
    memory_types: FxHashMap<TypeId, llvm::TypeId>,
    host_structs: FxHashMap<StructId, host::HostType>,
    anonymous_structs: OnceCell<Vec<StructId>>,
}

impl<'a> Declarer<'a> {
    pub fn new(module: &'a Module) -> Self {
        let (memory_types, host_structs, anonymous_structs) = Default::default();
        Declarer { module, memory_types, host_structs, anonymous_structs }
    }
}
