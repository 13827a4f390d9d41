//! The family that each intrinsic belongs to, which says how a target computes it.

use crate::Math;
use crate::node::Granularity;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Recipe {
    /// One operation on the components at each position of the arguments.
    Each(Math),
    /// As [`Recipe::Each`], with the operation for floats, for signed and for unsigned integers.
    EachByClass(Math, Math, Math),
    /// How each component changes from one pixel to the next.
    Derivative,
    /// One operation whose operands are all the components of the arguments; its result is a scalar or a struct.
    Whole,
    /// A formula of the components at each position.
    Formula,
    /// A formula of whole vectors or matrices.
    Geometry,
    /// The same bits under another type.
    Reinterpret,
    /// Arithmetic on parts of integers.
    Bits,
    Pack(PackMode),
    Unpack {
        signed: bool,
    },
    /// A combination of the [`barrier`] flags.
    Barrier(u8),
    /// A barrier whose arguments name the memory and the scope.
    ScopedBarrier,
    /// An operation on a pixel shader's input, at another position than the pixel's.
    Evaluate,
    WaveActive(Reduction),
    WavePrefix(Reduction),
    WaveBits(BitReduction),
    WaveMultiPrefix(MaskedReduction),
    WaveMatch,
    /// An operation on each component of the first argument, with the other arguments as they are.
    Lanes,
    QuadSwap(QuadDirection),
    QuadVote {
        all: bool,
    },
    Sample,
    /// With the channel to gather.
    Gather(u8),
    LevelOfDetail {
        clamped: bool,
    },
    Feedback,
    Dimensions,
    Load,
    Store,
    /// Adds to a buffer's hidden counter.
    Counter(i8),
    Append,
    Consume,
    Atomic(AtomicOp),
    CompareExchange,
    TessFactors(FactorDomain, FactorReduction),
    /// An operation that reads one component of the state of a ray query or hit object, or of the ray that is being traced.
    RayState,
    /// An operation that runs other shaders, which see the last argument in memory.
    Invoke,
    /// Makes, changes or reorders by a hit object, in a way that depends on the arguments.
    Reordering,
    /// An operation that ends the shader.
    Exit,
    /// The intrinsic is the only one of its kind.
    Special,
    /// An operation on an object of work graphs, and whether a thread or a group does it, if that is an operand.
    Node(Option<Granularity>),
}

/// The mode of DXIL's `barrier`.
pub mod barrier {
    pub const SYNC_GROUP: u8 = 1;
    pub const DEVICE_MEMORY: u8 = 2;
    pub const DEVICE_MEMORY_IN_GROUP: u8 = 4;
    pub const GROUP_MEMORY: u8 = 8;
    /// The bits that involve the whole group.
    pub const WHOLE_GROUP: u8 = SYNC_GROUP | DEVICE_MEMORY_IN_GROUP | GROUP_MEMORY;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PackMode {
    Truncate,
    ClampUnsigned,
    ClampSigned,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reduction {
    Sum,
    Product,
    Min,
    Max,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BitReduction {
    And,
    Or,
    Xor,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MaskedReduction {
    Sum,
    And,
    Or,
    Xor,
    Product,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum QuadDirection {
    X,
    Y,
    Diagonal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AtomicOp {
    Add,
    And,
    Or,
    Xor,
    Min,
    Max,
    UnsignedMin,
    UnsignedMax,
    Exchange,
}

impl AtomicOp {
    /// The operation to use on unsigned integers.
    pub fn unsigned(self) -> AtomicOp {
        match self {
            AtomicOp::Min => AtomicOp::UnsignedMin,
            AtomicOp::Max => AtomicOp::UnsignedMax,
            other => other,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FactorDomain {
    Isoline,
    Triangle,
    Quad,
    /// A quad whose two axes are scaled apart.
    Quad2D,
}

/// How inside tessellation factors derive from those of the edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FactorReduction {
    Average,
    Min,
    Max,
}
