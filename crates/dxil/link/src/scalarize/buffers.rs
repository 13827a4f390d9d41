//! Reads and writes of raw and structured buffers, for shader models that lack the library's form of them.

use hlslc_bind::Operations;
use hlslc_bind::buffers::{self, CHANNELS};
use hlslc_dxil::{DxilOp, OpCall, overload_of};
use hlslc_llvm::{InstId, TypeId, Value};

use super::{Leaves, Result, Scalarizer};

/// The operands that say where an access starts: the handle, the index, and the offset in an element.
const PLACE: usize = 3;

impl Scalarizer<'_> {
    pub(super) fn lacks_access(&self, inst: InstId, call: OpCall<'_>) -> bool {
        let module = &self.builder.module;
        let overload =
            self.old.as_call(inst).and_then(|(callee, _)| overload_of(&module.types, call.op, &module[callee]));
        self.profile.model < call.op.first_model() || overload.is_some_and(|ty| self.channel(ty) != ty)
    }

    /// The type in which the target moves a `scalar`.
    fn channel(&self, scalar: TypeId) -> TypeId {
        let is_split = self.builder.bits(scalar) == u64::BITS && !buffers::moves_64_bits(self.profile);
        if is_split { TypeId::I32 } else { scalar }
    }

    /// The number of values up to the last that a mask names.
    fn masked_count(&self, mask: Value) -> usize {
        self.builder.as_int(mask).map_or(CHANNELS, |mask| (u64::BITS - mask.leading_zeros()) as usize).min(CHANNELS)
    }

    /// The members of `result_ty`: the values, then the status of the first read.
    pub(super) fn load_buffer(&mut self, call: OpCall<'_>, result_ty: TypeId) -> Result<Leaves> {
        let (place, alignment) = (self.wholes(&call.arguments[..PLACE])?, call.arguments[call.arguments.len() - 1]);
        let value_ty = self.types().member(result_ty, 0).ok_or("reads nothing from a buffer")?;
        let (scalar, is_vector) = (self.types().scalar(value_ty), call.op == DxilOp::RawBufferVectorLoad);
        let count = if is_vector { self.leaf_types(value_ty)?.len() } else { self.masked_count(call.arguments[PLACE]) };
        let channel = self.channel(scalar);
        let total = if channel == scalar { count } else { 2 * count };
        let (mut values, mut status) = (Leaves::new(), None);
        for first in (0..total.max(1)).step_by(CHANNELS) {
            let (place, count) = (self.advance(&place, first, channel), (total - first).min(CHANNELS));
            let alignment = self.alignment(alignment, first, channel);
            let result = buffers::load(self.builder, self.profile, &place, channel, count, alignment);
            values.extend((0..count as u32).map(|index| self.builder.extract(result, index)));
            status.get_or_insert_with(|| self.builder.extract(result, CHANNELS as u32));
        }
        if channel != scalar {
            values = values.chunks(2).map(|words| self.builder.join_words(words[0], words[1], scalar)).collect();
        }
        values.resize(if is_vector { count } else { CHANNELS }, self.builder.undef(scalar));
        values.extend(status);
        Ok(values)
    }

    pub(super) fn store_buffer(&mut self, call: OpCall<'_>) -> Result<Leaves> {
        let (place, alignment) = (self.wholes(&call.arguments[..PLACE])?, call.arguments[call.arguments.len() - 1]);
        let scalar = self.types().scalar(self.old_type(call.arguments[PLACE]));
        let mut values = match call.op {
            DxilOp::RawBufferVectorStore => self.leaves(call.arguments[PLACE])?,
            _ => self.wholes(&call.arguments[PLACE..][..self.masked_count(call.arguments[PLACE + CHANNELS])])?.into(),
        };
        let channel = self.channel(scalar);
        if channel != scalar {
            values = values.iter().flat_map(|&value| self.builder.split_words(value)).collect();
        }
        for (first, run) in (0..).step_by(CHANNELS).zip(values.chunks(CHANNELS)) {
            let (place, alignment) = (self.advance(&place, first, channel), self.alignment(alignment, first, channel));
            buffers::store(self.builder, self.profile, &place, channel, run, alignment);
        }
        Ok(Leaves::new())
    }

    /// The bytes that `count` values take in a buffer.
    fn bytes(&self, count: usize, channel: TypeId) -> u32 {
        count as u32 * self.builder.bits(channel) / u8::BITS
    }

    /// `place`, moved on by `count` values. A raw buffer has no offset, and its index is in bytes.
    fn advance(&mut self, place: &[Value], count: usize, channel: TypeId) -> Vec<Value> {
        let (mut place, bytes) = (place.to_vec(), self.builder.i32(self.bytes(count, channel)));
        let position = if self.builder.is_undef(place[2]) { 1 } else { 2 };
        place[position] = self.builder.add(place[position], bytes);
        place
    }

    /// What is left of the `alignment` of an access after `count` values.
    fn alignment(&self, alignment: Value, count: usize, channel: TypeId) -> u32 {
        let bytes = self.builder.as_int(alignment).map_or(self.bytes(1, channel), |bytes| bytes as u32);
        1u32.checked_shl(self.bytes(count, channel).trailing_zeros()).map_or(bytes, |most| bytes.min(most))
    }
}
