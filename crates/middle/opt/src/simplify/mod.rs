//! Peepholes: rules that replace one instruction by an existing value or by a simpler instruction.
//!
//! Constants stand on the right of commutative operators. An undefined operand of arithmetic becomes zero, since the
//! validator refuses instructions that read one. The walk has that zero marked, and reports it if it matters.

mod bit_fields;
mod compare;
mod constants;
mod demanded;
mod float;
mod idle;
mod integer;
mod narrowing;
mod select;
mod tables;
mod vector;

use hlslc_llvm::{BinaryOp, CastOp, Op, TypeId, Value};
use hlslc_spec::Math;
use smallvec::SmallVec;

use crate::Role;
use crate::builder::{Builder, Candidate};

/// Whether the result of `op` may be any value at all if an operand may.
fn passes_on_undefined(op: BinaryOp) -> bool {
    op.is_float() || matches!(op, BinaryOp::Add | BinaryOp::Sub | BinaryOp::Mul | BinaryOp::Xor)
}

/// Every bit of an integer of `width` bits.
pub(crate) fn all_ones(width: u32) -> u64 {
    u64::MAX >> (u64::BITS - width)
}

impl Builder {
    pub(crate) fn simplify(&mut self, candidate: Candidate<'_>) -> Option<Value> {
        let Candidate { op, ty, operands, .. } = candidate;
        match (op, operands) {
            _ if self.vector_len(ty).is_some() => self.simplify_vector(candidate),
            (Op::ExtractElement, &[vector, index]) => self.simplify_extraction(vector, index),
            (Op::Binary(op), &[left, right])
                if (self.is_undef(left) || self.is_undef(right)) && self.marks_undefined && passes_on_undefined(op) =>
            {
                let (left, right) = (self.mark_if_undefined(left), self.mark_if_undefined(right));
                Some(self.binary(op, left, right))
            }
            (Op::Binary(_), &[left, right]) if self.is_undef(left) || self.is_undef(right) => {
                Some(self.emit_with_zeros(candidate))
            }
            (Op::Binary(op), &[left, right]) if op.is_commutative() && right < left => {
                Some(self.binary(op, right, left))
            }
            (Op::Binary(op), &[left, right]) if op.is_float() => self.simplify_float(op, left, right),
            (Op::Binary(op), &[left, right]) => self.simplify_int(op, left, right),
            (Op::ICmp(predicate), &[left, right]) => self.simplify_icmp(predicate, left, right),
            (Op::FCmp(predicate), &[left, right]) => self.simplify_fcmp(predicate, left, right),
            (Op::Cast(op), &[value]) => self.simplify_cast(op, value, ty),
            (Op::Select, &[condition, accept, reject]) => self.simplify_select(condition, accept, reject),
            (Op::Call, [_, _, arguments @ ..]) if !arguments.is_empty() => self.simplify_call(candidate, arguments),
            (Op::GetElementPtr, _) => self.simplify_pointer(candidate),
            (Op::Load { .. }, &[pointer]) => self.load_constant(pointer),
            _ => None,
        }
    }

    fn emit_with_zeros(&mut self, candidate: Candidate<'_>) -> Value {
        let mut operands = SmallVec::<[Value; 10]>::from_slice(candidate.operands);
        for operand in &mut operands {
            if self.is_undef(*operand) {
                *operand = self.zero(self.type_of(*operand));
            }
        }
        self.emit(candidate.op, candidate.flags, candidate.ty, &operands)
    }

    /// The operands of `value`, if it applies `op`.
    #[inline]
    fn as_binary(&self, value: Value, op: BinaryOp) -> Option<(Value, Value)> {
        match self.definition(value)? {
            (Op::Binary(found), &[left, right]) if found == op => Some((left, right)),
            _ => None,
        }
    }

    fn as_cast(&self, value: Value) -> Option<(CastOp, Value)> {
        match self.definition(value)? {
            (Op::Cast(op), &[source]) => Some((op, source)),
            _ => None,
        }
    }

