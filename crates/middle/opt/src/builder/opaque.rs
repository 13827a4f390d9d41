//! Copies that nothing sees through until clean-up removes them.
//!
//! One is a call with no callee, so no peephole matches it and no other instruction equals it.

use hlslc_llvm::{InstId, Op, Value};

use super::Builder;

const NO_CALLEE: Value = Value::FALSE;

impl Builder {
    pub fn opaque_copy(&mut self, value: Value) -> Value {
        let copy = self.append(self.block, Op::Call, self.type_of(value), &[NO_CALLEE, value]);
        self.opaque_copies.push(copy);
        copy.value()
    }

    pub fn is_opaque_copy(&self, value: Value) -> bool {
        matches!(self.definition(value), Some((Op::Call, [NO_CALLEE, _])))
    }

    pub fn has_opaque_copies(&self) -> bool {
        !self.opaque_copies.is_empty()
    }

    /// Each copy with its original.
    pub(crate) fn take_opaque_copies(&mut self) -> impl Iterator<Item = (InstId, Value)> {
        self.opaque_copies.drain(..).map(|copy| (copy, self.body.operands(copy)[1]))
    }
}
