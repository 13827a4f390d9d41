//! [`Pseudo`] operations: what the walk has to tell clean-up.
//!
//! A *mark* stands in for what may be an error, and is kept only if its code survives. One with a type lives while its
//! value is used, and finally gives way to its operand. One without lives while its block can be reached.

use hlslc_llvm::{InstId, Op, Pseudo, TypeId, Value};

use super::Builder;

impl Builder {
    pub fn mark_value(&mut self, fallback: Value) -> InstId {
        self.append(self.block, Op::Pseudo(Pseudo::Hazard), self.type_of(fallback), &[fallback])
    }

    /// Clean-up keeps `watched` alive and up to date, as the operands.
    pub fn mark_effect(&mut self, watched: &[Value]) -> InstId {
        self.append(self.block, Op::Pseudo(Pseudo::Hazard), TypeId::VOID, watched)
    }

    #[inline]
    pub fn is_mark(&self, inst: InstId) -> bool {
        self.body[inst].op == Op::Pseudo(Pseudo::Hazard)
    }

    /// `value`, or a marked zero if it is undefined.
    pub(crate) fn mark_if_undefined(&mut self, value: Value) -> Value {
        if !self.is_undef(value) {
            return value;
        }
        let zero = self.zero(self.type_of(value));
        self.mark_value(zero).value()
    }

    /// Folding cannot see through the result until clean-up, so the flag reaches exactly the handles computed from it.
    pub fn mark_non_uniform(&mut self, value: Value) -> Value {
        if value.is_constant() {
            self.non_uniform_constants.insert(value);
            return value;
        }
        let mark = self.append(self.block, Op::Pseudo(Pseudo::NonUniform), self.type_of(value), &[value]);
        self.non_uniform_marks.push(mark);
        mark.value()
    }

    pub fn has_non_uniform_marks(&self) -> bool {
        !self.non_uniform_marks.is_empty() || !self.non_uniform_constants.is_empty()
    }

    /// Each with its operand.
    pub(crate) fn take_non_uniform_marks(&mut self) -> impl Iterator<Item = (InstId, Value)> {
        self.non_uniform_marks.drain(..).map(|mark| (mark, self.body.operands(mark)[0]))
    }

    pub fn pin(&mut self) -> Value {
        self.append(self.block, Op::Pseudo(Pseudo::Pin), TypeId::I1, &[]).value()
    }

    pub(crate) fn is_pin(&self, condition: Value) -> bool {
        matches!(self.definition(condition), Some((Op::Pseudo(Pseudo::Pin), _)))
    }
}
