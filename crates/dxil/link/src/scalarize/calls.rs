//! Calls. An operation that the target's shader model lacks becomes older ones, where DXIL has any that will do.

use hlslc_bind::Operations;
use hlslc_dxil::{DxilOp, OpCall};
use hlslc_llvm::{InstId, Op, TypeId, Value};
use hlslc_spec::intrinsic::constants::{
    ALL_MEMORY, DEVICE_SCOPE, GROUP_SCOPE, GROUP_SHARED_MEMORY, GROUP_SYNC, UAV_MEMORY,
};
use hlslc_spec::intrinsic::recipe::barrier;
use smallvec::smallvec;

use super::{Leaves, Result, Scalarizer};

impl Scalarizer<'_> {
    pub(super) fn call(&mut self, inst: InstId) -> Result<Leaves> {
        let Some(call) = OpCall::of(&self.builder.module, self.old, inst) else { return self.copy(inst) };
        let has_vectors =
            call.arguments.iter().any(|&argument| self.types().vector_len(self.old_type(argument)).is_some());
        let is_missing = self.profile.model < call.op.first_model();
        let immediates = [0, 1].map(|position| call.immediate(&self.builder.module, position));
        match (call.op, immediates) {
            (DxilOp::RawBufferLoad | DxilOp::RawBufferVectorLoad, _) if self.lacks_access(inst, call) => {
                self.load_buffer(call, self.old[inst].ty)
            }
            (DxilOp::RawBufferStore | DxilOp::RawBufferVectorStore, _) if self.lacks_access(inst, call) => {
                self.store_buffer(call)
            }
            (DxilOp::QuadVote, [_, Some(all)]) if is_missing => {
                let vote = self.whole(call.arguments[0])?;
                Ok(smallvec![self.builder.tally_quad(all != 0, vote)])
            }
            (DxilOp::BarrierByMemoryType, [Some(memory), Some(flags)]) if is_missing => {
                let Some(mode) = barrier_mode(memory, flags) else { return self.copy(inst) };
                let mode = self.builder.i32(mode.into());
                Ok(smallvec![self.builder.op(DxilOp::Barrier, TypeId::VOID, &[mode])])
            }
            _ if has_vectors && !self.has_native_vectors() => self.apply_to_lanes(call),
            _ => self.copy(inst),
        }
    }

    /// The same instruction, with its operands put together and its result taken apart.
    pub(super) fn copy(&mut self, inst: InstId) -> Result<Leaves> {
        let (found, operands) = (self.old[inst], self.old.operands(inst));
        let (callee, arguments) = operands.split_at(if found.op == Op::Call { 1 } else { 0 });
        let operands = [callee, &self.wholes(arguments)?].concat();
        let result = self.builder.emit(found.op, found.flags, found.ty, &operands);
        match found.op {
            Op::CmpXchg { .. } => Ok(smallvec![self.builder.extract(result, 0), self.builder.extract(result, 1)]),
            _ => self.keep_or_split(result),
        }
    }

    /// An operation on vectors, without them.
    fn apply_to_lanes(&mut self, call: OpCall<'_>) -> Result<Leaves> {
        let inputs: Vec<Leaves> =
            call.arguments.iter().map(|&argument| self.leaves(argument)).collect::<Result<_>>()?;
        let lanes = inputs.iter().map(Leaves::len).max().unwrap_or(0);
        let (&first, rest) = inputs[0]
            .split_first()
            .filter(|_| inputs.iter().all(|input| !input.is_empty()))
            .ok_or("has an empty vector")?;
        let builder = &mut *self.builder;
        let at = |lane: usize| inputs.iter().map(|input| input[lane % input.len()]).collect::<Leaves>();
        Ok(match call.op {
            DxilOp::VectorReduceAnd => smallvec![rest.iter().fold(first, |all, &next| builder.and(all, next))],
            DxilOp::VectorReduceOr => smallvec![rest.iter().fold(first, |any, &next| builder.or(any, next))],
            DxilOp::FDot => smallvec![self.dot(&inputs[0], &inputs[1])],
            DxilOp::WaveMatch => {
                let masks: Leaves = (0..lanes).map(|lane| builder.apply(call.op, &at(lane))).collect();
                let words = 0..builder.module.types.fields(builder.type_of(masks[0])).len() as u32;
                let common = |word| {
                    let words: Leaves = masks.iter().map(|&mask| builder.extract(mask, word)).collect();
                    words[1..].iter().fold(words[0], |all, &next| builder.and(all, next))
                };
                words.map(common).collect()
            }
            op => (0..lanes).map(|lane| builder.apply(op, &at(lane))).collect(),
        })
    }

    fn dot(&mut self, left: &[Value], right: &[Value]) -> Value {
        if let Some(&op) = [DxilOp::Dot2, DxilOp::Dot3, DxilOp::Dot4].get(left.len().wrapping_sub(2)) {
            return self.builder.apply(op, &[left, right].concat());
        }
        let first = self.builder.fmul(left[0], right[0]);
        left.iter()
            .zip(right)
            .skip(1)
            .fold(first, |sum, (&left, &right)| self.builder.apply(DxilOp::FMad, &[left, right, sum]))
    }
}

/// The mode of the `barrier` that does the same, if there is one.
fn barrier_mode(memory: u32, flags: u32) -> Option<u8> {
    let when = |condition: bool, bits: u8| if condition { bits } else { 0 };
    let uav_fence = if flags & DEVICE_SCOPE != 0 { barrier::DEVICE_MEMORY } else { barrier::DEVICE_MEMORY_IN_GROUP };
    // All memory means whichever the shader has.
    let has_group = memory != ALL_MEMORY || flags & (GROUP_SYNC | GROUP_SCOPE) != 0;
    let fences = when(memory & UAV_MEMORY != 0, uav_fence)
        | when(memory & GROUP_SHARED_MEMORY != 0 && has_group, barrier::GROUP_MEMORY);
    let is_expressible = (memory == ALL_MEMORY || memory & !(UAV_MEMORY | GROUP_SHARED_MEMORY) == 0)
        && flags & !(GROUP_SYNC | GROUP_SCOPE | DEVICE_SCOPE) == 0;
    (is_expressible && fences != 0).then(|| fences | when(flags & GROUP_SYNC != 0, barrier::SYNC_GROUP))
}
