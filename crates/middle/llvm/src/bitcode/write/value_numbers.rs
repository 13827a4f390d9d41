//! The number in the file of each value, in one table, so that finding an operand's takes no branch on its kind.

use std::ops::{Index, IndexMut};

use super::numbering::ABSENT;
use crate::{Body, Module, TypeId, Value};

/// Metadata has no place here.
#[derive(Clone)]
pub struct ValueNumbers {
    numbers: Vec<u32>,
    /// Where each kind of value starts.
    starts: [usize; Value::KINDS],
    module_level_count: usize,
}

impl ValueNumbers {
    /// Every module-level value is absent.
    pub fn new(module: &Module) -> Self {
        let mut table = ValueNumbers { numbers: Vec::new(), starts: [0; Value::KINDS], module_level_count: 0 };
        table.add_kind(crate::ConstantId(0).value(), module.constants.count());
        table.add_kind(crate::GlobalId(0).value(), module.globals.len());
        table.add_kind(crate::FunctionId(0).value(), module.functions.len());
        table.module_level_count = table.numbers.len();
        table
    }

    /// Numbers the arguments and results of `body` from `next`, and its blocks from zero.
    pub fn enter_function(&mut self, body: &Body, mut next: u32) {
        self.numbers.truncate(self.module_level_count);
        self.add_kind(Value::argument(0), body.params.len());
        self.add_kind(crate::BlockId(0).value(), body.blocks.len());
        self.add_kind(crate::InstId(0).value(), body.insts.len());
        for position in 0..body.params.len() {
            self[Value::argument(position)] = next;
            next += 1;
        }
        for (number, &block) in (0..).zip(&body.order) {
            self[block.value()] = number;
            for &inst in &body[block] {
                self[inst.value()] = next;
                next += if body[inst].ty == TypeId::VOID { 0 } else { 1 };
            }
        }
    }

    fn add_kind(&mut self, first: Value, count: usize) {
        self.starts[first.coordinates().0] = self.numbers.len();
        self.numbers.resize(self.numbers.len() + count, ABSENT);
    }
}

impl Index<Value> for ValueNumbers {
    type Output = u32;

    #[inline(always)]
    fn index(&self, value: Value) -> &u32 {
        let (kind, index) = value.coordinates();
        &self.numbers[self.starts[kind] + index]
    }
}

impl IndexMut<Value> for ValueNumbers {
    #[inline(always)]
    fn index_mut(&mut self, value: Value) -> &mut u32 {
        let (kind, index) = value.coordinates();
        &mut self.numbers[self.starts[kind] + index]
    }
}
