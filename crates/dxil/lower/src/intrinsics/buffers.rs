//! The contents of structured and raw buffers.
//!
//! A value is moved one scalar, vector or matrix at a time, each in *runs* of adjacent numbers that fit one operation.
//! From shader model 6.9 one operation moves a whole vector or matrix.
//! A store touches no byte but those of the numbers that it is given.

use hlslc_bind::Operations;
use hlslc_bind::buffers::{self, CHANNELS};
use hlslc_dxil::DxilOp;
use hlslc_hl::layout::Rules;
use hlslc_hl::{Scalar, Shape};
use hlslc_llvm::{TypeId, Value};
use hlslc_spec::object::ResourceKind;
use hlslc_walk::{Element, Leaves, Place, Stride, pick, scalar_type};
use smallvec::{SmallVec, smallvec};

use super::elements::Loaded;
use super::texels::channel_type;
use super::{Operands, shape_of};
use crate::lowerer::Lowerer;

/// What DXC promises of an address in a raw buffer, at most.
const RAW_ALIGNMENT: u32 = 4;

/// A number of bytes from the start of an element.
#[derive(Clone, Copy)]
struct Offset {
    variable: Value,
    constant: u32,
}

/// One number of a value.
#[derive(Clone, Copy)]
struct Component {
    /// Its position in the value.
    leaf: usize,
    /// The constant part of its offset.
    offset: u32,
}

/// The numbers of a scalar, vector or matrix in a buffer, by rising address.
struct Part {
    scalar: Scalar,
    variable_offset: Value,
    components: SmallVec<[Component; 16]>,
    channel: TypeId,
    /// Two for a 64-bit number that moves as words.
    channels_each: usize,
    is_long_vector: bool,
}

impl Part {
    fn start(&self) -> Offset {
        Offset { variable: self.variable_offset, constant: self.components[0].offset }
    }

    fn runs(&self) -> impl Iterator<Item = (Offset, &[Component])> {
        let size = self.scalar.buffer_bytes();
        let adjacent = self.components.chunk_by(move |first, next| first.offset.wrapping_add(size) == next.offset);
        let runs = adjacent.flat_map(|run| run.chunks(CHANNELS / self.channels_each));
        runs.map(|run| (Offset { variable: self.variable_offset, constant: run[0].offset }, run))
    }
}

fn alignment(element: &Element, scalar: Scalar) -> u32 {
    let is_raw = shape_of(element.object) == ResourceKind::RawBuffer;
    if is_raw { scalar.buffer_bytes().min(RAW_ALIGNMENT) } else { scalar.buffer_bytes() }
}

