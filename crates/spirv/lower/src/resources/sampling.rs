//! The methods of textures that take a sampler.

use hlslc_hl::Scalar;
use hlslc_llvm::{TypeId, Value};
use hlslc_spec::intrinsic::Intrinsic;
use hlslc_spec::intrinsic::recipe::Recipe;
use hlslc_spirv_module::Id;
use hlslc_walk::{Call, Detail, Leaves, Sampling};
use smallvec::{SmallVec, smallvec};
use spirv::{ImageOperands, Op};

use super::texels::{CHANNELS, Options, Reading};
use crate::lowerer::Lowerer;
use crate::template::{Effect, Instruction};
use crate::types::{Rule, scalar_type, vector_type};

impl Lowerer<'_> {
    pub(super) fn sample(&mut self, call: &Call) -> Leaves {
        let sampling = self.sampling(call);
        let is_implicit = matches!(sampling.detail, Detail::Implicit | Detail::Bias(_));
        let ops = match (sampling.comparison.is_some(), is_implicit) {
            (false, true) => [Op::ImageSampleImplicitLod, Op::ImageSparseSampleImplicitLod],
            (false, false) => [Op::ImageSampleExplicitLod, Op::ImageSparseSampleExplicitLod],
            (true, true) => [Op::ImageSampleDrefImplicitLod, Op::ImageSparseSampleDrefImplicitLod],
            (true, false) => [Op::ImageSampleDrefExplicitLod, Op::ImageSparseSampleDrefExplicitLod],
        };
        let mut reading = self.reading(self.receiver(call).1, Some(call));
        if sampling.comparison.is_some() {
            reading.counts = (1, 1);
        }
        let (options, code) = (Options::new(), &mut self.emitter());
        let options = match sampling.detail {
            Detail::Implicit => options,
            Detail::Bias(bias) => options.value(ImageOperands::BIAS, Some(bias)),
            Detail::Level(level) => options.value(ImageOperands::LOD, Some(level)),
            Detail::LevelZero => options.value(ImageOperands::LOD, Some(code.ir.zero(TypeId::FLOAT))),
            Detail::Gradients(x, y) => {
                options.with(ImageOperands::GRAD, |it| it.value(code.vector(x)).value(code.vector(y)))
            }
        };
        let offset = sampling.offsets.first().map_or(&[][..], |offset| offset);
        let offset = &self.immediate_offsets(offset);
        let options = self.constant_offset(options, offset).value(ImageOperands::MIN_LOD, sampling.clamp);
        let sample = options.end(self.sampled_at(reading.start(ops), sampling));
        self.read_image(sample, reading, Some(self.numeric(call.result).scalar))
    }

    pub(super) fn gather(&mut self, call: &Call) -> Leaves {
        let sampling = self.sampling(call);
        let Recipe::Gather(channel) = call.intrinsic.recipe() else { unreachable!("it gathers") };
        if call.intrinsic == Intrinsic::GatherRaw {
            return self.unsupported_method(call, "raw gathering");
        }
        if sampling.comparison.is_some() && channel != 0 {
            return self.unsupported_method(call, "comparing gather of another channel than red");
        }
        let reading = Reading { counts: (CHANNELS, CHANNELS), ..self.reading(self.receiver(call).1, Some(call)) };
        let gather = |this: &mut Self, reading: Reading<'_>, options: Options| {
            let gather = match sampling.comparison {
                Some(_) => this.sampled_at(reading.start([Op::ImageDrefGather, Op::ImageSparseDrefGather]), sampling),
                None => this
                    .sampled_at(reading.start([Op::ImageGather, Op::ImageSparseGather]), sampling)
                    .constant(channel.into()),
            };
            this.read_image(options.end(gather), reading, Some(this.numeric(call.result).scalar))
        };
        if let [] | [_] = sampling.offsets {
            let options = self.gather_offset(sampling.offsets.first().map_or(&[], |offset| offset));
            return gather(self, reading, options);
        }
        if let Some(offsets) = self.constant_offsets(sampling.offsets) {
            return gather(self, reading, Options::new().with(ImageOperands::CONST_OFFSETS, |it| it.id(offsets)));
        }
        // Each component comes from a gather of its own, and the status from the first.
        let components = sampling.offsets.iter().enumerate().map(|(index, offset)| {
            let options = self.gather_offset(offset);
            gather(self, Reading { status: reading.status.filter(|_| index == 0), ..reading }, options)[index]
        });
        components.collect()
    }

    fn gather_offset(&mut self, offset: &[Value]) -> Options {
        if offset.iter().all(|&component| self.builder.as_int(component).is_some()) {
            return self.constant_offset(Options::new(), offset);
        }
        Options::new().value(ImageOperands::OFFSET, Some(self.emitter().vector(offset)))
    }

    /// The array of `offsets`, if all are constants.
    fn constant_offsets(&mut self, offsets: &[Leaves]) -> Option<Id> {
        let code = self.emitter();
        let pair = vector_type(code.spirv, Scalar::Int32, 2, Rule::Plain);
        let mut pairs = SmallVec::<[Id; 4]>::new();
        for offset in offsets {
            let components = [code.ir.as_int(offset[0])?, code.ir.as_int(offset[1])?];
            let components = components.map(|component| code.spirv.constant_i32(component as i32));
            pairs.push(code.spirv.constant_composite(pair, &components));
        }
        let array = code.spirv.array(pair, CHANNELS, None);
        Some(code.spirv.constant_composite(array, &pairs))
    }

    pub(super) fn level_of_detail(&mut self, call: &Call) -> Leaves {
        let query = self.sampled_at(Instruction::new(Op::ImageQueryLod), self.sampling(call));
        let code = &mut self.emitter();
        let float = scalar_type(code.spirv, Scalar::Float32);
        let both = query.result(code.spirv.vector(float, 2)).emit(Effect::Stable, code);
        let is_clamped = call.intrinsic.recipe() == Recipe::LevelOfDetail { clamped: true };
        smallvec![code.ir.element(both, if is_clamped { 0 } else { 1 })]
    }

    /// Adds the sampled image, the location and anything to compare with.
    fn sampled_at(&mut self, instruction: Instruction, sampling: Sampling<'_>) -> Instruction {
        let texture = sampling.textures[0][0];
        let ids = self.descriptor_id(texture).zip(self.descriptor_id(sampling.sampler));
        let is_combined = ids.is_some_and(|(texture, sampler)| self.target.descriptors.are_combined(texture, sampler));
        let code = &mut self.emitter();
        let image = Instruction::new(Op::SampledImage).descriptor(texture);
        let image = image.descriptor(if is_combined { texture } else { sampling.sampler }).inferred_opaque().pure(code);
        instruction.value(image).value(code.vector(sampling.location)).values(sampling.comparison.as_slice())
    }
}
