//! What HLSL declares for every program: intrinsics, objects and their methods, and a few constants and structs.
//!
//! There is no prelude. Each name is looked up in a static table once user declarations have failed to provide it.

mod availability;
mod barrier;
mod calls;
mod matching;
mod micromaps;
mod mismatch;
pub(crate) mod names;
mod nodes;
mod objects;
mod placement;
mod raw_buffers;
mod reordering;
pub(crate) mod scalars;
mod subscripts;

use hlslc_hl::TypeId;

use crate::names::ScopeId;

/// What the program has used so far.
#[derive(Clone, Default)]
pub(crate) struct Builtins {
    structs: [Option<TypeId>; names::STRUCTS.len()],
    /// The scope of the static methods of `dx::HitObject`.
    hit_object_scope: Option<ScopeId>,
    has_dx_namespace: bool,
    restricted_uses: Vec<availability::Use>,
}
