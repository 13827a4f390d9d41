//! Operations across the lanes of a wave or a quad.

use hlslc_hl::ScalarClass;
use hlslc_llvm::{TypeId, Value};
use hlslc_spec::intrinsic::Intrinsic;
use hlslc_spec::intrinsic::recipe::{BitReduction, MaskedReduction, Recipe, Reduction};
use hlslc_spec::vulkan::Extension;
use hlslc_spirv_module::{Id, Version};
use hlslc_walk::{Call, Leaves};
use smallvec::smallvec;
use spirv::{BuiltIn, GroupOperation, Op, Scope};

use crate::lowerer::Lowerer;
use crate::template::{Effect, Instruction};

fn in_wave(op: Op) -> Instruction {
    Instruction::new(op).constant(Scope::Subgroup as u32)
}

fn arithmetic(reduction: Reduction, class: ScalarClass) -> Op {
    use Op::*;
    let [float, signed, unsigned] = match reduction {
        Reduction::Sum => [GroupNonUniformFAdd, GroupNonUniformIAdd, GroupNonUniformIAdd],
        Reduction::Product => [GroupNonUniformFMul, GroupNonUniformIMul, GroupNonUniformIMul],
        Reduction::Min => [GroupNonUniformFMin, GroupNonUniformSMin, GroupNonUniformUMin],
        Reduction::Max => [GroupNonUniformFMax, GroupNonUniformSMax, GroupNonUniformUMax],
    };
    match class {
        ScalarClass::Float => float,
        ScalarClass::Signed => signed,
        _ => unsigned,
    }
}

fn bitwise(reduction: BitReduction) -> Op {
    match reduction {
        BitReduction::And => Op::GroupNonUniformBitwiseAnd,
        BitReduction::Or => Op::GroupNonUniformBitwiseOr,
        BitReduction::Xor => Op::GroupNonUniformBitwiseXor,
    }
}

fn masked(reduction: MaskedReduction, class: ScalarClass) -> Op {
    match reduction {
        MaskedReduction::Sum => arithmetic(Reduction::Sum, class),
        MaskedReduction::Product => arithmetic(Reduction::Product, class),
        MaskedReduction::And => bitwise(BitReduction::And),
        MaskedReduction::Or => bitwise(BitReduction::Or),
        MaskedReduction::Xor => bitwise(BitReduction::Xor),
    }
}

