//! Records what the values that debug information names have become. It adds no instruction.

use hlslc_dxil::is_leaf_type;
use hlslc_llvm::{InstId, Value, ValueKind};
use smallvec::smallvec;

use super::{Leaves, Part, Scalarizer};
use crate::trace::{Operand, Record};

impl Scalarizer<'_> {
    /// Comes before the old instruction `inst` is rebuilt.
    pub(super) fn trace(&mut self, inst: InstId) {
        let position = self.old[inst].position;
        self.builder.position = position;
        let Some(site) = self.trace.and_then(|trace| trace.site(position)) else { return };
        for (index, note) in site.notes.iter().enumerate() {
            let values = if let Operand::Code(value) = note.operand { self.known_leaves(value) } else { Leaves::new() };
            let (block, moment) = (self.builder.block(), self.builder.body.insts.len() as u32);
            self.records.push(Record { block, moment, note: (position, index), values });
        }
    }

    /// Of a pointer, only the address of a whole variable that is still as it was declared.
    fn known_leaves(&self, value: Value) -> Leaves {
        let ty = self.old_type(value);
        let is_pointer = self.types().pointee(ty).is_some();
        // The members of a struct may lie otherwise in the variable than in the value.
        if !is_pointer && !is_leaf_type(self.types(), ty) && self.types().vector_len(ty).is_none() {
            return Leaves::new();
        }
        match value.kind() {
            ValueKind::Inst(inst) => match &self.parts[inst.index()] {
                Part::Leaves(leaves) => leaves.clone(),
                Part::Address(address) => address.whole.filter(|&whole| whole == address.root).into_iter().collect(),
                Part::Bits(_) => Leaves::new(),
            },
            ValueKind::Argument(argument) => self.arguments[argument.index()].clone(),
            _ => match self.types().vector_len(ty) {
                _ if is_pointer => Leaves::new(),
                None => smallvec![value],
                Some(_) => {
                    value.as_constant().map(|id| self.builder.module.constants.operands(id).into()).unwrap_or_default()
                }
            },
        }
    }
}
