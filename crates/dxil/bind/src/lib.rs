//! What compiling and linking share: DXIL as a dialect of the optimiser, and the binding of resources at the end.
//!
//! Until then, for every shader model, a bound resource is `createHandle(class, id, index, non_uniform)`, where `id` is
//! a number of the caller's and `index` counts from the start of the range. A descriptor from a heap is already final:
//! `annotateHandle` of `createHandleFromHeap`.
//!
//! Internal to hlslc: this crate has no stable interface.

pub mod buffers;
mod dialect;
mod handles;
mod operations;
mod pins;
mod registers;
mod usage;
mod variables;

use hlslc_dxil::{Binding, ResourceProperties};
use hlslc_llvm::{FunctionId, GlobalId, InstId, Value};
use hlslc_source::Span;

pub use dialect::{DxilDialect, run_pass};
pub use handles::bind_handles;
pub use operations::Operations;
pub use pins::{add_zero_word, lower_pins, raise_pins};
pub use registers::Registers;
pub use usage::{Uses, find_uses};
pub use variables::TakenNames;

/// In a library, the calls of every so manyth function in a chain of exports stay calls. Otherwise each export would
/// hold a copy of all those below it.
pub const MOST_INLINED_EXPORTS: u32 = 32;

/// A resource of the final module, which the caller knows as a `Key`.
pub struct Kept<Key> {
    pub resource: Key,
    pub name: String,
    pub span: Span,
    /// As written, until registers are allocated.
    pub binding: Binding,
    pub properties: ResourceProperties,
    /// Its number within its class, once it is in the module.
    id: u32,
    /// What stands for it in a library.
    variable: Option<GlobalId>,
}

impl<Key> Kept<Key> {
    pub fn new(resource: Key, name: String, span: Span, binding: Binding, properties: ResourceProperties) -> Self {
        Kept { resource, name, span, binding, properties, id: 0, variable: None }
    }
}

/// A `createHandle` that names a kept resource.
#[derive(Clone, Copy)]
pub struct Handle {
    pub function: FunctionId,
    pub inst: InstId,
    /// An index into the list of kept resources.
    pub kept: usize,
    /// From the start of the kept range.
    pub index: Value,
    pub non_uniform: Value,
}
