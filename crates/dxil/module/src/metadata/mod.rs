//! The `dx.*` named metadata: emitting it from a module's typed values, and loading them from it.
//!
//! Each file keeps both directions of one kind of node side by side, or states its layout once by `layouts`.

mod annotations;
mod emit;
mod entries;
mod error;
mod high_level;
mod layouts;
mod load;
mod nodes;
mod reader;
mod resources;
mod signatures;
mod subobjects;
mod writer;

pub use entries::{WAVE_RANGE, WAVE_SIZE};
pub use error::MetadataError;

use hlslc_spec::named;

use crate::Module;

/// How much of a module its metadata shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum View {
    /// Everything that the module's validator version allows.
    Full,
    /// What a container's `DXIL` part holds when reflection is kept in it. The root signature has a part of its own.
    Program,
    /// Like `Program`, but without names of resources and without annotations, which is how drivers get it.
    Stripped,
    /// What a container's `STAT` part holds: the newest form of all that reflection needs, and the counters.
    Reflection,
}

named! {
    /// The named metadata that a module's typed values stand for.
    List {
        Version = "dx.version",
        ValidatorVersion = "dx.valver",
        ShaderModel = "dx.shaderModel",
        IntermediateOptions = "dx.intermediateOptions",
        Resources = "dx.resources",
        TypeAnnotations = "dx.typeAnnotations",
        PayloadAnnotations = "dx.dxrPayloadAnnotations",
        ViewIdState = "dx.viewIdState",
        EntryPoints = "dx.entryPoints",
        FunctionProperties = "dx.fnprops",
        Options = "dx.options",
        RootSignature = "dx.rootSignature",
        Subobjects = "dx.subobjects",
        Counters = "dx.counters",
    }
}

/// The only tag of `dx.intermediateOptions`.
const INTERMEDIATE_FLAGS: u32 = 0;

/// Whether DXIL defines named metadata called `name`.
pub fn is_known_metadata(name: &str) -> bool {
    List::named(name).is_some() || crate::source::NAMES.iter().any(|names| names[0] == name)
}

impl Module {
    /// Removes the `dx.*` metadata that the typed values stand for. The typed values stay.
    pub fn clear_metadata(&mut self) {
        self.llvm.metadata.named.retain(|named| List::named(&named.name).is_none());
    }

    /// Removes the metadata of the root signature and the subobjects, which a container keeps in other parts.
    pub fn clear_metadata_of_parts(&mut self) {
        [List::RootSignature, List::Subobjects].iter().for_each(|list| self.llvm.metadata.remove_named(list.name()));
    }

    /// Whether [`Self::llvm`] holds the metadata of a DXIL module.
    pub fn has_metadata(&self) -> bool {
        self.llvm.metadata.find_named(List::Version.name()).is_some()
    }
}
