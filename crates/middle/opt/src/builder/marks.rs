//! Marks: stand-ins for what may be an error, which clean-up keeps only if the code survives.
//!
//! One is a call with no callee, so no peephole sees through it. A mark with a type lives while its value is used, and
//! finally gives way to its first operand. One without lives while its block can be reached.

use hlslc_llvm::{InstId, Op, TypeId, Value};

use super::Builder;

const NO_CALLEE: Value = Value::TRUE;

impl Builder {
    pub fn mark_value(&mut self, fallback: Value) -> InstId {
        self.append(self.block, Op::Call, self.type_of(fallback), &[NO_CALLEE, fallback])
    }

    /// Clean-up keeps `watched` alive and up to date, as the operands after the callee.
    pub fn mark_effect(&mut self, watched: &[Value]) -> InstId {
        self.append(self.block, Op::Call, TypeId::VOID, &[&[NO_CALLEE], watched].concat())
    }

    #[inline]
    pub fn is_mark(&self, inst: InstId) -> bool {
        self.body[inst].op == Op::Call && self.body.operands(inst)[0] == NO_CALLEE
    }

    /// `value`, or a marked zero if it is undefined.
    pub(crate) fn mark_if_undefined(&mut self, value: Value) -> Value {
        if !self.is_undef(value) {
            return value;
        }
        let zero = self.zero(self.type_of(value));
        self.mark_value(zero).value()
    }
}
