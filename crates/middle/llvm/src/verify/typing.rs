//! The typing rule of each operation, for instructions and constant expressions alike.

use crate::{Body, CastOp, Module, Op, TypeId, Value};

pub(crate) struct Typing<'a> {
    pub module: &'a Module,
    pub body: &'a Body,
    /// What the function returns.
    pub result: TypeId,
}

impl Typing<'_> {
    /// Whether `op` on `operands` gives a `ty`.
    pub fn accepts(&self, op: Op, ty: TypeId, operands: &[Value]) -> bool {
        let types = &self.module.types;
        let of = |value| self.type_of(value);
        let is_void = ty == TypeId::VOID;
        match (op, operands) {
            (Op::Binary(binary), &[left, right]) => {
                of(left) == ty && of(right) == ty && if binary.is_float() { self.is_float(ty) } else { self.is_int(ty) }
            }
            (Op::Cast(cast), &[value]) => self.accepts_cast(cast, of(value), ty),
            (Op::ICmp(_) | Op::FCmp(_), &[left, right]) => {
                let is_comparable = match op {
                    Op::FCmp(_) => self.is_float(of(left)),
                    _ => self.is_int(of(left)) || types.pointee(of(left)).is_some(),
                };
                is_comparable && of(left) == of(right) && self.is_mask_of(ty, of(left))
            }
            (Op::Select, &[condition, if_true, if_false]) => {
                let is_condition = of(condition) == TypeId::I1 || self.is_mask_of(of(condition), ty);
                is_condition && types.is_data(ty) && of(if_true) == ty && of(if_false) == ty
            }
            (Op::Phi, _) => types.is_data(ty) && self.accepts_pairs(operands, |value| of(value) == ty),
            (Op::Call, &[callee, ref arguments @ ..]) => {
                let signature = types.pointee(of(callee)).and_then(|function| types.signature(function));
                signature.is_some_and(|(result, params)| {
                    let is_argument = |(&argument, &param): (&Value, &TypeId)| {
                        of(argument) == param && argument.as_metadata().is_some() == (param == TypeId::METADATA)
                    };
                    result == ty && arguments.len() == params.len() && arguments.iter().zip(params).all(is_argument)
                })
            }
            (Op::ExtractValue(index), &[aggregate, ref indices @ ..]) => {
                self.member(of(aggregate), index, indices) == Some(ty)
            }
            (Op::InsertValue(index), &[aggregate, member, ref indices @ ..]) => {
                of(aggregate) == ty && self.member(ty, index, indices) == Some(of(member))
            }
            (Op::ExtractElement, &[vector, index]) => self.is_element(ty, of(vector), index),
            (Op::InsertElement, &[vector, element, index]) => {
                of(vector) == ty && self.is_element(of(element), ty, index)
            }
            (Op::ShuffleVector, &[first, second, mask]) => {
                let is_mask = mask.is_constant() && types.scalar(of(mask)) == TypeId::I32;
                let lanes_agree = types.vector_len(ty).is_some() && types.vector_len(ty) == types.vector_len(of(mask));
                let is_source =
                    of(first) == of(second) && self.is_element(types.scalar(ty), of(first), Value::I32_ZERO);
                is_mask && lanes_agree && is_source
            }
            _ if op.is_terminator() => is_void && self.accepts_terminator(op, operands),
            _ => self.accepts_memory(op, ty, operands),
        }
    }

    pub fn accepts_members(&self, ty: TypeId, members: &[Value]) -> bool {
        let types = &self.module.types;
        types.member_count(ty) == Some(members.len() as u64)
            && (0..).zip(members).all(|(index, &member)| types.member(ty, index) == Some(self.type_of(member)))
    }

    fn accepts_terminator(&self, op: Op, operands: &[Value]) -> bool {
        let is_block = |value: Value| value.as_block().is_some();
        match (op, operands) {
            (Op::Br, &[target]) => is_block(target),
            (Op::CondBr, &[condition, if_true, if_false]) => {
                self.type_of(condition) == TypeId::I1 && is_block(if_true) && is_block(if_false)
            }
            (Op::Switch, &[selector, default, ref cases @ ..]) => {
                let ty = self.type_of(selector);
                let is_case = |value| self.module.constants.as_int(value).is_some() && self.type_of(value) == ty;
                self.is_scalar_int(selector) && is_block(default) && self.accepts_pairs(cases, is_case)
            }
            (Op::Ret, []) => self.result == TypeId::VOID,
            (Op::Ret, &[value]) => self.type_of(value) == self.result && self.module.types.is_data(self.result),
            (Op::Unreachable, []) | (Op::Pseudo(_), _) => true,
            _ => false,
        }
    }

    fn accepts_memory(&self, op: Op, ty: TypeId, operands: &[Value]) -> bool {
        let types = &self.module.types;
        let holds = |pointer, value| types.pointee(self.type_of(pointer)) == Some(self.type_of(value));
        match (op, operands) {
            (Op::Alloca { .. }, &[count]) => types.address_space(ty) == Some(0) && self.is_scalar_int(count),
            (Op::GetElementPtr, &[pointer, ref indices @ ..]) => {
                let (pointer_ty, pointee) = (self.type_of(pointer), types.pointee(ty));
                pointee.is_some()
                    && pointee == self.module.indexed_type(pointer_ty, indices)
                    && types.address_space(ty) == types.address_space(pointer_ty)
                    && indices.iter().all(|&index| self.is_scalar_int(index))
            }
            (Op::Load { .. }, &[pointer]) => types.pointee(self.type_of(pointer)) == Some(ty) && types.is_data(ty),
            (Op::Store { .. }, &[pointer, value]) => ty == TypeId::VOID && holds(pointer, value),
            (Op::AtomicRmw(..), &[pointer, value]) => {
                holds(pointer, value) && self.type_of(value) == ty && self.is_scalar_int(value)
            }
            (Op::CmpXchg { .. }, &[pointer, expected, replacement]) => {
                let is_pair = types.fields(ty) == [self.type_of(expected), TypeId::I1];
                is_pair && holds(pointer, expected) && holds(pointer, replacement) && self.is_scalar_int(expected)
            }
            (Op::Fence(_), []) => ty == TypeId::VOID,
            _ => false,
        }
    }

    fn accepts_cast(&self, cast: CastOp, from: TypeId, to: TypeId) -> bool {
        let types = &self.module.types;
        let bits = |ty| types.scalar_bits(types.scalar(ty));
        let total_bits = |ty| bits(ty).map(|bits| u64::from(bits) * u64::from(types.vector_len(ty).unwrap_or(1)));
        let spaces = types.address_space(from).zip(types.address_space(to));
        let is_allowed = match cast {
            CastOp::Trunc => self.is_int(from) && self.is_int(to) && bits(from) > bits(to),
            CastOp::ZExt | CastOp::SExt => self.is_int(from) && self.is_int(to) && bits(from) < bits(to),
            CastOp::FpToUi | CastOp::FpToSi => self.is_float(from) && self.is_int(to),
            CastOp::UiToFp | CastOp::SiToFp => self.is_int(from) && self.is_float(to),
            CastOp::FpTrunc => self.is_float(from) && self.is_float(to) && bits(from) > bits(to),
            CastOp::FpExt => self.is_float(from) && self.is_float(to) && bits(from) < bits(to),
            CastOp::PtrToInt => types.pointee(from).is_some() && self.is_int(to),
            CastOp::IntToPtr => self.is_int(from) && types.pointee(to).is_some(),
            CastOp::AddrSpaceCast => spaces.is_some_and(|(from, to)| from != to),
            CastOp::BitCast => {
                let same_size = total_bits(from).is_some() && total_bits(from) == total_bits(to);
                return same_size || spaces.is_some_and(|(from, to)| from == to);
            }
        };
        is_allowed && types.vector_len(from) == types.vector_len(to)
    }

    /// Whether `operands` alternate between values that `accepts` allows and blocks.
    fn accepts_pairs(&self, operands: &[Value], accepts: impl Fn(Value) -> bool) -> bool {
        let (pairs, rest) = operands.as_chunks();
        rest.is_empty() && pairs.iter().all(|&[value, block]| accepts(value) && block.as_block().is_some())
    }

    fn member(&self, aggregate: TypeId, first_index: u32, later_indices: &[Value]) -> Option<TypeId> {
        let types = &self.module.types;
        let later_indices = later_indices.iter().map(|&index| self.module.constants.as_int(index));
        [Some(first_index.into())].into_iter().chain(later_indices).try_fold(aggregate, |ty, index| {
            types.member(ty, index?).filter(|_| types.vector_len(ty).is_none() && index < types.member_count(ty))
        })
    }

    #[inline(always)]
    fn type_of(&self, value: Value) -> TypeId {
        self.module.type_of(self.body, value)
    }

    fn is_int(&self, ty: TypeId) -> bool {
        self.module.types.int_bits(self.module.types.scalar(ty)).is_some()
    }

    fn is_float(&self, ty: TypeId) -> bool {
        self.module.types.scalar(ty).is_float()
    }

    fn is_scalar_int(&self, value: Value) -> bool {
        self.module.types.int_bits(self.type_of(value)).is_some()
    }

    /// Whether `mask` has an `i1` for each lane of `ty`.
    fn is_mask_of(&self, mask: TypeId, ty: TypeId) -> bool {
        let types = &self.module.types;
        types.scalar(mask) == TypeId::I1 && types.vector_len(mask) == types.vector_len(ty)
    }

    fn is_element(&self, element: TypeId, vector: TypeId, index: Value) -> bool {
        element != vector && self.module.types.scalar(vector) == element && self.is_scalar_int(index)
    }
}
