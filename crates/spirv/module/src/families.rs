//! The families that instructions belong to.

use spirv::Op::{self, *};

/// Whether `op` is in a run of opcodes.
#[inline]
pub fn is_among(op: Op, first: Op, last: Op) -> bool {
    (first as u32..=last as u32).contains(&(op as u32))
}

#[inline]
pub fn is_atomic(op: Op) -> bool {
    is_among(op, AtomicLoad, AtomicXor) || matches!(op, AtomicFAddEXT | AtomicFMinEXT | AtomicFMaxEXT)
}

pub fn samples_or_fetches(op: Op) -> bool {
    is_among(op, ImageSampleImplicitLod, ImageFetch) || is_among(op, ImageSparseSampleImplicitLod, ImageSparseFetch)
}

#[inline]
pub fn takes_derivatives(op: Op) -> bool {
    is_among(op, DPdx, FwidthCoarse)
        || matches!(op, ImageSampleImplicitLod | ImageSampleDrefImplicitLod | ImageQueryLod)
        || matches!(op, ImageSparseSampleImplicitLod | ImageSparseSampleDrefImplicitLod)
}

/// Those on quads are too.
#[inline]
pub fn is_wave_operation(op: Op) -> bool {
    is_among(op, GroupNonUniformElect, GroupNonUniformQuadSwap)
        || is_quad_operation(op)
        || op == GroupNonUniformPartitionEXT
}

#[inline]
pub fn is_quad_operation(op: Op) -> bool {
    matches!(
        op,
        GroupNonUniformQuadBroadcast | GroupNonUniformQuadSwap | GroupNonUniformQuadAllKHR | GroupNonUniformQuadAnyKHR
    )
}
