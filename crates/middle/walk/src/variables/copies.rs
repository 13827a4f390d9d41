//! Reads through copies: a variable index into an array that holds evenly spaced values of one read-only buffer reads
//! that buffer, and the copy needs no memory.

use hlslc_llvm::{BinaryOp, Op, Value};
use hlslc_opt::Role;
use smallvec::SmallVec;

use super::indexing::Dimension;
use crate::{Target, Walk};

/// The operands of a call up to and including its handle.
const HANDLE_OPERANDS: usize = 3;

/// Which part of the result of a load a value is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Lane {
    member: u32,
    /// If that member is a vector.
    element: Option<u32>,
}

impl<'a, T: Target<'a>> Walk<'a, T> {
    /// The lane and the operands of the call, if `value` was read from a buffer that cannot change.
    pub(super) fn as_buffer_read(&self, value: Value) -> Option<(Lane, &[Value])> {
        let (member, element) = match self.builder.definition(value)? {
            (Op::ExtractElement, &[vector, position]) => (vector, Some(self.builder.as_int(position)? as u32)),
            _ => (value, None),
        };
        let (Op::ExtractValue(member), &[loaded]) = self.builder.definition(member)? else { return None };
        let (Role::ConstantRead | Role::BufferRead, arguments) = self.builder.role_of(loaded)? else { return None };
        let operands = self.builder.definition(loaded)?.1;
        self.builder.is_read_only_handle(arguments[0]).then_some((Lane { member, element }, operands))
    }

    /// The one of `candidates` that `dimensions` select, if one read with a computed address gives it.
    pub(super) fn read_from_source(&mut self, candidates: &[Value], dimensions: &[Dimension]) -> Option<Value> {
        let (lane, first) = self.as_buffer_read(candidates[0])?;
        let second = self.as_buffer_read(candidates[1])?.1;
        // Only an index or an offset may vary: a mask or an alignment has to be an immediate.
        let varying =
            (HANDLE_OPERANDS..first.len().min(HANDLE_OPERANDS + 2)).find(|&at| second.get(at) != Some(&first[at]))?;
        let (base, start) = self.split_constant(first[varying]);
        let distance = |candidate: Value| {
            let (its_lane, call) = self.as_buffer_read(candidate)?;
            let is_alike =
                its_lane == lane && (0..first.len()).all(|at| at == varying || call.get(at) == Some(&first[at]));
            let (its_base, offset) = self.split_constant(*call.get(varying)?);
            (is_alike && its_base == base).then_some(offset.wrapping_sub(start))
        };
        // For each dimension from the innermost, how far apart its candidates are in the list and in the buffer.
        let mut steps = SmallVec::<[(usize, u32); 2]>::new();
        let mut spacing = 1;
        for dimension in dimensions.iter().rev() {
            steps.push((spacing, distance(candidates[spacing])?));
            spacing *= dimension.length as usize;
        }
        let expected = |position: usize| {
            let moves = steps.iter().zip(dimensions.iter().rev());
            let moves = moves.map(|(&(spacing, step), dimension)| {
                ((position / spacing) as u32 % dimension.length).wrapping_mul(step)
            });
            moves.fold(0, u32::wrapping_add)
        };
        if candidates.iter().enumerate().any(|(position, &candidate)| distance(candidate) != Some(expected(position))) {
            return None;
        }
        // A descriptor that was uniform in each iteration of a loop is not so after it.
        if first[HANDLE_OPERANDS - 1].as_inst().is_some_and(|handle| self.flow.log.is_from_ended_loop(handle)) {
            return None;
        }
        let is_constant_read = self.builder.operation(first)?.role == Role::ConstantRead;
        if is_constant_read && !T::can_index_constants(self, first[HANDLE_OPERANDS - 1], candidates) {
            return None;
        }
        let mut call = SmallVec::<[Value; 8]>::from_slice(first);
        for (&(_, step), dimension) in steps.iter().zip(dimensions.iter().rev()) {
            call[varying] = self.builder.scale_and_add(dimension.index, step, call[varying]);
        }
        let ty = self.builder.module[call[0].as_function()?].result;
        let loaded = self.builder.emit(Op::Call, Default::default(), ty, &call);
        let member = self.builder.extract(loaded, lane.member);
        let value = lane.element.map_or(member, |position| self.builder.element(member, position));
        self.target.note_reread(value, candidates);
        Some(value)
    }

    /// An `i32` as a value, if there is one, plus a constant.
    fn split_constant(&self, sum: Value) -> (Option<Value>, u32) {
        match (self.builder.as_int(sum), self.builder.definition(sum)) {
            (Some(constant), _) => (None, constant as u32),
            (_, Some((Op::Binary(BinaryOp::Add), &[base, constant]))) => {
                self.builder.as_int(constant).map_or((Some(sum), 0), |constant| (Some(base), constant as u32))
            }
            _ => (Some(sum), 0),
        }
    }
}
