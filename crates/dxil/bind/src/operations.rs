//! Calls of DXIL operations, and short sequences that stand in for those that older shader models lack.

use hlslc_dxil::{DxilOp, OpCall, overload_kind};
use hlslc_llvm::{BinaryOp, CastOp, TypeId, Value};
use hlslc_opt::Builder;
use hlslc_spec::intrinsic::recipe::QuadDirection;

use crate::DxilDialect;

/// For a builder of the [`DxilDialect`].
pub trait Operations {
    /// `arguments` are those after the opcode.
    fn op(&mut self, op: DxilOp, overload: TypeId, arguments: &[Value]) -> Value;

    /// Calls an operation that is overloaded on its first argument: on each element, if it takes no such vector.
    fn apply(&mut self, op: DxilOp, arguments: &[Value]) -> Value;

    fn op_call(&self, value: Value) -> Option<OpCall<'_>>;

    /// The low and high halves of a 64-bit number.
    fn split_words(&mut self, value: Value) -> [Value; 2];

    /// The inverse of [`Self::split_words`], for a number of type `ty`.
    fn join_words(&mut self, low: Value, high: Value, ty: TypeId) -> Value;

    /// Whether `vote` holds in all lanes of the quad, or else in any, without `quadVote`.
    fn tally_quad(&mut self, all: bool, vote: Value) -> Value;
}

impl Operations for Builder {
    fn op(&mut self, op: DxilOp, overload: TypeId, arguments: &[Value]) -> Value {
        let (DxilDialect(ops), module) = self.dialect_as();
        let callee = ops.function(module, op, overload);
        self.call_operation((callee, op.opcode()), overload, arguments)
    }

    fn apply(&mut self, op: DxilOp, arguments: &[Value]) -> Value {
        let ty = self.type_of(arguments[0]);
        let element = self.element_type(ty);
        if element == ty || op.overloads().contains_vector_of(overload_kind(&self.module.types, element)) {
            return self.op(op, ty, arguments);
        }
        self.by_element(arguments, |builder, scalars| builder.op(op, element, scalars))
    }

    fn op_call(&self, value: Value) -> Option<OpCall<'_>> {
        OpCall::of(&self.module, &self.body, value.as_inst()?)
    }

    fn split_words(&mut self, value: Value) -> [Value; 2] {
        let bits = match self.as_float(value) {
            Some(constant) => self.int(TypeId::I64, constant.to_bits()),
            None if self.type_of(value) == TypeId::DOUBLE => {
                let halves = self.apply(DxilOp::SplitDouble, &[value]);
                return [0, 1].map(|index| self.extract(halves, index));
            }
            None => value,
        };
        let high = shift_by_word(self, BinaryOp::LShr, bits);
        [bits, high].map(|word| self.cast(CastOp::Trunc, word, TypeId::I32))
    }

    fn join_words(&mut self, low: Value, high: Value, ty: TypeId) -> Value {
        if ty == TypeId::DOUBLE {
            return self.op(DxilOp::MakeDouble, ty, &[low, high]);
        }
        let [low, high] = [low, high].map(|word| self.cast(CastOp::ZExt, word, ty));
        let high = shift_by_word(self, BinaryOp::Shl, high);
        self.or(low, high)
    }

    fn tally_quad(&mut self, all: bool, vote: Value) -> Value {
        let own = self.cast(CastOp::ZExt, vote, TypeId::I32);
        let directions = [QuadDirection::X, QuadDirection::Y, QuadDirection::Diagonal];
        let tally = directions.into_iter().fold(own, |tally, direction| {
            let direction = self.i8(direction as u8);
            let other = self.apply(DxilOp::QuadOp, &[own, direction]);
            if all { self.and(tally, other) } else { self.or(tally, other) }
        });
        self.is_nonzero(tally)
    }
}

fn shift_by_word(builder: &mut Builder, op: BinaryOp, value: Value) -> Value {
    let distance = builder.int(TypeId::I64, u32::BITS.into());
    builder.binary(op, value, distance)
}