impl Lowerer<'_> {
    /// `None` if `call` involves no other lane.
    pub(super) fn across_lanes(&mut self, call: &Call) -> Option<Leaves> {
        use GroupOperation::{ExclusiveScan, PartitionedExclusiveScanEXT as InPartition, Reduce};
        let values = call.inputs.first().map_or(&[][..], |values| values);
        let over = |op, lanes: GroupOperation| in_wave(op).literal(lanes as u32);
        let (start, last) = match (call.intrinsic.recipe(), call.intrinsic) {
            (Recipe::WaveActive(reduction), _) => (over(arithmetic(reduction, self.class_of(call)), Reduce), None),
            (Recipe::WavePrefix(reduction), _) => {
                (over(arithmetic(reduction, self.class_of(call)), ExclusiveScan), None)
            }
            (Recipe::WaveBits(reduction), _) => (over(bitwise(reduction), Reduce), None),
            (Recipe::WaveMultiPrefix(reduction), _) => {
                (over(masked(reduction, self.class_of(call)), InPartition), Some(self.mask(&call.inputs[1])))
            }
            (Recipe::QuadSwap(direction), _) => {
                (in_wave(Op::GroupNonUniformQuadSwap), Some(self.builder.i32(direction as u32)))
            }
            (Recipe::QuadVote { all }, _) => return Some(smallvec![self.quad_vote(all, values[0])]),
            (Recipe::WaveMatch, _) => return Some(self.wave_match(values)),
            (_, Intrinsic::WaveReadLaneAt) => (in_wave(Op::GroupNonUniformShuffle), Some(call.inputs[1][0])),
            (_, Intrinsic::QuadReadLaneAt) => {
                return Some(values.iter().map(|&value| self.read_in_quad(value, call.inputs[1][0])).collect());
            }
            (_, Intrinsic::WaveReadLaneFirst) => (in_wave(Op::GroupNonUniformBroadcastFirst), None),
            (_, Intrinsic::WaveActiveAllEqual) => (in_wave(Op::GroupNonUniformAllEqual), None),
            (_, Intrinsic::WaveActiveAllTrue) => (in_wave(Op::GroupNonUniformAll), None),
            (_, Intrinsic::WaveActiveAnyTrue) => (in_wave(Op::GroupNonUniformAny), None),
            (_, Intrinsic::WaveActiveBallot) => {
                let ballot = self.ballot(values[0]);
                return Some(self.emitter().split(ballot).into_iter().collect());
            }
            _ => return self.count_lanes(call).map(|count| smallvec![count]),
        };
        let ty = self.leaf_type(call.result);
        Some(values.iter().map(|&value| self.with_other_lanes(start.clone(), value, last, ty)).collect())
    }

    /// Completes `start` with `value`, and with `last`, which is unsigned.
    fn with_other_lanes(&mut self, start: Instruction, value: Value, last: Option<Value>, result: TypeId) -> Value {
        let code = &mut self.emitter();
        let mut instruction = start.value(value);
        if let Some(last) = last {
            instruction = instruction.value_as(last, code.spirv_type(code.ir.type_of(last), false));
        }
        instruction.inferred(result).emit(Effect::Convergent, code)
    }

    /// Before SPIR-V 1.5 an instruction names its lane by a constant, so any other `lane` chooses among all four.
    fn read_in_quad(&mut self, value: Value, lane: Value) -> Value {
        let ty = self.builder.type_of(value);
        let read = |this: &mut Self, lane| {
            this.with_other_lanes(in_wave(Op::GroupNonUniformQuadBroadcast), value, Some(lane), ty)
        };
        if self.builder.as_int(lane).is_some() || self.target.spirv.environment.version >= Version::V1_5 {
            return read(self, lane);
        }
        (1..4).fold(read(self, Value::I32_ZERO), |earlier, number| {
            let (index, is_chosen) = (self.builder.i32(number), self.builder.equals(lane, number.into()));
            let other = read(self, index);
            self.builder.select(is_chosen, other, earlier)
        })
    }

    /// The intrinsics that give one number or truth about the wave.
    fn count_lanes(&mut self, call: &Call) -> Option<Value> {
        let word = self.target.spirv.int(u32::BITS, false);
        let (lanes, mask) = match call.intrinsic {
            Intrinsic::WaveGetLaneCount => return Some(self.read_built_in(BuiltIn::SubgroupSize, word)),
            Intrinsic::WaveGetLaneIndex => return Some(self.read_built_in(BuiltIn::SubgroupLocalInvocationId, word)),
            Intrinsic::WaveIsFirstLane => {
                return Some(
                    in_wave(Op::GroupNonUniformElect)
                        .inferred(TypeId::I1)
                        .emit(Effect::Convergent, &mut self.emitter()),
                );
            }
            Intrinsic::WaveActiveCountBits => (GroupOperation::Reduce, None),
            Intrinsic::WavePrefixCountBits => (GroupOperation::ExclusiveScan, None),
            Intrinsic::WaveMultiPrefixCountBits => (GroupOperation::ExclusiveScan, Some(&call.inputs[1])),
            _ => return None,
        };
        let mut ballot = self.ballot(call.inputs[0][0]);
        if let Some(mask) = mask {
            let words = self.emitter().split(ballot);
            let kept: Leaves = words.iter().zip(mask).map(|(&word, &mask)| self.builder.and(word, mask)).collect();
            ballot = self.mask(&kept);
        }
        let count = in_wave(Op::GroupNonUniformBallotBitCount).literal(lanes as u32).value_as(ballot, self.mask_type());
        Some(count.result(word).emit(Effect::Convergent, &mut self.emitter()))
    }

    fn mask_type(&mut self) -> Id {
        let word = self.target.spirv.int(u32::BITS, false);
        self.target.spirv.vector(word, 4)
    }

    fn mask(&mut self, words: &[Value]) -> Value {
        self.emitter().vector(words)
    }

    fn ballot(&mut self, vote: Value) -> Value {
        in_wave(Op::GroupNonUniformBallot)
            .value(vote)
            .result(self.mask_type())
            .emit(Effect::Convergent, &mut self.emitter())
    }

    /// The lanes that match in every component.
    fn wave_match(&mut self, values: &[Value]) -> Leaves {
        let (ty, code) = (self.mask_type(), &mut self.emitter());
        let everyone = Leaves::from_elem(code.ir.i32(u32::MAX), 4);
        values.iter().fold(everyone, |common, &value| {
            let lanes = Instruction::new(Op::GroupNonUniformPartitionEXT)
                .value(value)
                .result(ty)
                .emit(Effect::Convergent, code);
            common.into_iter().zip(code.split(lanes)).map(|(common, word)| code.ir.and(common, word)).collect()
        })
    }

    fn quad_vote(&mut self, all: bool, vote: Value) -> Value {
        if self.target.options.allows(Extension::QuadControl) {
            let op = if all { Op::GroupNonUniformQuadAllKHR } else { Op::GroupNonUniformQuadAnyKHR };
            return self.with_other_lanes(Instruction::new(op), vote, None, TypeId::I1);
        }
        (0..3).fold(vote, |tally, direction| {
            let direction = self.builder.i32(direction);
            let other = self.with_other_lanes(in_wave(Op::GroupNonUniformQuadSwap), vote, Some(direction), TypeId::I1);
            if all { self.builder.and(tally, other) } else { self.builder.or(tally, other) }
        })
    }
}
