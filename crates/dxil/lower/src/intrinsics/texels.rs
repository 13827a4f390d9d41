//! The elements of textures and typed buffers, which are only ever read and written whole.

use hlslc_bind::Operations;
use hlslc_bind::buffers::CHANNELS;
use hlslc_dxil::DxilOp;
use hlslc_hl::Scalar;
use hlslc_llvm::{TypeId, Value};
use hlslc_spec::object::ResourceKind;
use hlslc_walk::{Element, Leaves, scalar_type};
use smallvec::smallvec;

use super::elements::Loaded;
use super::{Operands, shape_of};
use crate::lowerer::Lowerer;

const TEXTURE_COORDINATES: usize = 3;
const BUFFER_COORDINATES: usize = 2;

/// The mask of the first `count` channels.
pub(super) fn channel_mask(count: usize) -> u8 {
    (1 << count) - 1
}

/// The type in which one or two channels carry a `scalar`.
pub(super) fn channel_type(scalar: Scalar) -> TypeId {
    if scalar == Scalar::Bool || scalar.bits() == u64::BITS { TypeId::I32 } else { scalar_type(scalar) }
}

impl Lowerer<'_> {
    /// The channels, of type `channel`, that carry `values`.
    pub(super) fn encode_channels(&mut self, values: &[Value], scalar: Scalar, channel: TypeId) -> Leaves {
        if self.builder.bits(channel) < scalar.bits() {
            return values.iter().flat_map(|&value| self.builder.split_words(value)).collect();
        }
        let widened = values.iter().map(|&value| match channel.is_float() {
            true => self.builder.resize_float(value, channel),
            false => self.builder.resize_int(value, channel, scalar.is_signed()),
        });
        widened.collect()
    }

    /// The first `count` values of type `scalar` that the result of a read carries.
    pub(super) fn decode_channels(&mut self, result: Value, count: usize, scalar: Scalar, channel: TypeId) -> Leaves {
        let ty = scalar_type(scalar);
        if self.builder.bits(channel) < scalar.bits() {
            let words = self.members(result, 2 * count);
            return words.chunks(2).map(|pair| self.builder.join_words(pair[0], pair[1], ty)).collect();
        }
        self.members(result, count).into_iter().map(|value| self.narrow_channel(value, scalar)).collect()
    }

    /// The `scalar` that one channel carries.
    pub(super) fn narrow_channel(&mut self, value: Value, scalar: Scalar) -> Value {
        match scalar {
            Scalar::Bool => self.builder.is_nonzero(value),
            _ if scalar.is_float() => self.builder.resize_float(value, scalar_type(scalar)),
            _ => self.builder.resize_int(value, scalar_type(scalar), false),
        }
    }

    pub(super) fn load_texel(&mut self, element: &Element, offset: &[Value]) -> Loaded {
        let (kind, texel) = (shape_of(element.object), self.numeric(element.object.element));
        let mut operands: Operands = smallvec![element.handle];
        let op = if kind == ResourceKind::TypedBuffer {
            self.pad(&mut operands, &element.coordinate, BUFFER_COORDINATES, TypeId::I32);
            DxilOp::BufferLoad
        } else {
            let has_levels = kind.is_multisampled() || !element.object.kind.is_uav();
            let level = element.level.or(has_levels.then_some(Value::I32_ZERO));
            self.pad(&mut operands, level.as_slice(), 1, TypeId::I32);
            self.pad(&mut operands, &element.coordinate, TEXTURE_COORDINATES, TypeId::I32);
            let offset = &self.immediate_offsets(offset);
            self.pad(&mut operands, offset, TEXTURE_COORDINATES, TypeId::I32);
            DxilOp::TextureLoad
        };
        let channel = channel_type(texel.scalar);
        let result = self.builder.op(op, channel, &operands);
        let leaves = self.decode_channels(result, texel.shape.count() as usize, texel.scalar, channel);
        Loaded { leaves, result: Some(result) }
    }

    pub(super) fn store_texel(&mut self, element: &Element, texel: &[Value]) {
        let (kind, scalar) = (shape_of(element.object), self.numeric(element.object.element).scalar);
        let (op, coordinates) = match kind {
            ResourceKind::TypedBuffer => (DxilOp::BufferStore, BUFFER_COORDINATES),
            _ if kind.is_multisampled() => (DxilOp::TextureStoreSample, TEXTURE_COORDINATES),
            _ => (DxilOp::TextureStore, TEXTURE_COORDINATES),
        };
        let mut operands: Operands = smallvec![element.handle];
        self.pad(&mut operands, &element.coordinate, coordinates, TypeId::I32);
        // All four channels must be written, so the first component fills those that are left.
        let filled: Leaves = texel.iter().chain([&texel[0]; CHANNELS - 1]).copied().take(CHANNELS).collect();
        let channel = channel_type(scalar);
        operands.extend_from_slice(&self.encode_channels(&filled, scalar, channel)[..CHANNELS]);
        operands.push(self.builder.i8(channel_mask(CHANNELS)));
        operands.extend(kind.is_multisampled().then(|| element.level.unwrap_or(Value::I32_ZERO)));
        self.builder.op(op, channel, &operands);
    }
}

/// The values that the call `inst` writes to a UAV.
pub fn stored_values(builder: &hlslc_opt::Builder, inst: hlslc_llvm::InstId) -> &[Value] {
    use DxilOp::{BufferStore, RawBufferStore, TextureStore, TextureStoreSample};
    let call = (builder.body[inst].ty == TypeId::VOID).then(|| builder.op_call(inst.value())).flatten();
    let store = call.filter(|call| matches!(call.op, BufferStore | RawBufferStore | TextureStore | TextureStoreSample));
    let arguments = store.map_or(&[][..], |call| call.arguments);
    let mask = arguments.iter().position(|&argument| builder.type_of(argument) == TypeId::I8);
    mask.map_or(&[], |at| {
        &arguments[at - CHANNELS..][..builder.as_int(arguments[at]).unwrap_or(0).count_ones() as usize]
    })
}
