//! What `-spirv` adds to the language: the `vk::` attributes, and the meaning of what the parser declares in `vk`.
//!
//! Nothing here needs a node of its own. Whatever lies behind a SPIR-V pointer, be it an address or a variable that the
//! source declares for SPIR-V, is the one element of an [`ObjectKind::Pointer`](hlslc_spec::object::ObjectKind).

mod attributes;
mod calls;
mod declarations;
mod pointers;
mod references;
mod spelling;
mod types;

use hlslc_hl::vulkan::Attributes;
use hlslc_hl::{GlobalId, TypeId};
use hlslc_source::{Span, Symbol};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

pub(crate) use self::attributes::Site;
pub use self::attributes::{is_vulkan_attribute, vulkan_attribute_names};
use crate::Checker;
use crate::template::Values;

#[derive(Clone, Default)]
pub(crate) struct VulkanState {
    /// The template arguments of each of the program's inline types.
    inline_types: IndexMap<(hlslc_spec::object::ObjectKind, Values), TypeId, FxBuildHasher>,
    /// What naming an alias requires, by its name and type.
    aliases: FxHashMap<(Symbol, TypeId), Attributes>,
    push_constants: Option<GlobalId>,
    /// Whether any argument is for a `vk::ext_reference`.
    has_references: bool,
}

impl Checker<'_> {
    #[inline]
    pub fn is_for_vulkan(&self) -> bool {
        self.options.vulkan.is_some()
    }

    /// The name of a declaration, if the compiler has made it.
    fn standard_name(&self, name: Symbol, span: Span) -> Option<&str> {
        (span == Span::NONE).then(|| self.text(name))
    }
}
