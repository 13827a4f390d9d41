//! Short sequences that stand in for operations that older shader models lack.

use hlslc_dxil::DxilOp;
use hlslc_llvm::{BinaryOp, CastOp, TypeId, Value};
use hlslc_spec::intrinsic::recipe::QuadDirection;

use super::Builder;

impl Builder {
    /// The low and high halves of a 64-bit number.
    pub fn split_words(&mut self, value: Value) -> [Value; 2] {
        let bits = match self.as_float(value) {
            Some(constant) => self.int(TypeId::I64, constant.to_bits()),
            None if self.type_of(value) == TypeId::DOUBLE => {
                let halves = self.apply(DxilOp::SplitDouble, &[value]);
                return [0, 1].map(|index| self.extract(halves, index));
            }
            None => value,
        };
        let high = self.shift_by_word(BinaryOp::LShr, bits);
        [bits, high].map(|word| self.cast(CastOp::Trunc, word, TypeId::I32))
    }

    /// The inverse of [`Self::split_words`], for a number of type `ty`.
    pub fn join_words(&mut self, low: Value, high: Value, ty: TypeId) -> Value {
        if ty == TypeId::DOUBLE {
            return self.op(DxilOp::MakeDouble, ty, &[low, high]);
        }
        let [low, high] = [low, high].map(|word| self.cast(CastOp::ZExt, word, ty));
        let high = self.shift_by_word(BinaryOp::Shl, high);
        self.or(low, high)
    }

    fn shift_by_word(&mut self, op: BinaryOp, value: Value) -> Value {
        let distance = self.int(TypeId::I64, u32::BITS.into());
        self.binary(op, value, distance)
    }

    /// Whether `vote` holds in all lanes of the quad, or else in any, without `quadVote`.
    pub fn tally_quad(&mut self, all: bool, vote: Value) -> Value {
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
