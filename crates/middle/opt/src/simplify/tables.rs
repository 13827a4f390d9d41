//! Peepholes for reads of constant tables.

use hlslc_llvm::{IntPredicate, Op, Value};

use crate::Builder;

/// How many elements are compared to spare one load.
const LONGEST_TABLE: u64 = 64;

impl Builder {
    pub(super) fn load_constant(&mut self, pointer: Value) -> Option<Value> {
        let &[base, _, index] = self.module.constants.operands(pointer.as_constant()?) else { return None };
        let (table, index) = (self.table_at(base)?, self.as_int(index)?);
        self.module.constants.member(&self.module.types, table, index)
    }

    fn table_at(&self, base: Value) -> Option<Value> {
        self.constant_global(base)?.initializer
    }

    /// A test of the element that `loaded` reads, as a test of its index, if one comparison can make that.
    pub(super) fn test_index(&mut self, loaded: Value, test: impl Fn(&mut Self, Value) -> Value) -> Option<Value> {
        let (Op::Load { .. }, &[pointer]) = self.definition(loaded)? else { return None };
        let (Op::GetElementPtr, &[base, Value::I32_ZERO, index]) = self.definition(pointer)? else { return None };
        let table = self.table_at(base).filter(|_| self.infers)?;
        let length = self.module.types.member_count(self.type_of(table)).filter(|&length| length <= LONGEST_TABLE)?;
        let (mut passing, mut failing) = (0u64, 0u64);
        for position in 0..length {
            let element = self.module.constants.member(&self.module.types, table, position)?;
            match test(self, element) {
                Value::TRUE => passing |= 1 << position,
                Value::FALSE => failing |= 1 << position,
                _ => return None,
            }
        }
        let (predicate, bound) = match (passing.count_ones(), failing.count_ones()) {
            (count, 0) | (count @ 0, _) => return Some(Value::bool(count != 0)),
            (1, _) => (IntPredicate::Eq, passing.trailing_zeros()),
            (_, 1) => (IntPredicate::Ne, failing.trailing_zeros()),
            (count, _) if count == passing.trailing_ones() => (IntPredicate::Ult, count),
            (_, count) if count == failing.trailing_ones() => (IntPredicate::Uge, count),
            _ => return None,
        };
        let bound = self.int(self.type_of(index), bound.into());
        Some(self.icmp(predicate, index, bound))
    }
}
