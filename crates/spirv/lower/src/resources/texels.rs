//! The elements of textures and typed buffers, and what all reads of images have in common.

use hlslc_hl::{Object, Scalar};
use hlslc_llvm::Value;
use hlslc_spec::object::ResourceKind;
use hlslc_walk::{Call, Element, Leaves, shape_of};
use spirv::{ImageOperands, Op, Scope};

use super::descriptors::channel_of;
use crate::lowerer::Lowerer;
use crate::template::{Effect, Instruction};
use crate::types::{Rule, scalar_type, vector_type};

pub(super) const CHANNELS: u32 = 4;

/// The first shader model 6 minor version in which the offset of a load may vary.
const VARIABLE_OFFSETS: u8 = 7;

/// What a read of an image gives.
#[derive(Clone, Copy)]
pub(super) struct Reading<'c> {
    pub object: Object,
    /// How many channels the instruction gives, and how many of them are wanted.
    pub counts: (u32, u32),
    pub effect: Effect,
    /// The call whose last argument receives the status.
    pub status: Option<&'c Call<'c>>,
}

impl Reading<'_> {
    /// The instruction without its operands: the sparse one, if there is a status.
    pub fn start(self, [plain, sparse]: [Op; 2]) -> Instruction {
        Instruction::new(if self.status.is_some() { sparse } else { plain })
    }
}

/// The image operands of an instruction. They are added in the order of their flags.
pub(super) struct Options {
    flags: ImageOperands,
    operands: Instruction,
}

impl Options {
    pub fn new() -> Self {
        Options { flags: ImageOperands::empty(), operands: Instruction::new(Op::Nop) }
    }

    pub fn with(self, flag: ImageOperands, operands: impl FnOnce(Instruction) -> Instruction) -> Self {
        Options { flags: self.flags | flag, operands: operands(self.operands) }
    }

    pub fn value(self, flag: ImageOperands, value: Option<Value>) -> Self {
        value.into_iter().fold(self, |options, value| options.with(flag, |operands| operands.value(value)))
    }

    pub fn end(self, instruction: Instruction) -> Instruction {
        if self.flags.is_empty() { instruction } else { instruction.literal(self.flags.bits()).extend(self.operands) }
    }
}

