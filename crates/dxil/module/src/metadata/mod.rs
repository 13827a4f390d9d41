//! The `dx.*` named metadata: emitting it from a module's typed values, and loading them from it.
//!
//! Each file keeps both directions of one kind of node side by side.

mod annotations;
mod emit;
mod entries;
mod error;
mod high_level;
mod load;
mod nodes;
mod reader;
mod resources;
mod signatures;
mod subobjects;
mod writer;

pub use entries::{WAVE_RANGE, WAVE_SIZE};
pub use error::MetadataError;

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

const VERSION: &str = "dx.version";
const VALIDATOR_VERSION: &str = "dx.valver";
const SHADER_MODEL: &str = "dx.shaderModel";
const INTERMEDIATE_OPTIONS: &str = "dx.intermediateOptions";
const RESOURCES: &str = "dx.resources";
const TYPE_ANNOTATIONS: &str = "dx.typeAnnotations";
const PAYLOAD_ANNOTATIONS: &str = "dx.dxrPayloadAnnotations";
const VIEW_ID_STATE: &str = "dx.viewIdState";
const ENTRY_POINTS: &str = "dx.entryPoints";
const FUNCTION_PROPERTIES: &str = "dx.fnprops";
const OPTIONS: &str = "dx.options";
const ROOT_SIGNATURE: &str = "dx.rootSignature";
const SUBOBJECTS: &str = "dx.subobjects";
const COUNTERS: &str = "dx.counters";

/// The named metadata that a module's typed values stand for.
const TYPED_NAMES: [&str; 14] = [
    VERSION,
    VALIDATOR_VERSION,
    SHADER_MODEL,
    INTERMEDIATE_OPTIONS,
    RESOURCES,
    TYPE_ANNOTATIONS,
    PAYLOAD_ANNOTATIONS,
    VIEW_ID_STATE,
    ENTRY_POINTS,
    FUNCTION_PROPERTIES,
    OPTIONS,
    ROOT_SIGNATURE,
    SUBOBJECTS,
    COUNTERS,
];

/// The only tag of `dx.intermediateOptions`.
const INTERMEDIATE_FLAGS: u32 = 0;

/// Whether DXIL defines named metadata called `name`.
pub fn is_known_metadata(name: &str) -> bool {
    TYPED_NAMES.contains(&name) || crate::source::NAMES.iter().any(|names| names[0] == name)
}

impl Module {
    /// Removes the `dx.*` metadata that the typed values stand for. The typed values stay.
    pub fn clear_metadata(&mut self) {
        self.llvm.metadata.named.retain(|named| !TYPED_NAMES.contains(&&*named.name));
    }

    /// Removes the metadata of the root signature and the subobjects, which a container keeps in other parts.
    pub fn clear_metadata_of_parts(&mut self) {
        [ROOT_SIGNATURE, SUBOBJECTS].iter().for_each(|name| self.llvm.metadata.remove_named(name));
    }

    /// Whether [`Self::llvm`] holds the metadata of a DXIL module.
    pub fn has_metadata(&self) -> bool {
        self.llvm.metadata.find_named(VERSION).is_some()
    }
}
