//! What can go wrong in a run.

use crate::Site;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Problem {
    /// An index outside a local, static or groupshared array.
    #[error("index {index} is outside an array of {length} scalars")]
    ArrayOutOfRange { index: i64, length: usize },
    /// An access outside a resource, which Direct3D reads as zero or drops.
    #[error("{0}")]
    ResourceOutOfRange(String),
    #[error("a branch or an index depends on an uninitialized value")]
    UndefinedChoice,
    #[error("an uninitialized value is written to a resource")]
    UndefinedStore,
    #[error(
        "this computes with the bits of an integer from a `mixed` buffer as a float; write 2 as 2.0 there, or as 0x2 \
         if the bits are meant"
    )]
    IntegerAsFloat,
    #[error("only some threads of the group reach this barrier")]
    DivergentBarrier,
    #[error("still looping after {0} steps")]
    Runaway(u64),
    #[error("control reaches code that was compiled as unreachable")]
    Unreachable,
    /// The shader needs something that the interpreter or its host does not have.
    #[error("{0}")]
    Unavailable(String),
}

impl Problem {
    /// A stable name.
    pub fn code(&self) -> &'static str {
        match self {
            Problem::ArrayOutOfRange { .. } | Problem::ResourceOutOfRange(_) => "out-of-range",
            Problem::UndefinedChoice | Problem::UndefinedStore => "uninitialized",
            Problem::IntegerAsFloat => "integer-as-float",
            Problem::DivergentBarrier => "divergent-barrier",
            Problem::Runaway(_) => "runaway-loop",
            Problem::Unreachable => "unreachable",
            Problem::Unavailable(_) => "cannot-run",
        }
    }
}

/// A problem, and the first thread that met it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    pub problem: Problem,
    pub site: Site,
    /// Where an uninitialized value was read, if that is not `site`.
    pub origin: Option<Site>,
    pub group: [u32; 3],
    /// The thread's `SV_GroupIndex`.
    pub thread: u32,
}
