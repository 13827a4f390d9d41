//! What the bitcode reader and the parser refuse, so that the code which walks a module can trust it.

/// The deepest nesting of types or constants. The code that walks them recurses.
pub const MAX_DEPTH: u32 = 512;

/// The bits of the longest vector. DXC casts vectors to such integers in a `lib_6_x`.
pub const WIDEST_INTEGER: u32 = 1024 * u64::BITS;
