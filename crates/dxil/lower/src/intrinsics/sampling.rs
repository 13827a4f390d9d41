//! The methods of textures that take a sampler.

use hlslc_bind::Operations;
use hlslc_dxil::DxilOp;
use hlslc_llvm::{TypeId, Value};
use hlslc_spec::object::ResourceKind;
use hlslc_walk::{Detail, Leaves, Sampling, memory_type};
use smallvec::smallvec;

use super::{Call, Operands};
use crate::lowerer::Lowerer;

const COORDINATE_OPERANDS: usize = 4;
const GRADIENT_OPERANDS: usize = 3;
const SAMPLE_OFFSET_OPERANDS: usize = 3;
const GATHER_OFFSET_OPERANDS: usize = 2;

const LEAST_BIAS: f64 = -16.0;
const GREATEST_BIAS: f64 = 15.99;

impl Lowerer<'_> {
    pub(super) fn sample(&mut self, op: DxilOp, call: &Call) -> Leaves {
        let (kind, sampling) = (self.receiver(call).2, self.sampling(call));
        let offset = sampling.offsets.first().map(|offset| self.immediate_offsets(offset));
        let mut operands = self.handles_and_location(sampling, COORDINATE_OPERANDS);
        self.push_offset(&mut operands, kind, offset.as_ref(), SAMPLE_OFFSET_OPERANDS);
        operands.extend(sampling.comparison);
        self.push_detail(&mut operands, sampling);
        let result = self.walk.builder.op(op, memory_type(self.walk.leaf_type(call.result)), &operands);
        self.output_status(call, result);
        (0..self.types.leaf_count(call.result)).map(|index| self.sampled_component(call, result, index)).collect()
    }

    /// With four offsets, each component of the result comes from a gather of its own.
    pub(super) fn gather(&mut self, op: DxilOp, channel: u8, call: &Call) -> Leaves {
        let (kind, sampling) = (self.receiver(call).2, self.sampling(call));
        let offsets = sampling.offsets;
        let mut results = Leaves::new();
        let components = (0..self.types.leaf_count(call.result)).map(|index| {
            if index == 0 || offsets.len() > 1 {
                let mut operands = self.handles_and_location(sampling, COORDINATE_OPERANDS);
                self.push_offset(&mut operands, kind, offsets.get(index as usize), GATHER_OFFSET_OPERANDS);
                operands.extend((op != DxilOp::TextureGatherRaw).then(|| self.builder.i32(channel.into())));
                operands.extend(sampling.comparison);
                results.push(self.walk.builder.op(op, memory_type(self.walk.leaf_type(call.result)), &operands));
            }
            self.sampled_component(call, results[results.len() - 1], index)
        });
        let components = components.collect();
        self.output_status(call, results[0]);
        components
    }

    pub(super) fn level_of_detail(&mut self, clamped: bool, call: &Call) -> Leaves {
        let sampling = self.sampling(call);
        let mut operands = self.handles_and_location(sampling, GRADIENT_OPERANDS);
        operands.push(Value::bool(clamped));
        smallvec![self.builder.op(DxilOp::CalculateLOD, TypeId::FLOAT, &operands)]
    }

    pub(super) fn write_feedback(&mut self, op: DxilOp, call: &Call) {
        let sampling = self.sampling(call);
        let mut operands = self.handles_and_location(sampling, COORDINATE_OPERANDS);
        self.push_detail(&mut operands, sampling);
        self.builder.op(op, TypeId::VOID, &operands);
    }

    fn handles_and_location(&mut self, sampling: Sampling<'_>, coordinates: usize) -> Operands {
        let mut operands = sampling.textures.iter().map(|handle| handle[0]).chain([sampling.sampler]).collect();
        self.pad(&mut operands, sampling.location, coordinates, TypeId::FLOAT);
        operands
    }

    fn push_offset(&mut self, operands: &mut Operands, kind: ResourceKind, offset: Option<&Leaves>, count: usize) {
        let none = &[Value::I32_ZERO; SAMPLE_OFFSET_OPERANDS][..kind.offset_count().into()];
        self.pad(operands, offset.map_or(none, |offset| offset), count, TypeId::I32);
    }

    fn push_detail(&mut self, operands: &mut Operands, sampling: Sampling<'_>) {
        match sampling.detail {
            Detail::LevelZero => return,
            Detail::Level(level) => return operands.push(level),
            Detail::Implicit => {}
            Detail::Bias(bias) => {
                // The validator refuses a constant that hardware would clamp.
                let limited = self.builder.as_float(bias).map(|bias| bias.clamp(LEAST_BIAS, GREATEST_BIAS));
                operands.push(limited.map_or(bias, |bias| self.builder.float(TypeId::FLOAT, bias)));
            }
            Detail::Gradients(x, y) => {
                [x, y].iter().for_each(|it| self.pad(operands, it, GRADIENT_OPERANDS, TypeId::FLOAT))
            }
        }
        self.pad(operands, sampling.clamp.as_slice(), 1, TypeId::FLOAT);
    }

    fn sampled_component(&mut self, call: &Call, result: Value, index: u32) -> Value {
        let component = self.builder.extract(result, index);
        self.walk.narrow_bool(component, self.walk.leaf_type(call.result))
    }
}
