//! Arithmetic, and the instructions that take vectors and aggregates apart or put them together.

use hlslc_dxil::is_leaf_type;
use hlslc_llvm::{Flags, Op, TypeId, Value};
use smallvec::smallvec;

use super::{Leaves, Result, Scalarizer};

impl Scalarizer<'_> {
    pub(super) fn compute(&mut self, op: Op, flags: Flags, ty: TypeId, operands: &[Value]) -> Result<Leaves> {
        if operands.iter().any(|&operand| self.types().pointee(self.old_type(operand)).is_some()) {
            return Err("computes with an address");
        }
        if let (Op::ExtractElement, Some(vector)) = (op, self.native(operands[0]))
            && let Some(lane) = self.builder.as_int(operands[1])
            && Some(lane) < self.types().member_count(self.old_type(operands[0]))
        {
            return Ok(smallvec![self.builder.element(vector, lane as u32)]);
        }
        let inputs: Vec<Leaves> = operands.iter().map(|&operand| self.leaves(operand)).collect::<Result<_>>()?;
        match (op, &inputs[..]) {
            (Op::ExtractElement, [vector, index]) => Ok(smallvec![self.element(vector, index[0], ty)]),
            (Op::InsertElement, [vector, element, index]) => Ok(self.with_element(vector, element[0], index[0])),
            (Op::ShuffleVector, [first, second, mask]) => {
                let (both, ty) = ([&first[..], &second[..]].concat(), self.types().scalar(ty));
                Ok(mask.iter().map(|&lane| self.element(&both, lane, ty)).collect())
            }
            (Op::ExtractValue(index), [aggregate, ..]) => {
                self.member(operands[0], aggregate, index, &operands[1..], ty)
            }
            (Op::InsertValue(index), [aggregate, member, ..]) => {
                let (mut leaves, start) = (aggregate.clone(), self.first_leaf(ty, index, &operands[2..]));
                let replaced = leaves.get_mut(start..start + member.len()).filter(|_| !is_leaf_type(self.types(), ty));
                replaced.ok_or("changes the result of an operation")?.copy_from_slice(member);
                Ok(leaves)
            }
            _ if inputs.iter().any(|input| input.len() != inputs[0].len()) => Err("computes with an aggregate"),
            _ => {
                let (ty, lanes) = (self.types().scalar(ty), 0..inputs[0].len());
                let at = |lane: usize| inputs.iter().map(|input| input[lane]).collect::<Leaves>();
                Ok(lanes.map(|lane| self.builder.emit(op, flags, ty, &at(lane))).collect())
            }
        }
    }

    pub(super) fn select(&mut self, operands: &[Value]) -> Result<Leaves> {
        let (conditions, accept, reject) =
            (self.leaves(operands[0])?, self.leaves(operands[1])?, self.leaves(operands[2])?);
        let lanes = conditions.iter().cycle().zip(accept).zip(reject);
        Ok(lanes.map(|((&condition, accept), reject)| self.builder.select(condition, accept, reject)).collect())
    }

    fn element(&mut self, vector: &[Value], index: Value, ty: TypeId) -> Value {
        match (self.builder.as_int(index), vector.split_first()) {
            (None, Some((&first, rest))) if !index.is_constant() => {
                (1..).zip(rest).fold(first, |chosen, (lane, &leaf)| {
                    let is_lane = self.builder.equals(index, lane);
                    self.builder.select(is_lane, leaf, chosen)
                })
            }
            (lane, _) => {
                lane.and_then(|lane| vector.get(lane as usize).copied()).unwrap_or_else(|| self.builder.undef(ty))
            }
        }
    }

    fn with_element(&mut self, vector: &[Value], element: Value, index: Value) -> Leaves {
        let lanes = (0..).zip(vector).map(|(lane, &leaf)| {
            let is_lane = self.builder.equals(index, lane);
            self.builder.select(is_lane, element, leaf)
        });
        lanes.collect()
    }

    /// The member, of type `ty`, of the old value `aggregate`. The result of an operation is whole unless it was rewritten.
    fn member(&mut self, aggregate: Value, leaves: &[Value], index: u32, path: &[Value], ty: TypeId) -> Result<Leaves> {
        let outer = self.old_type(aggregate);
        if let &[whole] = leaves
            && self.builder.type_of(whole) == outer
        {
            let member = self.builder.emit(Op::ExtractValue(index), Flags::NONE, ty, &[&[whole], path].concat());
            return self.keep_or_split(member);
        }
        let (start, count) = (self.first_leaf(outer, index, path), self.count(ty) as usize);
        leaves
            .get(start..)
            .and_then(|rest| rest.get(..count))
            .map(Leaves::from_slice)
            .ok_or("reads past the end of a value")
    }

    fn first_leaf(&mut self, mut ty: TypeId, index: u32, path: &[Value]) -> usize {
        let (module, mut start) = (&self.builder.module, 0u64);
        for index in [index.into()].into_iter().chain(path.iter().filter_map(|&index| module.constants.as_int(index))) {
            start = start.saturating_add(self.counts.before(&module.types, ty, index));
            ty = module.types.member(ty, index).unwrap_or(ty);
        }
        start as usize
    }

    pub(super) fn keep_or_split(&mut self, value: Value) -> Result<Leaves> {
        if self.is_native(self.builder.type_of(value)) { Ok(smallvec![value]) } else { self.split(value) }
    }

    /// The leaves of a value of the new body.
    pub(super) fn split(&mut self, value: Value) -> Result<Leaves> {
        let ty = self.builder.type_of(value);
        match self.types().vector_len(ty) {
            _ if is_leaf_type(self.types(), ty) => Ok(smallvec![value]),
            Some(_) => {
                Ok((0..self.leaf_types(ty)?.len() as u32).map(|lane| self.builder.element(value, lane)).collect())
            }
            None => {
                let temporary = self.temporary(ty);
                self.builder.emit(Op::Store { align: 0 }, Flags::NONE, TypeId::VOID, &[temporary.root, value]);
                self.load_leaves(&temporary, ty)
            }
        }
    }

    /// The old `values` as one new value each.
    pub(super) fn wholes(&mut self, values: &[Value]) -> Result<Vec<Value>> {
        values.iter().map(|&value| self.whole(value)).collect()
    }

    pub(super) fn whole(&mut self, value: Value) -> Result<Value> {
        let ty = self.old_type(value);
        if self.types().pointee(ty).is_some() {
            return self.whole_pointer(value);
        }
        if value.as_constant().is_some() || value.as_argument().is_some() {
            return Ok(value);
        }
        if let Some(vector) = self.native(value) {
            return Ok(vector);
        }
        let leaves = self.leaves(value)?;
        match (self.types().vector_len(ty), &leaves[..]) {
            (Some(_), [_, ..]) => Ok(self.builder.build_vector(&leaves)),
            (_, &[leaf]) if is_leaf_type(self.types(), ty) => Ok(leaf),
            _ => {
                let temporary = self.temporary(ty);
                self.store_leaves(&temporary, &leaves)?;
                Ok(self.builder.emit(Op::Load { align: 0 }, Flags::NONE, ty, &[temporary.root]))
            }
        }
    }
}
