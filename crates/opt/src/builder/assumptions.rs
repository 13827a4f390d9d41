//! What the branches on the way to the cursor say about conditions.

use hlslc_llvm::{BinaryOp, BlockId, Op, Value};
use rustc_hash::FxHashMap;

use super::Builder;

/// For a condition and a truth value, the latest block in which, and below which, it has that value.
pub(super) type Assumptions = FxHashMap<(Value, bool), BlockId>;

impl Builder {
    /// Records that the current block is reached only when `condition` has the value `holds`.
    pub fn assume(&mut self, condition: Value, holds: bool) {
        self.assumptions.insert((condition, holds), self.block);
        let implying = if holds { BinaryOp::And } else { BinaryOp::Or };
        if let Some((Op::Binary(op), &[left, right])) = self.definition(condition)
            && op == implying
        {
            self.assumptions.extend([left, right].map(|operand| ((operand, holds), self.block)));
        }
    }

    /// The constant that `condition` is known to be here, or else itself.
    pub fn decide(&self, condition: Value) -> Value {
        let is_assumed = |&holds: &bool| {
            self.assumptions.get(&(condition, holds)).is_some_and(|&block| self.dominators.dominates_current(block))
        };
        [false, true].into_iter().find(is_assumed).map_or(condition, Value::bool)
    }
}
