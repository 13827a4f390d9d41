//! Peepholes for instructions that make a vector or take an element from one. Constants fold as their elements do.

use hlslc_llvm::{BinaryOp, CastOp, IntPredicate, Op, Value};

use crate::GROUPSHARED_SPACE;
use crate::builder::{Builder, Candidate};

/// How many insertions and shuffles are searched for an element. It covers the longest vector, built one by one.
const SEARCH_LIMIT: usize = 2048;

impl Builder {
    #[cold]
    pub(super) fn simplify_vector(&mut self, candidate: Candidate<'_>) -> Option<Value> {
        let Candidate { op, ty, operands, .. } = candidate;
        match (op, operands) {
            (Op::InsertElement, &[vector, element, index]) => self.simplify_insertion(vector, element, index),
            (Op::ShuffleVector, _) if operands.iter().all(|operand| operand.is_constant()) => {
                self.fold_elements(candidate, |builder, position| {
                    let (source, position) = builder.shuffled_from(operands, position)?;
                    Some(builder.element(source, position))
                })
            }
            (Op::Select, &[condition, accept, reject]) => match self.common_element(condition) {
                Value::TRUE => Some(accept),
                common if common == Value::FALSE || self.is_undef(common) || self.is_undef(accept) => Some(reject),
                _ if accept == reject || self.is_undef(reject) => Some(accept),
                _ => self.simplify_arithmetic(candidate, operands),
            },
            (Op::Cast(_), &[value]) if self.is_undef(value) => Some(self.undef(ty)),
            (Op::Binary(_) | Op::ICmp(_) | Op::FCmp(_) | Op::Cast(_), _) => {
                self.simplify_arithmetic(candidate, operands)
            }
            (Op::Call, [_, _, arguments @ ..]) if self.calls_arithmetic(operands) => {
                self.simplify_arithmetic(candidate, arguments)
            }
            (Op::Load { .. }, &[pointer]) => self.load_constant(pointer),
            _ => None,
        }
    }

    /// `inputs` are the operands that hold numbers.
    fn simplify_arithmetic(&mut self, candidate: Candidate<'_>, inputs: &[Value]) -> Option<Value> {
        if inputs.iter().any(|&input| self.is_undef(input)) {
            return Some(self.emit_with_zeros(candidate));
        }
        if !inputs.iter().all(|input| input.is_constant()) {
            return self.simplify_identity(candidate.op, inputs);
        }
        let ty = self.element_type(candidate.ty);
        self.fold_elements(candidate, |builder, position| {
            let operands = builder.elements_at(candidate.operands, position);
            builder.simplify(Candidate { ty, operands: &operands, ..candidate })
        })
    }

    /// The constant vector of what `element` gives for each position.
    fn fold_elements(
        &mut self,
        candidate: Candidate<'_>,
        mut element: impl FnMut(&mut Self, u32) -> Option<Value>,
    ) -> Option<Value> {
        let positions = 0..self.vector_len(candidate.ty)?;
        let elements = positions.map(|position| element(self, position).filter(|folded| folded.is_constant()));
        let elements = elements.collect::<Option<Vec<_>>>()?;
        Some(self.module.constants.aggregate(candidate.ty, &elements))
    }

    fn simplify_identity(&mut self, op: Op, inputs: &[Value]) -> Option<Value> {
        use BinaryOp::{AShr, Add, And, LShr, Mul, Or, Shl, Sub, Xor};
        let &[left, right] = inputs else { return None };
        let common = self.common_element(right);
        match (op, self.as_int(common)?) {
            (Op::Binary(Add | Sub | Or | Xor | Shl | LShr | AShr), 0) | (Op::Binary(Mul), 1) => Some(left),
            (Op::Binary(Mul | And), 0) => Some(right),
            (Op::ICmp(IntPredicate::Ne), 0) => {
                let source = self.as_cast(left).filter(|cast| cast.0 == CastOp::ZExt).map_or(left, |cast| cast.1);
                Some(source).filter(|&source| self.bits(self.type_of(source)) == 1)
            }
            _ => None,
        }
    }

    fn simplify_insertion(&mut self, vector: Value, element: Value, index: Value) -> Option<Value> {
        if self.is_undef(element) || self.is_undef(index) {
            return Some(vector);
        }
        let (ty, position) = (self.type_of(vector), self.as_int(index)? as u32);
        let len = self.vector_len(ty)?;
        if position >= len || self.as_element(element) == Some((vector, position)) {
            return Some(vector);
        }
        if !vector.is_constant() || !element.is_constant() {
            return None;
        }
        let mut elements: Vec<_> = (0..len).map(|position| self.element(vector, position)).collect();
        elements[position as usize] = element;
        Some(self.module.constants.aggregate(ty, &elements))
    }

    /// Follows an element back through the instructions that only move it.
    pub(super) fn simplify_extraction(&mut self, vector: Value, index: Value) -> Option<Value> {
        let ty = self.element_type(self.type_of(vector));
        if self.is_undef(vector) || self.is_undef(index) {
            return Some(self.undef(ty));
        }
        let Some(wanted) = self.as_int(index).map(|position| position as u32) else {
            return Some(self.common_element(vector)).filter(|&common| common != vector);
        };
        let (mut source, mut position) = (vector, wanted);
        for _ in 0..SEARCH_LIMIT {
            if source.is_constant() || Some(position) >= self.vector_len(self.type_of(source)) {
                let element = self.module.constants.member(&self.module.types, source, position.into());
                return Some(element.unwrap_or_else(|| self.undef(ty)));
            }
            match self.definition(source) {
                Some((Op::InsertElement, &[inner, element, at])) => match self.as_int(at) {
                    Some(at) if at == position.into() => return Some(element),
                    Some(_) => source = inner,
                    None => break,
                },
                Some((Op::ShuffleVector, &[first, second, mask])) => {
                    (source, position) = self.shuffled_from(&[first, second, mask], position)?;
                }
                _ => break,
            }
        }
        (source != vector).then(|| self.element(source, position))
    }

    /// One address computation for an element of a group-shared vector, as the validator requires.
    pub(super) fn join_element_address(&mut self, outer: Candidate<'_>, vector: Value, index: Value) -> Option<Value> {
        let (Op::GetElementPtr, path) = self.definition(vector)? else { return None };
        let (types, pointer) = (&self.module.types, self.type_of(vector));
        types.address_space(pointer).filter(|&space| space == GROUPSHARED_SPACE)?;
        self.vector_len(types.pointee(pointer)?)?;
        let operands = [path, &[index]].concat();
        Some(self.emit(outer.op, outer.flags, outer.ty, &operands))
    }

    /// Where a shuffle with these operands takes the element at `position` from.
    fn shuffled_from(&mut self, operands: &[Value], position: u32) -> Option<(Value, u32)> {
        let index = self.module.constants.member(&self.module.types, operands[2], position.into())?;
        let (index, len) = (self.as_int(index)? as u32, self.vector_len(self.type_of(operands[0]))?);
        Some((operands[(index / len) as usize], index % len))
    }
}
