//! What can go wrong in a run.

use std::fmt;

use crate::Site;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Problem {
    /// An index outside a local, static or groupshared array.
    ArrayOutOfRange {
        index: i64,
        length: usize,
    },
    /// An access outside a resource, which Direct3D reads as zero or drops.
    ResourceOutOfRange(String),
    /// A value that was never initialised decides a branch or an address.
    UndefinedChoice,
    /// A value that was never initialised is written to a resource.
    UndefinedStore,
    /// Arithmetic takes the bits of a small integer from the host for a float.
    IntegerAsFloat,
    DivergentBarrier,
    /// The run took more than this many steps.
    Runaway(u64),
    Unreachable,
    /// The shader needs something that the interpreter or its host does not have.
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

impl fmt::Display for Problem {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Problem::ArrayOutOfRange { index, length } => {
                write!(out, "index {index} is outside an array of {length} scalars")
            }
            Problem::ResourceOutOfRange(message) | Problem::Unavailable(message) => out.write_str(message),
            Problem::UndefinedChoice => out.write_str("a branch or an index depends on an uninitialized value"),
            Problem::UndefinedStore => out.write_str("an uninitialized value is written to a resource"),
            Problem::IntegerAsFloat => out.write_str(
                "this computes with the bits of an integer from a `mixed` buffer as a float; write 2 as 2.0 there, or \
                 as 0x2 if the bits are meant",
            ),
            Problem::DivergentBarrier => out.write_str("only some threads of the group reach this barrier"),
            Problem::Runaway(steps) => write!(out, "still looping after {steps} steps"),
            Problem::Unreachable => out.write_str("control reaches code that was compiled as unreachable"),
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
