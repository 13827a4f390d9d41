//! What HLSL declares for every program: intrinsics, objects and their methods, and a few constants and structs.
//!
//! There is no prelude. Each name is looked up in a static table once user declarations have failed to provide it.

mod calls;
mod matching;
mod names;
mod objects;
mod raw_buffers;
mod scalars;
mod subscripts;

use hlslc_hl::TypeId;

/// The built-in structs that the program has used so far.
#[derive(Default)]
pub(crate) struct Builtins {
    structs: [Option<TypeId>; names::STRUCTS.len()],
}