impl Lowerer<'_> {
    pub(super) fn load_from_buffer(&mut self, element: &Element, place: &Place) -> Loaded {
        // Reading all of a vector lets the reads of its components share one operation.
        if let Some(swizzle) = place.swizzle.filter(|_| matches!(self.numeric(place.ty).shape, Shape::Vector(_))) {
            let mut vector = place.clone();
            vector.swizzle = None;
            let loaded = self.load_from_buffer(element, &vector);
            return Loaded { leaves: pick(&loaded.leaves, swizzle), ..loaded };
        }
        let mut loaded = Loaded { leaves: Leaves::new(), result: None };
        self.for_each_part(place, &mut |this, place| this.load_part(element, place, &mut loaded));
        loaded
    }

    fn load_part(&mut self, element: &Element, place: &Place, loaded: &mut Loaded) {
        let (part, first) = (self.locate_part(place), loaded.leaves.len());
        loaded.leaves.resize(first + part.components.len(), Value::I32_ZERO);
        if self.moves_whole(place) {
            let result = self.load_whole_part(element, &part, &mut loaded.leaves[first..]);
            loaded.result.get_or_insert(result);
            return;
        }
        for (offset, run) in part.runs() {
            let (place, count) = (self.handle_and_address(element, offset), run.len() * part.channels_each);
            let (profile, alignment) = (self.options.profile, alignment(element, part.scalar));
            let result = buffers::load(&mut self.builder, profile, &place, part.channel, count, alignment);
            loaded.result.get_or_insert(result);
            for (component, value) in run.iter().zip(self.decode_channels(result, run.len(), part.scalar, part.channel))
            {
                loaded.leaves[first + component.leaf] = value;
            }
        }
    }

    pub(super) fn store_to_buffer(&mut self, element: &Element, place: &Place, mut leaves: &[Value]) {
        self.for_each_part(place, &mut |this, place| {
            let part = this.locate_part(place);
            let (own, rest) = leaves.split_at(part.components.len());
            match this.moves_whole(place) {
                true => this.store_whole_part(element, &part, own),
                false => this.store_part(element, &part, own),
            }
            leaves = rest;
        });
    }

    fn store_part(&mut self, element: &Element, part: &Part, leaves: &[Value]) {
        for (offset, run) in part.runs() {
            let values: Leaves = run.iter().map(|component| leaves[component.leaf]).collect();
            let channels = self.encode_channels(&values, part.scalar, part.channel);
            let (place, profile) = (self.handle_and_address(element, offset), self.options.profile);
            buffers::store(
                &mut self.builder,
                profile,
                &place,
                part.channel,
                &channels,
                alignment(element, part.scalar),
            );
        }
    }

    /// Whether `place` is a whole vector or matrix that a vector operation can move.
    fn moves_whole(&self, place: &Place) -> bool {
        self.options.profile.model >= DxilOp::RawBufferVectorLoad.first_model()
            && place.swizzle.is_none()
            && self.types.leaf_count(place.ty) > 1
            && !place.is_in_numeric(self.types)
    }

    /// Sets `leaves`, and gives the result of the operation.
    fn load_whole_part(&mut self, element: &Element, part: &Part, leaves: &mut [Value]) -> Value {
        let mut operands = self.handle_and_address(element, part.start());
        operands.push(self.builder.i32(alignment(element, part.scalar)));
        let ty = self.builder.module.types.vector(part.channel, leaves.len() as u32);
        let result = self.builder.op(DxilOp::RawBufferVectorLoad, ty, &operands);
        let stored = self.builder.extract(result, 0);
        if part.is_long_vector {
            let vector = self.narrow_channel(stored, part.scalar);
            leaves.copy_from_slice(&self.unpack_vector(vector));
            return result;
        }
        for (position, component) in (0..).zip(&part.components) {
            let channel = self.builder.element(stored, position);
            leaves[component.leaf] = self.narrow_channel(channel, part.scalar);
        }
        result
    }

    fn store_whole_part(&mut self, element: &Element, part: &Part, leaves: &[Value]) {
        let vector = if part.is_long_vector {
            self.encode_channels(&leaves[..1], part.scalar, part.channel)[0]
        } else {
            let values: Leaves = part.components.iter().map(|component| leaves[component.leaf]).collect();
            let channels = self.encode_channels(&values, part.scalar, part.channel);
            self.builder.build_vector(&channels)
        };
        let mut operands = self.handle_and_address(element, part.start());
        operands.extend([vector, self.builder.i32(alignment(element, part.scalar))]);
        self.walk.builder.op(DxilOp::RawBufferVectorStore, self.walk.builder.type_of(vector), &operands);
    }

    /// The handle and the two coordinates of the scalar at `place`.
    pub(super) fn scalar_address(&mut self, element: &Element, place: &Place) -> Operands {
        let part = self.locate_part(place);
        self.handle_and_address(element, part.start())
    }

    fn handle_and_address(&mut self, element: &Element, offset: Offset) -> Operands {
        let constant = self.builder.i32(offset.constant);
        let (index, offset) = (element.coordinate[0], self.builder.add(offset.variable, constant));
        if shape_of(element.object) == ResourceKind::RawBuffer {
            smallvec![element.handle, self.builder.add(index, offset), self.builder.undef(TypeId::I32)]
        } else {
            smallvec![element.handle, index, offset]
        }
    }

    fn buffer_channel(&self, scalar: Scalar) -> TypeId {
        match scalar {
            _ if scalar.is_min_precision() && buffers::has_raw_operations(self.options.profile) => {
                if scalar.is_float() { TypeId::FLOAT } else { TypeId::I32 }
            }
            _ if scalar.bits() == u64::BITS && buffers::moves_64_bits(self.options.profile) => scalar_type(scalar),
            _ => channel_type(scalar),
        }
    }

    fn locate_part(&mut self, place: &Place) -> Part {
        let (numeric, layout) = (self.numeric(place.ty), self.module.layout(Rules::Buffer));
        let (start, spacing) = self.follow_path(place);
        let offset_of = |leaf: u32| {
            let within = spacing.map(|spacing| spacing * leaf);
            start.constant.wrapping_add(within.unwrap_or(layout.component_offset(
                numeric,
                place.storing.orientation,
                leaf,
            )))
        };
        let offsets: SmallVec<[u32; 16]> = match &place.swizzle {
            Some(swizzle) => swizzle.components().iter().map(|&leaf| offset_of(leaf.into())).collect(),
            None => (0..numeric.shape.count()).map(offset_of).collect(),
        };
        let mut components: SmallVec<_> = (0..).zip(offsets).map(|(leaf, offset)| Component { leaf, offset }).collect();
        components.sort_unstable_by_key(|component: &Component| component.offset);
        let channel = self.buffer_channel(numeric.scalar);
        let channels_each = numeric.scalar.bits().div_ceil(self.builder.bits(channel)) as usize;
        let is_long_vector = numeric.shape.is_long_vector();
        Part {
            scalar: numeric.scalar,
            variable_offset: start.variable,
            components,
            channel,
            channels_each,
            is_long_vector,
        }
    }

    /// Where `place` starts and, if it is in a row of a matrix, how far apart that row's components lie.
    fn follow_path(&mut self, place: &Place) -> (Offset, Option<u32>) {
        let (strides, spacing) = place.strides(self.types, self.module.layout(Rules::Buffer));
        let mut offset = Offset { variable: Value::I32_ZERO, constant: 0 };
        for Stride { index, bytes: stride, .. } in strides {
            match self.builder.as_int(index) {
                Some(index) => offset.constant = offset.constant.wrapping_add(stride.wrapping_mul(index as u32)),
                None => offset.variable = self.builder.scale_and_add(index, stride, offset.variable),
            }
        }
        (offset, spacing)
    }
}
