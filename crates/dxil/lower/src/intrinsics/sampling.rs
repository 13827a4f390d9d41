//! The methods of textures that take a sampler.

use hlslc_bind::Operations;
use hlslc_llvm::{TypeId, Value};
use hlslc_spec::dxil_op::DxilOp;
use hlslc_spec::object::ResourceKind;
use hlslc_walk::{Leaves, memory_type};
use smallvec::smallvec;

use super::{Call, Operands};
use crate::lowerer::Lowerer;

const COORDINATE_OPERANDS: usize = 4;
const GRADIENT_OPERANDS: usize = 3;
const SAMPLE_OFFSET_OPERANDS: usize = 3;
const GATHER_OFFSET_OPERANDS: usize = 2;

/// The texture, the sampler and the location.
const LEADING_ARGUMENTS: usize = 3;

const LEAST_BIAS: f64 = -16.0;
const GREATEST_BIAS: f64 = 15.99;

/// How many arguments say which level of detail `op` uses or what it compares with, and whether a clamp may follow.
fn detail_arguments(op: DxilOp) -> (usize, bool) {
    match op {
        DxilOp::Sample | DxilOp::WriteSamplerFeedback => (0, true),
        DxilOp::SampleGrad | DxilOp::WriteSamplerFeedbackGrad | DxilOp::SampleCmpBias => (2, true),
        DxilOp::SampleCmpGrad => (3, true),
        DxilOp::SampleCmpLevel => (2, false),
        DxilOp::SampleLevel | DxilOp::SampleCmpLevelZero | DxilOp::WriteSamplerFeedbackLevel => (1, false),
        _ => (1, true),
    }
}

impl Lowerer<'_> {
    pub(super) fn sample(&mut self, op: DxilOp, call: &Call) -> Leaves {
        let (_, _, kind) = self.receiver(call);
        let (leading, rest) = call.inputs.split_at(LEADING_ARGUMENTS);
        let (detail, optional) = rest.split_at(detail_arguments(op).0);
        let mut optional = optional.iter();
        let offset = if kind.is_cube() { None } else { optional.next() };
        self.want_immediate_offsets(offset.map_or(&[], |offset| offset));
        let mut operands = self.handles_and_location(leading, COORDINATE_OPERANDS);
        self.push_offset(&mut operands, kind, offset, SAMPLE_OFFSET_OPERANDS);
        self.push_detail(&mut operands, op, detail, optional.next());
        let result = self.walk.builder.op(op, memory_type(self.walk.leaf_type(call.result)), &operands);
        self.output_status(call, result);
        (0..self.types.leaf_count(call.result)).map(|index| self.sampled_component(call, result, index)).collect()
    }

    /// With four offsets, each component of the result comes from a gather of its own.
    pub(super) fn gather(&mut self, op: DxilOp, channel: u8, call: &Call) -> Leaves {
        let (_, _, kind) = self.receiver(call);
        let (leading, rest) = call.inputs.split_at(LEADING_ARGUMENTS);
        let (comparison, offsets) = rest.split_at(usize::from(op == DxilOp::TextureGatherCmp));
        let mut results = Leaves::new();
        let components = (0..self.types.leaf_count(call.result)).map(|index| {
            if index == 0 || offsets.len() > 1 {
                let mut operands = self.handles_and_location(leading, COORDINATE_OPERANDS);
                self.push_offset(&mut operands, kind, offsets.get(index as usize), GATHER_OFFSET_OPERANDS);
                operands.extend((op != DxilOp::TextureGatherRaw).then(|| self.builder.i32(channel.into())));
                operands.extend(comparison.iter().map(|value| value[0]));
                results.push(self.walk.builder.op(op, memory_type(self.walk.leaf_type(call.result)), &operands));
            }
            self.sampled_component(call, results[results.len() - 1], index)
        });
        let components = components.collect();
        self.output_status(call, results[0]);
        components
    }

    pub(super) fn level_of_detail(&mut self, clamped: bool, call: &Call) -> Leaves {
        let mut operands = self.handles_and_location(&call.inputs, GRADIENT_OPERANDS);
        operands.push(Value::bool(clamped));
        smallvec![self.builder.op(DxilOp::CalculateLOD, TypeId::FLOAT, &operands)]
    }

    pub(super) fn write_feedback(&mut self, op: DxilOp, call: &Call) {
        let (leading, rest) = call.inputs.split_at(LEADING_ARGUMENTS + 1);
        let (detail, clamp) = rest.split_at(detail_arguments(op).0);
        let mut operands = self.handles_and_location(leading, COORDINATE_OPERANDS);
        self.push_detail(&mut operands, op, detail, clamp.first());
        self.builder.op(op, TypeId::VOID, &operands);
    }

    fn handles_and_location(&mut self, arguments: &[Leaves], coordinates: usize) -> Operands {
        let (location, handles) = arguments.split_last().expect("a location is required");
        let mut operands = handles.iter().map(|handle| handle[0]).collect();
        self.pad(&mut operands, location, coordinates, TypeId::FLOAT);
        operands
    }

    fn push_offset(&mut self, operands: &mut Operands, kind: ResourceKind, offset: Option<&Leaves>, count: usize) {
        let none = &[Value::I32_ZERO; SAMPLE_OFFSET_OPERANDS][..kind.offset_count().into()];
        self.pad(operands, offset.map_or(none, |offset| offset), count, TypeId::I32);
    }

    fn push_detail(&mut self, operands: &mut Operands, op: DxilOp, detail: &[Leaves], clamp: Option<&Leaves>) {
        let also_compares = matches!(op, DxilOp::SampleCmpLevel | DxilOp::SampleCmpBias | DxilOp::SampleCmpGrad);
        let (comparison, detail) = detail.split_at(also_compares.into());
        operands.extend(comparison.iter().map(|value| value[0]));
        match detail {
            [bias] if matches!(op, DxilOp::SampleBias | DxilOp::SampleCmpBias | DxilOp::WriteSamplerFeedbackBias) => {
                // The validator refuses a constant that hardware would clamp.
                let limited = self.builder.as_float(bias[0]).map(|bias| bias.clamp(LEAST_BIAS, GREATEST_BIAS));
                operands.push(limited.map_or(bias[0], |bias| self.builder.float(TypeId::FLOAT, bias)));
            }
            [only] => operands.push(only[0]),
            _ => detail.iter().for_each(|gradient| self.pad(operands, gradient, GRADIENT_OPERANDS, TypeId::FLOAT)),
        }
        if detail_arguments(op).1 {
            self.pad(operands, clamp.map_or(&[], |clamp| clamp), 1, TypeId::FLOAT);
        }
    }

    fn sampled_component(&mut self, call: &Call, result: Value, index: u32) -> Value {
        let component = self.builder.extract(result, index);
        self.walk.narrow_bool(component, self.walk.leaf_type(call.result))
    }
}
