//! What a program shows to an application, for any target: resources, constant buffers, entries and their ports.
//!
//! Everything that was declared is here, used or not. Registers that were not written are chosen after lowering.

mod entry;
mod reach;
mod resource;

pub use entry::{Entry, Export, MeshOutputs, Port, Properties, Role, StageFunction, Tessellation};
pub use resource::{Origin, Resource, ResourceId};

use hlslc_source::Arena;

use crate::layout::LayoutCache;
use crate::{FunctionId, GlobalId};

#[derive(Debug, Default)]
pub struct Interface {
    /// `$Globals` first, then in order of declaration.
    pub resources: Arena<ResourceId, Resource>,
    /// By the index of a global.
    pub uniforms: Vec<Uniform>,
    /// One, unless this is a library.
    pub entries: Vec<Entry>,
    pub exports: Vec<Export>,
    /// The functions that entries, exports and the initialisers of [`Self::statics`] can run. No other may affect the output.
    pub reachable: Vec<FunctionId>,
    /// Whether that code names each global, by its index.
    pub is_named: Vec<bool>,
    /// How often it does so for anything but to assign to it.
    pub reads: Vec<i32>,
    /// The statics whose initialisers have effects, and so run even if nothing uses them.
    pub eager_statics: Vec<GlobalId>,
    /// Those, and the statics that reachable code uses.
    pub statics: Vec<GlobalId>,
    pub layouts: LayoutCache,
}

/// What the application supplies for one global.
#[derive(Clone, Debug, Default)]
pub struct Uniform {
    /// The constant buffer that holds the global's numbers, and their offset in it under Direct3D's rules.
    pub constant: Option<(ResourceId, u32)>,
    /// The indices in [`Interface::resources`] of the resources that the global is or holds.
    pub resources: std::ops::Range<u32>,
}

impl Interface {
    /// The functions that run without being called.
    pub fn roots(&self) -> impl Iterator<Item = FunctionId> {
        self.entries.iter().flat_map(Entry::functions).chain(self.exports.iter().map(|export| export.function))
    }

    /// The `cbuffer`, `tbuffer` or `$Globals` that holds `global`, and its offset in bytes.
    pub fn constant(&self, global: GlobalId) -> Option<(ResourceId, u32)> {
        self.uniforms[global.index()].constant
    }

    /// The resource that the field indices `path` reach from `global`. The array indices along the way, outermost
    /// first, flatten into one index into its range. If `global` is a view, the fields are those of its contents.
    pub fn resource_at(&self, global: GlobalId, path: &[u32]) -> Option<ResourceId> {
        self.resources_of(global).find(|&id| self.resources[id].origin.path() == path)
    }

    /// The resources that `global` is or holds, in the order of their fields.
    pub fn resources_of(&self, global: GlobalId) -> impl Iterator<Item = ResourceId> + use<> {
        self.uniforms[global.index()].resources.clone().map(|index| ResourceId::new(index as usize))
    }
}