impl Lowerer<'_> {
    /// The scalar of the texels of `object`, and that in which the image has them.
    fn texel_scalars(&self, object: Object) -> (Scalar, Scalar) {
        let scalar = self.numeric(object.element).scalar;
        (scalar, channel_of(scalar, self.target.descriptors.options()))
    }

    pub(super) fn reading<'c>(&self, object: Object, call: Option<&'c Call<'c>>) -> Reading<'c> {
        let effect = self.read_effect(object.kind.class().expect("an image is a resource"));
        let counts = (CHANNELS, self.types.leaf_count(object.element));
        Reading { object, counts, effect, status: call.filter(|call| !call.outputs.is_empty()) }
    }

    /// Emits `instruction`, which has all its operands, and gives the wanted channels as `scalar`s.
    pub(super) fn read_image(
        &mut self,
        instruction: Instruction,
        reading: Reading<'_>,
        scalar: Option<Scalar>,
    ) -> Leaves {
        let (texel, channel) = self.texel_scalars(reading.object);
        let code = &mut self.emitter();
        let ty = vector_type(code.spirv, channel, reading.counts.0, Rule::Plain);
        let (vector, status) = if reading.status.is_some() {
            let word = scalar_type(code.spirv, Scalar::Uint32);
            let both = instruction.result(code.spirv.tuple(&[word, ty])).emit(reading.effect, code);
            (code.extract(both, &[1], ty), Some(code.extract(both, &[0], word)))
        } else {
            (instruction.result(ty).emit(reading.effect, code), None)
        };
        let channels = code.split(vector);
        if let Some((call, status)) = reading.status.zip(status) {
            self.output_count(call, 0, status);
        }
        let wanted = channels.into_iter().take(reading.counts.1 as usize);
        wanted.map(|value| self.convert_scalar(value, channel, scalar.unwrap_or(texel))).collect()
    }

    pub(super) fn is_resident(&mut self, status: Value) -> Value {
        let code = &mut self.emitter();
        Instruction::new(Op::ImageSparseTexelsResident).value(status).result(code.spirv.bool()).pure(code)
    }

    /// Adds a `ConstOffset`, unless `offset` is zero. [`Self::check_offsets`] knows it by its type.
    pub(super) fn constant_offset(&mut self, options: Options, offset: &[Value]) -> Options {
        if offset.iter().all(|&component| component == Value::I32_ZERO) {
            return options;
        }
        let code = &mut self.emitter();
        let ty = vector_type(code.spirv, Scalar::Int32, offset.len() as u32, Rule::Plain);
        options.with(ImageOperands::CONST_OFFSET, |operands| operands.value_as(code.vector(offset), ty))
    }

    /// Adds the sample of a multisampled image, and what makes the access coherent.
    fn texel_options(&self, options: Options, element: &Element, coherence: ImageOperands) -> Options {
        let sample = shape_of(element.object).is_multisampled().then(|| element.level.unwrap_or(Value::I32_ZERO));
        let options = options.value(ImageOperands::SAMPLE, sample);
        if !self.states_coherence(element.handle) {
            return options;
        }
        options
            .with(coherence | ImageOperands::NON_PRIVATE_TEXEL, |operands| operands.constant(Scope::QueueFamily as u32))
    }

    /// `call` is the method that reads it, if it is no subscript.
    pub(super) fn load_texel(&mut self, element: &Element, offset: &[Value], call: Option<&Call>) -> Leaves {
        let (kind, reading) = (element.object.kind, self.reading(element.object, call));
        let is_storage = kind.is_uav() || kind.is_subpass_input();
        let has_levels = !is_storage
            && shape_of(element.object) != ResourceKind::TypedBuffer
            && !shape_of(element.object).is_multisampled();
        let mut options =
            Options::new().value(ImageOperands::LOD, has_levels.then(|| element.level.unwrap_or(Value::I32_ZERO)));
        let mut coordinate = element.coordinate.clone();
        if !self.options.profile.has_model(VARIABLE_OFFSETS) || offset.iter().all(|component| component.is_constant()) {
            let offset = &self.immediate_offsets(offset);
            options = self.constant_offset(options, offset);
        } else {
            coordinate.iter_mut().zip(offset).for_each(|(own, &offset)| *own = self.builder.add(*own, offset));
        }
        let ops =
            if is_storage { [Op::ImageRead, Op::ImageSparseRead] } else { [Op::ImageFetch, Op::ImageSparseFetch] };
        let read = reading.start(ops).descriptor(element.handle).value(self.emitter().vector(&coordinate));
        let read = self.texel_options(options, element, ImageOperands::MAKE_TEXEL_VISIBLE).end(read);
        self.read_image(read, reading, None)
    }

    pub(super) fn load_subpass(&mut self, call: &Call) -> Leaves {
        self.check_stage(call.intrinsic, &[hlslc_spec::Stage::Pixel]);
        let level = call.inputs.get(1).map(|sample| sample[0]);
        self.load_texel(&Element { level, ..self.element_at(call, &[Value::I32_ZERO; 2]) }, &[], None)
    }

    pub(super) fn store_texel(&mut self, element: &Element, texel: &[Value]) {
        let (scalar, channel) = self.texel_scalars(element.object);
        let channels: Leaves = texel.iter().map(|&value| self.convert_scalar(value, scalar, channel)).collect();
        let options = self.texel_options(Options::new(), element, ImageOperands::MAKE_TEXEL_AVAILABLE);
        let code = &mut self.emitter();
        let write = Instruction::new(Op::ImageWrite).descriptor(element.handle).value(code.vector(&element.coordinate));
        options.end(write.value(code.vector(&channels))).write(code);
    }
}
