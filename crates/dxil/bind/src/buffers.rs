//! The operations on raw and structured buffers that each shader model has.
//!
//! Before 6.9 one moves at most four values, before 6.3 none of 64 bits, and before 6.2 it has no alignment. A `place`
//! is the operands that say where it starts: the handle, the index, and the offset in an element.

use hlslc_dxil::{DxilOp, Profile};
use hlslc_llvm::{TypeId, Value};
use hlslc_opt::Builder;
use smallvec::SmallVec;

use crate::Operations;

pub const CHANNELS: usize = 4;

pub fn moves_64_bits(profile: Profile) -> bool {
    profile.has_model(3)
}

pub fn has_raw_operations(profile: Profile) -> bool {
    profile.model >= DxilOp::RawBufferLoad.first_model()
}

/// Reads `count` values of type `channel`, and gives the result of the operation.
pub fn load(
    builder: &mut Builder,
    profile: Profile,
    place: &[Value],
    channel: TypeId,
    count: usize,
    alignment: u32,
) -> Value {
    if !has_raw_operations(profile) {
        return builder.op(DxilOp::BufferLoad, channel, place);
    }
    let mut operands = SmallVec::<[Value; 5]>::from_slice(place);
    operands.extend([builder.i8((1 << count) - 1), builder.i32(alignment)]);
    builder.op(DxilOp::RawBufferLoad, channel, &operands)
}

pub fn store(
    builder: &mut Builder,
    profile: Profile,
    place: &[Value],
    channel: TypeId,
    values: &[Value],
    alignment: u32,
) {
    let mut operands: SmallVec<[Value; 9]> = place.iter().chain(values).copied().collect();
    operands.resize(place.len() + CHANNELS, builder.undef(channel));
    operands.push(builder.i8((1 << values.len()) - 1));
    operands.extend(has_raw_operations(profile).then(|| builder.i32(alignment)));
    let op = if has_raw_operations(profile) { DxilOp::RawBufferStore } else { DxilOp::BufferStore };
    builder.op(op, channel, &operands);
}