    fn simplify_cast(&mut self, op: CastOp, value: Value, ty: TypeId) -> Option<Value> {
        use CastOp::*;
        if value.is_constant() {
            return match op {
                _ if !self.is_undef(value) => self.fold_cast(op, value, ty),
                // These cannot give every value of their type.
                ZExt | SExt | UiToFp | SiToFp => Some(self.zero(ty)),
                _ => Some(self.undef(ty)),
            };
        }
        if let Some((condition, accept, reject)) = self.as_constant_choice(value) {
            let (accept, reject) = (self.cast(op, accept, ty), self.cast(op, reject, ty));
            return Some(self.select(condition, accept, reject));
        }
        if op == Trunc && self.as_cast(value).is_none() {
            if let Some(simpler) = self.for_bits(value, all_ones(self.bits(ty))) {
                return Some(self.cast(op, simpler, ty));
            }
            return self.can_narrow(value, ty, Self::NARROWING_DEPTH).then(|| self.narrow(value, ty));
        }
        if (op, ty) == (FpTrunc, TypeId::FLOAT) && self.as_cast(value).is_none() {
            return self.narrow_float(value);
        }
        let (inner, source) = self.as_cast(value)?;
        Some(match (inner, op) {
            (BitCast, BitCast) | (Trunc, Trunc) | (SExt, SExt | SiToFp) => self.cast(op, source, ty),
            (ZExt, ZExt | SExt) => self.cast(ZExt, source, ty),
            (ZExt, UiToFp | SiToFp) => self.cast(UiToFp, source, ty),
            (ZExt | SExt, Trunc) => self.resize_int(source, ty, inner == SExt),
            (Trunc, ZExt | SExt) if self.type_of(source) == ty => {
                self.extend_in_place(source, self.bits(self.type_of(value)), op == SExt)
            }
            (FpExt, FpExt | FpTrunc) => self.resize_float(source, ty),
            (UiToFp, FpToUi | FpToSi) if self.type_of(source) == TypeId::I1 => self.cast(ZExt, source, ty),
            _ => return None,
        })
    }

    fn simplify_call(&mut self, candidate: Candidate<'_>, arguments: &[Value]) -> Option<Value> {
        let role =
            self.operation(candidate.operands).map(|operation| operation.role).filter(|role| role.is_arithmetic())?;
        if arguments.iter().any(|&argument| self.is_undef(argument)) {
            return Some(self.emit_with_zeros(candidate));
        }
        let Role::Math(op) = role else { return None };
        if arguments.iter().all(|argument| argument.is_constant()) {
            return self.fold_op(op, candidate.ty, arguments);
        }
        match (op, arguments) {
            (Math::FMad, &[left, right, addend]) => self.simplify_float_mad(left, right, addend),
            (Math::Exp2, &[exponent]) => self.simplify_square(exponent),
            (Math::IMad | Math::UMad, &[left, right, addend]) => {
                [left, right].iter().any(|&factor| matches!(self.as_int(factor), Some(0 | 1))).then(|| {
                    let product = self.mul(left, right);
                    self.add(product, addend)
                })
            }
            (Math::UMax, &[value, zero] | &[zero, value]) if self.as_int(zero) == Some(0) => Some(value),
            (Math::Abs | Math::Saturate, &[value]) => {
                self.role_of(value).filter(|inner| inner.0 == role).map(|_| value)
            }
            _ => None,
        }
    }

    /// A constant index into a global makes a constant address.
    fn simplify_pointer(&mut self, candidate: Candidate<'_>) -> Option<Value> {
        if candidate.operands.iter().any(|&operand| self.is_undef(operand)) {
            return Some(self.emit_with_zeros(candidate));
        }
        if let [base, zero, index] = *candidate.operands {
            if let Some(address) = self.join_element_address(candidate, base, index) {
                return Some(address);
            }
            // Reaching outside an array is undefined, but an instruction that does so by a constant is invalid.
            let length =
                self.module.types.pointee(self.type_of(base)).and_then(|ty| self.module.types.member_count(ty));
            if !base.is_module_level()
                && self.as_int(index).zip(length).is_some_and(|(index, length)| index >= length.max(1))
            {
                return Some(self.emit(candidate.op, candidate.flags, candidate.ty, &[base, zero, zero]));
            }
        }
        let is_constant = candidate.operands.iter().all(|operand| operand.is_module_level());
        is_constant.then(|| self.module.constant_gep(candidate.operands))
    }
}
